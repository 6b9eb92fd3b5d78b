import asyncio
import sqlite3
from contextlib import closing
from random import Random

import pytest

from cardtable.store import open_store
from cardtable.store.sqlite import vacuuming
from tests.support.dumps import found


@pytest.fixture
async def littered(tmp_path):
    """A store, its URL, and the removed players of whom its file has stale copies in spite of `secure_delete`."""
    url, rng = f"sqlite:///{tmp_path}/tables.db", Random(1)
    store = open_store(url)
    await store.open(lambda topic, stamp: None)
    ids = [f"user:{rng.getrandbits(64):016x}" for _ in range(500)]
    rows = [(rng.choice(ids), f"{rng.getrandbits(48):012x}", time) for time in range(10_000)]
    with closing(sqlite3.connect(tmp_path / "tables.db")) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        db.executemany("INSERT INTO player_tables VALUES (?, ?, ?)", rows)
        db.executemany("DELETE FROM player_tables WHERE player_id = ?", zip(ids[:150]))
    yield store, url, ids[:150]
    await store.close()


async def test_a_purge_clears_what_secure_delete_leaves_unless_the_file_is_too_large(littered, monkeypatch, caplog):
    store, url, removed = littered
    with monkeypatch.context() as patch:
        patch.setattr(vacuuming, "LARGEST_FILE_BYTES", 1000)
        await store.purge(removed[0])
    assert found(url, *removed) and "Run VACUUM" in caplog.text
    await asyncio.gather(*map(store.purge, removed[:5]))
    assert not found(url, *removed)
