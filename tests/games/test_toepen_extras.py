"""Toepen's five extra rules."""

import pytest

from cardtable.engine.moves import parse_cards
from cardtable.games.toepen.rules import Toepen
from cardtable.testing import Example
from tests.support.toepen import HANDS, details, play_out, toepen

WHITE, DIRTY, NEW = "JH QH KH AH", "7H JH QH KH", "7S 8S 9S TS"
THREE_QUEENS = "QC QD QH 7H"


def cards_told(table, viewer):
    """Every card that the events of the last move name to a viewer."""
    parts = [(e.cards_moved, e.cards_shown, e.fact_declared) for e in table.view(viewer).events]
    return {card for event in parts for part in event for card in part.cards}


def cards(text):
    return set(parse_cards(text))


def assert_alike(viewers, one, other, *moves):
    """These viewers can't tell the two tables apart, before or after any of the moves."""
    for move in (None, *moves):
        for table in (one, other) if move else ():
            table.play(move)
        for viewer in viewers:
            assert one.view(viewer) == other.view(viewer)


# Blind toep


def blind(*hands, **options):
    return toepen(*hands, scores=[0, 5, 0], blind_toep=True, **options)


def test_hands_stay_closed_while_the_seat_nearest_to_going_out_is_offered_a_blind_toep():
    table = blind()
    assert (table.waiting, table.moves()) == ([1], {"blind-toep", "pass"})
    assert [table.hand(seat) for seat in range(3)] == ["", "", ""]
    assert not any(cards_told(table, viewer) for viewer in (0, 1, 2, None))
    assert table.refused("0: toep") == "TOO_EARLY_TO_TOEP"
    table.play("pass")
    assert (table.waiting, details(table).stake, table.hand(1)) == ([0], 1, "7C 8C 9C TC")
    assert (cards_told(table, 1), cards_told(table, None)) == (cards(HANDS[1]), set())


@pytest.mark.parametrize(
    ("scores", "offered"), [([0, 0, 0], False), ([5, 5, 0], False), ([0, 13, 5], True), ([0, 14, 5], True)]
)
def test_a_blind_toep_is_offered_only_to_a_seat_that_alone_has_the_most_however_many(scores, offered):
    assert ("blind-toep" in toepen(scores=scores, blind_toep=True).moves()) is offered


def test_a_seat_that_toeps_blind_on_13_may_not_raise_again():
    table = toepen(scores=[0, 13, 0], blind_toep=True).play("blind-toep", "stay", "stay", "0: toep")
    assert (details(table).stake, table.refused("1: toep")) == (4, "NO_ROOM_TO_RAISE")


@pytest.mark.parametrize(("points", "offered"), [(12, True), (13, False)])
def test_a_table_of_version_1_offers_no_blind_toep_that_could_lead_past_the_maximum(points, offered):
    table = toepen(scores=[0, points, 0], blind_toep=True, began_under=1)
    assert ("blind-toep" in table.moves()) is offered


def test_a_blind_toep_is_for_three_the_caller_leads_and_a_fold_costs_one():
    table = blind().play("blind-toep")
    assert (table.waiting, table.moves(), table.hand(2)) == ([2], {"stay", "fold"}, "")
    table.play("2: stay", "0: fold")
    assert (table.waiting, table.refused("toep")) == ([1], "RAISED_LAST")
    assert play_out(table).game.last_round.points == (1, 0, 3)
    assert details(blind(blind_stake=5).play("blind-toep")).stake == 5


def test_a_seat_that_folds_blind_plays_by_position_and_need_not_follow_suit():
    table = blind("7C 9H 8H 7H", "TC 9C 8C JC", HANDS[2]).play("blind-toep", "stay", "fold", "play TC", "play 7D")
    assert (table.hand(0), table.moves()) == ("", {"play 0", "play 1", "play 2", "play 3"})
    assert table.refused("play 7C") == table.refused("play AS") == "MUST_PLAY_UNSEEN"
    assert table.refused("play 4") == table.refused("play -1") == "NO_SUCH_POSITION"
    table.play("play 2")
    assert (table.sees(None, "played-0"), table.hand(0), table.game.hands[0].ruled_out) == ("8H", "", 0)


def test_nobody_learns_the_hand_of_a_seat_that_folds_blind():
    moves = "blind-toep", "stay", "fold", "play TC", "play 7D"
    assert_alike((0, 1, 2, None), blind(), blind("JC QC KS AS", *HANDS[1:]), *moves)


