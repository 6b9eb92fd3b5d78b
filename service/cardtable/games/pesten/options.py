"""Pesten's house rules, and the special cards that follow from them."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Self

from cardtable.engine import JOKER, PACK_OF_52, Choice, Options, Preset, Rank, option, reasons

PACK = (*PACK_OF_52, JOKER, JOKER)
SEATS_FOR_TWO_PACKS = 6
SMALLEST_STOCK = 10


class King(Choice):
    """What a king does."""

    OFF = 1, "Nothing."
    AGAIN = 2, "Play again, as after a 7."
    REVERSE = 3, "Turns the direction, and the ace becomes a plain card."


class Five(Choice):
    """What a 5 does."""

    OFF = 1, "Nothing."
    AGAIN = 2, "Play again, or pass."
    DEMAND_QUEEN = 3, "The next seat must play a queen, and draws until it has one."


class Ten(Choice):
    """What a 10 does."""

    OFF = 1, "Nothing."
    PASS_ONE = 2, "Every seat passes one card on, face down."
    PASS_HAND = 3, "Every seat passes its whole hand on."
    REVEAL = 4, "The next seat shows its hand to all, once."


class Jack(Choice):
    """How strict the table is about jacks."""

    OFF = 1, "A jack fits on anything."
    SAME_SUIT = 2, "A jack must fit like a plain card."
    SAME_SUIT_MUST_CHANGE = 3, "A jack must fit, and must name another suit than the one in force."


@dataclass(frozen=True)
class PestenOptions(Options):
    decks: int = option(
        None, 1, 4, number=1, help="Packs of 52 cards and two jokers. Two from six seats or with jumping in, else one."
    )
    hand_size: int = option(7, 1, 30, number=2, help="Cards dealt to each seat.")
    rounds: int = option(
        1, 1, 100, number=3, help="Rounds to play. Each scores the cards left in hand, and the lowest total wins."
    )
    max_moves: int = option(
        2000, 1, 100_000, number=4, help="A round ends after this many moves, and the fewest cards win it."
    )
    king: King = option(King.OFF, number=5, help="What a king does.")
    five: Five = option(Five.OFF, number=6, help="What a 5 does.")
    ten: Ten = option(Ten.OFF, number=7, help="What a 10 does.")
    jack: Jack = option(Jack.OFF, number=8, help="A stricter jack.")
    jack_rescue: bool = option(False, number=9, help="Any jack cancels a penalty and names a suit.")
    ace_bounce: bool = option(False, number=10, help="A reversing card of any suit sends a penalty back.")
    poker_joker: bool = option(
        False,
        number=11,
        help="Only a 2 answers a joker, and a penalty that comes round to the first joker's player must be drawn.",
    )
    jump_in: bool = option(
        False, number=12, help="Any seat may play the twin of the top card out of turn. Needs two packs."
    )
    no_play_after_draw: bool = option(False, number=13, help="Drawing ends the turn.")
    penalty_cards: int = option(2, 1, 10, number=14, help="Cards to draw for a foul, or for being caught.")
    draw_at_will: bool = option(False, number=15, help="A seat may draw although it holds a card that fits.")
    auto_last_card: bool = option(False, number=16, help="The table announces everyone's last card.")

    def settle(self, seats: int) -> Self:
        decks = self.decks or (2 if self.jump_in or seats >= SEATS_FOR_TWO_PACKS else 1)
        if self.jump_in and decks == 1:
            raise reasons.OPTIONS_CONFLICT(options=["jumpIn", "decks=1"])
        if decks * len(PACK) - seats * self.hand_size - 1 < SMALLEST_STOCK:
            raise reasons.OPTIONS_DO_NOT_FIT(seats=seats, options=[f"handSize={self.hand_size}", f"decks={decks}"])
        return replace(self, decks=decks)


PRESETS = {
    "simple": Preset(
        "The table announces last cards, and you may always draw.", {"auto_last_card": True, "draw_at_will": True}
    ),
    "family": Preset(
        "King and 5 play again, and a 10 passes a card on.", {"king": "again", "five": "again", "ten": "pass_one"}
    ),
    "heavy": Preset(
        "A strict jack, the poker joker, and five cards for a foul.",
        {"jack": "same_suit", "poker_joker": True, "penalty_cards": 5},
    ),
}


class Effect(Enum):
    PENALTY = auto()
    AGAIN = auto()
    SKIP = auto()
    REVERSE = auto()
    NAME_SUIT = auto()
    DEMAND_QUEEN = auto()
    PASS_ONE = auto()
    PASS_HAND = auto()
    REVEAL = auto()


@lru_cache(64)
def special_ranks(king: King, five: Five, ten: Ten) -> dict[Rank, Effect]:
    """What each special card does. A joker has no rank."""
    effects = {Rank.TWO: Effect.PENALTY, Rank.NONE: Effect.PENALTY, Rank.SEVEN: Effect.AGAIN}
    effects |= {Rank.EIGHT: Effect.SKIP, Rank.JACK: Effect.NAME_SUIT}
    if king is not King.REVERSE:
        effects[Rank.ACE] = Effect.REVERSE
    house_rules = {Rank.KING: king.name, Rank.FIVE: five.name, Rank.TEN: ten.name}
    return effects | {rank: Effect[name] for rank, name in house_rules.items() if name != "OFF"}
