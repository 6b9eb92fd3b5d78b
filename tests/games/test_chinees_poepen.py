"""Chinees poepen, rule by rule. Practice hands start the game at the first round of their size."""

import pytest

from cardtable.engine import EndReason, Refusal, Suit
from cardtable.engine.moves import parse_cards
from cardtable.games.chinees_poepen.rules import ChineesPoepen
from cardtable.testing import Example

UP = [1, 2, 3, 4, 5, 6, 7, 8]
FOREHEADS = "AH", "KH", "2S"


def details(table):
    return table.view(None).details.chinees_poepen


def rounds_of(table):
    """Play the game out with each seat's first move. Returns each round's hand size and whether trump was named."""
    game, rounds = table.game, {}
    while game.in_play:
        size, named = rounds.get(game.round, (len(game.hands[0]), False))
        move = game.moves(game.turn)[0]
        rounds[game.round] = size, named or move.verb == "trump"
        game.play(game.turn, move)
    return list(rounds.values())


def hands_of(size):
    """Seat 0 has the highest hearts, and the others no heart."""
    return [" ".join(rank + suit for rank in "AKQJT98"[:size]) for suit in "HCD"]


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_there_are_17_rounds_with_eight_cards_in_rounds_8_to_10_and_no_trump_in_round_9(seats):
    table = Example(ChineesPoepen, seats=seats)
    assert details(table).rounds == 17
    assert rounds_of(table) == [*((n, True) for n in UP), (8, False), *((n, True) for n in reversed(UP))]


@pytest.mark.parametrize(
    ("settings", "count", "most"),
    [
        ({"seats": 7}, 15, 7),
        ({"seats": 8}, 13, 6),
        ({"max_cards": 3}, 7, 3),
        ({"seats": 3, "max_cards": 17}, 35, 17),
        ({"seats": 3, "lowest_rank": 10}, 13, 6),
    ],
)
def test_the_pack_and_max_cards_limit_the_rounds(settings, count, most):
    rounds = rounds_of(Example(ChineesPoepen, **settings))
    assert (len(rounds), max(rounds)[0]) == (count, most)


def test_the_flemish_game_drops_the_round_without_trump():
    assert rounds_of(Example(ChineesPoepen, flemish=True)) == [(n, True) for n in UP + UP[::-1]]


def test_lowest_rank_strips_low_cards_for_three_seats_only():
    assert len(Example(ChineesPoepen, seats=3, lowest_rank=7).game.pack()) == 32
    with pytest.raises(Refusal, match=r"4 players: lowest card \(7\)"):
        Example(ChineesPoepen, seats=4, lowest_rank=7)


def test_practice_hands_larger_than_any_round_are_refused():
    with pytest.raises(Refusal, match="practice hands"):
        Example(ChineesPoepen, *hands_of(4), max_cards=3)


def test_bids_go_clockwise_from_the_dealers_left_and_in_round_1_are_one_or_none():
    table = Example(ChineesPoepen, *FOREHEADS)
    assert (table.waiting, table.moves()) == ([0], {"bid 0", "bid 1"})
    assert table.refused("bid 2") == table.refused("bid -1") == "BID_OUT_OF_RANGE"
    assert table.refused("1: bid 0") == "NOT_YOUR_TURN"
    assert table.refused("play") == "WRONG_MOMENT"
    table.play("bid 1")
    assert (table.waiting, [(bid.seat, bid.tricks) for bid in details(table).bids]) == ([1], [(0, 1)])


def test_in_round_7_after_bids_of_five_the_last_seat_may_not_bid_two():
    table = Example(ChineesPoepen, *hands_of(7)).play("bid 3", "bid 2")
    assert (table.game.round, details(table).forbidden_bid) == (7, 2)
    assert table.moves() == {f"bid {tricks}" for tricks in (0, 1, 3, 4, 5, 6, 7)}
    assert table.refused("bid 2") == "BIDS_MAY_NOT_ADD_UP"


@pytest.mark.parametrize(("size", "may"), [(1, True), (2, True), (3, False)])
def test_the_bids_may_add_up_with_fewer_than_three_cards(size, may):
    table = Example(ChineesPoepen, *hands_of(size)).play(f"bid {size}", "bid 0")
    assert ("bid 0" in table.moves()) is may


def test_nothing_is_forbidden_once_the_bids_are_over_the_tricks():
    table = Example(ChineesPoepen, *hands_of(3)).play("bid 2", "bid 2")
    assert len(table.moves()) == 4
    assert not details(table).HasField("forbidden_bid")


@pytest.mark.parametrize(("bids", "namer"), [((0, 1, 2), 2), ((0, 2, 2), 1), ((0, 0, 0), 0)])
def test_the_highest_bidder_names_trump_and_on_a_tie_the_first(bids, namer):
    table = Example(ChineesPoepen, *hands_of(2)).play(*(f"bid {bid}" for bid in bids))
    assert table.waiting == [details(table).highest_bidder] == [namer]
    assert table.moves() == {"trump clubs", "trump diamonds", "trump hearts", "trump spades", "trump none"}


@pytest.mark.parametrize(("first_lead", "leader"), [("left_of_dealer", 0), ("highest_bidder", 2)])
def test_who_leads_the_first_trick(first_lead, leader):
    table = Example(ChineesPoepen, *hands_of(2), first_lead=first_lead)
    assert table.play("bid 0", "bid 0", "bid 1", "trump none").waiting == [leader]


