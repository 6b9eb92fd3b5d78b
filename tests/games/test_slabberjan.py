"""Slabberjan, rule by rule."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from cardtable.engine import EndReason, Refusal
from cardtable.engine.cards import BY_NAME
from cardtable.engine.knowledge import Knowledge
from cardtable.games.slabberjan.rules import Slabberjan
from cardtable.testing import Example
from cardtable.testing.suite import random_move
from cardtable.v1.games.slabberjan_pb2 import SlabberjanDetails as Details

MATADORS = ["HERBERG", "POESJE", "VOGEL", "KAP-AF"]
LOW_TO_HIGH = ["JAN-RIT", "SMOEL", "PISPOT", "WITTEBROOD", *map(str, range(13)), *MATADORS]


def name(piece):
    return f"PIECE-{piece}" if piece.isdigit() else piece


def pieces(text):
    return [BY_NAME[name(piece)] for piece in text.split()]


def table(dealt, purses=None, **options):
    """One piece a seat, with `7` for PIECE-7; the last seat deals. With `purses`, the other cents are in the pot."""
    example = Example(Slabberjan, *map(name, dealt.split()), **options)
    if purses:
        example.game.pot, example.game.scores = sum(example.game.scores) - sum(purses), purses
    return example


def all_pass(example):
    this_round = example.game.round
    while example.game.in_play and example.game.round == this_round:
        example.play("pass")
    return example


def details(example):
    return example.view(None).details.slabberjan


def held(example):
    return " ".join(example.hand(seat).removeprefix("PIECE-") for seat in example.game.seats)


def debts(example):
    return [(debt.seat, Details.Cause.Name(debt.cause)[6:]) for debt in details(example).last_ending.debts]


def pieces_told(example, viewer):
    events = example.view(viewer).events
    return {piece for event in events for piece in (*event.cards_moved.cards, *event.cards_shown.cards)}


def test_the_bag_holds_two_each_of_21_kinds_and_each_seat_stakes_four_cents():
    example = table("1 2 3")
    assert Counter(example.game.pack()) == dict.fromkeys(pieces(" ".join(LOW_TO_HIGH)), 2)
    assert (example.game.scores, details(example).pot, len(example.game.bag)) == ([4, 4, 4], 0, 39)
    assert table("1 2", cents=7).game.scores == [7, 7]


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(LOW_TO_HIGH)))
def test_the_lower_piece_pays_a_cent_to_the_pot(lower, higher):
    example = all_pass(table(f"{higher} {lower} KAP-AF" if lower != "VOGEL" else f"{higher} {lower}"))
    assert example.game.scores[:2] == ([3, 3] if lower == "JAN-RIT" else [4, 3])


def test_a_table_may_rank_pispot_below_smoel():
    example = all_pass(table("SMOEL PISPOT", pispot_below_smoel=True))
    assert (example.game.scores, details(example).order[1:3]) == ([4, 3], pieces("PISPOT SMOEL"))


@pytest.mark.parametrize(("seats", "seed"), [(3, "a"), (3, "b"), (12, "c"), (42, "d")])
def test_the_highest_piece_deals_first_and_those_tied_draw_again(seats, seed):
    example = Example(Slabberjan, seats=seats, seed=seed)
    shown = [event.cards_shown for event in example.view(None).events if event.HasField("cards_shown")]
    drawing = [f"hand-{seat}" for seat in range(seats)]
    while len(drawing) > 1:
        draw, shown = shown[: len(drawing)], shown[len(drawing) :]
        assert [each.zone for each in draw] == drawing
        drawing = [each.zone for each in draw if each.cards[0] == max(other.cards[0] for other in draw)]
    assert (shown, drawing) == ([], [f"hand-{example.game.dealer}"])
    assert (example.waiting, len(example.game.bag)) == ([(example.game.dealer + 1) % seats], 42 - seats)


def test_with_practice_hands_the_last_seat_deals_first():
    example = table("KAP-AF 1 2")
    assert (example.game.dealer, example.waiting) == (2, [0])


def test_a_practice_hand_is_one_piece():
    with pytest.raises(Refusal, match="practice hands"):
        Example(Slabberjan, "SMOEL PISPOT", "VOGEL")


def test_a_seat_sees_only_its_own_piece():
    example = table("1 2 3")
    assert [pieces_told(example, viewer) for viewer in (0, 1, None)] == [{*pieces("1")}, {*pieces("2")}, set()]
    assert example.sees(0, "hand-1") == example.sees(None, "hand-1") == example.sees(2, "bag") == ""


def test_a_seat_passes_or_swaps_and_the_dealer_passes_or_draws():
    example = table("1 2")
    assert (example.moves(), example.refused("draw")) == ({"pass", "swap"}, "ONLY_THE_DEALER_DRAWS")
    assert example.refused("1: pass") == "NOT_YOUR_TURN"
    example.play("pass")
    assert (example.moves(), example.refused("swap")) == ({"pass", "draw"}, "DEALER_CANNOT_SWAP")


def test_only_the_two_seats_in_a_swap_see_its_pieces():
    example = table("1 12 3").play("swap")
    assert (held(example), example.waiting) == ("12 1 3", [1])
    assert [pieces_told(example, viewer) for viewer in (0, 1, 2, None)] == [{*pieces("1 12")}] * 2 + [set()] * 2
    assert example.view(2) == table("JAN-RIT 5 3").play("swap").view(2)


@pytest.mark.parametrize("dealt", ["1 12 3", "5 5 3"])
def test_after_a_swap_both_seats_know_both_pieces(dealt):
    game = table(dealt).play("swap").game
    for seat, other in [(0, 1), (1, 0)]:
        assert list(Knowledge.of(game, seat).zones[f"hand-{other}"].cards) == game.hands[other].cards


def test_bots_know_that_seats_that_swapped_hold_no_matador():
    knowledge, rng = Knowledge.of(table("1 2 3").play("swap").game, 2), Random(0)
    imagined = {hand.top.name for _ in range(50) for hand in knowledge.imagine(rng).hands}
    assert len(imagined) > 10
    assert not imagined & set(MATADORS)


@pytest.mark.parametrize("matador", MATADORS)
def test_a_matadors_holder_can_only_pass_and_is_asked_like_anyone(matador):
    example = table(f"{matador} {matador}")
    assert example.view(None) == table("1 2").view(None)
    assert (example.moves(), example.refused("swap")) == ({"pass"}, "MATADOR_STAYS")
    assert example.play("pass").refused("draw") == "MATADOR_STAYS"


@pytest.mark.parametrize("matador", MATADORS[:3])
def test_a_matador_that_is_asked_is_shown_to_all_and_the_askers_piece_is_not(matador):
    example = table(f"1 {matador} 3").play("swap")
    assert (example.sees(None, "hand-1"), example.facts()) == (matador, [matador.lower()])
    assert pieces_told(example, None) == {*pieces(matador)}


def test_kap_af_costs_the_asker_a_cent_and_ends_the_swapping_and_the_lowest_still_pays():
    example = table("5 KAP-AF 1 2").play("swap")
    assert (example.game.scores, debts(example)) == ([3, 4, 3, 4], [(0, "KAP_AF"), (2, "LOWEST")])
    assert (example.game.round, details(example).last_ending.close) == (2, Details.CLOSE_KAP_AF)


def test_a_seat_may_owe_two():
    example = table("1 KAP-AF 5").play("swap")
    assert (example.game.scores, details(example).pot) == ([2, 4, 4], 2)


def test_the_vogel_stops_the_asker_and_play_goes_on():
    example = table("5 VOGEL 1").play("swap")
    assert (held(example), example.waiting) == ("5 VOGEL 1", [1])
    assert all_pass(example).game.scores == [4, 4, 3]


def test_the_vogel_may_end_the_round():
    example = table("5 VOGEL 1", vogel_ends_round=True).play("swap")
    assert (example.game.scores, details(example).last_ending.close) == ([4, 4, 3], Details.CLOSE_VOGEL)


def test_the_vogel_may_cost_a_cent_which_is_paid_when_the_pieces_are_shown():
    example = table("5 VOGEL 1", vogel_costs=True).play("swap")
    assert (example.game.scores, [debt.seat for debt in details(example).debts]) == ([4, 4, 4], [0])
    assert all_pass(example).game.scores == [3, 4, 3]


def test_poesje_undoes_every_swap_and_play_goes_on_after_the_asker():
    example = table("1 2 3 POESJE 5").play("swap", "swap")
    assert held(example) == "2 3 1 POESJE 5"
    assert [(swap.seat, swap.other_seat) for swap in details(example).swaps] == [(0, 1), (1, 2)]
    example.play("swap")
    assert (held(example), example.waiting, details(example).swaps) == ("1 2 3 POESJE 5", [3], [])


@pytest.mark.parametrize(("viewer", "seen"), [(0, "1 2"), (2, "1 3"), (4, ""), (None, "")])
def test_undoing_swaps_shows_nobody_a_new_piece(viewer, seen):
    example = table("1 2 3 POESJE 5").play("swap", "swap", "swap")
    assert pieces_told(example, viewer) == {*pieces(f"{seen} POESJE")}


@pytest.mark.parametrize(
    ("dealt", "after"),
    [
        ("1 HERBERG 9 5", "9 HERBERG 1 5"),
        ("1 HERBERG HERBERG 5", "5 HERBERG HERBERG 1"),
        ("1 HERBERG VOGEL 5", "1 HERBERG VOGEL 5"),
        ("1 HERBERG", "1 HERBERG"),
    ],
)
def test_a_herberg_sends_the_asker_on_but_not_past_the_dealer(dealt, after):
    example = table(dealt).play("swap")
    assert (held(example), example.waiting, details(example).debts) == (after, [1], [])


def test_each_herberg_may_cost_a_cent():
    example = table("5 HERBERG HERBERG KAP-AF 1", herberg_costs=True).play("swap")
    assert debts(example) == [(0, "HERBERG"), (0, "HERBERG"), (0, "KAP_AF"), (4, "LOWEST")]


def test_the_dealer_may_put_its_piece_aside_and_draw_and_that_piece_does_not_count():
    example = table("3 5 JAN-RIT", stock="PIECE-9").play("pass", "pass", "draw")
    ending = details(example).last_ending
    assert (example.game.scores, ending.pieces, [ending.put_aside]) == ([3, 4, 4], pieces("3 5 9"), pieces("JAN-RIT"))


def test_at_42_seats_the_bag_is_empty_and_the_dealer_keeps_its_piece():
    game = table(" ".join(LOW_TO_HIGH[::-1] * 2)).game
    for seat in range(41):
        game.play(seat, "pass")
    with pytest.raises(Refusal, match="bag is empty"):
        game.play(41, "draw")
    game.play(41, "pass")
    assert [seat for seat in game.seats if game.scores[seat] == 3] == [19, 20, 40, 41]


def test_all_pieces_are_shown_and_a_client_can_still_show_how_the_round_ended():
    example = all_pass(table("7 2 9"))
    view, ending = example.view(None), details(example).last_ending
    assert pieces_told(example, None) == {*pieces("7 2 9")}
    assert (ending.close, ending.pieces, debts(example)) == (Details.CLOSE_DEALER, pieces("7 2 9"), [(1, "LOWEST")])
    assert (view.round, view.dealer, example.waiting, view.last_round.points) == (2, 0, [1], [0, -1, 0])


@pytest.mark.parametrize(
    ("dealt", "paying"),
    [
        ("2 2 9", [(0, "LOWEST"), (1, "LOWEST")]),
        ("JAN-RIT 9 4", [(0, "JAN_RIT"), (2, "TAKEN_ALONG")]),
        ("JAN-RIT 4 4 9", [(0, "JAN_RIT"), (1, "TAKEN_ALONG"), (2, "TAKEN_ALONG")]),
        ("JAN-RIT JAN-RIT 9 4", [(0, "JAN_RIT"), (1, "JAN_RIT"), (3, "TAKEN_ALONG")]),
        ("JAN-RIT KAP-AF", [(0, "JAN_RIT"), (1, "TAKEN_ALONG")]),
        ("JAN-RIT JAN-RIT", [(0, "JAN_RIT"), (1, "JAN_RIT")]),
    ],
)
def test_equal_pieces_both_pay_and_jan_rit_takes_the_next_lowest_along(dealt, paying):
    example = all_pass(table(dealt))
    assert (debts(example), details(example).pot) == (paying, len(paying))


def test_rit_over_rit_voids_the_round_debts_too_and_the_same_dealer_deals_again():
    example = table("1 VOGEL JAN-RIT JAN-RIT 5", vogel_costs=True).play("swap", "pass", "swap")
    ending = details(example).last_ending
    assert example.facts() == ["rit-over-rit", "void"]
    assert (example.game.scores, example.game.dealer, example.waiting) == ([4] * 5, 4, [0])
    assert (ending.close, ending.voided, ending.pieces) == (Details.CLOSE_RIT_OVER_RIT, True, [])
    assert not pieces_told(example, None) & {*pieces("1 5")}


def test_the_first_to_lose_all_its_cents_plays_on_credit():
    example = all_pass(table("1 5 9", [1, 4, 4]))
    assert (example.game.out, details(example).on_credit) == ([], [0])
    assert example.facts() == ["owes-lowest", "pays", "on-credit"]


def test_all_who_lose_their_last_cent_in_that_round_get_credit():
    assert details(all_pass(table("1 1 9", [1, 1, 4]))).on_credit == [0, 1]


def test_a_seat_on_credit_is_out_when_it_must_pay_again_and_the_bag_passes_it_by():
    example = all_pass(table("1 5 9", [0, 4, 4]))
    assert (details(example).last_ending.went_out, details(example).pot) == ([0], 4)
    assert (example.game.dealer, example.waiting, example.hand(0)) == (1, [2], "")
    assert example.refused("0: pass") == "OUT_OF_THE_GAME"
    assert example.game.route(2, example.game.read_move("swap"))[1].id == "hand-1"


@pytest.mark.parametrize(("for_all", "out"), [(False, [1]), (True, [])])
def test_the_second_to_lose_all_its_cents_is_out_unless_there_is_credit_for_all(for_all, out):
    assert all_pass(table("9 1 5", [0, 1, 4], credit_for_all=for_all)).game.out == out


def test_a_seat_that_owes_more_than_it_has_pays_what_it_has_and_is_out():
    example = table("1 KAP-AF 5", [1, 4, 4]).play("swap")
    assert (example.game.out, example.game.scores, details(example).pot) == ([0], [0, 4, 4], 4)


def test_the_last_seat_left_wins_the_pot_even_on_credit():
    example = all_pass(table("9 1", [0, 1]))
    assert example.game.outcome[:3] == (EndReason.COMPLETED, (1, 2), (0,))
    assert (example.game.scores, details(example).pot, details(example).last_ending.pot_won) == ([8, 0], 0, 8)
    assert (example.sees(None, "hand-0"), example.sees(None, "hand-1")) == ("PIECE-9", "PIECE-1")


def test_a_round_that_would_put_out_all_who_are_left_is_void():
    example = all_pass(table("JAN-RIT 9", [0, 1]))
    ending = details(example).last_ending
    assert (example.game.scores, example.game.out, example.game.dealer) == ([0, 1], [], 1)
    assert (ending.voided, ending.pieces, ending.went_out) == (True, pieces("JAN-RIT 9"), [])


def test_after_max_rounds_the_most_cents_win_and_credit_ranks_above_being_out():
    outcome = all_pass(table("9 1 5 7", [0, 1, 3, 3], max_rounds=1)).game.outcome
    assert outcome[:3] == (EndReason.LIMIT_REACHED, (3, 4, 1, 1), (2, 3))


@pytest.mark.parametrize(("cents", "reason"), [(4, EndReason.COMPLETED), (100, EndReason.LIMIT_REACHED)])
def test_seats_that_only_pass_still_reach_an_end_within_500_rounds(cents, reason):
    game = Example(Slabberjan, seats=10, cents=cents).game
    while game.in_play:
        game.play(game.turn, "pass")
    assert (game.outcome.reason, game.round == 500) == (reason, reason is EndReason.LIMIT_REACHED)


@pytest.mark.parametrize("seats", [2, 3, 7, 42])
@pytest.mark.parametrize("preset", ["", *Slabberjan.presets])
def test_cents_are_conserved_at_every_step_and_whoever_lasts_longer_ranks_higher(seats, preset):
    game, rng = Example(Slabberjan, seats=seats, preset=preset).game, Random(seats)
    staked = seats * game.options.cents
    while game.in_play:
        game.play(*random_move(game, rng))
        assert sum(game.scores) + game.details()["pot"] == staked
        assert min(game.scores) >= 0
    assert [game.scores[seat] for seat in game.outcome.winners] == [staked]
    ranks = [game.outcome.ranks[seat] for seat in game.out]
    assert ranks == sorted(ranks, reverse=True)
