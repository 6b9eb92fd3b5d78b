"""Each rule in a tiny position. Seat 3 deals, so seat 0 names trump, which is always hearts here, and leads."""

from dataclasses import dataclass
from random import Random

import pytest
from klaverjassen.rules import City, Klaverjassen, KlaverjassenOptions, KlaverjassenPolicy, points, roem

from cardtable.engine import PACK_OF_32, Suit, option, parse_cards
from cardtable.testing import Example, check_game

ROTTERDAM, AMSTERDAM = City.ROTTERDAM, City.AMSTERDAM


def facing(trick, hand, city=ROTTERDAM):
    """A table at which these cards have been played, and the next seat holds this hand. All else is diamonds."""
    size, spare = len(hand.split()), [card.name for card in PACK_OF_32 if card.suit is Suit.DIAMONDS]
    hands = [[card] for card in trick.split()] + [hand.split(), [], [], []]
    spare = [card for card in spare if card not in trick and card not in hand]
    hands = [" ".join(cards + [spare.pop() for _ in range(size - len(cards))]) for cards in hands[:4]]
    return Example(Klaverjassen, *hands, city=city).play("trump hearts", *(f"play {card}" for card in trick.split()))


def played(*tricks, **options):
    """A table after a round of these tricks, each of which lists the cards of seats 0 to 3."""
    rows = [trick.split() for trick in tricks]
    table = Example(Klaverjassen, *map(" ".join, zip(*rows, strict=True)), **options).play("trump hearts")
    for row in rows:
        for _ in row:
            table.play(f"play {row[table.game.turn]}")
    return table


@dataclass(frozen=True)
class ShortOptions(KlaverjassenOptions):
    rounds: int = option(1, 1, 2)


class ShortKlaverjassen(Klaverjassen):
    # The same rules, bot and texts. All rounds are alike, so sixteen would only make the suite slow.
    __doc__ = Klaverjassen.__doc__
    bot_policy = "klaverjassen.rules:KlaverjassenPolicy"
    narrator = Klaverjassen.narrator  # a variant is held to its languages only if it names a narrator
    options: ShortOptions


def test_it_keeps_every_promise():
    check_game(ShortKlaverjassen)


def test_the_seat_on_the_dealers_left_must_name_a_suit_and_then_leads():
    table = Example(Klaverjassen, "7C", "8C", "9C", "TC")
    assert table.moves() == {"trump clubs", "trump diamonds", "trump hearts", "trump spades"}
    assert table.refused("trump none") == "UNREADABLE_MOVE"
    assert table.refused("1: trump clubs") == "NOT_YOUR_TURN"
    assert table.refused("play 7C") == "WRONG_MOMENT"
    assert table.play("trump hearts").moves(0) == {"play 7C"}


@pytest.mark.parametrize(
    ("low_to_high", "worth"),
    [
        ("7C 8C 9C JC QC KC TC AC", [0, 0, 0, 2, 3, 4, 10, 11]),
        ("7H 8H QH KH TH AH 9H JH", [0, 0, 3, 4, 10, 11, 14, 20]),
    ],
    ids=["plain", "trump"],
)
def test_the_order_and_points_of_cards(low_to_high, worth):
    cards, game = parse_cards(low_to_high), facing("", "7D").game
    assert [points(card, Suit.HEARTS) for card in cards] == worth
    assert [sum(game.beats(card, other) for other in cards if other != card) for card in cards] == list(range(8))


DUTIES = {  # the trick, the hand, and what it may play in Rotterdam and in Amsterdam
    "follow suit, high or low": ("KC", "7C AC", "7C AC", "7C AC"),
    "follow suit rather than trump": ("KC", "7C JH", "7C", "7C"),
    "follow suit after a trump": ("KC 7H", "7C JH", "7C", "7C"),
    "discard freely without trumps": ("KC", "7S AS", "7S AS", "7S AS"),
    "trump an opponent": ("KC", "7H AS", "7H", "7H"),
    "overtrump an opponent": ("KC TH", "7H 9H", "9H", "9H"),
    "overtrump an opponent rather than discard": ("KC TH", "9H AS", "9H", "9H"),
    "undertrump an opponent": ("KC TH", "7H AS", "7H", "AS"),
    "undertrump with nothing else": ("KC TH", "7H 8H", "7H 8H", "7H 8H"),
    "trump a partner": ("AC 7C", "7H AS", "7H", "7H AS"),
    "overtrump a partner": ("AC TH 7C", "9H AS", "9H", "9H AS"),
    "undertrump a partner": ("AC TH 7C", "7H AS", "7H", "AS"),
    "only trumps over a partner's": ("AC TH 7C", "7H 9H", "9H", "9H"),
    "beat a trump lead": ("TH", "7H 9H", "9H", "9H"),
    "beat a partner's trump lead": ("TH 8H", "7H 9H", "9H", "9H"),
    "follow a trump lead that is too high": ("JH", "7H AS", "7H", "7H"),
}


