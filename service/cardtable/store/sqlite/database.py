"""The file's connections. Each has a thread of its own, so that neither the disk nor a lock stops the event loop."""

import asyncio
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar

from cardtable.store.interfaces import TIMEOUT_SECONDS, StoreUnavailable
from cardtable.store.sqlite.migrations import APPLICATION_ID, migrate

T = TypeVar("T")

LOCK_SECONDS = 1.0
OPEN_SECONDS = 60.0
"""Long enough for another process to migrate a large file."""
OPEN_PAUSE_SECONDS = 0.02
LARGEST_GROUP = 256
LARGEST_LOG_BYTES = 4 * 1024 * 1024
EMPTYING_TRIES, EMPTYING_PAUSE_SECONDS = 40, 0.025
FILE_SUFFIXES = ("", "-wal", "-shm", "-journal")
SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",  # On macOS a plain fsync leaves the data in the drive's cache.
    "secure_delete = ON",  # Overwrites what is removed, so that an erased player is not left in free space.
    "temp_store = MEMORY",  # A VACUUM makes a copy, and a container may have no folder for it.
    "wal_autocheckpoint = 0",  # See `_WriterThread`.
    f"journal_size_limit = {LARGEST_LOG_BYTES}",
)


class Database:
    """Runs functions in transactions. Reads have their own connection, so that they never wait for a write."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._reader: _ConnectionThread | None = None
        self._writer: _WriterThread | None = None

    async def open(self) -> None:
        try:
            writing, reading, copying = await asyncio.to_thread(lambda: [_connect(self._path) for _ in range(3)])
        except (OSError, sqlite3.Error) as error:
            raise unusable(self._path, error) from error
        self._writer = _WriterThread(writing, copying, _companion(self._path, "-wal"))
        self._reader = _ConnectionThread(reading, "BEGIN")

    async def close(self) -> None:
        threads = (self._reader, self._writer)
        self._reader = self._writer = None
        for thread in filter(None, threads):
            await thread.close()

    async def read(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._reader, work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        return await self._run(self._writer, work)

    async def select(self, query: str, *values: object) -> list[Any]:
        return await self.read(lambda db: db.execute(query, values).fetchall())

    async def change(self, statement: str, *values: object) -> None:
        await self.write(lambda db: db.execute(statement, values).rowcount)

    async def vacuum(self) -> None:
        """Write the whole file anew. Other writes wait for that, so it has no time limit of its own."""
        if writer := self._writer:
            await self.write(writer.vacuum_afterwards)
            if await writer.submit(lambda _: writer.was_vacuumed) is True:
                return
        raise unusable(self._path, "it can't be vacuumed")

    async def empty_log(self) -> None:
        """Leave no earlier state of any page in the write-ahead log. A reader or another writer can delay that."""
        for _ in range(EMPTYING_TRIES):
            if writer := self._writer:
                await self.write(writer.empty_log_afterwards)
                if await self.write(lambda _: writer.log_was_emptied):
                    return
            await asyncio.sleep(EMPTYING_PAUSE_SECONDS)
        raise unusable(self._path, "its write-ahead log is in use")

    async def _run(self, thread: "_ConnectionThread | None", work: Callable[[Connection], T]) -> T:
        if thread is None:
            raise StoreUnavailable("The store is not open.")
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                outcome: T | Exception = await thread.submit(work)
        except TimeoutError:
            raise unusable(self._path, "no answer in time") from None
        if isinstance(outcome, Exception):
            raise unusable(self._path, outcome) if isinstance(outcome, sqlite3.Error) else outcome
        return outcome


def unusable(path: Path, cause: object) -> StoreUnavailable:
    return StoreUnavailable(f"The SQLite file {path} can't be used: {getattr(cause, 'strerror', None) or cause}.")


def _connect(path: Path) -> Connection:
    """Several processes may do this to a new file at once."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(FileExistsError):  # Closing an existing file would drop this process's locks on it.
        path.touch(mode=0o600, exist_ok=False)
    db = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    deadline = time.monotonic() + OPEN_SECONDS
    while True:
        try:
            for setting in SETTINGS:
                db.execute(f"PRAGMA {setting}").fetchall()
            migrate(db, path)
            _make_private(path)
            db.execute("PRAGMA journal_mode = WAL").fetchone()  # This does not wait for a lock by itself.
            return db
        except (OSError, sqlite3.Error, StoreUnavailable) as error:
            if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                db.close()
                raise
            time.sleep(OPEN_PAUSE_SECONDS)


