"""The long run: `python -m tests.faults`. It exits 0 only if the checker finds nothing."""

import subprocess
import sys
from collections import Counter
from functools import partial
from math import ceil
from random import Random

import click

from tests.benchmarks.measure import print_table
from tests.faults.checker import KINDS, was_rolled_back
from tests.faults.deployment import STORES
from tests.faults.faults import schedule
from tests.faults.trial import run_trial
from tests.support.redis import redis_binary

FINDINGS_SHOWN = 30


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True, help="Fixes the deals and the order of the faults.")
@click.option("--moves", default=100_000, show_default=True, help="Acknowledged moves, at least.")
@click.option("--faults", default=100, show_default=True)
@click.option("--tables", default=60, show_default=True, help="Tables in play at once.")
@click.option("--store", "kinds", type=click.Choice(STORES), multiple=True, default=list(STORES), help="All if absent.")
def main(seed, moves, faults, tables, kinds):
    say = partial(click.echo, err=True)
    click.echo(subprocess.check_output([redis_binary(), "--version"], text=True))
    columns, findings, injected = [], [], Counter()
    for kind in kinds:
        plan = schedule(kind, ceil(faults / len(kinds)), Random(f"{seed} {kind}"))
        outcome = run_trial(kind, plan, seed=seed, moves=ceil(moves / len(kinds)), tables_at_once=tables, say=say)
        for finding in outcome.findings[:FINDINGS_SHOWN]:
            say(": ".join(finding))
        say(f"{kind}: {outcome.tally.acknowledged:,} moves, {len(outcome.findings)} findings")
        columns.append(_figures(outcome, plan))
        findings += outcome.findings
        injected.update(fault.__name__ for fault in plan)
    print_table(["", *kinds], [[name, *(column[name] for column in columns)] for name in columns[0]])
    click.echo("\n" + ", ".join(f"{name} {count}" for name, count in injected.most_common()))
    sys.exit(bool(findings))


def _figures(outcome, plan):
    tally, histories = outcome.tally, outcome.histories
    updates = [(u, histories[table.table_id]) for table in outcome.tables for seat in table.seats for u in seat.updates]
    found = Counter(finding.kind for finding in outcome.findings)
    counts = {
        "Faults": len(plan),
        "Tables": len(outcome.tables),
        "Rated tables": sum(table.rated for table in outcome.tables),
        "Results": sum(len(player.results) for player in outcome.counts),
        "Moves acknowledged": tally.acknowledged,
        "Moves by bots": sum(by_bot for history in histories.values() for *_, by_bot in history.moves.values()),
        "Attempts with no answer": tally.retried,
        "Retries that found their move made": tally.repeated,
        "Updates": len(updates),
        "Attempts to resume a stream": tally.resumed,
        "Updates that were rolled back": sum(was_rolled_back(*pair) for pair in updates),
        "Updates with `reset`": sum(update.reset for update, _ in updates),
        "Longest wait, in seconds": round(tally.longest_wait, 1),
    }
    return {name: f"{count:,}" for name, count in (counts | {kind.capitalize(): found[kind] for kind in KINDS}).items()}


main()
