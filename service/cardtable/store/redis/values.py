"""Shared values and counters."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardtable.store.interfaces import ShardDown, Values
from cardtable.store.redis import scripts
from cardtable.store.redis.client import Client, Mode, new_deadline
from cardtable.store.redis.keys import PARTITIONS, partition_of
from cardtable.store.redis.scripts import run


@dataclass
class RedisValues(Values):
    _client: Client

    async def reserve(self, name: str, value: bytes, ttl_ms: int | None, replacing: bytes | None = None) -> bytes:
        partition = partition_of(name)
        keys = [partition.value + name, partition.expiring_values, partition.expiries]
        script = scripts.RESERVE if value and ttl_ms is not None else scripts.RESERVE_WHEN_FULL
        command = run(script, keys, name, value, "" if ttl_ms is None else max(ttl_ms, 1))
        command += () if replacing is None else (replacing,)
        return bytes(await self._client.call(Mode.DURABLE, partition, command))

    async def read(self, name: str) -> bytes | None:
        partition = partition_of(name)
        command = run(scripts.READ_VALUE, [partition.value + name, partition.expiring_values, partition.expiries], name)
        value: bytes | None = await self._client.call(Mode.READ, partition, command)
        return value

    async def add_counts(self, counts: Mapping[str, int], ttl_ms: int) -> dict[str, int]:
        names = [name for name in counts if self._client.reaches(partition_of(name))]
        calls = [(p := partition_of(n), run(scripts.ADD_COUNT, [p.counter + n], counts[n], ttl_ms)) for n in names]
        return dict(zip(names, await self._client.call_each(Mode.WRITE, calls), strict=True))

    def on_every_shard(self) -> Values:
        return _CopiedValues(self._client) if self._client.settings.mode == "cluster" else self

    async def drop_expired(self) -> None:
        calls = [
            (group[0], run(scripts.DROP_EXPIRED, [key for p in group for key in (p.expiring_values, p.expiries)]))
            for group in self._client.groups()
        ]
        await self._client.call_each(Mode.WRITE, calls)


@dataclass
class _CopiedValues(RedisValues):
    """Leaves a copy of each value that it sees in every partition. An empty copy says that there is no value."""

    _copied: dict[str, bytes] = field(default_factory=dict)

    async def reserve(self, name: str, value: bytes, ttl_ms: int | None, replacing: bytes | None = None) -> bytes:
        try:
            standing = await super().reserve(name, value, ttl_ms, replacing)
        except ShardDown:
            copy = await self._find_copy(name)
            if copy is None or (copy != value and copy in (b"", replacing)):  # Only its own shard can change a value.
                raise
            return copy
        await self._copy(name, standing)
        return standing

    async def read(self, name: str) -> bytes | None:
        try:
            value = await super().read(name)
        except ShardDown:
            if (copy := await self._find_copy(name)) is None:
                raise
            return copy or None
        await self._copy(name, value or b"")
        return value

    async def _copy(self, name: str, value: bytes) -> None:
        """A partition that misses it gets it the next time."""
        if self._copied.get(name) != value:
            calls = [(partition, ("SET", partition.copy + name, value)) for partition in self._client.reachable()]
            replies = await self._client.try_each(Mode.WRITE, calls, new_deadline())
            if replies.count(b"OK") == PARTITIONS:
                self._copied[name] = value

    async def _find_copy(self, name: str) -> bytes | None:
        partition = self._client.reachable()[0]
        copy: bytes | None = await self._client.call(Mode.READ, partition, ("GET", partition.copy + name))
        return copy
