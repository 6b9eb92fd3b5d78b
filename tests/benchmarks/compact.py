"""Bytes and CPU with compact updates, beside whole views: python -m tests.benchmarks.compact"""

import json
from contextlib import AsyncExitStack

import click

from tests.benchmarks.in_turns import side_by_side
from tests.benchmarks.load import Load
from tests.benchmarks.measure import durable_redis, node_on, print_table, run
from tests.benchmarks.moves import PATHS

WARMUP = 3  # seconds


async def compare(path, seconds, **table):
    """The CPU per move of a node and its Redis, and the mean bytes of an update: whole, and then compact."""
    async with AsyncExitStack() as stack:
        pids = {}
        for compact in (False, True):
            redis, folder = stack.enter_context(durable_redis())
            node = stack.enter_context(node_on(redis, folder))
            load = Load(node, PATHS[path](node, compact=compact), **table)
            pids[await stack.enter_async_context(load.seated())] = node.pid, redis.pid
        await side_by_side(pids, WARMUP)
        for load in pids:
            load.updates = load.update_bytes = 0
        return *await side_by_side(pids, seconds), *(load.update_bytes / load.updates for load in pids)


@click.command()
@click.option("--runs", default=3)
@click.option("--seconds", default=6)
@click.option("--game", default="pesten")
@click.option("--seats", default=4)
@click.option("--options", type=json.loads, help="As JSON. By default a game has as many rounds as it can.")
@click.option("--language", default="", help="Every seat watches with texts.")
@click.option("--path", "paths", type=click.Choice(list(PATHS)), multiple=True, default=list(PATHS))
def main(runs, seconds, paths, **table):
    rows = []
    for path in paths:
        found = [run(compare(path, seconds, **table)) for _ in range(runs)]
        found = sorted((compact / whole, whole, compact, *sizes) for whole, compact, *sizes in found)
        ratio, whole, compact, *sizes = found[runs // 2]
        rows.append([path, *sizes, whole, compact, ratio, f"{found[0][0]:.2f} to {found[-1][0]:.2f}"])
    print_table(["Path", "Bytes whole", "Bytes compact", "µs whole", "µs compact", "× whole", "All runs"], rows)


if __name__ == "__main__":
    main()
