"""Finding games: the ten that are built in, and those of other packages."""

import re
import sys
from dataclasses import dataclass
from enum import Enum

import pytest
from google.protobuf.json_format import MessageToDict

from cardtable.client import as_plain
from cardtable.engine import Card, Move, Options, Preset, Refusal, Suit, custom_card, option
from cardtable.engine.cards import PACK_OF_32
from cardtable.engine.schema import describe, options_message, plain_options
from cardtable.games import registry
from cardtable.games.registry import all_games, find_game, load_failures
from cardtable.gateway.json_out import to_json
from cardtable.testing import Example, check_game
from tests.support.plugins import EXAMPLE, lay_down
from tests.support.sound_game import Sound

TEN = [
    "pesten", "toepen", "manillen", "chinees-poepen", "presidenten",
    "zwartepieten", "patience", "zenuwen", "penyok", "slabberjan",
]  # fmt: skip
BASE = "from tests.support.sound_game import Sound\nclass Rules(Sound):\n    "


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(module, source):
        lay_down(tmp_path, module, source, **{module: "Rules"})
        monkeypatch.delitem(sys.modules, module, raising=False)
        monkeypatch.syspath_prepend(tmp_path)
        registry._load.cache_clear()

    yield install
    registry._load.cache_clear()


def ids():
    return [rules.id for rules in all_games()]


def test_all_ten_games_load():
    assert (load_failures(), ids()) == ([], TEN)


@pytest.mark.parametrize(
    ("name", "game"),
    [
        (" PESTEN ", "pesten"), ("Chinees poepen", "chinees-poepen"), ("chinees_poepen", "chinees-poepen"),
        ("manille", "manillen"), ("president", "presidenten"), ("Peike zot verjagen", "zwartepieten"),
        ("swartepit", "zwartepieten"), ("solitaire", "patience"), ("Klondike", "patience"), ("Пенёк", "penyok"),
        ("пенек", "penyok"),
    ],
)  # fmt: skip
def test_a_game_answers_to_its_other_names(name, game):
    assert find_game(name).id == game


def test_an_unknown_game_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match=r"no game “poker”\. The games are: pesten, "):
        find_game("poker")


def test_a_plug_in_is_found_through_its_entry_point(install):
    install("good", BASE + "aliases = ['Sane Game']")
    assert (ids()[-1], find_game("sane game").id) == ("sound", "sound")


def test_a_variant_does_not_claim_the_aliases_of_its_game(install):
    install("variant", "from cardtable.games.manillen import Manillen\nclass Rules(Manillen): id = 'mine'")
    assert (load_failures(), ids()[-1], find_game("manille").id) == ([], "mine", "manillen")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import a_missing_module", "ModuleNotFoundError: No module named 'a_missing_module'"),
        ("def broken(:", "SyntaxError"),
        ("raise SystemExit('no licence')", "SystemExit: no licence"),
        ("", "has no attribute 'Rules'"),
        ("Rules = 3", "not a subclass of cardtable.engine.Game"),
        ("from cardtable.engine import Game\nclass Rules(Game): pass", "the class must set `id`"),
        (BASE + "id = 'pesten'", "another game is already called pesten"),
        (BASE + "id = 'mine'; aliases = ['PESTEN']", "another game is already called pesten"),
        (BASE + "id = 'My Game'", "its id must be lower-case"),
        (BASE + "bot_policy = 'Clever'", "`bot_policy` names Clever, which can't be loaded: module 'bad' has no"),
        (BASE + "bot_policy = 'bad:Rules'", "does not extend cardtable.engine.Policy"),
        (BASE + "bot_policy = Sound", "must be the name of a class, in quotes"),
        (BASE + "id = 'mine'; lay_out = None", "the engine calls `lay_out(self)`"),
        (BASE + "id = 'mine'; forms = ['play 1 2']", "each of `forms` must be a verb"),
    ],
)
def test_a_plug_in_that_fails_to_load_is_reported_and_harms_no_other_game(install, source, cause):
    others, pesten = ids(), find_game("pesten")
    install("bad", source)
    install("good", BASE + "pass")
    (failure,) = [line for line in load_failures() if line.startswith("The game bad (bad:Rules) failed to load: ")]
    assert cause in failure
    assert (ids(), find_game("pesten")) == ([*others, "sound"], pesten)


