"""Puts the Redis store together."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from itertools import chain

from cardtable.runtime.periodic import Periodic
from cardtable.store.copying import Copyable, Filling
from cardtable.store.interfaces import Store, Waker
from cardtable.store.items import Item
from cardtable.store.redis import dumping, filling, scripts
from cardtable.store.redis.bulk import bulk_links
from cardtable.store.redis.client import Client, Mode
from cardtable.store.redis.durability import check_durability
from cardtable.store.redis.heartbeats import RedisHeartbeats
from cardtable.store.redis.indexes import RedisLists, RedisLobby
from cardtable.store.redis.keys import ALL_PARTITIONS
from cardtable.store.redis.link import Link
from cardtable.store.redis.mentions import RedisMentions
from cardtable.store.redis.moderation import RedisModeration
from cardtable.store.redis.players import RedisLeaderboards, RedisPlayers
from cardtable.store.redis.pubsub import RedisPubSub
from cardtable.store.redis.queues import RedisDueQueue, RedisOutbox, migrate_outbox
from cardtable.store.redis.replicas import ReplicaWait
from cardtable.store.redis.rooms import RedisRooms
from cardtable.store.redis.settings import Settings
from cardtable.store.redis.tables import RedisTables
from cardtable.store.redis.values import RedisValues

SWEEP_SECONDS = 2


class RedisStore(Store, Copyable):
    def __init__(self, settings: Settings, wait_replicas: int | None, throwaway: bool) -> None:
        self._client = client = Client(settings)
        self._replica_wait = ReplicaWait(client, wait_replicas)
        self._throwaway = throwaway
        self.pubsub = self._pubsub = RedisPubSub(client)
        self.tables = RedisTables(client, self._pubsub, self._replica_wait)
        self.rooms = RedisRooms(client)
        self.mentions = RedisMentions(client)
        self.due = RedisDueQueue(client)
        self.heartbeats = RedisHeartbeats(client)
        self.outbox = RedisOutbox(client)
        self.lobby = RedisLobby(client)
        self.lists = RedisLists(client)
        self.players = RedisPlayers(client)
        self.leaderboards = RedisLeaderboards(client)
        self.moderation = RedisModeration(client)
        self.values = self._values = RedisValues(client)
        self._unmigrated = set(ALL_PARTITIONS)
        self._sweep = Periodic("redis sweep", self._tidy, every=SWEEP_SECONDS)

    async def open(self, waker: Waker) -> list[str]:
        self._pubsub.open(waker)
        try:
            warnings = await self._connect()
            await self._pubsub.check()
            await self._replica_wait.open()
            await migrate_outbox(self._client, self._unmigrated)
        except BaseException:
            await self.close()
            raise
        self._sweep.start()
        return warnings

    async def close(self) -> None:
        await self._sweep.stop()
        await self._pubsub.close()
        await self._replica_wait.close()
        await self._client.close()

    async def dump(self) -> AsyncGenerator[Item, None]:
        """It skips the checks of `open`, since a Redis that could lose its tables is one to copy them from."""
        client = self._client
        try:
            await client.open(Link, Link)
            await filling.refuse_partial_copy(client)
            async with bulk_links(client) as bulk:
                async for item in dumping.dump(bulk):
                    yield item
        finally:
            await client.close()

    @asynccontextmanager
    async def fill(self) -> AsyncIterator[Filling]:
        try:
            await self._connect()
            await self._replica_wait.open()
            async with filling.fill(self._client) as write:
                yield write
        finally:
            await self.close()

    async def _connect(self) -> list[str]:
        client, wait = self._client, self._replica_wait
        dead_shards = await client.open(wait.new_link, self._pubsub.new_listener)
        links = [client.link(Mode.READ, primary) for primary in client.one_per_primary()]
        risks = await asyncio.gather(*(check_durability(link, wait.fixed, self._throwaway) for link in links))
        await filling.refuse_partial_copy(client)
        return list(chain(dead_shards, *risks))

    async def _tidy(self) -> None:
        await self._values.drop_expired()
        await migrate_outbox(self._client, self._unmigrated)

    async def purge(self, text: str) -> None:
        """Redis keeps no copies but its snapshots and append-only files, which are the operator's."""

    async def time(self) -> int:
        """Every node asks the same shard, since the shards' own clocks may differ."""
        partition = self._client.reachable()[0]
        return int(await self._client.call(Mode.READ, partition, scripts.run(scripts.TIME, [partition.uptime])))
