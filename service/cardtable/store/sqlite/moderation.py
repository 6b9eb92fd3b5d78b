"""Bans, sign-outs and the audit log, as SQL."""

from dataclasses import dataclass
from sqlite3 import Connection

from cardtable.store.moderation import AuditRow, Moderation, RestrictionChange
from cardtable.store.sqlite.database import Database
from cardtable.store.sqlite.indexes import AFTER_ALL_TIMES
from cardtable.store.sqlite.values import shared_value


@dataclass
class SqliteModeration(Moderation):
    _database: Database

    async def commit(self, now: int, change: RestrictionChange | None, row: AuditRow | None) -> bool:
        def work(db: Connection) -> bool:
            record, body = _load(db, change.subject if change else "", row.key if row else "")
            if body or (change and record != change.expected):
                return False
            position = max(now * 1000, (shared_value(db, "position", "moderation") or 0) + 1)
            db.execute("REPLACE INTO shared VALUES ('position', 'moderation', ?, NULL)", (position,))
            if change:
                values = position, change.subject, change.kept_until, change.record
                db.execute("REPLACE INTO restrictions VALUES (?, ?, ?, ?)", values)
            if row:
                db.execute("INSERT INTO audit VALUES (?, ?, ?, ?)", (position, *row))
            return True

        return await self._database.write(work)

    async def load(self, subject: str, key: str = "") -> tuple[bytes, bytes]:
        return await self._database.read(lambda db: _load(db, subject, key))

    async def changes(self, after: int, limit: int, *, spare: bool = False) -> list[tuple[int, str, bytes]]:
        query = "SELECT position, subject, record FROM restrictions WHERE position > ? ORDER BY position LIMIT ?"
        return await self._database.select(query, after, limit)

    async def rows(self, subject: str, before: int | None, limit: int) -> list[tuple[int, AuditRow]]:
        whose = "subject = ?1 AND" if subject else ""
        query = f"SELECT * FROM audit WHERE {whose} position < ?2 ORDER BY position DESC LIMIT ?3"
        found = await self._database.select(query, subject, AFTER_ALL_TIMES if before is None else before, limit)
        return [(position, AuditRow(*row)) for position, *row in found]

    async def rewrite(self, key: str, body: bytes) -> None:
        await self._database.change("UPDATE audit SET body = ? WHERE key = ?", body, key)

    async def tidy(self, now: int, rows_since: int, most_rows: int, limit: int) -> bool:
        def work(db: Connection) -> bool:
            def drop(table: str, where: str, *values: int) -> int:
                found = f"SELECT position FROM {table} {where} LIMIT ?"
                return db.execute(f"DELETE FROM {table} WHERE position IN ({found})", values).rowcount

            dropped = drop("restrictions", "WHERE kept_until <= ?", now, limit)
            dropped += drop("audit", "WHERE position < ?", rows_since * 1000, limit)
            surplus = db.execute("SELECT count(*) FROM audit").fetchone()[0] - most_rows
            return dropped + drop("audit", "ORDER BY position", min(max(surplus, 0), limit)) > 0

        return await self._database.write(work)


def _load(db: Connection, subject: str, key: str) -> tuple[bytes, bytes]:
    query = "SELECT (SELECT record FROM restrictions WHERE subject = ?), (SELECT body FROM audit WHERE key = ?)"
    record, body = db.execute(query, (subject, key)).fetchone()
    return record or b"", body or b""
