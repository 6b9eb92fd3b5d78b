"""Toepen without its extra rules: tricks, the stake, going out, and café play."""

from itertools import pairwise

import pytest

from cardtable.engine import EndReason, Refusal
from cardtable.games.toepen.rules import Toepen
from cardtable.testing import Example
from tests.support.toepen import details, play_out, toepen

SEAT_1_WINS = "JH QH KH AH", "7H 8H 9H TH"


def test_eight_seats_get_four_each_of_the_32_cards():
    game = Example(Toepen, seats=8).game
    assert ([len(hand) for hand in game.hands], len(game.stock), game.waiting_for()) == ([4] * 8, 0, (0,))


def test_hand_size_must_fit_the_pack_and_the_extra_rules():
    assert len(Example(Toepen, hand_size=8).game.hands[0]) == 8
    with pytest.raises(Refusal, match=r"7 players: cards in a hand \(5\)"):
        Example(Toepen, seats=7, hand_size=5)
    with pytest.raises(Refusal, match=r"white and dirty wash, four of a kind and cards in a hand \(3\)"):
        Example(Toepen, hand_size=3, wash=True, four_of_a_kind=True)
    with pytest.raises(Refusal, match="practice hands"):
        toepen("7H", "8H", wash=True)


@pytest.mark.parametrize(("lower", "higher"), list(pairwise("JQKA789T")))
def test_the_order_is_ten_nine_eight_seven_ace_king_queen_jack_and_the_winner_leads(lower, higher):
    assert toepen(f"{lower}H 7C", f"{higher}H 8C").play(f"play {lower}H", f"play {higher}H").waiting == [1]


def test_a_jack_wins_when_nobody_can_follow():
    assert toepen("JH 7C", "TS 8C").play("play JH", "play TS").waiting == [0]


def test_you_follow_suit_if_you_can():
    table = toepen("9H 7C 8C", "JH TH TS").play("play 9H")
    assert table.moves() == {"play JH", "play TH", "toep"}
    assert table.refused("play TS") == "MUST_FOLLOW_SUIT"
    assert table.refused("play 7C") == "NOT_IN_YOUR_HAND"
    assert table.refused("play 0") == "MUST_NAME_CARD"
    assert table.refused("0: play 7C") == "NOT_YOUR_TURN"


def test_played_cards_stay_in_view_in_front_of_their_seats():
    table = toepen().play("play 7H", "play 8C", "play 9D", "play 8H", "play TC", "play 7D")
    assert [table.sees(None, f"played-{seat}") for seat in range(3)] == ["7H 8H", "8C TC", "9D 7D"]


def test_only_the_last_trick_counts_and_the_others_get_a_point_and_the_deal_moves_left():
    table = toepen("TH 9H 8H JC", "7S 8S 9S QC")
    table.play("play TH", "play 7S", "play 9H", "play 8S", "play 8H", "play 9S", "play JC", "play QC")
    ended = details(table).last_round
    assert (table.game.scores, table.game.dealer, table.waiting) == ([1, 0], 0, [1])
    assert (ended.ending, ended.winner, details(table).last_trick.seat) == (details(table).ENDING_LAST_TRICK, 1, 1)


def test_any_seat_may_toep_out_of_turn_which_halts_play_while_the_others_answer_from_its_left():
    table = toepen().play("play 7H")
    assert [(move.text, move.optional) for move in table.view(2).legal_moves] == [("toep", True)]
    table.play("2: toep")
    assert (details(table).stake, details(table).to_answer, details(table).fold_cost) == (2, [0, 1], 1)
    assert (table.moves(0), table.moves(1), table.moves(2)) == ({"stay", "fold", "toep"}, set(), set())
    assert table.refused("1: toep") == table.refused("1: stay") == table.refused("1: play 7C") == "NOT_YOUR_TURN"
    assert table.refused("0: play 8H") == "WRONG_MOMENT"
    assert table.play("stay", "stay").waiting == [1]
    assert table.refused("stay") == "WRONG_MOMENT"


