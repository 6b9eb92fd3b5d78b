"""A page of tables costs what it holds, ends by size too, and outlives tables that the store has lost."""

import asyncio

import pytest

from cardtable.identity.caller import Caller
from cardtable.lobby import listing
from cardtable.runtime.wire import PAGE_BYTES
from cardtable.store.redis.keys import partition_of
from cardtable.tables import list_names
from cardtable.tables.reasons import TABLE_NOT_FOUND
from cardtable.texts import Refusal
from cardtable.v1.events_pb2 import STATUS_FINISHED, STATUS_PLAYING, STATUS_WAITING
from cardtable.v1.service_pb2 import EndTableRequest, FindTableRequest, ListTablesRequest
from tests.support.costs import capped, handlers, replies_of
from tests.support.in_process import ADA, BACKEND, BOB, move, pesten

PUBLIC = {"seat_plan": [{"player_id": "ada"}, {}, {}, {}], "public": True, "practice": None}
LOSSES = {
    "all": lambda redis, table, log: redis.delete(table, log),
    "all but the log": lambda redis, table, log: redis.delete(table),
    "the state": lambda redis, table, log: redis.hdel(table, "state"),
    "the stamp": lambda redis, table, log: redis.hdel(table, "stamp"),
}


async def pages(node, caller, **fields):
    found = [await handlers(node).ListTables(caller, ListTablesRequest(**fields))]
    while token := found[-1].next_page_token:
        found.append(await handlers(node).ListTables(caller, ListTablesRequest(**fields, page_token=token)))
    return found


async def ids(node, caller=ADA, **fields):
    return [row.table_id for page in await pages(node, caller, **fields) for row in page.tables]


async def one_toepen_under_many(node, clock):
    toepen = await pesten(node, game="toepen", practice=None)
    clock.advance(1)
    await asyncio.gather(*(pesten(node) for _ in range(30)))
    return toepen


def lose(redis, table_id, loss="all"):
    partition = partition_of(table_id)
    LOSSES[loss](redis.client(), partition.table + table_id, partition.log + table_id)


async def test_one_row_of_mine_reads_one_table_with_or_without_a_game(any_nodes, clock):
    toepen = await one_toepen_under_many(node := await any_nodes.start(), clock)
    for game, rows in ("", 1), ("pesten", 1), ("toepen", 1), ("manillen", 0):
        loads, entries = replies_of(node.store.tables, "load"), replies_of(node.store.lists, "newest")
        page = await handlers(node).ListTables(ADA, ListTablesRequest(mine=True, game=game, page_size=1))
        assert len(page.tables) == len(loads) == rows and sum(map(len, entries)) <= 2
    assert await ids(node, mine=True, game="toepen") == [toepen]
    assert await ids(node, mine=True, game="pesten", page_size=7) == (await ids(node, mine=True))[:-1]


async def test_a_table_that_is_not_on_its_games_list_is_found_by_pages_of_bounded_cost(nodes, clock, monkeypatch):
    monkeypatch.setattr(listing, "MOST_SKIPPED", 12)
    toepen = await one_toepen_under_many(node := await nodes.start(), clock)
    await node.store.lists.remove(list_names.of_game(ADA.player_id, "toepen"), toepen)  # as format 1 left it
    found = await pages(node, ADA, mine=True, game="toepen", page_size=1)
    assert [[row.table_id for row in page.tables] for page in found] == [[], [], [toepen]]


@pytest.mark.sampled(1)
@pytest.mark.parametrize("mine", [False, True])
async def test_pages_of_tables_with_full_labels_end_by_size(nodes, mine):
    node, labels = await nodes.start(), {f"{n:064}": "x" * 256 for n in range(32)}
    made = await asyncio.gather(*(pesten(node, BACKEND, **PUBLIC, labels=labels) for _ in range(110)))
    async with capped(megabytes=10):
        first, second = await pages(node, BACKEND, mine=mine, page_size=200)
    assert 0.9 * PAGE_BYTES < first.ByteSize() < 1.1 * PAGE_BYTES
    assert sorted(row.table_id for row in (*first.tables, *second.tables)) == sorted(made)


@pytest.mark.parametrize("loss", LOSSES)
async def test_listing_takes_a_lost_table_out_of_the_lobby_and_the_lists(nodes, scratch_redis, clock, loss):
    node = await nodes.start()
    lost = await pesten(node, BACKEND, **PUBLIC)
    clock.advance(1)
    kept = await pesten(node, BACKEND, **PUBLIC)
    lose(scratch_redis, lost, loss)
    with pytest.raises(Refusal) as refused:
        await node.repository.read(lost)
    assert refused.value.reason is TABLE_NOT_FOUND
    assert [row.table_id for row in (await pages(node, ADA, page_size=1))[0].tables] == [kept]
    assert len(await node.store.lobby.page("", "", 10)) == 1 and not scratch_redis.client().keys(f"*{lost}*")
    assert await node.store.due.claim(2**45, 2**45, 10) == [kept]
    assert await ids(node, mine=True) == [kept]
    assert await node.store.lists.count(list_names.of_game(ADA.player_id, "pesten")) == 1


