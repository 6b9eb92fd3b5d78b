"""The Klaverjassen example, installed as a package: its own tests, its bot, and games on a real node."""

import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardtable.cli import main
from cardtable.games import registry
from cardtable.testing import Example
from cardtable.testing.suite import Case, check_case
from cardtable.texts.catalogue import read_messages
from tests.support.narration import check_recorded, faults_in, narration, said_in_random_games, told
from tests.support.nodes import Node
from tests.support.plugins import KLAVERJASSEN, install, run_own_tests
from tests.support.rest import Player, at
from tests.support.sampling import sized


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install(site, KLAVERJASSEN)
    return {"PYTHONPATH": str(site)}


@pytest.fixture(scope="module")
def node(tmp_path_factory, environment):
    with Node(tmp_path_factory.mktemp("node"), env=environment) as running:
        yield running


@pytest.fixture
def cardtable(environment, monkeypatch):
    """Runs a command in this process, which then has the package too."""

    def cardtable(*arguments):
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    monkeypatch.syspath_prepend(environment["PYTHONPATH"])
    registry._load.cache_clear()
    yield cardtable
    for name in [name for name in sys.modules if name.partition(".")[0] == "klaverjassen"]:
        del sys.modules[name]
    registry._load.cache_clear()


def test_it_passes_its_own_tests(environment):
    assert " passed" in run_own_tests(environment, KLAVERJASSEN, "-k", sized("not keeps_every_promise", whole=""))


def test_a_round_keeps_every_promise(cardtable):
    """The sample's part of the suite."""
    rules = registry.find_game("klaverjassen")
    assert check_case(rules, Case(4, {"rounds": 1}, 1)) == 1 + 32


@pytest.mark.sampled("normal-amsterdam")
@pytest.mark.parametrize(("level", "city"), [("easy", "rotterdam"), ("normal", "amsterdam"), ("strong", "rotterdam")])
def test_it_is_played_to_the_end_against_bots(node, level, city):
    ada = Player(node.url)
    options = {"custom": {"city": city, "rounds": 1}}
    view = ada.play_out(ada.create("klaverjassen", seats=4, bots=3, botLevel=level, options=options))
    details, scores = view["details"]["custom"], [seat["score"] for seat in view["seats"]]
    assert scores[0] + scores[1] == 162 + sum(details["roem"])
    assert view["result"]["winners"] == ([0, 2] if scores[0] > scores[1] else [1, 3])


def test_its_record_verifies(node, cardtable, tmp_path):
    ada = Player(node.url)
    view = ada.play_out(ada.create("klaverjassen", seats=4, bots=3, options={"custom": {"rounds": 1}}))
    (tmp_path / "record.json").write_text(json.dumps(ada.ok("GET", at(view, "record"))))
    cardtable("verify", tmp_path / "record.json")


def test_its_normal_bot_beats_easy_over_sixteen_rounds(cardtable):
    flags = ["--bots", "normal,easy", "--games", "6", "--seed", "1", "--json"]
    report = json.loads(cardtable("simulate", "klaverjassen", *flags))
    assert report["moves"] == 6 * 16 * (1 + 32)
    assert report["wins"] == [6, 0]


def test_its_catalogue_is_installed_with_it_and_is_whole_and_in_step_with_the_code(cardtable, tmp_path):
    cardtable("translate", "nl", "--game", "klaverjassen", "--into", tmp_path)
    fresh, shipped = tmp_path / "klaverjassen" / "nl.po", KLAVERJASSEN / "klaverjassen" / "locale" / "nl.po"
    assert fresh.read_bytes() == shipped.read_bytes()
    assert all(message.string and all(message.string) for message in read_messages(shipped))


def test_it_speaks_dutch_and_falls_back_to_english(node):
    ada = Player(node.url)
    table = ada.create("klaverjassen", seats=4, bots=3)
    dutch, russian = (ada.view(table, texts="true", headers={"Accept-Language": each}) for each in ("nl", "ru"))
    assert dutch["headline"].startswith("Kies troef.") and russian["headline"].startswith("Name the trump suit.")
    assert [view["legalMoves"][0]["label"] for view in (dutch, russian)] == ["Troef: klaveren", "Козырь: трефы"]
    game = ada.ok("GET", "/v1/games/klaverjassen", texts="true", headers={"Accept-Language": "nl"})
    assert "20 voor stuk" in game["howToPlay"] and game["presets"][0]["label"] == "Amsterdams"
    assert (game["ranks"], game["look"]["unseenZones"]) == ("789JQKTA", ["stock", "taken"])


def test_it_is_narrated_as_recorded(cardtable):
    fixture = Path(__file__).parent / "games" / "narrated" / "klaverjassen.nl.txt"
    check_recorded(fixture, narration(registry.find_game("klaverjassen"), "nl", rounds=3))


def test_no_dutch_text_of_a_random_game_has_a_code(cardtable):
    said = said_in_random_games(registry.find_game("klaverjassen"), "nl")
    assert len(said) > 20
    assert {text for text in said if faults_in(text, "nl")} == set()


def test_stuk_a_pit_and_going_nat_are_told(cardtable):
    table = Example(registry.find_game("klaverjassen"), "QH", "KH", "7C", "8S", rounds=1)
    assert told(table.play("trump hearts", "play QH", "play KH", "play 7C", "play 8S"), None, "nl")[1:] == [
        "Bram haalt de slag: V♥ H♥ 7♣ 8♠.",
        "De heer en vrouw van troef vallen samen: stuk.",
        "Bram krijgt 20 roem.",
        "Bram en Daan halen alle slagen: een pit, goed voor 100 roem.",
        "Ada en Cor hebben 0 kaartpunten en 0 roem, in 0 slagen.",
        "Daan en Bram hebben 17 kaartpunten en 120 roem, in 1 slag.",
        "Ada en Cor speelden, maar hebben niet meer dan de tegenpartij. Ze gaan nat, en zijn alles kwijt.",
        "Ronde 1 is voorbij: Bram +137, Daan +137.",
    ]
