from itertools import islice
from random import Random
from typing import ClassVar

import pytest

from cardtable.bots import Budget, Level, choose
from cardtable.bots.policies import policy_of
from cardtable.engine import EndReason, Rank, every_choice, reasons
from cardtable.engine.cards import PACK_OF_36
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.snapshot import clone
from cardtable.games.penyok import Penyok
from cardtable.games.registry import BUILT_IN, find_game
from cardtable.games.toepen import Toepen
from cardtable.simulation.players import Bot, dealt, play
from cardtable.testing.suite import cases
from tests.benchmarks.bots import score
from tests.support.bots import HighCards, new_game
from tests.support.sampling import some
from tests.support.sound_game import Sound

HASTY = Bot(Level.STRONG, Budget(playouts=3))


@pytest.mark.parametrize("rules", [*map(find_game, BUILT_IN)], ids=BUILT_IN)
def test_bots_make_only_legal_moves_at_every_seat_count_and_with_every_option(rules):
    for number, case in some(enumerate(cases(rules)), 5):
        game = dealt(rules, case.seats, rules.resolve_options(case.seats, case.options), str(number))
        bots = [(Bot(Level.NORMAL), HASTY, Bot(Level.EASY))[(number + seat) % 3] for seat in game.seats]
        before = clone(game)
        for seat, move in islice(play(game, bots, "legal"), 50):
            assert move in every_choice(before.moves(seat)), case
            assert before.is_legal(seat, move) or before.penalty, case  # only Pesten has a foul that pays
            before.apply(seat, move)


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    "name", ["pesten", "toepen", "manillen", "chinees-poepen", "presidenten", "penyok", "slabberjan"]
)
def test_normal_scores_better_than_easy(name):
    easy, deals = Bot(Level.EASY), 300 if name in ("toepen", "slabberjan") else 40
    normal, random = (sum(score(name, n, bot, easy, "test") for n in range(deals)) for bot in (Bot(Level.NORMAL), easy))
    assert normal > random


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_penyok_between_normal_bots_does_not_go_round_for_ever(seats):
    for seed in range(12):
        game = new_game(find_game("penyok"), str(seed), seats)
        list(play(game, [Bot(Level.NORMAL)] * seats, ""))
        assert game.outcome.reason is EndReason.COMPLETED


@pytest.mark.sampled(2)
@pytest.mark.parametrize("options", [{}, {"draw_count": 3}, {"draw_count": 3, "max_passes": 3}, {"allow_undo": True}])
@pytest.mark.parametrize("bot", [Bot(Level.NORMAL), Bot(Level.STRONG, Budget(playouts=24))], ids=["normal", "strong"])
def test_patience_is_won_or_given_up_long_before_the_limit_on_moves(options, bot):
    for seed in range(2):
        game = new_game(find_game("patience"), str(seed), max_moves=700, **options)
        list(play(game, [bot], ""))
        assert game.outcome.reason is not EndReason.LIMIT_REACHED


def test_easy_neither_resigns_nor_takes_a_move_back():
    game = new_game(find_game("patience"), allow_undo=True, max_moves=300)
    assert {move.verb for _, move in play(game, [Bot(Level.EASY)], "")} == {"move", "draw"}


def test_a_game_without_a_policy_gets_a_search_for_free():
    for seed in range(5):
        game = new_game(HighCards, str(seed))
        move = choose(Knowledge.of(game, 0), Level.STRONG, Random(seed))
        assert move.card.rank == max(card.rank for card in game.hands[0])


@pytest.mark.parametrize("rules", [*map(find_game, BUILT_IN)], ids=BUILT_IN)
def test_a_game_names_the_policy_in_its_own_folder_and_a_subclass_inherits_the_heuristics(rules):
    class Variant(rules):
        id = "variant"

    def opening(rules):
        game = new_game(rules)
        return list(islice(play(game, [Bot(Level.NORMAL)] * len(game.seats), ""), 60))

    assert type(policy_of(rules)).__module__ == rules.__module__.replace(".rules", ".bot")
    assert opening(Variant) == opening(rules)


class HighestCardFirst(Penyok):
    """Forbids the weak lead that Penyok's heuristic picks."""

    def why_not(self, seat, move):
        if move.cards and not self.must_beat and move.card != max(self.hands[seat]):
            return reasons.MOVE_NOT_OFFERED(move=move)
        return super().why_not(seat, move)


class WithSixes(Toepen):
    """Has cards that Toepen's heuristic does not know."""

    order: ClassVar = {**Toepen.order, Rank.SIX: -1}

    def pack(self):
        return PACK_OF_36


@pytest.mark.parametrize("rules", [HighestCardFirst, WithSixes])
@pytest.mark.parametrize("bot", [Bot(Level.NORMAL), HASTY], ids=["normal", "strong"])
def test_bots_keep_to_the_rules_of_a_variant_that_the_inherited_heuristics_do_not_fit(rules, bot):
    game = new_game(rules)
    assert len(list(islice(play(game, [bot] * len(game.seats), ""), 30))) == 30  # `play` raises at a refused move


def test_a_spectator_is_given_no_move():
    with pytest.raises(ValueError, match="spectator"):
        choose(Knowledge.of(new_game(Sound), None), Level.NORMAL, Random(1))
