"""Who is connected, across nodes and outside the table's version."""

import asyncio
from functools import partial

import pytest

from cardtable.identity.caller import ANYONE
from cardtable.store import StoreUnavailable
from cardtable.tables import commands
from cardtable.texts import Refusal
from cardtable.v1.service_pb2 import NOTICE_KIND_FINISHED, NOTICE_KIND_REMATCH, JoinTableRequest, MakeMoveRequest
from cardtable.v1.views_pb2 import View
from tests.live.watching import connected, passing, settled, view_of
from tests.support.costs import handlers, replies_of
from tests.support.in_process import ADA, BACKEND, BOB, Held, pesten


async def test_a_stream_on_another_node_shows_until_five_seconds_after_it_closes(any_nodes, clock, watch):
    here, there = await any_nodes.start(), await any_nodes.start()
    table_id = await pesten(here)
    ada, released = await watch(here, ADA, table_id, cursor="none"), await watch(here, ADA, table_id)
    assert connected(ada.first) == [True, False]
    bob = await watch(there, BOB, table_id)
    both = await ada.next()
    assert (connected(both), both.version, both.stamp) == ([True, True], 1, ada.first.stamp)
    assert both.cursor == bob.first.cursor != ada.first.cursor
    await passing(60, clock, here, there)
    await bob.close()
    await passing(4, clock, here, there)
    assert not ada.notified.is_set() and connected(await view_of(here, ANYONE, table_id)) == [True, True]
    await passing(1, clock, here, there)
    assert connected(await ada.next()) == [True, False]
    assert not released.notified.is_set() and not released.watch.stream.has_news


async def test_the_players_of_a_node_that_died_are_soon_gone_unless_they_have_another_stream(any_nodes, clock, watch):
    here, doomed = await any_nodes.start(deaf=True), await any_nodes.start(deaf=True)
    table_id = await pesten(here)
    for player in ADA, BOB:
        await watch(doomed, player, table_id)
    ada = await watch(here, ADA, table_id, cursor="none")
    await passing(10, clock, here)
    assert connected(ada.first) == [True, True] and not ada.notified.is_set()
    await passing(5, clock, here)
    assert connected(await ada.next()) == [True, False]


async def test_a_players_own_stream_counts_at_their_tables_and_at_those_that_come_later(nodes, clock, watch):
    node = await nodes.start()
    early = await pesten(node)
    own = await watch(node, BOB)
    late = await pesten(node)
    await own.next()
    await passing(20, clock, node)
    assert [connected(await view_of(node, ADA, each)) for each in (early, late)] == [[False, True]] * 2
    await own.close()
    await passing(5, clock, node)
    assert connected(await view_of(node, ADA, late)) == [False, False] and not node.rooms._followed


async def test_a_watcher_who_sits_down_is_connected_and_a_spectator_writes_nothing(nodes, watch):
    node = await nodes.start()
    table_id = await pesten(node, seat_plan=[{"player_id": "ada"}, {}, {}], practice=None, public=True)
    writes = replies_of(node.store.rooms, "renew")
    await watch(node, BOB, table_id)
    assert not writes
    await node.seating.join(BOB, JoinTableRequest(table_id=table_id))
    await settled(node)
    assert connected(await view_of(node, ADA, table_id)) == [False, True, False]


async def test_only_a_long_poll_with_a_cursor_ends_when_somebody_connects(nodes, watch):
    here, there = await nodes.start(), await nodes.start()
    table_id = await pesten(here)
    first = await view_of(here, ADA, table_id, after=1, cursor="none")
    assert connected(first) == [True, False]
    plain, curious = (
        asyncio.create_task(view_of(here, ADA, table_id, after=1, cursor=cursor)) for cursor in ("", first.cursor)
    )
    await watch(there, BOB, table_id)
    assert (connected(view := await curious), view.version) == ([True, True], 1)
    await handlers(there).MakeMove(ADA, MakeMoveRequest(table_id=table_id, text="play 5H"))
    assert (await plain).version == 2


async def test_a_move_and_the_next_poll_ask_the_store_nothing_about_presence(nodes, watch):
    here, there = await nodes.start(), await nodes.start()
    table_id = await pesten(here, BACKEND, minds_absence=True)
    await view_of(here, ADA, table_id, after=0)
    asked = [replies_of(node.store.rooms, method) for node in (here, there) for method in ("read", "renew")]
    replies = [
        View.FromString(await handlers(node).MakeMove(player, MakeMoveRequest(table_id=table_id, text=text)))
        for node, player, text in [(here, ADA, "play 5H"), (there, BOB, "play 6H")]
    ]
    await view_of(here, ADA, table_id, after=2)
    await settled(here, there)
    assert asked == [[]] * 4
    assert [(view.cursor, connected(view)) for view in replies] == [("1.0", [True, False]), ("none", [False, False])]


async def test_a_stream_opens_although_its_lease_fails_and_presence_follows(nodes, clock, watch):
    node = await nodes.start()
    table_id = await pesten(node)
    Held(node.store.rooms, "renew").fail(StoreUnavailable("down"))
    ada = await watch(node, ADA, table_id, cursor="none")
    assert (ada.first.version, ada.first.cursor) == (1, "none")
    await passing(5, clock, node)
    assert connected(await ada.next()) == [True, False]


def told(notices):
    return [(notice.kind, notice.table_id) for notice in notices if notice.table_id]


async def test_a_players_stream_that_resumes_tells_once_of_what_ended_while_it_was_down(any_nodes, clock, watch):
    node = await any_nodes.start()
    before, heard, missed = [await pesten(node) for _ in range(3)]

    async def end(table_id):
        clock.advance(1)
        await node.repository.change(table_id, partial(commands.end, ADA))
        clock.advance(1)

    await end(before)
    own = await watch(node, BOB)
    await end(heard)
    last = await own.next()
    assert told([last]) == [(NOTICE_KIND_FINISHED, heard)]
    await own.close()
    await end(missed)
    resumed = await watch(node, BOB, cursor=last.cursor)
    assert told(resumed.opened_with) == [(NOTICE_KIND_FINISHED, missed)]
    assert told((await watch(node, BOB, cursor=resumed.first.cursor)).opened_with) == [(NOTICE_KIND_FINISHED, missed)]
    cursor = resumed.opened_with[-1].cursor
    assert told((await watch(node, BOB, cursor=cursor)).opened_with) == told((await watch(node, BOB)).opened_with) == []
    await node.seating.rematch(ADA, before)
    assert (NOTICE_KIND_REMATCH, before) in told((await watch(node, BOB, cursor=cursor)).opened_with)
    with pytest.raises(Refusal, match="cursor"):
        await watch(node, BOB, cursor="7-beef")
