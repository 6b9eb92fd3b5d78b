"""The Python client among people: texts, presence, talk, consent, quick match and results. The node is in process."""

import asyncio
from contextlib import AsyncExitStack, aclosing

import pytest

from cardtable.client import AsyncClient, Conflict, Forbidden
from cardtable.client.values import keep_presence
from cardtable.v1 import chat_pb2, views_pb2
from cardtable.v1.views_pb2 import View
from tests.lobby.test_rated_match import player as rated_player
from tests.lobby.test_rated_match import widen
from tests.rpc.conftest import Served
from tests.support.in_process import DEAL, nodes_on
from tests.support.nodes import BACKEND_KEY


@pytest.fixture
async def served(tmp_path, clock):
    async with nodes_on(f"sqlite:///{tmp_path}/tables.db", clock) as nodes, AsyncExitStack() as stack:
        yield await Served().start(nodes, stack)


@pytest.fixture
async def ada(served):
    async with asyncio.timeout(100), AsyncClient(served.target, name="Ada") as client:
        yield client


@pytest.fixture
async def pair(ada):
    """Ada's and Bob's hold on one table, with Ada to move."""
    hers = await ada.create_table("pesten", practice=DEAL, chat="text", labels={"round": "2"})
    his = await (await ada.guest("Bob")).join_table(hers.id, hers.view.invite_code)
    await hers.refresh()
    return hers, his


async def first(views, wanted):
    return await anext(view async for view in views if wanted(view))


async def ids(summaries):
    return [summary.table_id async for summary in summaries]


async def test_one_setting_brings_texts_with_calls_and_with_streams(served, ada):
    async with AsyncClient(served.target, language="nl", texts=True) as dutch:
        table = await (await dutch.guest()).create_table("chinees-poepen", bots=3)
        assert [move.label for move in table.view.legal_moves] == ["Bied 0", "Bied 1"]
        assert (await anext(table.updates())).headline == table.view.headline != ""
        assert "Het spel begint." in [event.sentence for event in await table.events()]
    assert (await ada.table(table.id)).view.headline == ""


async def test_updates_tell_of_presence_and_messages_at_the_same_version(pair):
    hers, his = pair
    async with aclosing(hers.updates()) as updates, aclosing(his.updates()) as his_updates:
        before = await anext(updates)
        assert not before.seats[1].connected
        await anext(his_updates)
        await first(updates, lambda view: view.seats[1].connected)
        await his.emote("good-luck")
        await his.say("<b>hoi</b>")
        view = await first(updates, lambda view: len(view.messages) == 2)
    assert (view.version, list(view.events)) == (before.version, [])
    assert (view.messages[0].emote, view.messages[1].text) == (chat_pb2.EMOTE_GOOD_LUCK, "<b>hoi</b>")


@pytest.mark.parametrize("loop", ["turns", "updates"])
async def test_a_loop_that_answers_every_view_moves_once_although_people_talk(pair, loop):
    (hers, his), asked = pair, []

    async def play():
        async for view in getattr(hers, loop)():
            if hers.my_turn:
                asked.append(view.version)
                await his.say("Your turn!")
                await hers.move(view.legal_moves[0])

    playing = asyncio.create_task(play())
    await anext(his.turns())
    await his.resign()
    await playing
    assert len(asked) == 1 and list(hers.view.result.winners) == [0]


async def test_turns_does_not_ask_again_for_a_message(pair):
    hers, his = pair
    async with aclosing(hers.turns()) as turns:
        await anext(turns)
        await his.say("Hurry up")
        await his.resign()
        assert [view async for view in turns] == []


def test_a_view_without_a_cursor_keeps_what_was_known_of_presence():
    known = View(cursor="c", messages=[{"text": "hi"}], seats=[{"player_id": "ada", "connected": True}, {}])
    blank, later = View(cursor="none", seats=[{"player_id": "ada"}, {}]), View(cursor="d")
    keep_presence(blank, known)
    keep_presence(later, known)
    assert (blank, later) == (known, View(cursor="d"))


async def test_the_host_pauses_and_sets_the_timer(pair):
    hers, his = pair
    assert (await hers.set_timer(90)).turn_timeout.seconds == 90
    assert (await hers.pause()).paused and await hers.try_move("play 5H") is False
    with pytest.raises(Forbidden):
        await his.resume()
    with pytest.raises(Conflict, match="TABLE_PAUSED"):
        await hers.move("play 5H")
    await hers.resume()
    assert hers.my_turn and not (await hers.set_timer(0)).HasField("deadline")


async def test_a_seat_that_another_player_gave_is_accepted_or_declined(ada):
    bob, cas = await ada.guest("Bob"), await ada.guest("Cas")
    table = await ada.create_table("pesten", seat_plan=[bob.player_id, cas.player_id])
    bobs, cases = await bob.table(table.id), await cas.table(table.id)
    assert bobs.unconfirmed and cases.unconfirmed and not table.unconfirmed
    await bobs.join()
    assert not bobs.unconfirmed
    assert (await cases.leave()).result.reason == views_pb2.END_REASON_ABANDONED


async def test_lists_are_filtered(ada, pair):
    waiting = await ada.create_table("toepen", public=True, labels={"round": "3"})
    assert await ids(ada.my_tables(my_turn=True)) == await ids(ada.my_tables(label="round=2")) == [pair[0].id]
    assert await ids(ada.my_tables(status="waiting")) == await ids(ada.open_tables(label="round")) == [waiting.id]
    assert await ids(ada.open_tables(label="round=2")) == []


async def test_seekers_meet_only_at_one_pace_and_in_one_pool(ada):
    wishes = [{"pool": "club"}, {"pool": "club", "turn_timeout": 86400}, {}, {"pool": "club"}]
    found = [(await (await ada.guest()).find_table("pesten", seats=2, **wish)).id for wish in wishes]
    assert [found.index(each) for each in found] == [0, 1, 2, 0]


async def far_apart(served, ada, seats):
    """The tables of two rated seekers, of whom the second will be moved to the first."""
    tables = []
    for rating in (1000, 1400):
        await rated_player(served.node, rating)
        seeker = ada.with_token(BACKEND_KEY).acting_for(str(rating))
        tables.append(await seeker.find_table("pesten", seats=seats, rated=True))
        await widen(served.node, 1)
    assert tables[0].id != tables[1].id
    return tables


@pytest.mark.parametrize("loop", ["turns", "updates"])
async def test_a_loop_goes_along_with_a_seeker_who_is_moved(served, ada, loop):
    older, moved = await far_apart(served, ada, seats=2)
    async with aclosing(getattr(moved, loop)()) as views:
        arrival = asyncio.create_task(first(views, lambda view: view.round))
        await moved.refresh()  # by its reply, the watch is open
        await widen(served.node, 28)
        while (await older.refresh()) and older.my_turn:
            await older.move(older.view.legal_moves[0])
        view = await arrival
    assert (moved.id, view.reset, view.HasField("seat")) == (older.id, True, True)


async def test_a_seeker_who_was_moved_leaves_their_new_table(served, ada):
    older, moved = await far_apart(served, ada, seats=3)
    await widen(served.node, 28)
    assert sum(bool(seat.player_id) for seat in (await older.refresh()).seats) == 2
    await moved.leave()
    assert sum(bool(seat.player_id) for seat in (await older.refresh()).seats) == 1
