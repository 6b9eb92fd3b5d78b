"""Seekers who want the same game meet, at a cost that the lobby's size does not change."""

import asyncio
from collections import Counter
from functools import partial

import pytest

from cardtable.identity.caller import Caller
from cardtable.lobby.quick_match import HEAD, MOST_PASSED_OVER, SECOND_TAP_MS
from cardtable.runtime import load
from cardtable.store.redis.keys import partition_of
from cardtable.tables import commands
from cardtable.tables.settings import DAY
from cardtable.texts import Refusal
from cardtable.v1.service_pb2 import FindTableRequest, LeaveTableRequest, ListTablesRequest
from cardtable.v1.views_pb2 import START_MODE_HOST
from tests.support.clock import START_MS, FakeClock
from tests.support.costs import replies_of
from tests.support.in_process import ADA, BACKEND, BOB, Held, eventually, pesten
from tests.support.peers import until

CAS, DIRK = Caller("user:cas"), Caller("user:dirk")
A_DAY, SOON = {"seconds": DAY}, {"seconds": 5}


async def find(node, caller, **fields):
    request = FindTableRequest(**{"game": "pesten", "seats": 3} | fields)
    return (await node.quick_match.find(caller, request)).table.setup.id


def public(node, free=3, **fields):
    plan = [{"player_id": f"host-{seat}"} for seat in range(3 - free)] + [{}] * free
    return pesten(node, BACKEND, seat_plan=plan, public=True, practice=None, **fields)


def in_line(node):
    return [each for waiters in node.quick_match._locks._waiting.values() for each in (waiters or {}).values()]


async def has_begun(node, table_id):
    return (await node.repository.read(table_id)).dealt


async def test_a_crowd_on_three_nodes_fills_its_tables(any_nodes):
    three = [await any_nodes.start() for _ in range(3)]
    found = await asyncio.gather(*(find(three[n % 3], Caller(f"user:{n}")) for n in range(31)))
    assert sorted(Counter(found).values()) == [1] + [3] * 10


async def test_tables_that_do_not_fit_cost_a_seeker_no_more_than_a_queues_head(nodes):
    node = await nodes.start()
    await asyncio.gather(*(public(node, **fields) for fields in [{}, {"turn_timeout": A_DAY}] * 20))
    waiting = await find(node, ADA, fill_with_bots_after=SOON)
    loads, pages = replies_of(node.store.tables, "load"), replies_of(node.store.lobby, "page")
    assert await find(node, BOB, fill_with_bots_after=SOON) == waiting
    assert sum(map(len, pages)) == HEAD + 1 and len(loads) <= HEAD + 2


@pytest.mark.parametrize(
    ("suits", "wish"),
    [({"turn_timeout": {"seconds": 30}},) * 2, ({"free": 1}, {"fill_with_bots_after": SOON})],
    ids=["pace", "bots"],
)
async def test_a_public_table_is_found_behind_others_that_do_not_suit(any_nodes, clock, suits, wish):
    node = await any_nodes.start()
    await asyncio.gather(*(public(node) for _ in range(2 * HEAD)))
    wanted = []
    for _ in range(2):
        clock.advance(1)
        wanted.append(await public(node, **suits))
    assert await find(node, ADA, **wish) == wanted[0]


async def test_a_seeker_who_makes_a_table_passes_over_a_limited_number(nodes):
    node = await nodes.start()
    await asyncio.gather(*(public(node) for _ in range(MOST_PASSED_OVER + 20)))
    pages = replies_of(node.store.lobby, "page")
    await find(node, ADA, fill_with_bots_after=SOON)
    assert sum(map(len, pages)) == MOST_PASSED_OVER


async def test_seekers_wait_ten_seconds_for_their_turn(nodes, monkeypatch):
    monkeypatch.undo()  # the limits as they are outside tests
    node, real_time = await nodes.start(), FakeClock()
    monkeypatch.setattr(load, "monotonic", real_time.elapsed)
    slow_store, seekers = Held(node.store.tables, "commit"), []
    for caller, seconds in (ADA, 0), (BOB, 2.4), (CAS, 7.7):
        seekers.append(asyncio.create_task(find(node, caller)))
        await slow_store.reached()
        await until(lambda: sum(len(calls) for _, calls in in_line(node)) == len(seekers) - 1)
        real_time.advance(seconds)
    slow_store.release()
    first, too_long, in_time = await asyncio.gather(*seekers, return_exceptions=True)
    assert first == in_time and isinstance(too_long, load.Overloaded)


async def test_a_seeker_who_leaves_takes_their_wish_for_bots_along(nodes):
    node = await nodes.start()
    table_id = await find(node, ADA, seats=4, fill_with_bots_after=SOON)
    await find(node, BOB, seats=4, fill_with_bots_after={"seconds": 20})
    await find(node, CAS, seats=4)
    for leaver, fill_at in (ADA, START_MS + 20_000), (BOB, 0):
        update = await node.repository.change(table_id, partial(commands.leave, leaver, LeaveTableRequest()))
        assert update.table.setup.stored.fill_at == fill_at


