"""Seekers who vanish lose their seat, and players who do are away."""

from functools import partial

import pytest

from cardtable.identity.caller import Caller
from cardtable.tables import commands
from cardtable.v1.service_pb2 import CreateTableRequest, FindTableRequest, ListTablesRequest, MakeMoveRequest
from tests.live.watching import passing, view_of
from tests.support.costs import handlers
from tests.support.in_process import ADA, BACKEND, BOB, move, pesten
from tests.support.node_calls import NodeCalls

CY = Caller("user:cy")
SLOW = {"turn_timeout": {"seconds": 601}}
MINDS = {"minds_absence": True, "bot_delay": {"seconds": 60}}


async def seek(node, caller, **fields):
    return (await node.quick_match.find(caller, FindTableRequest(game="pesten", seats=4, **fields))).table.setup.id


async def seated(node, table_id):
    return set((await node.repository.read(table_id)).setup.seat_of)


async def away(node, table_id):
    return [seat.away for seat in (await node.repository.read(table_id)).setup.stored.seats]


async def test_a_seeker_loses_the_seat_30_seconds_after_they_were_last_seen(any_nodes, clock, watch):
    here, there = await any_nodes.start(), await any_nodes.start()
    table_id = await seek(here, ADA)
    await passing(10, clock, here, there)
    assert {await seek(here, BOB), await seek(here, CY)} == {table_id}
    stream = await watch(there, CY, table_id)
    for seconds, left in [(19, {ADA, BOB, CY}), (1, {BOB, CY}), (9, {BOB, CY}), (1, {CY}), (60, {CY})]:
        await passing(seconds, clock, here, there)
        assert await seated(here, table_id) == {each.player_id for each in left}
    await stream.close()
    await passing(29, clock, here, there)
    assert await seated(here, table_id) == {CY.player_id}
    await passing(1, clock, here, there)
    assert not await seated(here, table_id) and not await here.store.outbox.count("roll-calls")


async def test_a_seeker_keeps_the_seat_by_their_own_stream_or_by_plain_calls(nodes, clock, watch):
    node = await nodes.start()
    (table_id,) = {await seek(node, each) for each in (ADA, BOB, CY)}
    await watch(node, ADA)
    for _ in range(4):
        await passing(25, clock, node)
        view = await view_of(node, BOB, table_id)
        await handlers(node).ListTables(CY, ListTablesRequest(mine=True))
    assert len(await seated(node, table_id)) == 3 == view.version


async def test_at_a_hosts_public_table_only_the_seeker_loses_the_seat(nodes, clock):
    node = await nodes.start()
    made = await node.seating.create(ADA, CreateTableRequest(game="pesten", seats=4, public=True))
    assert (table_id := await seek(node, BOB)) == made.table.setup.id
    await passing(30, clock, node)
    assert await seated(node, table_id) == {ADA.player_id}


@pytest.mark.parametrize(
    ("table", "polls", "stays"),
    [({}, False, False), ({}, True, True), ({"seats": 3}, False, True), ({"public": False}, False, True)],
    ids=["gone", "polls", "not full", "private"],
)
async def test_a_host_who_vanishes_does_not_hold_up_a_full_table_of_strangers(nodes, clock, table, polls, stays):
    node = await nodes.start()
    api, usual = NodeCalls(node), {"game": "pesten", "seats": 2, "public": True, "start_mode": "START_MODE_HOST"}
    made = await api.CreateTable(ADA, **usual | table)
    await passing(60, clock, node)
    await api.JoinTable(BOB, table_id=made.table_id, invite_code=made.invite_code)
    await passing(29, clock, node)
    assert (await view_of(node, ADA if polls else BOB, made.table_id)).version == 2
    await passing(1, clock, node)
    setup = (await node.repository.read(made.table_id)).setup
    assert (ADA.player_id in setup.seat_of, setup.host_id) == (stays, (ADA if stays else BOB).player_id)


async def test_a_player_is_away_after_40_seconds_of_being_both_waited_for_and_gone(any_nodes, clock, watch):
    node = await any_nodes.start()
    table_id = await pesten(node, BACKEND, **MINDS)
    await watch(node, ADA, table_id)
    await passing(100, clock, node)
    assert (await move(node, table_id, ADA, "play 5H")).table.version == 2
    await passing(39, clock, node)
    assert await away(node, table_id) == [False, False]
    await passing(1, clock, node)
    assert await away(node, table_id) == [False, True]
    await node.repository.change(table_id, partial(commands.end, BACKEND))
    await passing(40, clock, node)
    assert not await node.store.outbox.count("roll-calls")


async def test_a_player_who_only_polls_is_not_away(nodes, clock):
    node = await nodes.start()
    table_id = await pesten(node, BACKEND, **MINDS)
    for _ in range(3):
        await passing(35, clock, node)
        assert (await view_of(node, ADA, table_id)).version == 1
    await passing(40, clock, node)
    assert await away(node, table_id) == [True, False]


async def test_a_player_who_only_moves_is_not_away(nodes, clock):
    node = await nodes.start()
    alone = {"game": "patience", "seat_plan": [{"player_id": "ada"}], "options": {"patience": {"allow_undo": True}}}
    table_id = await pesten(node, BACKEND, practice=None, **alone, **MINDS)
    for text in ("draw", "draw", "undo", "undo"):
        await passing(35, clock, node)
        assert await away(node, table_id) == [False]
        await handlers(node).MakeMove(ADA, MakeMoveRequest(table_id=table_id, text=text))


@pytest.mark.parametrize("fields", [{}, MINDS | SLOW])
async def test_being_gone_counts_neither_in_a_slow_game_nor_where_absence_is_not_minded(nodes, clock, fields):
    node = await nodes.start()
    playing, waiting = await pesten(node, BACKEND, **fields), await seek(node, ADA, **SLOW)
    await passing(100, clock, node)
    assert await away(node, playing) == [False, False] and await seated(node, waiting) == {ADA.player_id}


async def test_a_rolling_restart_costs_nobody_a_seat(any_nodes, clock, watch):
    running = [await any_nodes.start() for _ in range(2)]
    playing, waiting = await pesten(running[0], BACKEND, **MINDS), await seek(running[0], CY)
    wanted = [(ADA, playing), (CY, waiting)]
    for _ in range(2):
        streams = [await watch(running[0], *each) for each in wanted]
        await passing(45, clock, *running)
        for stream in streams:
            await stream.close()
        await running.pop(0).stop()
        await passing(35, clock, *running)  # clients that are very slow to come back
        running.append(await any_nodes.start())
    assert [(await running[0].repository.read(each)).version for each in (playing, waiting)] == [1, 1]


async def test_after_an_outage_everybody_has_their_whole_time_to_come_back(any_nodes, clock):
    node = await any_nodes.start()
    await node.uptime.beat()
    playing, waiting = await pesten(node, BACKEND, **MINDS), await seek(node, CY)
    clock.advance(300)
    node.uptime.longest_gap_ms = 60_000
    for seconds, seekers, gone in [(32, 1, False), (1, 0, False), (9, 0, False), (1, 0, True)]:
        await passing(seconds, clock, node)
        assert (len(await seated(node, waiting)), (await away(node, playing))[0]) == (seekers, gone)
