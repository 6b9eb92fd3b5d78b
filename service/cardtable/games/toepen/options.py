"""The options and presets of Toepen. `make generate` writes the options' schema from this file."""

from dataclasses import dataclass, replace
from typing import Self

from cardtable.engine import PACK_OF_32, Choice, Options, Preset, json_name, option, reasons

FULL_HAND = 4


class AntiLine(Choice):
    """How the table discourages folding on every toep."""

    OFF = 1, "Any seat may fold as often as it likes."
    TWO_FOLDS = 2, "After two folds in a row, a seat may not fold on the next toep."
    THIRD_FOLD_COSTS = 3, "Every third fold on a round's first toep costs a point more, unless a seat is on pelt."


@dataclass(frozen=True)
class ToepenOptions(Options):
    max_points: int = option(15, 2, 100, number=1, help="A seat that ends a round with this many points is out.")
    hand_size: int = option(
        FULL_HAND, 1, 8, number=2, help="Cards dealt to each seat. Washes and four of a kind need four."
    )
    fold_leaves_round: bool = option(
        False,
        number=3,
        help="A seat that folds plays no more cards that round. The round then ends when all but one fold.",
    )
    end_when_all_fold: bool = option(
        None,
        number=4,
        help="The round ends as soon as only one seat has not folded. Off, unless folded seats stop playing.",
    )
    blind_toep: bool = option(
        False, number=5, help="The seat with the most points may toep before anyone has seen a card."
    )
    blind_stake: int = option(3, 2, 10, number=6, help="The stake after a blind toep.")
    wash: bool = option(
        False, number=7, help="A seat may swap a hand of pictures, or one that it says is. Not advised from five seats."
    )
    wash_again: bool = option(
        False, number=14, help="Washing goes round until all pass, so a seat may wash more than once. Turns washes on."
    )
    wash_penalty: int = option(
        1, 1, 10, number=8, help="Points for a false wash that is checked, or for checking a true one."
    )
    pelt: bool = option(
        False, number=9, help="While a seat is one point from going out, rounds start at a higher stake."
    )
    pelt_stake: int = option(2, 2, 10, number=10, help="The stake at which a round starts while a seat is on pelt.")
    four_of_a_kind: bool = option(
        False,
        number=11,
        help="Four of a rank win the round at once, and three may look for the fourth on top of the stock.",
    )
    claim_points: int = option(3, 1, 10, number=12, help="Points for the other seats when four of a rank win.")
    anti_line: AntiLine = option(AntiLine.OFF, number=13, help="A rule against seats that nearly always fold.")

    def settle(self, seats: int) -> Self:
        if self.fold_leaves_round and self.end_when_all_fold is False:
            raise reasons.OPTIONS_CONFLICT(options=["foldLeavesRound", "endWhenAllFold=false"])
        if self.hand_size != FULL_HAND and (rules := self.rules_for_full_hands()):
            raise reasons.OPTIONS_CONFLICT(options=[*rules, f"handSize={self.hand_size}"])
        if seats * self.hand_size > len(PACK_OF_32):
            raise reasons.OPTIONS_DO_NOT_FIT(seats=seats, options=[f"handSize={self.hand_size}"])
        ends_early = self.end_when_all_fold or self.fold_leaves_round
        return replace(self, end_when_all_fold=ends_early, wash=self.wash or self.wash_again)

    def rules_for_full_hands(self) -> list[str]:
        return [json_name(rule) for rule in ("wash", "wash_again", "four_of_a_kind") if getattr(self, rule)]


PRESETS = {
    "cafe": Preset(
        "A seat that folds lays down its cards, and the round ends when one seat is left.",
        {"fold_leaves_round": True, "end_when_all_fold": True},
    ),
    "short": Preset("Out at 10 points.", {"max_points": 10}),
    "all-extras": Preset(
        "All five extra rules, with no third fold in a row.",
        {"blind_toep": True, "wash": True, "pelt": True, "four_of_a_kind": True, "anti_line": "two_folds"},
    ),
}
