"""Pesten's house rules, and when a seat's prompt changes. Seat 0 starts, on the five of hearts unless stated."""

import pytest

from cardtable.engine import Refusal, Suit
from cardtable.engine.knowledge import Knowledge
from cardtable.games.pesten.rules import Pesten
from cardtable.testing import Example
from tests.support.pesten import SUIT_NAMES, details, held, pesten, without_a_stock


@pytest.mark.parametrize("card", ["KH", "5H", "TH"])
def test_kings_fives_and_tens_are_plain_by_default(card):
    assert pesten(card, "3C", stock="4H").play(f"play {card}").game.outcome.winners == (0,)


@pytest.mark.parametrize(
    ("card", "options"),
    [
        ("KH", {"king": "again"}),
        ("KH", {"king": "reverse"}),
        ("5H", {"five": "demand_queen"}),
        ("TH", {"ten": "reveal"}),
    ],
)
def test_a_card_that_an_option_makes_special_is_neither_turned_up_nor_gone_out_on(card, options):
    table = pesten(card, "3C", stock=f"{card[0]}D 4H", **options)
    assert (table.sees(None, "discard"), table.fouls()) == ("4H", {f"play {card}"})


def test_the_packs_and_the_hands_can_have_another_size():
    table = Example(Pesten, seats=2, decks=3, hand_size=10)
    assert (held(table), len(table.game.stock)) == ([10, 10], 3 * 54 - 21)


# Kings and fives


def test_a_king_can_act_as_a_seven():
    table = pesten("KH KC 3H 9S", "3C", king="again").play("play KH")
    assert (table.moves(0), table.refused("pass")) == ({"play KC", "play 3H"}, "MUST_PLAY")
    assert pesten("KH JOKER 4C 9S", "3C", king="again").play("play KH").moves(0) == {"play JOKER", "draw"}


def test_after_a_five_you_may_play_again_or_stop():
    table = pesten("5H 5C 3H 9S", "3C", stock="4H", five="again").play("play 5H")
    assert (table.moves(0), table.refused("draw")) == ({"play 5C", "play 3H", "pass"}, "PLAY_OR_PASS")
    assert table.play("play 5C").moves(0) == {"draw", "pass"}


def test_after_a_five_you_may_stop_without_drawing_and_the_next_seat_may_not():
    table = pesten("5H 4C 6C", "3C", stock="4H", five="again").play("play 5H", "pass")
    assert (table.waiting, held(table), table.refused("pass")) == ([1], [2, 1], "MUST_DRAW")


def test_stopping_after_a_five_is_no_step_towards_a_stalemate_and_shows_nothing_of_the_hand():
    game = pesten("5H 3H 6C", "3C", stock="4H", five="again").play("play 5H", "pass").game
    assert (game.stuck_passes, game.hands[0].ruled_out) == (0, 0)


def test_a_king_can_turn_the_direction_and_then_the_ace_is_plain():
    table = pesten("KH 9S KS", "AC", "AH 4C 6C", king="reverse")
    assert [table.play(move).waiting for move in ("play KH", "play AH")] == [[2], [1]]
    assert table.play("play AC").game.outcome.winners == (1,)


def test_a_five_can_demand_a_queen_of_any_suit_and_nothing_else_will_do():
    table = pesten("5H 9S KS", "QC 3H 5C JC JOKER", stock="4H", five="demand_queen").play("play 5H")
    assert (table.moves(), details(table).queen_demanded) == ({"play QC"}, True)
    assert table.refused("play JOKER") == table.refused("draw") == "MUST_PLAY_QUEEN"


@pytest.mark.parametrize("options", [{}, {"no_play_after_draw": True}, {"draw_at_will": True}])
def test_without_a_queen_you_draw_one_card_after_another_until_you_have_one(options):
    table = pesten("5H 9S KS KD", "3H 4C", stock="4H 6H 9D QS", five="demand_queen", **options).play("play 5H")
    assert [table.play("draw").moves(1) for _ in range(3)] == [{"draw"}, {"draw"}, {"play QS"}]
    assert table.play("play QS").moves(0) == {"play 9S", "play KS", *(["draw"] if "draw_at_will" in options else [])}


def test_the_demand_for_a_queen_lapses_when_nothing_is_left_to_draw():
    table = without_a_stock("5H 9S KS", "3C 4C", stock="4H", five="demand_queen").play("play 5H", "draw", "pass")
    assert (table.waiting, details(table).queen_demanded) == ([2], False)


# Tens


def washing(**options):
    return pesten("TH 3C 4C", "3D 4D", "3S 4S", ten="pass_one", **options).play("play TH")


