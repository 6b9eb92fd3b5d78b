"""Pesten's standard rules, sentence by sentence. Seat 0 starts, and the first card of `stock` is turned up."""

import pytest

from cardtable.engine import EndReason, Refusal, Suit
from cardtable.engine.cards import JOKER
from cardtable.engine.moves import parse_cards
from cardtable.games.pesten.rules import Pesten
from cardtable.testing import Example
from tests.support.narration import seen_by, told
from tests.support.pesten import SUIT_NAMES, details, held, pesten, without_a_stock

# The deal


@pytest.mark.parametrize(("seats", "packs"), [(2, 1), (5, 1), (6, 2), (8, 2)])
def test_a_pack_is_52_cards_and_two_jokers_and_from_six_seats_there_are_two(seats, packs):
    cards = Example(Pesten, seats=seats).game.pack()
    assert (len(cards), cards.count(JOKER), len(set(cards))) == (54 * packs, 2 * packs, 53)


@pytest.mark.parametrize("seats", [1, 9])
def test_it_takes_two_to_eight_seats(seats):
    with pytest.raises(Refusal, match="2 to 8 players"):
        Example(Pesten, seats=seats)


def test_each_seat_gets_seven_cards_that_only_it_sees():
    table = Example(Pesten, seats=3)
    assert held(table) == [7, 7, 7]
    assert [len(table.sees(viewer, "hand-1").split()) for viewer in (0, 1, 2, None)] == [0, 7, 0, 0]
    assert (len(table.game.stock), table.sees(0, "stock")) == (32, "")


def test_one_card_is_turned_up_for_all_to_see():
    table = pesten("3H", "4H", stock="9D")
    assert [table.sees(viewer, "discard") for viewer in (0, 1, None)] == ["9D"] * 3


@pytest.mark.parametrize("special", ["2C", "7C", "8C", "JC", "AC", "JOKER"])
def test_a_special_card_that_is_turned_up_goes_under_the_stock(special):
    table = pesten("3H", "4H", stock=f"{special} 9D")
    assert table.game.discard.cards == parse_cards("9D")
    assert table.game.stock.cards[0].name == special
    assert (table.waiting, details(table).penalty) == ([0], 0)


def test_the_cards_are_dealt_again_if_the_whole_stock_is_special(monkeypatch):
    def specials_at_the_bottom_first(cards, key, number):
        return sorted(cards, key=lambda card: (card.rank in (0, 2, 7, 8, 11, 14)) == bool(number))

    monkeypatch.setattr("cardtable.engine.tabletop.shuffled", specials_at_the_bottom_first)
    table = Example(Pesten, seats=2, hand_size=20)
    assert (table.game.shuffles, table.game.round, held(table)) == (2, 1, [20, 20])


def test_a_practice_deal_that_leaves_nothing_to_turn_up_is_refused():
    plain = " ".join(rank + suit for rank in "34569TQK" for suit in "CDHS")
    with pytest.raises(Refusal, match="can't start from these practice hands"):
        Example(Pesten, plain, "2C")


def test_options_must_leave_a_stock_of_ten_cards():
    assert len(Example(Pesten, seats=2, hand_size=21).game.stock) == 11
    assert len(Example(Pesten, seats=7, hand_size=6, decks=1).game.stock) == 11
    with pytest.raises(Refusal, match=r"with 4 players: cards each \(11\) and packs \(1\)"):
        Example(Pesten, seats=4, hand_size=11)


def test_the_dealers_left_starts_and_play_goes_clockwise():
    table = pesten("3H 3C 3D", "4H 4C 4D", "6H 6C 6D")
    assert (table.game.dealer, table.waiting) == (2, [0])
    assert [table.play(move).waiting for move in ("play 3H", "play 4H", "play 6H")] == [[1], [2], [0]]


# A turn


def test_a_card_must_have_the_top_cards_suit_or_rank():
    table = pesten("KH 5C 9S", "3C")
    assert table.moves() == {"play KH", "play 5C"}
    assert table.refused("play 9S") == "CARD_DOES_NOT_FIT"


