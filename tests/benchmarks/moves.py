"""Server CPU per move beside boardgame.io: python -m tests.benchmarks.moves"""

import sys
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import click

from tests.benchmarks.in_turns import beside_the_peer
from tests.benchmarks.load import Load
from tests.benchmarks.measure import boardgameio, durable_redis, medians, node_on, print_table, run, run_peer, warm_cost
from tests.benchmarks.over_play import OverPlay
from tests.benchmarks.over_rest import OverRest
from tests.benchmarks.over_websocket import OverWebSocket
from tests.support.nodes import Node

WARMUP = 10  # seconds, as the peer has
PATHS = {"shared": partial(OverPlay, streams=5), "each": OverPlay, "rest": OverRest}
PATHS |= {f"socket-{name}": partial(OverWebSocket, subprotocol=name) for name in ("proto", "json")}
"""With whole views."""
EVERY_PATH = PATHS | {f"{name}-compact": partial(path, compact=True) for name, path in PATHS.items()}
FLOORS = {"each-floor": PATHS["each"], "socket-floor": PATHS["socket-proto"]}
"""A connection for each seat, to a handler that does nothing."""
CHOICES = EVERY_PATH | FLOORS


def ours(path, warmup, seconds, *flags, **table):
    """A fresh `cardtable serve` and a fresh Redis, under load."""
    with durable_redis() as (redis, folder), node_on(redis, folder, *flags) as node:
        measure = partial(warm_cost, redis=redis, nodes=[node], warmup=warmup, seconds=seconds)
        return run(Load(node, EVERY_PATH.get(path, path)(node), **table).run(measure))


async def in_turns(paths, seconds):
    """One run, in which every path has a node and a Redis of its own. Gives a row for each path."""
    async with AsyncExitStack() as stack:
        pids = {}
        for path in paths:
            redis, folder = stack.enter_context(durable_redis())
            floor = Node(folder, tier="service", command=[sys.executable, Path(__file__).with_name("floor.py")])
            node = stack.enter_context(floor if path in FLOORS else node_on(redis, folder))
            load = Load(node, CHOICES[path](node))
            pids[await stack.enter_async_context(load.seated())] = node.pid, redis.pid
        peer_us, costs = await beside_the_peer(pids, WARMUP, seconds)
    return [
        (sum(cost) / peer_us, sum(cost), cost[1], peer_us, load.update_bytes / load.updates)
        for load, cost in zip(pids, costs, strict=True)
    ]


def print_costs(runs, seconds, paths):
    rows = []
    for path, *found in zip(paths, *(run(in_turns(paths, seconds)) for _ in range(runs)), strict=True):
        found.sort()
        rows.append([path, *found[runs // 2], f"{found[0][0]:.2f} to {found[-1][0]:.2f}"])
    print_table(["Path", "× peer", "µs a move", "Redis's µs", "Peer's µs", "Bytes an update", "All runs"], rows)


def print_speeds(runs, seconds, paths):
    """Each side has the machine to itself for a whole run, since a pause would count as waiting."""
    peer_runs, our_runs = [], {path: [] for path in paths}
    for _ in range(runs):
        peer_runs.append(run_peer(*boardgameio(WARMUP, seconds)))
        for path in paths:
            our_runs[path].append(ours(path, WARMUP, seconds))
    peer = medians(peer_runs)
    rows = [["boardgame.io", float(peer["moves_per_s"]), peer["p99_ms"], 1, "", 1]]
    for path in paths:
        got = medians(our_runs[path])
        p99, cpu = got["p99_ms"] / peer["p99_ms"], got["cpu_us"] / peer["server_cpu_us_per_move"]
        rows.append([path, got["moves_per_s"], got["p99_ms"], p99, got["reads"], cpu])
    print_table(["Path", "Moves/s", "p99 ms", "× peer", "Redis reads a move", "CPU × peer"], rows)


@click.command()
@click.option("--runs", default=3)
@click.option("--seconds", default=10)
@click.option("--path", "paths", type=click.Choice(list(CHOICES)), multiple=True, default=list(CHOICES))
@click.option("--only", type=click.Choice(["cpu", "latency"]))
def main(runs, seconds, paths, only):
    if only != "latency":
        print_costs(runs, seconds, paths)
    if only != "cpu":
        print_speeds(runs, seconds, [path for path in paths if path not in FLOORS])


if __name__ == "__main__":
    main()
