"""Stored tables in every state keep their history, their place in the lobby and lists, and their webhooks.

The nodes run no periodic work, which would remove the table that has waited in the lobby since it was stored.
"""

import asyncio
import json
from functools import partial

import pytest
from google.protobuf.json_format import ParseDict

from cardtable.games.pesten.rules import Pesten
from cardtable.identity.caller import Caller
from cardtable.records.verification import Kept, verify
from cardtable.runtime.clock import Clock
from cardtable.tables import commands, history, migration
from cardtable.tables.log import CHECKPOINT_EVERY
from cardtable.v1.service_pb2 import FindTableRequest, ListTablesRequest
from cardtable.v1.storage_pb2 import StoredTable
from cardtable.v1.views_pb2 import View
from cardtable.webhooks.delivery import Webhooks
from tests.compatibility.stored import FIXTURES, STORES, filled, read_json
from tests.compatibility.stories import WEBHOOK_SECRET
from tests.players.helpers import counted, latest
from tests.support.costs import replies_of
from tests.support.in_process import nodes_on
from tests.support.peers import MockServer, until

HOST = Caller("user:person-0", backend=True)


@pytest.fixture(params=[(folder, store) for folder in sorted(FIXTURES.glob("*/stories")) for store in STORES], ids=str)
async def stored(request, tmp_path, scratch_redis):
    folder, store = request.param
    scratch_redis.client().flushall()
    async with nodes_on(filled(store, folder, tmp_path, scratch_redis), Clock()) as nodes:
        yield await nodes.start(), read_json(folder / f"{store}-seen.json")


async def is_format_1(node, table_id):
    return StoredTable.FromString((await node.store.tables.load(table_id)).state).format == 1


async def test_many_first_readers_migrate_a_table_once_even_if_its_rules_no_longer_replay_it(stored, monkeypatch):
    node, stories = stored
    table_id = stories["won, with a rematch"]["tableId"]
    monkeypatch.setattr(migration, "CHECKPOINT_EVERY", 2)
    monkeypatch.setattr(Pesten, "apply", lambda *_: 1 / 0)
    wanted, rewrites = int(await is_format_1(node, table_id)), replies_of(node.store.tables, "rewrite")
    tables = await asyncio.gather(*(node.repository.read(table_id) for _ in range(20)))
    assert all(table.finished for table in tables) and len(rewrites) == wanted


@pytest.mark.parametrize("checkpoint_every", [2, CHECKPOINT_EVERY])
async def test_every_version_looks_as_it_did(stored, subtests, monkeypatch, checkpoint_every):
    node, stories = stored
    if await is_format_1(node, stories["forfeited"]["tableId"]):  # its checkpoints are yet to be made
        for module in migration, history:
            monkeypatch.setattr(module, "CHECKPOINT_EVERY", checkpoint_every)
    for story, told in stories.items():
        table = await node.repository.read(told["tableId"])
        assert table.version == len(told["views"])
        for seen in told["views"]:
            with subtests.test(story, version=seen["version"]):
                then = await history.version_at(node.repository, table, seen["version"])
                now, expected = View.FromString(node.views.past_view(then, table, HOST)), ParseDict(seen, View())
                for field in (View.DESCRIPTOR.fields_by_camelcase_name[name].name for name in seen):
                    assert getattr(now, field) == getattr(expected, field), field


async def test_a_finished_table_keeps_its_digest_and_its_record_verifies(stored):
    node, stories = stored
    for story in "won, with a rematch", "forfeited", "ended in play":
        table = await node.repository.read(stories[story]["tableId"])
        record = await history.record(node.repository, table)
        verify(table.setup.rules, record, Kept(digest=stories[story]["views"][-1]["digest"]))
        assert [seat.player_id for seat in record.seats] == [f"user:person-{number}" for number in range(3)]


async def test_a_table_in_play_finishes_with_a_record_that_says_who_gave_its_entropy(stored):
    node, stories = stored
    table = (await node.repository.change(stories["started with bots"]["tableId"], partial(commands.end, HOST))).table
    record = await history.record(node.repository, table)
    verify(table.setup.rules, record, Kept(entropy=["dice"]))
    assert [record.seats[giver.seat].player_id for giver in record.entropy_givers] == ["user:person-1"]


async def test_a_table_in_play_gives_its_players_a_result(stored):
    node, stories = stored
    table_id = stories["started with bots"]["tableId"]
    await node.repository.change(table_id, partial(commands.end, HOST))
    await counted(node)
    assert (await latest(node, "person-1")).table_id == table_id


async def test_the_waiting_table_is_found_by_quick_match_and_leaves_the_lobby_when_full(stored):
    node, stories = stored
    for stranger in "user:dirk", "user:els":
        found = await node.quick_match.find(Caller(stranger), FindTableRequest(game="pesten", seats=4))
        assert found.table.setup.id == stories["in the lobby"]["tableId"]
    assert found.table.dealt
    assert await node.store.lobby.page("", "", 10) == []


async def test_the_hosts_list_has_every_table(stored):
    node, stories = stored
    page = await node.listing.page(HOST, ListTablesRequest(mine=True))
    rematch = stories["won, with a rematch"]["views"][-1]["nextTableId"]
    assert {table.setup.id for table in page.tables} == {rematch, *(told["tableId"] for told in stories.values())}


async def test_webhooks_that_were_pending_are_delivered(stored):
    node, stories = stored
    finished = {told["tableId"] for told in stories.values() if "result" in told["views"][-1]}

    def told_of():
        bodies = (json.loads(call.body) for call in receiver.calls)
        return {body["data"]["tableId"] for body in bodies if body["type"] == "table.finished"}

    async with MockServer() as receiver:
        webhooks = Webhooks(
            node.store.outbox, node.store.tables, node.store.rooms, node.clock, receiver.url, WEBHOOK_SECRET
        )
        webhooks.start()
        try:
            await until(lambda: told_of() == finished)
        finally:
            await webhooks.stop()
    assert len(finished) == 4