def _companion(path: Path, suffix: str) -> Path:
    return Path(f"{path.resolve()}{suffix}")


def _make_private(path: Path) -> None:
    """The files hold hidden cards and the token secret, and a restored copy is often readable by all."""
    for file in (_companion(path, suffix) for suffix in FILE_SUFFIXES):
        with suppress(FileNotFoundError):
            mode = file.stat().st_mode
            with suppress(PermissionError):  # Its owner may have shared it with a group that this user is in.
                file.chmod(mode & 0o700)
            if file.stat().st_mode & 0o007:
                raise StoreUnavailable(f"{file} is open to all users. Have its owner run: chmod o= {file}")


class _Job(NamedTuple):
    work: Callable[[Connection], Any]
    future: asyncio.Future[Any]


class _ConnectionThread:
    """Runs all waiting jobs in one transaction, so that they share one flush to disk. Nobody is answered before it."""

    def __init__(self, db: Connection, begin: str) -> None:
        self._db = db
        self._begin = begin
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="sqlite", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[Connection], Any]) -> asyncio.Future[Any]:
        """The future's result is what the work returned or raised."""
        job = _Job(work, self._loop.create_future())
        self._jobs.put(job)
        return job.future

    async def close(self) -> None:
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)

    def _answer(self, jobs: list[_Job], outcomes: list[Any]) -> None:
        for job, outcome in zip(jobs, outcomes, strict=True):
            if not job.future.done():
                job.future.set_result(outcome)

    # The rest runs on the thread.

    def _serve(self) -> None:
        ending = False
        while not ending:
            waiting = [self._jobs.get()]
            while len(waiting) < LARGEST_GROUP and not self._jobs.empty():
                waiting.append(self._jobs.get())
            ending = None in waiting
            if jobs := [job for job in waiting if job is not None and not job.future.done()]:
                self._loop.call_soon_threadsafe(self._answer, jobs, self._transact(jobs))
                self._after_transaction()
        self._db.close()

    def _after_transaction(self) -> None:
        pass

    def _transact(self, jobs: list[_Job]) -> list[Any]:
        try:
            with self._db:
                self._db.execute(self._begin)
                return [job.work(self._db) for job in jobs]
        except sqlite3.OperationalError as error:  # The lock or the disk, which is the same for all.
            return [error] * len(jobs)
        except Exception as error:  # One job's own fault. All was rolled back, so each can run again alone.
            return [error] if len(jobs) == 1 else [self._transact([job])[0] for job in jobs]


class _WriterThread(_ConnectionThread):
    """Also makes the checkpoints, which copy the write-ahead log into the file.

    Before SQLite 3.51.3, a checkpoint that overlaps another connection's commit can corrupt the file (the WAL-reset
    bug). So a second connection makes each checkpoint while this one holds the write lock. SQLite's own blocking
    checkpoints would not do: when they can't get that lock, they go ahead without it.
    """

    def __init__(self, db: Connection, copying: Connection, log: Path) -> None:
        self._copying = copying
        self._log = log
        self._to_empty = self.log_was_emptied = self._to_vacuum = self.was_vacuumed = False
        super().__init__(db, "BEGIN IMMEDIATE")

    def _serve(self) -> None:
        with closing(self._copying):
            super()._serve()

    def empty_log_afterwards(self, db: Connection) -> None:
        self._to_empty, self.log_was_emptied = True, False

    def vacuum_afterwards(self, db: Connection) -> None:
        self._to_vacuum, self.was_vacuumed = True, False

    def _after_transaction(self) -> None:
        if self._to_vacuum:
            self._to_vacuum = False
            with suppress(sqlite3.Error):
                self._db.execute("VACUUM")
                self.was_vacuumed = True
        to_empty, self._to_empty = self._to_empty, False
        with suppress(OSError, sqlite3.Error):  # The next write tries again.
            if to_empty or self._log.stat().st_size > LARGEST_LOG_BYTES:
                with self._db:
                    self._db.execute(self._begin)
                    self._copying.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            if to_empty:
                self.log_was_emptied = self._restart_log()

    def _restart_log(self) -> bool:
        """After a whole checkpoint, the next write begins the log again and cuts it to size. This one is of a page."""
        self._db.execute("PRAGMA journal_size_limit = 0").fetchall()
        try:
            self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        finally:
            self._db.execute(f"PRAGMA journal_size_limit = {LARGEST_LOG_BYTES}").fetchall()
        [(page_bytes,)] = self._db.execute("PRAGMA page_size").fetchall()
        return bool(self._log.stat().st_size < 2 * page_bytes)
