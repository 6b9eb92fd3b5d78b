"""Wake-ups between processes. SQLite has none, so writers leave them in a short table that listeners poll."""

import asyncio
import secrets
from contextlib import suppress
from sqlite3 import Connection

from cardtable.store.base import StoreUnavailable, Waker
from cardtable.store.sqlite.worker import Worker

POLL_SECONDS = 0.02
KEPT = 4096
TRIM_EVERY = 256


class Wakeups:
    def __init__(self, reader: Worker, waker: Waker) -> None:
        self._reader = reader
        self._waker = waker
        self._origin = secrets.randbits(63)
        self._topics: set[str] = set()
        self._listening = asyncio.Event()
        self._heard = 0
        self._data_version: int | None = None
        self._polling = asyncio.create_task(self._poll())

    async def close(self) -> None:
        self._polling.cancel()
        await asyncio.wait([self._polling])

    def post(self, db: Connection, topic: str, stamp: bytes = b"") -> None:
        """Part of the writer's transaction. One with a stamp is a commit's, which its own store need not hear."""
        row = (topic, stamp, self._origin if stamp else None)
        number = db.execute("INSERT INTO wakeups (topic, stamp, origin) VALUES (?, ?, ?)", row).lastrowid or 0
        if number % TRIM_EVERY == 0:
            db.execute("DELETE FROM wakeups WHERE number <= ?", (number - KEPT,))

    async def subscribe(self, topic: str) -> None:
        if not self._topics:
            latest = await self._reader.run(_latest)
            if not self._topics:  # Nobody was listening, so all before now is of no interest.
                self._heard = latest
        self._topics.add(topic)
        self._listening.set()

    def unsubscribe(self, topic: str) -> None:
        self._topics.discard(topic)
        if not self._topics:
            self._listening.clear()

    async def _poll(self) -> None:
        loop = asyncio.get_running_loop()
        while await self._listening.wait():
            await asyncio.sleep(POLL_SECONDS)
            with suppress(StoreUnavailable):
                self._data_version, latest, news = await self._reader.run(self._read_news)
                if latest - self._heard > KEPT:
                    news = [(topic, b"") for topic in self._topics]
                self._heard = max(self._heard, latest)
                for topic, stamp in news:
                    if topic in self._topics:
                        loop.call_soon(self._waker, topic, stamp)

    def _read_news(self, db: Connection) -> tuple[int, int, list[tuple[str, bytes]]]:
        (data_version,) = db.execute("PRAGMA data_version").fetchone()
        if data_version == self._data_version:
            return data_version, self._heard, []
        query = "SELECT topic, stamp FROM wakeups WHERE number > ? AND origin IS NOT ? ORDER BY number"
        return data_version, _latest(db), db.execute(query, (self._heard, self._origin)).fetchall()


def _latest(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(number), 0) FROM wakeups").fetchone()[0])
