"""A plug-in brings its own bot."""

from random import Random

import pytest

from cardtable.bots import Level, choose
from cardtable.engine import Knowledge, Move, Policy
from cardtable.testing import Violation, check_game
from tests.support.bots import LowCards, new_game
from tests.support.sound_game import Sound


def test_normal_plays_by_it_and_strong_searches_with_its_payoff():
    for seed in range(3):
        game = new_game(LowCards, str(seed))
        normal, strong = (choose(Knowledge.of(game, 0), level, Random(1)) for level in (Level.NORMAL, Level.STRONG))
        assert normal.card == max(game.hands[0])
        assert strong.card.rank == min(card.rank for card in game.hands[0])


def test_a_sound_bot_passes_the_suite():
    assert check_game(LowCards) > 0


class PlaysAnothersCard(Policy):
    def choose(self, game, seat, rng):
        return Move("play", (game.stock.top,))


class GivesText(Policy):
    def choose(self, game, seat, rng):
        return str(game.legal_moves(seat)[0])


class TriesItsMoveOut(Policy):
    def choose(self, game, seat, rng):
        game.stock.deal(1, game.pile)
        return game.legal_moves(seat)[0]


class SearchesAForbiddenMove(Policy):
    def alternatives(self, game, seat, chosen):
        return [Move("pass")]


class RulesADealOut(Policy):
    def likelihood(self, game, seat, move, rng):
        return 0


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("PlaysAnothersCard", "`choose` gave `play ..`, which seat 0 may not play"),
        ("GivesText", "`choose` gave 'play ..', which is not a Move"),
        ("TriesItsMoveOut", "the bot changed the game"),
        ("RulesADealOut", "`likelihood` gave 0"),
        ("SearchesAForbiddenMove", "`alternatives` gave `pass`"),
    ],
)
def test_the_suite_catches_a_bot_that(policy, message):
    class Rules(Sound):
        bot_policy = policy

    with pytest.raises(Violation, match=message):
        check_game(Rules)
