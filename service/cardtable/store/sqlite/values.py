"""Shared values and counters, as SQL."""

from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from cardtable.runtime.clock import Clock
from cardtable.store.interfaces import Values
from cardtable.store.sqlite.database import Database


@dataclass
class SqliteValues(Values):
    _database: Database
    _clock: Clock

    async def reserve(self, name: str, value: bytes, ttl_ms: int | None, replacing: bytes | None = None) -> bytes:
        def work(db: Connection) -> bytes:
            self._drop_expired(db)
            standing: bytes | None = shared_value(db, "value", name)
            if standing is not None and standing != replacing:
                return standing
            expires = None if ttl_ms is None else self._clock.now_ms() + ttl_ms
            db.execute("REPLACE INTO shared VALUES ('value', ?, ?, ?)", (name, value, expires))
            return value

        return await self._database.write(work)

    async def read(self, name: str) -> bytes | None:
        query = "SELECT value FROM shared WHERE kind = 'value' AND name = ? AND (expires IS NULL OR expires > ?)"
        rows = await self._database.select(query, name, self._clock.now_ms())
        return rows[0][0] if rows else None

    async def add_counts(self, counts: Mapping[str, int], ttl_ms: int) -> dict[str, int]:
        rows = [(name, amount, self._clock.now_ms() + ttl_ms) for name, amount in counts.items()]

        def work(db: Connection) -> dict[str, int]:
            self._drop_expired(db)
            or_add = "ON CONFLICT (kind, name) DO UPDATE SET value = value + excluded.value"
            db.executemany(f"INSERT INTO shared VALUES ('counter', ?, ?, ?) {or_add}", rows)
            return {name: shared_value(db, "counter", name) for name, _, _ in rows}

        return await self._database.write(work)

    def _drop_expired(self, db: Connection) -> None:
        db.execute("DELETE FROM shared WHERE expires <= ?", (self._clock.now_ms(),))


def shared_value(db: Connection, kind: str, name: str) -> Any:
    row = db.execute("SELECT value FROM shared WHERE kind = ? AND name = ?", (kind, name)).fetchone()
    return row[0] if row else None
