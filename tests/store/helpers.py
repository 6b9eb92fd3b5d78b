"""What the store's tests share."""

import asyncio
import os
import secrets
import time
from contextlib import suppress

from cardtable.store import OPERATION_SECONDS, Commit, Receipt, StoreUnavailable

NEVER = 4_000_000_000_000
RECEIPT = Receipt(b"\x00request", b"\xff\r\n\x00")
PROMPTLY = OPERATION_SECONDS + 1.5
"""Generous, for a loaded machine: the point is that a call does not hang."""


def new_id():
    return secrets.token_urlsafe(9)


def change(table_id, expected=b"", **fields):
    return Commit(
        table_id, expected, **{"stamp": os.urandom(8), "state": b"state", "entry": b"entry", "due": NEVER} | fields
    )


def after(previous, **fields):
    return change(previous.table_id, previous.stamp, **fields)


async def committed(store, commit):
    assert await store.commit(commit)
    return commit


async def new_table(store, **fields):
    return await committed(store, change(new_id(), **fields))


async def eventually(condition, seconds=30):
    """Poll a plain or an async condition. A store that is unavailable means "not yet"."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(StoreUnavailable):
            result = condition()
            if result := await result if asyncio.iscoroutine(result) else result:
                return result
        await asyncio.sleep(0.02)
    raise TimeoutError("The condition never held")


async def recovered(store):
    async def takes_writes():
        await store.ping()
        return True

    await eventually(takes_writes)


async def hears(store, topic, stamp):
    await eventually(lambda: (topic, stamp) in store.heard)
