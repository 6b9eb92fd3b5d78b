"""Work that any node may claim, as SQL. A lease is a later due time."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from cardtable.store.interfaces import DueQueue, Outbox, OutboxMessage
from cardtable.store.sqlite.database import Database

_THIS_MESSAGE = "consumer = ? AND table_id = ? AND body = ?"
_SCAN_STEP = 5000


@dataclass
class SqliteDueQueue(DueQueue):
    _database: Database

    async def claim(self, now: int, lease_until: int, limit: int) -> list[str]:
        query = "SELECT rowid, id FROM tables WHERE due <= ? ORDER BY due LIMIT ?"
        rows = await self._database.write(lambda db: lease(db, "tables", lease_until, query, now, max(limit, 0)))
        return [table_id for _, table_id in rows]

    async def release(self, table_id: str, lease_until: int, due: int) -> None:
        await self._database.change("UPDATE tables SET due = ? WHERE id = ? AND due = ?", due, table_id, lease_until)


@dataclass
class SqliteOutbox(Outbox):
    _database: Database

    async def claim(self, consumer: str, now: int, lease_until: int, limit: int) -> list[OutboxMessage]:
        query = "SELECT rowid, table_id, body FROM outbox WHERE consumer = ? AND due <= ? ORDER BY due LIMIT ?"
        values = (consumer, now, max(limit, 0))
        rows = await self._database.write(lambda db: lease(db, "outbox", lease_until, query, *values))
        return [OutboxMessage(consumer, table_id, body) for _, table_id, body in rows]

    async def settle(self, message: OutboxMessage, retry_at: int | None = None) -> None:
        if retry_at is None:
            await self._database.change(f"DELETE FROM outbox WHERE {_THIS_MESSAGE}", *message)
        else:
            await self._database.change(f"UPDATE outbox SET due = ? WHERE {_THIS_MESSAGE}", retry_at, *message)

    async def count(self, consumer: str) -> int:
        [(count,)] = await self._database.select("SELECT count(*) FROM outbox WHERE consumer = ?", consumer)
        return int(count)

    async def add(self, message: OutboxMessage, due: int) -> None:
        await self._database.change("REPLACE INTO outbox VALUES (?, ?, ?, ?)", *message, due)

    async def replace(self, message: OutboxMessage, body: bytes) -> bool:
        query = f"UPDATE OR REPLACE outbox SET body = ?, due = 0 WHERE {_THIS_MESSAGE}"
        return await self._database.write(lambda db: db.execute(query, (body, *message)).rowcount > 0)

    async def containing(self, consumer: str, text: bytes) -> AsyncIterator[OutboxMessage]:
        """It pages by the key, since a VACUUM may change the rowids."""
        following = "consumer = ? AND (table_id, body) > (?, ?) ORDER BY table_id, body"
        query, after = f"SELECT table_id, body FROM outbox WHERE {following} LIMIT ?", ("", b"")
        while rows := await self._database.select(query, consumer, *after, _SCAN_STEP):
            after = rows[-1]
            for table_id, body in rows:
                if text in body:
                    yield OutboxMessage(consumer, table_id, body)


def lease(db: Connection, table: str, until: int, query: str, *values: object) -> list[Any]:
    """Lease the rows that a query finds. Each starts with its rowid."""
    rows = db.execute(query, values).fetchall()
    db.executemany(f"UPDATE {table} SET due = ? WHERE rowid = ?", [(until, row[0]) for row in rows])
    return rows
