"""Moves that take a number from a range, or so many cards from a set."""

from itertools import combinations
from random import Random

import pytest

from cardtable.bots import Level, choose
from cardtable.cli.play.menu import Menu
from cardtable.client import with_cards, with_number
from cardtable.client.values import is_offered
from cardtable.engine import Knowledge, Move, Rank, every_choice, parse_cards, reasons
from cardtable.engine.actions import from_action, to_action
from cardtable.engine.game import cards_by_number
from cardtable.engine.mistakes import RuleError
from cardtable.games.presidenten import Presidenten
from cardtable.games.presidenten.rules import lowest_first
from cardtable.gateway.json_out import to_json
from cardtable.simulation.tournament import Simulation
from cardtable.testing import Example, Violation, check_game
from cardtable.testing.suite import Case, check_case
from cardtable.testing.texts import view_with_texts
from cardtable.texts import Wording
from cardtable.v1.games_pb2 import Game
from tests.support.betting import Betting
from tests.support.in_process import ADA, eventually, move, moves_made, pesten


class ListsAsUsual(Betting):
    most_listed = 200


def giving(rules=Presidenten, seats=2, **options):
    """Seat 0 is president, and has cards to give back."""
    hands = ["3C", "4C", "5C", "6C"][:seats]
    return Example(rules, *hands, **options).play(*(f"play {card}" for card in hands[:-1]))


def test_up_to_200_choices_are_listed_each_by_itself_and_more_are_listed_once():
    assert Example(ListsAsUsual, chips=200).moves() == {"fold", *(f"bet {chips}" for chips in range(1, 201))}
    fold, bet = Example(ListsAsUsual, chips=1009, smallest=5).view(0).legal_moves
    assert (fold.text, fold.HasField("number_range"), bet.text, bet.action.custom.number) == ("fold", False, "bet 5", 5)
    assert (bet.number_range.min, bet.number_range.max, bet.number_range.step) == (5, 1005, 5)


def test_ranges_with_the_same_first_choice_are_not_mixed_up():
    bets = [Example(Betting, chips=chips).view(0).legal_moves[1] for chips in (1, 300, 400, 1)]
    assert [(bet.text, bet.number_range.max) for bet in bets] == [("bet 1", most) for most in (0, 300, 400, 0)]


@pytest.mark.parametrize("chips", [1, 20, 21, 200, 201, 100_000, 2**31 - 1])
def test_a_view_is_small_at_any_number_of_chips_and_the_highest_bet_can_be_made(chips):
    table = Example(Betting, chips=chips)
    assert len(to_json(table.view(0))) < 5000
    assert table.play(f"bet {chips}").game.stake == chips


def test_a_number_outside_the_range_is_refused_even_if_the_rules_forget_to():
    class Careless(Betting):
        def why_not(self, seat, move):
            return self.why_not_now(seat, move, [move.verb])

    for text in ("bet 0", "bet 7", "bet 1005"):
        assert Example(Betting, smallest=5).refused(text) == "BAD_BET"
        assert Example(Careless, smallest=5).refused(text) == "MOVE_NOT_OFFERED"


def test_any_number_takes_any_range_that_a_move_can_hold():
    game, bet = Example(Betting).game, Move("bet")
    assert game.any_number(bet, range(5, 5)) == []
    assert [each.number for each in game.any_number(bet, range(3, 0, -1))] == [1, 2, 3]
    for numbers in ([1, 2], range(2**31 + 1)):
        with pytest.raises(RuleError, match="a range of 32-bit numbers"):
            game.any_number(bet, numbers)


@pytest.mark.parametrize("count", range(7))
def test_each_choice_of_cards_comes_once_though_there_are_twins(count):
    cards = parse_cards("7H 7H 8H JOKER JOKER")
    choices = every_choice(Example(Betting).game.any_cards(Move("give"), cards, count))
    assert [each.cards for each in choices] == list(dict.fromkeys(combinations(cards, count)))


def test_presidenten_lists_three_cards_of_29_once_and_takes_any_three_in_any_order():
    table = giving(president_swap=3)
    hand, (give,) = lowest_first(table.game.hands[0]), table.view(0).legal_moves
    assert (list(give.card_choice.cards), give.card_choice.count, getattr(give, "from")) == (hand, 3, "hand-0")
    assert table.refused(f"give {hand[0]} {hand[1]}") == "WRONG_NUMBER_TO_GIVE"
    assert table.refused(f"give {hand[0]} {hand[1]} {table.game.hands[1].top}") == "NOT_IN_YOUR_HAND"
    table.play(f"give {hand[20]} {hand[3]} {hand[9]}")
    assert table.view(1).events[0].move_made.text == f"give {hand[3]} {hand[9]} {hand[20]}"
    assert giving(president_swap=3).play(give.text).game.swaps == {}


