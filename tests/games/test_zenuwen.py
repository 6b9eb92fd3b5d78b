"""Zenuwen, rule by rule."""

from random import Random

import pytest

from cardtable.engine import PACK_OF_52, EndReason, Refusal
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.moves import parse_cards
from cardtable.games.zenuwen.rules import Zenuwen
from cardtable.testing import Example
from tests.support.narration import refusal_of, seen_by, told


def laid(tops, stock="", under="", suit="C"):
    """A practice hand with these five top cards. Face down lie the cards `under` them, and then cards of one suit."""
    named = parse_cards(f"{tops} {stock} {under}")
    hidden = iter([*parse_cards(under), *(c for c in PACK_OF_52 if c.name[1] == suit and c not in named)])
    piles = [[*(next(hidden).name for _ in range(size)), top] for size, top in enumerate(tops.split())]
    return " ".join([*(card for pile in piles for card in pile), stock])


def race(tops="7H 9H 2H KH JH", others="7S 9S 2S KS JS", flips=("8H 4H", "5S 4S"), **options):
    """Two seats, after the first flip."""
    hands = laid(tops, flips[0]), laid(others, flips[1], suit="D")
    return Example(Zenuwen, *hands, **options).play("0: flip", "1: flip")


def cleared(*more_hands, stock="8H", **options):
    """Seat 0 has just played the last card of its three piles onto centre-0."""
    hands = f"7H 5H 6H 2H 3H 4H {stock}", "9S QD KS QC JD JS 8S 4S", *more_hands
    table = Example(Zenuwen, *hands, piles=3, **options)
    table.play(*(f"{seat}: flip" for seat in table.game.seats))
    return table.play(*(f"0: play {rank}H centre-0" for rank in "765432"))


def blocked():
    """Only fives are left to flip, nothing fits on them, and they have just been shared out again."""
    return race(flips=("5H 5D", "5S"), decks=2).play(*["0: flip", "1: flip"] * 2)


def details(table):
    return table.view(None).details.zenuwen


def centre(table):
    return [table.sees(None, name) for name in table.game.centres]


@pytest.mark.parametrize(("seats", "each", "aside"), [(2, 26, 0), (3, 17, 1), (4, 26, 0), (5, 20, 4), (6, 17, 2)])
def test_cards_are_shared_evenly_with_two_packs_from_four_seats(seats, each, aside):
    table = Example(Zenuwen, seats=seats)
    assert (details(table).cards_left, table.game.scores, len(table.game.aside)) == ([each] * seats,) * 2 + (aside,)


def test_the_packs_can_be_chosen():
    assert details(Example(Zenuwen, seats=4, decks=1)).cards_left == [13] * 4


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_five_piles_show_their_top_cards_and_the_rest_is_hidden_even_from_its_owner(viewer):
    table = Example(Zenuwen)
    zones = {zone.name: (zone.count, len(zone.cards)) for zone in table.view(viewer).zones if zone.id.endswith("-0")}
    assert zones == {"centre": (0, 0), "stock": (11, 0)} | {f"pile-{n}": (n + 1, 1) for n in range(5)}
    assert len(Knowledge.of(table.game, viewer).unseen) == 42


def test_piles_are_laid_as_far_as_the_cards_go():
    table = Example(Zenuwen, "2H 3H 4H 5H", "9S")
    assert [table.sees(None, f"pile-{n}-0") for n in range(5)] == ["2H", "4H", "5H", "", ""]


def test_cards_are_flipped_when_every_seat_is_ready():
    table = Example(Zenuwen, laid("7H 9H 2H KH JH", "8H"), laid("7S 9S 2S KS JS", "5S", suit="D"))
    assert (table.waiting, table.refused("0: play 7H centre-0")) == ([0, 1], "CENTRE_IS_EMPTY")
    table.play("1: flip")
    assert (table.waiting, details(table).ready, centre(table)) == ([0], [1], ["", ""])
    assert table.refused("1: flip") == "ALREADY_READY"
    assert centre(table.play("0: flip")) == ["8H", "5S"]


