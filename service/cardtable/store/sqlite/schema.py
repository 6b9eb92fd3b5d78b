"""The file and its tables."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from cardtable.store.base import StoreUnavailable

APPLICATION_ID = int.from_bytes(b"CARD")
SCHEMA_VERSION = 1
LOCK_SECONDS = 1.0
OPEN_SECONDS = 10.0
OPEN_PAUSE_SECONDS = 0.02

SCHEMA = f"""
CREATE TABLE tables (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, version INTEGER NOT NULL, due INTEGER NOT NULL,
    stamp BLOB NOT NULL, state BLOB NOT NULL);
CREATE INDEX tables_by_due ON tables (due);
CREATE TABLE log (
    table_number INTEGER, version INTEGER, entry BLOB NOT NULL, PRIMARY KEY (table_number, version)) WITHOUT ROWID;
CREATE TABLE receipts (
    table_number INTEGER, key BLOB, fingerprint BLOB NOT NULL, PRIMARY KEY (table_number, key)) WITHOUT ROWID;
CREATE TABLE lobby (entry TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE outbox (place INTEGER PRIMARY KEY AUTOINCREMENT, due INTEGER NOT NULL, message BLOB NOT NULL);
CREATE INDEX outbox_by_due ON outbox (due);
CREATE TABLE player_tables (
    player_id TEXT, table_id TEXT, time INTEGER NOT NULL, PRIMARY KEY (player_id, table_id)) WITHOUT ROWID;
CREATE TABLE shared (kind TEXT, name TEXT, value NOT NULL, expires INTEGER, PRIMARY KEY (kind, name)) WITHOUT ROWID;
CREATE INDEX shared_by_expiry ON shared (expires);
CREATE TABLE wakeups (number INTEGER PRIMARY KEY, topic TEXT NOT NULL, stamp BLOB NOT NULL, origin INTEGER);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION}
"""


def create_file(path: Path) -> None:
    """The file holds hidden cards and the token secret, so only its user may read it. Its journal inherits that."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError):  # Closing an existing file would drop this process's locks on it.
        path.touch(mode=0o600, exist_ok=False)


def connect(path: Path) -> sqlite3.Connection:
    """Several processes may do this to a new file at once."""
    db = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    deadline = time.monotonic() + OPEN_SECONDS
    try:
        while True:
            try:
                _prepare(db, path)
                return db
            except sqlite3.OperationalError as error:
                # A change of journal mode does not wait for a lock by itself.
                if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise
                db.rollback()
                time.sleep(OPEN_PAUSE_SECONDS)
    except BaseException:
        db.close()
        raise


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    db.execute("BEGIN IMMEDIATE")
    (application,), (version,) = (
        db.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version")
    )
    if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        for statement in SCHEMA.split(";"):
            db.execute(statement)
    elif application != APPLICATION_ID:
        raise StoreUnavailable(f"{path} is another program's database.")
    elif version != SCHEMA_VERSION:
        raise StoreUnavailable(f"{path} has format {version}, and this release of Cardtable reads {SCHEMA_VERSION}.")
    db.execute("COMMIT")
    db.execute("PRAGMA journal_mode = WAL").fetchone()
    db.execute("PRAGMA synchronous = FULL")