def test_special_cards_must_fit_too_except_jacks_and_jokers():
    table = pesten("2C 7C 8C AC JC JOKER", "3C")
    assert table.moves() == {"play JOKER", *(f"play JC {suit}" for suit in SUIT_NAMES)}


def test_only_the_seat_on_turn_plays_and_only_its_own_cards():
    table = pesten("KH 9S", "3H 4C")
    assert table.refused("1: play 3H") == table.refused("1: draw") == "NOT_YOUR_TURN"
    assert table.refused("play 3H") == "NOT_IN_YOUR_HAND"
    assert table.refused("give KH") == "WRONG_MOMENT"


def test_with_a_card_that_fits_you_may_neither_draw_nor_pass():
    table = pesten("KH 9S", "3C")
    assert table.refused("draw") == table.refused("pass") == "MUST_PLAY"


def test_with_nothing_that_fits_you_draw_one_card():
    table = pesten("9S KS", "3C", stock="5H 4D")
    assert (table.moves(), table.refused("pass")) == ({"draw"}, "MUST_DRAW")
    assert table.play("draw").hand(0) == "4D 9S KS"
    assert table.refused("draw") == "ONLY_THE_DRAWN_CARD"


def test_a_drawn_card_that_fits_may_be_played_or_kept():
    table = pesten("9S KS", "3C", stock="5H 4H").play("draw")
    assert table.moves() == {"play 4H", "pass"}
    assert (table.play("pass").waiting, table.hand(0)) == ([1], "4H 9S KS")


def test_the_drawer_is_always_asked_so_others_cannot_tell_whether_the_card_fitted():
    fits, does_not = (pesten("9S KS", "3C", stock=f"5H {card}").play("draw") for card in ("4H", "4D"))
    assert does_not.moves() == {"pass"}
    assert all(fits.view(viewer) == does_not.view(viewer) for viewer in (1, None))


def test_cards_from_a_foul_do_not_take_the_drawn_cards_place():
    table = pesten("9S KS", "3C", stock="5H 4H 6H 9H").play("draw", "call last-card")
    assert table.moves() == {"play 4H", "pass"}
    assert table.refused("play 9H") == "ONLY_THE_DRAWN_CARD"


# The stock runs out


def test_the_discards_under_the_top_card_become_the_new_stock():
    table = without_a_stock("3H 4H 9S", "6H KC KD").play("play 3H", "play 6H", "play KH", "play 4H", "draw")
    assert table.game.discard.cards == parse_cards("4H")
    assert sorted([*table.game.stock, table.game.hands[1].top]) == parse_cards("3H 5H 6H KH")
    assert any(event.cards_shuffled.zone == "stock" for event in table.view(None).events)


def test_a_penalty_draws_on_through_the_new_stock():
    table = without_a_stock("2H 9S KS", "3C", stock="5H 4D").play("play 2H", "draw")
    assert table.hand(1) == "3C 4D 5H"


def test_a_draw_takes_what_there_is():
    table = without_a_stock("JOKER 9S KS", "3C").play("play JOKER", "draw")
    assert (table.hand(1), table.waiting, details(table).penalty) == ("3C 5H", [2], 0)


def test_with_nothing_to_draw_pass_replaces_draw():
    table = without_a_stock("9S KS", "3C")
    assert (table.moves(), table.refused("draw")) == ({"pass"}, "NOTHING_TO_DRAW")
    assert table.play("pass").waiting == [1]


def test_that_pass_clears_a_penalty():
    table = without_a_stock("2H 9S KS", "3C 4C").play("play 2H", "2: call last-card", "pass")
    assert (table.hand(1), table.waiting, details(table).penalty) == ("3C 4C", [2], 0)


def test_that_pass_tells_bots_that_no_card_fits():
    hand = without_a_stock("9S KS", "3C").play("pass").game.hands[0]
    assert [bool(hand.ruled_out >> card & 1) for card in parse_cards("KH 5C JD JOKER KC")] == [True] * 4 + [False]


def test_when_every_seat_passes_so_in_turn_the_fewest_cards_win():
    table = without_a_stock("9S KS", "3C", draw_at_will=True).play("pass", "pass")
    assert table.game.in_play
    assert table.play("pass").game.outcome[:3] == (EndReason.STALEMATE, (2, 1, 3), (1,))


