"""The embedded store: one SQLite file, which the processes of one machine may share."""

from cardtable.store.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
