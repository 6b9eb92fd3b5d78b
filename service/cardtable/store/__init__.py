"""Where tables are kept: one small interface, with Redis and SQLite behind it."""

from cardtable.store.base import OPERATION_SECONDS, Commit, Letter, Loaded, Receipt, Store, StoreUnavailable, Waker
from cardtable.store.opening import open_store

__all__ = [
    "OPERATION_SECONDS",
    "Commit",
    "Letter",
    "Loaded",
    "Receipt",
    "Store",
    "StoreUnavailable",
    "Waker",
    "open_store",
]