def test_presidenten_lists_two_cards_of_15_one_by_one():
    table = giving(seats=4)
    listed = [each.text for each in table.view(0).legal_moves]
    assert listed == [f"give {one} {other}" for one, other in combinations(lowest_first(table.game.hands[0]), 2)]


def test_a_variant_that_forbids_some_gifts_lists_the_others():
    class KeepsItsThrees(Presidenten):
        def why_not(self, seat, move):
            kept = move.verb == "give" and any(card.rank is Rank.THREE for card in move.cards)
            return reasons.MOVE_NOT_OFFERED(move=move) if kept else super().why_not(seat, move)

    moves = giving(KeepsItsThrees).moves()
    assert len(moves) > 200 and not any("3" in text for text in moves)


def test_games_with_ranges_pass_the_suite():
    assert check_game(Betting) > 0
    assert check_case(Presidenten, Case(2, {"president_swap": 3, "rounds": 2, "jokers": True}, 0)) > 0


@pytest.mark.parametrize("most", [20, 5000])
def test_the_suite_catches_a_range_of_which_the_rules_allow_only_a_part(most):
    class Generous(Betting):
        most_listed = most

        def candidates(self, seat):
            return [Move("fold"), Move("call"), *self.any_number(Move("bet"), range(self.options.chips + 1))]

    with pytest.raises(Violation, match=r"`bet 0` and `bet \d+` are in one range"):
        check_game(Generous)


def test_easy_bets_anywhere_in_the_range_and_strong_finds_a_large_bet_for_an_ace():
    knowledge = Knowledge.of(Example(Betting, "AS", "2C", chips=100_000).game, 0)
    assert len({choose(knowledge, Level.EASY, Random(seed)).number for seed in range(20)}) > 5
    assert choose(knowledge, Level.STRONG, Random(0)).number > 1


def test_every_level_plays_a_simulation():
    for rules, options in (Betting, {"chips": 10**9}), (Presidenten, {"president_swap": 3, "rounds": 2}):
        bots = ["easy", "normal", "strong"] if rules is Betting else ["easy", "normal"]
        simulation = Simulation(rules, 2, rules.resolve_options(2, options), bots, "ranges")
        for _ in bots:
            simulation.count(simulation.play(simulation.games))
        assert simulation.games == len(bots)


async def test_a_bot_stands_in_with_a_choice_of_its_own_when_time_runs_out(nodes, clock):
    node = await nodes.start()
    table_id = await pesten(
        node,
        game="presidenten",
        practice={"hands": ["3C", "4C"], "seed": "b"},
        options={"presidenten": {"president_swap": 3}},
        turn_timeout={"seconds": 5},
    )
    game = (await move(node, table_id, ADA, "play 3C")).table.game
    (first,), best = game.legal_moves(0), choose(Knowledge.of(game, 0), Level.NORMAL, Random(0))
    clock.advance(5)

    async def gift():
        return (await moves_made(node, table_id))[1:]

    assert await eventually(gift) == [str(best)] != [str(first)]


def test_the_python_client_makes_another_choice_as_text_and_as_an_action():
    table = giving(president_swap=3)
    (give,), bet = table.view(0).legal_moves, Example(Betting, smallest=5).view(0).legal_moves[1]
    pool = give.card_choice.cards
    gift, raised = with_cards(give, [pool[9], table.hand(0).split()[-1], pool[2]]), with_number(bet, 995)
    assert (raised.text, raised.action) == ("bet 995", to_action(Move("bet", number=995)))
    assert str(from_action(gift.action, cards_by_number(Presidenten))) == gift.text != give.text
    assert (is_offered(gift, give), is_offered(gift, bet)) == (True, False)
    table.play(gift.text)
    for wrong in (lambda: with_number(bet, 7), lambda: with_number(give, 0), lambda: with_cards(give, [pool[0]] * 3)):
        with pytest.raises(ValueError, match="can't have the"):
            wrong()


def test_the_terminal_lists_a_range_once_and_reads_any_of_its_choices():
    menu = Menu(Game(), Wording("en"))
    menu.offer(view_with_texts(Example(Betting, smallest=5).game, 0), keep_numbers=False)
    shown = [entry.plain for entry in menu.entries()]
    assert shown == ["1) Fold", "2) Bet 5–1000 (or type `bet` and a number, in steps of 5)"]
    assert [menu.read(typed) for typed in ("2", "bet 45", "45")] == ["bet 5", "bet 45", None]
    menu.offer(view_with_texts(giving(president_swap=3).game, 0), keep_numbers=False)
    assert [entry.plain.partition("(")[2] for entry in menu.entries()] == ["or type `give` and any 3 cards)"]
    assert menu.read("9h 4c ks") == "give 9h 4c ks"