def test_after_the_last_allowed_move_the_fewest_cards_win_and_ties_are_shared():
    table = pesten("3H 9S KS", "4H 3C 4C", "6C 9C KC", max_moves=2).play("play 3H", "play 4H")
    assert table.game.outcome[:3] == (EndReason.LIMIT_REACHED, (1, 1, 3), (0, 1))
    assert Pesten.resolve_options(2).max_moves == 2000


@pytest.mark.parametrize(("stall", "reason"), [(("draw", "pass"), "STALEMATE"), (("call",), "LIMIT_REACHED")])
def test_seats_that_never_play_a_card_still_reach_an_end(stall, reason):
    game = Example(Pesten, seats=4, draw_at_will=True).game
    while game.in_play:
        game.play(game.turn, next(move for move in game.moves(game.turn) if move.verb in stall))
    assert game.outcome.reason.name == reason


# The special cards


@pytest.mark.parametrize(("card", "penalty"), [("2H", 2), ("JOKER", 5)])
def test_after_a_two_or_a_joker_the_next_seat_draws_and_its_turn_is_over(card, penalty):
    table = pesten(f"{card} 9S KS", "3H 4H", "4C").play(f"play {card}")
    assert (table.moves(), details(table).penalty) == ({"draw"}, penalty)
    assert table.refused("play 3H") == "MUST_ANSWER_PENALTY"
    assert (held(table.play("draw")), table.waiting, details(table).penalty) == ([2, 2 + penalty, 1], [2], 0)


def test_once_the_penalty_is_drawn_a_two_is_matched_like_any_card():
    assert pesten("2H 9S KS", "3C", "4H 2C 4C").play("play 2H", "draw").moves() == {"play 4H", "play 2C"}


def test_once_the_penalty_is_drawn_any_card_may_follow_a_joker():
    table = pesten("JOKER 9S KS", "3C", "4C 6D QS").play("play JOKER", "draw")
    assert table.moves() == {"play 4C", "play 6D", "play QS"}


def test_any_two_or_joker_may_pass_a_penalty_on_and_drawing_it_is_a_choice():
    table = pesten("2H 9S KS", "2C JOKER JC AH", "3C").play("play 2H")
    assert table.moves() == {"play 2C", "play JOKER", "draw"}


def test_a_joker_and_then_a_two_make_the_third_seat_draw_seven():
    table = pesten("JOKER 9S KS", "2C 9C KC", "3C").play("play JOKER", "play 2C", "draw")
    assert (held(table), table.waiting) == ([2, 2, 8], [0])


def test_a_penalty_keeps_growing_as_it_goes_round():
    table = pesten("JOKER 2S KS KD", "2C 9C KC", "JOKER 3C 4C").play("play JOKER", "play 2C", "play JOKER", "play 2S")
    assert (details(table).penalty, table.waiting) == (14, [1])


def test_after_a_seven_you_play_again_with_that_suit_a_seven_a_jack_or_a_joker():
    table = pesten("7H 3H 7C JC JOKER 9S", "3C", "4C").play("play 7H")
    assert table.moves(0) == {"play 3H", "play 7C", "play JOKER", *(f"play JC {suit}" for suit in SUIT_NAMES)}


def test_after_a_seven_you_may_keep_a_jack_or_a_joker_and_draw():
    table = pesten("7H JS JOKER 4C 5C", "3C").play("play 7H")
    assert table.moves(0) == {"draw", "play JOKER", *(f"play JS {suit}" for suit in SUIT_NAMES)}
    assert (table.refused("pass"), held(table.play("draw"))) == ("MUST_DRAW", [5, 1])


def test_the_jack_of_the_sevens_own_suit_must_be_played_and_so_must_any_jack_on_an_ordinary_turn():
    assert pesten("7H JH 4C 5C", "3C").play("play 7H").refused("draw") == "MUST_PLAY"
    table = pesten("7H 4C 5C", "JS 3C 4S", stock="5H 9S").play("play 7H", "draw", "pass")
    assert table.refused("1: draw") == "MUST_PLAY"


