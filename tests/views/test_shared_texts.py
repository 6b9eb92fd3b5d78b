"""The fast path that shares words between tables says what the plain one says."""

from random import Random

import pytest

from cardtable.engine.vocabulary import GameWording, seat_words
from cardtable.games.registry import BUILT_IN, find_game
from cardtable.testing.suite import random_move
from cardtable.views import headline
from cardtable.views.events import EventPieces
from cardtable.views.scene import Scene
from cardtable.views.shared_texts import SharedTexts
from cardtable.views.texts import GameTexts

TABLES = ["Ada", "{0}", "}", "Dan"], [seat_words("Bot 0", 0), "\0" + "0\0", "Cleo"]


@pytest.mark.sampled(4)
@pytest.mark.parametrize("name", BUILT_IN)
def test_each_table_gets_the_plain_words_with_its_own_names(name):
    rules, rng = find_game(name), Random(1)
    game = rules.set_up(rules.default_seats())
    game.start(rng.randbytes(32))
    wordings = [GameWording(rules, "ru", names) for names in TABLES]

    def said(texts, seat, version):
        return (
            texts.events(EventPieces(rules, version, game.events).seen_from(seat)),
            texts.headline(headline.in_play(texts.vocabulary, game, seat)),
            texts.badges(headline.badges(texts.vocabulary, game)),
            texts.sight(game, seat, Scene(game).sight(seat), b"", b""),
        )

    for version in range(1, 60):
        seat = rng.choice([None, *game.seats])
        for wording in wordings:
            assert said(SharedTexts(rules, wording), seat, version) == said(GameTexts(rules, wording), seat, version)
        game.events.clear()
        game.play(*random_move(game, rng))
        if not game.in_play:
            break
