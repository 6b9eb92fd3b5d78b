"""Programs that know Cardtable only from what it says about itself."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cardtable.v1.service_pb2 import DESCRIPTOR
from tests.support.programs import TOOLS, output

pytestmark = pytest.mark.tools
SERVICE = DESCRIPTOR.services_by_name["TableService"]


def test_a_client_generated_from_openapi_plays_a_game_unchanged(node_with_wizards, tmp_path):
    node = node_with_wizards
    generator = (TOOLS / "openapi-python-client").resolve()
    env = os.environ | {"PATH": str(Path(sys.executable).parent), "PYTHONPATH": str(tmp_path)}  # it looks for ruff
    source = ["--url", f"{node.url}/openapi.json", "--meta", "none", "--fail-on-warning"]
    output(generator, "generate", *source, "--output-path", tmp_path / "cardtable_api", env=env, cwd=tmp_path)
    for game in ("toepen", "wizards"):
        said = output(
            generator.with_name("python"), Path(__file__).with_name("openapi_bot.py"), node.url, game, env=env
        )
        assert said.split() == ["UNREADABLE_MOVE", "END_REASON_COMPLETED"]


def test_grpcurl_lists_the_service_by_reflection(node):
    listed = output(TOOLS / "grpcurl", "-plaintext", node.target, "list", SERVICE.full_name)
    assert set(listed.split()) == {method.full_name for method in SERVICE.methods}


def test_grpcurl_makes_a_move_and_reads_a_refusal(node):
    def command(method, request, token=""):
        headers = ["-H", f"authorization: Bearer {token}"] if token else []
        address = [node.target, f"{SERVICE.full_name}/{method}"]
        return [TOOLS / "grpcurl", "-plaintext", *headers, "-d", json.dumps(request), *address]

    token = json.loads(output(*command("CreatePlayer", {})))["token"]
    view = json.loads(output(*command("CreateTable", {"game": "patience"}, token)))
    moved = json.loads(output(*command("MakeMove", {"tableId": view["tableId"], "text": "draw"}, token)))
    assert moved["version"] == view["version"] + 1
    refused = subprocess.run(command("GetGame", {"game": "poker"}), capture_output=True, text=True)
    assert '"reason": "UNKNOWN_GAME"' in refused.stderr
