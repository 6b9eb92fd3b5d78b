"""The manual's front end plays every game and a plug-in in Dutch, for a person who types numbers at random."""

import json
import random
import re
import subprocess

import pytest

from tests.clients.test_typescript import PACKAGE, SHORT_GAMES
from tests.support.manual import tokens
from tests.support.nodes import Node
from tests.support.plugins import KLAVERJASSEN, install
from tests.support.programs import ROOT

EXAMPLE = PACKAGE / "examples" / "front-end.js"
GAMES = SHORT_GAMES | {
    "klaverjassen": {"rounds": 1},
    "slabberjan": {"cents": 1},
    "zenuwen": {"maxRounds": 1, "piles": 3},
}
PROMPT = re.compile(r"(-?\d+)–(-?\d+)> $")
NOT_FOR_PEOPLE = re.compile(
    r"undefined|CARD_|[{}]|\b[2-9TJQKA][CDHS]\b|\b[a-z]+[A-Z]|\b[a-z]+-\d|\b(?:the|your?|plays|wins?)\b"
)


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    folder = tmp_path_factory.mktemp("front-end")
    install(folder, KLAVERJASSEN)
    with Node(folder, env={"PYTHONPATH": str(folder)}) as running:
        yield running


def play(node, *arguments):
    """Answers each prompt with a number that it allows, and returns all that was printed."""
    rng, screen = random.Random(0), b""
    command = ["timeout", "200", "node", EXAMPLE, node.url, "nl", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as program:
        while more := program.stdout.read(65536):
            screen += more
            if asked := PROMPT.search(screen[-40:].decode(errors="ignore")):
                program.stdin.write(b"%d\n" % rng.randint(*map(int, asked.groups())))
                screen += b"\n"
    assert program.returncode == 0, screen[-2000:].decode(errors="ignore")
    return screen.decode()


@pytest.mark.sampled(4)
@pytest.mark.node
@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_to_its_end_in_dutch(node, game):
    screen = play(node, game, json.dumps(GAMES[game]))
    assert re.search(r"\b(wint|winnen)\b", screen.splitlines()[-1])
    assert [line for line in screen.splitlines() if NOT_FOR_PEOPLE.search(line)] == []


def test_the_guide_shows_the_whole_program_which_is_under_100_lines():
    program = EXAMPLE.read_text(encoding="utf-8")
    blocks = [token.content for token in tokens(ROOT / "docs/front-end.md") if token.info == "js"]
    assert "\n".join(blocks) == program
    assert len(program.splitlines()) < 100
