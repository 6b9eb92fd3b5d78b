"""From a URL to a store."""

from pathlib import Path
from typing import TYPE_CHECKING

from cardtable.runtime.clock import Clock
from cardtable.store.sqlite import SqliteStore

if TYPE_CHECKING:
    from cardtable.store.redis import RedisStore


def open_store(
    url: str, *, wait_replicas: int | None = None, throwaway: bool = False, clock: Clock | None = None
) -> "RedisStore | SqliteStore":
    """The store that a URL names, not yet connected. A `ValueError` says what is wrong, and never quotes a password.

    Without `wait_replicas`, the wait follows the replicas that Redis has. `throwaway` admits a Redis that loses tables.
    """
    if wait_replicas is not None and wait_replicas < 0:
        raise ValueError("The number of replicas to wait for can't be negative.")
    scheme, separator, rest = url.strip().partition("://")
    scheme = scheme.lower() if separator else ""
    if scheme != "sqlite":
        from cardtable.store.redis import SCHEME, RedisStore, settings_from  # imported late, since redis loads slowly

        if redis_scheme := SCHEME.fullmatch(scheme):
            return RedisStore(settings_from(redis_scheme, rest), wait_replicas, throwaway)
        raise ValueError(
            "A store URL starts with sqlite:///, unix://, redis://, redis+sentinel:// or redis+cluster://. "
            "Write rediss for TLS. Valkey may be valkey or valkeys."
        )
    if wait_replicas:
        raise ValueError("SQLite has no replicas to wait for. Use Redis, or leave out --wait-replicas.")
    if not rest.startswith("/") or rest.endswith("/") or rest == "/:memory:":
        raise ValueError("A SQLite URL names a file: sqlite:///relative/tables.db or sqlite:////absolute/tables.db.")
    return SqliteStore(Path(rest[1:]).expanduser().absolute(), clock or Clock())
