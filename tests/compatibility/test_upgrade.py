"""The upgrade from the last release: the short form of `upgrade.py`, and what it does to a turn's clock."""

import pytest

from cardtable.tables.uptime import RETURN_MS
from cardtable.v1.storage_pb2 import StoredTable
from tests.compatibility import release
from tests.compatibility.upgrade import Upgrade
from tests.support.in_process import pesten


@pytest.fixture(scope="module")
def old_command(tmp_path_factory):
    return release.command(release.unpack(tmp_path_factory.mktemp("release")))


@pytest.mark.sampled("single-True")
@pytest.mark.tools
@pytest.mark.skipif(not release.is_in_history(), reason="needs the git history")
@pytest.mark.parametrize(("kind", "one_left"), [("sqlite", False), ("single", True)])
async def test_an_upgrade_under_load_loses_nothing_and_nobody_forfeits(old_command, kind, one_left):
    upgrade = Upgrade(kind, old_command, one_left)
    outcome = await upgrade.run(moves=300, tables_at_once=10)
    assert outcome.findings == []
    assert upgrade.refused_calls, "no webhook was pending"
    assert outcome.tally.resumed, "no stream was open"


@pytest.mark.parametrize("read_after", [0, 5, 3600])
async def test_a_turn_of_format_1_begins_again_when_the_first_new_node_serves(any_nodes, clock, read_after):
    old = await any_nodes.start()
    table_id = await pesten(old, turn_timeout={"seconds": 86_400})
    loaded = await old.store.tables.load(table_id)
    stored = StoredTable.FromString(loaded.state)
    stored.format = 1
    await old.store.tables.rewrite(table_id, loaded.stamp, stored.SerializeToString(), {})
    clock.advance(600)
    new, started = await any_nodes.start(), clock.now_ms()
    if read_after:
        await new.uptime.beat()
        clock.advance(read_after)
    assert (await new.repository.read(table_id)).deadline(0) == started + RETURN_MS + 86_400_000
