"""What a move costs on four nodes, by where a table's seats connect: python -m tests.benchmarks.routing"""

import zlib
from contextlib import ExitStack
from functools import partial
from operator import itemgetter

from tests.benchmarks.load import Load
from tests.benchmarks.measure import durable_redis, medians, node_on, print_table, run, warm_cost
from tests.benchmarks.over_play import OverPlay

NODES, RUNS, WARMUP, SECONDS = 4, 3, 5, 8


def by_table(seat):
    return zlib.crc32(seat.table_id.encode()) % NODES


def by_seat(seat):
    return seat.number


CASES = {
    "50 tables, each at one node": (by_table, 50),
    "50 tables, each seat at another node": (by_seat, 50),
    "1 table, at one node": (by_table, 1),
    "1 table, each seat at another node": (by_seat, 1),
}


class OverNodes:
    """One Play stream to each node. `route` gives the number of a seat's node."""

    def __init__(self, nodes, route):
        self.transports, self.route = [OverPlay(node, 1) for node in nodes], route

    async def watch(self, seat, group):
        await self.transports[self.route(seat)].watch(seat, group)

    def unwatch(self, seat):
        self.transports[self.route(seat)].unwatch(seat)

    async def close(self):
        for transport in self.transports:
            await transport.close()


def cost_of(route, tables):
    with durable_redis() as (redis, folder), ExitStack() as stack:
        nodes = [stack.enter_context(node_on(redis, folder, tier="service")) for _ in range(NODES)]
        measure = partial(warm_cost, redis=redis, nodes=nodes, warmup=WARMUP, seconds=SECONDS)
        return run(Load(nodes[0], OverNodes(nodes, route), tables=tables).run(measure))


if __name__ == "__main__":
    runs = [{name: cost_of(*case) for name, case in CASES.items()} for _ in range(RUNS)]
    figures = itemgetter("nodes_us", "redis_us", "reads")
    rows = [[name, *figures(medians([costs[name] for costs in runs]))] for name in CASES]
    print_table(["Case", "Nodes' µs a move", "Redis's µs", "Redis reads a move"], rows)
