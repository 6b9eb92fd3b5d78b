"""What the benchmarks share: reading a process's CPU and memory, running the peers, and printing a table."""

import asyncio
import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import uvloop

from tests.support.nodes import BACKEND_KEY, Node
from tests.support.processes import family
from tests.support.redis import RedisServer

PEERS = Path(__file__).with_name("peers")

run = uvloop.new_event_loop().run_until_complete  # one loop for all runs, since gRPC holds on to it


def cpu_seconds(pid):
    """User and system time of a process, its threads, and its children, running or ended."""
    fields = (Path(f"/proc/{member}/stat").read_text().rpartition(") ")[2].split() for member in family(pid))
    return sum(int(ticks) for row in fields for ticks in row[11:15]) / os.sysconf("SC_CLK_TCK")


def resident_kb(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1024


async def warm_cost(load, redis, nodes, warmup, seconds):
    """A move's cost after a warm-up, with Redis's socket reads, of which a round trip takes at least one."""

    def reads():
        return redis.client().info("stats")["total_reads_processed"]

    await asyncio.sleep(warmup)
    before = reads()
    cost = await load.timed(seconds, redis_us=redis.pid, **{f"node {node.pid}": node.pid for node in nodes})
    return {name: cost[name] for name in ("cpu_us", "redis_us", "p99_ms", "moves_per_s")} | {
        "nodes_us": cost["cpu_us"] - cost["redis_us"],
        "reads": (reads() - before) / cost["moves"],
    }


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]


@contextmanager
def durable_redis():
    """A Redis that writes every move to its append-only file, and a folder for nodes."""
    with TemporaryDirectory() as folder, RedisServer(Path(folder), "--appendonly", "yes") as redis:
        yield redis, Path(folder)


def node_on(redis, folder, *flags, **options):
    return Node(folder, "--backend-key", BACKEND_KEY, *flags, store=redis.url, **options)


def boardgameio(warmup, seconds):
    return ["bash", PEERS / "boardgameio" / "run", f"--warmup={warmup}", f"--seconds={seconds}"]


def run_peer(*command):
    return json.loads(subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout)


def medians(runs):
    return {name: median(run[name] for run in runs) for name in runs[0]}


def print_table(heads, rows):
    for row in (heads, ["---"] * len(heads), *rows):
        print_row(row)


def print_row(row):
    print("| " + " | ".join(map(_cell, row)) + " |", flush=True)


def _cell(value):
    if not isinstance(value, float):
        return str(value)
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
