"""Writes a copy to a private file, which gets its name only when it is whole and on the disk."""

import os
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from tempfile import mkstemp

from cardtable.store.copying import Filling
from cardtable.store.interfaces import StoreUnavailable
from cardtable.store.items import Count, Item, LastPosition, Value, WholePlayer, WholeTable
from cardtable.store.sqlite.database import FILE_SUFFIXES, unusable
from cardtable.store.sqlite.dumping import PLAIN_TABLES
from cardtable.store.sqlite.migrations import APPLICATION_ID, PARTIAL_ID, migrate
from cardtable.store.sqlite.tables import delete_table

_SHARED = "REPLACE INTO shared VALUES (?, ?, ?, ?)"


@asynccontextmanager
async def fill(path: Path) -> AsyncIterator[Filling]:
    try:
        for suffix in FILE_SUFFIXES:  # SQLite would apply the log of an earlier file to the new one.
            if os.path.lexists(taken := f"{path}{suffix}"):
                raise StoreUnavailable(f"{taken} exists, and a copy overwrites nothing. Move it, or use another name.")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, scratch = mkstemp(".partial", f"{path.name}.", path.parent)
        os.close(descriptor)
        try:
            with closing(sqlite3.connect(scratch, isolation_level=None)) as db:
                _begin(db, path)
                yield partial(_write, db)
                _finish(db)
            _name(scratch, path)
        finally:
            Path(scratch).unlink(missing_ok=True)
        _flush_folder(path.parent)
    except (OSError, sqlite3.Error) as error:
        raise unusable(path, error) from error


def _begin(db: Connection, path: Path) -> None:
    """The file needs no journal, since a failure discards it."""
    db.executescript("PRAGMA journal_mode = OFF; PRAGMA fullfsync = ON")
    migrate(db, path)
    db.executescript(f"PRAGMA application_id = {PARTIAL_ID}; BEGIN")


def _finish(db: Connection) -> None:
    db.execute("INSERT INTO list_sizes SELECT player_id, count(*) FROM player_tables GROUP BY player_id")
    db.execute("INSERT INTO rating_counts SELECT game, rating, count(*) FROM leaderboards GROUP BY game, rating")
    db.execute("COMMIT")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _name(scratch: str, path: Path) -> None:
    """Unlike a rename, a link fails if the name was taken meanwhile. Some file systems have no links."""
    try:
        os.link(scratch, path)
    except OSError:
        path.touch(mode=0o600, exist_ok=False)
        os.replace(scratch, path)


def _flush_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


async def _write(db: Connection, items: Sequence[Item]) -> None:
    for item in items:
        match item:
            case WholeTable():
                _write_table(db, item)
            case WholePlayer(player_id, due, profile, results):
                db.execute("REPLACE INTO profiles VALUES (?, ?, ?)", (player_id, due, profile))
                db.execute("DELETE FROM results WHERE player_id = ?", (player_id,))
                db.executemany("INSERT INTO results VALUES (?, ?, ?, ?)", ((player_id, *row) for row in results))
            case Value():
                db.execute(_SHARED, ("value", *item))
            case Count():
                db.execute(_SHARED, ("counter", *item))
            case LastPosition(position):
                db.execute(_SHARED, ("position", "moderation", position, None))
            case _:
                db.execute(f"REPLACE INTO {PLAIN_TABLES[type(item)]} VALUES ({', '.join('?' * len(item))})", item)


def _write_table(db: Connection, table: WholeTable) -> None:
    table_id = table.table_id
    for (earlier,) in db.execute("SELECT number FROM tables WHERE id = ?", (table_id,)).fetchall():
        delete_table(db, earlier, table_id)
    row = table_id, len(table.log), table.due, table.stamp, table.state
    number = db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
    db.executemany("INSERT INTO log VALUES (?, ?, ?)", ((number, *entry) for entry in enumerate(table.log, 1)))
    db.executemany("INSERT INTO idempotency_keys VALUES (?, ?, ?)", ((number, *key) for key in table.idempotency_keys))
    db.executemany("INSERT INTO mentions VALUES (?, ?)", ((mark, table_id) for mark in table.marks))
    db.executemany(_SHARED, ((part, table_id, value, None) for part, value in table.room.items()))