def test_a_seat_without_a_stock_votes_but_turns_nothing():
    assert centre(race(flips=("8H", ""))) == ["8H", ""]


def test_a_later_flip_goes_on_top_of_the_centre_pile():
    table = race(flips=("5H 4H", "5S 4S")).play("0: flip", "1: flip")
    assert (centre(table), len(table.game.centres["centre-0"])) == (["4H", "4S"], 2)


def test_a_card_goes_one_rank_up_or_down_on_any_centre_pile_whatever_its_suit():
    table = race(others="7S 9S 6S KS JS")
    assert table.moves(1) == {"play 7S pile-0 centre-0", "play 9S pile-1 centre-0", "play 6S pile-2 centre-1"}
    assert table.refused("0: play 7H centre-1") == "NOT_NEXT_IN_RANK"


def test_the_ace_joins_king_and_two():
    table = race(flips=("AH", "5S"))
    assert table.moves(0) == {"play 2H pile-2 centre-0", "play KH pile-3 centre-0"}
    assert len(race("AH 9H 7H 6H JH", "7S 9S 3S 8S JS", flips=("KH", "2S")).moves(0)) == 2


def test_an_uncovered_card_turns_up_at_once():
    assert race().play("0: play 9H pile-1 centre-0").sees(None, "pile-1-0") == "2C"


def test_a_seat_that_can_play_may_not_flip():
    assert race().refused("0: flip") == "MUST_PLAY_BEFORE_FLIP"


@pytest.mark.parametrize("move", ["play 7H centre-0", "move 9D pile-1"])
def test_a_play_or_a_move_clears_the_votes(move):
    hands = laid("7H 9H 9D KH JH", "8H"), "AS"
    table = Example(Zenuwen, *hands).play("0: flip", "1: flip", "1: flip")
    assert (details(table).ready, table.waiting) == ([1], [0])
    assert (details(table.play(f"0: {move}")).ready, table.waiting) == ([], [0, 1])


def test_play_waits_for_every_seat_that_has_a_move_even_one_that_is_ready():
    table = Example(Zenuwen, "4D 3H 4H", "AS").play("0: flip")
    assert (table.waiting, table.moves(0) > {"move 4H pile-1 pile-0"}) == ([0, 1], True)
    assert not any(move.optional for seat in (0, 1) for move in table.view(seat).legal_moves)


def test_cards_of_one_rank_stack_and_move_together_but_are_played_one_at_a_time():
    table = race("7H 9H 9S KH JH", "8S 3S 2S KS JS").play("0: move 9H pile-1 pile-2")
    assert table.sees(None, "pile-2-0") == "9S 9H"
    table.play("0: play 7H centre-0", "0: move 9H pile-2 pile-0")
    assert (table.sees(None, "pile-0-0"), table.sees(None, "pile-2-0")) == ("9S 9H", "4C")
    table.play("1: play 8S centre-0", "0: play 9H centre-0")
    assert table.sees(None, "pile-0-0") == "9S"


def two_lone_fives():
    """Seat 0 has 5H and 5D alone, and two cards lie face down under its KH."""
    table = Example(Zenuwen, "5H 5D 7H 2C 9H KH 8H", "9S QD QS QC JD JS AS", piles=3)
    return table.play("0: flip", "1: flip", "0: play 7H centre-0")


def test_two_cards_of_one_rank_that_lie_alone_may_be_stacked_which_frees_a_place():
    table = two_lone_fives()
    assert {"move 5H pile-0 pile-1", "move 5D pile-1 pile-0"} <= table.moves(0)
    table.play("0: move 5H pile-0 pile-1", "0: move KH pile-2 pile-0")
    assert [table.sees(None, f"pile-{number}-0") for number in range(3)] == ["KH", "5D 5H", "9H"]


