"""The long run: `python -m tests.faults`. It sums seeded runs, and exits 0 only if the checker finds nothing.

FLAGS, after `--`, go to the service nodes. As root, with nftables, it also splits the network and fills the disk.
"""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from pathlib import Path

import click
import msgspec

from tests.faults import sandbox
from tests.faults.deployment import STORES
from tests.faults.results import Plan, append, print_totals


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seed", default=1, help="Of the first run. It fixes the deals and the order of the faults.")
@click.option("--moves", default=100_000, help="Acknowledged moves in all, at least.")
@click.option("--faults", default=100, help="In all.")
@click.option("--store", "kinds", type=click.Choice(STORES), multiple=True, default=STORES, help="Taken in turn.")
@click.option("--runs", type=click.IntRange(1), help="One for each store if absent.")
@click.option("--jobs", default=1, help="Runs at once.")
@click.option("--tables", default=60, help="Tables in play at once in each run.")
@click.option("--minutes", default=24.0 * 60, help="After these, runs play their tables out and no new one starts.")
@click.option("--only", multiple=True, metavar="FAULT", help="A function of faults.py.")
@click.option("--results", type=click.Path(dir_okay=False, resolve_path=True, path_type=Path), help="Is added to.")
@click.argument("flags", nargs=-1)
def main(seed, moves, faults, kinds, runs, jobs, tables, minutes, only, results, flags):
    runs, end = runs or len(kinds), time.monotonic() + 60 * minutes
    results = results or Path(tempfile.mkdtemp(prefix="cardtable-faults-"), "results.jsonl")
    unshare = sandbox.UNSHARE if sandbox.is_possible() else []
    click.echo(f"Results go to {results}" + ("" if unshare else ". Splits and full disks need root and nftables."))

    def run(number):
        if (seconds := end - time.monotonic()) > 0:
            kind, share = kinds[number % len(kinds)], (ceil(moves / runs), ceil(faults / runs))
            name = f"{kind}-seed-{seed + number}-at-{time.strftime('%H%M%S')}"
            append(results, plan := Plan(name, kind, seed + number, *share, tables, seconds, only, flags))
            subprocess.run([*unshare, sys.executable, "-m", "tests.faults.one_run", msgspec.json.encode(plan), results])

    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(run, range(runs)))
    sys.exit(not print_totals(results))


main()
