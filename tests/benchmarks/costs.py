"""Whether a request costs what it returns, however much is stored or watching: python -m tests.benchmarks.costs"""

import asyncio
import resource
import time
from contextlib import suppress
from statistics import median

import click
import httpx

from cardtable.identity.caller import ANYONE, Caller
from cardtable.runtime.clock import Clock
from cardtable.tables import list_names
from cardtable.texts import Refusal
from cardtable.v1 import service_pb2 as pb
from tests.benchmarks.measure import cpu_seconds, durable_redis, node_on, print_table, run
from tests.benchmarks.over_rest import Connection
from tests.support.costs import ENDLESS, handlers, play_on, seated
from tests.support.in_process import nodes_on, pesten
from tests.support.nodes import BACKEND_KEY, COMMAND

VERSIONS, TABLES, SPECTATORS = (529, 14_612, 146_120), (20, 20_000, 200_000), (0, 2000, 20_000)
LIMITS = 100, 1000, 10_000
ROUNDS, BURST, MOVES = 5, 100, 15


async def in_turns(redis, cases):
    """Milliseconds of CPU, in this process and in Redis, for each case. A case returns how many calls it made."""
    client = redis.client()

    def cpu():
        used = client.info("cpu")
        return time.process_time() + used["used_cpu_sys"] + used["used_cpu_user"]

    async def cost(case):
        began = cpu()
        calls = await case()
        return (cpu() - began) * 1000 / calls

    rounds = [[await cost(case) for case in cases] for _ in range(ROUNDS)]
    return list(map(median, zip(*rounds, strict=True)))


async def in_batches(calls):
    """`calls` is an iterator, which several tasks share."""

    async def work():
        for call in calls:
            await call

    await asyncio.gather(*(work() for _ in range(200)))