def test_a_card_that_lies_alone_may_go_on_its_like_above_a_face_down_card():
    assert {"move 7H pile-0 pile-1", "move 7S pile-1 pile-0"} <= race("7H 7S 2H KH JH", "8S 9S 2S KS JS").moves(0)


def test_a_move_must_uncover_a_face_down_card_or_free_a_place_while_there_is_one():
    assert two_lone_fives().play("0: move 5H pile-1").refused("0: move 5H pile-0") == "MUST_UNCOVER_A_CARD"
    table = Example(Zenuwen, "5H 5D 7H", "9S QD QS QC JD JS 8S", piles=3).play("0: flip", "1: flip")
    assert table.play("0: play 7H centre-1").refused("0: move 5H pile-1") == "MUST_UNCOVER_A_CARD"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("move 9H pile-1 pile-2", "MUST_STACK_SAME_RANK"),
        ("move 9H pile-1 pile-1", "CARD_ALREADY_THERE"),
        ("move 9H pile-1 centre-0", "NO_SUCH_PILE"),
        ("play 9H pile-5 centre-0", "NO_SUCH_PILE"),
        ("play 9H centre-2", "NO_SUCH_PILE"),
        ("play 9H pile-0 centre-0", "NOT_ON_THAT_PILE"),
        ("play 9S centre-0", "NOT_ON_YOUR_PILES"),
        ("play 7C centre-0", "NOT_ON_YOUR_PILES"),
        ("slap centre-0", "WRONG_MOMENT"),
    ],
)
def test_a_wrong_move_names_its_fault(move, reason):
    assert race().refused(f"0: {move}") == reason


@pytest.mark.parametrize("text", ["play 9H centre-0", "PLAY 9♥ on center 0", "play 9h pile 1 to centre 0"])
def test_the_first_pile_may_be_left_out(text):
    assert str(race().game.judge(0, text)) == "play 9H pile-1 centre-0"


def test_with_twins_the_first_pile_is_needed_only_if_both_could_make_the_move():
    table = race("7H 7H 2H KH JH", decks=2)
    assert table.refused("0: play 7H centre-0") == "MUST_NAME_PILE"
    assert table.refused("0: play 7H centre-1") == "NOT_NEXT_IN_RANK"
    assert str(table.game.judge(0, "move 7H pile-0")) == "move 7H pile-1 pile-0"


def test_a_move_tells_a_front_end_its_zones():
    move = race().view(1).legal_moves[0]
    assert (getattr(move, "from"), move.to) == ("pile-0-1", "centre-0")


# Races


@pytest.mark.parametrize("late", ["play 9H pile-1 centre-0", "play 9H centre-0"])
def test_a_play_on_a_pile_that_has_moved_on_is_too_late(late):
    table = race().play("1: play 7S centre-0")
    with pytest.raises(Refusal) as refusal:
        table.game.play(0, late)
    assert (refusal.value.to_error().reason, refusal.value.to_error().code) == ("TOO_LATE", 409)


def test_it_is_too_late_however_far_the_pile_has_moved_on():
    table = race(others="9S TS JS QS 2S").play(*(f"1: play {rank}S centre-0" for rank in "9TJQ"))
    assert table.refused("0: play 7H centre-0") == "TOO_LATE"


def test_a_card_that_never_fitted_or_that_its_own_seat_overtook_lost_no_race():
    assert race().play("1: play 7S centre-0").refused("0: play 2H centre-0") == "NOT_NEXT_IN_RANK"
    table = race(others="6S 9S 2S KS JS").play("1: play 6S centre-1", "0: play 7H centre-0")
    assert table.refused("0: play 9H centre-0") == "NOT_NEXT_IN_RANK"


def test_a_lost_race_is_remembered_through_one_move_of_the_seats_own():
    table = race("7H 9H 6H 5H JH").play("1: play 7S centre-0", "0: play 6H centre-1")
    assert table.refused("0: play 9H centre-0") == "TOO_LATE"
    assert table.play("0: play 5H centre-1").refused("0: play 9H centre-0") == "NOT_NEXT_IN_RANK"


