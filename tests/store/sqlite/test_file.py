"""The file, and the processes that share it."""

import asyncio
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from cardtable.store import StoreUnavailable
from cardtable.store.sqlite import wakeups
from tests.store.helpers import PROMPTLY, after, change, hears, new_table

WRITER = """
import asyncio, itertools, sys
from cardtable.store import Commit, open_store

async def write(url, table_id):
    store = open_store(url)
    print("ready", flush=True)
    input()
    await store.open(print)
    for n in itertools.count(1):
        assert await store.commit(Commit(table_id, b"%d" % (n - 1) if n > 1 else b"", b"%d" % n, b"", b"%d" % n, 0))
        print(n, flush=True)
        await asyncio.sleep(0.002)

asyncio.run(write(*sys.argv[1:]))
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tables.db"


@pytest.fixture
def url(path):
    return f"sqlite:///{path}"


def by_hand(path):
    return closing(sqlite3.connect(path, isolation_level=None))


async def test_a_relative_path_gets_its_folder_and_files_that_only_their_user_reads(connect, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    await new_table(await connect("sqlite:///new folder/tables.db"))
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "new folder").iterdir()}
    assert modes == {"tables.db": 0o600, "tables.db-wal": 0o600, "tables.db-shm": 0o600}


async def test_processes_make_one_file_together_and_kill_9_loses_no_acknowledged_commit(connect, url):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    writers = {
        name: await asyncio.create_subprocess_exec(sys.executable, "-c", WRITER, url, name, **pipes) for name in "abcd"
    }
    try:
        for writer in writers.values():
            assert await writer.stdout.readline() == b"ready\n"
        for writer in writers.values():
            writer.stdin.write(b"\n")
        for writer in writers.values():
            await writer.stdout.readuntil(b"\n20\n")
    finally:
        for writer in writers.values():
            writer.kill()
    printed = {name: (await writer.communicate())[0].split() for name, writer in writers.items()}
    store = await connect(url)
    for name, acknowledged in printed.items():
        stamp, _, entries, _ = await store.load(name, log_after=0)
        assert int(stamp) >= 20 + len(acknowledged)
        assert entries == [b"%d" % n for n in range(1, int(stamp) + 1)]


async def test_a_held_lock_fails_writes_promptly_and_stops_no_read(connect, url, path):
    store = await connect(url)
    table = await new_table(store)
    with by_hand(path) as other:
        other.execute("BEGIN IMMEDIATE")
        blocked = asyncio.create_task(store.commit(after(table)))
        assert await store.stamps([table.table_id]) == [table.stamp]
        with pytest.raises(StoreUnavailable):
            await asyncio.wait_for(blocked, PROMPTLY)
    assert await store.commit(after(table))


async def test_a_commit_that_fails_halfway_leaves_nothing_and_spares_its_group(connect, url):
    store = await connect(url)
    commits = [change("a"), change("b", entry=None), change("c")]
    a, b, c = await asyncio.gather(*map(store.commit, commits), return_exceptions=True)
    assert (a, type(b), c) == (True, StoreUnavailable, True)
    assert await store.stamps("abc") == [commits[0].stamp, b"", commits[2].stamp]


async def test_a_listener_that_fell_behind_the_kept_wakeups_is_told_to_look_again(connect, url, monkeypatch):
    monkeypatch.setattr(wakeups, "KEPT", 1)
    monkeypatch.setattr(wakeups, "POLL_SECONDS", 0.3)
    monkeypatch.setattr(wakeups, "TRIM_EVERY", 1)
    store, listener = await connect(url), await connect(url)
    await listener.subscribe("table")
    await asyncio.gather(*(store.commit(change(name)) for name in ["first", "table", *"abcdefgh"]))
    await hears(listener, "table", b"")


@pytest.mark.parametrize(
    ("pragma", "cause"), [("user_version", "has format 99"), ("application_id", "another program")]
)
async def test_a_newer_or_foreign_database_is_left_alone(connect, url, path, pragma, cause):
    await (await connect(url)).close()
    with by_hand(path) as other:
        other.execute(f"PRAGMA {pragma} = 99")
    before = path.read_bytes()
    with pytest.raises(StoreUnavailable, match=cause):
        await connect(url)
    assert path.read_bytes() == before


@pytest.mark.parametrize(("tail", "cause"), [("", "not a database"), ("/below.db", "can't be used")])
async def test_a_path_that_is_no_database_gets_its_cause(connect, url, path, tail, cause):
    path.write_text("Shopping list\n" * 100)
    with pytest.raises(StoreUnavailable, match=cause):
        await connect(url + tail)
