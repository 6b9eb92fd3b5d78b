"""Manillen, rule by rule. Seat 3 deals the first round, so it names trump and seat 0 leads."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from cardtable.engine import EndReason, Suit
from cardtable.engine.cards import PACK_OF_32
from cardtable.engine.moves import parse_cards
from cardtable.games.manillen.rules import Manillen
from cardtable.games.registry import find_game
from cardtable.testing import Example
from cardtable.testing.suite import random_move

# Seat 0 takes every trick with these, unless diamonds are trump.
ONE_SUIT_EACH = [" ".join(rank + suit for rank in "789JQKAT") for suit in "HDCS"]


def details(table):
    return table.view(None).details.manillen


def play_out(table):
    """Play the round's remaining cards, each seat its first legal one."""
    game, number = table.game, table.game.round
    while game.in_play and game.round == number:
        game.play(game.turn, game.moves(game.turn)[0])
    return table


def test_four_seats_get_eight_of_the_32_cards_and_partners_sit_opposite():
    game = Example(Manillen).game
    assert [len(hand) for hand in game.hands] == [8, 8, 8, 8]
    assert {str(card.rank) for card in game.pack()} == set("789TJQKA")
    assert [game.team_of(seat) for seat in game.seats] == [0, 1, 0, 1]
    assert find_game("Manille") is Manillen


def test_the_dealer_sees_its_hand_and_names_trump_or_none_and_then_its_left_leads():
    table = Example(Manillen, *ONE_SUIT_EACH)
    assert table.waiting == [3]
    assert len(table.hand(3).split()) == 8
    assert table.moves() == {"trump clubs", "trump diamonds", "trump hearts", "trump spades", "trump none"}
    assert table.refused("play 7S") == "WRONG_MOMENT"
    assert table.refused("0: trump hearts") == "NOT_YOUR_TURN"
    table.play("trump spades")
    assert (table.waiting, details(table).trump, table.facts()) == ([0], Suit.SPADES, ["trump"])


@pytest.mark.parametrize(("lower", "higher"), list(pairwise("789JQKAT")))
def test_the_order_in_a_suit_is_ten_ace_king_queen_jack_nine_eight_seven(lower, higher):
    table = Example(Manillen, f"{lower}H", f"{higher}H", "7C", "8C").play("trump none")
    assert details(play_out(table)).last_trick.seat == 1


@pytest.mark.parametrize(("rank", "points"), list(zip("TAKQJ987", (5, 4, 3, 2, 1, 0, 0, 0), strict=True)))
def test_each_card_has_its_points(rank, points):
    table = play_out(Example(Manillen, f"{rank}H", "7C", "8C", "9C").play("trump none"))
    assert details(table).last_round.card_points == [points, 0]


def test_the_highest_trump_wins_and_its_seat_leads_and_all_can_see_the_last_trick():
    table = Example(Manillen, "TH 7C", "7S 8C", "8S 9C", "AH JC").play("trump spades", "play TH", "play 7S")
    assert details(table).winning == 1
    table.play("play 8S", "play AH")
    last = details(table).last_trick
    assert (last.seat, last.cards, last.played_by) == (2, parse_cards("TH 7S 8S AH"), [0, 1, 2, 3])
    assert (table.waiting, details(table).card_points, details(table).tricks) == ([2], [9, 0], [0, 0, 1, 0])


@pytest.mark.parametrize(
    ("trick", "hand", "allowed", "wrong", "reason"),
    [
        # An opponent is winning.
        ("KH", "7H AH 7S", "AH", "7H", "MUST_BEAT_WINNING_CARD"),
        ("KH", "7H AH 7S", "AH", "7S", "MUST_FOLLOW_SUIT"),
        ("KH", "7H 8H 7S", "7H 8H", "7S", "MUST_FOLLOW_SUIT"),
        ("KH", "7C 7S 8S", "7S 8S", "7C", "MUST_TRUMP"),
        ("KH", "7C 8C 7D", "7C 8C 7D", "7H", "NOT_IN_YOUR_HAND"),
        ("KH 9S", "7H AH TS", "7H AH", "TS", "MUST_FOLLOW_SUIT"),
        ("KH 9S", "7C 7S TS", "TS", "7S", "MUST_OVERTRUMP"),
        ("KH 9S", "7C 7D 7S", "7C 7D", "7S", "NO_UNDERTRUMPING"),
        ("KH KS", "7S 8S 9S", "7S 8S 9S", "7H", "NOT_IN_YOUR_HAND"),
        ("KS", "7S AS 7C", "AS", "7S", "MUST_BEAT_WINNING_CARD"),
        ("KH 9H 7H", "8H JH AH", "AH", "JH", "MUST_BEAT_WINNING_CARD"),  # the winning card, not the last one
        # The partner is winning.
        ("KH 9H", "7H AH 7S", "7H AH", "7S", "MUST_FOLLOW_SUIT"),
        ("KH 9H", "7C TD 7S", "7C TD 7S", "7H", "NOT_IN_YOUR_HAND"),
        ("KH 9S 7H", "7C 7S TS", "7C TS", "7S", "NO_UNDERTRUMPING"),
        ("KH 9S 7H", "7S 8S TS", "7S 8S TS", "8H", "NOT_IN_YOUR_HAND"),
    ],
)
def test_what_you_must_play_with_spades_as_trump(trick, hand, allowed, wrong, reason):
    table = after(trick, hand)
    assert table.moves() == {f"play {card}" for card in allowed.split()}
    assert table.refused(f"play {wrong}") == reason


