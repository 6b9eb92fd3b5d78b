"""What a viewer may know of a table's people. What they may know of its cards is the engine's affair."""

from collections.abc import Mapping, Sequence
from typing import Self

import msgspec
from msgspec.structs import replace

from cardtable.engine.events import Event, SeatChanged, TableChanged
from cardtable.identity.caller import Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.records.seals import rename_replaced, withhold_id
from cardtable.tables.setup import Setup, shown_name
from cardtable.v1.records_pb2 import Record
from cardtable.v1.views_pb2 import Result, Seat


class Viewer(msgspec.Struct, frozen=True, gc=False):
    """One caller at one table. Every id, label or link in a reply goes through here."""

    caller: Caller
    ids: OpaqueIds
    setup: Setup
    seat: int | None
    """Whose cards they see."""
    insider: bool
    """They are one of the table's people."""
    kind: tuple[str, bool, bool]
    """Viewers of one kind see the same of a setup. Spectators are of one kind, but for seekers who were moved."""

    @classmethod
    def of(cls, caller: Caller, ids: OpaqueIds, setup: Setup) -> Self:
        own = caller.player_id if caller.player_id in setup.people else ""
        apart = own or (setup.moved_to(caller.player_id) and caller.player_id)
        return cls(caller, ids, setup, setup.present.get(own), bool(own), (apart, bool(own), caller.backend))

    def as_stranger(self) -> Self:
        return replace(self, seat=None, insider=False, kind=(self.kind[0], False, self.caller.backend))

    def player_id(self, real: str) -> str:
        shown = self.ids.shown_to(self.caller, real)
        return real if shown == real else self.setup.stored.aliases.get(real, shown)

    def mask_ids(self, seats: Sequence[Seat]) -> Sequence[Seat]:
        """Changes the setup's seats in place."""
        for number, real in enumerate(self.setup.player_ids):
            if (shown := self.player_id(real)) != real:
                seats[number].player_id = shown
        return seats

    def result(self) -> Result | None:
        result = self.setup.result and self.setup.copy().result
        for standing in result.ranking if result else ():
            standing.player_id = self.player_id(standing.player_id)
        return result

    def withhold_ids(self, record: Record) -> None:
        for number, real in enumerate(self.setup.player_ids):
            if (shown := self.player_id(real)) != real:
                withhold_id(record, number, shown)
        for old in record.replaced:
            if (shown := self.player_id(old.player_id)) != old.player_id:
                rename_replaced(old, shown)

    def labels(self) -> Mapping[str, str]:
        return self.setup.stored.labels if self.insider or self.caller.backend else {}

    def invite_code(self) -> str:
        return self.setup.stored.invite_code if self.insider else ""

    def rematch_id(self, table_id: str) -> str:
        """A link to watch one private game must not lead on to the next."""
        return table_id if self.insider or self.caller.backend or self.setup.stored.public else ""

    def event(self, event: Event) -> Event:
        match event:
            case SeatChanged():
                name = event.display_name and shown_name(event.display_name, event.seat, event.bot)
                return replace(event, player_id=self.player_id(event.player_id), display_name=name)
            case TableChanged():
                return replace(event, next_table_id=self.rematch_id(event.next_table_id))
        return event
