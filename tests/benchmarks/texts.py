"""CPU per move with `texts`, beside the same without: python -m tests.benchmarks.texts"""

from contextlib import AsyncExitStack

import click

from tests.benchmarks.in_turns import side_by_side
from tests.benchmarks.load import Load
from tests.benchmarks.measure import durable_redis, node_on, print_table, run
from tests.benchmarks.moves import PATHS

WARMUP = 10  # seconds, as for `moves`


async def costs(path, game, seconds):
    """Of a node and its Redis together: with texts in Russian for every seat, and with none, in turns."""
    async with AsyncExitStack() as stack:
        pids = {}
        for language in ("ru", ""):
            redis, folder = stack.enter_context(durable_redis())
            node = stack.enter_context(node_on(redis, folder))
            load = Load(node, PATHS[path](node), game=game, language=language)
            pids[await stack.enter_async_context(load.seated())] = node.pid, redis.pid
        await side_by_side(pids, WARMUP)
        return await side_by_side(pids, seconds)


@click.command()
@click.option("--runs", default=3)
@click.option("--seconds", default=6)
@click.option("--game", default="pesten")
@click.option("--path", "paths", type=click.Choice(list(PATHS)), multiple=True, default=list(PATHS))
def main(runs, seconds, game, paths):
    rows = []
    for path in paths:
        pairs = (run(costs(path, game, seconds)) for _ in range(runs))
        found = sorted((worded / plain, worded, plain) for worded, plain in pairs)
        ratio, worded, plain = found[runs // 2]
        rows.append([path, worded, plain, ratio, f"{found[0][0]:.2f} to {found[-1][0]:.2f}"])
    print_table(["Path", "µs with texts", "µs without", "× without", "All runs"], rows)


if __name__ == "__main__":
    main()
