"""A table's log. Entry n made version n: it holds the changes that were made, and the events that viewers are told.

Entries are stored as arrays, so add fields only at the end, with a default.
"""

from collections.abc import Iterable, Iterator

import msgspec

from cardtable.engine import EndReason
from cardtable.engine.events import Event, MoveMade

CHECKPOINT_EVERY = 64
"""Each entry whose version is a multiple of this has a checkpoint. Stored logs rely on the number."""
TICK_MS = 1000
"""Entries' times are rounded down to this, since finer ones would be much of a packed table. Those rely on it too."""


class _Change(msgspec.Struct, frozen=True, array_like=True, gc=False):
    pass


class SeatsSet(_Change, frozen=True, tag=0):
    seats: dict[int, bytes]
    """For each seat that changed, its encoded `StoredSeat`."""


class Dealt(_Change, frozen=True, tag=1):
    pass


class Forfeited(_Change, frozen=True, tag=2):
    seat: int
    resigned: bool = False
    tied: bool = False
    """It ran out of time together with the seat that forfeited before it."""


class Ended(_Change, frozen=True, tag=3):
    """From outside the rules."""

    reason: EndReason


class RematchMade(_Change, frozen=True, tag=4):
    table_id: str


class ControlsSet(_Change, frozen=True, tag=5):
    """The settings that can change during a table's life. Its first entry has those that it began with."""

    host_id: str
    turn_timeout_ms: int
    paused: bool


Change = SeatsSet | Dealt | Forfeited | Ended | RematchMade | ControlsSet


class Checkpoint(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """All that the log has changed up to a version, so that a replay can start there."""

    game: bytes
    setup: bytes
    """An encoded `StoredSetup` with only the seats, the forfeits and the rematch."""
    controls: ControlsSet | None = None


class Entry(msgspec.Struct, frozen=True, gc=False):
    version: int
    stamp: bytes
    events: list[Event]
    changes: tuple[Change, ...] = ()
    """A move is not among them. It comes first in its version, and stands whole in the first event."""
    checkpoint: Checkpoint | None = None
    time: int = 0
    """0 if format 1 stored it."""

    @property
    def move(self) -> MoveMade | None:
        return self.events[0] if self.events and isinstance(self.events[0], MoveMade) else None

    def encode(self) -> bytes:
        return _encode(_StoredEntry(self.stamp, self.events, self.changes, self.checkpoint, self.time))


class _StoredEntry(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    stamp: bytes
    events: list[Event]
    changes: tuple[Change, ...] = ()
    checkpoint: Checkpoint | None = None
    time: int = 0


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(_StoredEntry).decode


def read_entries(after: int, encoded: Iterable[bytes]) -> Iterator[Entry]:
    for version, stored in enumerate(map(_decode, encoded), after + 1):
        yield Entry(version, stored.stamp, stored.events, stored.changes, stored.checkpoint, stored.time)
