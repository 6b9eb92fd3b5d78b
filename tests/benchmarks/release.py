"""CPU per move beside another release's: python -m tests.benchmarks.release PATH/TO/ITS/cardtable"""

from contextlib import AsyncExitStack

import click

from tests.benchmarks.in_turns import side_by_side
from tests.benchmarks.load import Load
from tests.benchmarks.measure import durable_redis, node_on, print_table, run
from tests.benchmarks.moves import PATHS
from tests.support.nodes import COMMAND

WARMUP = 3  # seconds


async def costs(path, commands, seconds):
    """Of a node and its Redis together, for each command, in turns."""
    async with AsyncExitStack() as stack:
        pids = {}
        for command in commands:
            redis, folder = stack.enter_context(durable_redis())
            node = stack.enter_context(node_on(redis, folder, command=command))
            pids[await stack.enter_async_context(Load(node, PATHS[path](node)).seated())] = node.pid, redis.pid
        await side_by_side(pids, WARMUP)
        return await side_by_side(pids, seconds)


@click.command()
@click.argument("other", type=click.Path(exists=True, dir_okay=False, resolve_path=True))
@click.option("--runs", default=3)
@click.option("--seconds", default=6)
@click.option("--path", "paths", type=click.Choice(list(PATHS)), multiple=True, default=["shared", "each", "rest"])
def main(other, runs, seconds, paths):
    rows = []
    for path in paths:
        pairs = (run(costs(path, [COMMAND, [other]], seconds)) for _ in range(runs))
        found = sorted((ours / theirs, ours, theirs) for ours, theirs in pairs)
        ratio, ours, theirs = found[runs // 2]
        rows.append([path, ours, theirs, ratio, f"{found[0][0]:.2f} to {found[-1][0]:.2f}"])
    print_table(["Path", "µs a move", "The other's µs", "× the other", "All runs"], rows)


if __name__ == "__main__":
    main()
