import asyncio
import json
from unittest.mock import AsyncMock

import pytest

from cardtable.games.registry import find_game
from cardtable.identity.caller import Caller
from cardtable.players import erasure
from cardtable.players.erased_messages import erase_from_outbox
from cardtable.records.replay import BadRecord
from cardtable.records.verification import Kept, verify
from cardtable.runtime.clock import Clock
from cardtable.store import OutboxMessage, StoreUnavailable
from cardtable.tables import history
from cardtable.tables.marks import ERASED
from cardtable.tables.naming import Renaming
from cardtable.v1.admin_pb2 import AUDIT_ACTION_BAN, AUDIT_ACTION_ERASE, BanPlayerRequest
from cardtable.v1.events_pb2 import SEAT_STATE_EMPTY, SEAT_STATE_LEFT, STATUS_PLAYING
from cardtable.v1.privacy_pb2 import ErasePlayerRequest
from cardtable.v1.service_pb2 import SendMessageRequest
from tests.compatibility.stored import FIXTURES, STORES, filled, read_json
from tests.players.helpers import latest, leaderboard, play_out, play_until, results, stored_players, table_for
from tests.players.privacy import (
    ADA,
    BOB,
    GUEST,
    NAME,
    SEAT,
    SUBJECT,
    WORDS,
    ZEB,
    erase,
    live_a_life,
    play_as_guest,
    start,
    with_ada,
)
from tests.support.dumps import found
from tests.support.in_process import BACKEND, Held, nodes_on
from tests.support.node_calls import NodeCalls, refusal
from tests.support.rest import Player, at

TRACES = SUBJECT, NAME, WORDS
GUESTS_TRACES = GUEST.player_id, GUEST.display_name


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(erasure, "REPLY_SECONDS", 120)


async def settle(node, consumer):
    """Handle all that is due in one queue."""
    await consumer.claim()
    await asyncio.gather(*consumer._under_way)


async def verdict_on(node, table_id, digest):
    record = await NodeCalls(node).GetRecord(ADA, table_id=table_id)
    return verify(find_game(record.game), record, Kept(digest=digest))


@pytest.mark.sampled("sqlite", "redis")
async def test_a_raw_dump_has_neither_id_nor_name_afterwards(every_store, clock):
    here, there = await start(every_store), await start(every_store)
    tables = await live_a_life(here)
    held = Held(here.store.players, "load")
    await play_until(here, await with_ada(here, rated=True), lambda table: table.finished)
    await held.reached()
    held.fail(StoreUnavailable("So the result stays in the outbox."))
    opaque = here.identity.opaque_ids.shown_to(ADA, ZEB.player_id)
    alias = (await here.repository.read(tables["planned into"])).setup.stored.aliases[ZEB.player_id]
    assert found(every_store.url, *TRACES, alias) == {*TRACES, alias}

    assert await erase(there)
    assert found(every_store.url, *TRACES, alias, opaque, "user:ada") == {"user:ada"}

    # The first node has all the tables cached, and holds a lease for a stream that has not yet closed.
    clock.advance(20)
    await here.rooms.renew()
    await NodeCalls(here).JoinTable(BOB, table_id=tables["waiting"])
    for consumer in here.results, here.player_lists, here.erasures:
        await settle(here, consumer)
    assert found(every_store.url, *TRACES) == set()
    assert len((await results(here, "ada")).results) == 3
    assert not await here.mentions.page(ZEB.player_id, "", 10) and not await here.store.outbox.count("erasures")


