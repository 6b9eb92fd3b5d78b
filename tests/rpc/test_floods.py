"""Floods against real processes whose memory is capped. Each ends in time or fails, and a bystander plays on."""

import asyncio
import re
import resource
import socket
import time
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

import grpc
import httpx
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from cardtable.cli.metrics import MOST_CONNECTIONS
from cardtable.rpc.settings import ServiceSettings
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.grpc_calls import outcome
from tests.support.nodes import COMMAND, Node
from tests.support.ports import HOST, free_port
from tests.support.redis import wait_until
from tests.support.rest import Player
from tests.support.sampling import sized
from tests.support.tables import two_people

MB = 1024 * 1024
SECONDS = 120
OWN_CONNECTION = [("grpc.use_local_subchannel_pool", 1)]
NO_READ_AHEAD = [*OWN_CONNECTION, ("grpc.http2.bdp_probe", 0)]


def memory(node, figure):
    return int(re.search(rf"{figure}:\s+(\d+)", Path(f"/proc/{node.pid}/status").read_text())[1]) * 1024


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with Node(tmp_path_factory.mktemp("floods")) as node:
        resource.prlimit(node.pid, resource.RLIMIT_DATA, (memory(node, "VmData") + 500 * MB,) * 2)
        yield node


@pytest.fixture
def growth(capped):
    """Tells by how many MB the node's memory has peaked above what it was. Afterwards a bystander must still play."""
    ada, _, view = two_people(capped)
    Path(f"/proc/{capped.pid}/clear_refs").write_text("5")  # the peak starts again
    before = memory(capped, "VmRSS")
    yield lambda: (memory(capped, "VmHWM") - before) / MB
    ada.move(view, "play 5H")
    assert '"level": "error"' not in capped.log


def send_until_hung_up_on(node, data):
    """Returns the statuses that came back."""
    answer = b""
    with socket.create_connection((HOST, node.http_port), SECONDS) as sock:
        with suppress(ConnectionError):
            sock.sendall(data)
        with suppress(ConnectionError):
            while more := sock.recv(65536):
                answer += more
    return re.findall(rb"HTTP/1.1 (\d+)", answer)


def test_ten_megabytes_of_pipelined_requests(capped, growth):
    assert len(send_until_hung_up_on(capped, b"GET /healthz HTTP/1.1\r\n\r\n" * 400_000)) < 100
    assert growth() < 20


@pytest.mark.parametrize("trailers", [b"a: b\r\n" * 1_700_000, b"a: " + b"b" * 10 * MB + b"\r\n"], ids=["many", "long"])
def test_ten_megabytes_of_trailers(capped, growth, trailers):
    start = b"POST /v1/players HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n"
    assert b"200" not in send_until_hung_up_on(capped, start + trailers + b"\r\n")
    assert growth() < 20


async def test_four_streams_that_ask_for_4000_large_views_each_and_never_read(capped, growth):
    labels = {f"{n:064}": "x" * 256 for n in range(32)}
    ada = Player(capped.url)
    table = ada.create(seats=2, labels=labels)
    asks = [pb.Command(id=n, token=ada.token, get_view={"table_id": table["tableId"]}) for n in range(4000)]

    def answered():
        counts = r'^cardtable_call_(?:seconds_count|failures_total){method="GetView".*} (.*)'
        return sum(map(float, re.findall(counts, ada.send("GET", "/metrics").text, re.MULTILINE)))

    before = answered()
    async with grpc.aio.insecure_channel(capped.target, NO_READ_AHEAD) as channel, asyncio.timeout(SECONDS):
        streams = [TableServiceStub(channel).Play() for _ in range(4)]
        for stream in streams:
            for first in range(0, 4000, 1000):
                await stream.write(pb.PlayRequest(commands=asks[first : first + 1000]))
            while answered() - before < 4000 * (streams.index(stream) + 1):
                await asyncio.sleep(0.05)
        assert growth() < 80
        assert ada.view(table)["labels"] == labels
    assert 'reason="TOO_MUCH_UNREAD"' in ada.send("GET", "/metrics").text