def test_a_seat_that_folded_blind_skips_washes_checks_and_claims():
    table = blind(wash=True, four_of_a_kind=True).play("blind-toep", "stay", "fold")
    table.play("1: wash white", "2: pass", "2: pass", "1: pass", "2: pass")
    assert details(table).phase == details(table).PHASE_PLAY


# Wash


def wash(hand, **options):
    return toepen(hand, *HANDS[1:], stock=NEW, wash=True, **options)


def test_each_seat_is_offered_one_wash_clockwise_and_any_hand_may_be_called_one():
    table = wash(HANDS[0])
    assert (table.moves(), table.fouls()) == ({"pass", "wash white", "wash dirty"}, set())
    assert table.refused("wash grey") == table.refused("play TH") == "WRONG_MOMENT"
    table.play("0: pass", "1: wash dirty")
    assert (details(table).washer, details(table).wash, table.moves()) == (1, "dirty", {"check", "pass"})
    table.play("2: pass", "0: pass", "2: pass")
    assert (table.waiting, details(table).phase) == ([0], details(table).PHASE_PLAY)


def test_an_unchecked_wash_is_put_away_unseen_for_four_new_cards():
    table = wash(WHITE).play("wash white", "pass", "pass")
    assert (table.hand(0), table.game.scores, table.sees(0, "wash-0")) == (NEW, [0, 0, 0], "")
    assert cards_told(table, 1) == cards_told(table, None) == set()


def test_nobody_can_tell_a_true_unchecked_wash_from_a_false_one():
    assert_alike((1, 2, None), wash(WHITE), wash(HANDS[0]), "wash white", "pass", "pass", "pass", "pass", "play TS")


@pytest.mark.parametrize("called", ["white", "dirty"])
@pytest.mark.parametrize("hand", [WHITE, DIRTY])
def test_checking_a_true_wash_of_either_kind_shows_it_and_costs_the_checker_a_point_at_once(hand, called):
    table = wash(hand).play(f"wash {called}", "1: check")
    assert (table.hand(0), table.game.scores, table.waiting) == (NEW, [0, 1, 0], [1])
    assert (cards_told(table, None), table.facts()) == (cards(hand), ["true-wash"])


@pytest.mark.parametrize("hand", ["7H 7S JH QH", "8H JH QH KH", "TH JH QH KH"])
def test_a_false_wash_that_is_checked_costs_a_point_at_once_and_is_played_face_up(hand):
    table = toepen(hand, *HANDS[1:], wash=True).play("wash dirty", "1: pass", "2: check")
    assert (table.game.scores, table.facts()) == ([1, 0, 0], ["false-wash"])
    assert cards(table.sees(None, "hand-0")) == cards(table.sees(1, "hand-0")) == cards(hand)
    assert play_out(table).sees(None, "hand-0") == ""


def test_a_wash_point_is_on_the_score_sheet_but_puts_nobody_out_before_the_round_ends():
    table = wash(HANDS[0], scores=[13, 0, 0], wash_penalty=2).play("wash white", "check")
    assert (table.game.scores, table.game.out) == ([15, 0, 0], [])
    game = play_out(table).game
    assert (game.last_round.points, game.scores, game.out) == ((2, 1, 1), [15, 1, 1], [0])


def test_washing_stops_when_the_stock_has_fewer_than_four_cards():
    table = Example(Toepen, seats=7, wash=True).play("wash white", *["pass"] * 6)
    assert details(table).phase == details(Example(Toepen, seats=8, wash=True)).phase == details(table).PHASE_PLAY


def test_a_wash_that_draws_four_more_pictures_may_be_washed_again_where_the_table_plays_so():
    def washed_once(**options):
        table = toepen(WHITE, *HANDS[1:], stock=f"JS QS KS AS {NEW}", **options)
        return table.play("wash white", "1: pass", "2: pass", "1: pass", "2: pass")

    assert washed_once(wash=True).refused("wash white") == "WRONG_MOMENT"
    table = washed_once(wash_again=True).play("0: wash white", "1: check")
    assert (table.hand(0), table.game.scores) == (NEW, [0, 1, 0])
    assert details(table.play("1: pass", "2: pass")).phase == details(table).PHASE_WASH
    assert details(table.play("0: pass")).phase == details(table).PHASE_PLAY


