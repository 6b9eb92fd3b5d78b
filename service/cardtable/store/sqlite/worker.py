"""A connection on a thread of its own, so that neither the disk nor a lock stops the event loop."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from cardtable.store.base import OPERATION_SECONDS, StoreUnavailable

T = TypeVar("T")

CALL_SECONDS = OPERATION_SECONDS - 0.1
LARGEST_GROUP = 256


class _Job(NamedTuple):
    work: Callable[[sqlite3.Connection], Any]
    future: asyncio.Future[Any]


class Worker:
    """Runs all waiting jobs in one transaction, so that they share one flush to disk. Nobody is answered before it."""

    def __init__(self, db: sqlite3.Connection, path: Path, *, writes: bool) -> None:
        self._db = db
        self._path = path
        self._begin = "BEGIN IMMEDIATE" if writes else "BEGIN"
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="sqlite", daemon=True)
        self._thread.start()

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        future: asyncio.Future[T] = self._loop.create_future()
        self._jobs.put(_Job(work, future))
        timer = self._loop.call_later(CALL_SECONDS, self._give_up, future)
        try:
            return await future
        finally:
            timer.cancel()

    async def close(self) -> None:
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)

    def _give_up(self, future: asyncio.Future[Any]) -> None:
        self._answer([(future, sqlite3.OperationalError("no answer in time"))])

    def _answer(self, outcomes: list[tuple[asyncio.Future[Any], Any]]) -> None:
        for future, outcome in outcomes:
            if future.done():
                continue
            if isinstance(outcome, sqlite3.Error):
                future.set_exception(unusable(self._path, outcome))
            elif isinstance(outcome, Exception):
                future.set_exception(outcome)
            else:
                future.set_result(outcome)

    # The rest runs on the thread.

    def _serve(self) -> None:
        closing = False
        while not closing:
            waiting = [self._jobs.get()]
            while len(waiting) < LARGEST_GROUP and not self._jobs.empty():
                waiting.append(self._jobs.get())
            closing = None in waiting
            if jobs := [job for job in waiting if job is not None and not job.future.done()]:
                outcomes = zip((job.future for job in jobs), self._transact(jobs), strict=True)
                self._loop.call_soon_threadsafe(self._answer, list(outcomes))
        self._db.close()

    def _transact(self, jobs: list[_Job]) -> list[Any]:
        try:
            with self._db:
                self._db.execute(self._begin)
                return [job.work(self._db) for job in jobs]
        except sqlite3.OperationalError as error:  # The lock or the disk, which is the same for all.
            return [error] * len(jobs)
        except Exception as error:  # One job's own fault. All was rolled back, so each can run again alone.
            return [error] if len(jobs) == 1 else [self._transact([job])[0] for job in jobs]


def unusable(path: Path, error: Exception) -> StoreUnavailable:
    return StoreUnavailable(f"The SQLite file {path} can't be used: {getattr(error, 'strerror', None) or error}.")
