"""Whether long games and full stores cost more, and what a table takes in Redis: python -m tests.benchmarks.growth"""

import asyncio
from random import Random
from statistics import mean

from cardtable.store import open_store
from cardtable.tables import Caller, Tables, TableSettings
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.views_pb2 import View
from tests.benchmarks.load import Load
from tests.benchmarks.measure import durable_redis, medians, node_on, print_table, run
from tests.benchmarks.over_play import OverPlay

STORED_TABLES, LATE_MOVE, RUNS = 100_000, 2000, 3
BACKEND = Caller("backend", backend=True)


def cost(redis, folder, from_move):
    """Of the 300 moves a table that follow. The node is warmed up on other tables first."""
    with node_on(redis, folder) as node:

        async def measure(load):
            while len(load.latencies) < from_move * 50:
                await asyncio.sleep(0.02)
            return await load.timed(moves=300 * 50, node_us=node.pid, redis_us=redis.pid)

        run(Load(node, OverPlay(node, 5)).run(lambda load: asyncio.sleep(3)))
        return run(Load(node, OverPlay(node, 5)).run(measure))["cpu_us"]


async def with_tables(redis, work):
    """Runs the service's own operations in this process, which is the quickest way to fill a store."""
    store = open_store(redis.url)
    tables = Tables(store, TableSettings())
    await store.open(tables.wake)
    try:
        return await work(tables)
    finally:
        await tables.stop()
        await store.close()


async def create(tables, number, **options):
    plan = [{"player_id": f"guest:{number:08}{seat:08}", "display_name": "Ada Lovelace"} for seat in range(4)]
    request = pb.CreateTableRequest(game="pesten", seat_plan=plan, options={"pesten": options})
    return View.FromString(await tables.create_table(BACKEND, request))


async def fill(tables):
    for first in range(0, STORED_TABLES, 200):
        await asyncio.gather(*(create(tables, number) for number in range(first, first + 200)))


async def finish_at_move_150(tables):
    """Ids of tables that ended at their 150th move, each move with a request id."""
    rng, found = Random(1), []
    while len(found) < 20:
        view = await create(tables, len(found), max_moves=150)
        table = await tables.keeper.read(view.table_id)
        while waiting := table.game.waiting_for():
            text = str(rng.choice(table.game.required_moves(waiting[0])))
            request = pb.MakeMoveRequest(table_id=view.table_id, text=text, request_id=rng.randbytes(16).hex())
            table, _ = await tables.move(Caller(table.setup.player_ids[waiting[0]]), request)
        found += [view.table_id] * (table.version == 151)
    return found


def table_kb():
    with durable_redis() as (redis, _):
        client, table_ids = redis.client(), run(with_tables(redis, finish_at_move_150))
        sizes = [sum(client.memory_usage(key, samples=0) for key in client.keys(f"*{id}*")) for id in table_ids]
        return mean(sizes) / 1000, client.info("server")["redis_version"]


def main():
    runs = []
    with durable_redis() as (full, full_folder):
        run(with_tables(full, fill))
        for _ in range(RUNS):
            costs = {"100,000 tables stored": cost(full, full_folder, 0)}
            for name, from_move in (("A fresh table in an empty store", 0), ("From move 2,000", LATE_MOVE)):
                with durable_redis() as (redis, folder):
                    costs[name] = cost(redis, folder, from_move)
            runs.append(costs)
    costs = medians(runs)
    fresh = costs["A fresh table in an empty store"]
    print_table(["Case", "µs a move", "× fresh"], [[name, each, each / fresh] for name, each in costs.items()])
    print("A finished table of 150 moves takes {:.1f} KB in Redis {}.".format(*table_kb()))


if __name__ == "__main__":
    main()
