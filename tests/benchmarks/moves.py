"""Server CPU per move beside boardgame.io: python -m tests.benchmarks.moves"""

import asyncio
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from tests.benchmarks.load import Load
from tests.benchmarks.measure import PEERS, durable_redis, medians, node_on, print_table, run, run_peer
from tests.benchmarks.over_play import OverPlay
from tests.benchmarks.over_rest import OverRest
from tests.support.nodes import Node

WARMUP = 10  # seconds, as the peer has
PATHS = {"shared": lambda node: OverPlay(node, 5), "each": OverPlay, "rest": OverRest}


def ours(path, warmup, seconds, *flags, **table):
    """A fresh `cardtable serve` and a fresh Redis, under load."""
    with durable_redis() as (redis, folder), node_on(redis, folder, *flags) as node:
        client = redis.client()

        async def measure(load):
            await asyncio.sleep(warmup)
            before = client.info("stats")["total_reads_processed"]
            cost = await load.timed(seconds, node_us=node.pid, redis_us=redis.pid)
            return cost | {"round_trips": (client.info("stats")["total_reads_processed"] - before) / cost["moves"]}

        return run(Load(node, PATHS.get(path, path)(node), **table).run(measure))


def floor(seconds):
    """A stream for each seat, to a handler that does nothing."""
    command = [sys.executable, Path(__file__).with_name("floor.py")]
    with TemporaryDirectory() as folder, Node(folder, tier="service", command=command) as node:
        return run(Load(node, OverPlay(node)).run(lambda load: load.timed(seconds, node_us=node.pid)))["cpu_us"]


@click.command()
@click.option("--runs", default=3)
@click.option("--seconds", default=10)
@click.option("--path", "paths", type=click.Choice(list(PATHS)), multiple=True, default=list(PATHS))
def main(runs, seconds, paths):
    peer_runs, floors, our_runs = [], [], {path: [] for path in paths}
    for _ in range(runs):
        peer_runs.append(run_peer("bash", PEERS / "boardgameio" / "run", "--seconds", seconds))
        floors.append(floor(seconds / 2))
        for path in paths:
            our_runs[path].append(ours(path, WARMUP, seconds))
    peer = medians(peer_runs)
    peer_cpu = peer["server_cpu_us_per_move"]
    rows = [["boardgame.io", peer_cpu, 1, "", "", float(peer["moves_per_s"]), peer["p99_ms"], 1]]
    for path in paths:
        cost = medians(our_runs[path])
        costs = [cost["cpu_us"], cost["cpu_us"] / peer_cpu, cost["redis_us"], cost["round_trips"]]
        rows.append([path, *costs, cost["moves_per_s"], cost["p99_ms"], cost["p99_ms"] / peer["p99_ms"]])
    rows.append(["floor of each", median(floors), median(floors) / peer_cpu, *[""] * 5])
    print_table(["Path", "µs a move", "× peer", "Redis's µs", "Redis reads", "Moves/s", "p99 ms", "× peer"], rows)


if __name__ == "__main__":
    main()