def test_a_toep_is_possible_until_the_last_card():
    table = toepen("TH", "7H").play("play TH", "0: toep", "stay", "play 7H")
    assert table.game.scores == [0, 2]


@pytest.mark.parametrize(
    ("moves", "scores"),
    [
        (["0: toep", "1: stay", "2: fold"], [0, 2, 1]),
        (["0: toep", "1: toep", "2: fold", "0: stay"], [0, 3, 2]),
        (["0: toep", "1: toep", "2: stay", "0: toep", "1: stay", "2: fold"], [0, 4, 3]),
        (["0: toep", "1: fold", "2: toep", "0: stay"], [0, 1, 3]),
    ],
)
def test_losers_pay_the_stake_and_a_fold_costs_the_stake_of_its_moment_less_one(moves, scores):
    assert play_out(toepen().play(*moves)).game.scores == scores


def test_a_folded_seat_plays_on_and_if_it_takes_the_last_trick_all_pay():
    table = toepen().play("1: toep", "2: stay", "0: fold")
    assert table.waiting == [0]
    assert table.refused("toep") == "ALREADY_FOLDED"
    ended = details(play_out(table)).last_round
    assert (table.game.scores, ended.ending) == ([1, 2, 2], details(table).ENDING_NO_WINNER)
    assert not ended.HasField("winner")


def test_when_all_others_fold_the_tricks_are_still_played():
    assert play_out(toepen().play("1: toep", "fold", "fold")).game.scores == [1, 2, 1]


def test_with_end_when_all_fold_the_round_ends_at_once():
    table = toepen(end_when_all_fold=True).play("1: toep", "fold", "fold")
    assert (table.game.scores, table.game.round) == ([1, 0, 1], 2)
    assert details(table).last_round.ending == details(table).ENDING_ALL_FOLDED


def test_the_latest_raiser_may_not_raise():
    table = toepen().play("toep", "stay", "stay")
    assert table.refused("0: toep") == "RAISED_LAST"
    assert "toep" in table.play("1: toep", "stay", "stay").moves(0)


def test_a_late_stay_meets_another_question_than_it_was_meant_for():
    table, questions = toepen(), []
    for move in ("2: toep", "0: stay", "1: toep", "2: stay", "0: stay", "2: toep"):
        if table.waiting == [0]:
            questions.append(table.game.question())
        table.play(move)
    assert table.waiting == [0]
    assert len({*questions[:3], table.game.question()}) == 4


def test_a_seat_on_11_points_may_raise_to_4_and_fold_for_3_and_beyond_that_only_stay():
    table = toepen(*SEAT_1_WINS, scores=[11, 0]).play("1: toep", "0: toep", "1: toep")
    assert (details(table).stake, table.moves(0)) == (4, {"stay", "fold"})
    assert table.refused("toep") == "NO_ROOM_TO_RAISE"
    table = toepen(*SEAT_1_WINS, scores=[11, 0]).play("0: toep", "1: toep", "0: toep", "1: toep")
    assert (details(table).stake, table.moves(0)) == (5, {"stay"})
    assert table.refused("fold") == "NO_ROOM_TO_FOLD"
    assert play_out(table).game.scores == [16, 0]


def test_a_seat_on_14_points_may_make_the_rounds_first_toep_but_may_not_raise_again():
    table = toepen(*SEAT_1_WINS, scores=[14, 0]).play("0: toep", "1: toep")
    assert (details(table).stake, table.moves(0), table.refused("toep")) == (3, {"stay"}, "NO_ROOM_TO_RAISE")
    assert toepen(*SEAT_1_WINS, scores=[14, 0]).play("1: toep").refused("0: toep") == "NO_ROOM_TO_RAISE"


@pytest.mark.parametrize("most", [10, 15, 20, 30])
def test_a_seat_that_reaches_the_maximum_is_out_and_is_dealt_no_more(most):
    table = play_out(toepen(scores=[0, most - 1, most - 2], **({} if most == 15 else {"max_points": most})))
    assert (table.game.out, table.facts()) == ([1], ["last-trick", "out"])
    assert ([len(hand) for hand in table.game.hands], table.waiting) == ([4, 0, 4], [2])
    assert table.refused("1: toep") == "OUT_OF_THE_GAME"


