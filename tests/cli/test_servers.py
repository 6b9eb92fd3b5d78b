"""Starting, killing and stopping servers."""

import os
import random
import signal
import socket
import subprocess

import httpx
import pytest
from click.testing import CliRunner

from cardtable.cli import ports
from cardtable.cli.servers import service
from tests.support.nodes import ANY_PORTS, COMMAND, Node
from tests.support.plugins import EXAMPLE, lay_down
from tests.support.ports import HOST, free_port
from tests.support.processes import alive, children
from tests.support.redis import RedisServer, wait_until
from tests.support.rest import FINISHED, Player, at, required
from tests.support.tables import moves_in, two_people


def test_a_game_alternates_between_two_nodes_and_goes_on_after_both_are_killed(tmp_path):
    with RedisServer(tmp_path) as redis, Node(tmp_path, store=redis.url) as a, Node(tmp_path, store=redis.url) as b:
        ada, bob, rng = Player(a.url), Player(b.url), random.Random(1)
        table = ada.create(seats=2, practice={"seed": "two nodes"})
        view = bob.join(table)

        def step(view):
            player = (ada, bob)[view["waitingFor"][0]]
            player.url = (a, b)[view["version"] % 2].url
            return player.move(view, rng.choice(required(player.view(view))))

        with Player(b.url, token="").stream(at(table, "updates")) as updates:
            next(updates)
            for _ in range(6):
                view = step(view)
                assert moves_in(next(updates)["events"]) == moves_in(view["events"])
        a.kill(), b.kill()
        a.start(), b.start()
        assert ada.view(view)["stamp"] == view["stamp"]
        while view["status"] != FINISHED:
            view = step(view)


def test_the_embedded_store_survives_kill_9_and_its_bots_carry_on(tmp_path):
    with Node(tmp_path) as node:
        ada = Player(node.url)
        table = ada.create(seats=2, bots=1, botDelay="1s", practice={"hands": ["5H 9H 4C", "6H KH 3S"], "stock": "3H"})
        ada.move(table, "play 5H", requestId="r")
        node.restart()
        ada.move(table, "play 5H", requestId="r")
        ada.until(table, required)
        assert [seat for seat, _ in moves_in(ada.view(table, after=0)["events"])] == [0, 1]


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("how", "status"), [(signal.SIGINT, 0), (signal.SIGKILL, -9)])
def test_workers_share_the_tables_and_end_with_their_parent(tmp_path, how, status):
    with Node(tmp_path, *ANY_PORTS, env={"CARDTABLE_WORKERS": "2"}) as node:
        ada, bob, view = two_people(node)
        ada.move(view, "play 5H")
        assert required(bob.view(view))
        workers = children(node.pid)
        assert len(workers) == 2
        assert node.stop(how) == status
        wait_until(lambda: not any(map(alive, workers)), "the workers to end")
        assert "Traceback" not in node.log


def test_ctrl_c_stops_a_busy_server_cleanly(tmp_path):
    with Node(tmp_path, "--log-level", "warning") as node:
        ada = Player(node.url)
        table = ada.create(seats=4, bots=4, botLevel="strong")
        with ada.stream(at(table, "updates")) as updates:
            next(view for view in updates if view["version"] > 3)
            helpers = children(node.pid)
            assert node.stop(signal.SIGINT) == 0
        wait_until(lambda: not any(map(alive, helpers)), "its helpers to end")
        assert node.log == ""


@pytest.mark.sampled(
    "--grpc-port {node.grpc_port} --workers 2-already in use", "--store redis://:hunter2@127.0.0.1:{unused}-Redis"
)
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--http-port {node.http_port}", "already in use"),
        ("--grpc-port {node.grpc_port}", "already in use"),
        ("--grpc-port {node.grpc_port} --workers 2", "already in use"),
        ("--store redis://:hunter2@127.0.0.1:{unused}", "Redis"),
        ("--store redis://127.0.0.1:{unused} --workers 2", "Redis"),
        ("--http-port {unused} --grpc-port {unused}", "must differ"),
        ("--cors-origin app.example", "can never match"),
        ("--store mysql://127.0.0.1", "store URL"),
        ("--webhook-url http://127.0.0.1:{unused}", "--webhook-secret"),
    ],
)
def test_a_server_that_cannot_start_says_why_in_one_line(node, tmp_path, flags, words):
    usual = ["--http-port", "0", "--grpc-port", "0", "--store", f"sqlite:///{tmp_path}/db"]
    done = subprocess.run(
        [*COMMAND, "serve", *usual, *flags.format(node=node, unused=free_port()).split()],
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    assert words in done.stderr and "hunter2" not in done.stderr


def test_a_worker_that_cannot_start_is_not_taken_for_ready_because_a_plug_in_prints(tmp_path):
    source = (EXAMPLE / "thirty_one.py").read_text() + "\nprint('Loaded.')\n"
    lay_down(tmp_path, "thirty_one", source, thirty_one="ThirtyOne")
    flags = ["--workers", "2", "--grpc-port", "0", "--store", f"sqlite:///{tmp_path}/db", "--tls-cert", __file__]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([*COMMAND, "service", *flags], env=env, capture_output=True, text=True, timeout=90)
    assert (done.returncode, done.stdout, done.stderr.count("--tls-key")) == (1, "", 1), done.stderr


def test_free_ports_that_are_picked_together_all_differ():
    picked = ports.check_free(HOST, {f"--port-{number}": 0 for number in range(200)})
    assert len(set(picked.values())) == 200


@pytest.mark.parametrize("flag", ["--rate-limit", "--hint-rate-limit"])
def test_nan_is_no_rate(flag):
    done = CliRunner().invoke(service, [flag, "nan", "--store", "none"])
    assert done.exit_code == 2 and "nan is not a number" in done.stderr


@pytest.mark.parametrize("value", ["0.5s", "2d", "never"])
def test_a_keep_alive_is_between_a_second_and_a_day(value):
    done = CliRunner().invoke(service, ["--grpc-keep-alive", value, "--store", "none"])
    assert done.exit_code == 2 and f"'--grpc-keep-alive': '{value}' is not" in done.stderr


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_on_a_wildcard_every_port_takes_both_families_and_grpc_pings_as_set(tmp_path):
    metrics_port = free_port()
    with Node(tmp_path, "--host", "0.0.0.0", "--metrics-port", metrics_port, "--grpc-keep-alive", "1s") as node:
        for host in HOST, "[::1]":
            assert Player(f"http://{host}:{node.http_port}").create()["tableId"]
            assert httpx.get(f"http://{host}:{metrics_port}/metrics", trust_env=False).status_code == 200
        with socket.create_connection(("::1", node.grpc_port), timeout=30) as quiet, quiet.makefile("rb") as frames:
            settings, their_settings_taken, ping = bytes([0, 0, 0, 4, 0, *[0] * 4]), bytes([0, 0, 0, 4, 1, *[0] * 4]), 6
            quiet.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + settings + their_settings_taken)
            while (head := frames.read(9))[3] != ping:
                frames.read(int.from_bytes(head[:3]))


def test_without_ipv6_a_wildcard_is_that_of_ipv4(monkeypatch):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    assert [ports.widened(host) for host in ("0.0.0.0", "::", "::1")] == ["0.0.0.0", "0.0.0.0", "::1"]
