"""A crowd of spectators, or a player with many tables, costs little and holds up nobody."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial
from unittest.mock import patch

from cardtable.identity.caller import ANYONE, Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.live import player_stream
from cardtable.live.player_stream import PlayerStream
from cardtable.live.table_stream import TableStream
from cardtable.runtime.clock import Clock
from cardtable.runtime.fanout import BATCH
from cardtable.tables import commands
from cardtable.tables.milestones import Stage
from cardtable.tables.setup import Setup
from cardtable.tables.table import Update
from cardtable.v1.service_pb2 import LeaveTableRequest, WatchTableRequest
from cardtable.v1.views_pb2 import View
from cardtable.views import builder
from tests.support.costs import handlers, replies_of
from tests.support.in_process import ADA, BOB, move, pesten
from tests.support.peers import until


def spy(owner, name):
    return patch.object(owner, name, autospec=True, side_effect=getattr(owner, name))


async def test_2000_spectators_share_one_encoding_of_the_versions_that_they_missed(nodes):
    node = await nodes.start()
    calls, request = handlers(node), WatchTableRequest(table_id=await pesten(node))
    crowd = [ANYONE, *(Caller(f"user:fan-{n}") for n in range(1999))]
    async with AsyncExitStack() as stack:
        opening = (stack.enter_async_context(calls.WatchTable(each, request, lambda: None)) for each in crowd)
        watches = await asyncio.gather(*opening)
        await move(node, request.table_id, ADA, "play 5H")
        await node.repository.change(request.table_id, partial(commands.leave, BOB, LeaveTableRequest()))
        with spy(builder, "EventPieces") as events, spy(builder, "_settings") as settings:
            assert len({view for watch in watches for view in watch.take()}) == 1
    assert (events.call_count, settings.call_count) == (2, 1)


async def test_a_tables_players_share_one_list_of_its_seats_and_each_sees_only_their_own_id(nodes):
    node = await nodes.start()
    update = Update(await node.repository.read(await pesten(node)))
    views = builder.ViewBuilder(Clock(), OpaqueIds())
    update.table.memo.clear()
    with spy(Setup, "seats") as listings:
        seen = [View.FromString(views.view(update, caller)).seats for caller in (ADA, BOB, ANYONE)]
    assert listings.call_count == 1
    real = [[seat.player_id for seat in seats if seat.player_id.startswith("user:")] for seats in seen]
    assert real == [[ADA.player_id], [BOB.player_id], []]


async def test_a_crowd_is_notified_after_the_players_and_holds_up_no_other_tables_spectator(nodes):
    node, told = await nodes.start(), []
    crowded, quiet = await pesten(node), await pesten(node)

    async def watch(name, table_id, player_id=""):
        stream = TableStream(node.subscriptions, table_id, partial(told.append, name), player_id)
        await stream.open(node.repository, None, "")
        return stream

    crowd = await asyncio.gather(*(watch(number, crowded) for number in range(200)))
    player, lone = await watch("player", crowded, BOB.player_id), await watch("lone", quiet)
    tables = [await node.repository.read(table_id) for table_id in (crowded, quiet)]
    for stream in *crowd, player:
        stream.advance(tables[0], None)
    lone.advance(tables[1], None)
    crowd[-1].close()
    assert told == ["player"]
    await asyncio.sleep(0)
    assert told == ["player", *range(BATCH), "lone"]
    await until(lambda: 198 in told)
    assert len(told) == 201 and 199 not in told


async def opened(node, notify=lambda: None):
    stream = PlayerStream(node.subscriptions, node.store.lists, node.tasks, node.clock, ADA.player_id, notify)
    await stream.open()
    return stream


def taken(stream):
    return [(stage, table.setup.id) for stage, table in stream.take()]


async def test_a_players_stream_opens_without_reading_finished_tables_and_still_tells_of_their_rematch(nodes, clock):
    node = await nodes.start()
    playing, *finished = [await pesten(node) for _ in range(10)]
    for table_id in finished:
        await node.repository.change(table_id, partial(commands.end, ADA))
    loads = replies_of(node.store.tables, "load")
    stream = await opened(node)
    assert len(loads) == 1 and taken(stream) == [(Stage.WAITS_FOR_PERSON, playing)]
    clock.advance(1)
    await (await nodes.start()).seating.rematch(BOB, finished[0])
    news = []

    def heard():
        clock.advance(0)  # a wake-up that came during a read has set a timer
        news.extend(taken(stream))
        return (Stage.REMATCH_MADE, finished[0]) in news

    await until(heard)
    assert [stage for stage, table_id in news if table_id in finished] == [Stage.REMATCH_MADE]


async def test_a_long_list_is_told_in_parts_and_reread_whole_only_now_and_then(nodes, clock, monkeypatch):
    monkeypatch.setattr(player_stream, "_BATCH", 4)
    node, other, notified = await nodes.start(deaf=True), await nodes.start(), []
    old = await asyncio.gather(*(pesten(other) for _ in range(10)))
    await other.store.lists.remove(ADA.player_id, late := old.pop())
    stream = await opened(node, partial(notified.append, 1))
    assert [len(taken(stream)) for _ in range(3)] == [4, 4, 1] and len(notified) == 2

    async def reread(seconds):
        entries, news = replies_of(node.store.lists, "newest"), set()
        clock.advance(seconds)
        await until(lambda: clock.waits)
        while stream.has_news:
            news |= {table_id for _, table_id in taken(stream)}
        return sum(map(len, entries)), news

    await other.store.lists.add(ADA.player_id, late, 1)  # as when its first node died before writing it
    clock.advance(1)
    new = await pesten(other)
    assert await reread(player_stream.REREAD_SECONDS) == (4, {new})
    assert await reread(player_stream.WHOLE_READ_SECONDS) == (4 + 11, {late})
    burst = await asyncio.gather(*(pesten(other) for _ in range(6)))
    assert await reread(player_stream.REREAD_SECONDS) == (4 + 17, set(burst))
