"""What cards and suits are called."""

from cardtable.engine.cards import Card, Rank, Suit
from cardtable.texts import Phrase, Text, Words

SUIT_NAMES = {
    Suit.NONE: Text("no suit"),
    Suit.CLUBS: Text("clubs"),
    Suit.DIAMONDS: Text("diamonds"),
    Suit.HEARTS: Text("hearts"),
    Suit.SPADES: Text("spades"),
}
_OF_SUIT = {
    Suit.CLUBS: Text("{rank} of clubs"),
    Suit.DIAMONDS: Text("{rank} of diamonds"),
    Suit.HEARTS: Text("{rank} of hearts"),
    Suit.SPADES: Text("{rank} of spades"),
}
_RANK_NAMES = {Rank.JACK: Text("jack"), Rank.QUEEN: Text("queen"), Rank.KING: Text("king"), Rank.ACE: Text("ace")}
_RANK_LETTERS = {Rank.JACK: Text("J"), Rank.QUEEN: Text("Q"), Rank.KING: Text("K"), Rank.ACE: Text("A")}
"""As a card's corner has them. A Dutch pack has B, V and H."""
_SIGN = Text("{rank}{suit}")


def rank_name(rank: Rank) -> Words:
    return _RANK_NAMES.get(rank) or str(int(rank))


def card_sign(card: Card) -> Phrase:
    """As it is written: Q♥."""
    return _SIGN(rank=_RANK_LETTERS.get(card.rank) or int(card.rank), suit=" ♣♦♥♠"[card.suit])


def card_name(card: Card) -> Phrase:
    """As it is said: queen of hearts."""
    return _OF_SUIT[card.suit](rank=rank_name(card.rank))