@pytest.mark.parametrize("request_ids", [("", ""), ("one", "other")])
async def test_a_second_tap_gives_the_same_table_even_if_an_older_one_has_room(any_nodes, clock, request_ids):
    both = await any_nodes.start(), await any_nodes.start()
    taps = [partial(find, node, ADA, request_id=each) for node, each in zip(both, request_ids, strict=True)]
    (table_id,) = set(await asyncio.gather(*(tap() for tap in taps)))
    clock.advance(-1)
    await public(both[0])
    assert await find(both[0], ADA) == table_id


async def test_a_second_tap_gives_the_game_that_the_first_started(nodes, clock):
    node = await nodes.start()
    table_id = await public(node, free=1)
    assert await asyncio.gather(find(node, ADA), find(node, ADA)) == [table_id, table_id]
    clock.advance(SECOND_TAP_MS / 1000 - 0.001)
    assert await find(node, ADA) == table_id
    clock.advance(0.001)
    assert await find(node, ADA) != table_id


async def test_a_lost_tables_id_is_not_used_again(nodes, scratch_redis):
    node = await nodes.start()
    lost = await find(node, ADA, request_id="once")
    scratch_redis.client().delete(partition_of(lost).table + lost)
    assert await find(node, BOB) == await find(node, ADA, request_id="once") != lost


async def test_seekers_meet_only_at_the_same_pace_and_in_the_same_pool(any_nodes):
    node = await any_nodes.start()
    wishes = [{}, {"turn_timeout": {"seconds": 20}}, {"turn_timeout": A_DAY}, {"pool": "club/é"}, {"pool": "~"}]
    tables = [await find(node, ADA, **wish) for wish in wishes]
    assert [await find(node, BOB, **wish) for wish in wishes] == tables and len(set(tables)) == len(wishes)
    assert await find(node, CAS, turn_timeout={"seconds": 60}) == tables[0]
    assert (await node.repository.read(tables[2])).setup.turn_timeout == DAY * 1000
    listed = await node.listing.page(DIRK, ListTablesRequest(page_size=2))
    assert ({table.setup.id for table in listed.tables}, listed.next_token) == (set(tables[1:3]), "")


@pytest.mark.parametrize(
    ("timer", "wish", "seated"),
    [
        (30, {}, True),
        (30, {"turn_timeout": {"seconds": 30}}, True),
        (30, {"turn_timeout": {"seconds": 60}}, False),
        (1, {}, False),
        (DAY, {}, False),
        (DAY, {"turn_timeout": A_DAY}, True),
        (60, {"pool": "club"}, False),
    ],
)
async def test_a_public_table_is_filled_by_those_who_can_be_taken_to_want_it(nodes, timer, wish, seated):
    node = await nodes.start()
    table_id = await public(node, turn_timeout={"seconds": timer})
    assert (await find(node, ADA, **wish) == table_id) == seated


@pytest.mark.parametrize(
    ("table", "seated"),
    [({"free": 2}, False), ({"free": 1, "start_mode": START_MODE_HOST}, False), ({"free": 1}, True)],
)
async def test_who_asks_for_bots_has_a_game_on_time_although_a_public_table_is_open(nodes, clock, table, seated):
    node = await nodes.start()
    open_table = await public(node, **table)
    found = await find(node, ADA, fill_with_bots_after=SOON)
    clock.advance(5)
    await eventually(partial(has_begun, node, found))
    assert (found == open_table) == seated == await has_begun(node, open_table)


async def test_a_table_of_a_move_a_day_waits_a_week_for_strangers(nodes, clock):
    node, began = await nodes.start(), clock.now_ms()
    quick, slow = [await node.repository.read(await find(node, ADA, turn_timeout=pace)) for pace in (None, A_DAY)]
    assert (quick.due.at - began, slow.due.at - began) == (3600_000, 7 * DAY * 1000)
    assert await find(node, BOB, turn_timeout=A_DAY, fill_with_bots_after={"seconds": 2 * DAY}) == slow.setup.id
    assert (await node.repository.read(slow.setup.id)).due.at - began == 2 * DAY * 1000


@pytest.mark.parametrize(
    ("wish", "field"),
    [
        ({"pool": "x" * 129}, "pool"),
        ({"turn_timeout": {"seconds": 8 * DAY}}, "turnTimeout"),
        ({"fill_with_bots_after": {"seconds": 3601}}, "fillWithBotsAfter"),
    ],
)
async def test_a_wish_past_its_limit_is_refused_by_name(nodes, wish, field):
    with pytest.raises(Refusal) as refused:
        await find(await nodes.start(), ADA, **wish)
    assert refused.value.values["field"] == field
