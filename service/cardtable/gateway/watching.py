"""A client's watch on the shared Play stream, which outlives the node that it began on."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cardtable.client import LimitExceeded, Unavailable
from cardtable.client.backlog import Backlog
from cardtable.client.link import Link
from cardtable.client.session import backoff
from cardtable.client.transport import CallHeaders
from cardtable.gateway import calls
from cardtable.gateway.pool import Pool
from cardtable.runtime.fanout import Fanout
from cardtable.texts import Refusal
from cardtable.texts.reasons import OVERLOADED
from cardtable.v1.service_pb2 import NOTICE_KIND_HEARTBEAT, Notice, WatchTableRequest
from cardtable.v1.views_pb2 import ROLE_SPECTATOR, View

HEARTBEAT_EVERY = 15.0
OUTAGE = 30.0
"""How long an open watch tries to resume. Then it ends, so that its client can try another gateway."""


class LastingWatch(ABC):
    """Keeps a watch open, and its request at the last thing heard. A subclass carries the messages to the client.

    Whole views must go through `_backlog`, which keeps the request for them, and drops what a resumption repeats.
    """

    def __init__(
        self, method: str, request: Any, headers: CallHeaders, spectators: Fanout, wake: Callable[[], None]
    ) -> None:
        """`wake` is called when something has been queued: at once for a player, and in turn for a spectator."""
        self._method, self._request, self._headers = method, request, headers
        self._spectators, self._wake = spectators, wake
        self._backlog = Backlog(request) if isinstance(request, WatchTableRequest) and not request.compact else None
        self._spectating = False
        self._began = False
        self._deadline = asyncio.timeout(calls.TIMEOUT)  # runs only while no node answers

    @abstractmethod
    def _queue(self, message: View | Notice) -> None:
        """What this raises ends the watch."""

    async def keep_open(self, pool: Pool) -> None:
        """Opens the watch, and opens it again after each break. Ends only by raising."""
        table_id = getattr(self._request, "table_id", "")
        async with self._deadline:
            link = await pool.send(self._watch, table_id, repeatable=True)
            while True:
                if self._deadline.when() is None:  # an outage begins
                    self._deadline.reschedule(asyncio.get_running_loop().time() + OUTAGE)
                    pauses = backoff()
                await asyncio.sleep(next(pauses))
                with suppress(Refusal):  # no node is there yet
                    link = await self._watch(await pool.pick(table_id, avoid=[link]))

    async def _watch(self, link: Link) -> Link:
        """Watches on one node. Returns its link if the watch has begun, and may go on elsewhere or later."""
        try:
            await link.watch(self._method, self._request, self._headers, self._hear)
        except (Unavailable, LimitExceeded) as failure:
            if not self._began:
                raise
            if failure.reason == OVERLOADED.name:
                await asyncio.sleep(failure.retry_after or 0)
        return link

    def _hear(self, message: View | Notice) -> None:
        if self._deadline.when() is not None and not self._deadline.expired():
            self._deadline.reschedule(None)
        request = self._request
        if isinstance(message, View):
            if role := message.role:  # a compact update has none, unless it has changed
                self._spectating = role == ROLE_SPECTATOR
            if not self._backlog:
                request.after, request.stamp = message.version, message.stamp
                if request.cursor and message.cursor:
                    request.cursor = message.cursor
        else:
            request.cursor = message.cursor
            if message.kind == NOTICE_KIND_HEARTBEAT and self._began:
                return
        self._queue(message)
        if self._began and self._spectating:
            self._spectators.call(request.table_id, self._wake)
        else:
            self._began = True
            self._wake()
