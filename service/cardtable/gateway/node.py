"""One service node: its channel, its health, and the one Play stream that all of this gateway's callers share."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import grpc
from google.protobuf.message import Message
from grpc_health.v1 import health_pb2, health_pb2_grpc

from cardtable.gateway import metrics
from cardtable.v1.service_pb2 import Command, PlayRequest, Reply
from cardtable.v1.service_pb2_grpc import TableServiceStub

Listener = Callable[[Reply | None], None]
"""Hears a command's replies, and None if the stream broke."""

CHECK_EVERY = 1.0
CHECK_TIMEOUT = 1.5
_SILENT_CHECKS = 3  # a node that says nothing through this many health checks is frozen or cut off
_REOPEN_AFTER = 0.1
_BATCH_COMMANDS = 1000
_BATCH_BYTES = 64 * 1024
_IDS = 2**32 - 1

logger = logging.getLogger(__name__)


class Interrupted(Exception):
    """The node went away before it answered."""


class Node:
    def __init__(self, address: str, channel: grpc.aio.Channel, on_change: Callable[[], None]) -> None:
        self.address = address
        self._stub = TableServiceStub(channel)
        self.connected = False
        self.serving = False
        self._channel = channel
        self._on_change = on_change
        self._listeners: dict[int, Listener] = {}
        self._unary_calls: set[grpc.aio.Call] = set()
        self._outbox: deque[Command] = deque()
        self._has_mail = asyncio.Event()
        self._last_id = 0
        self._silent_checks = 0
        self._session: asyncio.Task[None] | None = None
        self._tasks = [asyncio.create_task(self._keep_playing()), asyncio.create_task(self._keep_checking())]

    async def unary(self, method: str, request: Message, metadata: object, timeout: float) -> Message:
        call = getattr(self._stub, method)(request, metadata=metadata, timeout=timeout)
        self._unary_calls.add(call)
        try:
            reply: Message = await call
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            raise Interrupted from None  # the call was cancelled, and not its caller
        finally:
            self._unary_calls.discard(call)
        return reply

    def open(self, command: Command, listener: Listener) -> int:
        """Sends a command with the others of this loop tick. Its id stays in use until `forget` or `cancel`."""
        command.id = command_id = self._free_id()
        self._listeners[command_id] = listener
        self._post(command)
        return command_id

    def forget(self, command_id: int) -> None:
        self._listeners.pop(command_id, None)

    def cancel(self, command_id: int) -> None:
        if self._listeners.pop(command_id, None):
            self._post(Command(id=self._free_id(), cancel=command_id))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._channel.close()

    def _free_id(self) -> int:
        while True:
            self._last_id = self._last_id % _IDS + 1
            if self._last_id not in self._listeners:
                return self._last_id

    def _post(self, command: Command) -> None:
        self._outbox.append(command)
        self._has_mail.set()

    async def _keep_playing(self) -> None:
        while True:
            self._session = asyncio.create_task(self._play())
            (outcome,) = await asyncio.gather(self._session, return_exceptions=True)
            if isinstance(outcome, Exception) and not isinstance(outcome, grpc.RpcError):
                logger.error("The Play stream to %s failed", self.address, exc_info=outcome)
            await asyncio.sleep(_REOPEN_AFTER)

    async def _play(self) -> None:
        call = self._stub.Play(wait_for_ready=True)
        writer = asyncio.create_task(self._write(call))
        try:
            async for response in call:
                self._silent_checks = 0
                if not self.connected:
                    self._opened()
                for reply in response.replies[:]:
                    if listener := self._listeners.get(reply.id):
                        listener(reply)
        finally:
            writer.cancel()
            call.cancel()
            if self.connected:
                self._broke()

    async def _write(self, call: Any) -> None:
        with suppress(grpc.RpcError, asyncio.InvalidStateError):  # the reader hears of it too
            while True:
                await self._has_mail.wait()
                self._has_mail.clear()
                while self._outbox:
                    await call.write(self._batch())

    def _batch(self) -> PlayRequest:
        commands = [self._outbox.popleft()]
        room = _BATCH_BYTES - commands[0].ByteSize() if self._outbox else 0
        while self._outbox and len(commands) < _BATCH_COMMANDS and (room := room - self._outbox[0].ByteSize()) > 0:
            commands.append(self._outbox.popleft())
        return PlayRequest(commands=commands)

    def _opened(self) -> None:
        logger.info("Connected to the service at %s", self.address)
        metrics.NODES.inc()
        self.connected = True
        self._on_change()

    def _broke(self) -> None:
        logger.info("Disconnected from the service at %s", self.address)
        metrics.NODES.dec()
        self.connected = False
        self._on_change()
        self._outbox.clear()
        listeners, self._listeners = self._listeners, {}
        for listener in listeners.values():
            listener(None)

    async def _keep_checking(self) -> None:
        health: Any = health_pb2_grpc.HealthStub(self._channel)
        reachable = True
        while True:
            try:
                reply = await health.Check(health_pb2.HealthCheckRequest(), timeout=CHECK_TIMEOUT)
            except grpc.aio.AioRpcError as error:
                if reachable:
                    logger.warning("The service at %s does not answer: %s", self.address, error.details())
                self.serving = reachable = False
                if error.code() is grpc.StatusCode.DEADLINE_EXCEEDED:
                    self._note_silence()
            else:
                self.serving, reachable = reply.status == health_pb2.HealthCheckResponse.SERVING, True
                self._silent_checks = 0
            self._on_change()
            await asyncio.sleep(CHECK_EVERY if self.serving else CHECK_EVERY / 4)  # so that recovery shows soon

    def _note_silence(self) -> None:
        self._silent_checks += 1
        if self._silent_checks >= _SILENT_CHECKS and self.connected and self._session:
            self._session.cancel()
            for call in self._unary_calls:
                call.cancel()
