"""Puts the SQLite store together."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from cardtable.runtime.clock import Clock
from cardtable.store.copying import Copyable, Filling
from cardtable.store.interfaces import Store, Waker
from cardtable.store.items import Item
from cardtable.store.sqlite import dumping, filling
from cardtable.store.sqlite.database import Database
from cardtable.store.sqlite.heartbeats import SqliteHeartbeats
from cardtable.store.sqlite.indexes import SqliteLists, SqliteLobby
from cardtable.store.sqlite.mentions import SqliteMentions
from cardtable.store.sqlite.moderation import SqliteModeration
from cardtable.store.sqlite.players import SqliteLeaderboards, SqlitePlayers
from cardtable.store.sqlite.pubsub import SqlitePubSub
from cardtable.store.sqlite.queues import SqliteDueQueue, SqliteOutbox
from cardtable.store.sqlite.rooms import SqliteRooms
from cardtable.store.sqlite.tables import SqliteTables
from cardtable.store.sqlite.vacuuming import Vacuuming
from cardtable.store.sqlite.values import SqliteValues


class SqliteStore(Store, Copyable):
    def __init__(self, path: Path, clock: Clock) -> None:
        self._path = path
        self._database = database = Database(path)
        self._vacuuming = Vacuuming(database)
        self._listening: asyncio.Task[None] | None = None
        self.pubsub = self._pubsub = SqlitePubSub(database)
        self.tables = SqliteTables(database, self._pubsub)
        self.rooms = SqliteRooms(database, self._pubsub)
        self.mentions = SqliteMentions(database)
        self.due = SqliteDueQueue(database)
        self.heartbeats = SqliteHeartbeats(database)
        self.outbox = SqliteOutbox(database)
        self.lobby = SqliteLobby(database)
        self.lists = SqliteLists(database, self._pubsub)
        self.players = SqlitePlayers(database)
        self.leaderboards = SqliteLeaderboards(database)
        self.moderation = SqliteModeration(database)
        self.values = SqliteValues(database, clock)

    async def open(self, waker: Waker) -> list[str]:
        await self._database.open()
        self._listening = asyncio.create_task(self._pubsub.listen(waker))
        return []

    async def close(self) -> None:
        if self._listening is not None:
            self._listening.cancel()
            await asyncio.wait([self._listening])
        await self._database.close()

    async def dump(self) -> AsyncGenerator[Item, None]:
        for item in dumping.dump(self._path):
            yield item

    def fill(self) -> AbstractAsyncContextManager[Filling]:
        return filling.fill(self._path)

    async def purge(self, text: str) -> None:
        await self._database.change("UPDATE wakeups SET topic = '' WHERE instr(topic, ?)", text)
        await self._vacuuming.run()
        await self._database.empty_log()

    async def time(self) -> int:
        """The file is on this machine."""
        return time.time_ns() // 1_000_000
