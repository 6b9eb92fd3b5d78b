"""Tables and their logs, as Redis commands."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import msgspec

from cardtable.store.interfaces import LEASES_KEPT_MS, Commit, Loaded, OutboxMessage, Packing, TableStore, Topic
from cardtable.store.redis import scripts
from cardtable.store.redis.client import Client, Mode, new_deadline
from cardtable.store.redis.keys import Partition, channel_of, member_of, partition_of
from cardtable.store.redis.pubsub import RedisPubSub
from cardtable.store.redis.replicas import ReplicaWait
from cardtable.store.redis.scripts import Command, run

NO_IDEMPOTENCY_KEY = (b"", b"")


@dataclass
class RedisTables(TableStore):
    _client: Client
    _pubsub: RedisPubSub
    _replica_wait: ReplicaWait

    async def commit(self, commit: Commit) -> bool:
        table_id = commit.table_id
        partition, topic, channel = _place_of(table_id)
        keys = [partition.table + table_id, partition.log + table_id]
        change = (commit.expected, commit.stamp, commit.state, commit.entry)
        wakeup = (channel, b"1" if self._pubsub.holds(topic) else b"0")
        indexes: Command = ()
        lobby_changes = bool(commit.lobby_add or commit.lobby_remove)
        if commit.due is not None or lobby_changes or commit.outbox or commit.mentions:
            keys += _index_keys(partition, lobby_changes, commit.mentions is not None, commit.outbox)
            due = "" if commit.due is None else commit.due
            indexes = (table_id, due, commit.lobby_add, commit.lobby_remove, *_names(commit), *_messages(commit.outbox))
        command = run(scripts.COMMIT, keys, *change, *(commit.idempotency_key or NO_IDEMPOTENCY_KEY), *wakeup, *indexes)
        return bool(await self._client.call(Mode.DURABLE, partition, command))

    async def load(self, table_id: str, *, idempotency_key: bytes = b"", log_after: int | None = None) -> Loaded | None:
        partition, deadline = partition_of(table_id), new_deadline()
        keys = [partition.table + table_id] + [partition.log + table_id] * (log_after is not None)
        command = run(scripts.LOAD, keys, idempotency_key, max(log_after or 0, 0))
        found = await self._client.call(Mode.READ, partition, command)
        # A caller takes "no such table" and "done already" for final, so neither may come from a replaced primary.
        if (not found or Loaded(*found).fingerprint is not None) and self._may_be_replaced(partition):
            found, _ = await self._client.persist(Mode.DURABLE, partition, (*command, 1), deadline)
        return Loaded(*found) if found else None

    async def confirm(self, table_id: str, stamp: bytes) -> bool:
        if not self._may_be_replaced(partition := partition_of(table_id)):
            return True
        found = await self._client.call(
            Mode.DURABLE, partition, run(scripts.LOAD, [partition.table + table_id], "", 0, 1)
        )
        return bool(found) and Loaded(*found).stamp == stamp

    def _may_be_replaced(self, partition: Partition) -> bool:
        return self._replica_wait.applies_at(self._client.topology.primaries[partition.number])

    async def log(self, table_id: str, after: int, limit: int) -> list[bytes]:
        if limit <= 0:
            return []
        partition, after = partition_of(table_id), max(after, 0)  # Redis counts a negative place from the end.
        command = ("LRANGE", partition.log + table_id, after, after + limit - 1)
        return list(await self._client.call(Mode.READ, partition, command))

    async def stamps(self, table_ids: Sequence[str]) -> list[bytes | None]:
        places = {table_id: p for table_id in table_ids if self._client.reaches(p := partition_of(table_id))}
        calls = [(p, ("HGET", p.table + table_id, "stamp")) for table_id, p in places.items()]
        replies = await self._client.call_each(Mode.READ, calls)
        found = {table_id: stamp or b"" for table_id, stamp in zip(places, replies, strict=True)}
        return list(map(found.get, table_ids))

    async def rewrite(
        self, table_id: str, expected: bytes, state: bytes, entries: Mapping[int, bytes], due: int | None = None
    ) -> bool:
        partition = partition_of(table_id)
        keys = [partition.table + table_id, partition.log + table_id] + [partition.due] * (due is not None)
        command = run(scripts.REWRITE, keys, expected, state, table_id, due or 0, *entries.keys(), *entries.values())
        # No replica wait: if a failover loses this, the table is whole in its old format, and is migrated again.
        return bool(await self._client.call(Mode.WRITE, partition, command))

    async def pack(self, packing: Packing) -> bool:
        table_id, expected, stamp, state, due, mentions, now = packing
        partition = partition_of(table_id)
        keys = [partition.table + table_id, partition.log + table_id, partition.due, partition.mentions]
        room = msgspec.json.encode(mentions), now - LEASES_KEPT_MS
        command = run(scripts.PACK, keys, table_id, expected, stamp, state, due, *room)
        # No replica wait: if a failover loses this, the table is whole, and is still due to be packed.
        return bool(await self._client.call(Mode.WRITE, partition, command))

    async def delete(
        self, table_id: str, expected: bytes, lobby_remove: str = "", outbox: Sequence[tuple[OutboxMessage, int]] = ()
    ) -> bool:
        partition, _, channel = _place_of(table_id)
        keys = [partition.table + table_id, partition.log + table_id]
        keys += _index_keys(partition, bool(lobby_remove), True, outbox)
        command = run(scripts.DELETE, keys, table_id, expected, channel, lobby_remove, *_messages(outbox))
        return bool(await self._client.call(Mode.DURABLE, partition, command))


@lru_cache(4096)
def _place_of(table_id: str) -> tuple[Partition, Topic, str]:
    topic = Topic("table", table_id)
    return partition_of(table_id), topic, channel_of(topic)


def _index_keys(
    partition: Partition, lobby: bool, mentions: bool, outbox: Sequence[tuple[OutboxMessage, int]]
) -> list[str]:
    outboxes = [partition.outbox + message.consumer for message, _ in outbox]
    return [partition.due, *[partition.lobby] * lobby, *[partition.mentions] * mentions, *outboxes]


def _names(commit: Commit) -> tuple[bytes, bytes]:
    if commit.mentions is None:
        return b"", b""
    rewritten = (struct.pack(">II", version, len(entry)) + entry for version, entry in commit.rewritten)
    return msgspec.json.encode(commit.mentions), b"".join(rewritten)


def _messages(outbox: Sequence[tuple[OutboxMessage, int]]) -> list[int | bytes]:
    return [argument for message, due in outbox for argument in (due, member_of(message))]
