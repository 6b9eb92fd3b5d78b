"""One trial: a deployment, a crowd that plays on it, faults one after another, and then the checker."""

import asyncio
import time
from dataclasses import dataclass
from random import Random

import uvloop

from tests.faults.checker import ERROR, Finding, check
from tests.faults.counts import Counts, check_counts, fetch_counts
from tests.faults.crowd import Crowd, Tally
from tests.faults.deployment import deployed
from tests.faults.histories import fetch_histories
from tests.faults.notes import History, TableNotes
from tests.support.nodes import COMMAND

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


def run_trial(kind, faults, *, seed, moves, tables_at_once, stall_seconds=STALL_SECONDS, command=COMMAND, say=print):
    """Plays until the faults are over and `moves` are acknowledged, and then every table to its end."""

    async def trial(deployment):
        crowd = Crowd(deployment, f"{seed} {kind}", stall_seconds)
        rng, share = Random(f"{seed} {kind} faults"), moves // (len(faults) + 1)
        async with asyncio.TaskGroup() as group:
            group.create_task(crowd.play(tables_at_once))
            for number, fault in enumerate(faults, 1):
                await _reach(crowd, number * share, stall_seconds)
                say(f"{kind} {number}/{len(faults)}, after {crowd.tally.acknowledged:,} moves: {fault.__name__}")
                await asyncio.to_thread(fault, deployment, rng)
            await _reach(crowd, moves, stall_seconds)
            crowd.stopping = True
        return crowd, await fetch_histories(deployment, crowd.tables), await fetch_counts(deployment, crowd.tables)

    with deployed(kind, command) as deployment:
        crowd, histories, counts = uvloop.run(trial(deployment))
        findings = [Finding(ERROR, "a node's log", line) for line in deployment.crashes()]
    findings += [finding for table in crowd.tables for finding in check(table, histories[table.table_id])]
    findings += [finding for player in counts for finding in check_counts(player, crowd.tables, histories)]
    return Outcome(crowd.tables, histories, counts, crowd.tally, findings)


async def _reach(crowd, moves, patience):
    """Wait for so many acknowledgements. If they stop coming, go on, so that the checker can say why."""
    moves = max(moves, crowd.tally.acknowledged + LEAST_MOVES_BETWEEN_FAULTS)
    seen, since = None, 0
    while (count := crowd.tally.acknowledged) < moves:
        if count != seen:
            seen, since = count, time.monotonic()
        elif time.monotonic() > since + patience:
            return
        await asyncio.sleep(0.05)
