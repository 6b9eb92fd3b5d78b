"""The lobby and the lists of tables, as sorted sets."""

import heapq
from dataclasses import dataclass
from itertools import chain

from cardtable.store.interfaces import Lists, Lobby, Topic
from cardtable.store.redis import scripts
from cardtable.store.redis.client import Client, Mode
from cardtable.store.redis.keys import channel_of, partition_of
from cardtable.store.redis.scripts import run


@dataclass
class RedisLobby(Lobby):
    _client: Client

    async def page(self, prefix: str, after: str, limit: int) -> list[str]:
        start = f"({after}" if after >= prefix else f"[{prefix}"
        span = (start, b"(" + prefix.encode() + b"\xff", max(limit, 0))
        calls = [(group[0], run(scripts.LOBBY, [p.lobby for p in group], *span)) for group in self._client.groups()]
        pages = chain(*await self._client.call_each(Mode.READ, calls))
        return [entry.decode() for entry in heapq.nsmallest(limit, chain(*pages))]


@dataclass
class RedisLists(Lists):
    _client: Client

    async def add(self, name: str, table_id: str, at: int) -> None:
        partition = partition_of(name)
        command = run(scripts.ADD_TO_LIST, [partition.list + name], at, table_id, channel_of(Topic("list", name)))
        await self._client.call(Mode.DURABLE, partition, command)

    async def remove(self, name: str, table_id: str) -> None:
        partition = partition_of(name)
        await self._client.call(Mode.WRITE, partition, ("ZREM", partition.list + name, table_id))

    async def newest(self, name: str, limit: int, before: tuple[str, int] | None = None) -> list[tuple[str, int]]:
        partition, limit = partition_of(name), max(limit, 0)
        last_id, last_time = before or ("", "+inf")
        command = run(scripts.LIST_FROM, [partition.list + name], last_time, limit)
        same_time, older = map(_with_times, await self._client.call(Mode.READ, partition, command))
        return ([(table_id, time) for table_id, time in same_time if table_id < last_id] + older)[:limit]

    async def oldest(self, name: str, limit: int) -> list[tuple[str, int]]:
        partition = partition_of(name)
        command = ("ZRANGE", partition.list + name, "-inf", "+inf", "BYSCORE", "LIMIT", 0, max(limit, 0), "WITHSCORES")
        return _with_times(await self._client.call(Mode.READ, partition, command))

    async def count(self, name: str) -> int:
        partition = partition_of(name)
        return int(await self._client.call(Mode.READ, partition, ("ZCARD", partition.list + name)))

    async def has(self, name: str, table_id: str) -> bool:
        partition = partition_of(name)
        return await self._client.call(Mode.READ, partition, ("ZSCORE", partition.list + name, table_id)) is not None


def _with_times(flat: list[bytes]) -> list[tuple[str, int]]:
    return [(table_id.decode(), int(float(time))) for table_id, time in zip(flat[::2], flat[1::2], strict=True)]
