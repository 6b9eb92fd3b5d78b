"""uvicorn's WebSocket protocol, with the bounds that it lacks, and a way to write without a task."""

import asyncio
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

from cardtable.gateway import connection, metrics

PING_SECONDS = 20.0
"""Between pings, and for the answer to one."""
MOST_UNREAD_BYTES = 1024 * 1024
MOST_WAITING = 1024
"""Messages that wait for the app, or fragments of one message. Empty ones count against no limit in bytes."""
_CLOSING_SECONDS = 10.0


class _Inbox:
    """As much of an `asyncio.Queue` as one reader needs. That takes 3 KB, and there is one for each socket."""

    __slots__ = ("_arrival", "_events")

    def __init__(self) -> None:
        self._events: list[Any] = []
        self._arrival: asyncio.Future[None] | None = None

    def qsize(self) -> int:
        return len(self._events)

    def empty(self) -> bool:
        return not self._events

    def put_nowait(self, event: Any) -> None:
        self._events.append(event)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> Any:
        if not self._events:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._events.pop(0)


class WebSocket(WebSocketsSansIOProtocol):
    """Takes over from a `Connection`, also under `connection.KEY`. The app gets every message as bytes."""

    def __init__(self, all_open: set[connection.Client], app_state: dict[str, Any], **arguments: Any) -> None:
        before: connection.Connection = app_state[connection.KEY]
        before.hand_over()
        super().__init__(app_state=app_state | {connection.KEY: self}, **arguments)
        self.queue = _Inbox()  # type: ignore[assignment]
        self.on_reserve = before.on_reserve
        self._all_open = all_open
        self._deadline: asyncio.TimerHandle | None = None
        all_open.add(self)

    @property
    def is_open(self) -> bool:
        return self.conn.state is State.OPEN and not self.transport.is_closing()

    def hang_up(self) -> None:
        self.transport.abort()

    def write(self, message: bytes, *, as_text: bool) -> None:
        """Never waits. A client that has left too much unread is disconnected instead, and resumes."""
        if self.is_open and not self._drop_if_behind():
            (self.conn.send_text if as_text else self.conn.send_binary)(message)
            self.transport.writelines(self.conn.data_to_send())

    async def close(self, code: int, reason: str = "") -> None:
        if self.is_open:
            await self.send({"type": "websocket.close", "code": code, "reason": reason})

    def start_keepalive(self) -> None:
        super().start_keepalive()
        # The handshake is over, and a socket may be idle for hours. The parser keeps the request, cookies and all.
        self.request.headers.clear()
        del self.request, self.response
        self.scope["headers"] = ()

    def keepalive_timeout(self) -> None:
        self.hang_up()  # uvicorn would close, which waits for ever to flush to a peer that is gone

    def shutdown(self) -> None:
        """The app closes the socket, once it has answered the moves under way."""

    def send_receive_event_to_app(self) -> None:
        """Stops reading only when a message is left unread, where uvicorn spends two system calls on each message.

        Text is not decoded, since uvicorn would log a traceback for each message that is not UTF-8.
        """
        message, self.frames = b"".join(self.frames), []
        if self.close_sent:
            return
        if not (self.read_paused or self.queue.empty()):
            self.read_paused = True
            self.transport.pause_reading()
        self.queue.put_nowait({"type": "websocket.receive", "bytes": message})

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.queue.qsize() > MOST_WAITING or len(self.frames) > MOST_WAITING:
            self.hang_up()
        self._drop_if_behind()  # pongs pile up too

    def pause_writing(self) -> None:
        super().pause_writing()
        self._hang_up_in(connection.CLIENT_SECONDS)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._hang_up_in(None if self.is_open else _CLOSING_SECONDS)

    def on_task_complete(self, task: asyncio.Task[None]) -> None:
        super().on_task_complete(task)
        self._hang_up_in(None if self.disconnected else _CLOSING_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._all_open.discard(self)
        self._hang_up_in(None)

    def _hang_up_in(self, seconds: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None if seconds is None else self.loop.call_later(seconds, self.hang_up)

    def _drop_if_behind(self) -> bool:
        behind = not self.writable.is_set() and self.transport.get_write_buffer_size() > MOST_UNREAD_BYTES
        if behind:
            metrics.DROPPED.inc()
            self.hang_up()
        return behind
