"""The store's operations as Redis commands."""

import asyncio
import heapq
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from math import ceil
from operator import attrgetter
from time import monotonic
from typing import Any

from cardtable.store.base import Commit, Letter, Loaded, Store, Waker
from cardtable.store.redis import scripts
from cardtable.store.redis.advice import advise
from cardtable.store.redis.keys import ALL_PARTITIONS, PARTITIONS, Partition, partition_of
from cardtable.store.redis.link import Command, Link
from cardtable.store.redis.router import CALL_SECONDS, Lane, Router
from cardtable.store.redis.settings import Settings
from cardtable.store.redis.topology import topology_for
from cardtable.store.redis.wakeups import Wakeups

NO_RECEIPT = (b"", b"")
PROBE_TTL_MS = 10_000


class RedisStore(Store):
    def __init__(self, settings: Settings, wait_replicas: int) -> None:
        access = settings.access
        self._clustered = access.mode == "cluster"
        self._wait_replicas = wait_replicas
        self._wakeups = Wakeups(access)
        self._writes = self._durable = Lane(lambda address: Link(address, access))
        self._reads = self._writes.for_reads()
        lanes = [self._writes, self._wakeups.lane]
        if wait_replicas:  # On links of their own, so that reads go on while replicas lag.
            self._durable = Lane(lambda address: Link(address, access, wait_replicas=wait_replicas))
            lanes.append(self._durable)
        self._router = Router(topology_for(settings), lanes)
        self._claims = 0

    async def open(self, waker: Waker) -> list[str]:
        self._wakeups.open(self._router, waker)
        try:
            await self._router.open()
            links = [self._router.link(self._reads, partition) for partition in self._one_per_primary()]
            return list(chain(*await asyncio.gather(*(advise(link, self._wait_replicas) for link in links))))
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        await self._wakeups.close()
        await self._router.close()

    async def ping(self) -> None:
        await self._each(self._durable, [(p, ("SET", p.probe, 1, "PX", PROBE_TTL_MS)) for p in self._one_per_primary()])

    # Tables

    async def commit(self, commit: Commit) -> bool:
        table_id = commit.table_id
        partition = partition_of(table_id)
        keys = [partition.table + table_id, partition.log + table_id]
        change = (commit.expected, commit.stamp, commit.state, commit.entry, *(commit.receipt or NO_RECEIPT))
        wakeup = (partition.channel + table_id, b"1" if table_id in self._wakeups.held else b"0")
        indexes: Command = ()
        lobby_changes = bool(commit.lobby_add or commit.lobby_remove)
        if commit.due is not None or lobby_changes or commit.outbox:
            keys += [partition.due] + [partition.lobby] * lobby_changes + [partition.outbox] * bool(commit.outbox)
            due = "" if commit.due is None else commit.due
            indexes = (table_id, due, commit.lobby_add, commit.lobby_remove, *commit.outbox)
        command = _run(scripts.COMMIT, keys, *change, *wakeup, *indexes)
        return bool(await self._router.call(self._durable, partition, command))

    async def load(self, table_id: str, *, receipt: bytes = b"", log_after: int | None = None) -> Loaded | None:
        started = monotonic()
        partition = partition_of(table_id)
        keys = [partition.table + table_id] + [partition.log + table_id] * (log_after is not None)
        command = _run(scripts.LOAD, keys, receipt, max(log_after or 0, 0))
        found = await self._router.call(self._reads, partition, command)
        if found and self._wait_replicas and Loaded(*found).fingerprint is not None:
            found, _ = await self._router.persist(self._durable, partition, (*command, 1), started)
        return Loaded(*found) if found else None

    async def log(self, table_id: str, after: int, limit: int) -> list[bytes]:
        if limit <= 0:
            return []
        partition, after = partition_of(table_id), max(after, 0)  # Redis counts a negative place from the end.
        command = ("LRANGE", partition.log + table_id, after, after + limit - 1)
        return list(await self._router.call(self._reads, partition, command))

    async def stamps(self, table_ids: Sequence[str]) -> list[bytes]:
        calls = [(p := partition_of(table_id), ("HGET", p.table + table_id, "stamp")) for table_id in table_ids]
        return [stamp or b"" for stamp in await self._each(self._reads, calls)]

    async def delete(self, table_id: str, expected: bytes, lobby_remove: str = "") -> bool:
        partition = partition_of(table_id)
        keys = [partition.table + table_id, partition.log + table_id, partition.due]
        keys += [partition.lobby] * bool(lobby_remove)
        command = _run(scripts.DELETE, keys, table_id, expected, partition.channel + table_id, lobby_remove)
        return bool(await self._router.call(self._durable, partition, command))

    # Wake-ups

    async def subscribe(self, topic: str) -> None:
        await self._wakeups.subscribe(topic)

    def unsubscribe(self, topic: str) -> None:
        self._wakeups.unsubscribe(topic)

    # Work that any node may do

    async def claim_due(self, now: int, lease_until: int, limit: int) -> list[str]:
        return [member.decode() for _, member in await self._claim(attrgetter("due"), now, lease_until, limit)]

    async def claim_letters(self, now: int, lease_until: int, limit: int) -> list[Letter]:
        return [Letter(*claim) for claim in await self._claim(attrgetter("outbox"), now, lease_until, limit)]

    async def settle_letter(self, letter: Letter, retry_at: int | None) -> None:
        partition = ALL_PARTITIONS[letter.place]
        change = ("ZREM", partition.outbox) if retry_at is None else ("ZADD", partition.outbox, "XX", retry_at)
        await self._router.call(self._writes, partition, (*change, letter.message))

    async def _claim(
        self, key: Callable[[Partition], str], now: int, lease_until: int, limit: int
    ) -> list[tuple[int, bytes]]:
        """Take a share from each group, then more from those that had it. A shard that is down holds up no other."""
        started = monotonic()
        self._claims += 1
        groups = self._groups(first=self._claims % PARTITIONS)  # In turn, so that a backlog starves no partition.
        claimed: list[tuple[int, bytes]] = []
        while groups and len(claimed) < limit and monotonic() < started + CALL_SECONDS:
            share = ceil((limit - len(claimed)) / len(groups))
            calls = [(g[0], _run(scripts.CLAIM, list(map(key, g)), now, lease_until, share)) for g in groups]
            replies = await self._router.call_each(self._writes, calls, started)
            answers = [(g, reply) for g, reply in zip(groups, replies, strict=True) if isinstance(reply, list)]
            if not answers and not claimed:
                raise replies[0]
            claimed += [(group[place].number, member) for group, reply in answers for place, member in reply]
            groups = [group for group, reply in answers if len(reply) == share]
        return claimed

    # Indexes

    async def lobby(self, prefix: str, after: str, limit: int) -> list[str]:
        start = f"({after}" if after >= prefix else f"[{prefix}"
        end = b"(" + prefix.encode() + b"\xff"
        calls = [(g[0], _run(scripts.LOBBY, [p.lobby for p in g], start, end, max(limit, 0))) for g in self._groups()]
        pages = chain(*await self._each(self._reads, calls))
        return [entry.decode() for entry in heapq.nsmallest(limit, chain(*pages))]

    async def add_player_table(self, player_id: str, table_id: str, now: int) -> None:
        partition = partition_of(player_id)
        keys = [partition.player + player_id]
        command = _run(scripts.ADD_PLAYER_TABLE, keys, now, table_id, partition.channel + player_id)
        await self._router.call(self._durable, partition, command)

    async def remove_player_table(self, player_id: str, table_id: str) -> None:
        partition = partition_of(player_id)
        await self._router.call(self._writes, partition, ("ZREM", partition.player + player_id, table_id))

    async def player_tables(self, player_id: str) -> list[tuple[str, int]]:
        partition = partition_of(player_id)
        command = ("ZRANGE", partition.player + player_id, 0, -1, "REV", "WITHSCORES")
        flat = await self._router.call(self._reads, partition, command)
        return [(table.decode(), int(float(time))) for table, time in zip(flat[::2], flat[1::2], strict=True)]

    # Small shared values

    async def reserve(self, name: str, value: bytes, ttl_ms: int | None, replacing: bytes | None = None) -> bytes:
        partition = partition_of(name)
        command = _run(scripts.RESERVE, [partition.value + name], value, "" if ttl_ms is None else max(ttl_ms, 1))
        command += () if replacing is None else (replacing,)
        return bytes(await self._router.call(self._durable, partition, command))

    async def add_counts(self, counts: Mapping[str, int], ttl_ms: int) -> dict[str, int]:
        names = list(counts)
        calls = [(p := partition_of(n), _run(scripts.ADD_COUNT, [p.counter + n], counts[n], ttl_ms)) for n in names]
        return dict(zip(names, await self._each(self._writes, calls), strict=True))

    # Many partitions at once

    def _groups(self, first: int = 0) -> list[list[Partition]]:
        """The partitions, in groups that one script may touch."""
        partitions = ALL_PARTITIONS[first:] + ALL_PARTITIONS[:first]
        return [[partition] for partition in partitions] if self._clustered else [partitions]

    def _one_per_primary(self) -> list[Partition]:
        return list(dict(zip(self._router.topology.primaries, ALL_PARTITIONS, strict=True)).values())

    async def _each(self, lane: Lane, calls: Sequence[tuple[Partition, Command]]) -> list[Any]:
        replies = await self._router.call_each(lane, calls, monotonic())
        for reply in replies:
            if isinstance(reply, Exception):
                raise reply
        return replies


def _run(script: str, keys: Sequence[str], *arguments: str | bytes | int) -> Command:
    return ("EVALSHA", script, len(keys), *keys, *arguments)