def test_you_follow_suit_if_you_can_and_need_neither_beat_nor_trump():
    table = Example(ChineesPoepen, "KH 2C 3C", "2H AH 2S", "3S 4C 5D").play("bid 0", "bid 0", "bid 0", "trump spades")
    assert table.refused("play") == "MUST_NAME_CARD"
    table.play("play KH")
    assert table.moves() == {"play 2H", "play AH"}
    assert table.refused("play 2S") == "MUST_FOLLOW_SUIT"
    assert table.play("play 2H").moves() == {"play 3S", "play 4C", "play 5D"}


@pytest.mark.parametrize(("trump", "winner"), [("spades", 2), ("clubs", 1), ("none", 1)])
def test_the_highest_trump_wins_else_the_highest_of_the_suit_led_and_the_winner_leads(trump, winner):
    table = Example(ChineesPoepen, "KH 2D", "AH 3D", "2S 4D").play("bid 0", "bid 0", "bid 0", f"trump {trump}")
    assert table.play("play KH", "play AH", "play 2S").waiting == [winner]


def test_in_a_blind_round_you_see_every_card_but_your_own_and_a_spectator_sees_none():
    table = Example(ChineesPoepen, *FOREHEADS)
    for viewer, expected in {0: ["", "KH", "2S"], 1: ["AH", "", "2S"], 2: ["AH", "KH", ""], None: [""] * 3}.items():
        assert [table.sees(viewer, f"hand-{seat}") for seat in range(3)] == expected
        dealt = [card for event in table.view(viewer).events for card in event.cards_moved.cards]
        assert dealt == parse_cards(" ".join(expected))


@pytest.mark.parametrize(("viewer", "other_deal"), [(0, ("3C", "KH", "2S")), (None, ("3C", "4C", "5D"))])
def test_nothing_in_a_blind_round_hints_at_an_unseen_card(viewer, other_deal):
    one, other = Example(ChineesPoepen, *FOREHEADS), Example(ChineesPoepen, *other_deal)
    assert one.view(viewer) == other.view(viewer)
    for move in ("bid 1", "bid 0", "bid 0", "trump hearts"):
        assert one.play(move).view(viewer) == other.play(move).view(viewer)


def test_a_blind_card_is_played_without_naming_it_and_guessing_it_tells_nothing():
    table = Example(ChineesPoepen, *FOREHEADS).play("bid 1", "bid 0", "bid 0", "trump hearts")
    assert table.moves() == {"play"}
    assert table.refused("play AH") == table.refused("play 3C") == "MUST_PLAY_UNSEEN"
    table.play("play")
    assert table.sees(0, "trick") == table.sees(None, "trick") == "AH"


def test_after_a_blind_round_you_see_only_your_own_hand_until_the_last_round():
    table = Example(ChineesPoepen, *FOREHEADS, max_cards=2, flemish=True)
    game, seen = table.game, {}
    while game.in_play:
        seen.setdefault(game.round, [len(table.sees(0, f"hand-{seat}").split()) for seat in range(3)])
        game.play(game.turn, game.moves(game.turn)[0])
    assert list(seen.values()) == [[0, 1, 1], [2, 0, 0], [2, 0, 0], [0, 1, 1]]


def scored(size, *bids, **options):
    """A round in which seat 0 takes every trick."""
    table = Example(ChineesPoepen, *hands_of(size), **options).play(*(f"bid {bid}" for bid in bids), "trump hearts")
    while table.game.round == size:
        table.play(min(table.moves()))
    return table


def test_a_right_bid_earns_ten_and_two_a_trick_even_a_bid_of_none():
    assert scored(3, 3, 0, 2).game.scores == [16, 10, -4]


def test_bidding_four_and_taking_three_costs_two():
    table = Example(ChineesPoepen, "AH KH QH 2C", "2H 3H 4H AC", "2D 3D 4D 5D").play("bid 4", "bid 0", "bid 1")
    cards = "AH 2H 2D KH 3H 3D QH 4H 4D 2C AC 5D"
    table.play("trump none", *(f"play {card}" for card in cards.split()))
    assert (details(table).last_round.tricks, table.game.scores) == ([3, 1, 0], [-2, -2, -2])


def test_the_figures_of_the_score_are_options():
    assert scored(3, 3, 0, 2, bid_points=5, trick_points=1, miss_penalty=3).game.scores == [8, 5, -6]


def test_the_deal_moves_left_and_the_last_round_can_still_be_shown():
    table = scored(2, 2, 0, 1)
    ended = details(table).last_round
    assert (table.game.dealer, table.waiting, details(table).hand_size) == (0, [1], 3)
    assert (ended.trump, [bid.tricks for bid in ended.bids], ended.tricks) == (Suit.HEARTS, [2, 0, 1], [2, 0, 0])
    assert table.view(None).last_round.winners == [0, 1]


def test_the_highest_total_after_the_last_round_wins_and_a_tie_is_shared():
    table = Example(ChineesPoepen, seats=8, max_cards=1, flemish=True)
    rounds_of(table)
    scores, outcome = table.game.scores, table.game.outcome
    assert outcome.reason is EndReason.COMPLETED
    assert list(outcome.winners) == [seat for seat, score in enumerate(scores) if score == 20]
    assert 6 <= len(outcome.winners) < 8
