"""Work that follows from a change to a table. It is written in the change's own commit, so a crash can't lose it."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar, Generic, TypeVar

import msgspec
from prometheus_client import Gauge

from cardtable.runtime.clock import Clock
from cardtable.runtime.periodic import Periodic
from cardtable.store import Outbox, OutboxMessage, StoreUnavailable
from cardtable.tables.table import Table

M = TypeVar("M", bound=msgspec.Struct)

CONCURRENCY = 32
POLL_SECONDS = 1.0
COUNT_SECONDS = 5.0
STOP_SECONDS = 2.0
_REST_SECONDS = 0.02  # between claims, so that a busy node does not make one for each move

log = logging.getLogger(__name__)
BACKLOG = Gauge("cardtable_outbox_backlog", "Messages in the store that are yet to be handled", ["consumer"])


class Consumer(ABC, Generic[M]):
    """One queue of the outbox: which messages a change puts in it, and what is done with each.

    Any node may handle any message, at least once and in any order, so `handle` must bear repeats. A message that a
    node claimed and did not settle comes due again when its lease ends.
    """

    name: ClassVar[str]
    message_type: type[M]
    lease_ms: ClassVar[int]
    at_once: ClassVar[bool] = False
    """The node that commits a message holds its first lease, and handles it before it replies."""

    def __init__(self, outbox: Outbox, clock: Clock) -> None:
        self._outbox = outbox
        self._clock = clock
        self._concurrency = CONCURRENCY
        self._paused_until = 0
        self._handling = 0
        self._slot_freed = asyncio.Event()
        self._under_way: dict[asyncio.Task[None], OutboxMessage] = {}
        self._backlog = False
        self._claiming = Periodic(self.name, self.claim, every=POLL_SECONDS, rest=_REST_SECONDS)
        self._counting = Periodic(f"{self.name} backlog", self.count, every=COUNT_SECONDS)
        self._counted = BACKLOG.labels(self.name)

    @abstractmethod
    def messages(self, before: Table, table: Table | None, now: int) -> Sequence[M]:
        """What a change puts in the queue. `table` is None if it is being removed."""

    @abstractmethod
    async def handle(self, message: M) -> int | None:
        """Returns when to try again, or None if the message is done with."""

    def prepare(self, before: Table, table: Table | None, now: int) -> list[tuple[OutboxMessage, int]]:
        """The messages as a commit takes them."""
        if not (messages := self.messages(before, table, now)):
            return []
        due = now + self.lease_ms if self.at_once else 0
        return [(OutboxMessage(self.name, before.setup.id, msgspec.json.encode(each)), due) for each in messages]

    async def committed(self, stored: OutboxMessage) -> None:
        if self.at_once:
            await self._process(stored)
        else:
            self._claiming.hurry()

    def slow_down(self, pause_until: int = 0) -> None:
        """Handle half as many messages at a time. With a pause, handle none until then, and then start with one."""
        self._concurrency = 1 if pause_until else max(self._concurrency // 2, 1)
        self._paused_until = max(self._paused_until, pause_until)

    def speed_up(self) -> None:
        self._concurrency = min(self._concurrency + 1, CONCURRENCY)

    def start(self) -> None:
        self._claiming.start()
        self._counting.start()

    async def stop(self) -> None:
        """Gives work under way a moment, and hands the rest back so that no other node waits out its leases."""
        await self._counting.stop()
        await self._claiming.stop()
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=STOP_SECONDS)
        unfinished = dict(self._under_way)
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        await asyncio.gather(*(self._outbox.settle(each, 0) for each in unfinished.values()), return_exceptions=True)

    async def count(self) -> None:
        self._counted.set(await self._outbox.count(self.name))

    async def claim(self) -> None:
        room, now = self._concurrency - len(self._under_way), self._clock.now_ms()
        if now < self._paused_until:
            return
        claimed = await self._outbox.claim(self.name, now, now + self.lease_ms, room) if room > 0 else []
        self._backlog = len(claimed) >= room
        for stored in claimed:
            task = asyncio.create_task(self._process_claimed(stored, start_by=now + self.lease_ms // 2))
            self._under_way[task] = stored
            task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        del self._under_way[task]
        if self._backlog:
            self._claiming.hurry()

    async def _process_claimed(self, stored: OutboxMessage, start_by: int) -> None:
        """A store may hand out more than was asked for. What can't start in time is left to its next lease."""
        while self._handling >= self._concurrency:
            self._slot_freed.clear()
            await self._slot_freed.wait()
        self._handling += 1
        try:
            if self._paused_until <= self._clock.now_ms() <= start_by:
                await self._process(stored)
        finally:
            self._handling -= 1
            self._slot_freed.set()

    async def _process(self, stored: OutboxMessage) -> None:
        with suppress(StoreUnavailable):
            try:
                message = msgspec.json.decode(stored.body, type=self.message_type)
            except (msgspec.DecodeError, UnicodeError):
                log.error("Dropped an unreadable message from the outbox", extra={"consumer": self.name})
                await self._outbox.settle(stored)
            else:
                await self._outbox.settle(stored, await self.handle(message))
