"""Bans, sign-outs and the audit log, as Redis commands.

They lie in one partition, so that an act and its entry are one write, and a node learns of all changes by one read.
On a Cluster, the partition at the other end of the slots has a spare copy of the records.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cardtable.store.interfaces import StoreUnavailable
from cardtable.store.moderation import AuditRow, Moderation, RestrictionChange
from cardtable.store.redis import scripts
from cardtable.store.redis.client import Client, Mode
from cardtable.store.redis.keys import ALL_PARTITIONS, Partition
from cardtable.store.redis.scripts import run

HOME, SPARE = ALL_PARTITIONS[0], ALL_PARTITIONS[-1]


def places_of_records(client: Client) -> tuple[Partition, ...]:
    return (HOME, SPARE) if client.settings.mode == "cluster" else (HOME,)


@dataclass
class RedisModeration(Moderation):
    _client: Client

    async def commit(self, now: int, change: RestrictionChange | None, row: AuditRow | None) -> bool:
        no_row = AuditRow("", "", b"")
        arguments = now, *(change or RestrictionChange("", b"", b"", 0))
        if not await self._run(Mode.DURABLE, HOME, scripts.MODERATE, *arguments, *(row or no_row)):
            return False
        if change and SPARE in places_of_records(self._client):
            with suppress(StoreUnavailable):
                await self._run(Mode.WRITE, SPARE, scripts.MODERATE, *arguments, *no_row, "unchecked")
        return True

    async def load(self, subject: str, key: str = "") -> tuple[bytes, bytes]:
        record, body = await self._run(Mode.READ, HOME, scripts.LOAD_RESTRICTION, subject, key)
        return record, body

    async def changes(self, after: int, limit: int, *, spare: bool = False) -> list[tuple[int, str, bytes]]:
        found = await self._run(Mode.READ, SPARE if spare else HOME, scripts.RESTRICTIONS_AFTER, after, limit)
        return [(int(float(position)), subject.decode(), record) for position, subject, record in found]

    async def rows(self, subject: str, before: int | None, limit: int) -> list[tuple[int, AuditRow]]:
        prefix = f"{subject or '*'}/"
        start = prefix + ("~" if before is None else f"{before:016}")
        found = await self._run(Mode.READ, HOME, scripts.AUDIT_BEFORE, f"({start}", f"({prefix}", limit)
        return [(int(position), AuditRow(key.decode(), whose.decode(), body)) for position, key, whose, body in found]

    async def rewrite(self, key: str, body: bytes) -> None:
        await self._run(Mode.DURABLE, HOME, scripts.REWRITE_AUDIT, key, body)

    async def tidy(self, now: int, rows_since: int, most_rows: int, limit: int) -> bool:
        arguments = now, rows_since * 1000, most_rows, limit
        places = places_of_records(self._client)
        return any([await self._run(Mode.WRITE, place, scripts.TIDY_MODERATION, *arguments) for place in places])

    async def _run(self, mode: Mode, partition: Partition, script: str, *arguments: str | bytes | int) -> Any:
        return await self._client.call(mode, partition, run(script, partition.moderation, *arguments))
