"""One trial: a crowd that plays on a deployment, faults one after another, and then the checker."""

import asyncio
import math
import time
import traceback
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain, takewhile
from random import Random

import uvloop

from cardtable.tables.settings import PACKED_AFTER_MS
from tests.faults.checker import ERROR, Finding, check
from tests.faults.counts import Counts, check_counts, fetch_counts
from tests.faults.crowd import Crowd, Tally
from tests.faults.histories import fetch_histories
from tests.faults.notes import History, TableNotes

STALL_SECONDS = 30
"""A seat that waits this long for its next view, or for the answer to a move, has stalled."""
LEAST_MOVES_BETWEEN_FAULTS = 50


@dataclass
class Outcome:
    tables: list[TableNotes]
    histories: dict[str, History]
    counts: list[Counts]
    tally: Tally
    findings: list[Finding]


@dataclass
class Trial:
    """Plays until the faults are over and `moves` are acknowledged, or for `seconds`, and then every table out."""

    faults: list
    seed: object
    moves: int
    tables_at_once: int
    stall_seconds: float = STALL_SECONDS
    seconds: float = math.inf
    released: bool = False
    """Whether the last release serves at first. It counted no results, so those are not checked."""
    encores: tuple = ()
    """More faults, for as long as no client has had to send a move again."""

    def run(self, deployment, after_fault=lambda fault, crowd: None):
        """`after_fault` is called when the next fault is due, so that it sees what this one has cost."""
        crowd, findings, histories, counts = uvloop.run(self._run(deployment, after_fault))
        findings += [Finding(ERROR, "a node's log", line) for line in deployment.crashes()]
        findings += [finding for table in crowd.tables for finding in check(table, histories[table.table_id])]
        tables_of = defaultdict(list)
        for table in crowd.tables:
            for notes in table.seats:
                tables_of[notes.token].append(table)
        findings += [finding for each in counts for finding in check_counts(each, tables_of[each.token], histories)]
        return Outcome(crowd.tables, histories, counts, crowd.tally, findings)

    async def _run(self, deployment, after_fault):
        crowd, histories = Crowd(deployment, self.seed, self.stall_seconds, self.released), {}
        async with asyncio.TaskGroup() as group:
            group.create_task(crowd.play(self.tables_at_once))
            findings = await self._inject(deployment, crowd, after_fault, histories)
            crowd.stopping = True
        histories |= await fetch_histories(
            deployment, [each for each in crowd.tables if each.table_id not in histories]
        )
        return crowd, findings, histories, [] if self.released else await fetch_counts(deployment, crowd.tables)

    async def _inject(self, deployment, crowd, after_fault, histories):
        """A fault that can't be mended ends the faults, and what was played until then is still checked."""
        rng, end = Random(f"{self.seed} faults"), time.monotonic() + self.seconds
        share = math.ceil(self.moves / (len(self.faults) + 1))
        await self._reach(crowd, share, end)
        encores = takewhile(lambda _: not crowd.tally.retried, self.encores)
        for number, fault in enumerate(chain(self.faults, encores), 2):
            if time.monotonic() > end:
                break
            crowd.tally.slowest_move = 0
            try:
                await asyncio.to_thread(fault, deployment, rng)
            except Exception:
                return [Finding(ERROR, fault.__name__, traceback.format_exc())]
            await _recovery(crowd)
            await self._reach(crowd, number * share, end)
            after_fault(fault, crowd)
            long_ago = time.monotonic() - PACKED_AFTER_MS / 1000 / 4  # packing takes the stamps out of a log
            if old := [each for each in crowd.tables if each.left_at < long_ago and each.table_id not in histories]:
                async with crowd.door:  # or tables would finish faster than they are fetched
                    histories |= await fetch_histories(deployment, old)
        return []

    async def _reach(self, crowd, moves, end):
        """Wait for so many acknowledgements. If they stop coming, go on, so that the checker can say why."""
        moves = max(moves, crowd.tally.acknowledged + LEAST_MOVES_BETWEEN_FAULTS)
        seen, since = None, 0
        while (count := crowd.tally.acknowledged) < moves and time.monotonic() < end:
            if count != seen:
                seen, since = count, time.monotonic()
            elif time.monotonic() > since + self.stall_seconds:
                return
            await asyncio.sleep(0.05)


async def _recovery(crowd):
    """Wait until every seat has got on, or has stalled, so that no seat's wait spans two faults."""
    mended = time.monotonic()
    while min(crowd.tally.waiting_since.values(), default=mended) < mended:
        await asyncio.sleep(0.1)
