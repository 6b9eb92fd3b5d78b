"""Batching. A command costs redis-py several times as much alone as in a batch, so all callers share a connection."""

import asyncio
from typing import Any

from hiredis import pack_command
from redis import BusyLoadingError, ResponseError
from redis.asyncio import ConnectionPool

from cardtable.store.interfaces import StoreUnavailable
from cardtable.store.redis.connections import explain
from cardtable.store.redis.scripts import Command
from cardtable.store.redis.settings import Address

REPLY_SECONDS = 1.25
SECOND_LOOK_SECONDS = 0.05
"""After a pause of this process, replies may be lying there unread when their time is up."""
OPENING_SECONDS = 4.0
"""A connection takes several round trips to open, so a node that is short of CPU needs longer than for a reply."""

_Batch = list[tuple[Command, asyncio.Future[Any]]]


class Broken(StoreUnavailable):
    """The connection failed, and a new one may do better. The command may have been carried out."""


class NotSent(Broken):
    """The command certainly did nothing."""


class Link:
    """Sends the commands that have gathered in one write, while the next batch gathers.

    It never sends a command twice, and once closed it stays closed. A failure is a future's result, not its exception.
    """

    reply_seconds = REPLY_SECONDS

    def __init__(self, address: Address, pool: ConnectionPool) -> None:
        self.address = address
        self.closed = False
        self._connection = pool.make_connection()
        self._loop = asyncio.get_running_loop()
        self._gathering: _Batch = []
        self._in_flight: _Batch = []
        self._timer: asyncio.TimerHandle
        """Of the gathering batch."""
        self._opening_until = self._loop.time() + OPENING_SECONDS
        self._has_work = asyncio.Event()
        self.task = asyncio.create_task(self._serve())

    def send(self, command: Command) -> asyncio.Future[Any]:
        """The reply, Redis's error or a `StoreUnavailable`, after `reply_seconds` or so at most."""
        future = self._loop.create_future()
        if not self._gathering:
            self._timer = self._loop.call_later(
                self.reply_seconds, self._loop.call_later, SECOND_LOOK_SECONDS, self._expire, self._gathering
            )
            self._has_work.set()
        self._gathering.append((command, future))
        if self.closed:
            self.close()
        return future

    def close(self, why: str = "closed the connection") -> None:
        if not self.closed:
            self.closed = True
            self.task.cancel()
        self._fail(self._in_flight, Broken, why)
        self._fail(self._gathering, NotSent, why)

    def _fail(self, batch: _Batch, failure: type[Broken], why: str) -> None:
        _answer(batch, [failure(f"Redis at {self.address} {why}.") for _ in batch])

    async def _serve(self) -> None:
        try:
            await self._has_work.wait()
            await self._open()
            self._opening_until = 0
            while await self._has_work.wait():
                await self._check()
                batch, timer = self._gathering, self._timer
                self._in_flight, self._gathering = batch, []
                self._has_work.clear()
                _answer(batch, await self._exchange([command for command, _ in batch]))
                timer.cancel()
        except Exception as error:
            self.close(explain(error))
        finally:
            await self._connection.disconnect(nowait=True)

    def _expire(self, batch: _Batch) -> None:
        advice = "" if self._connection.is_connected else "; check the address and its TLS settings"
        why = f"did not answer in time{advice}"
        if self._loop.time() < self._opening_until:
            self._fail(batch, NotSent, why)
            self._has_work.clear()
        elif batch:
            self.close(why)

    async def _open(self) -> None:
        await self._connection.connect()

    async def _check(self) -> None:
        """Finds out before the write whether Redis has hung up, which then leaves no outcome in doubt."""
        await asyncio.sleep(0)  # Lets the loop read the socket.
        await self._connection.can_read()

    async def _exchange(self, commands: list[Command]) -> list[Any]:
        # This is the packer that redis-py uses, without its check of each argument, which costs more than the packing.
        packed = b"".join(map(pack_command, commands))  # type: ignore[arg-type]  # its stub allows one argument
        await self._connection.send_packed_command(packed)
        replies = []
        for _ in commands:
            try:
                replies.append(await self._connection.read_response(disconnect_on_error=False))
            except (ResponseError, BusyLoadingError) as error:
                replies.append(error)
        return replies


def _answer(batch: _Batch, replies: list[Any]) -> None:
    """Leaves the batch empty."""
    for (_, future), reply in zip(batch, replies, strict=True):
        if not future.done():
            future.set_result(reply)
    batch.clear()
