"""The deployment files, checked by their own tools, and the Compose topology run as plain processes."""

import json
import os
import shutil
import sys
from contextlib import ExitStack

import httpx
import pytest

from cardtable.cli.servers import gateway, service
from cardtable.client import Client
from tests.support import programs
from tests.support.balancers import PATH, answers, haproxy, program
from tests.support.nodes import Node
from tests.support.processes import free_port
from tests.support.programs import ROOT
from tests.support.redis import RedisServer, wait_until
from tests.support.rest import FINISHED, Player

pytestmark = pytest.mark.tools
DEPLOY = ROOT / "deploy"


def output(*command, **env):
    return programs.output(*map(str, command), env=os.environ | env | {"PATH": PATH})


def known_variables(tier):
    return {parameter.envvar for parameter in {"service": service, "gateway": gateway}[tier].params}


def test_compose_reads_its_file_and_the_nodes_know_their_settings():
    config = output("docker-compose", "-f", DEPLOY / "compose.yaml", "config", "--format", "json", REDIS_PASSWORD="x")
    nodes = [each for each in json.loads(config)["services"].values() if each["image"] == "cardtable"]
    assert sorted(each["command"][0] for each in nodes) == ["gateway", "gateway", "service", "service"]
    published = [port for each in json.loads(config)["services"].values() for port in each.get("ports", ())]
    assert [port["host_ip"] for port in published] == ["127.0.0.1"] * 2
    assert all(set(each["environment"]) <= known_variables(each["command"][0]) for each in nodes)
    assert all("CARDTABLE_TRUSTED_PROXY" in each["environment"] for each in nodes)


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
        gateways[0].kill(), services[0].kill()
        assert ada.play_out(ada.view(table))["status"] == FINISHED
        with Client(target) as client:
            assert len(client.games()) >= 10
        assert "appendonly" not in services[1].log