def test_if_you_cannot_follow_your_seven_you_draw_one_as_usual():
    table = pesten("7H 9S KS", "3C", stock="5H 4H").play("play 7H")
    assert table.moves(0) == {"draw"}
    assert table.play("draw").moves(0) == {"play 4H", "pass"}


def test_an_eight_skips_the_next_seat():
    table = pesten("8H 9S KS", "3C", "4C").play("play 8H")
    assert (table.waiting, table.facts()) == ([2], ["skipped"])


def test_an_ace_turns_the_direction_until_the_next_ace():
    table = pesten("AD 9S KS", "3C", "AD 4C 4D", "6C", "8D 9C 9D", stock="5D", decks=2).play("play AD")
    assert (table.waiting, details(table).clockwise) == ([4], False)
    assert table.play("play 8D").waiting == [2]
    assert (table.play("play AD").waiting, details(table).clockwise) == ([3], True)


@pytest.mark.parametrize("card", ["8H", "AH"])
def test_with_two_seats_you_play_again_after_an_eight_or_an_ace(card):
    assert pesten(f"{card} 9S KS", "3C").play(f"play {card}").waiting == [0]


def test_a_jack_names_a_suit_which_replaces_its_own():
    table = pesten("JS 9S KS", "3C 3S 3H JD JOKER").play("play JS clubs")
    assert details(table).suit == Suit.CLUBS
    assert table.moves() == {"play 3C", "play JOKER", *(f"play JD {suit}" for suit in SUIT_NAMES)}


def test_a_jack_must_name_a_suit_and_no_other_card_may():
    table = pesten("JS JOKER 3H", "3C")
    assert table.refused("play JS") == "MUST_NAME_SUIT"
    assert table.refused("play 3H clubs") == table.refused("play JOKER clubs") == "ONLY_A_JACK_NAMES_A_SUIT"


# The last card


@pytest.mark.parametrize("moves", [["play 3H last"], ["play 3H", "0: call last-card"]])
def test_a_last_card_is_announced_with_the_play_or_afterwards(moves):
    table = pesten("3H 9S", "3C 4C").play(*moves)
    assert (table.facts(), details(table).announced) == (["last-card"], [0])
    assert table.refused("1: catch 0") == "NOTHING_TO_CATCH"
    assert table.refused("0: call last-card") == "NOTHING_TO_ANNOUNCE"


def test_a_jack_can_name_a_suit_and_announce_at_once():
    assert details(pesten("JS 9S", "3C").play("play JS spades last")).announced == [0]


def test_any_other_seat_may_catch_one_that_forgot_which_then_draws_two():
    table = pesten("3H 9S", "3C 4C", "6C 9C").play("play 3H")
    assert ["catch 0" in table.moves(seat) for seat in range(3)] == [False, True, True]
    assert (held(table.play("2: catch 0")), table.facts(), table.waiting) == ([3, 2, 2], ["caught"], [1])


def test_a_seat_is_caught_only_once_even_if_there_is_little_to_draw():
    table = without_a_stock("3H 9S", "3C 4C").play("play 3H", "2: call last-card", "2: catch 0")
    assert (table.hand(0), table.refused("1: catch 0")) == ("9S", "NOTHING_TO_CATCH")


def test_the_chance_to_catch_outlasts_a_draw_but_ends_when_another_seat_plays():
    table = pesten("3H 9S", "4C 6C", "4H 9C KC", stock="5H KD").play("play 3H", "draw", "pass")
    assert "catch 0" in table.moves(1)
    assert table.play("play 4H").refused("1: catch 0") == "NOTHING_TO_CATCH"


def test_a_seat_that_holds_more_cards_again_cannot_be_caught():
    assert pesten("7H 9S", "3C 4C").play("play 7H", "draw").refused("1: catch 0") == "NOTHING_TO_CATCH"


def test_an_announcement_does_not_cover_the_next_time():
    table = pesten("7H 9S", "3C 4C", stock="5H 4H").play("play 7H last", "draw", "play 4H")
    assert (details(table).announced, "catch 0" in table.moves(1)) == ([], True)