async def test_the_others_play_on_and_keep_what_is_theirs(any_nodes, clock):
    node = await start(any_nodes)
    api, tables = NodeCalls(node), await live_a_life(node)
    digest = (await api.GetView(ADA, table_id=tables["finished"])).digest
    before, webhooks = await latest(node, "ada"), await node.store.outbox.count("webhooks")
    await erase(node, "me", ZEB)
    del tables["removed since"]
    views = {story: await api.GetView(ADA, table_id=table_id) for story, table_id in tables.items()}

    for story in "in play", "planned into", "rematch":
        seat = views[story].seats[0]
        assert (views[story].status, seat.state, seat.display_name) == (STATUS_PLAYING, SEAT_STATE_LEFT, "Player 0")
    assert len({view.seats[0].player_id for view in views.values() if ERASED in view.seats[0].player_id}) == 5
    assert views["waiting"].seats[1].state == SEAT_STATE_EMPTY
    assert views["hosted"].host_id == ADA.player_id
    assert not views["in play"].messages
    assert dict(views["finished"].labels) == dict.fromkeys(
        ["owner", "account"], views["finished"].seats[0].player_id
    ) | {"league": "north"}
    for story, view in views.items():
        for version in {1, 2, 65, view.version} & set(range(view.version + 1)):
            past = await api.GetView(BACKEND, table_id=view.table_id, at=version)
            assert NAME.encode() not in past.SerializeToString(), story

    table = await node.repository.read(tables["in play"])
    table = await play_until(node, table, lambda table: 0 in table.game.waiting_for())
    clock.advance(31)
    await api.attend()
    assert (await node.repository.read(table.setup.id)).version > table.version, "a bot moves"

    verdict = await verdict_on(node, tables["finished"], digest)
    assert "This is the record behind your digest." in verdict.checked
    assert "The name of seat 0: it was erased." in verdict.unchecked
    before.seats[0].player_id = before.seats[0].display_name = ""
    assert await latest(node, "ada") == before
    assert [entry.player_id for entry in (await leaderboard(node)).entries] == [ADA.player_id]
    kept = [json.loads(each.body) async for each in node.store.outbox.containing("webhooks", ERASED.encode())]
    assert {each["data"]["tableId"] for each in kept if each["type"] == "table.finished"} > {tables["finished"]}
    assert await node.store.outbox.count("webhooks") < webhooks + 10


async def test_a_game_that_ends_later_counts_for_the_others_and_its_rematch_has_a_bot(any_nodes):
    node = await start(any_nodes)
    table = await with_ada(node, rated=True)
    await erase(node)
    table = await play_out(node, await node.repository.read(table.setup.id))
    result = await latest(node, "ada")
    assert (result.rank, result.rating.games, result.seats[0].left) == (1, 1, True)
    assert await stored_players(any_nodes.url) == [ADA.player_id]
    assert (
        "This is the record behind your digest."
        in (await verdict_on(node, table.setup.id, table.setup.stored.digest)).checked
    )
    rematch = await NodeCalls(node).Rematch(ADA, table_id=table.setup.id)
    assert [seat.bot for seat in rematch.seats] == [True, False]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("step", [("players", "load"), ("players", "commit"), ("players", "set_owner")], ids=str)
async def test_a_node_that_is_counting_a_result_does_not_bring_the_player_back(any_nodes, step):
    here, there = await start(any_nodes), await start(any_nodes)
    held = Held(getattr(here.store, step[0]), step[1])
    await play_until(here, await with_ada(here, rated=True), lambda table: table.finished)
    await held.reached()
    await erase(there)
    held.release()
    await asyncio.gather(*here.tasks._running)
    await there.store.purge(ZEB.player_id)
    assert found(any_nodes.url, *TRACES) == set()
    assert len((await results(here, "ada")).results) == len((await leaderboard(here)).entries) == 1


@pytest.mark.sampled(3)
@pytest.mark.parametrize("step", [("tables", "commit"), ("rooms", "write_chat"), ("players", "commit")], ids=str)
async def test_another_node_completes_an_erasure_that_failed_halfway(any_nodes, clock, step):
    here, there = await start(any_nodes), await start(any_nodes)
    await play_as_guest(here)
    await here.chat.send(ZEB, SendMessageRequest(table_id=(await with_ada(here)).setup.id, text=WORDS))
    setattr(getattr(here.store, step[0]), step[1], AsyncMock(side_effect=StoreUnavailable("As if the node had died.")))
    assert not await erase(here)
    assert found(any_nodes.url, SUBJECT, GUEST.player_id)
    clock.advance(20)
    await settle(there, there.erasures)
    assert found(any_nodes.url, *TRACES, *GUESTS_TRACES) == set()


