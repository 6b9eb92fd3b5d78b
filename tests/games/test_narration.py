"""What each game says in Dutch and Russian. CARDTABLE_RECORD=1 writes the narrated games anew."""

import json
import os
from pathlib import Path
from random import Random

import pytest

from cardtable.games.registry import BUILT_IN, find_game
from cardtable.testing.suite import cases, random_move
from cardtable.testing.texts import claimed_languages
from cardtable.views.game_texts import described
from tests.support.narration import all_that_is_said, faults_in, narration, wording_for

HERE = Path(__file__).parent
pytestmark = [
    pytest.mark.parametrize("name", BUILT_IN),
    pytest.mark.parametrize("language", ["nl", "ru"]),
]


def test_the_game_claims_the_language_beside_english(name, language):
    assert {"en", language} <= set(claimed_languages(find_game(name)))


def test_the_game_is_narrated_as_recorded(name, language):
    settings = json.loads((HERE / "playthroughs" / f"{name}.txt").read_text().splitlines()[0])
    fixture, told = HERE / "narrated" / f"{name}.{language}.txt", narration(find_game(name), language, **settings)
    if os.environ.get("CARDTABLE_RECORD"):
        fixture.write_text(told, encoding="utf-8")
    assert told == fixture.read_text(encoding="utf-8")


def test_no_text_of_a_random_game_has_a_code(name, language):
    rules, said = find_game(name), set()
    wording = wording_for(rules, language)
    for case in [case for case in cases(rules) if case.seats <= len(wording.names)][-12:]:
        game, rng = rules.set_up(case.seats, rules.resolve_options(case.seats, case.options)), Random(case.seed)
        game.start(rng.randbytes(32))
        for _ in range(60):
            said.update(all_that_is_said(game, wording, rng))
            if not game.in_play:
                break
            game.events.clear()
            game.play(*random_move(game, rng))
    assert len(said) > 20
    assert {text for text in said if faults_in(text, language)} == set()


def test_the_description_has_no_code(name, language):
    game = described(find_game(name), language)
    options = [part for option in game.options for part in (option, *option.parts)]
    named = [*options, *(choice for option in options for choice in option.choices), *game.presets]
    said = [
        game.name,
        game.summary,
        game.how_to_play,
        *(text for one in named for text in (one.label, one.description)),
    ]
    said += [text for card in game.cards for text in (card.label, card.name)]
    assert all(each.label for each in named)
    assert {text for text in said if faults_in(text, language)} == set()
