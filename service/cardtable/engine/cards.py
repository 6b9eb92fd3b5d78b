"""Cards, suits, ranks and packs. A card is its number in the schema, with a name, a suit and a rank."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, Self

from cardtable.v1 import cards_pb2

CUSTOM_NUMBERS = range(128, 256)


class Suit(IntEnum):
    """`NONE` is false. It is a joker's suit, and the trump of a round without one."""

    NONE = 0
    CLUBS = 1
    DIAMONDS = 2
    HEARTS = 3
    SPADES = 4

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


class Rank(IntEnum):
    """Number cards count their pips, and the ace is high."""

    NONE = 0
    TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(2, 15)

    def __str__(self) -> str:
        return "--23456789TJQKA"[self]


class Card(int):
    """A card or a piece. Twins from two packs are equal, so a hidden card has no id to follow it by."""

    name: str
    suit: Suit
    rank: Rank

    def __new__(cls, number: int, name: str, suit: Suit = Suit.NONE, rank: Rank = Rank.NONE) -> Self:
        card = super().__new__(cls, number)
        card.name, card.suit, card.rank = name, suit, rank
        return card

    def __getnewargs__(self) -> tuple[Any, ...]:
        return int(self), self.name

    def __repr__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)


def custom_card(number: int, name: str, suit: Suit = Suit.NONE, rank: Rank = Rank.NONE) -> Card:
    """A plug-in's own card. List it in the game's `custom_cards`; its name is one word of move text."""
    if number not in CUSTOM_NUMBERS or not name.replace("-", "_").isidentifier():
        raise ValueError(f"A custom card needs a number from 128 to 255 and a one-word name, not {number} {name!r}.")
    return Card(number, name.upper(), suit, rank)


SUITS = tuple(suit for suit in Suit if suit)
RANKS = tuple(rank for rank in Rank if rank)
_FACES = {f"{rank}{suit.name[0]}": (suit, rank) for suit in SUITS for rank in RANKS}
_NAMES = {name.removeprefix("CARD_").replace("_", "-"): number for name, number in cards_pb2.Card.items() if number}

BY_NAME = {name: Card(number, name, *_FACES.get(name, ())) for name, number in _NAMES.items()}
"""Every card of the schema: `7H`, `JOKER`, `JAN-RIT`, `PIECE-2`."""
JOKER = BY_NAME["JOKER"]


def pack_from(lowest: Rank) -> tuple[Card, ...]:
    """All four suits from this rank up to the ace."""
    return tuple(card for card in BY_NAME.values() if card.rank >= lowest)


PACK_OF_52 = pack_from(Rank.TWO)
PACK_OF_36 = pack_from(Rank.SIX)
PACK_OF_32 = pack_from(Rank.SEVEN)


def as_bits(cards: Iterable[int]) -> int:
    """A set of cards as one number."""
    return sum(1 << card for card in set(cards))