def test_a_flip_that_a_play_overtook_is_too_late():
    table = race("6H QH 2H KH JH", flips=("8H", "8S"))
    assert table.moves(0) == {"flip"}
    assert table.play("1: play 7S centre-0").refused("0: flip") == "TOO_LATE"


def test_a_move_that_is_still_legal_after_another_seats_move_is_accepted():
    table = race(flips=("8H", "8S")).play("1: play 7S centre-0", "0: play 9H centre-1")
    assert centre(table) == ["7S", "9H"]


def test_a_play_after_the_round_has_ended_is_too_late():
    table = cleared()
    assert (table.refused("1: play 9S centre-1"), table.refused("1: play KS centre-1")) == ("TOO_LATE", "WRONG_MOMENT")


def test_the_question_changes_only_when_the_slaps_begin_and_end():
    start = Example(Zenuwen).game.question()
    assert race().play("0: play 7H centre-0").game.question() == start
    table = cleared()
    assert table.game.question() != start
    assert (table.play("0: slap centre-1").game.question(), table.game.round) == (start, 2)


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_a_move_chosen_from_a_stale_view_is_accepted_or_too_late(seats):
    game, rng, refusals = Example(Zenuwen, seats=seats, max_rounds=5).game, Random(seats), []
    chosen = {}
    while game.in_play:
        seat = rng.choice(game.seats)
        if seat in chosen:
            try:
                game.play(seat, chosen.pop(seat))
            except Refusal as refusal:
                refusals.append(refusal.reason.name)
        elif moves := game.moves(seat):
            chosen[seat] = rng.choice(moves)
    assert set(refusals) == {"TOO_LATE"}


# The end of a round, and of the game


def test_clearing_the_piles_sends_every_seat_to_slap():
    table = cleared()
    assert (table.facts(), table.waiting, details(table).cleared_by) == (["cleared"], [0, 1], 0)
    assert table.moves(0) == table.moves(1) == {"slap centre-0", "slap centre-1"}


def test_the_first_to_slap_a_pile_has_it_and_the_last_seat_gets_what_is_left():
    table = cleared("TC").play("2: slap centre-1")
    assert (table.waiting, table.moves(0)) == ([0, 1], {"slap centre-0", "slap centre-2"})
    assert (table.refused("0: slap centre-1"), table.refused("2: slap centre-0")) == ("TOO_LATE", "ALREADY_SLAPPED")
    table.play("1: slap centre-2")
    slaps = [(slap.seat, slap.zone, slap.count) for slap in details(table).last_slaps]
    assert slaps == [(2, "centre-1", 1), (1, "centre-2", 0), (0, "centre-0", 7)]
    assert table.refused("0: slap centre-2") == "TOO_LATE"


def test_pile_stock_and_unplayed_cards_are_shuffled_into_the_next_round():
    table = cleared(stock="8H TH").play("0: slap centre-1")
    assert (table.game.round, table.game.scores, details(table).cards_left) == (2, [2, 14], [2, 14])
    assert (table.game.last_round.winners, centre(table), details(table).can_win) == ((0,), ["", ""], [0])
    assert len(Knowledge.of(table.game, 0).unseen) == 52 - 2 - 3


