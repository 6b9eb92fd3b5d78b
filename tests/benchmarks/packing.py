"""What a finished game takes in Redis, and what packing it costs: python -m tests.benchmarks.packing

A figure is the fall in `used_memory` when the tables expire, so it has their keys and every entry in an index.
"""

import asyncio
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from cardtable.tables.settings import TableSettings
from tests.benchmarks.measure import print_table, run
from tests.support.clock import FakeClock
from tests.support.in_process import BACKEND, nodes_on
from tests.support.node_calls import NodeCalls
from tests.support.packing import an_hour_later, guests, of_150_moves, with_large_indexes
from tests.support.redis import RedisServer

TABLES = 40
CASES = [
    ("Pesten, four people", "pesten", 4, 20, False),
    ("Manillen, four people", "manillen", 4, 20, False),
    ("Toepen, two people", "toepen", 2, 20, False),
    ("Manillen, four people whom the backend seats", "manillen", 4, 20, True),
    ("Manillen, four people who never come back", "manillen", 4, 1, False),
]


async def used(client):
    await asyncio.sleep(0.3)  # Redis frees long keys in the background
    return client.info("memory")["used_memory"] - client.info("memory")["mem_clients_normal"]


async def measure(redis, game, seats, games_each, by_backend):
    client, clock, rng, table_ids = redis.client(), FakeClock(), Random(1), []
    client.flushall()
    with_large_indexes(client, game)
    async with nodes_on(redis.url, clock) as nodes:
        api = NodeCalls(await nodes.start())
        for _ in range(TABLES // games_each):
            people = guests(seats, rng)
            host = BACKEND if by_backend else people[0]
            table_ids += [await of_150_moves(api, people, rng, game, host) for _ in range(games_each)]
        whole, began = await used(client), process_time()
        await an_hour_later(api)
        seconds, reader = process_time() - began, await nodes.start()
        began = process_time()
        for table_id in table_ids:
            assert (await reader.repository.read(table_id)).packed
        reading = process_time() - began
        packed = await used(client)
        clock.advance(TableSettings.finished_ttl)
        await api.attend()
        none = await used(client)
    return [(whole - none) / TABLES, (packed - none) / TABLES, seconds * 1000 / TABLES, reading * 1000 / TABLES]


def main():
    with TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        redis.client().config_set("latency-tracking", "no")  # it takes 24 KB for each command that is new
        rows = [[name, *run(measure(redis, *case))] for name, *case in CASES]
        print_table(["Case", "Bytes at the end", "Bytes when packed", "ms to pack", "ms to open"], rows)
        print(f"Redis {redis.client().info('server')['redis_version']}")


if __name__ == "__main__":
    main()
