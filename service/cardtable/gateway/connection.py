"""What ASGI leaves out: deadlines for a slow client, hanging up, and a JSON error for what is not HTTP."""

import asyncio
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any, Protocol

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from cardtable.gateway.failures import error_body
from cardtable.gateway.screen import MOST_PIPELINED, Screen
from cardtable.runtime import descriptors
from cardtable.texts import Refusal

CLIENT_SECONDS = 75
"""For a request's head, for its body, and for taking the reply."""
KEY = "cardtable.connection"
_CHECK_EVERY = 10.0
_RESERVE_SECONDS = 1.0


class Client(Protocol):
    """An HTTP connection, or the WebSocket that it has become."""

    def hang_up(self) -> None: ...


class Connection(asyncio.Protocol):
    """Stands between a socket and uvicorn's protocol, of which it uses only the `asyncio.Protocol` methods.

    The app finds it under `KEY`, in the scope's state and the environ.
    """

    def __init__(self, all_open: set[Client], keep_alive: float, app_state: dict[str, Any], **arguments: Any) -> None:
        self.lost = False
        self._all_open = all_open
        self._server: asyncio.Protocol = HttpToolsProtocol(app_state=app_state | {KEY: self}, **arguments)
        self._screen = Screen()
        self._deadline = time.monotonic() + CLIENT_SECONDS
        self._keep_alive = keep_alive
        self._idle_until = 0.0
        """Between requests, it stands in for the deadline once the client has taken the reply."""
        self._cancel_if_lost: asyncio.Task[Any] | None = None

    def hang_up(self) -> None:
        """Aborts, since closing would wait for ever to flush to a client that does not read."""
        self._transport.abort()

    def hand_over(self) -> None:
        """The socket lives on as a WebSocket. Given a cause, uvicorn's protocol lets go of it without closing it."""
        self.connection_lost(ConnectionError())
        del self._server

    def hang_up_in(self, seconds: float) -> None:
        """Replaces the deadline."""
        self._deadline, self._idle_until = time.monotonic() + seconds, 0

    @contextmanager
    def answering(self) -> Iterator[None]:
        """From a whole request to the end of its answer. It is cancelled if the client leaves, and so is its call."""
        self.hang_up_in(math.inf)
        self._cancel_if_lost = asyncio.current_task()
        try:
            yield
        except asyncio.CancelledError:
            if not self.lost:
                raise
        finally:
            self._cancel_if_lost = None
            self._screen.unanswered -= 1
            self.hang_up_in(CLIENT_SECONDS)
            self._idle_until = time.monotonic() + self._keep_alive

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport
        self._all_open.add(self)
        self.on_reserve: bool = transport.get_extra_info("socket").fileno() >= descriptors.for_clients()
        """Whether it has one of the last file descriptors. It gets one short answer: a probe's, or a refusal."""
        if self.on_reserve:
            asyncio.get_running_loop().call_later(_RESERVE_SECONDS, self.hang_up)
        self._server.connection_made(transport)
        self._check_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost = True
        self._all_open.discard(self)
        self._next_check.cancel()
        self._screen.close()
        self._server.connection_lost(exc)
        if self._cancel_if_lost:
            self._cancel_if_lost.cancel()

    def data_received(self, data: bytes) -> None:
        if self._idle_until:
            self.hang_up_in(CLIENT_SECONDS)
        try:
            passed = self._screen.feed(data)
        except Refusal as refusal:
            self._refuse(refusal)
            return
        if self._screen.unanswered > MOST_PIPELINED:
            self.hang_up()
        elif passed:
            self._server.data_received(passed)

    def pause_writing(self) -> None:
        self._server.pause_writing()

    def resume_writing(self) -> None:
        self._server.resume_writing()

    def _check_deadline(self) -> None:
        """The deadline moves several times a request, and a new timer for each move would cost more than this."""
        idle_until = 0 if self._transport.get_write_buffer_size() else self._idle_until
        left = max(self._deadline, idle_until) - time.monotonic()
        then = self._check_deadline if left > 0 else self.hang_up
        self._next_check = asyncio.get_running_loop().call_later(min(left, _CHECK_EVERY), then)

    def _refuse(self, refusal: Refusal) -> None:
        error = refusal.to_error()
        body = error_body(error)
        head = f"HTTP/1.1 {error.code} {HTTPStatus(error.code).phrase}\r\ncontent-type: application/json\r\n"
        self._transport.write(f"{head}content-length: {len(body)}\r\nconnection: close\r\n\r\n".encode() + body)
        self._transport.close()