@pytest.mark.parametrize(("trick", "hand", "rotterdam", "amsterdam"), DUTIES.values(), ids=DUTIES)
def test_what_may_be_played(trick, hand, rotterdam, amsterdam):
    for city, allowed in ((ROTTERDAM, rotterdam), (AMSTERDAM, amsterdam)):
        assert facing(trick, hand, city).moves() == {f"play {card}" for card in allowed.split()}, city


def test_a_refusal_names_the_duty():
    assert facing("KC", "7C JH").refused("play JH") == "MUST_FOLLOW_SUIT"
    assert facing("KC", "7H AS").refused("play AS") == "MUST_TRUMP"
    assert facing("TH", "7H 9H").refused("play 7H") == "MUST_OVERTRUMP"
    assert facing("KC TH", "7H AS", AMSTERDAM).refused("play 7H") == "MAY_NOT_UNDERTRUMP"


ROEM = {
    "7C 8C 9C AC": 20,
    "JC 9C 7S TC": 20,
    "7C 8C 9C TC": 50,
    "7C 8C TC JC": 0,
    "7C 8C 9S AC": 0,
    "QC KC TC 7S": 0,  # neighbours in strength make no run
    "JH 9H AH 7S": 0,
    "KC AC 7C 8C": 0,
    "KH QH 7C 8C": 20,
    "KH QH AH 8C": 40,
    "KH QH JH TH": 70,
    "JC JD JH JS": 200,
    "AC AD AH AS": 100,
    "KC KD KH KS": 100,
    "QC QD QH QS": 100,
    "TC TD TH TS": 100,
    "9C 9D 9H 9S": 0,
}


@pytest.mark.parametrize(("trick", "bonus"), ROEM.items())
def test_roem(trick, bonus):
    assert roem(parse_cards(trick), Suit.HEARTS) == bonus


def test_each_side_scores_its_cards_and_the_last_trick_is_worth_ten():
    assert played("JH 7H AC 8H", "7S KS 8S JS").game.scores == [31, 16, 31, 16]


def test_roem_goes_to_the_side_that_takes_the_trick():
    assert played("JH 7H AH TH", "7S KS 8S 9S").game.scores == [41, 34, 41, 34]


def test_makers_who_only_tie_are_nat():
    assert played("AC 7C QC 8C", "7S KS 8S 7D").game.scores == [0, 28, 0, 28]


def test_roem_can_make_the_makers_nat_and_then_their_own_goes_over_too():
    assert played("AC 7C 8C 9C", "7S TS 8S 9S").game.scores == [0, 31 + 70, 0, 31 + 70]


def test_roem_can_save_the_makers():
    assert played("KC 7C 8C 9C", "7S KS 8S JS").game.scores == [24, 16, 24, 16]


def test_a_side_that_takes_every_trick_gets_a_hundred_for_the_pit():
    assert played("AC 7C 8C JC", "7S 8S AS JS").game.scores == [136, 0, 136, 0]
    assert played("7C AC 8C JC", "7S 8S JS AS").game.scores == [0, 136, 0, 136]


def test_the_deal_moves_left_and_the_next_round_starts_afresh():
    table = played("KC 7C 8C 9C", "7S KS 8S JS")
    assert (len(table.game.hands[1]), table.game.card_points, table.game.roem_points) == (8, [0, 0], [0, 0])
    assert "trump clubs" in table.moves(1)


def test_a_full_round_has_162_card_points_and_the_game_ends_after_its_rounds():
    game = Example(Klaverjassen, seats=4, rounds=2).game
    while game.in_play:
        game.play(game.turn, game.legal_moves(game.turn)[0])
    assert (game.round, sum(game.card_points)) == (2, 162)


@pytest.mark.parametrize(
    ("trick", "hand", "choice"),
    [
        ("", "7C AS", "AS"),
        ("", "JH AS", "JH"),
        ("AC", "7C TC", "7C"),
        ("AC 7C", "8C TC", "TC"),
        ("AC KC 7C", "QC 8C", "8C"),
    ],
    ids=["cashes an ace", "draws trumps", "saves a ten", "gives a partner the ten", "gives no roem away"],
)
def test_the_bot(trick, hand, choice):
    game = facing(trick, hand).game
    assert str(KlaverjassenPolicy().choose(game, game.turn, Random(0))) == f"play {choice}"
