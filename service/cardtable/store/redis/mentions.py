"""The index of who is named where, as a sorted set in each table's own partition, with members `MARK TABLE`."""

import heapq
from collections.abc import AsyncIterator
from dataclasses import dataclass
from itertools import chain

import msgspec

from cardtable.store.interfaces import MentionChange, Mentions
from cardtable.store.redis import scripts
from cardtable.store.redis.client import Client, Mode
from cardtable.store.redis.keys import ALL_PARTITIONS, partition_of
from cardtable.store.redis.scanning import scan
from cardtable.store.redis.scripts import run


@dataclass
class RedisMentions(Mentions):
    _client: Client

    async def tables(self, mark: str, after: str, limit: int) -> list[str]:
        groups = [[partition] for partition in ALL_PARTITIONS] if self._client.sharded else [ALL_PARTITIONS]
        span = (f"({mark} {after}", f"({mark}!", limit)
        calls = [(group[0], run(scripts.LOBBY, [p.mentions for p in group], *span)) for group in groups]
        pages = chain(*await self._client.call_each(Mode.READ, calls))
        return [member.decode().partition(" ")[2] for member in heapq.nsmallest(limit, chain(*pages))]

    async def change(self, table_id: str, change: MentionChange) -> None:
        partition = partition_of(table_id)
        keys = [partition.table + table_id, partition.mentions]
        command = run(scripts.MENTION, keys, table_id, msgspec.json.encode(change))
        await self._client.call(Mode.DURABLE, partition, command)

    async def all_tables(self) -> AsyncIterator[str]:
        async for member in scan(self._client, lambda partition: partition.due):
            yield member.decode()
