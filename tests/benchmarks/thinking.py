"""Whether a node full of thinking bots still answers people promptly: `python -m tests.benchmarks.thinking`.

Two people play Pesten while tables of four bots play Penyok on the same node, each bot moving after half a second.
Strong bots are compared with normal ones, which make as many moves but don't search.
"""

import argparse
import asyncio
import time

from cardtable.client import AsyncClient, Bot
from tests.benchmarks.measure import cpu_seconds, durable_redis, family, node_on, percentile, print_table, run
from tests.support.nodes import BACKEND_KEY

BOT_DELAY, WARM_UP, PERSONS_PAUSE = 0.5, 2, 0.01


async def answer_times(backend, seconds):
    """Of moves at a table where this benchmark plays both seats."""
    people, times, end = [backend.acting_for(name) for name in ("ada", "bob")], [], time.monotonic() + seconds
    while time.monotonic() < end:
        hosted = await people[0].create_table("pesten", seat_plan=["ada", "bob"])
        seats, view = [hosted, await people[1].table(hosted.id)], hosted.view
        while view.waiting_for and time.monotonic() < end:
            table = seats[view.waiting_for[0]]
            move = (await table.refresh()).legal_moves[0]
            await asyncio.sleep(PERSONS_PAUSE)
            began = time.perf_counter()
            view = await table.move(move)
            times.append(1000 * (time.perf_counter() - began))
    return times


async def versions(tables):
    return sum(view.version for view in await asyncio.gather(*(table.refresh() for table in tables)))


async def measure(node, level, count, seconds):
    async with AsyncClient(node.target, token=BACKEND_KEY) as backend:
        tables = []
        for number in range(count):  # spread out in time, as real tables are
            host, plan = backend.acting_for(f"host-{number}"), [Bot(level)] * 4
            tables.append(await host.create_table("penyok", seat_plan=plan, preset="match", bot_delay=BOT_DELAY))
            await asyncio.sleep(BOT_DELAY / count)
        await asyncio.sleep(WARM_UP)
        moves, thought = await versions(tables), thinking_seconds(node)
        times = await answer_times(backend, seconds)
        moves, thought = await versions(tables) - moves, thinking_seconds(node) - thought
    return [count, level, moves / seconds, 100.0 * thought / seconds, percentile(times, 0.5), percentile(times, 0.99)]


def thinking_seconds(node):
    return sum(map(cpu_seconds, family(node.pid)[1:]))


def rows(seconds):
    for level, count in (("normal", 0), ("strong", 5), ("normal", 200), ("strong", 200)):
        with durable_redis() as (redis, folder), node_on(redis, folder, tier="service") as node:
            yield run(measure(node, level, count, seconds))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=15, help="for each row")
    heads = ["Tables of bots", "Level", "Bots' moves a second", "Workers' CPU, %", "Median ms", "p99 ms"]
    print_table(heads, rows(parser.parse_args().seconds))