async def test_thousands_of_idle_streams(capped, growth):
    count = sized(2000, whole=5000)
    async with grpc.aio.insecure_channel(capped.target, OWN_CONNECTION) as channel, asyncio.timeout(SECONDS):
        streams, verdicts = [], Counter()
        while len(streams) < count:  # not all at once, or gRPC would drop some before the node counts them
            streams += [TableServiceStub(channel).Play() for _ in range(100)]
            verdicts.update([await outcome(stream.read()) for stream in streams[-100:]])
        async with grpc.aio.insecure_channel(capped.target, OWN_CONNECTION) as neighbour:
            assert await outcome(TableServiceStub(neighbour).Play().read()) == "OK"
    allowed = ServiceSettings.max_streams // 2
    assert verdicts == {"OK": allowed, "TOO_MANY_STREAMS": count - allowed}
    assert growth() < 150


def test_with_no_file_descriptors_left_both_tiers_say_so_and_recover(tmp_path):
    limit, metrics_port = 160, free_port()

    def limited(*flags, **options):
        command = ["prlimit", f"--nofile={limit}", *COMMAND]
        return Node(tmp_path, *flags, command=command, **options)

    def get(port, path):
        with suppress(httpx.TransportError), httpx.Client(verify=False, trust_env=False) as http:
            return http.get(f"http://{HOST}:{port}{path}")
        return httpx.Response(599)

    with (
        limited("--metrics-port", metrics_port, tier="service") as service,
        limited("--service", service.target, tier="gateway") as gateway,
        grpc.insecure_channel(service.target) as channel,
    ):

        def serving(name=""):
            return health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(service=name)).status == 1

        wait_until(lambda: get(gateway.http_port, "/readyz").status_code == 200 and serving(), "both to be ready")
        of_gateway, of_service = get(gateway.http_port, "/metrics").text, get(metrics_port, "/metrics").text
        assert set(re.findall(r"^cardtable_([a-z]+)", of_gateway, re.MULTILINE)) == {"gateway", "process"}
        assert "cardtable_store_up 1" in of_service and "cardtable_gateway" not in of_service
        assert "process_open_fds" in of_gateway and "cardtable_process_out_of_descriptors 0" in of_gateway

        with ExitStack() as idle:
            for _ in range(limit):
                idle.enter_context(socket.create_connection((HOST, gateway.http_port)))
            wait_until(lambda: get(gateway.http_port, "/readyz").status_code == 503, "the gateway to be unready")
            assert get(gateway.http_port, "/healthz").status_code == 200
            assert "cardtable_process_out_of_descriptors 1" in get(gateway.http_port, "/metrics").text
            assert get(gateway.http_port, "/v1/games").json()["error"]["reason"] == "OVERLOADED"
        wait_until(lambda: get(gateway.http_port, "/readyz").status_code == 200, "the gateway to be ready again")

        with ExitStack() as idle:
            for _ in range(limit):
                idle.enter_context(socket.create_connection((HOST, service.grpc_port)))
            wait_until(lambda: not serving(), "the service to be unready")
            assert serving("liveness")
            assert "cardtable_process_out_of_descriptors 1" in get(metrics_port, "/metrics").text
        wait_until(serving, "the service to be ready again")

        with ExitStack() as idle:
            *older, _ = [idle.enter_context(socket.create_connection((HOST, metrics_port), 10)) for _ in range(3)]
            for _ in range(MOST_CONNECTIONS - 1):
                idle.enter_context(socket.create_connection((HOST, metrics_port)))
            assert [connection.recv(1) for connection in older] == [b"", b""]
            assert "cardtable_store_up 1" in get(metrics_port, "/metrics").text
        assert all("Too many open files" in node.log for node in (service, gateway))


def test_a_node_that_has_no_file_descriptors_left_makes_nobody_forfeit(tmp_path):
    with Node(tmp_path, command=["prlimit", "--nofile=160", *COMMAND]) as node:
        ada, _, view = two_people(node, turnTimeout="3s", onTimeout="forfeit")
        with ExitStack() as idle:
            for _ in range(160):
                idle.enter_context(socket.create_connection((HOST, node.http_port)))
            wait_until(lambda: "Too many open files" in node.log, "the node to notice")
            time.sleep(3.5)
        wait_until(lambda: "file descriptors again" in node.log, "the node to recover")
        assert ada.move(view, "play 5H")["version"] == view["version"] + 1
