"""Tables that release 0.1 stored can be packed, and tables that an earlier version packed can be read."""

import pytest

from cardtable.identity.caller import Caller
from tests.club.helpers import HOUR, Club
from tests.compatibility.packed import seen_of
from tests.compatibility.stored import FIXTURES, filled, read_json
from tests.support.in_process import BACKEND, nodes_on
from tests.support.node_calls import NodeCalls
from tests.support.packing import all_seen, an_hour_later

HOST = Caller("user:person-0", backend=True)


@pytest.mark.parametrize(
    ("store", "folder"), [("sqlite", "."), ("sqlite", "rulings"), ("sqlite", "stories"), ("redis", "stories")]
)
async def test_a_released_table_reads_the_same_after_packing(store, folder, tmp_path, scratch_redis, clock):
    scratch_redis.client().flushall()
    async with nodes_on(filled(store, FIXTURES / "format-1" / folder, tmp_path, scratch_redis), clock) as nodes:
        api, before = NodeCalls(await nodes.start()), {}
        for table_id in {table_id async for table_id in api.node.store.mentions.all_tables()}:
            if not (await api.node.repository.read(table_id)).finished:
                await api.EndTable(BACKEND, table_id=table_id)
            before[table_id] = await all_seen(api, table_id, [HOST], every=16)
        await an_hour_later(api)
        assert before
        for table_id, seen in before.items():
            assert (await api.node.repository.read(table_id)).packed
            assert await all_seen(api, table_id, [HOST], every=16) == seen


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("*/packed")), ids=lambda folder: folder.parent.name)
async def test_stored_packed_tables_give_back_their_events_and_records(folder, tmp_path, clock, subtests):
    """If this fails, a game's events or the packed form have changed, and tables in people's stores lose their past."""
    clock.advance(24 * HOUR)
    async with nodes_on(filled("sqlite", folder, tmp_path, None), clock) as nodes:
        club = Club(await nodes.start())
        for story, seen in read_json(folder / "seen.json").items():
            with subtests.test(story):
                assert (await club.read(seen["tableId"])).packed
                assert await seen_of(club, seen["tableId"]) == seen
                await club.verified(BACKEND, seen["tableId"])
