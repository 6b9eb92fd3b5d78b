"""The index of who is named where, as SQL."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from sqlite3 import Connection

from cardtable.store.interfaces import MentionChange, Mentions
from cardtable.store.sqlite.database import Database

_SCAN_STEP = 1000


@dataclass
class SqliteMentions(Mentions):
    _database: Database

    async def tables(self, mark: str, after: str, limit: int) -> list[str]:
        query = "SELECT table_id FROM mentions WHERE mark = ? AND table_id > ? ORDER BY table_id LIMIT ?"
        return [table_id for (table_id,) in await self._database.select(query, mark, after, limit)]

    async def change(self, table_id: str, change: MentionChange) -> None:
        await self._database.write(lambda db: write_mentions(db, table_id, change))

    async def all_tables(self) -> AsyncIterator[str]:
        after, query = "", "SELECT id FROM tables WHERE id > ? ORDER BY id LIMIT ?"
        while rows := await self._database.select(query, after, _SCAN_STEP):
            for (after,) in rows:
                yield after


def write_mentions(db: Connection, table_id: str, change: MentionChange) -> None:
    for mark in change.remove:
        db.execute("DELETE FROM mentions WHERE mark = ? AND table_id = ?", (mark, table_id))
    for mark in change.add:
        db.execute("INSERT OR IGNORE INTO mentions SELECT ?, id FROM tables WHERE id = ?", (mark, table_id))
