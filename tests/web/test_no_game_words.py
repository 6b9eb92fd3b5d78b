"""The web table and the example front end know no game. All that they say of one comes from the service."""

import re

import pytest
from babel.messages.pofile import read_po

from cardtable.engine.schema import describe
from cardtable.games.registry import all_games
from tests.support.programs import ROOT

SOURCES = [
    ROOT / "clients/typescript/examples/front-end.js",
    ROOT / "clients/web/index.html",
    *sorted(path for path in (ROOT / "clients/web/src").rglob("*") if path.is_file()),
]
CATALOGUES = [*ROOT.glob("service/cardtable/games/*/locale/*.po"), *ROOT.glob("examples/**/locale/*.po")]
# The schema's own `Card` has names for the pieces, under which the table keeps their pictures.
SCHEMA_CARD = re.compile(r"CARD_\w+")


def names():
    """Of the games and the example plug-ins, and of those options that are no ordinary word."""
    for game in map(describe, all_games()):
        yield from (game.id, game.name, *game.aliases)
        yield from (option.name for option in game.options if not option.name.islower())
    yield from (package.parent.name for package in ROOT.glob("examples/*/pyproject.toml"))


def phrases():
    """A game's cries and its texts of several words, in each language. A single word may be anybody's."""
    for path in CATALOGUES:
        with path.open("rb") as file:
            entries = [part for message in read_po(file) if message.id for part in (message.id, message.string)]
        for entry in entries:
            for text in [entry] if isinstance(entry, str) else entry:
                if text.endswith("!") or len(re.findall(r"\w{3,}", re.sub(r"\{.*?\}", "", text))) > 1:
                    yield text


@pytest.fixture(scope="module")
def game_words():
    named = "|".join(map(re.escape, names()))
    quoted = "|".join(map(re.escape, phrases()))
    pattern = re.compile(rf"(?i:\b(?:{named})\b)|[\"'`>](?:{quoted})[\"'`<]")
    return lambda source: pattern.findall(SCHEMA_CARD.sub("", source))


def test_no_source_has_a_games_name_option_or_text(game_words):
    found = {path.name: game_words(path.read_text(encoding="utf-8")) for path in SOURCES}
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(
    "line", [".game-patience {", "if (klaverjassen)", "options.maxPoints", 'say("Laatste kaart!")']
)
def test_such_a_word_is_noticed(game_words, line):
    assert game_words(line)
