"""The file, and the processes that share it."""

import asyncio
import os
import re
import shlex
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardtable.store import StoreUnavailable, Topic
from cardtable.store.sqlite import database, pubsub
from tests.store.helpers import PROMPTLY, after, change, hears, new_table

PRIVATE = {"tables.db": 0o600, "tables.db-wal": 0o600, "tables.db-shm": 0o600}
WRITER = """
import asyncio, itertools, sys
from cardtable.store import Commit, open_store

async def write(url, table_id):
    store = open_store(url)
    print("ready", flush=True)
    input()
    await store.open(print)
    for n in itertools.count(1):
        expected = b"%d" % (n - 1) if n > 1 else b""
        assert await store.tables.commit(Commit(table_id, expected, b"%d" % n, b"", b"%d" % n, 0))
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


def modes_in(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}


async def test_a_relative_path_gets_its_folder_and_files_that_only_their_user_reads(connect, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    await new_table(await connect("sqlite:///new folder/tables.db"))
    assert modes_in(tmp_path / "new folder") == PRIVATE


async def test_a_restored_file_that_all_may_read_is_made_private_with_its_companions(connect, url, path):
    table = await new_table(await connect(url))
    restored, link = path.with_name("restored"), path.with_name("link.db")
    restored.mkdir()
    for name in PRIVATE:  # `cp`, since closing a file in this process would drop the store's locks on it.
        subprocess.run(["cp", path.with_name(name), restored], check=True)
    (restored / "tables.db-journal").touch()
    for file in restored.iterdir():
        file.chmod(0o664)
    link.symlink_to(restored / "tables.db")
    assert await (await connect(f"sqlite:///{link}")).tables.stamps([table.table_id]) == [table.stamp]
    assert modes_in(restored) == PRIVATE | {"tables.db-journal": 0o600}


async def test_a_file_of_another_user_may_be_shared_with_a_group_but_not_with_all(connect, url, path, monkeypatch):
    def not_the_owner(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "chmod", not_the_owner)
    path.touch()
    os.chmod(path, 0o660)
    await (await connect(url)).close()
    os.chmod(path, 0o666)
    with pytest.raises(StoreUnavailable, match="chmod o="):
        await connect(url)


async def test_the_manuals_backup_is_private_and_whole(connect, url, tmp_path):
    table = await new_table(await connect(url))
    manual = (Path(__file__).parents[3] / "docs" / "storage.md").read_text()
    (command,) = re.findall(r"^\$ (.*sqlite3 .*)", manual, re.MULTILINE)
    program = "import sqlite3, sys; sqlite3.connect(f'file:{sys.argv[2]}?mode=ro', uri=True).execute(sys.argv[3])"
    stand_in = f'sqlite3() {{ {shlex.join([sys.executable, "-c", program])} "$@"; }}'  # Not every machine has it.
    subprocess.run(["sh", "-c", f"{stand_in}; {command}"], cwd=tmp_path, umask=0o022, check=True)
    assert modes_in(tmp_path)["copy.db"] == 0o600
    assert await (await connect(f"sqlite:///{tmp_path}/copy.db")).tables.stamps([table.table_id]) == [table.stamp]


@pytest.fixture
def connections(monkeypatch):
    """Every connection that is made from here on."""
    made, connect = [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **more: made.append(connect(*args, **more)) or made[-1])
    return made


async def test_every_connection_flushes_in_full_and_makes_no_checkpoint_unasked(connect, url, connections):
    await connect(url)
    names = ("synchronous", "fullfsync", "wal_autocheckpoint")
    assert {tuple(db.execute(f"PRAGMA {name}").fetchone()[0] for name in names) for db in connections} == {(2, 1, 0)}


async def test_nobody_can_commit_during_a_checkpoint_and_the_log_stays_short(connect, url, path, connections):
    stores, lock_was_free = [await connect(url), await connect(url)], []

    def watch(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.Connection(path, timeout=0)) as rival:
                try:
                    lock_was_free.append(bool(rival.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    lock_was_free.append(False)

    for db in connections:
        db.set_trace_callback(watch)
    for store in stores * 6:
        await new_table(store, state=bytes(database.LARGEST_LOG_BYTES // 3))
    assert set(lock_was_free) == {False}
    assert Path(f"{path}-wal").stat().st_size < 3 * database.LARGEST_LOG_BYTES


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
        stamp, _, entries, _ = await store.tables.load(name, log_after=0)
        assert int(stamp) >= 20 + len(acknowledged)
        assert entries == [b"%d" % n for n in range(1, int(stamp) + 1)]


async def test_a_held_lock_fails_writes_promptly_and_stops_no_read(connect, url, path):
    store = await connect(url)
    table = await new_table(store)
    with by_hand(path) as other:
        other.execute("BEGIN IMMEDIATE")
        blocked = asyncio.create_task(store.tables.commit(after(table)))
        assert await store.tables.stamps([table.table_id]) == [table.stamp]
        with pytest.raises(StoreUnavailable):
            await asyncio.wait_for(blocked, PROMPTLY)
    assert await store.tables.commit(after(table))


async def test_a_commit_that_fails_halfway_leaves_nothing_and_spares_its_group(connect, url):
    store = await connect(url)
    commits = [change("a"), change("b", entry=["no bytes"]), change("c")]
    a, b, c = await asyncio.gather(*map(store.tables.commit, commits), return_exceptions=True)
    assert (a, type(b), c) == (True, StoreUnavailable, True)
    assert await store.tables.stamps("abc") == [commits[0].stamp, b"", commits[2].stamp]


async def test_a_listener_that_fell_behind_the_kept_wakeups_is_told_to_look_again(connect, url, monkeypatch):
    monkeypatch.setattr(pubsub, "KEPT", 1)
    monkeypatch.setattr(pubsub, "POLL_SECONDS", 0.3)
    monkeypatch.setattr(pubsub, "TRIM_EVERY", 1)
    store, listener = await connect(url), await connect(url)
    await listener.pubsub.subscribe(Topic("table", "table"))
    await asyncio.gather(*(store.tables.commit(change(name)) for name in ["first", "table", *"abcdefgh"]))
    await hears(listener, "table", b"")


@pytest.mark.parametrize(
    ("pragma", "cause"), [("user_version", "has format 99"), ("application_id", "another program")]
)
async def test_a_newer_or_foreign_database_is_left_alone(connect, url, path, pragma, cause):
    await (await connect(url)).close()
    with by_hand(path) as other:
        other.execute(f"PRAGMA {pragma} = 99")
    path.chmod(0o644)
    before = path.read_bytes(), path.stat().st_mode
    with pytest.raises(StoreUnavailable, match=cause):
        await connect(url)
    assert (path.read_bytes(), path.stat().st_mode) == before


@pytest.mark.parametrize(("tail", "cause"), [("", "not a database"), ("/below.db", "can't be used")])
async def test_a_path_that_is_no_database_gets_its_cause(connect, url, path, tail, cause):
    path.write_text("Shopping list\n" * 100)
    with pytest.raises(StoreUnavailable, match=cause):
        await connect(url + tail)


async def test_values_and_counters_expire_by_the_clock_that_was_given(connect, url):
    clock = SimpleNamespace(now_ms=lambda: 0)
    values = (await connect(url, clock=clock)).values
    for now, standing, count in [(0, b"0", 1), (99, b"0", 2), (100, b"100", 1)]:
        clock.now_ms = lambda now=now: now
        assert await values.reserve("name", b"%d" % now, 100) == standing
        assert await values.add_counts({"name": 1}, 100) == {"name": count}
