"""What the service asks of a store, with one narrow interface for each job.

A store holds opaque bytes, and times are Unix milliseconds. Every call returns, or raises `StoreUnavailable`, within
`OPERATION_SECONDS`. A write is never sent twice unless it is certain that the first did nothing. A call that spans
shards leaves out those that are down.
"""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

import msgspec

from cardtable.runtime.outage import Outage
from cardtable.store.moderation import Moderation
from cardtable.store.players import Leaderboards, Players

OPERATION_SECONDS = 1.5
TIMEOUT_SECONDS = OPERATION_SECONDS - 0.1
"""When a store gives up on a call, which leaves it a moment to say so."""
LEASES_KEPT_MS = 120_000


class StoreUnavailable(Outage):
    """The store can't be reached, or the outcome of a write is unknown. The text is one line, with no password."""


class ShardDown(StoreUnavailable):
    """One shard has been silent for a while, although others answer. The call was not sent."""


class Period(NamedTuple):
    start: int
    end: int


class IdempotencyKey(NamedTuple):
    """Marks a request as carried out: short hashes of who asked with which id, and of what was asked."""

    key: bytes
    fingerprint: bytes


class Topic(NamedTuple):
    """What a wake-up is about. The kind keeps a table and a list apart, whatever their names."""

    kind: Literal["table", "room", "list"]
    name: str


Waker = Callable[[Topic, bytes], None]
"""Told a topic and the stamp of the commit that woke it. An empty stamp says only "look again"."""


class OutboxMessage(NamedTuple):
    """Its three fields together identify it: writing it twice leaves one, with the time of the second write."""

    consumer: str
    """Each consumer has a queue of its own, so that a slow one holds up no other."""
    table_id: str
    body: bytes


class MentionChange(NamedTuple):
    """Marks to index a table under, and marks to take it from. A mark is 16 hex digits."""

    add: Sequence[str] = ()
    remove: Sequence[str] = ()


class Commit(msgspec.Struct, gc=False):
    """One change to one table, written whole or not at all."""

    table_id: str
    expected: bytes
    """The stamp that was read. Empty if the table must not exist yet."""
    stamp: bytes
    state: bytes
    entry: bytes
    """Appended to the log. Entry n, counted from 1, made version n. Empty for a packed table, which has no log."""
    due: int | None
    """When the table next needs attention. Replaces its due entry, and any lease on that; None leaves both."""
    idempotency_key: IdempotencyKey | None = None
    lobby_add: str = ""
    """An entry ends with a slash and the table's id, by which a copy keeps the two together."""
    lobby_remove: str = ""
    outbox: Sequence[tuple[OutboxMessage, int]] = ()
    """Messages of this table, each with the time from which it can be claimed."""
    mentions: MentionChange | None = None
    rewritten: Sequence[tuple[int, bytes]] = ()
    """Earlier versions, each with the entry that replaces its own. Only together with `mentions`."""


class Packing(NamedTuple):
    """Puts one small state in the place of a finished table's state, log and idempotency keys."""

    table_id: str
    expected: bytes
    stamp: bytes
    state: bytes
    due: int
    mentions: MentionChange
    now: int
    """The room's leases go too, if all ended `LEASES_KEPT_MS` before this."""


class Loaded(NamedTuple):
    """A table as it was at one instant."""

    stamp: bytes
    state: bytes
    entries: list[bytes]
    """The log's entries after `log_after`, if that was given."""
    fingerprint: bytes | None
    """Of the idempotency key that was asked for, if the table has it."""


