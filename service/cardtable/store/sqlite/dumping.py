"""Reads a whole file in one transaction, which holds up no writer."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

from cardtable.store import items
from cardtable.store.interfaces import Period, StoreUnavailable
from cardtable.store.items import ROOM_PARTS, Item, WholePlayer, WholeTable, unknown_data
from cardtable.store.players import ResultRow
from cardtable.store.sqlite.database import OPEN_SECONDS, unusable
from cardtable.store.sqlite.migrations import STEPS, format_of, migrate

PLAIN_TABLES = {
    items.LobbyEntry: "lobby",
    items.Message: "outbox",
    items.ListEntry: "player_tables",
    items.Handle: "handles",
    items.Ranking: "leaderboards",
    items.Restriction: "restrictions",
    items.AuditEntry: "audit",
    Period: "uptime",
}
"""Each row of these is an item as it stands."""
_GATHERED = {"tables", "log", "idempotency_keys", "mentions", "profiles", "results", "shared"}
_NOT_COPIED = {"list_sizes", "rating_counts", "wakeups"}


def dump(path: Path) -> Iterator[Item]:
    if not path.exists():
        raise StoreUnavailable(f"There is no file {path}.")
    try:
        with ExitStack() as stack:
            db = stack.enter_context(_connect(path))
            if 0 < format_of(db, path) < len(STEPS):  # An earlier release may be serving it, so migrate a copy.
                scratch = Path(stack.enter_context(TemporaryDirectory(prefix="cardtable-")), "migrated.db")
                db.execute("VACUUM INTO ?", (str(scratch),))
                db = stack.enter_context(_connect(scratch))
                migrate(db, scratch)
            db.execute("BEGIN")
            if format_of(db, path):
                yield from _items(db)
    except (OSError, sqlite3.Error) as error:
        raise unusable(path, error) from error


def _connect(path: Path) -> closing[Connection]:
    """Not read-only, since such a connection leaves a write-ahead log and its index beside an idle file."""
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", timeout=OPEN_SECONDS, isolation_level=None, uri=True))


def _items(db: Connection) -> Iterator[Item]:
    for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"):
        if name not in {*PLAIN_TABLES.values(), *_GATHERED, *_NOT_COPIED}:
            raise unknown_data(f"the table {name}")
    yield from _shared(db)
    yield from _tables(db)
    for player_id, due, profile in db.execute("SELECT * FROM profiles"):
        results = db.execute("SELECT table_id, time, body FROM results WHERE player_id = ?", (player_id,))
        yield WholePlayer(player_id, due, profile, list(map(ResultRow._make, results)))
    for kind, table in PLAIN_TABLES.items():
        yield from (kind(*row) for row in db.execute(f"SELECT * FROM {table}"))


def _shared(db: Connection) -> Iterator[Item]:
    for kind, name, value, expires in db.execute("SELECT * FROM shared WHERE kind NOT IN (?, ?, ?)", ROOM_PARTS):
        match kind:
            case "value":
                yield items.Value(name, value, expires)
            case "counter":
                yield items.Count(name, value, expires)
            case "position":
                yield items.LastPosition(value)
            case _:
                raise unknown_data(f"shared values of the kind {kind}")


def _tables(db: Connection) -> Iterator[WholeTable]:
    for number, table_id, _, due, stamp, state in db.execute("SELECT * FROM tables"):
        log = db.execute("SELECT entry FROM log WHERE table_number = ? ORDER BY version", (number,))
        keys = db.execute("SELECT key, fingerprint FROM idempotency_keys WHERE table_number = ?", (number,))
        marks = db.execute("SELECT mark FROM mentions WHERE table_id = ?", (table_id,))
        room = db.execute(
            "SELECT kind, value FROM shared WHERE kind IN (?, ?, ?) AND name = ?", (*ROOM_PARTS, table_id)
        )
        yield WholeTable(
            table_id,
            due,
            stamp,
            state,
            [entry for (entry,) in log],
            list(keys),
            [mark for (mark,) in marks],
            dict(room),
        )
