"""Whether long games and full stores cost more: python -m tests.benchmarks.growth"""

import asyncio
from contextlib import AsyncExitStack

from cardtable.runtime.clock import Clock
from cardtable.v1 import service_pb2 as pb
from tests.benchmarks.in_turns import side_by_side
from tests.benchmarks.load import Load
from tests.benchmarks.measure import durable_redis, node_on, print_table, run
from tests.benchmarks.over_play import OverPlay
from tests.support.in_process import BACKEND, nodes_on

STORED_TABLES, LATE_MOVE, SECONDS = 100_000, 2000, 8
CASES = "From move 2,000", "With 100,000 tables stored"


async def costs_beside(full):
    """Of a fresh table in an empty store, a table late in its game, and a fresh table in the `full` store."""
    async with AsyncExitStack() as stack:
        pids = {}
        stores = [stack.enter_context(durable_redis()), stack.enter_context(durable_redis()), full]
        for (redis, folder), from_move in zip(stores, (0, LATE_MOVE, 0), strict=True):
            node = stack.enter_context(node_on(redis, folder))
            if not from_move:  # every node has made as many moves, and is as warm
                async with Load(node, OverPlay(node, 5)).seated() as others:
                    await others.play(until_move=LATE_MOVE)
            load = await stack.enter_async_context(Load(node, OverPlay(node, 5)).seated())
            if from_move:
                await load.play(until_move=from_move)
            pids[load] = node.pid, redis.pid
        return await side_by_side(pids, SECONDS)


async def with_node(redis, work):
    """Runs a node in this process, which is the quickest way to fill a store."""
    async with nodes_on(redis.url, Clock()) as nodes:
        return await work(await nodes.start())


async def create(node, number):
    plan = [{"player_id": f"guest:{number:08}{seat:08}", "display_name": "Ada Lovelace"} for seat in range(4)]
    request = pb.CreateTableRequest(game="pesten", seat_plan=plan)
    await node.seating.create(BACKEND, request)


async def fill(node):
    await node.mentions.page("nobody", "", 1)  # or the next node would take the store for release 0.1's, and index it
    for first in range(0, STORED_TABLES, 50):
        await asyncio.gather(*(create(node, number) for number in range(first, first + 50)))


def main():
    with durable_redis() as full:
        run(with_node(full[0], fill))
        fresh, *others = run(costs_beside(full))
    rows = [[name, cost, fresh, cost / fresh] for name, cost in zip(CASES, others, strict=True)]
    print_table(["Case", "µs a move", "A fresh table's µs", "× fresh"], rows)


if __name__ == "__main__":
    main()
