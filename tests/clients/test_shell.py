"""The curl and jq script against a real server."""

import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.nodes import Node
from tests.support.rest import FINISHED, Player

SCRIPT = Path(__file__).parents[2] / "clients/shell/play.sh"


@contextmanager
def playing(node, game):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([SCRIPT, game], env=os.environ | {"CARDTABLE_URL": node.url}, **pipes) as script:
        try:
            yield script
        finally:
            script.kill()


def assert_finishes(script, node):
    said = script.stdout.read()
    assert script.wait() == 0, said
    table = {"tableId": re.search(r"Table (\w+) is finished", said)[1]}
    assert Player(node.url, token="").view(table)["status"] == FINISHED


@pytest.mark.sampled("zwartepieten")
@pytest.mark.parametrize("game", ["zwartepieten", "pesten"])
def test_it_plays_a_game_to_its_end(node, game):
    with playing(node, game) as script:
        assert_finishes(script, node)


def test_it_races_on_when_the_server_is_killed_and_restarted(tmp_path):
    with Node(tmp_path) as node, playing(node, "zenuwen") as script:
        assert script.stdout.readline().startswith("move")
        node.restart()
        assert script.poll() is None
        assert_finishes(script, node)


def test_it_passes_on_a_refusal(node):
    with playing(node, "no such game") as script:
        assert script.stdout.read().startswith("UNKNOWN_GAME: There is no game “no such game”")
        assert script.wait() == 1
