"""One Play stream: commands in, replies out, and all that is ready together in one message."""

import asyncio
import logging
import time
from collections import OrderedDict, deque
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from typing import Any

from cardtable.client.link import COMMANDS, MOST_COMMANDS
from cardtable.identity.caller import Caller
from cardtable.rpc import outcomes
from cardtable.rpc.abandon import abandon
from cardtable.rpc.admission import Admission, Origin
from cardtable.rpc.handlers import Handlers
from cardtable.rpc.play_budget import PlayBudget
from cardtable.rpc.watches import HEARTBEAT_SECONDS, Watch
from cardtable.runtime.load import COMMANDS_AT_ONCE
from cardtable.runtime.outage import Outage
from cardtable.runtime.tracing import read_traceparent
from cardtable.runtime.wire import frame, framed
from cardtable.texts import Refusal
from cardtable.texts.fields import command_kind
from cardtable.texts.reasons import TOO_LARGE, UNAVAILABLE
from cardtable.v1 import service_pb2 as pb

MOST_MOVES = 10_000
"""With this many under way, the stream is not read."""
_METHODS = {kind: method for method, kind in COMMANDS.items()}
_REPLIES = pb.PlayResponse.REPLIES_FIELD_NUMBER


class _Watching:
    """A watch on this stream. Its view is built only when the stream can take it."""

    __slots__ = ("ended", "field", "head", "watch")

    def __init__(self, command_id: int, field: int) -> None:
        self.head = pb.Reply(id=command_id).SerializeToString()
        self.field = field
        self.watch: Watch
        self.ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()


