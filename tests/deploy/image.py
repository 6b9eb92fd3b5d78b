"""Builds the image and plays against it, with no daemon. It takes minutes, so only `make test-image` collects it."""

import json
import os
import re
import shutil
import signal
import ssl
from pathlib import Path

import pytest

from cardtable.client import Client
from tests.support.nodes import Node
from tests.support.ports import HOST
from tests.support.processes import family
from tests.support.programs import ROOT, output
from tests.support.redis import wait_until
from tests.support.rest import FINISHED, Player

USER = 10001


@pytest.fixture(scope="module")
def buildah(tmp_path_factory):
    """The command, with a storage of its own that holds the image `cardtable`."""
    folder = tmp_path_factory.mktemp("buildah")
    command = ["buildah", "--storage-driver", "vfs", "--root", f"{folder}/root", "--runroot", f"{folder}/run"]
    base = os.environ.get("BASE") or stand_in(command)
    # pip trusts what this machine does, in case PyPI lies behind a proxy. The image keeps nothing of that.
    certificates = f"{ssl.get_default_verify_paths().cafile}:/etc/ssl/certs/ca-certificates.crt:ro"
    flags = ["--isolation", "chroot", "--build-arg", f"BASE={base}", "--volume", certificates]
    output(*command, "build", *flags, "-f", "deploy/Dockerfile", "-t", "cardtable", ".", cwd=ROOT)
    yield command
    shutil.rmtree(folder)


def stand_in(buildah):
    output("sh", ROOT / "scripts/get-base-image.sh")
    container = output(*buildah, "from", "scratch").strip()
    output(*buildah, "add", container, ROOT / ".tools/base-image", "/")
    output(*buildah, "config", "--env", "PATH=/usr/local/bin:/usr/sbin:/usr/bin", container)
    output(*buildah, "commit", "--rm", container, "localhost/base")
    return "localhost/base"


class Container(Node):
    """The image's own entry point, user, variables and volume, with nothing else to write to."""

    def __init__(self, buildah, folder):
        config = json.loads(output(*buildah, "inspect", "--type", "image", "cardtable"))["OCIv1"]["config"]
        name = output(*buildah, "from", "--pull-never", "localhost/cardtable").strip()
        self.root = Path(output(*buildah, "mount", name).strip())
        for scratch in "tmp", "var/tmp":
            (self.root / scratch).chmod(0o555)
        run = [*buildah, "run", "--isolation", "chroot", name, "--"]
        super().__init__(folder, command=[*run, *config["Entrypoint"]], tier=config["Cmd"][0])
        self.store = None

    def servers(self):
        """The server and its bots, without buildah's own processes."""
        return [pid for pid in family(self.pid) if "python" in Path(f"/proc/{pid}/exe").readlink().name]

    def stop(self, how=signal.SIGTERM):
        """A container engine signals the server itself."""
        if self.running:
            for server in self.servers()[:1]:
                os.kill(server, how)
            self.process.wait(60)
        return super().stop(how)


def test_the_image_plays_without_root_and_keeps_its_tables_in_a_volume(buildah, tmp_path):
    with Container(buildah, tmp_path) as container:
        ada = Player(container.url)
        assert ada.play_out(ada.create(seats=3, bots=2))["status"] == FINISHED
        unfinished = ada.create("manillen", seats=4, bots=3)
        hint = ada.until(unfinished, lambda view: view["legalMoves"])
        ada.ok("GET", f"/v1/tables/{hint['tableId']}/hint")
        wait_until(lambda: len(container.servers()) > 1, "a bot's process")
        for pid in container.servers():
            assert re.search(rf"^Uid:(\t{USER}){{4}}$", Path(f"/proc/{pid}/status").read_text(), re.MULTILINE)
        assert [ada.send("GET", page).status_code for page in ("/", "/assets/table.js", "/readyz")] == [200] * 3
        with Client(f"{HOST}:{container.grpc_port}") as client:
            assert len(client.games()) >= 10
        assert container.stop() == 0 and '"level": "error"' not in container.log
        assert list((container.root / "data").iterdir()) == [] and not (container.root / "source").exists()
        container.start()
        assert ada.view(unfinished)["version"] >= hint["version"]
