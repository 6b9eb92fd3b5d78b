"""When tables could be served, so that an outage counts against nobody.

Every node writes a heartbeat to each partition of the store. A gap in a partition's heartbeats means that no node could
take a move there, whether the store or the nodes were down. One node that is cut off leaves no gap.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from cardtable.runtime.clock import Clock
from cardtable.runtime.locks import KeyedLock
from cardtable.runtime.outage import Outage
from cardtable.store import Heartbeats, Period, StoreUnavailable
from cardtable.tables.table import Table

BEAT_SECONDS = 0.5
RETURN_MS = 3000
"""Added to each outage, since a client waits up to this long between two tries."""
PERIODS_KEPT = 1000

log = logging.getLogger(__name__)


@dataclass
class _Partition:
    outages: list[Period] = field(default_factory=list)
    first_up: int = 0
    up_since: int = 0
    known_until: int = 0
    """The time of this node's last heartbeat. Every outage before it is in `outages`."""


class Uptime:
    def __init__(self, heartbeats: Heartbeats, clock: Clock) -> None:
        self.longest_gap_ms = 1500
        """A longer gap between heartbeats is an outage. Through a shorter one, a call waits for its answer."""
        self.on_outage: list[Callable[[], None]] = []
        """Each is told when this node learns of an outage, which is after its end."""
        self._heartbeats = heartbeats
        self._clock = clock
        self._partitions: dict[int, _Partition] = {}
        self._failures: dict[int, str] = {}
        self._last_outage_end = 0
        self._locks = KeyedLock()

    @property
    def share_up(self) -> float:
        """Of the store's partitions, those that took this node's last heartbeat."""
        return 1 - len(self._failures) / self._heartbeats.partitions

    def is_up(self, table_id: str) -> bool:
        return self._heartbeats.partition_of(table_id) not in self._failures

    def first_served(self, table_id: str) -> int:
        """When clients could first reach a node that writes heartbeats, which the release of format 1 did not."""
        partition = self._partitions.get(self._heartbeats.partition_of(table_id))
        return ((partition and partition.first_up) or self._clock.now_ms()) + RETURN_MS

    async def beat(self) -> None:
        """One heartbeat for each partition. Rounds may overlap, so that one that hangs holds up no other."""

        async def beat_at(number: int) -> None:
            with suppress(Outage):
                await self._locks.run(str(number), self._beat, number, self._clock.now_ms())

        await asyncio.gather(*map(beat_at, range(self._heartbeats.partitions)))

    async def catch_up(self, table_id: str, until: int) -> None:
        """Returns when `credit` knows of all this table's outages until a time that has passed."""
        number = self._heartbeats.partition_of(table_id)
        await self._locks.run(str(number), self._beat, number, until)

    def credit(self, table: Table) -> Table:
        """The same version, with its people's clocks and its idle time stopped for each outage."""
        if table.credited_until >= self._last_outage_end or table.finished:
            return table
        partition = self._partitions.get(self._heartbeats.partition_of(table.setup.id))
        return table.after_outages(partition.outages) if partition else table

    async def _beat(self, number: int, needed: int) -> None:
        partition, now = self._partitions.setdefault(number, _Partition()), self._clock.now_ms()
        if partition.known_until >= needed and number not in self._failures:
            return
        try:
            periods = await self._heartbeats.beat(number, now, self.longest_gap_ms, partition.up_since, PERIODS_KEPT)
        except StoreUnavailable as error:
            if str(error) not in self._failures.values():
                log.error("The store takes no writes: %s", error)
            self._failures[number] = str(error)
            raise
        if self._failures.pop(number, None) and not self._failures:
            log.info("The store is back")
        partition.known_until, partition.first_up = now, partition.first_up or periods[0].start
        if len(periods) > 1:
            partition.up_since = periods[-1].start
            self._note(partition, [Period(up.end, again.start + RETURN_MS) for up, again in pairwise(periods)])

    def _note(self, partition: _Partition, outages: list[Period]) -> None:
        partition.outages = (partition.outages + outages)[-PERIODS_KEPT:]
        self._last_outage_end = max(self._last_outage_end, outages[-1].end)
        for listener in self.on_outage:
            listener()
