"""Presidenten, rule by rule."""

from itertools import combinations
from random import Random

import pytest

from cardtable.engine import PACK_OF_52, EndReason, Move, Refusal
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.moves import parse_cards
from cardtable.games.presidenten.rules import Presidenten
from cardtable.games.registry import find_game
from cardtable.records.replay import impose_end
from cardtable.testing import Example
from cardtable.testing.checks import answer
from cardtable.testing.suite import random_move
from cardtable.v1.games.presidenten_pb2 import PresidentenDetails
from tests.support.narration import seen_by, told

LOW_TO_HIGH = "3456789TJQKA2"


def table(*hands, **options):
    return Example(Presidenten, *hands, **options)


def details(example):
    return example.view(None).details.presidenten


def titles(example):
    return [PresidentenDetails.Title.Name(title).removeprefix("TITLE_").lower() for title in details(example).titles]


def after_round_one(seats=4, **options):
    """The seats went out in their own order, so seat 0 is president."""
    hands = [f"{rank}C" for rank in LOW_TO_HIGH[:seats]]
    return table(*hands, **options).play(*(f"play {card}" for card in hands[:-1]))


def transfers(example, viewer):
    """What a viewer saw go from hand to hand."""
    moved = [event.cards_moved for event in example.view(viewer).events if event.HasField("cards_moved")]
    between_hands = [each for each in moved if getattr(each, "from").startswith("hand") and each.to.startswith("hand")]
    return [(getattr(each, "from"), each.to, each.count, list(each.cards)) for each in between_hands]


def give_anything(example):
    while details(example).swaps:
        example.play(min(example.moves()))
    return example


def test_it_also_answers_to_president():
    assert find_game("President") is Presidenten


@pytest.mark.parametrize(
    ("seats", "jokers", "sizes"),
    [(2, False, [26, 26]), (5, False, [11, 11, 10, 10, 10]), (4, True, [14, 14, 13, 13])],
)
def test_all_cards_are_dealt_from_the_dealers_left(seats, jokers, sizes):
    assert [len(hand) for hand in table(seats=seats, jokers=jokers).game.hands] == sizes


def test_everyone_starts_as_a_citizen():
    assert titles(table(seats=4)) == ["citizen"] * 4


def test_the_most_threes_lead_the_first_round():
    assert table("3C 9C", "4C 5C", "3D 3H").waiting == [2]


def test_a_tie_for_most_threes_goes_to_the_first_from_the_dealers_left():
    assert table("9C", "3C", "3D").waiting == [1]


@pytest.mark.parametrize("viewer", [0, None])
def test_the_most_threes_rule_tells_who_and_nothing_else(viewer):
    one_three, four_threes = table("9C", "3C 4C 5C 6C", "7C"), table("9C", "3C 3D 3H 3S", "7C")
    assert one_three.facts(viewer) == ["most-threes"]
    assert one_three.view(viewer) == four_threes.view(viewer)
    assert Knowledge.of(one_three.game, viewer) == Knowledge.of(four_threes.game, viewer)


def test_the_leader_plays_any_set_and_may_not_pass():
    example = table("5H 5S 9C 2D", "KC")
    singles = {"play 5H", "play 5S", "play 9C", "play 2D"}
    assert example.moves() == singles | {"play 5H 5S", "play 5H 2D", "play 5S 2D", "play 5H 5S 2D", "play 9C 2D"}
    assert example.refused("pass") == "LEADER_MUST_PLAY"
    assert example.refused("play 5H 9C") == "NOT_A_SET"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("play 5H 5H", "CARD_NAMED_TWICE"),
        ("play KC", "NOT_IN_YOUR_HAND"),
        ("1: play KC", "NOT_YOUR_TURN"),
        ("give 5H", "WRONG_MOMENT"),
    ],
)
def test_a_slip_is_refused_by_name(move, reason):
    assert table("5H 5S", "KC").refused(move) == reason


def test_a_four_asks_for_at_least_a_five():
    example = table("3C 4C", "3D 4S 5D").play("play 4C")
    assert example.moves() == {"play 5D", "pass"}
    assert example.refused("play 4S") == "SET_TOO_LOW"


@pytest.mark.parametrize("place", range(len(LOW_TO_HIGH)))
def test_ranks_run_from_three_up_to_two_whatever_the_suit(place):
    diamonds, led = " ".join(f"{rank}D" for rank in LOW_TO_HIGH), f"{LOW_TO_HIGH[place]}S"
    example = table(f"3C 3H {led}", diamonds).play(f"play {led}")
    assert example.moves() == {"pass", *(f"play {rank}D" for rank in LOW_TO_HIGH[place + 1 :])}


