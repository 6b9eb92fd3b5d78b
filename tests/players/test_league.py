"""A short run of `python -m tests.benchmarks.league`."""

from itertools import filterfalse

import pytest

from cardtable.games.registry import find_game
from cardtable.players.ratings import PROVISIONAL_GAMES
from tests.benchmarks.league import SORTED, League, has_strong
from tests.benchmarks.league_games import LEVELS, WITHOUT_STRONG, outcomes_of


@pytest.mark.parametrize("game", LEVELS)
def test_the_leaderboard_sorts_normal_bots_above_easy_ones_while_ratings_are_provisional(game):
    league = League(WITHOUT_STRONG, list(filterfalse(has_strong, outcomes_of(game))), find_game(game).luck, seed=0)
    league.play_until(PROVISIONAL_GAMES)
    assert league.share_in_order(*WITHOUT_STRONG) >= SORTED
