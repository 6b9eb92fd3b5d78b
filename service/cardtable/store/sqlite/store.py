"""The store's operations as SQL."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

from cardtable.store.base import Commit, Letter, Loaded, Store, StoreUnavailable, Waker
from cardtable.store.sqlite.schema import connect, create_file
from cardtable.store.sqlite.wakeups import Wakeups
from cardtable.store.sqlite.worker import Worker, unusable

T = TypeVar("T")

NO_LIMIT = -1
AFTER_ASCII = "\x80"


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._is_open = False

    async def open(self, waker: Waker) -> list[str]:
        try:
            create_file(self._path)
            writing, reading = await asyncio.to_thread(lambda: (connect(self._path), connect(self._path)))
        except (OSError, sqlite3.Error) as error:
            raise unusable(self._path, error) from error
        self._writer = Worker(writing, self._path, writes=True)
        self._reader = Worker(reading, self._path, writes=False)
        self._wakeups = Wakeups(self._reader, waker)
        self._is_open = True
        return []

    async def close(self) -> None:
        if self._is_open:
            self._is_open = False
            for part in (self._wakeups, self._reader, self._writer):
                await part.close()

    async def ping(self) -> None:
        await self._write(_drop_expired)

    # Tables

    async def commit(self, commit: Commit) -> bool:
        return await self._write(lambda db: self._commit(db, commit))

    def _commit(self, db: Connection, commit: Commit) -> bool:
        number, version, stamp = _head(db, commit.table_id)
        if stamp != commit.expected or (commit.receipt and _fingerprint(db, number, commit.receipt.key) is not None):
            return False
        row = (version + 1, commit.due, commit.stamp, commit.state)
        if number is None:
            number = db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?)", (commit.table_id, *row)).lastrowid
        else:
            change = "version = ?, due = coalesce(?, due), stamp = ?, state = ?"
            db.execute(f"UPDATE tables SET {change} WHERE number = ?", (*row, number))
        db.execute("INSERT INTO log VALUES (?, ?, ?)", (number, version + 1, commit.entry))
        if commit.receipt:
            db.execute("INSERT INTO receipts VALUES (?, ?, ?)", (number, *commit.receipt))
        _change_lobby(db, commit.lobby_remove, commit.lobby_add)
        for message in commit.outbox:
            db.execute("INSERT INTO outbox (due, message) VALUES (0, ?)", (message,))
        self._wakeups.post(db, commit.table_id, commit.stamp)
        return True

    async def load(self, table_id: str, *, receipt: bytes = b"", log_after: int | None = None) -> Loaded | None:
        def work(db: Connection) -> Loaded | None:
            row = db.execute("SELECT number, stamp, state FROM tables WHERE id = ?", (table_id,)).fetchone()
            if row is None:
                return None
            number, stamp, state = row
            entries = [] if log_after is None else _entries(db, number, log_after, NO_LIMIT)
            return Loaded(stamp, state, entries, _fingerprint(db, number, receipt) if receipt else None)

        return await self._read(work)

    async def log(self, table_id: str, after: int, limit: int) -> list[bytes]:
        return await self._read(lambda db: _entries(db, _head(db, table_id)[0], after, max(limit, 0)))

    async def stamps(self, table_ids: Sequence[str]) -> list[bytes]:
        table_ids = tuple(table_ids)  # The caller may change its own while the thread reads.
        return await self._read(lambda db: [_head(db, table_id)[2] for table_id in table_ids])

    async def delete(self, table_id: str, expected: bytes, lobby_remove: str = "") -> bool:
        def work(db: Connection) -> bool:
            number, _, stamp = _head(db, table_id)
            if stamp != expected:
                return False
            db.execute("DELETE FROM tables WHERE number = ?", (number,))
            db.execute("DELETE FROM log WHERE table_number = ?", (number,))
            db.execute("DELETE FROM receipts WHERE table_number = ?", (number,))
            _change_lobby(db, lobby_remove)
            self._wakeups.post(db, table_id)
            return True

        return await self._write(work)

    # Wake-ups

    async def subscribe(self, topic: str) -> None:
        self._require_open()
        await self._wakeups.subscribe(topic)

    def unsubscribe(self, topic: str) -> None:
        if self._is_open:
            self._wakeups.unsubscribe(topic)

    # Work that any node may do

    async def claim_due(self, now: int, lease_until: int, limit: int) -> list[str]:
        return [table_id for _, table_id in await self._claim("tables", "id", now, lease_until, limit)]

    async def claim_letters(self, now: int, lease_until: int, limit: int) -> list[Letter]:
        return [Letter(*row) for row in await self._claim("outbox", "message", now, lease_until, limit)]

    async def _claim(self, table: str, column: str, now: int, lease_until: int, limit: int) -> list[Any]:
        def work(db: Connection) -> list[Any]:
            query = f"SELECT rowid, {column} FROM {table} WHERE due <= ? ORDER BY due LIMIT ?"
            rows = db.execute(query, (now, max(limit, 0))).fetchall()
            db.executemany(f"UPDATE {table} SET due = ? WHERE rowid = ?", [(lease_until, row[0]) for row in rows])
            return rows

        return await self._write(work)

    async def settle_letter(self, letter: Letter, retry_at: int | None) -> None:
        if retry_at is None:
            await self._change("DELETE FROM outbox WHERE place = ?", letter.place)
        else:
            await self._change("UPDATE outbox SET due = ? WHERE place = ?", retry_at, letter.place)

    # Indexes

    async def lobby(self, prefix: str, after: str, limit: int) -> list[str]:
        query = "SELECT entry FROM lobby WHERE entry >= ? AND entry != ? AND entry < ? ORDER BY entry LIMIT ?"
        rows = await self._select(query, max(prefix, after), after, prefix + AFTER_ASCII, max(limit, 0))
        return [entry for (entry,) in rows]

    async def add_player_table(self, player_id: str, table_id: str, now: int) -> None:
        def work(db: Connection) -> None:
            db.execute("REPLACE INTO player_tables VALUES (?, ?, ?)", (player_id, table_id, now))
            self._wakeups.post(db, player_id)

        await self._write(work)

    async def remove_player_table(self, player_id: str, table_id: str) -> None:
        await self._change("DELETE FROM player_tables WHERE player_id = ? AND table_id = ?", player_id, table_id)

    async def player_tables(self, player_id: str) -> list[tuple[str, int]]:
        query = "SELECT table_id, time FROM player_tables WHERE player_id = ? ORDER BY time DESC, table_id DESC"
        return await self._select(query, player_id)

    # Small shared values

    async def reserve(self, name: str, value: bytes, ttl_ms: int | None, replacing: bytes | None = None) -> bytes:
        def work(db: Connection) -> bytes:
            now = _drop_expired(db)
            standing: bytes | None = _shared(db, "value", name)
            if standing is not None and standing != replacing:
                return standing
            expires = None if ttl_ms is None else now + ttl_ms
            db.execute("REPLACE INTO shared VALUES ('value', ?, ?, ?)", (name, value, expires))
            return value

        return await self._write(work)

    async def add_counts(self, counts: Mapping[str, int], ttl_ms: int) -> dict[str, int]:
        counts = dict(counts)  # The caller may change its own while the thread writes.
        upsert = (
            "INSERT INTO shared VALUES ('counter', ?, ?, ?)"
            " ON CONFLICT (kind, name) DO UPDATE SET value = value + excluded.value"
        )

        def work(db: Connection) -> dict[str, int]:
            expires = _drop_expired(db) + ttl_ms
            db.executemany(upsert, [(name, amount, expires) for name, amount in counts.items()])
            return {name: _shared(db, "counter", name) for name in counts}

        return await self._write(work)

    # Reaching the threads

    def _require_open(self) -> None:
        if not self._is_open:
            raise StoreUnavailable("The store is not open.")

    async def _read(self, work: Callable[[Connection], T]) -> T:
        self._require_open()
        return await self._reader.run(work)

    async def _write(self, work: Callable[[Connection], T]) -> T:
        self._require_open()
        return await self._writer.run(work)

    async def _select(self, query: str, *values: object) -> list[Any]:
        return await self._read(lambda db: db.execute(query, values).fetchall())

    async def _change(self, statement: str, *values: object) -> None:
        await self._write(lambda db: db.execute(statement, values).rowcount)


def _head(db: Connection, table_id: str) -> tuple[int | None, int, bytes]:
    """A table's row number, version and stamp."""
    row = db.execute("SELECT number, version, stamp FROM tables WHERE id = ?", (table_id,)).fetchone()
    return row or (None, 0, b"")


def _fingerprint(db: Connection, number: int | None, key: bytes) -> bytes | None:
    row = db.execute("SELECT fingerprint FROM receipts WHERE table_number = ? AND key = ?", (number, key)).fetchone()
    return row[0] if row else None


def _entries(db: Connection, number: int | None, after: int, limit: int) -> list[bytes]:
    query = "SELECT entry FROM log WHERE table_number = ? AND version > ? ORDER BY version LIMIT ?"
    return [entry for (entry,) in db.execute(query, (number, after, limit))]


def _change_lobby(db: Connection, remove: str, add: str = "") -> None:
    if remove:
        db.execute("DELETE FROM lobby WHERE entry = ?", (remove,))
    if add:
        db.execute("REPLACE INTO lobby VALUES (?)", (add,))


def _shared(db: Connection, kind: str, name: str) -> Any:
    row = db.execute("SELECT value FROM shared WHERE kind = ? AND name = ?", (kind, name)).fetchone()
    return row[0] if row else None


def _drop_expired(db: Connection) -> int:
    """Returns the time that it went by."""
    now = time.time_ns() // 1_000_000
    db.execute("DELETE FROM shared WHERE expires <= ?", (now,))
    return now
