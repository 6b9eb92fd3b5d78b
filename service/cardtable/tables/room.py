"""A table's room: who is connected and what has been said. It lies outside the table's versions, log and record.

Presence is a set of leases. Each node holds one for each seated player who has a stream on it, and renews it, so the
leases of a node that dies run out. A lease that has ended is kept for a while, and tells when its player was last seen.
"""

import os
from collections.abc import Callable
from typing import Self

import msgspec

from cardtable.runtime.clock import timestamp
from cardtable.store import RoomStore, StoredRoom
from cardtable.tables.marks import difference, mark, speaker_mark
from cardtable.tables.setup import Setup
from cardtable.texts.reasons import UNAVAILABLE
from cardtable.v1.chat_pb2 import ChatMessage, Emote

_MOST_TRIES = 50
NO_NODE = "-"
"""Holds the leases that note a plain call. They end as they are written, and never make a player connected."""


def holder(node: str, player_id: str) -> str:
    """It has no id, since a node may still write a lease just after its player was erased."""
    return f"{node} {mark(player_id)}"


def connected(stored: StoredRoom, now: int) -> frozenset[str]:
    """The marks of the players."""
    running = (name.partition(" ") for name, end in stored.leases.items() if end > now)
    return frozenset(player for node, _, player in running if node != NO_NODE)


def last_seen(stored: StoredRoom, player_id: str) -> int:
    """In the future while they are connected, and 0 if it was long ago."""
    return max((end for name, end in stored.leases.items() if name.endswith(mark(player_id))), default=0)


class Message(msgspec.Struct, frozen=True, gc=False):
    id: str
    time: int
    player_id: str
    display_name: str
    seat: int | None
    emote: int
    text: str

    def shown_as(self, player_id: str) -> ChatMessage:
        return ChatMessage(
            id=self.id,
            seat=self.seat,
            player_id=player_id,
            display_name=self.display_name,
            emote=Emote.Name(self.emote) if self.emote else None,
            text=self.text or None,
            time=timestamp(self.time),
        )


class Channel(msgspec.Struct):
    messages: list[Message] = []
    requests: dict[bytes, bytes] = {}
    """The idempotency keys of the latest messages, each with its fingerprint."""


class Conversation(msgspec.Struct):
    """All that is kept of a table's chat. Spectators may know too much, and players paste invite codes."""

    insiders: Channel = msgspec.field(default_factory=Channel)
    spectators: Channel = msgspec.field(default_factory=Channel)

    @classmethod
    def decode(cls, encoded: bytes) -> Self:
        return msgspec.msgpack.decode(encoded, type=cls) if encoded else cls()

    def encode(self) -> bytes:
        return msgspec.msgpack.encode(self)

    def channel(self, insider: bool) -> Channel:
        return self.insiders if insider else self.spectators

    def speaker_marks(self) -> set[str]:
        return {speaker_mark(each.player_id) for each in self.insiders.messages + self.spectators.messages}


async def change_chat(store: RoomStore, table_id: str, change: Callable[[Conversation], bool]) -> None:
    """One compare-and-set, with the index of who spoke. `change` may run again, and says if it changed anything."""
    for _ in range(_MOST_TRIES):
        stored = await store.read(table_id)
        conversation = Conversation.decode(stored.chat)
        speakers = conversation.speaker_marks()
        if not change(conversation):
            return
        mentions = difference(speakers, conversation.speaker_marks())
        if await store.write_chat(table_id, stored.chat_stamp, os.urandom(6), conversation.encode(), mentions):
            return
    raise UNAVAILABLE()


class Room(msgspec.Struct, frozen=True, eq=False):
    """A room at one moment. Views are cached by its identity, so nothing in it is ever changed."""

    connected: frozenset[str]
    """The marks of the players."""
    chat_stamp: bytes
    conversation: Conversation

    def after(self, stored: StoredRoom, now: int) -> "Room":
        """The room as the store has it, when it was read with this one's `chat_stamp`. This one, if nothing differs."""
        people = connected(stored, now)
        if stored.chat_stamp != self.chat_stamp:
            return Room(people, stored.chat_stamp, Conversation.decode(stored.chat))
        if people != self.connected or self is UNKNOWN:
            return Room(people, self.chat_stamp, self.conversation)
        return self

    def cursor(self, setup: Setup, insider: bool) -> str:
        """It follows from what the viewer sees, so it is the same on every node, and tells nothing more."""
        if self is UNKNOWN:
            return "none"
        seats = sum(1 << seat for player, seat in setup.seat_by_mark.items() if player in self.connected)
        messages = self.conversation.channel(insider).messages
        return f"{seats:x}.{len(messages)}.{messages[-1].id}" if messages else f"{seats:x}.0"


UNKNOWN = Room(frozenset(), b"", Conversation())
"""For a view that is built without reading the room."""
