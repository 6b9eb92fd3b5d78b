"""The time, behind one class so that a test can put its own in its place."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Protocol

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

TOLERATED_MS = 2000
"""A machine's clock that is further off than this is logged."""

log = logging.getLogger(__name__)


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """Starts at the machine's time, and keeps to the store's once it `follow`s that, however the machine's is set.

    Times are Unix milliseconds, as they are stored; waits are seconds.
    """

    def __init__(self) -> None:
        self._offset_ns = time.time_ns() - time.monotonic_ns()
        self._machine_is_off = False

    def now_ms(self) -> int:
        return (time.monotonic_ns() + self._offset_ns) // 1_000_000

    async def follow(self, store_time: Callable[[], Awaitable[int]]) -> None:
        """Move by the least that agrees with the store's answer, so that a slow answer disturbs nothing."""
        asked = time.monotonic_ns()
        told = await store_time() * 1_000_000
        lowest, highest = told - time.monotonic_ns(), told + 1_000_000 - asked
        self._offset_ns = min(max(self._offset_ns, lowest), highest)
        ahead = time.time_ns() // 1_000_000 - self.now_ms()
        was_off, self._machine_is_off = self._machine_is_off, abs(ahead) > TOLERATED_MS
        if self._machine_is_off and not was_off:
            side = "ahead of" if ahead > 0 else "behind"
            log.warning("This machine's clock is %.0f s %s the store's. The store's is used.", abs(ahead) / 1000, side)

    def elapsed(self) -> float:
        """Seconds from some fixed moment. Unlike `now_ms`, it never jumps."""
        return time.monotonic()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


def duration(ms: int) -> Duration:
    return Duration(seconds=ms // 1000, nanos=ms % 1000 * 1_000_000)


def timestamp(ms: int | None) -> Timestamp | None:
    return None if ms is None else Timestamp(seconds=ms // 1000, nanos=ms % 1000 * 1_000_000)


def time_text(ms: int) -> str:
    """As JSON has a `Timestamp`."""
    moment = timestamp(ms)
    assert moment is not None
    return moment.ToJsonString()
