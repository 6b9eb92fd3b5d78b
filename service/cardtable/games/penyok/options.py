"""The options and presets of Penyok. `make generate` writes the options' schema from this file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from cardtable.engine import PACK_OF_36, PACK_OF_52, Card, Choice, Options, Preset, option, reasons

USUAL_HAND, SMALL_HAND = 4, 3
MOST_SEATS = 6


class TakeFrom(Choice):
    """Which end of the pile a penalty comes from."""

    TOP = 1, "The cards that were played last."
    BOTTOM = 2, "The cards that were played first."


@dataclass(frozen=True)
class Penalties(Options):
    """For each rank, the cards to take for not beating it."""

    two: int = option(2, 1, len(PACK_OF_52), number=1, help="A 2, in a pack of 52.")
    three: int = option(3, 1, len(PACK_OF_52), number=2, help="A 3, in a pack of 52.")
    four: int = option(4, 1, len(PACK_OF_52), number=3, help="A 4, in a pack of 52.")
    five: int = option(5, 1, len(PACK_OF_52), number=4, help="A 5, in a pack of 52.")
    six: int = option(6, 1, len(PACK_OF_52), number=5, help="A 6.")
    seven: int = option(7, 1, len(PACK_OF_52), number=6, help="A 7.")
    eight: int = option(8, 1, len(PACK_OF_52), number=7, help="An 8.")
    nine: int = option(9, 1, len(PACK_OF_52), number=8, help="A 9.")
    ten: int = option(10, 1, len(PACK_OF_52), number=9, help="A 10.")
    jack: int = option(2, 1, len(PACK_OF_52), number=10, help="A jack.")
    queen: int = option(3, 1, len(PACK_OF_52), number=11, help="A queen.")
    king: int = option(4, 1, len(PACK_OF_52), number=12, help="A king.")
    ace: int = option(11, 1, len(PACK_OF_52), number=13, help="An ace.")

    def of(self, card: Card) -> int:
        cards: int = getattr(self, card.rank.name.lower())
        return cards


@dataclass(frozen=True)
class PenyokOptions(Options):
    hand_size: int = option(
        None,
        2,
        12,
        number=1,
        help="Cards dealt to a hand, and drawn back up to. Four, or three where six seats would leave no trump card.",
    )
    stump_size: int = option(2, 1, 6, number=2, help="Face-down cards in each seat's stump.")
    full_deck: bool = option(False, number=3, help="Play with 52 cards instead of 36. The 2 to 5 are the lowest.")
    take_from: TakeFrom = option(TakeFrom.TOP, number=4, help="Which end of the pile a penalty comes from.")
    take_at_will: bool = option(False, number=5, help="A seat may take although it could beat.")
    penalties: Penalties = option(Penalties(), number=6, help="For each rank, the cards to take for not beating it.")
    blind_stump: bool = option(
        False, number=7, help="The stump is played one card at a time, unseen, instead of being picked up."
    )
    stop_at_first_out: bool = option(False, number=8, help="A round ends as soon as one seat is out.")
    rounds: int = option(
        1, 1, 100, number=9, help="Rounds to play. The loser deals next, and the most round wins take the match."
    )
    max_turns: int = option(
        1000,
        1,
        100_000,
        number=10,
        help="A round ends after this many turns, and the seats still in rank by fewest cards.",
    )

    @property
    def pack(self) -> Sequence[Card]:
        return PACK_OF_52 if self.full_deck else PACK_OF_36

    def settle(self, seats: int) -> Self:
        largest = (len(self.pack) - 1) // seats - self.stump_size  # one card must be left to show trump
        hand_size = self.hand_size or (SMALL_HAND if seats == MOST_SEATS and largest < USUAL_HAND else USUAL_HAND)
        if hand_size > largest:
            named = [f"handSize={hand_size}", f"stumpSize={self.stump_size}", f"fullDeck={str(self.full_deck).lower()}"]
            raise reasons.OPTIONS_DO_NOT_FIT(seats=seats, options=named)
        return replace(self, hand_size=hand_size)


PRESETS = {
    "quick": Preset("The first seat out ends the game.", {"stop_at_first_out": True}),
    "blind": Preset("The stump is played unseen, a card at a time.", {"blind_stump": True}),
    "match": Preset("Five rounds; the loser deals, and the most wins take the match.", {"rounds": 5}),
}
