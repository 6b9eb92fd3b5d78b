"""Play over a WebSocket: one client's commands, relayed onto the streams that the gateway shares."""

import asyncio
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from google.protobuf.message import Message
from websockets.frames import CloseCode

from cardtable.client.link import COMMANDS
from cardtable.client.transport import CallHeaders
from cardtable.gateway import connection, metrics, reasons, watching
from cardtable.gateway.admission import Admission
from cardtable.gateway.calls import call
from cardtable.gateway.drain import Drain
from cardtable.gateway.failures import as_error
from cardtable.gateway.headers import command_headers
from cardtable.gateway.pool import Pool
from cardtable.gateway.routes import ROUTES, Route
from cardtable.gateway.subprotocols import Subprotocol
from cardtable.gateway.traces import log_traced
from cardtable.gateway.websocket import WebSocket
from cardtable.runtime.addresses import subscriber
from cardtable.runtime.fanout import Fanout
from cardtable.runtime.load import COMMANDS_AT_ONCE
from cardtable.runtime.waste import Waste
from cardtable.texts import Kind, Refusal
from cardtable.texts.fields import command_kind
from cardtable.v1.service_pb2 import Command, Notice
from cardtable.v1.views_pb2 import View

MOST_OPEN = 256
"""Commands on one socket."""
_ROUTE_OF = {COMMANDS[route.name]: route for route in ROUTES if route.name in COMMANDS}


@dataclass(frozen=True)
class Shared:
    """What all of a gateway's sockets use."""

    pool: Pool
    drain: Drain
    admission: Admission
    spectators: Fanout
    waste: WeakValueDictionary[str, Waste] = field(default_factory=WeakValueDictionary)


