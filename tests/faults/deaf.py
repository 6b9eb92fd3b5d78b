"""What watchers that never read cost a node and its other watchers: `python -m tests.faults.deaf`.

Four bots play Presidenten flat out. One watcher reads, and notes the node's memory and CPU as the versions go by.
"""

import socket
import time
from contextlib import ExitStack
from threading import Event
from typing import NamedTuple

import grpc

from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.benchmarks.measure import cpu_seconds, durable_redis, node_on, print_table, resident_kb
from tests.support.ports import HOST
from tests.support.rest import Player, at

WATCHERS = 50
MARKS = (1, 4000, 8000, 12_000)
"""Versions. By the second, the sockets' buffers are full."""
_SMALL_WINDOW = [("grpc.use_local_subchannel_pool", 1), ("grpc.http2.bdp_probe", 0)]


class Sample(NamedTuple):
    version: int
    megabytes: float
    cpu_seconds: float
    clock: float


def deaf_watch_table(node, table, stack):
    call = _stub(node, stack).WatchTable(pb.WatchTableRequest(table_id=table["tableId"]))
    stack.callback(call.cancel)
    next(call)


def deaf_play(node, table, stack):
    over = Event()

    def requests():
        yield pb.PlayRequest(commands=[pb.Command(id=1, watch_table={"table_id": table["tableId"]})])
        over.wait()

    call = _stub(node, stack).Play(requests())
    stack.callback(over.set)
    stack.callback(call.cancel)
    assert next(reply for response in call for reply in response.replies).HasField("view")


def deaf_sse(node, table, stack):
    connection = stack.enter_context(socket.socket())
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect((HOST, node.http_port))
    connection.sendall(f"GET {at(table, 'updates')} HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode())
    assert connection.recv(12) == b"HTTP/1.1 200"


DEAF = {"WatchTable": deaf_watch_table, "Play": deaf_play, "SSE": deaf_sse}


def measure(node, watchers, marks):
    """A sample at each mark. The watcher that reads must get every version, or this fails."""
    host, samples, seen = Player(node.url), [], 0
    endless = {"presidenten": {"rounds": 0}}
    table = host.create("presidenten", seats=4, bots=4, botLevel="easy", startMode="host", options=endless)
    with ExitStack() as stack:
        for open_watch in watchers:
            open_watch(node, table, stack)
        views = _stub(node, stack).WatchTable(pb.WatchTableRequest(table_id=table["tableId"], after=0), timeout=900)
        stack.callback(host.ok, "POST", at(table, "end"))
        for view in views:
            assert not view.reset
            assert {event.version for event in view.events} == set(range(seen + 1, view.version + 1))
            seen = view.version
            if seen >= marks[len(samples)]:
                samples.append(Sample(seen, resident_kb(node.pid) / 1024, cpu_seconds(node.pid), time.monotonic()))
            if len(samples) == len(marks):
                break
            if seen == 1:
                host.ok("POST", at(table, "start"))
    return samples


def _stub(node, stack):
    return TableServiceStub(stack.enter_context(grpc.insecure_channel(node.target, _SMALL_WINDOW)))


def main():
    rows = []
    for name, watchers in {"None": [], **{name: [each] * WATCHERS for name, each in DEAF.items()}}.items():
        with durable_redis() as (redis, folder), node_on(redis, folder) as node:
            samples = measure(node, watchers, MARKS)
        full, last = samples[1], samples[-1]
        moves = last.version - full.version
        pace = [1000 * (last.cpu_seconds - full.cpu_seconds) / moves, moves / (last.clock - full.clock)]
        rows.append([name, *(sample.megabytes for sample in samples), *pace])
    print_table(
        [f"{WATCHERS} deaf watchers", *(f"MB at {n:,}" for n in MARKS), "CPU ms a move", "Moves a second"], rows
    )


if __name__ == "__main__":
    main()
