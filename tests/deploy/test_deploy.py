"""The deployment files, checked by their own tools, and the Compose topology run as plain processes."""

import json
import os
import re
import shutil
import sys
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import grpc
import httpx
import pytest

from cardtable.cli.servers import gateway, service
from cardtable.client import Client
from cardtable.v1.service_pb2 import WatchTableRequest
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support import programs
from tests.support.balancers import PATH, answers, haproxy, program
from tests.support.nodes import Node
from tests.support.ports import HOST, free_port
from tests.support.programs import ROOT
from tests.support.redis import RedisServer, wait_until
from tests.support.rest import FINISHED, Player

pytestmark = pytest.mark.tools
DEPLOY = ROOT / "deploy"


def output(*command):
    return programs.output(*map(str, command), env=os.environ | {"PATH": PATH})


def known_variables(tier):
    return {parameter.envvar for parameter in {"service": service, "gateway": gateway}[tier].params}


@pytest.fixture
def compose(tmp_path):
    """Runs Compose on a copy that was prepared as its first lines say, against an engine with no containers."""

    class EmptyEngine(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"[]" if re.search(r"/(containers/json|networks)(\?|$)", self.path) else b"{}")

        do_HEAD = do_GET

    folder = shutil.copytree(DEPLOY, tmp_path / "deploy", ignore=shutil.ignore_patterns(".env"))
    prepare, start = re.findall(r"^#   (.*)", (folder / "compose.yaml").read_text(), re.MULTILINE)
    programs.output("sh", "-c", prepare, cwd=folder)
    assert start.startswith("docker compose up") and (folder / ".env").stat().st_mode & 0o077 == 0
    with HTTPServer((HOST, 0), EmptyEngine) as engine:
        Thread(target=engine.serve_forever, args=[0.01], daemon=True).start()
        env = {"PATH": PATH, "HOME": str(tmp_path), "DOCKER_HOST": f"tcp://{HOST}:{engine.server_port}"}
        yield lambda *words: programs.output("docker-compose", *words, cwd=folder, env=env)
        engine.shutdown()


def test_later_compose_commands_find_the_password(compose):
    assert "STATUS" in compose("ps")
    compose("down")
    assert len(set(re.findall(r"\b[0-9a-f]{32}\b", compose("config")))) == 1


def test_compose_builds_one_image_and_the_nodes_know_their_settings(compose):
    services = json.loads(compose("config", "--format", "json"))["services"].values()
    nodes = [each for each in services if each["image"] == "cardtable"]
    assert sorted(each["command"][0] for each in nodes) == ["gateway", "gateway", "service", "service"]
    assert sum("build" in each for each in nodes) == 1 and {each["pull_policy"] for each in nodes} == {"never"}
    published = [port for each in services for port in each.get("ports", ())]
    assert [port["host_ip"] for port in published] == ["127.0.0.1"] * 2
    assert all(set(each["environment"]) <= known_variables(each["command"][0]) for each in nodes)
    assert all("CARDTABLE_TRUSTED_PROXY" in each["environment"] for each in nodes)


def test_actionlint_accepts_the_workflow_that_runs_ci():
    (workflow,) = (ROOT / ".github/workflows").iterdir()
    output("actionlint", workflow)
    assert "run: .ci/run" in workflow.read_text()


def test_the_images_build_context_holds_all_that_the_package_needs(tmp_path):
    for line in (ROOT / ".dockerignore").read_text().splitlines():
        if line.startswith("!"):
            (shutil.copytree if (ROOT / line[1:]).is_dir() else shutil.copy)(ROOT / line[1:], tmp_path / line[1:])
    output(sys.executable, "-m", "uv", "build", "--wheel", tmp_path)
    contents = output(sys.executable, "-m", "zipfile", "-l", *(tmp_path / "dist").glob("*.whl"))
    assert "cardtable/v1/schema.binpb" in contents and "cardtable/gateway/web/index.html" in contents


