"""Moves offered past capacity: python -m tests.benchmarks.overload

Capacity is what the same callers get when each sends its next move on the last one's reply. Then moves are sent by the
clock, whatever becomes of them, while a prober asks whether the node is alive. Each move is a draw in Patience,
which is always legal, and its reply is a view. Each table has four watchers, as one of four seats would.

The nodes have one core to themselves, and the load and Redis another, so that sending more takes nothing from a node.
Capacity is the mean of a measurement before and one after, since a virtual machine's speed drifts.
"""

import asyncio
import gc
import itertools
import os
import re
import resource
import time
from collections import Counter
from contextlib import AsyncExitStack, contextmanager
from statistics import mean
from typing import NamedTuple

import click
import grpc
import httptools
import httpx
from grpc_health.v1 import health_pb2, health_pb2_grpc

from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.benchmarks.load import BACKEND, channel_to
from tests.benchmarks.measure import durable_redis, node_on, print_row, print_table, run
from tests.support.grpc_calls import error_info
from tests.support.nodes import Node

TABLES, CLOSED_LOOP_CALLERS, STREAMS = 400, 100, 4
MOVE = "draw"
NEVER_STUCK = " ".join([rank + suit for rank in "2345678" for suit in "CDHS"] + ["AS"])  # an ace stays in the stock
MOST_CONNECTIONS = 4000
NODES_CORE, *_, LOADS_CORE = sorted(os.sched_getaffinity(0))
PATIENCE = 10  # seconds after the last move was sent
SERVED, REFUSED, UNANSWERED = "served", "refused", "unanswered"
"""A refusal is OVERLOADED with a time to retry. Any other outcome goes by its own name."""


class Seat(NamedTuple):
    table_id: str
    token: str


def verdict(reason, metadata):
    return REFUSED if reason == "OVERLOADED" and metadata.get("retry_after") else reason


class OverGrpc:
    """A unary call for each move. Like the other ways, `move` calls `done` with the outcome."""

    def __init__(self, node):
        self.channel, self.probes, self.calls = channel_to(node), channel_to(node), set()
        self.make_move = self.channel.unary_unary("/cardtable.v1.TableService/MakeMove")

    def move(self, seat, done):
        self.calls.add(call := asyncio.create_task(self._move(seat, done)))
        call.add_done_callback(self.calls.discard)

    async def _move(self, seat, done):
        request = pb.MakeMoveRequest(table_id=seat.table_id, text=MOVE).SerializeToString()
        try:
            await self.make_move(request, metadata=(("authorization", f"Bearer {seat.token}"),))
            done(SERVED)
        except grpc.aio.AioRpcError as failure:
            info = error_info(failure)
            done(verdict(info.reason, info.metadata))

    async def watch(self, seats):
        async def ignore(stream):
            async for _ in stream:
                pass

        stream = self.channel.stream_stream("/cardtable.v1.TableService/Play")()
        self.calls.add(asyncio.create_task(ignore(stream)))
        for number, seat in enumerate(seats):
            command = {"id": number, "token": seat.token, "watch_table": {"table_id": seat.table_id}}
            await stream.write(pb.PlayRequest(commands=[command]).SerializeToString())
            await asyncio.sleep(0.001)

    async def probe(self):
        reply = await health_pb2_grpc.HealthStub(self.probes).Check(health_pb2.HealthCheckRequest())
        assert reply.status == reply.SERVING

    async def close(self):
        for call in self.calls:
            call.cancel()
        await self.channel.close()
        await self.probes.close()


class OverPlay(OverGrpc):
    """A few streams, each sending together what has gathered since its last message."""

    def __init__(self, node):
        super().__init__(node)
        self.ids, self.waiting = itertools.count(), {}
        self.unsent = [asyncio.Queue() for _ in range(STREAMS)]
        for unsent in self.unsent:
            stream = TableServiceStub(self.channel).Play()
            self.calls |= {asyncio.create_task(self._write(stream, unsent)), asyncio.create_task(self._read(stream))}

    def move(self, seat, done):
        command = pb.Command(id=next(self.ids), token=seat.token, make_move={"table_id": seat.table_id, "text": MOVE})
        self.waiting[command.id] = done
        self.unsent[hash(seat) % STREAMS].put_nowait(command)

    async def _write(self, stream, unsent):
        while first := await unsent.get():
            more = [unsent.get_nowait() for _ in range(min(unsent.qsize(), 999))]
            await stream.write(pb.PlayRequest(commands=[first, *more]))

    async def _read(self, stream):
        async for response in stream:
            for reply in response.replies:
                error = reply.error
                self.waiting.pop(reply.id)(verdict(error.reason, error.metadata) if error.reason else SERVED)


