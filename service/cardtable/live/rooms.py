"""Follows the rooms of the tables that this node has streams of, and holds the leases of the players among them."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

from cardtable.runtime.clock import Clock
from cardtable.runtime.outage import Outage
from cardtable.runtime.periodic import Periodic
from cardtable.runtime.tasks import Tasks
from cardtable.store import PubSub, RoomStore, Topic
from cardtable.tables.roll_calls import is_expected
from cardtable.tables.room import NO_NODE, UNKNOWN, Room, holder
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table

RENEW_MS = 5000
"""Renewing also reads the room, which shows the leases that have run out and makes up for a lost wake-up."""
LEASE_MS = 15_000
LINGER_MS = 5000
"""How long a player stays connected after their last stream closes, so that a reconnect or the next poll is no news."""
_CHECK_SECONDS = 0.25
_UNSEATED = ""


class FollowedRoom:
    __slots__ = ("closed_at", "due", "listeners", "room", "synced", "table_id", "visits")

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.room = UNKNOWN
        self.visits: dict[str, int] = {}
        """How many streams each seated player has open. All others' count together, as `_UNSEATED`."""
        self.closed_at: dict[str, int] = {}
        """Those of `visits` who have none left, and linger."""
        self.listeners: dict[Visit, Callable[[], None]] = {}
        self.due = 0
        self.synced: asyncio.Event | None = None
        """Present while the store is being asked."""


class Rooms:
    """A node that stops leaves its leases to run out, so its players stay connected while they move to another."""

    def __init__(self, store: RoomStore, pubsub: PubSub, tasks: Tasks, clock: Clock) -> None:
        self.renewing = Periodic("presence", self.renew, every=_CHECK_SECONDS)
        self._store = store
        self._pubsub = pubsub
        self._tasks = tasks
        self._clock = clock
        self._node = secrets.token_hex(4)
        self._followed: dict[str, FollowedRoom] = {}

    def visit(self, setup: Setup, player_id: str, listener: Callable[[], None] | None = None) -> "Visit":
        """For a stream that opens. The listener is called whenever the room changes."""
        followed = self._followed.get(setup.id) or self._followed.setdefault(setup.id, FollowedRoom(setup.id))
        visit = Visit(self, followed, setup, player_id)
        if listener:
            followed.listeners[visit] = listener
        return visit

    def known(self, table_id: str) -> Room:
        """Without a round trip, so `UNKNOWN` unless this node has a stream of the table."""
        followed = self._followed.get(table_id)
        return followed.room if followed else UNKNOWN

    async def read(self, table_id: str) -> Room:
        """`UNKNOWN` if the store fails, since a call that has changed the table must still be answered."""
        known = self.known(table_id)
        with suppress(Outage):
            return known.after(await self._store.read(table_id, known.chat_stamp), self._clock.now_ms())
        return UNKNOWN

    def note_call(self, table: Table, player_id: str) -> None:
        """A plain call shows that a player is there too. That is written, in the background, only where it counts."""
        if is_expected(table, player_id, self._clock.now_ms()):
            self._tasks.spawn(self._write_call(table.setup.id, player_id))

    def wake(self, table_id: str, origin: bytes) -> None:
        if origin != self._node.encode() and (followed := self._followed.get(table_id)):
            self._refresh(followed)

    async def renew(self) -> None:
        """Each room has its own time, which spreads the work. A shard that hangs holds up no other."""
        now = self._clock.now_ms()
        for followed in self._followed.values():
            if followed.due <= now:
                self._refresh(followed)

    def count_in(self, followed: FollowedRoom, visitor: str) -> None:
        if visitor not in followed.visits:
            self._refresh(followed)
        followed.visits[visitor] = followed.visits.get(visitor, 0) + 1
        followed.closed_at.pop(visitor, None)

    def count_out(self, followed: FollowedRoom, visitor: str) -> None:
        followed.visits[visitor] -= 1
        if not followed.visits[visitor]:
            followed.closed_at[visitor] = self._clock.now_ms()

    async def _write_call(self, table_id: str, player_id: str) -> None:
        now = self._clock.now_ms()
        await self._store.renew(table_id, {holder(NO_NODE, player_id): now}, now, self._node.encode())

    def _refresh(self, followed: FollowedRoom) -> None:
        followed.due = 0
        if followed.synced is None:
            followed.synced = asyncio.Event()
            self._tasks.spawn(self._sync_until_fresh(followed, followed.synced))

    async def _sync_until_fresh(self, followed: FollowedRoom, synced: asyncio.Event) -> None:
        try:
            while not followed.due:
                await self._sync(followed)
        finally:
            synced.set()
            followed.synced = None
            if not followed.visits:
                del self._followed[followed.table_id]
                self._pubsub.unsubscribe(Topic("room", followed.table_id))

    async def _sync(self, followed: FollowedRoom) -> None:
        table_id, before, now = followed.table_id, followed.room, self._clock.now_ms()
        leases = self._leases(followed, now)
        followed.due = min([now + RENEW_MS, *(at + LINGER_MS for at in followed.closed_at.values())])
        await self._pubsub.subscribe(Topic("room", table_id))  # before reading, so that no change falls between the two
        if leases:
            stored = await self._store.renew(table_id, leases, now, self._node.encode(), before.chat_stamp)
        else:
            stored = await self._store.read(table_id, before.chat_stamp)
        followed.room = before.after(stored, now)
        if followed.room is not before:
            for listener in tuple(followed.listeners.values()):
                listener()

    def _leases(self, followed: FollowedRoom, now: int) -> dict[str, int]:
        """Whoever has lingered long enough is dropped, and their lease ends at the time when their stream closed."""
        ends = dict.fromkeys(followed.visits, now + LEASE_MS)
        for visitor, closed_at in tuple(followed.closed_at.items()):
            if closed_at + LINGER_MS <= now:
                ends[visitor] = followed.closed_at.pop(visitor)
                del followed.visits[visitor]
        return {holder(self._node, visitor): end for visitor, end in ends.items() if visitor != _UNSEATED}


class Visit:
    """One stream's stay in a room. Only a seated player's has a lease, so a crowd of spectators writes nothing."""

    __slots__ = ("_player_id", "_rooms", "_visitor", "followed")

    def __init__(self, rooms: Rooms, followed: FollowedRoom, setup: Setup, player_id: str) -> None:
        self.followed = followed
        self._rooms = rooms
        self._player_id = player_id
        self._visitor = self._visitor_at(setup)
        rooms.count_in(followed, self._visitor)

    async def arrived(self) -> None:
        """Returns when the room shows this visit, or the store has failed."""
        if self.followed.synced:
            await self.followed.synced.wait()

    def follow_seats(self, setup: Setup) -> None:
        """A watcher may sit down or get up while their stream is open."""
        if (visitor := self._visitor_at(setup)) != self._visitor:
            self._rooms.count_in(self.followed, visitor)
            self._rooms.count_out(self.followed, self._visitor)
            self._visitor = visitor

    def end(self) -> None:
        self.followed.listeners.pop(self, None)
        self._rooms.count_out(self.followed, self._visitor)

    def _visitor_at(self, setup: Setup) -> str:
        return self._player_id if self._player_id in setup.seat_of else _UNSEATED
