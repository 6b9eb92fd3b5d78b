"""Server CPU per move beside boardgame.io: python -m tests.benchmarks.moves"""

import sys
from functools import partial
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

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


def ours(path, warmup, seconds, *flags, **table):
    """A fresh `cardtable serve` and a fresh Redis, under load."""
    with durable_redis() as (redis, folder), node_on(redis, folder, *flags) as node:
        measure = partial(warm_cost, redis=redis, nodes=[node], warmup=warmup, seconds=seconds)
        return run(Load(node, EVERY_PATH.get(path, path)(node), **table).run(measure))


def in_turns(path, seconds):
    with durable_redis() as (redis, folder), node_on(redis, folder) as node:
        measure = partial(beside_the_peer, warmup=WARMUP, seconds=seconds, node_us=node.pid, redis_us=redis.pid)
        return run(Load(node, EVERY_PATH[path](node)).run(measure))


def floor(seconds):
    """A stream for each seat, to a handler that does nothing."""
    command = [sys.executable, Path(__file__).with_name("floor.py")]
    with TemporaryDirectory() as folder, Node(folder, tier="service", command=command) as node:
        measure = partial(beside_the_peer, warmup=WARMUP, seconds=seconds, node_us=node.pid)
        return run(Load(node, OverPlay(node)).run(measure)) | {"redis_us": ""}


def print_costs(runs, seconds, paths):
    rows = []
    for path in (*paths, "floor of each"):
        costs = [in_turns(path, seconds) if path in EVERY_PATH else floor(seconds) for _ in range(runs)]
        costs.sort(key=itemgetter("ratio"))
        middle, spread = costs[runs // 2], f"{costs[0]['ratio']:.2f} to {costs[-1]['ratio']:.2f}"
        rows.append([path, *itemgetter("cpu_us", "redis_us", "peer_us", "ratio")(middle), spread])
    print_table(["Path", "µs a move", "Redis's µs", "Peer's µs", "× peer", "All runs"], rows)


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
@click.option("--path", "paths", type=click.Choice(list(EVERY_PATH)), multiple=True, default=list(EVERY_PATH))
def main(runs, seconds, paths):
    print_costs(runs, seconds, paths)
    print_speeds(runs, seconds, paths)


if __name__ == "__main__":
    main()
