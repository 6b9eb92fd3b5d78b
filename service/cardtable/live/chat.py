"""Emotes and text. A table's whole conversation is one small value, changed by a compare-and-set of its own."""

import math
import secrets
from functools import partial

from cardtable.identity.caller import Caller
from cardtable.live import reasons
from cardtable.runtime.clock import Clock
from cardtable.runtime.locks import KeyedLock
from cardtable.store import IdempotencyKey, RoomStore
from cardtable.tables.absence import own_name
from cardtable.tables.reasons import MISSING_FIELD
from cardtable.tables.repository import Repository, idempotency_key
from cardtable.tables.room import Conversation, Message, change_chat
from cardtable.tables.sealing import check_may_watch
from cardtable.tables.setup import Setup, shown_name
from cardtable.tables.table import Table
from cardtable.texts.cleaning import clean_text
from cardtable.texts.reasons import INVALID_FIELD, REQUEST_ID_REUSED, TOO_LARGE
from cardtable.v1.chat_pb2 import CHAT_OFF, CHAT_TEXT, Emote
from cardtable.v1.service_pb2 import SendMessageRequest

MAX_TEXT = 200
MESSAGES_KEPT = 20
"""In each channel. It takes no more than these in `WINDOW_MS`, so that nothing is pushed out before it can be read."""
MOST_PER_SENDER = 5
WINDOW_MS = 10_000
REQUESTS_KEPT = 200
_LONGEST_TYPED_TEXT = 2000  # before cleaning, whose cost this bounds


class Chat:
    def __init__(self, repository: Repository, store: RoomStore, clock: Clock) -> None:
        self._repository = repository
        self._store = store
        self._clock = clock
        self._locks = KeyedLock()

    async def send(self, caller: Caller, request: SendMessageRequest) -> Table:
        key = idempotency_key(caller.player_id, request.request_id, f"{request.emote} {request.text}".encode())
        table = await self._repository.read(request.table_id)
        check_may_watch(caller, table, self._clock.now_ms())
        setup, player_id = table.setup, caller.player_id
        text, seat = _checked_text(request, setup), setup.seat_of.get(player_id)
        name = caller.display_name
        if seat is not None:
            name = shown_name(own_name(setup.stored.seats[seat], caller), seat, bot=False)
        message = Message(secrets.token_hex(6), self._clock.now_ms(), player_id, name, seat, request.emote, text)
        add = partial(_add, message, key, player_id in setup.people)
        await self._locks.run(setup.id, change_chat, self._store, setup.id, add)
        return table


def _checked_text(request: SendMessageRequest, setup: Setup) -> str:
    """Empty for an emote."""
    if request.WhichOneof("content") is None:
        raise MISSING_FIELD(field="emote / text")
    if setup.stored.chat == CHAT_OFF:
        raise reasons.CHAT_IS_OFF()
    if request.HasField("emote"):
        if not request.emote or request.emote not in Emote.values():
            raise INVALID_FIELD(field="emote", value=request.emote, expected=Emote.keys()[1:])
        return ""
    if setup.stored.chat != CHAT_TEXT:
        raise reasons.ONLY_EMOTES()
    if len(request.text) > _LONGEST_TYPED_TEXT or len(text := clean_text(request.text)) > MAX_TEXT:
        raise TOO_LARGE(field="text", limit=MAX_TEXT)
    if not text:
        raise MISSING_FIELD(field="text")
    return text


def _add(message: Message, key: IdempotencyKey, insider: bool, conversation: Conversation) -> bool:
    channel = conversation.channel(insider)
    if fingerprint := (conversation.insiders.requests | conversation.spectators.requests).get(key.key):
        if fingerprint != key.fingerprint:
            raise REQUEST_ID_REUSED()
        return False
    recent = [each for each in channel.messages if each.time > message.time - WINDOW_MS]
    own = [each for each in recent if each.player_id == message.player_id]
    for counted, limit in (own, MOST_PER_SENDER), (recent, MESSAGES_KEPT):
        if len(counted) >= limit:
            raise reasons.TOO_MANY_MESSAGES(retry_after=math.ceil((counted[0].time + WINDOW_MS - message.time) / 1000))
    channel.messages = [*channel.messages, message][-MESSAGES_KEPT:]
    channel.requests = dict([*channel.requests.items(), key][-REQUESTS_KEPT:])
    return True