def after(trick, hand, **options):
    """A table with these cards in the trick, and this hand to play."""
    spare = ["9C JC", "QC KC", "AC TC"]
    hands = [f"{card} {rest}" for card, rest in zip(trick.split(), spare, strict=False)]
    table = Example(Manillen, *hands, hand, seats=4, **options)
    return table.play("trump spades", *(f"play {card}" for card in trick.split()))


def test_must_trump_partner_makes_you_trump_a_partner_but_never_overtrump_one():
    assert after("KH 9H", "7C TD 7S", must_trump_partner=True).moves() == {"play 7S"}
    assert after("KH 9S 7H", "7C 7S TS", must_trump_partner=True).moves() == {"play 7C", "play TS"}


def naive_rule(hand, trick, trump, must_trump_partner):
    """The rulebook's table once more, on card names alone. Returns which of its cases holds, and the cards."""
    if not trick:
        return "lead", hand
    strength = "789JQKAT".index
    led = trick[0][1]
    trumps_played = [card for card in trick if card[1] == trump]
    winning = max(trumps_played or [card for card in trick if card[1] == led], key=lambda card: strength(card[0]))
    partner_wins = len(trick) >= 2 and trick[-2] == winning
    following = [card for card in hand if card[1] == led]
    if following:
        higher = [card for card in following if winning[1] == led and strength(card[0]) > strength(winning[0])]
        return ("beat", higher) if higher and not partner_wins else ("follow", following)
    trumps = [card for card in hand if card[1] == trump]
    over = [card for card in trumps if all(strength(card[0]) > strength(other[0]) for other in trumps_played)]
    if over and not partner_wins:
        return "overtrump" if trumps_played else "trump", over
    if over and must_trump_partner and not trumps_played:
        return "trump partner", over
    if trumps == hand:
        return "only trumps", hand
    return "any" if over == trumps else "no undertrump", [card for card in hand if card not in trumps or card in over]


@pytest.mark.sampled(1)
@pytest.mark.parametrize("must_trump_partner", [False, True])
def test_the_duties_agree_with_a_naive_statement_of_the_rule_over_5000_random_tricks(must_trump_partner):
    rng, met = Random(7), Counter()
    game = Example(Manillen, must_trump_partner=must_trump_partner, target=1000, max_rounds=1000).game
    while met["lead"] < 5000:
        if not game.in_play:
            game = Example(Manillen, seed=str(met), must_trump_partner=must_trump_partner).game
        seat, moves = game.turn, game.moves(game.turn)
        if moves[0].verb == "play":
            hand, trick = [card.name for card in game.hands[seat]], [card.name for card in game.trick]
            case, expected = naive_rule(hand, trick, game.trump.name[0], must_trump_partner)
            accepted = [name for name in hand if game.why_not(seat, game.read_move(f"play {name}")) is None]
            assert sorted(move.card.name for move in moves) == sorted(accepted) == sorted(expected), (hand, trick)
            met[case] += 1
        game.events.clear()
        game.apply(seat, rng.choice(moves))
    assert len(met) == 8 + must_trump_partner
    assert min(met.values()) >= 20, "each case of the rule must have come up often enough to count"


def test_failing_to_beat_tells_bots_that_the_hand_has_no_higher_card():
    hand = after("KH", "7H 8H 7S").play("play 7H").game.hands[1]
    assert [card for card in sorted(PACK_OF_32) if hand.ruled_out >> card & 1] == sorted(parse_cards("AH TH"))