class TableStore(Protocol):
    """Each table's state and log. Every change is a compare-and-set on the table's stamp."""

    async def commit(self, commit: Commit) -> bool:
        """Write, and wake the table's topic. False, with no change, if the stamp differs or the key was used."""

    async def load(self, table_id: str, *, idempotency_key: bytes = b"", log_after: int | None = None) -> Loaded | None:
        """An idempotency key that is found is as durable as a commit that returned True."""

    async def confirm(self, table_id: str, stamp: bytes) -> bool:
        """Whether a version that was just loaded can be relied on. False if it should be loaded again.

        A primary that has been replaced still answers reads. This raises `StoreUnavailable` there, as a commit would.
        """
        return True

    async def log(self, table_id: str, after: int, limit: int) -> list[bytes]:
        """Up to `limit` entries, from the one that made version `after + 1`."""

    async def stamps(self, table_ids: Sequence[str]) -> Sequence[bytes | None]:
        """Each table's stamp: empty for one that does not exist, and None for one whose shard is down."""

    async def rewrite(
        self, table_id: str, expected: bytes, state: bytes, entries: Mapping[int, bytes], due: int | None = None
    ) -> bool:
        """For a migration: atomically replace the state, these versions' entries and any due time, even when full.

        The stamp stays, and nobody is woken. False, with no change, if the stamp differs or the log lacks a version.
        """

    async def pack(self, packing: Packing) -> bool:
        """Atomically, even in a full Redis. Nobody is woken. False, with no change, if the stamp differs."""

    async def delete(
        self, table_id: str, expected: bytes, lobby_remove: str = "", outbox: Sequence[tuple[OutboxMessage, int]] = ()
    ) -> bool:
        """Atomically remove all of a table but its messages, add these, and wake it. False if the stamp differs."""


class StoredRoom(NamedTuple):
    leases: dict[str, int]
    """For each holder, until when."""
    chat_stamp: bytes
    """Empty until something is said."""
    chat: bytes
    """Left empty if the caller knows this stamp already."""


class RoomStore(Protocol):
    """Each table's room: who is there and what they say. It changes no stamp of the table's, and is removed with it."""

    async def read(self, table_id: str, known_stamp: bytes = b"") -> StoredRoom: ...

    async def renew(
        self, table_id: str, leases: Mapping[str, int], now: int, origin: bytes, known_stamp: bytes = b""
    ) -> StoredRoom:
        """Set these leases, even in a full Redis, and drop those that ended `LEASES_KEPT_MS` ago.

        If one begins or ends by this, the room's topic is woken with `origin` as the stamp.
        """

    async def write_chat(
        self, table_id: str, expected: bytes, stamp: bytes, chat: bytes, mentions: MentionChange | None = None
    ) -> bool:
        """Write, and wake the room's topic. False, with no change, if the chat's stamp differs or the table is gone."""


class Mentions(Protocol):
    """The tables that name a player, by a mark that stands for them. A table's entries are removed with it."""

    async def tables(self, mark: str, after: str, limit: int) -> list[str]:
        """The first ids in text order after `after`. Raises if a shard is down."""

    async def change(self, table_id: str, change: MentionChange) -> None:
        """Nothing is added for a table that does not exist."""

    def all_tables(self) -> AsyncIterator[str]:
        """Every table's id, at least once. It takes as long as there are tables, and raises if a shard is down."""


class DueQueue(Protocol):
    """The tables, by when each next needs attention. Any node may give it."""

    async def claim(self, now: int, lease_until: int, limit: int) -> list[str]:
        """Ids of tables that are due: all, or at least `limit`. Other claims don't get them before `lease_until`."""

    async def release(self, table_id: str, lease_until: int, due: int) -> None:
        """Give a claimed table another due time, unless a commit or a claim has replaced this lease."""


class Heartbeats(Protocol):
    """When nodes were serving, for each partition: a share of the tables that may fail apart from the others."""

    @property
    def partitions(self) -> int: ...

    def partition_of(self, table_id: str) -> int: ...

    async def beat(self, partition: int, now: int, gap_ms: int, since: int, kept: int) -> list[Period]:
        """Extend the latest period to `now`, or after a longer gap begin one. Raises unless moves can be taken.

        Returns the periods from the one that starts at `since`, oldest first. Only the latest are `kept`.
        """


