"""One gRPC connection to the service, with the one Play stream that all its callers share.

Both the Python client and the REST gateway call the service through this.
"""

import asyncio
import itertools
import logging
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2

from cardtable.client.errors import CardtableError, as_exception, closed, from_status, no_answer, too_large
from cardtable.client.transport import DEAD_AFTER, CallHeaders
from cardtable.v1.service_pb2 import Command, Error, PlayRequest, Reply
from cardtable.v1.service_pb2_grpc import TableServiceStub

Listener = Callable[[Any], None]

HEALTH_TIMEOUT = 1.5

# The service ends a stream that brings it more than 1 MiB or 1,000 commands in a message, and takes 16 KiB of headers.
LARGEST_REQUEST = 1024 * 1024
LARGEST_BATCH = 64 * 1024  # of commands, and so of one; far below the limit, so that none holds up the others
LARGEST_HEADERS = 15 * 1024
MOST_COMMANDS = 1000

COMMANDS = {
    "MakeMove": "make_move",
    "GetView": "get_view",
    "WatchTable": "watch_table",
    "WatchPlayer": "watch_player",
}
_LAST_ID = 2**32 - 1
_UNARY_GRACE = 20.0  # seconds that unary calls may outlast the stream: a node that drains still answers them
_NO_ANSWER = ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED", "INTERNAL", "UNKNOWN")
_CHANNEL_OPTIONS = (
    ("grpc.max_receive_message_length", -1),  # or one large reply would end the stream for everyone
    ("grpc.use_local_subchannel_pool", 1),  # or a new channel would get the old one's dead connection
)

logger = logging.getLogger("cardtable.client")