class _Connection(asyncio.Protocol):
    def __init__(self, request, done, idle):
        self.first, self.idle, self.parser = (request, done), idle, httptools.HttpResponseParser(self)
        self.data_received = self.parser.feed_data

    def connection_made(self, transport):
        self.transport = transport
        self.send(*self.first)

    def send(self, request, done):
        self.done, self.told_when = done, False
        self.transport.write(request)

    def on_header(self, name, value):
        self.told_when |= name == b"retry-after"

    def on_message_complete(self):
        status = self.parser.get_status_code()
        self.idle(self)
        self.done(SERVED if status == 200 else REFUSED if status == 503 and self.told_when else f"HTTP {status}")


class OverRest:
    """Keep-alive connections, and a new one whenever all are busy. A probe always takes a new one."""

    def __init__(self, node):
        self.port, self.idle, self.connecting, self.opened = node.http_port, [], set(), 0
        self.watchers = []
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)

    def move(self, seat, done):
        body = f'{{"text":"{MOVE}"}}'
        head = f"POST /v1/tables/{seat.table_id}/moves HTTP/1.1\r\nAuthorization: Bearer {seat.token}\r\n"
        request = f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode()
        if self.idle:
            self.idle.pop().send(request, done)
        elif self.opened == MOST_CONNECTIONS:
            done("not sent")
        else:
            self.opened += 1
            self.connecting.add(task := asyncio.create_task(self._connect(request, done, self.idle.append)))
            task.add_done_callback(self.connecting.discard)

    async def watch(self, seats):
        for seat in seats:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            head = f"GET /v1/tables/{seat.table_id}/updates HTTP/1.1\r\nAuthorization: Bearer {seat.token}\r\n\r\n"
            writer.write(head.encode())
            assert b" 200 " in await reader.readline()
            writer.transport.set_protocol(asyncio.Protocol())  # which throws the updates away
            self.watchers.append(writer)

    async def probe(self):
        answer = asyncio.get_running_loop().create_future()
        await self._connect(b"GET /readyz HTTP/1.1\r\n\r\n", answer.set_result, lambda used: used.transport.close())
        assert await asyncio.shield(answer) == SERVED  # the last probe is cancelled, and still gets its answer

    async def close(self):
        for transport in (*self.watchers, *(connection.transport for connection in self.idle)):
            transport.close()

    async def _connect(self, *arguments):
        await asyncio.get_running_loop().create_connection(lambda: _Connection(*arguments), "127.0.0.1", self.port)


async def seats_at(service):
    seats = []
    async with channel_to(service) as channel:
        stub = TableServiceStub(channel)
        for _ in range(TABLES):
            guest = await stub.CreatePlayer(pb.CreatePlayerRequest())
            plan = [{"player_id": guest.player_id}]
            request = pb.CreateTableRequest(game="patience", seat_plan=plan, practice={"stock": NEVER_STUCK})
            seats.append(Seat((await stub.CreateTable(request, metadata=BACKEND)).table_id, guest.token))
    return seats


async def capacity(way, seats, seconds):
    async def caller():
        while time.perf_counter() < end:
            answer = asyncio.get_running_loop().create_future()
            way.move(next(seats), answer.set_result)
            outcomes[await answer] += 1

    outcomes, end = Counter(), time.perf_counter() + seconds
    await asyncio.gather(*(caller() for _ in range(CLOSED_LOOP_CALLERS)))
    assert set(outcomes) == {SERVED}, outcomes
    return outcomes[SERVED] / seconds


