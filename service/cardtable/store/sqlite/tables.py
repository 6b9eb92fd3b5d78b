"""Tables and their logs, as SQL."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from cardtable.store.interfaces import Commit, Loaded, OutboxMessage, Packing, TableStore, Topic
from cardtable.store.sqlite.database import Database
from cardtable.store.sqlite.mentions import write_mentions
from cardtable.store.sqlite.pubsub import SqlitePubSub
from cardtable.store.sqlite.rooms import delete_room, drop_old_leases

NO_LIMIT = -1


@dataclass
class SqliteTables(TableStore):
    _database: Database
    _pubsub: SqlitePubSub

    async def commit(self, commit: Commit) -> bool:
        def work(db: Connection) -> bool:
            number, version, stamp = _head(db, commit.table_id)
            key = commit.idempotency_key
            if stamp != commit.expected or (key and _fingerprint(db, number, key.key) is not None):
                return False
            row = (version + 1, commit.due, commit.stamp, commit.state)
            if number is None:
                insert = "INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?)"
                number = db.execute(insert, (commit.table_id, *row)).lastrowid
            else:
                change = "version = ?, due = coalesce(?, due), stamp = ?, state = ?"
                db.execute(f"UPDATE tables SET {change} WHERE number = ?", (*row, number))
            if commit.entry:
                db.execute("INSERT INTO log VALUES (?, ?, ?)", (number, version + 1, commit.entry))
            if key:
                db.execute("INSERT INTO idempotency_keys VALUES (?, ?, ?)", (number, *key))
            _write_indexes(db, commit.lobby_remove, commit.lobby_add, commit.outbox)
            if commit.mentions:
                write_mentions(db, commit.table_id, commit.mentions)
                db.executemany("REPLACE INTO log VALUES (?, ?, ?)", [(number, *entry) for entry in commit.rewritten])
            self._pubsub.publish(db, Topic("table", commit.table_id), commit.stamp)
            return True

        return await self._database.write(work)

    async def load(self, table_id: str, *, idempotency_key: bytes = b"", log_after: int | None = None) -> Loaded | None:
        def work(db: Connection) -> Loaded | None:
            row = db.execute("SELECT number, stamp, state FROM tables WHERE id = ?", (table_id,)).fetchone()
            if row is None:
                return None
            number, stamp, state = row
            entries = [] if log_after is None else _entries(db, number, log_after, NO_LIMIT)
            return Loaded(stamp, state, entries, _fingerprint(db, number, idempotency_key))

        return await self._database.read(work)

    async def log(self, table_id: str, after: int, limit: int) -> list[bytes]:
        return await self._database.read(lambda db: _entries(db, _head(db, table_id)[0], after, max(limit, 0)))

    async def stamps(self, table_ids: Sequence[str]) -> list[bytes]:
        table_ids = tuple(table_ids)  # The caller may change its own while the thread reads.
        return await self._database.read(lambda db: [_head(db, table_id)[2] for table_id in table_ids])

    async def rewrite(
        self, table_id: str, expected: bytes, state: bytes, entries: Mapping[int, bytes], due: int | None = None
    ) -> bool:
        def work(db: Connection) -> bool:
            number, latest, stamp = _head(db, table_id)
            if number is None or stamp != expected or not all(1 <= version <= latest for version in entries):
                return False
            db.execute("UPDATE tables SET state = ?, due = coalesce(?, due) WHERE number = ?", (state, due, number))
            db.executemany("REPLACE INTO log VALUES (?, ?, ?)", [(number, *entry) for entry in entries.items()])
            return True

        return await self._database.write(work)

    async def pack(self, packing: Packing) -> bool:
        def work(db: Connection) -> bool:
            number, _, stamp = _head(db, packing.table_id)
            if number is None or stamp != packing.expected:
                return False
            change = "UPDATE tables SET stamp = ?, state = ?, due = ? WHERE number = ?"
            db.execute(change, (packing.stamp, packing.state, packing.due, number))
            _delete_log_and_keys(db, number)
            write_mentions(db, packing.table_id, packing.mentions)
            drop_old_leases(db, packing.table_id, packing.now)
            return True

        return await self._database.write(work)

    async def delete(
        self, table_id: str, expected: bytes, lobby_remove: str = "", outbox: Sequence[tuple[OutboxMessage, int]] = ()
    ) -> bool:
        def work(db: Connection) -> bool:
            number, _, stamp = _head(db, table_id)
            if stamp != expected:
                return False
            delete_table(db, number, table_id)
            _write_indexes(db, lobby_remove, "", outbox)
            self._pubsub.publish(db, Topic("table", table_id))
            return True

        return await self._database.write(work)


def delete_table(db: Connection, number: int | None, table_id: str) -> None:
    db.execute("DELETE FROM tables WHERE number = ?", (number,))
    _delete_log_and_keys(db, number)
    db.execute("DELETE FROM mentions WHERE table_id = ?", (table_id,))
    delete_room(db, table_id)


def _head(db: Connection, table_id: str) -> tuple[int | None, int, bytes]:
    """A table's row number, version and stamp."""
    row = db.execute("SELECT number, version, stamp FROM tables WHERE id = ?", (table_id,)).fetchone()
    return row or (None, 0, b"")


def _delete_log_and_keys(db: Connection, number: int | None) -> None:
    db.execute("DELETE FROM log WHERE table_number = ?", (number,))
    db.execute("DELETE FROM idempotency_keys WHERE table_number = ?", (number,))


def _fingerprint(db: Connection, number: int | None, key: bytes) -> bytes | None:
    query = "SELECT fingerprint FROM idempotency_keys WHERE table_number = ? AND key = ?"
    row = db.execute(query, (number, key)).fetchone()
    return row[0] if row else None


def _entries(db: Connection, number: int | None, after: int, limit: int) -> list[bytes]:
    query = "SELECT entry FROM log WHERE table_number = ? AND version > ? ORDER BY version LIMIT ?"
    return [entry for (entry,) in db.execute(query, (number, after, limit))]


def _write_indexes(
    db: Connection, lobby_remove: str, lobby_add: str, outbox: Sequence[tuple[OutboxMessage, int]]
) -> None:
    if lobby_remove:
        db.execute("DELETE FROM lobby WHERE entry = ?", (lobby_remove,))
    if lobby_add:
        db.execute("REPLACE INTO lobby VALUES (?)", (lobby_add,))
    for message, due in outbox:
        db.execute("REPLACE INTO outbox VALUES (?, ?, ?, ?)", (*message, due))
