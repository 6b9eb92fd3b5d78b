"""Where a table's setup and log name a player, and how another id is put in their place."""

import secrets
from collections.abc import Iterator
from typing import NamedTuple, Self

from msgspec.structs import replace

from cardtable.engine.events import Event, SeatChanged
from cardtable.engine.vocabulary import PLAYER
from cardtable.records.replay import replaced_at
from cardtable.records.seals import hash_of, rename_replaced
from cardtable.tables.log import Change, ControlsSet, Entry, SeatsSet
from cardtable.tables.marks import ERASED
from cardtable.tables.setup import Setup
from cardtable.v1.storage_pb2 import StoredSeat, StoredSetup

_ID_LISTS = ("invited", "removed", "counted_for", "seekers")
"""With the host, the seats, `entropy_from`, `aliases` and the labels, these are all that can hold a player's id."""
_PREFIXES = ("guest:", "user:")


def named_in_setup(stored: StoredSetup) -> set[str]:
    texts = {stored.host_id, *(seat.player_id for seat in stored.seats), *stored.entropy_from, *stored.aliases}
    texts.update(stored.labels.values(), *(getattr(stored, name) for name in _ID_LISTS))
    texts.update(old.player_id for old in replaced_at(stored))
    return {text for text in texts if text.startswith(_PREFIXES)}


def named_in_entry(entry: Entry) -> Iterator[str]:
    return (e.player_id for e in entry.events if isinstance(e, SeatChanged) and e.player_id.startswith(_PREFIXES))


class Renaming(NamedTuple):
    """Afterwards a table reads as if the new id had always been there. Its record keeps its digest."""

    old: str
    new: str
    other_spellings: frozenset[str] = frozenset()
    """What else counts as the old id when it is a label's whole value."""

    @classmethod
    def erasing(cls, player_id: str, other_spellings: frozenset[str] = frozenset()) -> Self:
        """The name goes too. The new id is random, so use each for one table, and nothing links the tables."""
        return cls(player_id, ERASED + secrets.token_urlsafe(9), other_spellings)

    @property
    def erases(self) -> bool:
        return self.new.startswith(ERASED)

    def text(self, text: str) -> str:
        return self.new if text == self.old or text in self.other_spellings else text

    def setup(self, setup: Setup) -> Setup:
        stored = setup.copy()
        stored.renamings += 1
        labels = [key for key, value in stored.labels.items() if self.text(value) != value]
        if setup.result:
            self._seal(setup, stored, labels)
            for standing in stored.result.ranking:
                standing.player_id = self._id(standing.player_id)
        stored.labels.update(dict.fromkeys(labels, self.new))
        stored.host_id = self._id(stored.host_id)
        stored.entropy_from[:] = map(self._id, list(stored.entropy_from))
        for seat in stored.seats:
            self._seat(seat)
        for name in _ID_LISTS:
            ids = getattr(stored, name)
            ids[:] = dict.fromkeys(self._id(each) for each in ids if not (self.erases and each == self.old))
        stored.aliases.pop(self.old, None)
        if (moved_to := stored.moved_to.pop(setup.hash_of(self.old), None)) and not self.erases:
            stored.moved_to[setup.hash_of(self.new)] = moved_to
        return Setup(stored, playable=setup.playable)

    def _seal(self, setup: Setup, stored: StoredSetup, labels: list[str]) -> None:
        """Keep the hash of each text that is about to change, where the digest covers that in place of the text."""
        seat = setup.seat_of.get(self.old)
        if not stored.seals:
            stored.erased |= seat is not None or bool(labels)
            return
        sealed = [(stored.label_seals[key], stored.labels[key]) for key in labels]
        if seat is not None:
            sealed.append((stored.seals[seat].player_id, self.old))
            if self.erases:
                sealed.append((stored.seals[seat].display_name, setup.seat_name(seat)))
        for seal, text in sealed:
            seal.hash = hash_of(seal, text)

    def entry(self, entry: Entry) -> Entry:
        if checkpoint := entry.checkpoint:
            stored = StoredSetup.FromString(checkpoint.setup)
            for seat in stored.seats:
                self._seat(seat)
            controls = checkpoint.controls and self._controls(checkpoint.controls)
            checkpoint = replace(checkpoint, setup=stored.SerializeToString(), controls=controls)
        events, changes = list(map(self._event, entry.events)), tuple(map(self._change, entry.changes))
        return replace(entry, events=events, changes=changes, checkpoint=checkpoint)

    def _event(self, event: Event) -> Event:
        if isinstance(event, SeatChanged) and event.player_id == self.old:
            name = PLAYER.en.format(number=event.seat) if self.erases else event.display_name
            return replace(event, player_id=self.new, display_name=name)
        return event

    def _change(self, change: Change) -> Change:
        if isinstance(change, SeatsSet):
            seats = {number: self._seat(StoredSeat.FromString(seat)) for number, seat in change.seats.items()}
            return SeatsSet({number: seat.SerializeToString() for number, seat in seats.items()})
        return self._controls(change) if isinstance(change, ControlsSet) else change

    def _controls(self, controls: ControlsSet) -> ControlsSet:
        return replace(controls, host_id=self._id(controls.host_id))

    def _seat(self, seat: StoredSeat) -> StoredSeat:
        if seat.player_id == self.old:
            seat.player_id = self.new
            if self.erases:
                seat.display_name = ""
        for replaced in seat.replaced:
            if replaced.player_id == self.old:
                rename_replaced(replaced, self.new, nameless=self.erases)
        return seat

    def _id(self, player_id: str) -> str:
        return self.new if player_id == self.old else player_id