def test_after_a_ten_all_seats_pick_a_card_at_once_and_in_any_order():
    table = washing()
    assert (table.waiting, table.moves(2), details(table).giving) == ([0, 1, 2], {"give 3S", "give 4S"}, True)
    assert (table.refused("1: draw"), table.refused("1: give 3S")) == ("WRONG_MOMENT", "NOT_IN_YOUR_HAND")
    assert (table.play("2: give 3S").waiting, table.refused("2: give 4S")) == ([0, 1], "NOT_YOUR_TURN")


def test_the_cards_move_on_when_all_have_picked_and_the_next_seat_plays():
    table = washing().play("0: give 3C", "2: give 3S")
    assert table.hand(1) == "3D 4D"
    table.play("1: give 3D")
    assert ([table.hand(seat) for seat in range(3)], table.waiting) == (["4C 3S", "3C 4D", "3D 4S"], [1])


def test_the_cards_are_passed_in_the_direction_of_play():
    table = pesten("AH 3C 4C", "3D 4D", "TH 3S 4S", ten="pass_one").play("play AH", "play TH")
    assert (table.play("give 3C", "give 3D", "give 3S").hand(0), table.waiting) == ("4C 3D", [1])


def test_a_card_is_passed_face_down():
    table = washing().play("0: give 3C")
    assert [table.view(viewer).events[0].move_made.text for viewer in (0, 1, None)] == ["give 3C", "give", "give"]
    assert [table.sees(viewer, "gift-0") for viewer in (0, 1, None)] == ["3C", "", ""]


def test_giving_your_only_card_away_is_not_going_out():
    table = pesten("TH 3C 4C", "3D", ten="pass_one").play("play TH", "1: give 3D")
    assert table.game.in_play
    assert table.play("0: give 3C").hand(1) == "3C"


def test_a_ten_can_move_whole_hands_on():
    table = pesten("TH 3C 4C", "3D", "3S 4S 6S", ten="pass_hand").play("play TH")
    assert ([table.hand(seat) for seat in range(3)], table.waiting) == (["3S 4S 6S", "3C 4C", "3D"], [1])
    assert table.sees(0, "hand-1") == ""


@pytest.mark.parametrize(("ten", "gifts"), [("pass_hand", []), ("pass_one", ["give 3C", "give 3D"])])
def test_a_seat_that_is_handed_a_single_card_need_not_announce_it(ten, gifts):
    table = pesten("TH 3C", "3D", ten=ten).play("play TH", *gifts)
    assert held(table) == [1, 1]
    assert table.refused("1: catch 0") == table.refused("0: catch 1") == "NOTHING_TO_CATCH"


def test_a_ten_can_make_the_next_seat_show_its_hand_once_to_all():
    table = pesten("TH 3C 4C", "3D 4D", "3S", ten="reveal").play("play TH")
    for viewer in (0, 2, None):
        shown = table.view(viewer).events[-1].cards_shown
        assert (shown.zone, shown.cards, table.sees(viewer, "hand-1")) == ("hand-1", sorted(table.game.hands[1]), "")
    assert sorted(Knowledge.of(table.game, 2).zones["hand-1"].cards) == sorted(table.game.hands[1])


# Jacks


def test_a_strict_jack_must_fit_like_a_plain_card():
    table = pesten("JH JC 9S", "JD 3S 4S", jack="same_suit")
    assert table.moves() == {f"play JH {suit}" for suit in SUIT_NAMES}
    assert table.refused("play JC clubs") == "CARD_DOES_NOT_FIT"
    assert "play JD hearts" in table.play("play JH clubs").moves()


def test_a_stricter_jack_must_also_name_another_suit_than_the_one_in_force():
    table = pesten("JH JC 9S", "JD 3S 4S", jack="same_suit_must_change")
    assert table.moves() == {"play JH clubs", "play JH diamonds", "play JH spades"}
    assert table.play("play JH clubs").refused("play JD clubs") == "MUST_CHANGE_SUIT"
    assert "play JD diamonds" in table.moves()


@pytest.mark.parametrize("jack", ["off", "same_suit"])
def test_any_jack_can_cancel_a_penalty_and_name_a_suit(jack):
    table = pesten("2H 9S KS", "JC 3C 4C", "3D 3S 4S", jack_rescue=True, jack=jack).play("play 2H", "play JC diamonds")
    assert (held(table), table.moves(2)) == ([2, 2, 3], {"play 3D"})
    assert (details(table).penalty, details(table).suit) == (0, Suit.DIAMONDS)


# Penalties


