"""The programs that stand before the nodes in a deployment, as the project ships or documents them."""

import os
import subprocess
from contextlib import contextmanager

import httpx

from tests.support import programs
from tests.support.manual import fenced
from tests.support.ports import HOST, free_port
from tests.support.programs import ROOT
from tests.support.redis import wait_until

PATH = os.pathsep.join([str(programs.TOOLS), os.environ["PATH"], "/usr/sbin"])


@contextmanager
def program(folder, line, **env):
    with (folder / f"{line.split()[0]}.log").open("w") as log:
        process = subprocess.Popen(line.split(), cwd=folder, env=env | {"PATH": PATH}, stdout=log, stderr=log)
    try:
        yield
    finally:
        process.kill()
        process.wait()


def answers(url, **more):
    try:
        return httpx.get(url, trust_env=False, **more).status_code == 200
    except httpx.TransportError:
        return False


@contextmanager
def haproxy(folder, services, gateways):
    """Before two nodes of each kind. Gives its URL and its gRPC target."""
    rest, rpc = f"{HOST}:{free_port()}", f"{HOST}:{free_port()}"
    addresses = {f"SERVICE_{n}": node.target for n, node in enumerate(services, 1)}
    addresses |= {f"GATEWAY_{n}": f"{HOST}:{node.http_port}" for n, node in enumerate(gateways, 1)}
    line = f"haproxy -db -n 200 -f {ROOT / 'deploy' / 'haproxy.cfg'}"
    with program(folder, line, REST_BIND=rest, GRPC_BIND=rpc, **addresses):
        wait_until(lambda: answers(f"http://{rest}/readyz"), "HAProxy")
        yield f"http://{rest}", rpc


@contextmanager
def nginx(folder, gateway):
    """With the manual's locations. Gives the URL of the prefix."""
    address = f"{HOST}:{free_port()}"
    locations = fenced(ROOT / "docs" / "streams.md", "nginx").replace("localhost:8080", f"{HOST}:{gateway.http_port}")
    own_folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {own_folders} server {{ listen {address}; {locations} }} }}"
    )
    with program(folder, f"nginx -p {folder} -c nginx.conf -e stderr"):
        wait_until(lambda: answers(f"http://{address}/cards/readyz"), "nginx")
        yield f"http://{address}/cards"