class PlayStream:
    def __init__(
        self, handlers: Handlers, admission: Admission, budget: PlayBudget, context: Any, origin: Origin
    ) -> None:
        self._handlers = handlers
        self._admission = admission
        self._budget = budget
        self._context = context
        self._origin = origin
        self._replies: deque[tuple[bytes, str]] = deque()
        """Each with the account that it is charged to, if it is a view."""
        self._news: OrderedDict[_Watching, None] = OrderedDict()
        self._moves: set[asyncio.Task[None]] = set()
        self._open: dict[int, asyncio.Task[None]] = {}
        self._loop = asyncio.get_running_loop()
        self._idle: asyncio.Future[None] | None = None
        self._written = asyncio.Event()
        self._beat_due = True
        self._closing = False
        self._failure: Exception | None = None

    async def serve(self) -> None:
        """Raises the failure that ends the stream, if there is one."""
        helpers = [asyncio.create_task(self._read()), asyncio.create_task(self._beat())]
        try:
            await self._write()
        finally:
            for task in (*helpers, *self._moves, *self._open.values()):
                abandon(task)
        if self._failure:
            raise self._failure

    def drain(self) -> None:
        self._close(UNAVAILABLE(retry_after=0))

    def _close(self, failure: Exception | None) -> None:
        """Take no more commands. With a failure, end as soon as the moves under way are answered."""
        self._closing, self._failure = True, self._failure or failure
        self._wake()

    async def _read(self) -> None:
        try:
            while not self._closing and await self._read_message():
                await self._catch_up()
        except Exception as failure:
            with suppress(Refusal):  # charge it, as any other refusal is
                self._admission.admit(self._origin, needs_token=False)
            self._close(failure)
        else:
            self._close(None)

    async def _read_message(self) -> bool:
        """False at the end of the client's side."""
        if not isinstance(data := await self._context.read(), bytes):
            return False
        commands = outcomes.parse(pb.PlayRequest, data).commands
        if len(commands) > MOST_COMMANDS:
            raise TOO_LARGE(field="commands", limit=MOST_COMMANDS)
        self._budget.wasted += not commands
        for count, command in enumerate(commands, 1):
            if self._closing:
                break
            self._begin(command)
            if not count % COMMANDS_AT_ONCE:
                await asyncio.sleep(0)
                await self._catch_up()
        return True

    async def _catch_up(self) -> None:
        if self._budget.wasted:
            await self._budget.pay_for_waste()
        while self._budget.full or len(self._moves) > MOST_MOVES:
            self._written.clear()
            await self._written.wait()

    async def _write(self) -> None:
        while True:
            if not (self._replies or self._news or self._beat_due):
                if self._closing and not self._moves and (self._failure or not self._open):
                    return
                self._idle = self._loop.create_future()
                await self._idle
            message = self._gather()
            if message or self._beat_due:
                self._beat_due = False
                self._budget.hold(len(message))
                await self._context.write(message)
                self._budget.hold(-len(message))
                self._written.set()
            if self._failure:
                self._news.clear()

    def _wake(self) -> None:
        """Get the writer going. An `asyncio.Event` would do, at several times the cost."""
        idle, self._idle = self._idle, None
        if idle and not idle.done():
            idle.set_result(None)

    def _gather(self) -> bytes:
        parts, room = [], self._budget.message_bytes
        while self._replies and room > 0:
            reply, account = self._replies.popleft()
            self._budget.hold(-len(reply), account)
            parts.append(reply)
            room -= len(reply)
        while self._news and room > 0:
            watching, _ = self._news.popitem(last=False)
            try:
                for message in watching.watch.take():
                    size = len(message)
                    head = watching.head + frame(watching.field, size)
                    parts += frame(_REPLIES, len(head) + size), head, message
                    room -= size
            except Exception as failure:
                if not watching.ended.done():
                    watching.ended.set_exception(failure)
        return b"".join(parts)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._beat_due = True
            self._wake()

    def _begin(self, command: pb.Command) -> None:
        kind = command.WhichOneof("kind")
        if kind == "cancel":
            if not (task := self._open.pop(command.cancel, None)):
                self._budget.wasted += 1
            elif abandon(task):
                self._moves.discard(task)
                self._wake()
            return
        own, token = self._origin, command.token
        origin = Origin(
            token or own.token,
            command.player or ("" if token else own.player),
            command.language[:200] or own.language,
            command.address[:200] if own.from_gateway and command.address else own.address,
            command.trace_id[:200] or own.trace_id,
            read_traceparent(command.traceparent) or own.traceparent,
        )
        if kind == "make_move":
            task = self._loop.create_task(self._move(command, origin))
            self._moves.add(task)
            self._open.setdefault(command.id, task)
            return
        try:
            request = self._request_of(command, kind, origin)
        except Refusal as refusal:
            self._refuse(command.id, "Play", origin, refusal)
            return
        task = self._open[command.id] = asyncio.create_task(self._answer(command.id, _METHODS[kind], request, origin))
        task.add_done_callback(partial(self._ended, command.id))

    def _request_of(self, command: pb.Command, kind: str | None, origin: Origin) -> Any:
        """A copy, or it would keep in memory the whole message that it came in."""
        try:
            request = getattr(command, command_kind(kind, command.id, self._open))
            return outcomes.parse(type(request), request.SerializeToString())
        except Refusal:
            self._admission.admit(origin, needs_token=False)  # charge it, as any other refusal is
            raise

    def _turn(self, caller: Caller, origin: Origin, *, is_move: bool) -> Awaitable[None]:
        """A gateway's callers each take their turn. Any other stream takes one, so its moves keep their order."""
        relayed = origin.address != self._origin.address
        return self._handlers.queue.turn(origin.account(caller) if relayed else id(self), is_move=is_move, batched=True)

    async def _move(self, command: pb.Command, origin: Origin) -> None:
        began, request = time.perf_counter(), command.make_move
        try:
            caller = self._admission.admit(origin)
            await self._turn(caller, origin, is_move=True)
            if command.brief:
                update = await self._handlers.move(caller, request)
                self._reply(pb.Reply(id=command.id, accepted=update.table.version).SerializeToString())
            else:
                self._budget.check(caller.player_id)
                caller = origin.asking(caller, request)
                self._reply_with_view(command.id, await self._handlers.MakeMove(caller, request), caller.player_id)
            outcomes.succeeded("MakeMove", origin, began, request.table_id, logging.DEBUG)
        except Exception as failure:
            self._refuse(command.id, "MakeMove", origin, failure, request.table_id)
        finally:
            task: Any = asyncio.current_task(self._loop)
            self._moves.discard(task)
            self._ended(command.id, task)

    async def _answer(self, command_id: int, method: str, request: Any, origin: Origin) -> None:
        try:
            if method == "GetView":
                await self._get_view(command_id, request, origin)
            else:
                await self._watch(command_id, method, request, origin)
        except Exception as failure:
            self._refuse(command_id, method, origin, failure)

    async def _get_view(self, command_id: int, request: pb.GetViewRequest, origin: Origin) -> None:
        began, caller = time.perf_counter(), self._admission.admit(origin, needs_token=False)
        account = origin.account(caller)
        async with self._admission.read(caller, origin, request):
            await self._turn(caller, origin, is_move=False)
            self._budget.check(account)
            view = await self._handlers.GetView(origin.asking(caller, request), request)
        self._budget.check(account)  # again, since many long polls may end at once
        self._reply_with_view(command_id, view, account)
        outcomes.succeeded("GetView", origin, began, request.table_id, logging.DEBUG)

    async def _watch(self, command_id: int, method: str, request: Any, origin: Origin) -> None:
        began, of_table = time.perf_counter(), method == "WatchTable"
        caller = await self._admission.admit_watcher(origin, needs_token=not of_table)
        caller = origin.asking(caller, request)
        watching = _Watching(command_id, pb.Reply.VIEW_FIELD_NUMBER if of_table else pb.Reply.NOTICE_FIELD_NUMBER)
        notify = partial(self._notify, watching)
        async with self._admission.stream(caller, origin):
            await self._turn(caller, origin, is_move=False)
            async with getattr(self._handlers, method)(caller, request, notify) as watching.watch:
                outcomes.succeeded(method, origin, began, getattr(request, "table_id", ""), logging.DEBUG)
                notify()
                try:
                    await watching.ended
                finally:
                    self._news.pop(watching, None)

    def _notify(self, watching: _Watching) -> None:
        self._news[watching] = None
        if self._idle:
            self._wake()

    def _reply(self, reply: bytes, account: str = "") -> None:
        reply = framed(_REPLIES, reply)
        self._replies.append((reply, account))
        self._budget.hold(len(reply), account)
        self._wake()

    def _reply_with_view(self, command_id: int, view: bytes, account: str) -> None:
        self._reply(pb.Reply(id=command_id).SerializeToString() + framed(pb.Reply.VIEW_FIELD_NUMBER, view), account)

    def _refuse(self, command_id: int, method: str, origin: Origin, failure: Exception, table_id: str = "") -> None:
        self._budget.wasted += not isinstance(failure, Outage)  # the node's own trouble is not the caller's waste
        error = outcomes.failed(method, origin, failure, table_id)
        self._reply(pb.Reply(id=command_id, error=error).SerializeToString())

    def _ended(self, command_id: int, task: asyncio.Task[None]) -> None:
        if self._open.get(command_id) is task:
            del self._open[command_id]
        if self._closing:
            self._wake()