@pytest.mark.parametrize(("stock", "over"), [("", True), ("KC", False)])
def test_winning_a_round_begun_with_15_cards_wins_the_game_but_16_does_not(stock, over):
    order = ["2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "TH", "JH", "QH", "KH", "AH", "2D", "3D"]
    piles = [order[start:end][::-1] for start, end in ((0, 1), (1, 3), (3, 6), (6, 10), (10, 15))]
    hand = " ".join([*(card for pile in piles for card in pile), stock])
    table = Example(Zenuwen, hand, laid("7S 9S 2S KS JS", "AS")).play("0: flip", "1: flip")
    table.play(*(f"0: play {card} centre-1" for card in order))
    assert table.game.outcome == ((EndReason.COMPLETED, (1, 2), (0,), ()) if over else None)


def test_having_no_cards_after_the_slaps_wins_the_game():
    assert cleared("TC").play("0: slap centre-2", "1: slap centre-0").game.outcome[:3] == (1, (1, 3, 2), (0,))


def test_after_max_rounds_the_fewest_cards_win():
    table = cleared(max_rounds=1, stock="8H TH TD").play("1: slap centre-1")
    assert (table.game.scores, table.game.outcome[:3]) == ([9, 8], (EndReason.LIMIT_REACHED, (2, 1), (1,)))


def test_spare_cards_stay_aside_unless_the_table_gives_them_to_a_rounds_winner():
    assert cleared().play("0: slap centre-1").game.scores == [1, 14]
    assert cleared(spare_to_winner=True).play("0: slap centre-1").game.scores == [38, 14]


def test_without_stocks_the_centre_is_shuffled_and_shared_out():
    table = blocked()
    assert (table.facts(), table.game.round) == (["centre-shared"], 1)
    assert [len(zone) for zone in (*table.game.stocks, *table.game.centres.values())] == [1, 0, 1, 1]


def test_if_those_run_out_unplayed_each_seat_takes_its_own_pile_back_and_that_is_a_round():
    table = blocked().play(*["0: flip", "1: flip"] * 2)
    assert (table.facts(), table.game.round, table.game.scores) == (["blocked"], 2, [17, 16])
    assert (table.game.last_round.winners, details(table).last_slaps) == ((), [])


def test_a_play_earns_another_sharing_out():
    table = race("6H 9H 2H KH JH", flips=("5H 5D", "5S"), others="TS 9S 2S KS JS", decks=2)
    game = table.game
    game.reshared = True
    table.play("0: play 6H centre-0", *["0: flip", "1: flip"] * 2)
    assert (table.facts(), game.round) == (["centre-shared"], 1)


@pytest.mark.parametrize("seats", range(2, 7))
def test_seats_that_flip_whenever_they_may_still_reach_an_end(seats):
    game = Example(Zenuwen, seats=seats, preset="quick").game
    for _ in range(20_000):
        if game.in_play:
            seat = game.waiting_for()[0]
            game.play(seat, game.moves(seat)[-1])
    assert game.outcome.reason in (EndReason.COMPLETED, EndReason.LIMIT_REACHED)


def test_a_table_where_nothing_ever_fits_ends_after_30_rounds():
    game = Example(Zenuwen, "2H", "9S").game
    for seat in [0, 1] * 30:
        game.play(seat, "flip")
    assert game.outcome[:3] == (EndReason.LIMIT_REACHED, (1, 1), (0, 1))


def test_a_move_names_a_centre_pile_as_its_zone_is_labelled():
    view = seen_by(race(), 0)
    labels = {zone.id: zone.label for zone in view.zones}
    assert (labels["centre-0"], labels["centre-1"], labels["pile-1-0"]) == ("Centre pile 1", "Centre pile 2", "Pile 2")
    assert view.legal_moves[0].label == "7♥ from pile 1 to centre pile 1"


def test_a_card_that_tops_two_piles_is_refused_with_their_names():
    table = race(tops="7H 7H 2H KH JH", decks=2)
    assert refusal_of(table, 0, "play 7H centre-0").endswith("Say which you mean: pile 1 or pile 2.")


def test_the_end_of_a_round_says_who_got_which_pile():
    assert told(cleared().play("0: slap centre-1"), None)[:4] == [
        "Ada slaps centre pile 2.",
        "Ada gets centre pile 2: 1 card.",
        "Bob gets centre pile 1: 7 cards.",
        "Round 1 is over. Cards left: Ada 1, Bob 14.",
    ]
