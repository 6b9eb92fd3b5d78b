"""Zwartepieten, rule by rule."""

from collections import Counter

import pytest

from cardtable.engine import EndReason, Refusal
from cardtable.games.registry import find_game
from cardtable.games.zwartepieten.rules import Zwartepieten
from cardtable.testing import Example
from tests.support.narration import seen_by, told


def deal(*hands, **options):
    return Example(Zwartepieten, *hands, **options)


def drawing(card, *hands):
    """The game after the first drawer has happened to draw this card."""
    for seed in range(200):
        table = deal(*hands, seed=str(seed))
        source = table.game.hands[details(table).draws_from]
        if card not in [held.name for held in table.play("draw 0").game.hands[source.seat]]:
            return table
    raise AssertionError(f"{card} is never drawn")


def details(table):
    return table.view(None).details.zwartepieten


def cards_moved(table, viewer):
    return [list(event.cards_moved.cards) for event in table.view(viewer).events if event.HasField("cards_moved")]


@pytest.mark.parametrize(("options", "size"), [({}, 31), ({"full_deck": True}, 51), ({"preset": "long"}, 51)])
def test_the_pack_lacks_the_jack_of_clubs(options, size):
    pack = [card.name for card in deal(**options).game.pack()]
    assert (len(set(pack)), "JC" in pack, "JS" in pack) == (size, False, True)


def test_all_cards_are_dealt_from_the_dealers_left():
    game = deal(seats=4).game
    assert [len(hand) + len(pairs) for hand, pairs in zip(game.hands, game.pairs, strict=True)] == [8, 8, 8, 7]


@pytest.mark.parametrize("alias", ["Peike zot verjagen", "swartepit"])
def test_it_answers_to_its_other_names(alias):
    assert find_game(alias) is Zwartepieten


def test_a_pair_is_one_rank_and_one_colour_and_is_laid_down_unasked():
    table = deal("7H 7D 8H 8S", "8D 8C JS")
    assert table.sees(None, "pairs-0") == "7D 7H"
    assert (table.hand(0), table.hand(1)) == ("8H 8S", "8C 8D JS")


def test_the_dealers_left_draws_any_position_from_the_dealer():
    table = deal("7H", "8H", "7D 8D JS")
    assert (table.waiting, details(table).draws_from) == ([0], 2)
    assert table.moves() == {"draw 0", "draw 1", "draw 2"}
    assert {(getattr(move, "from"), move.to) for move in table.view(0).legal_moves} == {("hand-2", "hand-0")}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("draw 3", "NO_SUCH_POSITION"),
        ("draw -1", "NO_SUCH_POSITION"),
        ("draw", "UNREADABLE_MOVE"),
        ("1: draw 0", "NOT_YOUR_TURN"),
    ],
)
def test_a_wrong_draw_is_refused(move, reason):
    assert deal("7H", "8H", "7D 8D JS").refused(move) == reason


def test_a_card_that_makes_no_pair_is_kept_and_seen_by_the_two_seats_only():
    table = drawing("JS", "7H", "8H", "7D 8D JS")
    jack = table.game.hands[0].top
    assert table.hand(0) == "7H JS"
    assert [cards_moved(table, viewer) for viewer in (0, 2, 1, None)] == [[[jack]], [[jack]], [[]], [[]]]


def test_a_card_that_makes_a_pair_is_laid_down_for_all_to_see():
    table = drawing("7D", "7H 9H", "8H 9D", "7D 8D JS")
    assert (table.hand(0), table.sees(None, "pairs-0")) == ("9H", "7D 7H")


def test_the_drawer_is_drawn_from_next():
    table = drawing("JS", "7H", "8H", "7D 8D JS")
    assert (table.waiting, details(table).drawer, details(table).draws_from) == ([1], 1, 0)


def test_a_position_says_nothing_about_a_card():
    games = [deal("8H 9H", "8D 9D JS", seed=str(seed)).game for seed in range(300)]
    for game in games:
        game.play(0, "draw 0")
    left_behind = Counter(frozenset(game.hands[1]) for game in games)
    assert len(left_behind) == 3
    assert min(left_behind.values()) > 70


def test_the_hand_is_shuffled_at_the_moment_of_the_draw():
    events = drawing("JS", "7H", "7D JS").view(None).events
    assert [event.WhichOneof("kind") for event in events] == ["move_made", "cards_shuffled", "cards_moved"]


def test_seats_without_cards_are_safe_and_passed_by():
    table = deal("9H 9D", "7H", "7D JS", "8H 8D")
    assert (table.waiting, details(table).draws_from, details(table).safe) == ([1], 2, [0, 3])
    assert table.refused("0: draw 0") == "OUT_OF_THE_GAME"


def test_after_a_drawer_goes_out_the_next_draws_from_the_nearest_seat_with_cards():
    table = drawing("7D", "7H", "8H", "7D 8D JS")
    assert (table.facts(), table.waiting, details(table).draws_from) == (["safe"], [1], 2)


def test_the_seat_left_with_the_jack_of_spades_loses_and_shows_it():
    table = drawing("7D", "7H", "7D JS")
    assert table.game.outcome[:3] == (EndReason.COMPLETED, (1, 2), (0,))
    assert (details(table).loser, table.sees(None, "hand-1"), table.facts()) == (1, "JS", ["safe", "zwartepiet"])
    assert not details(table).HasField("drawer")


def test_if_a_draw_empties_both_hands_the_seat_drawn_from_is_first_and_both_win():
    outcome = deal("7H", "JS", "7D").play("draw 0").game.outcome
    assert (outcome.ranks, outcome.winners) == ((2, 3, 1), (0, 2))


def test_the_deal_alone_may_end_the_game():
    table = deal("JS 8S 8C", "7H 7D")
    assert (table.game.outcome.winners, table.waiting, details(table).loser) == ((1,), [], 0)


@pytest.mark.parametrize("hands", [("7H", "7D"), ("7H JS", "8D"), ("7H JS", "7S")])
def test_practice_hands_must_pair_up_but_for_the_jack_of_spades(hands):
    with pytest.raises(Refusal) as refusal:
        deal(*hands)
    assert refusal.value.reason.name == "UNPLAYABLE_DEAL"


@pytest.mark.parametrize("seats", range(2, 9))
def test_seats_that_always_draw_the_same_position_still_reach_the_end(seats):
    game = deal(seats=seats).game
    for _ in range(2000):
        if game.in_play:
            game.play(game.turn, "draw 0")
    assert (game.outcome.reason, len(game.outcome.winners)) == (EndReason.COMPLETED, seats - 1)
    assert [card.name for hand in game.hands for card in hand] == ["JS"]


def test_a_drawn_card_is_named_only_to_the_two_who_held_it():
    table = drawing("9H", "7H JS", "7D 9D 8S", "9H 8C")
    named, unnamed = ["Ada draws 9♥ from Cleo."], ["Ada draws a card from Cleo."]
    assert [told(table, seat) for seat in table.game.seats] == [named, unnamed, named]


def test_the_ending_names_the_loser():
    table = drawing("7D", "7H", "7D JS")
    assert seen_by(table, 0).headline == "Ada wins. Bob is left with the jack of spades, and loses."