def test_two_sevens_and_a_two_are_three_sevens_and_beat_three_fives():
    example = table("3C 5C 5D 5H", "7C 7D 2H 4C", "8C 8D 8H").play("play 5C 5D 5H")
    assert example.moves() == {"play 7C 7D 2H", "pass"}
    assert example.refused("play 7C 7D") == "WRONG_SET_SIZE"
    assert details(example.play("play 2H 7D 7C")).to_beat.rank == "7"
    assert example.moves() == {"play 8C 8D 8H", "pass"}


def test_a_set_of_only_twos_has_the_rank_two():
    example = table("3C AC AD", "2C 2D 4C", "2H 2S AH").play("play AC AD", "play 2C 2D")
    assert details(example).to_beat.rank == "2"
    assert example.moves() == {"pass"}


def test_a_seat_that_passes_is_out_of_the_trick():
    example = table("3C 6C 4C", "AC 4D", "5C 7C 4H").play("play 3C", "pass", "play 5C", "play 6C")
    assert (example.waiting, details(example).passed) == ([2], [1])


def test_the_last_to_play_leads_when_all_others_have_passed():
    example = table("3C 4C", "9C 4D", "5C 4H").play("play 3C", "play 9C", "pass", "pass")
    assert example.moves(1) == {"play 4D"}
    assert not details(example).HasField("to_beat")
    assert [(played.seat, played.rank) for played in details(example).last_trick] == [(0, "3"), (1, "9")]
    assert [event.trick_won.seat for event in example.view(None).events if event.HasField("trick_won")] == [1]


def test_the_next_seat_with_cards_leads_if_the_winner_has_none():
    example = table("3C 4C", "9C", "5C 4H").play("play 3C", "play 9C", "pass", "pass")
    assert (example.moves(2), details(example).finished) == ({"play 5C", "play 4H"}, [1])


def test_a_joker_beats_a_set_of_any_size_and_takes_the_trick_at_once():
    example = table("3C 2C 2D 2H", "JOKER 4C", "JOKER 5C", jokers=True).play("play 2C 2D 2H", "play JOKER")
    assert example.moves(1) == {"play 4C"}


def test_a_joker_may_lead_and_is_played_alone():
    example = table("JOKER JOKER 3C", "4C", jokers=True)
    assert example.moves() == {"play 3C", "play JOKER"}
    assert example.refused("play JOKER JOKER") == example.refused("play 3C JOKER") == "JOKER_GOES_ALONE"
    assert example.play("play JOKER").waiting == [0]


def test_there_are_no_jokers_unless_the_table_asks():
    with pytest.raises(Refusal, match="joker"):
        table("JOKER", "4C")


def test_the_listed_sets_are_just_those_that_the_rules_allow():
    """The list is built apart from the rules, for speed, so every choice of cards is tried against them."""
    rng, pack = Random(1), [card.name for card in PACK_OF_52 if str(card.rank) in "57A2"] + ["JOKER"] * 2
    for _ in range(20):
        cards = rng.sample(pack, 16)
        game = table(" ".join(cards[:8]), " ".join(cards[8:]), jokers=True, rounds=1).game
        while game.in_play:
            hand = game.hands[game.turn].cards
            tried = [Move("play", chosen) for size in range(1, 9) for chosen in combinations(hand, size)]
            allowed = {tuple(sorted(move.cards)) for move in tried if game.why_not(game.turn, move) is None}
            assert allowed == {tuple(sorted(move.cards)) for move in game.moves(game.turn) if move.cards}
            game.play(*random_move(game, rng))


@pytest.mark.parametrize(
    "expected",
    [
        ["president", "strontje"],
        ["president", "citizen", "strontje"],
        ["president", "vice_president", "slave", "strontje"],
        ["president", "vice_president", "citizen", "citizen", "slave", "strontje"],
    ],
)
def test_the_order_of_going_out_gives_the_titles(expected):
    assert titles(after_round_one(len(expected))) == expected


def test_a_seat_scores_a_point_for_each_seat_that_finishes_after_it():
    example = table("3C 4C", "9C", "TC").play("play 3C", "play 9C", "play TC")
    assert example.view(None).last_round.points == [0, 2, 1]


def test_a_client_can_still_show_how_the_round_ended():
    example = after_round_one()
    assert (example.view(None).round, example.view(None).dealer) == (2, 0)
    assert details(example).last_order == [0, 1, 2, 3]
    assert [(played.seat, played.rank) for played in details(example).last_trick] == [(0, "3"), (1, "4"), (2, "5")]


@pytest.mark.parametrize("seed", "abcdefgh")
def test_the_best_cards_move_unasked_jokers_first_and_equal_ranks_by_suit(seed):
    example = after_round_one(jokers=True, seed=seed)
    best_first = parse_cards("JOKER " + " ".join(rank + suit for rank in LOW_TO_HIGH[::-1] for suit in "CDHS"))
    for loser, winner, count in [(3, 0, 2), (2, 1, 1)]:
        [given] = [cards for source, _, _, cards in transfers(example, loser) if source == f"hand-{loser}"]
        assert given == sorted([*given, *example.game.hands[loser]], key=best_first.index)[:count]
        assert set(given) <= set(example.game.hands[winner])


