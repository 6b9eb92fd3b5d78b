"""Makes attempts until one is answered. Every request that changes something is safe to send twice."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing
from typing import Any
from uuid import uuid4

from cardtable.client.errors import CardtableError, Unavailable
from cardtable.client.transport import CallHeaders, Transport

FIRST_CONTACT = 3.0
"""How long to try an address that has never answered, and so is probably wrong."""
_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 2.0

logger = logging.getLogger("cardtable.client")


class Session:
    def __init__(self, transport: Transport, retry_for: float, texts: bool = False) -> None:
        self.transport = transport
        self._texts = texts
        self._retry_for = retry_for
        self._reached = False

    @property
    def patience(self) -> float:
        return self._retry_for if self._reached else min(self._retry_for, FIRST_CONTACT)

    async def call(self, method: str, request: Any, headers: CallHeaders) -> Any:
        outage = _Outage()
        self._complete(request)
        while True:
            try:
                reply = await self.transport.call(method, request, headers)
            except CardtableError as error:
                await self._pause(outage, error)
            else:
                self._reached = True
                return reply

    async def stream(self, method: str, opening: Callable[[], tuple[Any, CallHeaders]]) -> AsyncGenerator[Any, None]:
        """`opening` is asked at each attempt, so that the stream goes on from where it broke, with the newest token."""
        outage = _Outage()
        while True:
            request, headers = opening()
            self._complete(request)
            try:
                async with aclosing(self.transport.stream(method, request, headers)) as replies:
                    async for reply in replies:
                        self._reached, outage = True, _Outage()
                        yield reply
            except CardtableError as error:
                renewed = error.reason == "TOKEN_EXPIRED" and opening()[1].token != headers.token
                if not renewed:
                    await self._pause(outage, error)

    def _complete(self, request: Any) -> None:
        """Where the schema has a request id, all attempts carry the same one, so that the service acts once."""
        if hasattr(request, "request_id") and not request.request_id:
            request.request_id = uuid4().hex
        if self._texts and hasattr(request, "texts"):
            request.texts = True

    async def _pause(self, outage: "_Outage", error: CardtableError) -> None:
        self._reached |= error.reason != "NO_ANSWER"
        error.after_lost_reply = outage.lost_reply
        outage.lost_reply |= isinstance(error, Unavailable) and error.reason != "OVERLOADED"
        pause = next(outage.pauses) + (error.retry_after or 0)
        passes = isinstance(error, Unavailable) or error.reason in ("RATE_LIMITED", "TOO_MUCH_UNREAD")
        if not passes or outage.lasted() + pause > self.patience:
            raise error
        logger.info("Trying again in %.2f s, after %s", pause, error)
        await asyncio.sleep(pause)


class _Outage:
    """A run of failed attempts."""

    def __init__(self) -> None:
        self.lost_reply = False
        self.pauses = backoff()
        self._since: float | None = None

    def lasted(self) -> float:
        self._since = self._since or time.monotonic()
        return time.monotonic() - self._since


def backoff() -> Iterator[float]:
    """Pauses that double, with jitter so that clients don't all return at once."""
    pause = _FIRST_PAUSE
    while True:
        yield pause * _jitter.uniform(0.5, 1)
        pause = min(2 * pause, _LONGEST_PAUSE)


_jitter = random.Random()  # its own, so that a retry does not disturb a bot's seeded choices