async def offer(way, seats, rate, seconds):
    """The seconds from when each move was due until its answer, by outcome; those of the probes; and of the whole."""
    taken, probes, sent, began = {SERVED: [], REFUSED: []}, [], 0, time.perf_counter()

    async def keep_probing():
        while True:
            asked = time.perf_counter()
            try:
                await way.probe()
            finally:  # one that is never answered counts too
                probes.append(time.perf_counter() - asked)
            await asyncio.sleep(0.25)

    def note(due):
        return lambda outcome: taken.setdefault(outcome, []).append(time.perf_counter() - due)

    async with asyncio.TaskGroup() as group:
        probing = group.create_task(keep_probing())
        while (elapsed := time.perf_counter() - began) < seconds:
            while sent < elapsed * rate:
                way.move(next(seats), note(began + sent / rate))
                sent += 1
            await asyncio.sleep(0.002)
        while (missing := sent - sum(map(len, taken.values()))) and time.perf_counter() - began < seconds + PATIENCE:
            await asyncio.sleep(0.01)
        probing.cancel()
    taken = {outcome: list(each) for outcome, each in taken.items()} | ({UNANSWERED: [0] * missing} if missing else {})
    return taken, probes, time.perf_counter() - began


async def commits(service, seats):
    async with channel_to(service) as channel:
        stub = TableServiceStub(channel)
        return sum([(await stub.GetView(pb.GetViewRequest(table_id=seat.table_id))).version for seat in seats])


def open_watches(front):
    """Over gRPC only the service counts them, and a lone gateway has only its own count."""
    metrics = httpx.get(f"{front.url}/metrics", trust_env=False).text
    return max(map(float, re.findall(r"^cardtable_(?:watchers|gateway_streams) (.*)", metrics, re.MULTILINE)))


@contextmanager
def on_core(core):
    """What starts meanwhile stays on that core."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    yield
    os.sched_setaffinity(0, before)


async def measure(path, factor, seconds, watchers):
    """One row, on fresh servers."""
    async with AsyncExitStack() as stack:
        redis, folder = stack.enter_context(durable_redis())
        tier = "service" if path == "tiers" else "serve"
        with on_core(NODES_CORE):
            front = service = stack.enter_context(node_on(redis, folder, "--trusted-proxy", "127.0.0.1", tier=tier))
            if path == "tiers":
                front = stack.enter_context(Node(folder, "--service", service.target, tier="gateway"))
        seats, way = await seats_at(service), PATHS[path](front)
        stack.push_async_callback(way.close)
        await way.watch(seats * watchers)
        in_turn = itertools.cycle(seats)
        gc.freeze()  # or the load's own collections would count as the node's delay
        await capacity(way, in_turn, 1)
        first = await capacity(way, in_turn, seconds / 4)
        assert open_watches(front) == len(seats) * watchers
        before = await commits(service, seats)
        began = time.process_time()
        taken, probes, elapsed = await offer(way, in_turn, first * factor, seconds)
        load_share = (time.process_time() - began) / elapsed
        served, refused = taken.pop(SERVED), taken.pop(REFUSED)
        unasked = "" if UNANSWERED in taken else await commits(service, seats) - before - len(served)
        slowest = (max(each, default=0.0) for each in (served, refused, probes))
        others = {outcome: len(each) for outcome, each in taken.items()} or 0
        second = await capacity(way, in_turn, seconds / 4)
        share = len(served) / elapsed / mean([first, second])
        return [
            path,
            factor,
            first,
            second,
            f"{share:.0%}",
            len(refused),
            *slowest,
            others,
            unasked,
            f"{load_share:.0%}",
        ]


PATHS = {"play": OverPlay, "unary": OverGrpc, "rest": OverRest, "tiers": OverRest}


@click.command()
@click.option("--seconds", default=12)
@click.option("--path", "paths", type=click.Choice(list(PATHS)), multiple=True, default=list(PATHS))
@click.option(
    "--factor", "factors", multiple=True, default=[1.5, 6.0], help="Times capacity. 6 is ten times the excess."
)
@click.option("--watchers", default=4, help="At each table. With fewer, a refusal saves less.")
def main(seconds, paths, factors, watchers):
    heads = ["Path", "× capacity", "Capacity, moves/s", "Afterwards", "Served, of capacity", "Refused"]
    heads += ["Slowest served, s", "Slowest refusal, s", "Slowest probe, s", "Other outcomes", "Refused but made"]
    print_table([*heads, "Load's CPU"], [])
    with on_core(LOADS_CORE):
        for path, factor in itertools.product(paths, factors):
            print_row(run(measure(path, factor, seconds, watchers)))


if __name__ == "__main__":
    main()