async def test_two_erasures_at_once_do_not_put_each_other_back_in_a_message(any_nodes):
    outbox, ids = (await start(any_nodes)).store.outbox, ["user:first-of-two", "user:second-of-two"]
    await outbox.add(OutboxMessage("webhooks", "table", json.dumps({"data": {"players": ids}}).encode()), 0)
    await asyncio.gather(*(erase_from_outbox(outbox, [], Renaming.erasing(each, frozenset())) for each in ids))
    [message] = [each async for each in outbox.containing("webhooks", b"players")]
    assert b"user:" not in message.body


async def test_a_users_guests_go_with_them(every_store):
    node = await start(every_store)
    await play_as_guest(node)
    assert found(every_store.url, *GUESTS_TRACES) == {*GUESTS_TRACES}
    assert await erase(node)
    assert found(every_store.url, *TRACES, *GUESTS_TRACES) == set()
    assert [seat.player_id for seat in (await latest(node, "bob")).seats] == ["", BOB.player_id]


async def test_a_ban_outlasts_an_erasure_under_a_hash_and_without_its_reason(any_nodes):
    node = await start(any_nodes)
    await with_ada(node)
    await node.bans.ban(BACKEND, BanPlayerRequest(player_id=SUBJECT, reason=f"{NAME} cheats"))
    assert await erase(node)
    assert found(any_nodes.url, *TRACES) == set()
    access = await node.identity.restrictions.access(ZEB.player_id)
    assert access.HasField("ban") and access.HasField("sign_out_time")
    entries = (await node.identity.audit.page(ZEB.player_id)).entries
    assert [(each.action, each.player_hash) for each in entries] == [
        (action, access.player_hash) for action in (AUDIT_ACTION_ERASE, AUDIT_ACTION_BAN)
    ]


async def test_a_second_erasure_changes_no_table(any_nodes):
    node = await start(any_nodes)
    table_id = (await with_ada(node)).setup.id
    assert await erase(node)
    once = await node.repository.read(table_id)
    assert await erase(node) and await erase(node, "nobody")
    assert (await node.repository.read(table_id)).stamp == once.stamp


async def test_two_players_of_one_table_are_erased_at_once(any_nodes):
    here, there = await start(any_nodes), await start(any_nodes)
    await with_ada(here, seatPlan=[SEAT, {"playerId": "wilhelmina", "displayName": "Mina Q."}, {"playerId": "ada"}])
    held = Held(here.store.tables, "commit")
    first = asyncio.create_task(erase(here))
    await held.reached()
    await there.erasures._erase("user:wilhelmina")
    held.release()
    assert await first
    assert found(any_nodes.url, *TRACES, "wilhelmina", "Mina Q.") == set()


async def test_the_last_look_finds_a_rematch_made_meanwhile_and_spares_a_user_who_came_back(any_nodes, clock):
    here, there = await start(any_nodes), await start(any_nodes)
    old = await play_out(here, await with_ada(here))
    held = Held(here.store.tables, "commit")
    rematch = asyncio.create_task(NodeCalls(here).Rematch(ADA, table_id=old.setup.id))
    await held.reached()
    await erase(there)
    held.release()
    assert (await rematch).seats[0].display_name == NAME
    clock.advance(2)
    new = await play_out(here, await table_for(here, SUBJECT, "bob"))
    clock.advance(erasure.LAST_LOOK_MS / 1000)
    await settle(there, there.erasures)
    assert not found(any_nodes.url, NAME)
    assert await here.mentions.page(ZEB.player_id, "", 10) == [new.setup.id]
    assert [result.table_id for result in (await results(here, SUBJECT)).results] == [new.setup.id]