def test_washing_again_ends_with_the_stock_and_a_seat_that_was_caught_lying_is_not_asked_again():
    table = wash(HANDS[0], wash_again=True).play("0: wash white", "1: check")
    for _ in range(5):
        table.play("1: wash white", "2: pass", "0: pass")
        if table.game.stock:
            table.play("2: pass")
    assert (len(table.game.stock), details(table).phase) == (0, details(table).PHASE_PLAY)


# Pelt


def pelt(*hands, **options):
    return toepen(*hands, scores=[14, 0, 3], pelt=True, **options)


def test_while_a_seat_is_on_pelt_the_others_first_stay_for_two_or_fold_for_one():
    table = pelt()
    assert (details(table).stake, details(table).on_pelt, table.facts()) == (2, [0], ["pelt"])
    assert table.moves(1) == {"stay", "fold"}
    play_out(table.play("1: stay", "2: fold"))
    assert (table.game.scores, details(table).on_pelt) == ([14, 2, 4], [0])
    assert details(pelt(pelt_stake=3)).stake == 3


def test_a_seat_on_pelt_can_neither_fold_nor_toep():
    table = pelt().play("stay", "stay")
    assert table.refused("0: toep") == "ON_PELT"
    table.play("2: toep")
    assert (table.moves(0), table.refused("fold")) == ({"stay"}, "ON_PELT")


def test_pelt_counts_as_the_rounds_first_toep_so_a_seat_on_13_may_not_raise_it():
    table = toepen(scores=[14, 13, 12], pelt=True).play("stay", "stay")
    assert (table.refused("1: toep"), table.moves(2)) == ("NO_ROOM_TO_RAISE", {"toep"})


def test_when_all_are_on_pelt_nobody_is_asked_and_only_winning_keeps_you_in():
    table = toepen(scores=[14, 14, 14], pelt=True)
    assert details(table).phase == details(table).PHASE_PLAY
    assert play_out(table).game.outcome.winners == (0,)


def test_pelt_is_off_by_default_and_is_judged_between_rounds():
    assert details(toepen(scores=[14, 0, 0])).stake == 1
    table = wash(HANDS[0], scores=[13, 0, 0], pelt=True).play("wash white", "check")
    assert (details(table).stake, details(table).on_pelt) == (1, [])
    assert details(play_out(table)).on_pelt == [0]


def test_the_opening_is_pelt_then_washes_then_claims_and_pelt_rules_out_a_blind_toep():
    table, phases = pelt(preset="all-extras"), []
    for move in ("stay", "stay", *["pass"] * 6):
        phases.append(table.game.phase.name)
        table.play(move)
    assert phases == ["PELT"] * 2 + ["WASH"] * 3 + ["CLAIM"] * 3


# Four of a kind


def claims(hand, stock="JS", **options):
    return toepen(hand, *HANDS[1:], stock=stock, four_of_a_kind=True, **options)


def test_four_of_a_kind_is_shown_and_wins_the_round_and_the_others_get_three():
    table = claims("QC QD QH QS").play("claim toep")
    assert (cards_told(table, None), table.waiting) == (cards("QC QD QH QS"), [1])
    ended = details(table.play("pass", "pass")).last_round
    assert (table.game.scores, ended.ending, ended.winner) == ([0, 3, 3], details(table).ENDING_CLAIM, 0)
    assert claims("QC QD QH QS", claim_points=5).play("claim toep", "pass", "pass").game.scores == [0, 5, 5]


def test_a_false_claim_of_four_is_refused():
    assert claims(THREE_QUEENS).refused("claim toep") == "NOT_FOUR_OF_A_KIND"


def test_three_of_a_kind_win_if_the_top_of_the_stock_is_the_fourth():
    table = claims(THREE_QUEENS, stock="QS").play("claim chance")
    assert cards_told(table, None) == cards(f"{THREE_QUEENS} QS")
    assert table.play("pass", "pass").game.scores == [0, 3, 3]


def test_only_the_claimant_sees_a_top_card_that_misses_and_play_goes_on():
    table = claims(THREE_QUEENS).play("claim chance")
    assert [cards_told(table, viewer) for viewer in (0, 1, 2, None)] == [cards("JS"), set(), set(), set()]
    assert play_out(table).game.out == []


def test_all_claimants_see_the_same_card():
    table = toepen(THREE_QUEENS, "KC KD KH 7S", stock="JS", four_of_a_kind=True).play("claim chance", "claim chance")
    assert cards_told(table, 1) == cards("JS")