def test_a_kubernetes_api_server_accepts_the_manifests(tmp_path):
    etcd, peer, port = (f"http://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}", free_port())
    output("openssl", "genrsa", "-out", tmp_path / "key.pem", 2048)
    (tmp_path / "tokens.csv").write_text("token,admin,1,system:masters\n")
    with (
        program(tmp_path, f"etcd --listen-client-urls {etcd} --advertise-client-urls {etcd} --listen-peer-urls {peer}"),
        program(
            tmp_path,
            f"kube-apiserver --etcd-servers {etcd} --bind-address 127.0.0.1 --secure-port {port} --cert-dir certs"
            " --advertise-address 127.0.0.1 --endpoint-reconciler-type none --token-auth-file tokens.csv"
            " --service-account-issuer test --service-account-key-file key.pem"
            " --service-account-signing-key-file key.pem",
        ),
    ):
        server = f"https://127.0.0.1:{port}"
        admin = {"headers": {"Authorization": "Bearer token"}, "verify": False}
        wait_until(lambda: answers(f"{server}/api/v1/namespaces/default", **admin), "the API server", 200)
        kubectl = ["kubectl", "--server", server, "--token", "token", "--insecure-skip-tls-verify"]
        kubectl += ["--kubeconfig", os.devnull, "--cache-dir", tmp_path]
        made = json.loads(
            output(*kubectl, "apply", "--validate=strict", "--dry-run=server", "-k", DEPLOY, "-o", "json")
        )
    pods = [each["spec"]["template"]["spec"]["containers"][0] for each in made["items"] if each["kind"] == "Deployment"]
    [rule] = next(each["spec"]["rules"] for each in made["items"] if each["kind"] == "Ingress")
    prefixes = tuple(each["path"] for each in rule["http"]["paths"] if each["pathType"] != "Exact")
    assert "/v1" in prefixes and not "/metrics".startswith(prefixes)
    assert sorted(pod["args"][0] for pod in pods) == ["gateway", "service"]
    assert all({variable["name"] for variable in pod["env"]} <= known_variables(pod["args"][0]) for pod in pods)
    assert all("CARDTABLE_TRUSTED_PROXY" in {variable["name"] for variable in pod["env"]} for pod in pods)
    assert admitted(made["items"]) == {
        ("cardtable-redis", 6379): ["cardtable-service"],
        ("cardtable-service", 50051): ["cardtable-gateway"],
        ("cardtable-service", 9090): ["cardtable-gateway", "cardtable-redis", "cardtable-service"],
    }


def admitted(objects):
    """For each port that a network policy opens, which of our own pods may call it."""
    pods = {
        each["metadata"]["name"]: each["spec"]["template"] for each in objects if "template" in each.get("spec", ())
    }

    def chosen(peer):
        labels = peer.get("podSelector", {}).get("matchLabels", {}).items()
        return [name for name, pod in pods.items() if labels <= pod["metadata"]["labels"].items()]

    found = {}
    for policy in (each["spec"] for each in objects if each["kind"] == "NetworkPolicy"):
        (name,) = chosen(policy)
        numbers = {port["name"]: port["containerPort"] for port in pods[name]["spec"]["containers"][0]["ports"]}
        for rule in policy["ingress"]:
            callers = sorted(caller for peer in rule["from"] for caller in chosen(peer))
            found |= {(name, numbers[port["port"]]): callers for port in rule["ports"]}
    return found


def commits(metrics_port):
    lines = httpx.get(f"http://127.0.0.1:{metrics_port}/metrics", trust_env=False).text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("cardtable_commits_total"))


def test_behind_the_balancer_calls_spread_and_a_game_outlives_half_the_nodes(tmp_path):
    durable = [word for line in (DEPLOY / "redis.conf").read_text().splitlines()[1:] for word in f"--{line}".split()]
    metrics = free_port(), free_port()
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(tmp_path, *durable))
        services = [
            stack.enter_context(Node(tmp_path, "--metrics-port", p, store=redis.url, tier="service")) for p in metrics
        ]
        env = {"CARDTABLE_SERVICE": ",".join(node.target for node in services), "CARDTABLE_TRUSTED_PROXY": "*"}
        gateways = [stack.enter_context(Node(tmp_path, tier="gateway", env=env)) for _ in range(2)]
        url, target = stack.enter_context(haproxy(tmp_path, services, gateways))
        wait_until(lambda: all(answers(f"{each.url}/readyz") for each in gateways), "readiness")

        direct = Player(gateways[0].url)
        wait_until(lambda: direct.create() and all(map(commits, metrics)), "one gateway to use both services")
        ada = Player(url)
        assert direct.send("GET", "/metrics").status_code == 200
        assert {ada.send("GET", path).status_code for path in ("/metrics", "/metrics/", "/%6Detrics")} == {404}
        table = ada.create(seats=3, bots=2)
        with grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0)]) as one_connection:
            watch, request = TableServiceStub(one_connection).WatchTable, WatchTableRequest(table_id=table["tableId"])
            streams = []
            for _ in range(110):  # HAProxy's own limit is 100
                streams.append(watch(request, timeout=120, metadata=[("authorization", f"Bearer {ada.token}")]))
                assert next(streams[-1]).table_id == table["tableId"]
            assert all(stream.is_active() for stream in streams)
        gateways[0].kill(), services[0].kill()
        assert ada.play_out(ada.view(table))["status"] == FINISHED
        with Client(target) as client:
            assert len(client.games()) >= 10
        assert "appendonly" not in services[1].log
