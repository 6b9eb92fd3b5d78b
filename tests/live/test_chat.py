"""Emotes and text."""

import asyncio
from functools import partial

import pytest

from cardtable.identity.caller import ANYONE, Caller
from cardtable.tables import commands, history
from cardtable.tables.naming import Renaming
from cardtable.texts import Refusal
from cardtable.v1.chat_pb2 import CHAT_EMOTES, EMOTE_HELLO
from cardtable.v1.service_pb2 import SendMessageRequest
from cardtable.v1.views_pb2 import View
from tests.live.watching import view_of
from tests.support.costs import handlers
from tests.support.in_process import ADA, BOB, Held, pesten

FAN, OTHER_FAN = Caller("user:fan", "Fan"), Caller("user:other-fan")


async def say(node, caller, table_id, text=None, **fields):
    request = SendMessageRequest(table_id=table_id, text=text, **fields)
    return View.FromString(await handlers(node).SendMessage(caller, request))


async def refusal(call):
    with pytest.raises(Refusal) as refused:
        await call
    return refused.value.reason.name


def texts(view):
    return [message.text for message in view.messages]


async def test_an_emote_reaches_another_node_and_changes_neither_version_nor_record(any_nodes, watch):
    here, there = await any_nodes.start(), await any_nodes.start()
    table_id = await pesten(here)
    table = (await here.repository.change(table_id, partial(commands.end, ADA))).table
    record = await history.record(here.repository, table)
    bob, released = await watch(there, BOB, table_id, cursor="none"), await watch(there, BOB, table_id)
    await say(here, ADA, table_id, emote=EMOTE_HELLO)
    view = await bob.next()
    assert [(message.seat, message.emote, message.player_id) for message in view.messages] == [
        (0, EMOTE_HELLO, view.seats[0].player_id)
    ]
    assert (view.chat, view.version, view.stamp, view.events) == (CHAT_EMOTES, table.version, table.stamp.hex(), [])
    assert not released.notified.is_set()
    assert [each.id for each in (await watch(here, BOB, table_id)).first.messages] == [view.messages[0].id]
    assert await history.record(there.repository, await there.repository.read(table_id)) == record


async def test_spectators_talk_apart_and_show_no_real_id(nodes, watch):
    node = await nodes.start()
    table_id = await pesten(node, chat="CHAT_TEXT")
    ada, crowd = await watch(node, ADA, table_id, cursor="none"), await watch(node, ANYONE, table_id, cursor="none")
    await say(node, FAN, table_id, "Bob has the king")
    await watch(node, FAN, table_id)
    (message,) = (await crowd.next()).messages
    assert not ada.watch.stream.has_news and not (await view_of(node, ADA, table_id)).messages
    assert (message.display_name, message.HasField("seat"), message.player_id[:7]) == ("Fan", False, "player:")
    assert (await view_of(node, FAN, table_id)).messages == [message]
    assert texts(await say(node, ADA, table_id, "The code is ABCD")) == ["The code is ABCD"]
    assert texts(await ada.next()) == ["The code is ABCD"] and not crowd.watch.stream.has_news
    assert texts(await view_of(node, OTHER_FAN, table_id)) == ["Bob has the king"]


async def test_text_is_plain_and_bounded_and_needs_its_option(nodes):
    node = await nodes.start()
    usual, silent, talkative = [await pesten(node, chat=chat) for chat in (None, "CHAT_OFF", "CHAT_TEXT")]
    for table_id, fields, reason in [
        (usual, {"text": "hi"}, "ONLY_EMOTES"),
        (silent, {"emote": EMOTE_HELLO}, "CHAT_IS_OFF"),
        (talkative, {}, "MISSING_FIELD"),
        (talkative, {"text": "\u200b \x00"}, "MISSING_FIELD"),
        (talkative, {"text": "x" * 201}, "TOO_LARGE"),
        (talkative, {"emote": 0}, "INVALID_FIELD"),
        (talkative, {"emote": 99}, "INVALID_FIELD"),
        ("gone", {"emote": EMOTE_HELLO}, "TABLE_NOT_FOUND"),
    ]:
        assert await refusal(say(node, ADA, table_id, **fields)) == reason
    assert texts(await say(node, ADA, talkative, " <b>a\u202eb\x1b\n\u2066c</b> ")) == ["<b>ab c</b>"]


async def test_a_sender_and_a_crowd_are_limited_on_all_nodes_and_the_latest_are_kept(nodes, clock):
    both = await nodes.start(), await nodes.start()
    table_id = await pesten(both[0], chat="CHAT_TEXT")
    for number in range(20):
        await say(both[number % 2], Caller(f"user:fan-{number // 5}"), table_id, str(number))
        if number == 4:
            assert await refusal(say(both[1], Caller("user:fan-0"), table_id, "more")) == "TOO_MANY_MESSAGES"
    assert await refusal(say(both[0], FAN, table_id, "20")) == "TOO_MANY_MESSAGES"
    assert texts(await say(both[0], ADA, table_id, "quiet here")) == ["quiet here"]
    clock.advance(10)
    assert texts(await say(both[0], FAN, table_id, "20")) == list(map(str, range(1, 21)))


async def test_a_message_that_is_sent_twice_at_once_is_there_once_and_loses_no_other(any_nodes):
    here, there = await any_nodes.start(), await any_nodes.start()
    table_id = await pesten(here, chat="CHAT_TEXT")
    for slow_text, slow_id, quick_text, quick_id in [("one", "a", "one", "a"), ("three", "", "two", "")]:
        held = Held(here.store.rooms, "write_chat")
        slow = asyncio.create_task(say(here, ADA, table_id, slow_text, request_id=slow_id))
        await held.reached()
        await say(there, ADA, table_id, quick_text, request_id=quick_id)
        held.release()
        view = await slow
    assert texts(view) == ["one", "two", "three"]
    assert await refusal(say(here, ADA, table_id, "other", request_id="a")) == "REQUEST_ID_REUSED"


async def test_one_players_messages_can_be_erased_also_where_they_only_watched(any_nodes):
    node = await any_nodes.start()
    own = await pesten(node, chat="CHAT_TEXT")
    watched = await pesten(node, FAN, seat_plan=[{"player_id": "fan"}, {}], chat="CHAT_TEXT")
    for table_id in own, watched:
        for caller in ADA, BOB:
            await say(node, caller, table_id, caller.player_id)
    for table_id in await node.mentions.page(ADA.player_id, "", 10):
        await node.mentions.rename(table_id, Renaming.erasing(ADA.player_id))
    assert [texts(await view_of(node, BOB, each)) for each in (own, watched)] == [[BOB.player_id]] * 2
    assert not await node.mentions.page(ADA.player_id, "", 10)
