"""Rated seekers meet those near their own rating, in a range that widens while they wait."""

import asyncio
from collections import Counter

import pytest

from cardtable.identity.caller import ANYONE, Caller
from cardtable.lobby.widening import RatedTableWaits, Widening
from cardtable.players.model import Totals
from cardtable.players.ratings import Rating
from cardtable.tables.table import Update
from cardtable.texts import Refusal
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.views_pb2 import View
from tests.support.costs import handlers
from tests.support.in_process import ADA, BOB, Held, pesten


async def player(node, rating, name="", desertions=()):
    caller = Caller(f"user:{rating}{name}", f"Rated {rating}")
    loaded = await node.profiles.load(caller.player_id)
    loaded.profile.games["pesten"] = Totals(rating=Rating(mu=rating, sigma=0, games=30))
    loaded.profile.desertions = list(desertions)
    await node.profiles.commit(loaded)
    return caller


async def find(node, caller, **fields):
    request = pb.FindTableRequest(**{"game": "pesten", "seats": 2, "rated": True} | fields)
    return (await node.quick_match.find(caller, request)).table.setup.id


async def view(node, table_id, caller):
    return View.FromString(node.views.view(Update(await node.repository.read(table_id)), caller))


async def seated(node, table_id):
    return set((await node.repository.read(table_id)).setup.seat_of)


async def widen(node, seconds):
    """Time passes, and each waiting table is looked at once."""
    node.clock.advance(seconds)
    now = node.clock.now_ms()
    for message in await node.store.outbox.claim(Widening.name, now, now + Widening.lease_ms, 100):
        await node.widening._process(message)


async def refusal(call):
    with pytest.raises(Refusal) as refused:
        await call
    return refused.value


async def test_a_seeker_joins_the_nearest_rated_table_in_range_and_no_other(any_nodes):
    node = await any_nodes.start()
    public = await pesten(node, seat_plan=[{}, {}], public=True, practice=None)
    unrated = await find(node, ADA, rated=False, turn_timeout={"seconds": 30})
    low, high, far = [await find(node, await player(node, rating)) for rating in (1000, 1150, 1251)]
    assert len({public, unrated, low, high, far}) == 5
    listed = await node.listing.page(BOB, pb.ListTablesRequest())
    assert {table.setup.id for table in listed.tables} == {public, unrated}
    near = await player(node, 1090)
    assert await find(node, near) == high
    started = await view(node, high, near)
    assert started.rated and started.round == 1
    node.clock.advance(10)
    assert await find(node, await player(node, 800)) == low


async def test_a_crowd_of_one_rating_on_two_nodes_fills_its_tables(nodes):
    both = await nodes.start(), await nodes.start()
    found = await asyncio.gather(*(find(both[n % 2], Caller(f"user:new-{n}"), seats=4) for n in range(12)))
    assert list(Counter(found).values()) == [4] * 3


async def test_two_who_wait_are_brought_together_once_the_range_allows(any_nodes):
    node = await any_nodes.start()
    older = await find(node, weak := await player(node, 1000))
    await widen(node, 1)
    younger = await find(node, strong := await player(node, 1400), request_id="once")
    await widen(node, 27)
    assert await seated(node, younger) == {strong.player_id}
    await widen(node, 2)
    assert await seated(node, older) == {weak.player_id, strong.player_id}
    assert [(await view(node, younger, each)).next_table_id for each in (ANYONE, strong, BOB)] == ["", older, ""]
    there = await view(node, older, strong)
    assert there.rated and there.round == 1 and there.seats[there.seat].display_name == "Rated 1400"
    assert await find(node, strong, request_id="once") == older
    assert (await node.repository.read(younger)).finished
    own = await node.listing.page(strong, pb.ListTablesRequest(mine=True))
    assert [table.setup.id for table in own.tables] == [older]
    await widen(node, 2)
    assert (await node.store.outbox.count(Widening.name), await node.store.lobby.page("", "", 9)) == (0, [])