@pytest.mark.parametrize(("foul", "cards"), [("call last-card", 5), ("play 3H last", 4)])
def test_announcing_with_more_cards_is_a_foul_that_costs_two(foul, cards):
    table = pesten("3H 9S KS", "3C")
    assert foul in table.fouls() - table.moves()
    assert (held(table.play(foul))[0], table.facts()) == (cards, ["false-call"])


@pytest.mark.parametrize("play", ["2H", "7H", "8H", "AH", "JH clubs", "JOKER"])
def test_going_out_on_a_special_card_is_a_foul_and_you_draw_two_and_play_on(play):
    table = pesten(play.split()[0], "3C", "4C", stock="5H 9S KS")
    assert (table.moves(), f"play {play}" in table.fouls()) == ({"draw", "call last-card"}, True)
    assert (table.play(f"play {play}").hand(0), table.facts()[0]) == ("9S KS", "out-on-special")
    assert table.game.in_play


def test_the_fouls_cards_are_drawn_first_and_the_card_still_takes_effect():
    table = pesten("2H", "3C", stock="5H 9S KS 4D 6D").play("play 2H", "draw")
    assert (table.hand(0), table.hand(1)) == ("9S KS", "3C 4D 6D")


def test_a_plain_last_card_that_fits_must_be_played_and_is_not_announced():
    table = pesten("3H", "3C")
    assert (table.refused("draw"), table.refused("play 3H last")) == ("MUST_PLAY", "NOTHING_TO_ANNOUNCE")


def test_calls_and_catches_are_optional_and_listed_last():
    view = pesten("3H 9S", "3C").play("play 3H").view(1)
    listed = [(move.text, move.optional) for move in view.legal_moves]
    assert listed == [("play 3C", False), ("catch 0", True), ("call last-card", True)]


# The end


def test_the_first_seat_with_no_cards_wins_and_the_others_score_what_they_hold():
    table = pesten("3H", "3C 4C 6C", "9C KC").play("play 3H")
    assert (table.game.outcome[:3], table.game.scores) == ((EndReason.COMPLETED, (1, 3, 2), (0,)), [0, 3, 2])
    assert table.refused("1: play 3C") == "ALREADY_FINISHED"


def test_the_next_round_is_dealt_afresh_by_the_next_seat():
    table = pesten("AH 9C", "3C 4C 6C", "3H", rounds=2).play("play AH last", "play 3H")
    assert (table.game.round, table.game.dealer, table.waiting, held(table)) == (2, 0, [1], [7, 7, 7])
    assert (table.game.scores, details(table).clockwise, details(table).announced) == ([1, 3, 0], True, [])


def test_over_several_rounds_the_lowest_total_wins():
    table = pesten("3H", "3C 4C 6C 9C KC", rounds=2, max_moves=1).play("play 3H").play("0: call last-card")
    assert (table.game.last_round.points, table.game.last_round.winners) == ((9, 7), (1,))
    assert (table.game.scores, table.game.outcome.winners) == ([9, 12], (0,))


# In words


def test_a_draw_is_told_with_its_count_and_to_the_drawer_with_its_cards():
    table = pesten("2H 3C 4C", "9S 9D", stock="5H KC QD").play("play 2H", "draw")
    assert (told(table, 0), told(table, 1)) == (["Bob draws 2 cards."], ["Bob draws K♣ Q♦."])


def test_a_foul_warns_on_its_button_and_its_cost_is_told():
    table = pesten("8H", "9S 9D", stock="5H KC QD")
    assert [foul.label for foul in seen_by(table, 0).fouls] == ["Go out on 8♥ (costs penalty cards)"]
    assert told(table.play("play 8H"), 0)[1:3] == [
        "Ada may not go out on a special card. That costs 2 cards.",
        "Ada draws K♣ Q♦.",
    ]


def test_a_card_that_is_passed_on_is_named_only_to_its_giver_and_its_receiver():
    table = pesten("TH 3C 4C", "9S 9D", "6S 6D", ten="pass_one")
    table.play("play TH", "0: give 3C", "1: give 9S", "2: give 6D")
    assert told(table, 0)[1:] == ["Ada passes 3♣ to Bob.", "Bob passes 1 card to Cleo.", "Cleo passes 6♦ to Ada."]
