"""Idle watchers on one gateway and one service process: python -m tests.benchmarks.watchers"""

import asyncio
import resource
import time

import click

from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.benchmarks.load import BACKEND, Load, channel_to
from tests.benchmarks.measure import cpu_seconds, durable_redis, node_on, print_table, resident_kb, run
from tests.benchmarks.over_rest import Connection, OverRest
from tests.benchmarks.over_websocket import Socket
from tests.support.nodes import Node

IDLE_SECONDS = 30  # two heartbeats


async def by_sse(gateway, table_id, token, first):
    connection = await Connection.open(gateway, first.set_exception, first.set_result)
    connection.request("GET", f"/v1/tables/{table_id}/updates", token)
    return connection


async def by_websocket(gateway, table_id, token, first):
    socket = await Socket.open(gateway, "json", first.set_exception)
    watch = socket.send(token=token, watch_table={"table_id": table_id, "compact": True})
    socket.watches[watch] = lambda view, _: first.set_result(view)
    return socket


WAYS = {"sse": by_sse, "websocket": by_websocket}


async def open_watchers(service, gateway, count, way):
    """Four players at each table, each with a stream that has had its first view."""
    connections = []
    async with channel_to(service) as channel:
        stub = TableServiceStub(channel)

        async def table():
            guests = [await stub.CreatePlayer(pb.CreatePlayerRequest()) for _ in range(4)]
            request = pb.CreateTableRequest(game="pesten", seat_plan=[{"player_id": g.player_id} for g in guests])
            view = await stub.CreateTable(request, metadata=BACKEND)
            for guest in guests:
                first = asyncio.get_running_loop().create_future()
                connections.append(await WAYS[way](gateway, view.table_id, guest.token, first))
                await first

        while len(connections) < count:
            await asyncio.gather(*(table() for _ in range(25)))
    return connections


async def measure(service, gateway, count, way):
    async def latency():
        cost = await Load(service, OverRest(gateway), tables=1).run(lambda load: load.timed(16))
        return f"{cost['p50_ms']:.1f} / {cost['p99_ms']:.1f}"

    pids = service.pid, gateway.pid
    alone = await latency()
    before = [resident_kb(pid) for pid in pids]
    connections = await open_watchers(service, gateway, count, way)
    cpu, began = sum(map(cpu_seconds, pids)), time.perf_counter()
    await asyncio.sleep(IDLE_SECONDS)
    idle = (sum(map(cpu_seconds, pids)) - cpu) / (time.perf_counter() - began)
    each = [(resident_kb(pid) - kb) / len(connections) for pid, kb in zip(pids, before, strict=True)]
    crowded = await latency()
    still_open = sum(not connection.transport.is_closing() for connection in connections)
    heads = [f"By {way}", "KB each", "Service's", "Gateway's", "Idle cores", "Move p50 / p99 ms", "With no watchers"]
    print_table(heads, [[still_open, sum(each), *each, idle, crowded, alone]])


@click.command()
@click.option("--count", default=10_000)
@click.option("--by", "ways", type=click.Choice(list(WAYS)), multiple=True, default=list(WAYS))
def main(count, ways):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for way in ways:
        with (
            durable_redis() as (redis, folder),
            node_on(redis, folder, "--guests-per-hour", 0, tier="service") as service,
            Node(folder, "--service", service.target, tier="gateway") as gateway,
        ):
            run(measure(service, gateway, count, way))


if __name__ == "__main__":
    main()
