"""Work that any node may claim, as sorted sets. A member's score is its due time, and a lease is a later one."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from itertools import chain
from math import ceil
from random import randrange
from time import monotonic

from cardtable.store.interfaces import DueQueue, Outbox, OutboxMessage
from cardtable.store.redis import scripts
from cardtable.store.redis.client import Client, Mode, new_deadline
from cardtable.store.redis.keys import PARTITIONS, Partition, member_of, message_of, partition_of
from cardtable.store.redis.scanning import scan
from cardtable.store.redis.scripts import run


@dataclass
class RedisDueQueue(DueQueue):
    _client: Client

    async def claim(self, now: int, lease_until: int, limit: int) -> list[str]:
        members = await claim_due(self._client, lambda partition: partition.due, now, lease_until, limit)
        return [member.decode() for member in members]

    async def release(self, table_id: str, lease_until: int, due: int) -> None:
        partition = partition_of(table_id)
        await self._client.call(
            Mode.WRITE, partition, run(scripts.RELEASE, [partition.due], table_id, lease_until, due)
        )


@dataclass
class RedisOutbox(Outbox):
    _client: Client

    async def claim(self, consumer: str, now: int, lease_until: int, limit: int) -> list[OutboxMessage]:
        members = await claim_due(self._client, lambda partition: partition.outbox + consumer, now, lease_until, limit)
        return [message_of(consumer, member) for member in members]

    async def settle(self, message: OutboxMessage, retry_at: int | None = None) -> None:
        partition = partition_of(message.table_id)
        key = partition.outbox + message.consumer
        change = ("ZREM", key) if retry_at is None else ("ZADD", key, "XX", retry_at)
        await self._client.call(Mode.WRITE, partition, (*change, member_of(message)))

    async def count(self, consumer: str) -> int:
        calls = [(partition, ("ZCARD", partition.outbox + consumer)) for partition in self._client.reachable()]
        return sum(await self._client.call_each(Mode.READ, calls))

    async def add(self, message: OutboxMessage, due: int) -> None:
        partition = partition_of(message.table_id)
        command = run(scripts.ADD_MESSAGE, [partition.outbox + message.consumer], due, member_of(message))
        await self._client.call(Mode.DURABLE, partition, command)

    async def replace(self, message: OutboxMessage, body: bytes) -> bool:
        partition = partition_of(message.table_id)
        members = member_of(message), member_of(message._replace(body=body))
        command = run(scripts.REPLACE_MESSAGE, [partition.outbox + message.consumer], *members)
        return bool(await self._client.call(Mode.DURABLE, partition, command))

    async def containing(self, consumer: str, text: bytes) -> AsyncIterator[OutboxMessage]:
        async for member in scan(self._client, lambda partition: partition.outbox + consumer, text):
            yield message_of(consumer, member)


async def migrate_outbox(client: Client, unmigrated: set[Partition]) -> None:
    """Format 1 had one outbox, of webhooks. Each step is atomic, so any number of nodes may do this at once.

    Each partition that is done leaves the set. Those of a shard that is down stay.
    """
    partitions = list(filter(client.reaches, unmigrated))
    counts = await client.call_each(Mode.READ, [(p, ("ZCARD", p.format_1_outbox)) for p in partitions])
    for partition, left in zip(partitions, counts, strict=True):
        move = run(scripts.MOVE_WEBHOOKS, [partition.format_1_outbox, partition.outbox + "webhooks"])
        while left:
            left = await client.call(Mode.WRITE, partition, move)
        unmigrated.remove(partition)


async def claim_due(
    client: Client, key: Callable[[Partition], str], now: int, lease_until: int, limit: int
) -> list[bytes]:
    """Take a share from each group, then more from those that had it. A shard that is down holds up no other."""
    deadline = new_deadline()
    groups = client.groups(first=randrange(PARTITIONS))  # So that a backlog in one partition starves no other.
    claimed: list[bytes] = []
    while groups and len(claimed) < limit and monotonic() < deadline:
        share = ceil((limit - len(claimed)) / len(groups))
        calls = [(group[0], run(scripts.CLAIM, list(map(key, group)), now, lease_until, share)) for group in groups]
        replies = await client.try_each(Mode.WRITE, calls, deadline)
        answers = [(group, reply) for group, reply in zip(groups, replies, strict=True) if isinstance(reply, list)]
        if not answers and not claimed:
            raise replies[0]
        claimed += chain(*(reply for _, reply in answers))
        groups = [group for group, reply in answers if len(reply) == share]
    return claimed