async def past_views(nodes, redis, sizes):
    node = await nodes.start()
    tables = [await play_on(node, await seated(node), size) for size in sizes]

    def case(table, versions):
        async def read():
            for at in versions:
                node.repository._cache.clear()  # as on a node that has never seen the table
                await calls.GetView(ANYONE, pb.GetViewRequest(table_id=table.setup.id, at=at))
            return len(versions)

        return read

    calls = handlers(node)
    last = [case(table, [table.version - 1] * 20) for table in tables]
    spread = [case(table, [1 + (table.version - 2) * n // 149 for n in range(150)]) for table in tables]
    yield "`at=` the last version but one", await in_turns(redis, last)
    yield "`at=` versions from first to last", await in_turns(redis, spread)


async def refusals(nodes, redis, sizes):
    async def case(limit):
        node, guest = await nodes.start(max_open_tables=limit), Caller(f"guest:with-{limit}")
        for _ in range(limit):  # one by one, since a node refuses a guest's backlog
            await pesten(node, guest)

        async def refused(number):
            with suppress(Refusal):
                raise AssertionError(await pesten(node, guest, practice=None, request_id=str(number)))

        async def burst():
            return len(await asyncio.gather(*map(refused, range(BURST))))

        return burst

    yield f"A 429, of {BURST} at once", await in_turns(redis, [await case(size) for size in sizes])


async def own_rows(nodes, redis, sizes):
    """The newest table is of Pesten and the oldest of Toepen. Those between are entries alone: none is read."""
    node = await nodes.start()
    calls, players = handlers(node), [Caller(f"guest:lists-{size}") for size in sizes]
    for player, size in zip(players, sizes, strict=True):
        await pesten(node, player, game="toepen", practice=None)
        names, now = (player.player_id, list_names.of_game(player.player_id, "pesten")), node.clock.now_ms()
        await in_batches(node.store.lists.add(name, f"t{n:023}", now - size + n) for n in range(size) for name in names)
        await pesten(node, player)

    def case(player, game):
        async def read():
            for _ in range(20):
                page = await calls.ListTables(player, pb.ListTablesRequest(mine=True, game=game, page_size=1))
                assert len(page.tables) == 1
            return 20

        return read

    for name, game in ("One row of `mine`", ""), ("The same with a rare `game`", "toepen"):
        yield name, await in_turns(redis, [case(player, game) for player in players])


async def on_store(kind, measure, sizes):
    with durable_redis() as (redis, folder):
        async with nodes_on(redis.url if kind == "Redis" else f"sqlite:///{folder}/tables.db", Clock()) as nodes:
            async for name, costs in measure(nodes, redis, sizes):
                print_table([f"{name} ({kind})", *sizes], [["ms of CPU", *costs]])


async def crowd(node, count):
    """A move's CPU with so many event streams at its table, and the wait for another table's move just after it."""
    headers = {"Authorization": f"Bearer {BACKEND_KEY}"}
    async with httpx.AsyncClient(base_url=node.url, headers=headers, timeout=60, trust_env=False) as http:

        async def call(method, path, player="host", **body):
            reply = await http.request(method, path, json=body or None, headers={"Cardtable-Player": player})
            return reply.raise_for_status().json()

        async def next_move(path):
            player = f"seat-{(await call('GET', path))['waitingFor'][0]}"
            return f"{path}/moves", player, (await call("GET", path, player))["legalMoves"][0]["text"]

        async def make(path, player, text):
            began = time.perf_counter()
            await call("POST", path, player, text=text)
            return (time.perf_counter() - began) * 1000

        plan = [{"playerId": f"seat-{seat}"} for seat in range(4)]
        crowded, other = [
            "/v1/tables/" + (await call("POST", "/v1/tables", seatPlan=plan, **ENDLESS))["tableId"] for _ in range(2)
        ]
        heard, connections = asyncio.Queue(), []

        async def watch():
            """A spectator whom a busy node turns away comes again."""
            answers = asyncio.Queue()
            connection = await Connection.open(node, answers.put_nowait, answers.put_nowait)
            connection.request("GET", f"{crowded}/updates", BACKEND_KEY)
            if isinstance(answer := await answers.get(), Exception):
                assert "OVERLOADED" in str(answer), answer
                connection.transport.close()
            else:
                connection.on_data = heard.put_nowait
                connections.append(connection)

        while len(connections) < count:
            await asyncio.gather(*(watch() for _ in range(min(100, count - len(connections)))))
        costs, waits = [], []
        for _ in range(MOVES):
            first, second = await next_move(crowded), await next_move(other)
            began = cpu_seconds(node.pid)
            moving = asyncio.create_task(make(*first))
            if count:
                await heard.get()  # the crowd has begun to hear of it
            waits.append(await make(*second))
            await moving
            for _ in range(count - 1):
                await heard.get()
            costs.append((cpu_seconds(node.pid) - began) * 1000)
        for connection in connections:
            connection.transport.close()
        return [count, sum(costs) / MOVES, median(waits)]


@click.command()
@click.option("--only", type=click.Choice(["history", "limit", "lists", "spectators"]))
@click.option("--tenfold/--no-tenfold", default=True, help="Also measure at ten times the usual size.")
@click.option("--other", type=click.Path(exists=True), help="Another release's `cardtable`, for the spectators.")
def main(only, tenfold, other):
    end = None if tenfold else -1
    for name, kind, measure, sizes in (
        ("history", "Redis", past_views, VERSIONS),
        ("limit", "Redis", refusals, LIMITS),
        ("lists", "Redis", own_rows, TABLES),
        ("lists", "SQLite", own_rows, TABLES),
    ):
        if only in (None, name):
            run(on_store(kind, measure, sizes[:end]))
    if only in (None, "spectators"):
        _, files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
        with durable_redis() as (redis, folder), node_on(redis, folder, command=[other] if other else COMMAND) as node:
            rows = [run(crowd(node, min(count, files // 100 * 100 - 1000))) for count in SPECTATORS[:end]]
        print_table(["Spectators", "ms of CPU for both moves", "ms until the other table's reply"], rows)


if __name__ == "__main__":
    main()