async def test_groups_that_do_not_fit_together_are_split_so_that_all_play(nodes):
    node, tables = await nodes.start(), {}
    for rating, names in (1000, "abc"), (1500, "abc"), (2000, "ab"):
        for name in names:
            caller = await player(node, rating, name)
            tables[caller] = await find(node, caller, seats=4)
        node.clock.advance(1)
    for _ in range(4):
        await widen(node, 30)
    for caller in tables:
        while (seen := await view(node, tables[caller], caller)).next_table_id:
            tables[caller] = seen.next_table_id
        assert seen.HasField("seat") and seen.round == 1
    assert list(Counter(tables.values()).values()) == [4, 4]


@pytest.mark.parametrize("when", ["before", "after"])
async def test_another_node_finishes_a_move_and_nobody_comes_or_goes_meanwhile(nodes, clock, when):
    failing, other = await nodes.start(), await nodes.start()
    older = await find(other, await player(other, 1000), seats=3)
    clock.advance(60)
    younger = await find(other, moved := await player(other, 1900), seats=3)
    clock.advance(20)
    setting_off = Held(failing.store.tables, "commit", "after")
    moving = asyncio.create_task(failing.widening.handle(RatedTableWaits(younger, 60_000)))
    await setting_off.reached()
    sitting_down = Held(failing.store.tables, "commit", when)
    setting_off.release()
    await sitting_down.reached()
    moving.cancel()
    leaving = handlers(other).LeaveTable(moved, pb.LeaveTableRequest(table_id=younger))
    assert (await refusal(leaving)).reason.name == "UNAVAILABLE"
    assert await find(other, await player(other, 1950), seats=3) != younger
    await other.widening.handle(RatedTableWaits(younger, 60_000))
    assert await seated(other, older) == {"user:1000", "user:1900"} and await seated(other, younger) == set()
    assert await find(other, moved, seats=3) == older


async def test_a_table_that_its_seekers_left_gives_nobody_its_range(nodes):
    node = await nodes.start()
    table_id = await find(node, left := await player(node, 1000))
    await widen(node, 60)
    await handlers(node).LeaveTable(left, pb.LeaveTableRequest(table_id=table_id))
    assert await find(node, await player(node, 1500)) != table_id
    await widen(node, 0)
    assert (await node.repository.read(table_id)).finished


async def test_the_first_seeker_can_not_pick_opponents_by_clearing_their_seats(nodes):
    node = await nodes.start()
    (table_id,) = {await find(node, each, seats=3) for each in (ADA, BOB)}
    clearing = await refusal(handlers(node).LeaveTable(ADA, pb.LeaveTableRequest(table_id=table_id, seat=1)))
    assert clearing.reason.name == "SEATED_BY_RATING"
    await handlers(node).LeaveTable(ADA, pb.LeaveTableRequest(table_id=table_id, seat=0))
    assert await seated(node, table_id) == {BOB.player_id}


async def test_neither_a_bot_nor_a_friend_can_be_put_at_a_rated_table(nodes):
    node = await nodes.start()
    assert (await refusal(find(node, ADA, fill_with_bots_after={}))).reason.name == "FIELDS_CONFLICT"
    assert (await refusal(find(node, ADA, game="zwartepieten", seats=None))).reason.name == "GAME_NOT_RATED"
    table_id = await find(node, ADA)
    joining = await refusal(node.seating.join(BOB, pb.JoinTableRequest(table_id=table_id)))
    starting = await refusal(handlers(node).StartTable(ADA, pb.StartTableRequest(table_id=table_id)))
    assert (joining.reason.name, starting.reason.kind.http) == ("SEATED_BY_RATING", 403)
    assert await seated(node, table_id) == {ADA.player_id}


@pytest.mark.parametrize(("desertions", "minutes"), [(2, 0), (3, 10), (5, 40)])
async def test_who_keeps_deserting_waits_before_the_next_rated_game(nodes, clock, desertions, minutes):
    node = await nodes.start()
    deserter = await player(node, 1000, desertions=[clock.now_ms()] * desertions)
    assert await find(node, deserter, rated=False)
    if minutes:
        refused = await refusal(find(node, deserter))
        assert (refused.reason.name, refused.values["retry_after"]) == ("DESERTED_TOO_OFTEN", minutes * 60)
    clock.advance(minutes * 60)
    assert await seated(node, await find(node, deserter)) == {deserter.player_id}