def test_the_last_seat_left_wins_and_those_who_lasted_longer_rank_higher():
    table = play_out(toepen(scores=[0, 14, 0]))
    table.game.scores = [14, 15, 14]
    outcome = play_out(table).game.outcome
    winner = details(table).last_round.winner
    assert (outcome.reason, outcome.winners) == (EndReason.COMPLETED, (winner,))
    assert (outcome.ranks[2 - winner], outcome.ranks[1]) == (2, 3)


@pytest.mark.parametrize(("scores", "winners"), [([13, 15], (0,)), ([13, 14], (0, 1))])
def test_if_a_round_would_put_out_all_who_are_left_the_fewest_points_win(scores, winners):
    table = toepen(*SEAT_1_WINS).play("0: toep", "1: fold")
    table.game.scores = scores
    game = play_out(table).game
    assert (game.outcome.winners, game.out) == (winners, [seat for seat in (0, 1) if seat not in winners])


@pytest.mark.parametrize("favourite", ["fold", "stay", "toep"])
@pytest.mark.parametrize("preset", ["", "cafe", "all-extras"])
def test_the_game_ends_however_the_seats_stall(favourite, preset):
    game = Example(Toepen, preset=preset).game
    while game.in_play:
        offers = [(seat, move) for seat in game.seats for move in game.legal_moves(seat)]
        game.play(*min(offers, key=lambda offer: (offer[1].verb != favourite, offer[1].verb != "toep")))
        assert game.round <= 4 * 15
    assert game.outcome.reason is EndReason.COMPLETED


def test_the_cafe_preset_has_both_rules_and_the_first_implies_the_second():
    assert Toepen.resolve_options(4, preset="Café") == Toepen.resolve_options(4, {"fold_leaves_round": True})
    assert Toepen.resolve_options(4, preset="cafe").end_when_all_fold
    with pytest.raises(Refusal, match=r"a fold ends your round and stop when all fold \(off\)"):
        Toepen.resolve_options(4, {"end_when_all_fold": False}, "cafe")


def test_in_the_cafe_a_folded_seats_lead_passes_left_and_it_plays_no_more():
    table = toepen(preset="cafe").play("2: toep", "0: fold", "1: stay")
    assert table.play("1: play 7C", "2: play 7D").waiting == [1]
    assert (table.moves(0), table.sees(None, "hand-0")) == (set(), "")
    assert play_out(table).game.scores == [1, 0, 2]


def test_in_the_cafe_a_folded_seats_card_cannot_win_but_its_suit_stands():
    table = toepen("TH 7C", "JH TS", "QH 9S", preset="cafe").play("play TH", "1: toep", "2: stay", "0: fold")
    assert table.refused("play TS") == "MUST_FOLLOW_SUIT"
    assert table.play("play JH", "play QH").waiting == [2]


def test_in_the_cafe_a_trick_is_complete_when_the_seat_that_owed_its_last_card_folds():
    table = toepen(preset="cafe").play("play 7H", "play 7C", "0: toep", "1: stay", "2: fold")
    assert (table.waiting, details(table).tricks, table.sees(None, "trick")) == ([0], [1, 0, 0], "")


def test_in_the_cafe_nobody_takes_a_trick_whose_only_card_of_the_suit_has_left():
    table = toepen(preset="cafe").play("play 7H", "2: toep", "0: fold", "1: stay", "play 7C", "play 7D")
    assert (table.waiting, details(table).last_trick.HasField("seat")) == ([1], False)
    last = toepen("7H", "7C", "7D", preset="cafe").play("play 7H", "2: toep", "0: fold", "1: stay")
    assert play_out(last).game.scores == [1, 2, 2]


@pytest.mark.parametrize("move", ["blind-toep", "wash white", "check", "claim toep"])
def test_the_extra_rules_are_off_by_default(move):
    assert toepen().refused(move) == "OPTION_IS_OFF"