WIZARD = custom_card(200, "wizard")
Mood = Enum("Mood", "CALM WILD")


@dataclass(frozen=True)
class MagicOptions(Options):
    wizards: int = option(2, 1, 4, help="Wizards in the pack.")
    start_mood: Mood = Mood.CALM


class Magic(Sound):
    """A game with a card, a verb, options and details of its own."""

    id = "magic"
    forms = ("play 7H", "conjure WIZARD hearts 2 loudly")
    custom_cards = (WIZARD,)
    presets = {"wild": Preset("All out.", {"startMood": "wild", "wizards": 4})}
    options: MagicOptions
    last_card: Card | None = None

    def pack(self):
        return PACK_OF_32 + (WIZARD,) * self.options.wizards

    def candidates(self, seat):
        plays = [Move("play", (card,)) for card in sorted(set(self.hands[seat]))]
        return [*plays, Move("conjure", (WIZARD,), Suit.HEARTS, 2, ("loudly",))]

    def afterwards(self, seat):
        self.last_card = self.pile.top

    def details(self):
        return {"last_card": self.last_card, "mood": self.options.start_mood, "suits": [Suit.HEARTS]}


def test_custom_cards_verbs_options_and_details_pass_the_suite():
    assert check_game(Magic) > 0


def test_they_travel_under_custom():
    view = MessageToDict(Example(Magic, "wizard 7H", "8H", preset="wild").play("Conjure wizard ♥ 2 loudly").view(None))
    assert view["details"] == {"custom": {"lastCard": "WIZARD", "mood": "WILD", "suits": ["hearts"]}}
    assert view["events"][0]["moveMade"]["action"] == {
        "custom": {"verb": "conjure", "cards": [200], "suit": "SUIT_HEARTS", "number": 2, "words": ["loudly"]}
    }


def test_a_preset_may_have_capitals_and_spaces_in_its_name():
    class Named(Magic):
        presets = {"All Out": Magic.presets["wild"]}

    assert Named.resolve_options(2, preset="all-out").wizards == 4


def test_whole_numbers_stay_whole_in_json_and_in_refusals():
    class Counting(Magic):
        def details(self):
            return {"pot": 30, "shares": [{"part": 2}, 0.5]}

    view = Example(Counting).view(None)
    assert as_plain(view.details.custom) == {"pot": 30, "shares": [{"part": 2}, 0.5]}
    assert b".0" not in to_json(view) + to_json(describe(Counting))
    assert b'"pot":30' in to_json(view) and b'"defaultValue":2' in to_json(describe(Counting))
    with pytest.raises(Refusal, match="can't be 30\\. It"):
        Magic.resolve_options(2, plain_options(Magic, options_message(Magic, {"wizards": 30})))


def test_a_plug_in_describes_its_cards_options_and_presets():
    game = MessageToDict(describe(Magic))
    assert (game["customCards"], game["optionsKey"]) == ([{"card": 200, "name": "WIZARD"}], "custom")
    assert game["options"][0]["description"] == "Wizards in the pack."
    assert game["presets"][0]["options"] == {"custom": {"wizards": 4, "startMood": "WILD"}}


@pytest.mark.parametrize("name", ["thirty_one.py", "test_thirty_one.py", "pyproject.toml"])
def test_the_tutorial_shows_the_examples_own_files(name):
    page = (EXAMPLE.parents[1] / "docs" / "plugins.md").read_text(encoding="utf-8")
    (shown,) = re.findall(rf"^`{name}`:\n\n```\w+\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert shown == (EXAMPLE / name).read_text(encoding="utf-8")
    assert len(shown.splitlines()) < 100
