"""The file's schema, as the steps that build it. A released step never changes: add another."""

from pathlib import Path
from sqlite3 import Connection

from cardtable.store.interfaces import StoreUnavailable

APPLICATION_ID = int.from_bytes(b"CARD")
PARTIAL_ID = int.from_bytes(b"PART")
"""Stands in for the application's id until a copy is whole."""

# A file whose `user_version` is n has had the first n steps. A new file has had none.
STEPS = [
    f"""
    PRAGMA application_id = {APPLICATION_ID};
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
    CREATE TABLE wakeups (number INTEGER PRIMARY KEY, topic TEXT NOT NULL, stamp BLOB NOT NULL, origin INTEGER)
    """,
    """
    ALTER TABLE receipts RENAME TO idempotency_keys;
    ALTER TABLE wakeups ADD COLUMN kind TEXT NOT NULL DEFAULT 'table';
    CREATE INDEX player_tables_by_time ON player_tables (player_id, time, table_id);
    CREATE TABLE list_sizes (name TEXT PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID;
    INSERT INTO list_sizes SELECT player_id, count(*) FROM player_tables GROUP BY player_id;
    CREATE TABLE uptime (start INTEGER PRIMARY KEY, until INTEGER NOT NULL);
    CREATE TABLE mentions (mark TEXT, table_id TEXT, PRIMARY KEY (mark, table_id)) WITHOUT ROWID;
    CREATE INDEX mentions_by_table ON mentions (table_id);

    CREATE TABLE profiles (player_id TEXT NOT NULL UNIQUE, due INTEGER NOT NULL, profile BLOB NOT NULL);
    CREATE INDEX profiles_by_due ON profiles (due);
    CREATE TABLE handles (handle BLOB PRIMARY KEY, player_id TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE results (
        player_id TEXT, table_id TEXT, time INTEGER NOT NULL, body BLOB NOT NULL,
        PRIMARY KEY (player_id, table_id)) WITHOUT ROWID;
    CREATE INDEX results_by_time ON results (player_id, time, table_id);
    CREATE TABLE leaderboards (
        game TEXT, handle BLOB, rating INTEGER NOT NULL, PRIMARY KEY (game, handle)) WITHOUT ROWID;
    CREATE INDEX leaderboards_by_rating ON leaderboards (game, rating, handle);
    CREATE TABLE rating_counts (
        game TEXT, rating INTEGER, size INTEGER NOT NULL, PRIMARY KEY (game, rating)) WITHOUT ROWID;

    CREATE TABLE restrictions (
        position INTEGER PRIMARY KEY, subject TEXT NOT NULL UNIQUE, kept_until INTEGER NOT NULL, record BLOB NOT NULL);
    CREATE INDEX restrictions_by_end ON restrictions (kept_until);
    CREATE TABLE audit (
        position INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, subject TEXT NOT NULL, body BLOB NOT NULL);
    CREATE INDEX audit_by_subject ON audit (subject, position);

    -- The outbox held only webhooks. It gets a queue for each consumer.
    ALTER TABLE outbox RENAME TO webhooks;
    CREATE TABLE outbox (
        consumer TEXT NOT NULL, table_id TEXT NOT NULL, body BLOB NOT NULL, due INTEGER NOT NULL,
        UNIQUE (consumer, table_id, body));
    INSERT OR IGNORE INTO outbox
        SELECT 'webhooks', json_extract(CAST(message AS TEXT), '$.data.tableId'), message, due
        FROM webhooks WHERE json_valid(CAST(message AS TEXT));
    DROP TABLE webhooks;
    CREATE INDEX outbox_by_due ON outbox (consumer, due)
    """,
]


def format_of(db: Connection, path: Path) -> int:
    """0 for a new file. Raises for one that this release must leave alone."""
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application == PARTIAL_ID:
        raise StoreUnavailable(f"{path} is a copy that is under way or was cut short.")
    if application != APPLICATION_ID and (version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise StoreUnavailable(f"{path} is another program's database.")
    if version > len(STEPS):
        raise StoreUnavailable(f"{path} has format {version}, and this release reads up to {len(STEPS)}.")
    return int(version)


def migrate(db: Connection, path: Path) -> None:
    """Take the steps that the file lacks, in one transaction. Of several processes, the first does so for all."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        version = format_of(db, path)
        for number, step in enumerate(STEPS[version:], version + 1):
            for statement in step.split(";"):  # `executescript` would commit first.
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {number}")