@pytest.mark.parametrize("loss", LOSSES)
async def test_quick_match_gets_past_lost_tables_and_takes_them_out(nodes, scratch_redis, loss, monkeypatch):
    monkeypatch.setattr("cardtable.lobby.quick_match._MOST_TRIES", 3)
    node, request = await nodes.start(), FindTableRequest(game="pesten", seats=4, request_id="once")
    lost = [(await node.quick_match.find(ADA, request)).table.setup.id]
    lost += [await pesten(node, BACKEND, **PUBLIC) for _ in range(5)]
    for table_id in lost:
        lose(scratch_redis, table_id, loss)
    await node.quick_match.find(BOB, request)
    table = (await node.quick_match.find(Caller("user:cas"), request)).table
    assert list(table.setup.seat_of) == ["user:bob", "user:cas"]
    assert await node.store.lobby.page("", "", 10) == [table.lobby_entry]
    assert await node.repository.has_whole_log(table.setup.id)


async def test_a_table_that_is_made_under_a_lost_ones_id_starts_a_new_log(nodes, scratch_redis):
    node = await nodes.start()
    lose(scratch_redis, lost := await pesten(node, request_id="once"), "all but the log")
    assert await pesten(node, request_id="once") == lost
    assert await node.repository.has_whole_log(lost)


async def test_filters_give_just_the_tables_that_pass_them_all(any_nodes):
    node = await any_nodes.start()
    mine, theirs = await pesten(node, labels={"round": "1"}), await pesten(node, labels={"round": "2"})
    waiting, over = await pesten(node, **PUBLIC, labels={"round": "1"}), await pesten(node)
    await move(node, theirs, ADA, "play 5H")
    await handlers(node).EndTable(ADA, EndTableRequest(table_id=over))
    for filters, wanted in (
        ({"status": STATUS_WAITING}, {waiting}),
        ({"status": STATUS_PLAYING}, {mine, theirs}),
        ({"status": STATUS_FINISHED}, {over}),
        ({"my_turn": True, "mine": False}, {mine}),
        ({"label": "round"}, {mine, theirs, waiting}),
        ({"label": "round=1", "status": STATUS_PLAYING, "game": "pesten"}, {mine}),
        ({"status": STATUS_PLAYING, "game": "toepen"}, set()),
    ):
        assert set(await ids(node, **{"mine": True, "page_size": 1} | filters)) == wanted, filters
    assert [await ids(node, caller, label="round=1") for caller in (BACKEND, BOB)] == [[waiting], []]


@pytest.mark.parametrize(("status", "field"), [(STATUS_PLAYING, "mine"), (9, "status")])
async def test_a_status_that_cannot_be_listed_is_refused(nodes, status, field):
    with pytest.raises(Refusal) as refused:
        await pages(await nodes.start(), ADA, status=status)
    assert refused.value.values["field"] == field


async def test_my_turn_reads_no_finished_table_and_finds_one_that_format_1_listed(nodes, clock):
    node = await nodes.start()
    playing = await pesten(node)
    clock.advance(1)
    for _ in range(5):
        await handlers(node).EndTable(ADA, EndTableRequest(table_id=await pesten(node)))
    loads = replies_of(node.store.tables, "load")
    assert (await ids(node, my_turn=True), len(loads)) == ([playing], 1)
    await node.store.lists.remove(list_names.unfinished(ADA.player_id), playing)
    assert await ids(node, my_turn=True) == [playing]


async def test_a_row_says_whose_turn_it_is_until_when_and_when_the_last_move_was(nodes, clock):
    node = await nodes.start()
    table_id = await pesten(node, turn_timeout={"seconds": 600})
    assert not (await pages(node, ADA, mine=True))[0].tables[0].HasField("last_move_time")
    clock.advance(7)
    await move(node, table_id, ADA, "play 5H")
    moved = clock.now_ms()
    clock.advance(7)
    (row,) = (await pages(await nodes.start(), ADA, mine=True))[0].tables
    assert (row.waiting_for, row.my_turn, row.turn_timeout.seconds) == ([1], False, 600)
    assert (row.last_move_time.ToMilliseconds(), row.deadline.ToMilliseconds()) == (moved, moved + 600_000)


@pytest.mark.parametrize("filters", [{}, {"game": "pesten"}, {"status": STATUS_FINISHED}])
async def test_a_rematch_between_two_pages_leaves_each_table_listed_once(any_nodes, clock, filters):
    node, made = await any_nodes.start(), []
    for _ in range(4):
        made.append(await pesten(node))
        await handlers(node).EndTable(ADA, EndTableRequest(table_id=made[-1]))
        clock.advance(1)
    request = ListTablesRequest(mine=True, page_size=2, **filters)
    first = await node.listing.page(ADA, request)
    await node.seating.rematch(ADA, made[0])
    request.page_token = first.next_token
    second = await node.listing.page(ADA, request)
    assert [table.setup.id for table in first.tables + second.tables] == made[::-1]