def test_two_chances_that_both_miss_decide_nothing():
    table = toepen(THREE_QUEENS, "KC KD KH 7S", stock="JS", four_of_a_kind=True).play("claim chance", "claim chance")
    assert (table.game.scores, details(table).phase) == ([0, 0], details(table).PHASE_PLAY)
    assert (details(play_out(table)).last_round.ending, table.game.out) == (details(table).ENDING_LAST_TRICK, [])


def test_four_of_a_low_rank_beat_a_higher_chance_that_missed():
    table = toepen("TC TD TH 7S", "JC JD JH JS", stock="QS", four_of_a_kind=True)
    assert table.play("claim chance", "claim toep").game.scores == [3, 0]


def test_rival_claims_are_settled_by_toepens_order_of_ranks():
    table = toepen("AC AD AH AS", "7C 7D 7H JS", "QC QD QH QS", stock="7S", four_of_a_kind=True)
    assert table.play("claim toep", "claim chance", "claim toep").game.scores == [3, 0, 3]


def test_a_chance_needs_a_card_in_the_stock():
    assert Example(Toepen, seats=8, four_of_a_kind=True).refused("claim chance") == "NO_CARD_TO_PEEK_AT"


def test_a_false_chance_is_a_foul_that_others_cannot_tell_from_a_true_one():
    honest, cheat = claims(THREE_QUEENS), claims("QC QD KH 7H", stock="QS")
    assert (honest.fouls(), cheat.fouls(), cheat.moves()) == (set(), {"claim chance"}, {"pass"})
    assert_alike((1, 2, None), honest, cheat, "claim chance", "pass", "pass", "play 7H", "play 7C", "play 7D")


def test_a_false_chance_puts_the_seat_out_when_the_round_ends_and_it_ranks_last():
    table = play_out(claims(HANDS[0], scores=[0, 14, 5]).play("claim chance"))
    assert table.facts() == ["last-trick", "false-chance", "out", "out"]
    assert (table.game.outcome.ranks, details(table).disqualified) == ((3, 2, 1), [0])


def test_every_claimant_shows_its_hand_even_if_the_round_ends_early():
    table = claims(HANDS[0], preset="cafe").play("claim chance", "pass", "pass", "play 7H", "0: toep", "fold", "fold")
    (shown,) = details(table).last_round.claims
    assert (shown.seat, set(shown.cards), table.game.out) == (0, cards(HANDS[0]), [0])


def test_a_seat_that_folded_before_a_winning_claim_pays_only_its_fold():
    table = pelt("QC QD QH QS", *HANDS[1:], four_of_a_kind=True).play("1: fold", "2: stay", "claim toep")
    assert table.play("pass", "pass").game.last_round.points == (0, 1, 3)


# Anti-line


def answer_a_toep(table, answer):
    """Seat 0 toeps, seat 1 answers, and the round is played out. Returns what a fold would have cost."""
    table.play("0: toep")
    cost = details(table).fold_cost
    play_out(table.play(f"1: {answer}"))
    return cost


def test_after_two_folds_in_a_row_a_seat_must_stay():
    table = toepen(anti_line="two_folds")
    for answer in ("fold", "stay", "fold", "fold"):
        answer_a_toep(table, answer)
    assert table.play("0: toep").refused("fold") == "FOLDED_TWICE"
    assert "fold" in table.play("1: stay", "2: toep", "0: stay").moves(1)


def test_every_third_fold_on_a_first_toep_costs_a_point_more():
    table = toepen(anti_line="third_fold_costs", max_points=30)
    costs = [answer_a_toep(table, answer) for answer in ("fold", "fold", "stay", "fold", "fold", "fold", "fold")]
    assert (costs, table.game.last_round.points[1]) == ([1, 1, 2, 2, 1, 1, 2], 2)


def test_the_extra_point_is_not_for_a_later_toep_nor_while_a_seat_is_on_pelt():
    later = toepen(anti_line="third_fold_costs", folds_counted=[0, 2, 0]).play("2: toep", "0: toep", "1: fold")
    on_pelt = pelt(anti_line="third_fold_costs", folds_counted=[0, 2, 2]).play("1: stay", "2: stay", "2: toep", "stay")
    for table in (later, on_pelt.play("1: fold")):
        assert (details(table).folds[0].cost, details(table).folds_counted[1]) == (2, 2)


def test_the_extra_point_counts_towards_the_limit_on_folding():
    table = toepen(scores=[0, 13, 0], anti_line="third_fold_costs", folds_counted=[0, 2, 0]).play("0: toep")
    assert table.refused("fold") == "NO_ROOM_TO_FOLD"
