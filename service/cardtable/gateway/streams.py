"""A watch as server-sent events."""

import asyncio
import contextvars
import logging
from collections.abc import AsyncGenerator, Callable
from copy import copy
from typing import Any

from cardtable.client import CardtableError
from cardtable.client.transport import CallHeaders
from cardtable.gateway import metrics
from cardtable.gateway.drain import Drain
from cardtable.gateway.json_out import to_json, to_spectators_json
from cardtable.gateway.pool import Pool
from cardtable.gateway.watching import HEARTBEAT_EVERY, LastingWatch
from cardtable.runtime.fanout import Fanout
from cardtable.texts import Refusal
from cardtable.v1.service_pb2 import Notice
from cardtable.v1.views_pb2 import View

MOST_MISSED_EVENTS = 2000
MOST_MISSED_NOTICES = 500
MOST_MISSED_BYTES = 512 * 1024
"""Of compact updates. They wait one by one, since each builds on the last."""

_OPENING = b"retry: 1000\n"  # how soon an EventSource comes back, in milliseconds

logger = logging.getLogger(__name__)


class _TooSlow(Exception):
    """The client has missed more than is kept for it."""


class EventStream(LastingWatch):
    """One client's stream. A task keeps the watch open and queues its replies as frames, which `chunks` yields."""

    def __init__(
        self, method: str, request: Any, headers: CallHeaders, hang_up: Callable[[], None], spectators: Fanout
    ) -> None:
        self._news = asyncio.Event()
        super().__init__(method, request, headers, spectators, self._news.set)
        self._hang_up = hang_up
        self._frames: list[bytes] = []
        self._compact_bytes = 0  # in `_frames`
        self._blocked = False  # the client has yet to take the last chunk

    async def chunks(self, pool: Pool, drain: Drain) -> AsyncGenerator[bytes, None]:
        """The body. A watch that can't begin raises before the first chunk, so that it can be a plain HTTP error."""
        # An empty context, or the task and its callback would keep Flask's request in memory for the stream's life.
        context = contextvars.Context()
        watching = asyncio.create_task(self._keep_watching(pool, drain), context=context)
        watching.add_done_callback(self._end, context=context)
        metrics.STREAMS.inc()
        try:
            await self._news.wait()
            if not self._began:
                watching.result()
            self._frames.insert(0, _OPENING)
            while self._frames or not watching.done():
                self._news.clear()
                if self._frames:
                    self._blocked = True
                    yield self._take_frames()
                    self._blocked = False
                    self._queue_backlog()
                else:
                    await self._news.wait()
        finally:
            metrics.STREAMS.dec()
            watching.cancel()

    def _take_frames(self) -> bytes:
        frames, self._frames, self._compact_bytes = self._frames, [], 0
        return b"".join(frames)

    async def _keep_watching(self, pool: Pool, drain: Drain) -> None:
        self._next_beat = asyncio.get_running_loop().call_later(HEARTBEAT_EVERY, self._beat)
        try:
            async with drain.interrupts():
                await self.keep_open(pool)
        finally:
            self._next_beat.cancel()

    def _queue(self, message: View | Notice) -> None:
        too_slow = self._queue_view(message) if isinstance(message, View) else self._queue_notice(message)
        if too_slow and self._blocked:
            metrics.DROPPED.inc()
            raise _TooSlow

    def _queue_view(self, view: View) -> bool:
        """Whether too much waits now."""
        if self._backlog:
            # A view that has to wait is copied, or it would keep in memory the whole batch that it came in.
            self._backlog.add(copy(view) if self._blocked else view)
            self._queue_backlog()
            return self._backlog.skipped_events > MOST_MISSED_EVENTS
        self._frames.append(frame := self._frame_of(view))
        self._compact_bytes += len(frame)
        return self._compact_bytes > MOST_MISSED_BYTES

    def _queue_notice(self, notice: Notice) -> bool:
        """Whether too many wait now."""
        self._frames.append(b"id: %b\ndata: %b\n\n" % (notice.cursor.encode(), to_json(notice)))
        return len(self._frames) > MOST_MISSED_NOTICES

    def _queue_backlog(self) -> None:
        if self._backlog and not self._blocked and (view := self._backlog.take()):
            self._frames.append(self._frame_of(view))

    def _frame_of(self, view: View) -> bytes:
        data = to_spectators_json(view) if self._spectating else to_json(view)
        return b"id: %d-%b\ndata: %b\n\n" % (view.version, view.stamp.encode(), data)

    def _beat(self) -> None:
        self._next_beat = asyncio.get_running_loop().call_later(HEARTBEAT_EVERY, self._beat)
        if self._began and not self._blocked:
            self._frames.append(b": heartbeat\n\n")
            self._news.set()

    def _end(self, watching: asyncio.Task[None]) -> None:
        """The watch is over. The client reconnects, and gets either a new stream or the cause as an HTTP error."""
        if watching.cancelled():  # by `chunks`, which has ended already
            return
        if not isinstance(cause := watching.exception(), CardtableError | Refusal | TimeoutError | _TooSlow):
            logger.error("%s failed", self._method, exc_info=cause)
        if self._blocked:
            self._hang_up()
        self._news.set()
