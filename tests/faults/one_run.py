"""One of the long runs, in a process of its own. It reads its `Plan` as JSON, and appends to the results as it goes."""

import gc
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

import msgspec

from tests.benchmarks.measure import resident_kb
from tests.faults import sandbox
from tests.faults.checker import was_rolled_back
from tests.faults.deployment import deployed
from tests.faults.faults import schedule
from tests.faults.leftovers import check_leftovers
from tests.faults.results import Ended, Injected, Plan, append
from tests.faults.trial import Trial
from tests.support.redis import redis_binary


def run(plan, results):
    """The nodes' logs stay beside the results if there is a finding."""
    folder, began = results.parent / f"{results.stem}-logs" / plan.name, time.monotonic()
    folder.mkdir(parents=True)
    gc.set_threshold(50_000, 20, 1000)  # or the collector would go through all the notes again and again
    sandboxed = sandbox.is_entered()
    faults = schedule(plan.store, plan.faults, Random(f"{plan.seed} {plan.store}"), sandboxed, plan.only)
    trial = Trial(faults, f"{plan.seed} {plan.store}", plan.moves, plan.tables, seconds=plan.seconds)
    with deployed(plan.store, flags=plan.flags, folder=folder, sandboxed=sandboxed) as deployment:

        def note(fault, crowd):
            memory = [round(resident_kb(node.pid) / 1024) for node in deployment.services + deployment.gateways]
            tally, seconds = crowd.tally, round(time.monotonic() - began)
            slowest = round(tally.slowest_move, 1)
            append(results, Injected(plan.name, fault.__name__, seconds, tally.acknowledged, slowest, memory))

        outcome = trial.run(deployment, note)
        findings = outcome.findings or check_leftovers(deployment)
    append(results, Ended(plan.name, _server(plan.store), _figures(outcome), findings))
    if not findings:
        shutil.rmtree(folder)


def _server(kind):
    if kind == "sqlite":
        return "SQLite"
    name, _, version = subprocess.check_output([redis_binary(), "--version"], text=True).split()[:3]
    return f"{name} {version.removeprefix('v=')}"


def _figures(outcome):
    tally, histories = outcome.tally, outcome.histories
    updates = Counter()
    for table in outcome.tables:
        for update in (update for seat in table.seats for update in seat.updates):
            updates["Updates"] += 1
            updates["Updates that were rolled back"] += was_rolled_back(update, histories[table.table_id])
            updates["Updates with `reset`"] += update.reset
    return {
        "Moves acknowledged": tally.acknowledged,
        "Moves by bots": sum(by_bot for history in histories.values() for *_, by_bot in history.moves.values()),
        "Tables": len(outcome.tables),
        "Rated tables": sum(table.rated for table in outcome.tables),
        "Players": len(outcome.counts),
        "Results": sum(len(player.results) for player in outcome.counts),
        "Attempts with no answer": tally.retried,
        "Retries that found their move made": tally.repeated,
        "Attempts to resume a stream": tally.resumed,
        **updates,
    }


if __name__ == "__main__":
    run(msgspec.json.decode(sys.argv[1], type=Plan), Path(sys.argv[2]))