class PlaySocket:
    """Each command has a task. The replies of one turn of the event loop leave in one message."""

    def __init__(self, shared: Shared, socket: WebSocket, subprotocol: Subprotocol, headers: CallHeaders) -> None:
        self._shared, self._socket, self._subprotocol, self._headers = shared, socket, subprotocol, headers
        self._loop = asyncio.get_running_loop()
        self._tasks: dict[asyncio.Task[None], Route] = {}
        self._open: dict[int, asyncio.Task[None]] = {}
        self._replies: list[bytes] = []
        self._flush_due = False
        self._waste = shared.waste.setdefault(subscriber(headers.address), Waste())
        self._wasted = 0
        self._idle_beats = 0

    async def serve(self) -> None:
        self._beat()
        try:
            with metrics.SOCKETS.track_inprogress():
                code, reason = await self._read_until_the_end()
        finally:
            self._next_beat.cancel()
            for task in self._tasks:
                task.cancel()
        self._flush()
        await self._socket.close(code, reason)

    def queue(self, command_id: int, answer: Message | int) -> None:
        self._replies.append(self._subprotocol.reply(command_id, answer))

    def queue_for_spectator(self, command_id: int, view: View) -> None:
        self._replies.append(self._subprotocol.spectators_reply(command_id, view))

    def flush_soon(self) -> None:
        if not self._flush_due:
            self._flush_due = True
            self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        self._flush_due = False
        if self._replies:
            replies, self._replies = self._replies, []
            self._socket.write(self._subprotocol.join(replies), as_text=self._subprotocol.is_text)

    def _beat(self) -> None:
        """A page can't see pings, so it gets empty messages. Only a command counts against a caller's limits."""
        self._next_beat = self._loop.call_later(watching.HEARTBEAT_EVERY, self._beat)
        self._socket.write(self._subprotocol.join([]), as_text=self._subprotocol.is_text)
        self._idle_beats = 0 if self._tasks else self._idle_beats + 1
        if (self._idle_beats - 1) * watching.HEARTBEAT_EVERY >= connection.CLIENT_SECONDS:
            self._closing = self._loop.create_task(self._socket.close(CloseCode.NORMAL_CLOSURE, "IDLE"))

    async def _read_until_the_end(self) -> tuple[int, str]:
        """Returns the code and the reason to close with."""
        try:
            with suppress(TimeoutError):
                async with self._shared.drain.interrupts():
                    while await self._read_message():
                        await self._catch_up()
                    return CloseCode.NORMAL_CLOSURE, ""
        except Refusal as refusal:
            self._refuse(0, refusal, self._headers)
            return CloseCode.INVALID_DATA, refusal.reason.name
        if calls := [task for task, route in self._tasks.items() if not route.streams]:
            await asyncio.wait(calls)
        return CloseCode.SERVICE_RESTART, ""

    async def _read_message(self) -> bool:
        """False once the socket is closed."""
        event: Any = await self._socket.receive()
        if "bytes" not in event:
            return self._socket.is_open  # the handshake's own event comes first
        commands = self._subprotocol.read(event["bytes"])
        self._wasted += not commands
        for count, command in enumerate(commands, 1):
            if isinstance(command, Command):
                self._begin(command)
            else:
                self._refuse(*command, self._headers)
            if not count % COMMANDS_AT_ONCE:
                await asyncio.sleep(0)
                await self._catch_up()
        return self._socket.is_open

    async def _catch_up(self) -> None:
        if self._wasted:
            wasted, self._wasted = self._wasted, 0
            await self._waste.pay_for(wasted)
        await self._socket.writable.wait()

    def _begin(self, command: Command) -> None:
        kind = command.WhichOneof("kind")
        if kind == "cancel":
            if task := self._open.pop(command.cancel, None):
                del self._tasks[task]
                task.cancel()
            else:
                self._wasted += 1
            return
        headers = command_headers(command, self._headers)
        try:
            kind = command_kind(kind, command.id, self._open)
            if len(self._tasks) >= MOST_OPEN:
                raise reasons.TOO_MANY_COMMANDS(limit=MOST_OPEN, retry_after=1)
        except Refusal as refusal:
            self._refuse(command.id, refusal, headers)
            return
        route, request = _ROUTE_OF[kind], getattr(command, kind)
        if kind != "make_move":
            request = copy(request)  # or it would keep in memory the whole message that it came in
        brief = command.brief and kind == "make_move"
        task = self._loop.create_task(self._answer(command.id, route, request, headers, brief))
        self._tasks[task], self._idle_beats = route, 0
        self._open.setdefault(command.id, task)

    async def _answer(self, command_id: int, route: Route, request: Any, headers: CallHeaders, brief: bool) -> None:
        shared = self._shared
        if headers.traceparent:
            log_traced("Took a command", headers.trace_id, headers.traceparent, method=route.name)
        try:
            await shared.admission.turn(headers.token or headers.address, is_move=route.has_body, batched=True)
            if route.streams:
                await _Watch(self, command_id, route.name, request, headers, shared.spectators).keep_open(shared.pool)
            else:
                self.queue(command_id, await call(shared.pool, shared.drain, route, request, headers, brief=brief))
                self.flush_soon()
        except Exception as failure:
            self._refuse(command_id, failure, headers)
        finally:
            task: Any = asyncio.current_task(self._loop)
            self._tasks.pop(task, None)
            if self._open.get(command_id) is task:
                del self._open[command_id]

    def _refuse(self, command_id: int, failure: Exception, headers: CallHeaders) -> None:
        error = as_error(failure, "Play", headers.language, headers.trace_id, headers.traceparent)
        self._wasted += error.code != Kind.UNAVAILABLE.http  # the service's own trouble is not the caller's waste
        self.queue(command_id, error)
        self.flush_soon()


class _Watch(watching.LastingWatch):
    def __init__(
        self, play: PlaySocket, command_id: int, method: str, request: Any, headers: CallHeaders, spectators: Fanout
    ) -> None:
        super().__init__(method, request, headers, spectators, play.flush_soon)
        self._play, self._id = play, command_id

    def _queue(self, message: View | Notice) -> None:
        if self._backlog and isinstance(message, View):
            self._backlog.add(message)
            if not self._backlog.take():
                return
        if self._spectating and isinstance(message, View):
            self._play.queue_for_spectator(self._id, message)
        else:
            self._play.queue(self._id, message)
