"""What one seat remembers of the latest moves: what it knew before each, and what it saw happen."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from cardtable.engine.audience import viewer
from cardtable.engine.events import Event, Moved, MoveMade, Shuffled
from cardtable.engine.knowledge import UNKNOWN, Knowledge

MOVES_RECALLED = 40
"""A whole round of Manillen or of Chinees poepen, with its bids."""


class SeenTransfer(NamedTuple):
    source: str
    target: str
    cards: bytes
    """`UNKNOWN` for each, unless the seat saw them go."""
    source_position: int
    target_position: int


class Recalled(NamedTuple):
    """One move. Like `Knowledge`, it holds nothing that was hidden from the seat."""

    before: Knowledge
    mover: int
    text: str
    """Empty if the seat was told only a part of it."""
    transfers: tuple[SeenTransfer, ...]

    @classmethod
    def of(cls, before: Knowledge, events: Sequence[Event]) -> Self:
        """From the events of one move."""
        made, me = events[0], viewer(before.seat)
        assert isinstance(made, MoveMade)
        transfers = (
            SeenTransfer(
                moved.source,
                moved.target,
                moved.cards if moved.seen_by & me else bytes([UNKNOWN] * len(moved.cards)),
                moved.source_position,
                moved.target_position,
            )
            for moved in events
            if isinstance(moved, Moved)
        )
        return cls(before, made.seat, made.text if made.parts_seen_by & me else "", tuple(transfers))


Past = Sequence[Recalled]
"""The moves that led to the present, oldest first, with none left out."""


def has_a_shuffle(events: Iterable[Event]) -> bool:
    """No card can be followed back through a shuffle, so a seat's `Past` begins after the last one."""
    return any(isinstance(event, Shuffled) for event in events)


class Memory:
    """Builds a seat's `Past` as a game goes on."""

    def __init__(self) -> None:
        self._moves = deque[Recalled](maxlen=MOVES_RECALLED)
        self._latest: Knowledge | None = None

    def note(self, knowledge: Knowledge, events: Sequence[Event]) -> None:
        """Call it after each change, with what the seat knows then and the events of that change."""
        if self._latest is None or has_a_shuffle(events):
            self._moves.clear()
        elif events and isinstance(events[0], MoveMade):
            self._moves.append(Recalled.of(self._latest, events))
        elif knowledge != self._latest:  # another game has begun, or a move was taken back
            self._moves.clear()
        self._latest = knowledge

    def leading_to(self, knowledge: Knowledge) -> Past:
        """Nothing, unless this is the position that was noted last."""
        return tuple(self._moves) if knowledge == self._latest else ()
