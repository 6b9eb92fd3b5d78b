"""What each game says in Dutch and Russian. CARDTABLE_RECORD=1 writes the narrated games anew."""

import json
from pathlib import Path

import pytest

from cardtable.games.registry import BUILT_IN, find_game
from cardtable.testing.texts import claimed_languages
from cardtable.views.game_texts import described
from tests.support.narration import check_recorded, faults_in, narration, said_in_random_games

HERE = Path(__file__).parent
pytestmark = [
    pytest.mark.parametrize("name", BUILT_IN),
    pytest.mark.parametrize("language", ["nl", "ru"]),
]


def test_the_game_claims_the_language_beside_english(name, language):
    assert {"en", language} <= set(claimed_languages(find_game(name)))


def test_the_game_is_narrated_as_recorded(name, language):
    settings = json.loads((HERE / "playthroughs" / f"{name}.txt").read_text().splitlines()[0])
    check_recorded(HERE / "narrated" / f"{name}.{language}.txt", narration(find_game(name), language, **settings))


@pytest.mark.sampled(10)
def test_no_text_of_a_random_game_has_a_code(name, language):
    said = said_in_random_games(find_game(name), language)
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
