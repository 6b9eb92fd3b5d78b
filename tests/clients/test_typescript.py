"""The TypeScript client against a real server. Its scenarios are programs in clients/typescript/test/live."""

import json
import subprocess
from pathlib import Path

import pytest

from cardtable.games.registry import BUILT_IN, find_game
from tests.support.nodes import Node

pytestmark = pytest.mark.node

PACKAGE = Path(__file__).parents[2] / "clients" / "typescript"
SHORT_GAMES = {
    "pesten": {"ten": "pass_one", "maxMoves": 60},
    "toepen": {"maxPoints": 4, "wash": True, "blindToep": True, "fourOfAKind": True},
    "manillen": {"maxRounds": 2},
    "chinees-poepen": {"maxCards": 2},
    "presidenten": {"rounds": 2},
    "zwartepieten": {},
    "patience": {"maxMoves": 80, "drawCount": 3, "allowUndo": True},
    "zenuwen": {"maxRounds": 2, "piles": 3},
    "penyok": {"maxTurns": 60, "blindStump": True},
    "slabberjan": {"cents": 2},
}


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    assert (PACKAGE / "dist").is_dir(), "Build the client first: npm ci"
    with Node(tmp_path_factory.mktemp("typescript")) as running:
        yield running


def command(script, *arguments):
    """Node 20 has its WebSocket behind a flag."""
    return ["node", "--experimental-websocket", PACKAGE / script, *arguments]


def run(script, *arguments):
    done = subprocess.run(command(script, *arguments), capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.sampled(4)
@pytest.mark.parametrize("game", [find_game(name).id for name in BUILT_IN])
def test_a_whole_game_is_played_and_the_events_give_each_views_zones(node, game):
    assert run("test/live/follow.js", node.url, game, json.dumps(SHORT_GAMES[game])).strip() == "STATUS_FINISHED"


def test_the_example_bot_plays_a_game(node):
    assert run("examples/bot.js", node.url, "zwartepieten").startswith("Winners: ")


def test_one_setting_brings_texts_with_every_call_that_has_them(node):
    worded, plain = (json.loads(run("test/live/texts.js", node.url, setting)) for setting in ("true", "false"))
    assert [call for call, words in worded.items() if not words] == []
    assert worded["getHint"].startswith("Bied ")
    assert not any(plain.values())


def test_a_real_first_deal_is_worked_out_and_a_forged_one_is_caught(node):
    assert json.loads(run("test/live/deal.js", node.url)) == {
        "honest": [],
        "twoPacks": [],
        "toepen": [],
        "otherSeed": ["The seed does not match the commitment.", "Seat 0 held other cards than the seed deals."],
        "noEntropy": ["Your entropy was left out.", "Seat 0 held other cards than the seed deals."],
        "lastWord": {"unconfirmed": [], "lastWord": {"seat": 0}},
        "pickedDeal": ["No other person played, yet there is more entropy than yours."],
        "inventedPerson": ["The record has people or bots in other seats than you saw."],
    }


@pytest.mark.parametrize("transport", ["websocket", "sse", "poll"])
def test_play_carries_on_when_the_server_is_killed_and_restarted(node, transport):
    arguments = command("test/live/outage.js", node.url, transport)
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as player:
        try:
            assert player.stdout.readline() == "about to move\n"
            node.kill()
            print("move", file=player.stdin, flush=True)
            assert player.stdout.readline() == "offline\n"
            node.start()
            assert player.communicate(timeout=200)[0] == "finished\n"
        finally:
            player.kill()


@pytest.mark.parametrize("fetch", ["buffering", "bodiless"])
def test_notices_and_views_come_through_a_fetch_that_cannot_stream(node, fetch):
    heard = run("test/live/notices.js", node.url, fetch).replace("NOTICE_KIND_", "").split()
    assert heard == ["STARTED", "YOUR_TURN", "FINISHED", "STATUS_FINISHED"]