def test_both_givers_choose_at_once_from_their_whole_hands():
    example = after_round_one()
    assert example.waiting == [0, 1]
    assert [(swap.seat, swap.to_seat, swap.count) for swap in details(example).swaps] == [(0, 3, 2), (1, 2, 1)]
    assert (len(example.moves(0)), len(example.moves(1))) == (15 * 14 // 2, 14)
    example.play(f"1: {min(example.moves(1))}")
    assert example.waiting == [0]
    assert [len(hand) for hand in give_anything(example).game.hands] == [13] * 4


def test_the_president_gives_back_two_cards_before_anyone_plays():
    example = after_round_one()
    card = example.hand(0).split()[0]
    assert example.refused(f"give {card}") == "WRONG_NUMBER_TO_GIVE"
    assert example.refused(f"play {card}") == "WRONG_MOMENT"
    assert example.refused(f"3: play {example.hand(3).split()[0]}") == "NOT_YOUR_TURN"


@pytest.mark.parametrize("viewer", [1, 2, None])
def test_a_third_seat_sees_only_how_many_cards_the_president_swaps(viewer):
    example, otherwise = after_round_one(), after_round_one()
    assert ("hand-3", "hand-0", 2, []) in transfers(example, viewer)
    example.play(min(example.moves(0)))
    otherwise.play(max(otherwise.moves(0)))
    assert example.view(viewer).events[0].move_made.text == "give"
    assert transfers(example, viewer) == [("hand-0", "hand-3", 2, [])]
    assert example.view(viewer) == otherwise.view(viewer)
    assert Knowledge.of(example.game, viewer) == Knowledge.of(otherwise.game, viewer)


@pytest.mark.parametrize("viewer", [0, 3])
def test_both_seats_in_a_swap_see_its_cards(viewer):
    example = after_round_one()
    move = min(example.moves(0))
    assert example.play(move).view(viewer).events[0].move_made.text == move
    assert transfers(example, viewer) == [("hand-0", "hand-3", 2, parse_cards(move.removeprefix("give")))]


@pytest.mark.parametrize(
    ("seats", "options", "counts"),
    [(3, {}, [2]), (4, {"president_swap": 3, "vice_swap": 2}, [3, 2]), (4, {"president_swap": 0, "vice_swap": 0}, [])],
)
def test_the_swaps_follow_the_seats_and_the_options(seats, options, counts):
    assert [swap.count for swap in details(after_round_one(seats, **options)).swaps] == counts


@pytest.mark.parametrize(("options", "leader"), [({}, 3), ({"later_lead": "president"}, 0)])
def test_the_strontje_leads_later_rounds_unless_the_president_does(options, leader):
    assert give_anything(after_round_one(**options)).waiting == [leader]


def test_seats_that_pass_whenever_they_may_still_finish_five_rounds():
    game = table(seats=5).game
    while game.in_play:
        seat = game.waiting_for()[0]
        passes = not isinstance(answer(game, seat, Move("pass")), Refusal)
        game.play(seat, "pass" if passes else game.moves(seat)[0])
    assert (game.round, game.outcome.reason, sum(game.scores)) == (5, EndReason.COMPLETED, 5 * (4 + 3 + 2 + 1))
    assert {game.scores[seat] for seat in game.outcome.winners} == {max(game.scores)}


def test_with_rounds_0_play_goes_on_until_the_host_ends_it():
    game, rng = table(seats=3, rounds=0).game, Random(0)
    while game.round < 12:
        game.play(*random_move(game, rng))
    impose_end(game, EndReason.ENDED_BY_HOST)
    assert sum(game.scores) == 11 * (2 + 1)
    assert {game.scores[seat] for seat in game.outcome.winners} == {max(game.scores)}


# In words


def test_the_end_of_a_round_names_the_titles_and_says_what_the_points_are_for():
    assert (
        "Round 1 is over: Ada is president, and Dan is the strontje. "
        "Each scores a point for every player who finished behind them: Ada +3, Bob +2, Cleo +1, Dan 0."
    ) in told(after_round_one(), None)


def test_a_swap_is_told_to_all_and_its_cards_to_the_two_who_make_it():
    example = after_round_one()
    assert told(example, 3)[-2:] == [
        "Dan must give Ada their best cards: 2♣ A♣.",
        "Cleo must give Bob their best card.",
    ]
    assert seen_by(example, 0).headline == "Choose 2 cards to give back to Dan."
    example.play("0: give 4D 4H")
    named, counted = ["Ada gives 4♦ 4♥ back to Dan."], ["Ada gives 2 cards back to Dan."]
    assert [told(example, seat) for seat in range(4)] == [named, counted, counted, named]