def test_an_ace_of_any_suit_can_send_a_penalty_back_unchanged():
    table = pesten("2H 9S KS", "AC 3C 4C", "3D", ace_bounce=True).play("play 2H", "play AC")
    assert (table.waiting, details(table).penalty) == ([0], 2)
    assert (held(table.play("draw")), table.waiting) == ([4, 2, 1], [2])


def test_sending_a_penalty_back_gives_no_extra_turn_with_two_seats():
    assert pesten("2H 9S KS", "AC 3C 4C", ace_bounce=True).play("play 2H", "play AC").waiting == [0]


def test_where_kings_reverse_it_is_the_king_that_sends_a_penalty_back():
    table = pesten("2H 9S KS", "AH KC 4C", ace_bounce=True, king="reverse").play("play 2H")
    assert table.moves() == {"play KC", "draw"}


def test_only_a_two_answers_a_poker_joker_whatever_other_options_say():
    options = {"poker_joker": True, "jack_rescue": True, "ace_bounce": True}
    table = pesten("JOKER 9S KS", "JOKER 2C JC AC", **options).play("play JOKER")
    assert (table.moves(), table.refused("play JOKER")) == ({"play 2C", "draw"}, "ONLY_A_TWO_ANSWERS")


def test_a_chain_that_comes_back_to_its_first_joker_must_be_drawn_even_with_a_two_in_hand():
    table = pesten("JOKER 2S KS", "2C 3C 4C", "2D 3D 4D", poker_joker=True).play("play JOKER", "play 2C", "play 2D")
    assert (table.moves(), table.refused("play 2S")) == ({"draw"}, "JOKER_CAME_BACK")
    assert held(table.play("draw"))[0] == 2 + 9


def test_a_second_poker_joker_may_follow_a_two_takes_only_a_two_and_does_not_bind_its_player():
    hands = "JOKER 2S KS", "2C 2H 4C", "JOKER 2D 4D"
    table = pesten(*hands, poker_joker=True).play("play JOKER", "play 2C", "play JOKER")
    assert (details(table).penalty, table.refused("play 2S")) == (12, "JOKER_CAME_BACK")

    hands = "JOKER 9S KS", "2C 3C 4C", "JOKER 2D 4D 6D", "JOKER AC AH 2H 4H"
    table = pesten(*hands, decks=2, poker_joker=True, ace_bounce=True).play("play JOKER", "play 2C", "play JOKER")
    assert table.moves(3) == {"play 2H", "draw"}
    table = pesten(*hands, "AS 3S 4S", decks=2, poker_joker=True, ace_bounce=True)
    table.play("play JOKER", "play 2C", "play JOKER", "play 2H", "play AS", "play JOKER")
    assert table.moves(2) == {"play 2D", "draw"}


def test_the_poker_joker_binds_its_player_for_one_chain_only():
    table = pesten("JOKER 2S KS", "3C", "2D 3D 4D", poker_joker=True).play("play JOKER", "draw", "play 2D")
    assert "play 2S last" in table.moves(0)


@pytest.mark.parametrize(
    ("hand", "moves"), [("3H 9S", ["play 3H", "1: catch 0"]), ("3H 9S", ["call last-card"]), ("8H", ["play 8H"])]
)
def test_a_catch_or_a_foul_can_cost_five_cards(hand, moves):
    table = pesten(hand, "3C", penalty_cards=5).play(*moves)
    assert [event.cards_moved.count for event in table.view(None).events if event.cards_moved.to == "hand-0"] == [5]


# Jumping in


def test_any_seat_may_jump_in_with_the_top_cards_twin_and_play_goes_on_from_there():
    table = pesten("3H 9S KS", "4C", "3H 3C 4H", "6C", jump_in=True).play("play 3H")
    assert [(move.text, move.optional) for move in table.view(2).legal_moves] == [("play 3H", True)]
    assert table.refused("2: play 3C") == table.refused("2: play 4H") == "NOT_YOUR_TURN"
    assert table.play("2: play 3H").waiting == [3]


def test_a_twin_takes_effect_from_the_seat_that_jumped_in():
    assert pesten("8H 9S KS", "8H 3C 4C", "6C", "9C", jump_in=True).play("play 8H", "1: play 8H").waiting == [3]


def test_you_may_follow_your_own_card_with_its_twin_and_go_out_by_jumping_in():
    table = pesten("3H 3H", "4C", "6C", jump_in=True).play("play 3H last", "0: play 3H")
    assert table.game.outcome.winners == (0,)


