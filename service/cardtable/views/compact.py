"""Compact updates: what differs between two views of one viewer.

Both sides of each comparison are pieces that the viewer is shown, so an update tells no more than a whole view would.
`cardtable.client.compact` is the inverse.
"""

from functools import lru_cache
from itertools import compress, count
from operator import ne
from random import randrange

from cardtable.runtime.wire import framed, kept, varint
from cardtable.v1.views_pb2 import LegalMove, View, Zone
from cardtable.views.scene import Sight

MOVES_REMEMBERED = 256
"""For each stream. Past that it starts afresh, and spells each move out once more."""
_FIRST_SEQUENCES = 2**20  # each stream begins at a random one, so that an update fits no other stream's view
_SEQUENCE, _ZONES = varint(View.SEQUENCE_FIELD_NUMBER << 3), View.ZONES_FIELD_NUMBER


class Compactor:
    """What one stream's client has. Whatever goes through here must be sent, and in that order."""

    __slots__ = ("_moves", "_people", "_sequence", "_sight", "_time", "has_base")
    _sight: Sight

    def __init__(self) -> None:
        self.has_base = False
        self._people, self._time = b"", 0
        self._sequence = randrange(_FIRST_SEQUENCES)
        self._moves: dict[bytes, bytes] = {}
        """The moves that the client has had in full since the last whole view, by their short form."""

    def next_sequence(self) -> bytes:
        self._sequence += 1
        return _SEQUENCE + varint(self._sequence)

    def start_from(self, people: bytes, sight: Sight, now_ms: int) -> None:
        """The client gets a whole view."""
        self.has_base, self._people, self._sight, self._time = True, people, sight, now_ms
        self._moves.clear()

    def changes(self, people: bytes, sight: Sight, now_ms: int) -> list[bytes]:
        """The pieces of an update. If only a whole view can tell of the change, `has_base` turns false instead."""
        base, elapsed, self._sight, self._time = self._sight, now_ms - self._time, sight, now_ms
        if base.labels != sight.labels or len(base.fields) != len(sight.fields) or not 0 <= elapsed < 2**32:
            self.has_base = False
            return []
        pieces = [*compress(sight.fields, map(ne, base.fields, sight.fields))]
        if not all(pieces):
            pieces += [_cleared(old) for old, new in zip(base.fields, sight.fields, strict=True) if old and not new]
        for number in compress(count(), map(ne, base.plain_zones, sight.plain_zones)):
            pieces.append(_short_zone(sight.plain_zones[number], sight.labels[number]))
        if elapsed:
            pieces.append(_elapsed(elapsed))
        if base.legal_moves != sight.legal_moves:
            self._add_moves(pieces, base.legal_moves, sight.legal_moves)
        if base.fouls != sight.fouls:
            self._add_moves(pieces, base.fouls, sight.fouls)
        if people != self._people:
            pieces.append(_changed_fields(self._people, people))
            self._people = people
        return pieces

    def _add_moves(self, pieces: list[bytes], before: list[bytes], now: list[bytes]) -> None:
        known = self._moves
        if len(known) > MOVES_REMEMBERED:
            known.clear()
        if not now:
            pieces.append(_cleared(before[0]))
        for move in now:
            text, short = _short_move(move)
            if known.get(text) == move:
                pieces.append(short)
            else:
                pieces.append(move)
                known[text] = move


@lru_cache(1024)
def _elapsed(milliseconds: int) -> bytes:
    return View(elapsed=milliseconds).SerializeToString()


@lru_cache(1024)
def _cleared(piece: bytes) -> bytes:
    """What tells that the field in this piece is gone."""
    return View(cleared=[field.json_name for field, _ in View.FromString(piece).ListFields()]).SerializeToString()


@lru_cache(4096)
def _short_zone(piece: bytes, label: bytes) -> bytes:
    """A zone's id and what it holds."""
    return framed(_ZONES, _id_of(label) + piece.partition(label)[2])


@kept
def _id_of(label: bytes) -> bytes:
    return Zone(id=Zone.FromString(label).id).SerializeToString()


@kept
def _short_move(piece: bytes) -> tuple[bytes, bytes]:
    """A move with only its text: by itself, and as a piece of the list that it is in."""
    [(field, [move])] = View.FromString(piece).ListFields()
    text = LegalMove(text=move.text).SerializeToString()
    return text, framed(field.number, text)


@lru_cache(16)  # for a table's spectators, who all see the same change
def _changed_fields(before: bytes, now: bytes) -> bytes:
    old, update = View.FromString(before), View.FromString(now)
    present = dict(update.ListFields())
    for field, value in old.ListFields():
        if field not in present:
            update.cleared.append(field.json_name)
        elif present[field] == value:
            update.ClearField(field.name)
    return update.SerializeToString()