class Outbox(Protocol):
    """Messages that were written together with a table's change, until their consumer has dealt with them."""

    async def claim(self, consumer: str, now: int, lease_until: int, limit: int) -> list[OutboxMessage]:
        """Messages that are due, in no set order, and leased as in `DueQueue.claim`."""

    async def settle(self, message: OutboxMessage, retry_at: int | None = None) -> None:
        """Remove a message, or put it off. It need not have been claimed; one that is gone stays gone."""

    async def count(self, consumer: str) -> int:
        """The messages in a queue, whether due, put off or leased."""

    async def add(self, message: OutboxMessage, due: int) -> None:
        """For a message that follows from no commit. Even a full Redis takes it."""

    async def replace(self, message: OutboxMessage, body: bytes) -> bool:
        """Give a message another body, and make it due. False, with nothing changed, if the message is gone."""

    def containing(self, consumer: str, text: bytes) -> AsyncIterator[OutboxMessage]:
        """The messages with this in their body. It takes as long as the queue is, and raises if a shard is down."""


class PubSub(Protocol):
    """Wake-ups are hints: one may be lost, and a commit made through this very store object may bring none."""

    async def subscribe(self, topic: Topic) -> None:
        """Returns once wake-ups will arrive. After a break the store subscribes again and says "look again"."""

    def unsubscribe(self, topic: Topic) -> None: ...


class Lobby(Protocol):
    async def page(self, prefix: str, after: str, limit: int) -> list[str]:
        """The first lobby entries (ASCII) in text order that start with `prefix` and come after `after`."""


class Lists(Protocol):
    """Named lists of tables, such as a player's."""

    async def add(self, name: str, table_id: str, at: int) -> None:
        """Put a table on a list, or raise its time (never lower it), and wake the list's topic."""

    async def remove(self, name: str, table_id: str) -> None: ...

    async def newest(self, name: str, limit: int, before: tuple[str, int] | None = None) -> list[tuple[str, int]]:
        """(table id, time), by time and then id, both descending, from just after `before`. Costs by the page."""

    async def oldest(self, name: str, limit: int) -> list[tuple[str, int]]:
        """The other end of the list, ascending."""

    async def count(self, name: str) -> int: ...

    async def has(self, name: str, table_id: str) -> bool: ...


class Values(Protocol):
    """Small values that all nodes share."""

    async def reserve(self, name: str, value: bytes, ttl_ms: int | None, replacing: bytes | None = None) -> bytes:
        """Set a value if there is none, or if it is `replacing`. Returns the value that now stands.

        Even a full Redis takes one that lasts or is empty, since a node needs those few to start.
        """

    async def read(self, name: str) -> bytes | None: ...

    async def add_counts(self, counts: Mapping[str, int], ttl_ms: int) -> dict[str, int]:
        """Add to counters, which vanish `ttl_ms` after they first appear. Returns their totals."""

    def on_every_shard(self) -> "Values":
        """The same values, for the few that a node can't start without. They can be read while their shard is down."""
        return self


class Store(Protocol):
    """Only the code that assembles a node sees the whole; every other part is handed the interface that it needs."""

    tables: TableStore
    rooms: RoomStore
    mentions: Mentions
    due: DueQueue
    heartbeats: Heartbeats
    outbox: Outbox
    pubsub: PubSub
    lobby: Lobby
    lists: Lists
    players: Players
    leaderboards: Leaderboards
    moderation: Moderation
    values: Values

    async def open(self, waker: Waker) -> list[str]:
        """Connect and migrate. Returns warnings for the operator, such as that a power cut would lose moves."""

    async def close(self) -> None: ...

    async def time(self) -> int:
        """By the store's own clock."""

    async def purge(self, text: str) -> None:
        """After all data with this text was removed, destroy the copies that the store made for its own purposes."""
