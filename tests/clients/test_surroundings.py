"""Clients in a process that forks, and where the environment names a proxy."""

import os
import socket
import sys
import threading
from contextlib import contextmanager

import pytest

from cardtable.client.loopback import is_loopback
from cardtable.client.over_grpc import _proxy_options
from cardtable.runtime.outbound import CALL_FAILURES, new_client
from tests.support.programs import output

FORKING = """
import asyncio, os, sys
from cardtable.client import AsyncClient, Client

def in_a_child(*attempts):
    if not os.fork():
        for attempt in attempts:
            try:
                print(attempt().id, flush=True)
            except RuntimeError as error:
                print("forked" if "forked" in str(error) else error, flush=True)
        sys.exit()
    assert os.wait()[1] == 0

server = sys.argv[1]
Client(server).close()
early = Client(server)
in_a_child(lambda: early.game("pesten"), lambda: Client(server).game("toepen"))
early.game("pesten")
in_a_child(
    lambda: early.game("pesten"),
    lambda: Client(server).game("pesten"),
    lambda: asyncio.run(AsyncClient(server).game("pesten")),
)
print(early.game("penyok").id)
"""
THROUGH_BOTH = """
import sys
from cardtable.cli.play.rest import RestTransport
from cardtable.client import Client

for server in (sys.argv[1], RestTransport(sys.argv[2])):
    print(Client(server).game("pesten").id)
"""


def test_a_forked_child_gets_an_answer_or_at_once_the_cause(node):
    said = output(sys.executable, "-c", FORKING, node.target, timeout=200)
    assert said.split() == ["pesten", "toepen", "forked", "forked", "forked", "penyok"]


@pytest.fixture
def environment(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return monkeypatch


def test_a_server_on_this_machine_is_called_without_the_proxy(node, environment):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        environment.setenv("http_proxy", f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert output(sys.executable, "-c", THROUGH_BOTH, node.target, node.url).split() == ["pesten"] * 2


@pytest.mark.parametrize("host", ["localhost", "LocalHost.", "app.localhost", "127.0.0.2", "[::1]", "0.0.0.0"])
def test_this_machine_has_many_names(host):
    assert all(_proxy_options(target) for target in (f"{host}:1", f"dns:///{host}:1", f"dns:{host}"))


@pytest.mark.parametrize("host", ["localhost.example", "127.0.0.1.example", "192.0.2.1", "dns"])
def test_other_hosts_keep_their_proxy(host):
    assert not is_loopback(host) and not _proxy_options(f"{host}:1")


@contextmanager
def socks_proxy(environment, *replies):
    """It answers each message with the next reply, and passes nothing on. Yields the messages."""
    heard = []

    def serve():
        with listener.accept()[0] as caller:
            for reply in replies:
                heard.append(caller.recv(4096))
                caller.sendall(reply)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        environment.setenv("ALL_PROXY", f"socks5://127.0.0.1:{listener.getsockname()[1]}")
        threading.Thread(target=serve, daemon=True).start()
        yield heard


async def test_a_call_to_another_host_goes_through_a_socks_proxy(environment):
    granted = b"\5\0", b"\5\0\0\1" + bytes(6), b"HTTP/1.1 204 No Content\r\n\r\n"
    with socks_proxy(environment, *granted) as heard:
        async with new_client("http://backend.invalid", 1) as client:
            assert (await client.get("http://backend.invalid")).status_code == 204
    assert b"backend.invalid" in heard[1]


async def test_a_proxy_that_talks_nonsense_is_a_failed_call(environment):
    with socks_proxy(environment, b"what?"), pytest.raises(CALL_FAILURES):
        async with new_client("http://backend.invalid", 1) as client:
            await client.get("http://backend.invalid")


def test_a_proxy_of_an_unknown_kind_is_named_without_its_password(environment):
    environment.setenv("ALL_PROXY", "socks4://ada:hunter2@127.0.0.1:1")
    with pytest.raises(ValueError, match="ALL_PROXY") as caught:
        new_client("http://backend.invalid", 1)
    assert "hunter2" not in str(caught.value)