class Link:
    """Makes single attempts at calls, and raises `CardtableError`. It sets no time limit on a call.

    Nothing that one caller sends or gets may end the stream for the others: what is too large is refused here.
    A link does not reconnect. Once `broken`, it has failed its open commands, and its owner makes a new one.
    `on_change` is called when it becomes `connected` or `broken`.
    """

    def __init__(
        self,
        address: str,
        credentials: grpc.ChannelCredentials | None,
        options: Sequence[tuple[str, object]] = (),
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self.address = address
        self.connected = False
        self.broken = asyncio.Event()
        self.failure: Callable[[], CardtableError] = closed
        """Makes the error that each caller gets once the link is broken."""
        self.messages_heard = 0
        if credentials:
            self._channel = grpc.aio.secure_channel(address, credentials, (*_CHANNEL_OPTIONS, *options))
        else:
            self._channel = grpc.aio.insecure_channel(address, (*_CHANNEL_OPTIONS, *options))
        self._on_change = on_change
        self._stub = TableServiceStub(self._channel)
        self._unary_calls: set[grpc.aio.Call] = set()
        self._open_commands: dict[int, tuple[asyncio.Future[Any], Listener | None]] = {}
        self._ids = itertools.count()
        self._unsent: deque[Command] = deque()
        self._has_unsent = asyncio.Event()
        self._stream = self._stub.Play()
        self._reader = asyncio.create_task(self._read())

    async def call(self, method: str, request: Any, headers: CallHeaders, *, brief: bool = False) -> Any:
        """Moves and views go over the stream, and the rest as unary calls. A `brief` move gives just the version."""
        if method in COMMANDS:
            return await self._command(method, request, headers, brief=brief)
        pairs = headers.pairs()
        if sum(len(value) for _, value in pairs) > LARGEST_HEADERS:
            raise too_large("headers", f"{LARGEST_HEADERS} B")
        if request.ByteSize() > LARGEST_REQUEST:
            raise too_large("request", f"{LARGEST_REQUEST} B")
        return await self._unary(getattr(self._stub, method), request, metadata=pairs)

    async def watch(self, method: str, request: Any, headers: CallHeaders, listener: Listener) -> None:
        """Gives each view or notice to the listener. It ends only by raising: its error, or the listener's."""
        await self._command(method, request, headers, listener)

    async def check_health(self) -> bytes:
        """The standard health check's reply, unparsed. Raises TimeoutError if the service says nothing at all."""
        async with asyncio.timeout(HEALTH_TIMEOUT):
            reply: bytes = await self._unary(self._channel.unary_unary("/grpc.health.v1.Health/Check"), b"")
        return reply

    def give_up(self, cause: str) -> None:
        """For a service that is frozen or cut off: everything under way fails now."""
        self._break(partial(no_answer, self.address, cause))
        self._cancel_calls()

    async def close(self) -> None:
        self._break(closed)
        self._cancel_calls()
        await asyncio.wait([self._reader])

    async def _unary(self, send: Callable[..., Any], request: Any, **options: Any) -> Any:
        if self.broken.is_set():
            raise self.failure()
        call = send(request, **options)
        self._unary_calls.add(call)
        try:
            return await call
        except grpc.aio.AioRpcError as failure:
            raise self._error_of(failure) from None
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise self.failure() from None  # the link cancelled the call; nobody cancelled its caller
        finally:
            self._unary_calls.discard(call)

    async def _command(
        self, method: str, request: Any, headers: CallHeaders, listener: Listener | None = None, *, brief: bool = False
    ) -> Any:
        if self.broken.is_set():
            raise self.failure()
        command = Command(**headers._asdict(), **{COMMANDS[method]: request}, brief=brief)
        if command.ByteSize() > LARGEST_BATCH:
            raise too_large("request", f"{LARGEST_BATCH} B")
        outcome = asyncio.get_running_loop().create_future()
        command_id = self._send(command)
        del command  # a watch would keep it in memory for hours
        self._open_commands[command_id] = outcome, listener
        try:
            return await outcome
        finally:
            if self._open_commands.pop(command_id, None):  # the service still has it open
                self._send(Command(cancel=command_id))

    def _send(self, command: Command) -> int:
        """The commands of one turn of the event loop travel in one message."""
        while not command.id or command.id in self._open_commands:
            command.id = next(self._ids) % _LAST_ID + 1
        self._unsent.append(command)
        self._has_unsent.set()
        return command.id

    async def _write(self) -> None:
        with suppress(grpc.aio.AioRpcError, asyncio.InvalidStateError):  # the stream ended; the reader learns why
            while await self._has_unsent.wait():
                self._has_unsent.clear()
                while self._unsent:
                    await self._stream.write(PlayRequest(commands=self._take_batch()))

    def _take_batch(self) -> list[Command]:
        batch = [self._unsent.popleft()]
        room = LARGEST_BATCH - batch[0].ByteSize()
        while self._unsent and len(batch) < MOST_COMMANDS and (room := room - self._unsent[0].ByteSize()) >= 0:
            batch.append(self._unsent.popleft())
        return batch

    async def _read(self) -> None:
        """Hands out replies until the stream ends, and then closes the channel."""
        writer = asyncio.create_task(self._write())
        now = asyncio.get_running_loop().time
        cause = "it ended the stream"
        try:
            async with asyncio.timeout(DEAD_AFTER) as silence:
                async for response in self._stream:
                    silence.reschedule(now() + DEAD_AFTER)
                    self.messages_heard += 1
                    if not self.connected and not self.broken.is_set():
                        logger.info("Connected to the service at %s", self.address)
                        self.connected = True
                        self._on_change()
                    for reply in response.replies[:]:  # a slice is quicker to loop over than the field
                        self._deliver(reply)
        except TimeoutError:
            self.give_up("its heartbeats stopped")
        except grpc.aio.AioRpcError as failure:
            cause = failure.details() or failure.code().name
            if self._error_of(failure).reason == "TOO_MANY_STREAMS":
                self._break(partial(self._error_of, failure))
        finally:
            self._break(partial(no_answer, self.address, cause))
            writer.cancel()
            self._stream.cancel()
            await self._channel.close(grace=_UNARY_GRACE if self._unary_calls else None)

    def _deliver(self, reply: Reply) -> None:
        outcome, listener = self._open_commands.get(reply.id, (None, None))
        if outcome is None or outcome.done():  # its caller has left
            return
        if reply.HasField("error"):
            del self._open_commands[reply.id]
            outcome.set_exception(as_exception(reply.error))
        elif listener is None:
            del self._open_commands[reply.id]
            outcome.set_result(reply.accepted or reply.view)
        else:
            try:
                listener(reply.notice if reply.HasField("notice") else reply.view)
            except Exception as failure:  # it ends that watch, and not the stream
                outcome.set_exception(failure)

    def _break(self, failure: Callable[[], CardtableError]) -> None:
        if self.broken.is_set():
            return
        self.failure, self.connected = failure, False
        self.broken.set()
        self._on_change()
        while self._open_commands:
            _, (outcome, _) = self._open_commands.popitem()
            if not outcome.done():
                outcome.set_exception(failure())

    def _cancel_calls(self) -> None:
        for call in (self._stream, *self._unary_calls):
            call.cancel()

    def _error_of(self, failure: grpc.aio.AioRpcError) -> CardtableError:
        """The service's own errors have an ErrorInfo. Those without come from gRPC or from a proxy."""
        status, message = failure.code().name, failure.details() or ""
        packed = next((value for key, value in failure.trailing_metadata() or () if key.endswith("details-bin")), b"")
        info = error_details_pb2.ErrorInfo()
        if any(detail.Unpack(info) for detail in status_pb2.Status.FromString(packed).details):
            return as_exception(Error(status=status, reason=info.reason, message=message, metadata=info.metadata))
        return no_answer(self.address, message) if status in _NO_ANSWER else from_status(status, status, message)
