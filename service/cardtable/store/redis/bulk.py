"""The connections of a copy. They wait long and never send anything twice, so a copy fails if Redis changes under it.

That is on purpose: after a failover, a restart or a moved slot, a scan could miss keys and writes could be lost.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from cardtable.store.interfaces import StoreUnavailable
from cardtable.store.redis.client import Client, Mode
from cardtable.store.redis.connections import explain
from cardtable.store.redis.keys import ALL_PARTITIONS, Partition
from cardtable.store.redis.link import Link
from cardtable.store.redis.scripts import Command
from cardtable.store.redis.settings import Address

STEP = 1000
_UNSETTLED = "Redis is failing over or moving a slot. Copy again when it has settled."


class _PatientLink(Link):
    reply_seconds = 60.0


class Bulk:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._primaries = list(client.topology.primaries)
        self.links = {address: _PatientLink(address, client.pool(address)) for address in set(self._primaries)}

    async def call(self, partition: Partition, *command: str | bytes | int) -> Any:
        return await self._ask(self._primaries[partition.number], *command)

    async def call_each(self, calls: Iterable[tuple[Partition, Command]]) -> list[Any]:
        """Those of one partition are carried out in order."""
        sent = [(at := self._primaries[partition.number], self.links[at].send(command)) for partition, command in calls]
        return [_checked(address, await reply) for address, reply in sent]

    async def keys(self, pattern: str) -> AsyncIterator[bytes]:
        """Each at least once, if it is there throughout."""
        for address in self.links:
            cursor = None
            while cursor != b"0":
                cursor, found = await self._ask(address, "SCAN", cursor or 0, "MATCH", pattern, "COUNT", STEP)
                for key in found:
                    yield key

    async def pairs(self, partition: Partition, verb: str, key: str) -> AsyncIterator[list[tuple[bytes, bytes]]]:
        """The pages of an HSCAN or a ZSCAN."""
        cursor = None
        while cursor != b"0":
            cursor, found = await self.call(partition, verb, key, cursor or 0, "COUNT", STEP)
            yield in_pairs(found)

    async def check_unmoved(self) -> None:
        await self._client.topology.refresh(None)
        moved = self._client.topology.primaries != self._primaries
        for address in self.links if self._client.settings.mode == "cluster" else ():
            moved |= b"->-" in await self._ask(address, "CLUSTER", "NODES")
        if moved:
            raise StoreUnavailable(_UNSETTLED)

    async def _ask(self, address: Address, *command: str | bytes | int) -> Any:
        return _checked(address, await self.links[address].send(command))


@asynccontextmanager
async def bulk_links(client: Client) -> AsyncIterator[Bulk]:
    """For a client that is open. Raises if a shard is down."""
    for partition in ALL_PARTITIONS:
        client.link(Mode.READ, client.topology.primaries[partition.number])
    bulk = Bulk(client)
    try:
        await bulk.check_unmoved()
        yield bulk
    finally:
        for link in bulk.links.values():
            link.close()
        await asyncio.gather(*(link.task for link in bulk.links.values()), return_exceptions=True)


def in_pairs(flat: Sequence[bytes]) -> list[tuple[bytes, bytes]]:
    return list(zip(flat[::2], flat[1::2], strict=True))


def _checked(address: Address, reply: Any) -> Any:
    if getattr(reply, "status_code", None) in ("MOVED", "ASK", "TRYAGAIN", "READONLY"):
        raise StoreUnavailable(_UNSETTLED)
    if isinstance(reply, Exception):
        raise (
            reply if isinstance(reply, StoreUnavailable) else StoreUnavailable(f"Redis at {address} {explain(reply)}.")
        )
    return reply
