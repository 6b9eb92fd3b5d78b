"""The options and presets of Patience. `make generate` writes the options' schema from this file."""

from dataclasses import dataclass

from cardtable.engine import Choice, Options, Preset, option

TURNING_OVER = {1: -100, 3: -20}
"""The points for turning the waste over, for each number of cards that a draw may have."""


class Scoring(Choice):
    """How points are counted."""

    STANDARD = 1, "Points for progress, a cost for turning the waste over, and never below 0."
    VEGAS = 2, "Start at −52, and get 5 for each card that is on a foundation."


@dataclass(frozen=True)
class PatienceOptions(Options):
    draw_count: int = option(1, 1, 3, step=2, number=1, help="Cards that a draw turns onto the waste: 1 or 3.")
    max_passes: int = option(0, 0, 100, number=2, help="Trips through the stock, the first included. 0 means no limit.")
    scoring: Scoring = option(Scoring.STANDARD, number=3, help="How points are counted.")
    allow_undo: bool = option(False, number=4, help="Moves may be taken back. The game then never ends as stuck.")
    max_moves: int = option(
        2000, 1, 10_000, number=5, help="The game is lost after this many moves. An undo counts as one."
    )


PRESETS = {
    "relaxed": Preset("Draw one card at a time, and take moves back.", {"allow_undo": True}),
    "draw-three": Preset("Draw three cards at a time.", {"draw_count": 3}),
    "vegas": Preset(
        "Vegas scoring, drawing three, with three trips through the stock.",
        {"scoring": "vegas", "draw_count": 3, "max_passes": 3},
    ),
}