@pytest.mark.parametrize(("card", "penalty"), [("2H", 4), ("JOKER", 10)])
def test_a_twin_two_or_joker_out_of_turn_adds_to_the_penalty_for_the_seat_after_the_jumper(card, penalty):
    table = pesten(f"{card} 9S KS", "4C", f"{card} 3C 4C", "6C", jump_in=True).play(f"play {card}")
    assert [(move.text, move.optional) for move in table.view(2).legal_moves] == [(f"play {card}", True)]
    assert table.play(f"2: play {card}").waiting == [3]
    assert held(table.play("draw")) == [2, 1, 2, 1 + penalty]


def test_the_twin_of_an_ace_that_sent_a_penalty_back_turns_it_again():
    table = pesten("2H 9S KS", "AC 3C 4C", "AC 3D 4D", "6C", jump_in=True, ace_bounce=True)
    table.play("play 2H", "play AC", "2: play AC")
    assert (table.waiting, details(table).penalty) == ([3], 2)


def test_jumping_in_is_no_way_round_the_poker_joker():
    table = pesten("JOKER 2D KS", "JOKER 2C 4C", "JOKER 2D 4D", jump_in=True, poker_joker=True).play("play JOKER")
    assert (table.refused("1: play JOKER"), table.refused("2: play JOKER")) == ("ONLY_A_TWO_ANSWERS", "NOT_YOUR_TURN")
    assert table.play("play 2C", "play 2D").refused("0: play 2D") == "JOKER_CAME_BACK"


@pytest.mark.parametrize(("card", "moves"), [("5H", []), ("TH", ["play TH"])])
def test_nobody_jumps_in_on_the_turned_up_card_or_while_cards_are_passed(card, moves):
    table = pesten("2H TH 9S", "4C", f"{card} 3C 4C", jump_in=True, ten="pass_one").play(*moves)
    assert table.refused(f"2: play {card}") in ("NOT_YOUR_TURN", "WRONG_MOMENT")


def test_without_the_option_a_twin_waits_its_turn():
    assert pesten("3H 9S KS", "4C", "3H 3C", decks=2).play("play 3H").refused("2: play 3H") == "NOT_YOUR_TURN"


def test_jumping_in_needs_two_packs():
    assert Pesten.resolve_options(2, {"jump_in": True}).decks == 2
    with pytest.raises(Refusal, match=r"contradict each other: jumping in and packs \(1\)"):
        Pesten.resolve_options(2, {"jump_in": True, "decks": 1})


# Drawing and announcing


def test_drawing_can_end_the_turn_even_if_the_card_fits():
    assert pesten("9S KS", "3C", stock="5H 4H", no_play_after_draw=True).play("draw").waiting == [1]


def test_you_may_draw_at_will_but_then_play_only_the_drawn_card():
    table = pesten("3H KS", "3C", stock="5H 4H", draw_at_will=True).play("draw")
    assert (table.moves(), table.refused("play 3H")) == ({"play 4H", "pass"}, "ONLY_THE_DRAWN_CARD")


def test_the_table_can_announce_for_you():
    table = pesten("3H KS", "3C 4C", auto_last_card=True)
    assert table.refused("play 3H last") == table.refused("call last-card") == "TABLE_ANNOUNCES"
    assert (table.play("play 3H").facts(), table.refused("1: catch 0")) == (["last-card"], "NOTHING_TO_CATCH")


# The prompt


def changes_the_question(table, move):
    before = table.game.question()
    return table.play(move).game.question() != before


def test_the_prompt_changes_when_a_twin_leaves_the_same_seat_on_turn_facing_another_suit():
    table = pesten("JH JH 9S KS", "3C 3D", jump_in=True).play("play JH clubs")
    assert changes_the_question(table, "0: play JH diamonds")
    assert table.waiting == [1]


def test_the_prompt_changes_when_the_last_gift_puts_a_seat_on_turn():
    table = washing()
    assert [changes_the_question(table, f"give {card}") for card in ("3C", "3D", "3S")] == [False, False, True]


@pytest.mark.parametrize("move", ["0: call last-card", "2: catch 0", "2: call last-card"])
def test_the_prompt_stays_through_other_seats_calls_and_catches(move):
    assert not changes_the_question(pesten("3H 9S", "3C", "4C 6C", jump_in=True).play("play 3H"), move)


def test_the_prompt_stays_when_another_seats_foul_has_the_discards_shuffled():
    table = pesten("3H 9S KS", "3C", "4C 6C", jump_in=True, penalty_cards=10).play("play 3H")
    assert not any(changes_the_question(table, "2: call last-card") for _ in range(11))
    assert len(table.game.discard) == 1
