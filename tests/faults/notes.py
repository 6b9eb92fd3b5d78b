"""What the clients wrote down, and what the service says afterwards."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from cardtable.v1.records_pb2 import Record


class Ack(NamedTuple):
    text: str
    version: int
    stamp: str
    repeated: bool
    """The reply had no events: an earlier attempt made the move, at this version or before."""


class Doubt(NamedTuple):
    """A move that was refused after an attempt with no answer. That attempt may yet arrive, but only after this."""

    text: str
    after: int


class Update(NamedTuple):
    version: int
    stamp: str
    reset: bool
    events: tuple[tuple[int, int], ...]


@dataclass
class SeatNotes:
    seat: int
    token: str
    acks: list[Ack] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    updates: list[Update] = field(default_factory=list)
    stalled: bool = False
    errors: list[str] = field(default_factory=list)
    """Answers that a correct client must never get, such as a 500."""


@dataclass
class TableNotes:
    table_id: str
    game: str
    seats: list[SeatNotes]
    rated: bool = False
    left_at: float = math.inf


@dataclass
class History:
    stamps: dict[int, str]
    moves: dict[int, tuple[int, str, bool]]
    """By version: the seat, the text, and whether a bot chose it."""
    events: dict[int, tuple[tuple[int, int], ...]]
    """By seat."""
    record: Record | None


def fingerprints(events):
    """Each event's version and a hash of all of it."""
    return tuple((event.version, hash(event.SerializeToString(deterministic=True))) for event in events)