@pytest.mark.sampled("sqlite")
async def test_many_tables_among_those_of_others(any_nodes):
    """More than a page of each kind, and enough to make SQLite move rows between its pages."""
    node = await start(any_nodes)
    assert not await node.mentions.page(ZEB.player_id, "", 1)
    for batch in range(9):
        plans = [[SEAT if n % 2 else {"playerId": f"other{n}"}, {"playerId": f"ada{batch}"}] for n in range(50)]
        await asyncio.gather(*(with_ada(node, seatPlan=plan) for plan in plans))
    assert await node.erasures._erase(ZEB.player_id)
    assert found(any_nodes.url, *TRACES) == set()


async def test_a_removed_table_leaves_nothing_in_the_index(every_store):
    node = await start(every_store)
    for table_id in (await live_a_life(node)).values():
        if table := await node.repository.find(table_id):
            await node.repository.delete(table)
    assert [await node.mentions.page(each.player_id, "", 10) for each in (ZEB, ADA)] == [[], []]


@pytest.mark.parametrize("store", STORES)
async def test_tables_that_the_first_release_stored(store, tmp_path, scratch_redis):
    """Person 2 left one table before its start, so no list has it, and no node has opened it since the upgrade."""
    folder = FIXTURES / "format-1" / "stories"
    scratch_redis.client().flushall()
    url, stories = filled(store, folder, tmp_path, scratch_redis), read_json(folder / f"{store}-seen.json")
    async with nodes_on(url, Clock()) as nodes:
        node = await nodes.start()
        assert len(found(url, "person-2", "Person-2")) == 2
        assert (await node.erasures.erase(BACKEND, ErasePlayerRequest(player_id="person-2"))).done
        assert found(url, "person-2", "Person-2", "person-1") == {"person-1"}

        won = stories["won, with a rematch"]
        record = await history.record(node.repository, await node.repository.read(won["tableId"]))
        verdict = verify(find_game("pesten"), record, Kept(digest=won["views"][-1]["digest"]))
        assert not any("digest" in line for line in verdict.checked)
        assert any(line.startswith("The digest: in format 1") for line in verdict.unchecked)
        record.format = 2
        with pytest.raises(BadRecord, match=r"^erased: "):
            verify(find_game("pesten"), record)


async def test_only_the_player_or_the_backend_may_erase(any_nodes):
    node = await start(any_nodes)
    await with_ada(node)
    for caller in ADA, Caller(ADA.player_id, backend=True):
        assert await refusal(erase(node, SUBJECT, caller)) == (403, "NOT_YOUR_DATA")
    assert await refusal(erase(node, "me")) == (400, "INVALID_FIELD")
    assert found(any_nodes.url, NAME) and not await node.store.outbox.count("erasures")


@pytest.mark.sampled(1)
def test_over_rest_it_signs_the_player_out_and_a_watcher_sees_the_name_go(any_node):
    zeb, ada = Player(any_node.url, NAME), Player(any_node.url)
    table = zeb.create(seats=2, botDelay="60s")
    ada.join(table)
    for _ in range(30):  # enough for the rate limit to keep a counter in the store
        zeb.view(table)
    assert [each["tableId"] for each in zeb.ok("GET", "/v1/players/me/export")["tables"]] == [table["tableId"]]
    with ada.stream(at(table, "updates")) as views, zeb.stream(at(table, "updates")) as own:
        assert next(views)["seats"][0]["displayName"] == next(own)["seats"][0]["displayName"] == NAME
        assert found(any_node.store, zeb.id, NAME) == {zeb.id, NAME}
        assert zeb.ok("DELETE", "/v1/players/me") == {"done": True}
        assert next(views)["seats"][0]["displayName"] == "Player 0"
    assert zeb.refused("GET", "/v1/players/me") == (401, "SIGNED_OUT")
    assert found(any_node.store, zeb.id, NAME) == set()