def test_a_round_has_eight_tricks_and_60_points_and_a_side_scores_what_it_has_above_30():
    game, rng = Example(Manillen).game, Random(3)
    while game.in_play:
        number = game.round
        for _ in range(1 + 8 * 4):
            game.play(*random_move(game, rng))
        ours, theirs = game.ended.card_points
        assert (game.last_round.round, ours + theirs) == (number, 60)
        assert game.last_round.points == (max(0, ours - 30), max(0, theirs - 30)) * 2
    assert min(game.scores) < 101 <= max(game.scores)
    assert game.outcome.winners == ((0, 2) if game.scores[0] >= 101 else (1, 3))


def test_the_deal_moves_left_and_the_last_round_can_still_be_shown():
    table = play_out(Example(Manillen, *ONE_SUIT_EACH).play("trump hearts"))
    ended = details(table).last_round
    assert (table.game.dealer, table.waiting, table.game.scores) == (0, [0], [30, 0, 30, 0])
    assert (ended.trump, ended.card_points, ended.multiplier) == (Suit.HEARTS, [60, 0], 1)
    assert details(table).last_trick.seat == 0


@pytest.mark.parametrize(("target", "over"), [(30, True), (31, False)])
def test_the_first_side_to_reach_the_target_wins(target, over):
    game = play_out(Example(Manillen, *ONE_SUIT_EACH, target=target).play("trump diamonds")).game
    assert (game.outcome and game.outcome.winners) == ((1, 3) if over else None)


def tie(**options):
    """Seat 0 takes all the hearts and clubs, and seat 1 all the diamonds and spades."""
    hands = "TH AH TC AC 7D 8D 7S 8S", "7H 8H 7C 8C TD AD TS AS", "KH QH KC QC KD QD KS QS", "JH 9H JC 9C JD 9D JS 9S"
    cards = "TH 7H KH JH AH 8H QH 9H TC 7C KC JC AC 8C QC 9C 7D TD KD JD"
    return play_out(
        Example(Manillen, *hands, **options).play("trump none", *(f"play {card}" for card in cards.split()))
    )


def test_at_30_all_nobody_scores():
    table = tie()
    assert (details(table).last_round.card_points, table.game.scores) == ([30, 30], [0, 0, 0, 0])
    assert details(table).multiplier == 1


def test_after_max_rounds_the_higher_score_wins_and_a_tie_is_shared():
    won = play_out(Example(Manillen, *ONE_SUIT_EACH, max_rounds=1).play("trump hearts")).game.outcome
    assert (won.reason, won.winners) == (EndReason.LIMIT_REACHED, (0, 2))
    assert tie(max_rounds=1).game.outcome.winners == (0, 1, 2, 3)


def test_tie_doubles_next_doubles_one_round_however_many_ties_came_before():
    table = tie(tie_doubles_next=True)
    game = table.game
    assert details(table).multiplier == 2
    game.card_points = [30, 30]
    game._end_round()
    assert details(table).multiplier == 2
    play_out(table)
    assert max(game.last_round.points) == 2 * (max(game.ended.card_points) - 30) > 0
    assert details(table).multiplier == 1


@pytest.mark.parametrize(("trump", "score"), [("none", 60), ("hearts", 30)])
def test_no_trump_doubles_counts_a_round_without_trump_twice(trump, score):
    table = Example(Manillen, *ONE_SUIT_EACH, no_trump_doubles=True)
    assert details(table).multiplier == 1
    assert play_out(table.play(f"trump {trump}")).game.scores[0] == score


@pytest.mark.parametrize(
    ("answers", "multiplier"),
    [
        (["0: pass", "2: pass"], 1),
        (["0: double", "1: pass", "3: pass"], 2),
        (["0: pass", "2: double", "1: double"], 4),
        (["0: double", "1: pass", "3: double"], 4),
    ],
)
def test_the_dealers_opponents_may_double_and_then_its_side_may_double_again(answers, multiplier):
    table = Example(Manillen, *ONE_SUIT_EACH, doubling=True).play("trump hearts", *answers)
    assert (table.waiting, details(table).multiplier) == ([0], multiplier)
    assert table.refused("double") == "WRONG_MOMENT"
    assert play_out(table).game.scores[0] == 30 * multiplier


def test_factors_multiply():
    table = Example(Manillen, *ONE_SUIT_EACH, preset="cafe").play("trump none", "double", "double")
    assert play_out(table).game.scores == [240, 0, 240, 0]


def test_doubling_is_off_by_default():
    assert Example(Manillen).play("trump hearts").refused("double") == "OPTION_IS_OFF"
