"""Positions in which a rule of thumb once went badly wrong, and others of their kind."""

from itertools import islice

import pytest

from cardtable.bots import Level
from cardtable.games.chinees_poepen import ChineesPoepen
from cardtable.games.manillen import Manillen
from cardtable.games.patience import Patience
from cardtable.games.penyok import Penyok
from cardtable.games.pesten import Pesten
from cardtable.games.presidenten import Presidenten
from cardtable.games.slabberjan import Slabberjan
from cardtable.simulation.players import Bot, play
from cardtable.testing import Example
from tests.benchmarks.blunders import examine
from tests.support.bots import LowCards, advice, new_game
from tests.support.toepen import toepen

both_levels = pytest.mark.parametrize("level", [Level.NORMAL, Level.STRONG])


@both_levels
@pytest.mark.parametrize(("hand", "answer"), [("TH TS TD JC", "stay"), ("JH JS QD JC", "fold")])
def test_toepen_looks_at_its_hand_when_another_seat_is_on_pelt(level, hand, answer):
    table = toepen("7H 8S 9D QC", hand, "7S 8D 9C KC", "7D 8C 9H AC", scores=[14, 0, 0, 0], pelt=True)
    assert advice(table, level) == answer


def test_toepen_folds_a_fair_hand_if_losing_would_put_it_out():
    hands = "7H 8S 9D QC", "TH TS 8C 8H"
    assert [advice(toepen(*hands, scores=[0, score]).play("toep")) for score in (0, 13)] == ["stay", "fold"]


def test_toepen_toeps_and_calls_on_less_where_a_round_ends_once_all_fold():
    hands = "7H 8S 9D AC", "8H 8C KS 7D"
    answers = [advice(toepen(*hands, end_when_all_fold=ends).play("toep")) for ends in (False, True)]
    assert answers == ["fold", "stay"]


def test_toepen_keeps_the_lead_with_the_best_card_of_its_only_suit():
    assert advice(toepen("TD AD", "JH QS").play("toep", "stay")) == "play TD"


@both_levels
def test_presidenten_leads_a_pair_past_a_rival_with_one_card(level):
    assert advice(Example(Presidenten, "3H KC KD", "5S"), level) == "play KC KD"


def test_presidenten_leads_its_single_cards_from_the_top_past_a_rival_with_one_card():
    assert advice(Example(Presidenten, "3H 6C KD", "AS")) == "play KD"


@both_levels
def test_presidenten_splits_a_pair_to_stop_a_rival_with_one_card(level):
    assert advice(Example(Presidenten, "3H 5S", "9C 9D").play("play 3H"), level) in ("play 9C", "play 9D")


def test_presidenten_spends_a_wild_card_only_on_a_rival_who_is_nearly_out():
    for rest, answer in ("3H 4S", "play 2C"), ("3H 4S 5S 6S", "pass"):
        assert advice(Example(Presidenten, f"AH {rest}", "4C 6D 8C 9D 2C").play("play AH")) == answer


def test_presidenten_splits_a_low_set_rather_than_pass():
    assert advice(Example(Presidenten, "3H 4S 5S 6S", "7C 7D 9C 9D").play("play 3H")).startswith("play")


@both_levels
def test_slabberjan_draws_when_it_was_handed_a_certain_loss(level):
    assert advice(Example(Slabberjan, "PIECE-9", "PIECE-11").play("swap"), level) == "draw"


def test_slabberjan_keeps_a_low_piece_that_is_certain_to_be_safe():
    assert advice(Example(Slabberjan, "PISPOT", "SMOEL").play("swap")) == "pass"


def facing_seven(**options):
    table = Example(Pesten, "2S 9C 8C", "JOKER 9D 4D", "2H", stock="5S", **options)
    return table.play("play 2S", "play JOKER", "call last-card")


@both_levels
def test_pesten_takes_the_fine_for_a_foul_rather_than_a_greater_penalty(level):
    assert advice(facing_seven(), level) == "play 2H"
    assert len(facing_seven().play("play 2H").game.hands[2]) == 2


def test_pesten_draws_the_penalty_if_the_fine_is_greater():
    assert advice(facing_seven(penalty_cards=10)) == "draw"


def test_pesten_does_not_play_on_into_a_special_last_card():
    table = Example(Pesten, "JOKER 9D 3D", "4C 4D 6C", "7H AS QH", stock="5S").play("play JOKER", "draw")
    assert advice(table) == "play AS"


def test_patience_plays_as_it_goes_through_the_stock():
    draws = []
    for seed in range(10):
        moves = islice(play(new_game(Patience, str(seed)), [Bot(Level.NORMAL)], ""), 24)
        draws.append(sum(move.verb == "draw" for _, move in moves))
    assert sum(draws) / len(draws) < 17


@both_levels
def test_patience_turns_a_card_up_before_it_draws(level):
    table = Example(
        Patience, stock="9S 2C 8H 3C 4C KD 5C 6C 7C KS 8C 9C TC JC KH 2D 3D 4D 5D 6D KC 7D 8D 9D TD JD 2S 4H"
    )
    assert advice(table, level) == "move 8H column-0"


def test_chinees_poepen_throws_a_card_that_would_take_a_trick_too_many():
    table = Example(ChineesPoepen, "AH KH 2H", "AC 3C 4D", "5H 6H 7D")
    assert advice(table.play("bid 2", "bid 0", "bid 0", "trump hearts", "play AH")) == "play AC"


def test_manillen_does_not_lead_a_master_into_a_rivals_trumps():
    table = Example(Manillen, "TH AH TC 7D", "9H JH 8C 8D", "7H 8H 9C 9D", "7S 8S JC 7C")
    table.play("trump spades", "play TH", "play 9H", "play 7H", "play 7S", "play 7C")
    assert advice(table.play("play TC", "play 8C", "play 9C")) != "play AH"


def test_penyok_lays_a_card_that_the_next_seat_is_known_not_to_beat():
    table = Example(Penyok, "7H 6C TD 9H", "8H 7C 8D 6H", stock="9S")
    assert advice(table) == "play 6C"
    table.game.hands[1].show()
    table.game.stock.deal(9, table.game.pile)
    assert advice(table) in ("play 9H", "play TD")


def test_the_list_of_blunders_finds_those_of_a_bot_that_makes_them():
    found, swing = examine(LowCards, "", 5, "")
    assert max(each.margin for each in found) > swing / 2
