"""A client's copy of the zones, kept from events alone: the reference for how a front end follows a table."""

from collections.abc import Iterable

from cardtable.v1.events_pb2 import CardsMoved, Event
from cardtable.v1.views_pb2 import LAYOUT_FAN, Zone

UNSEEN = 0


class Mirror:
    def __init__(self, zones: Iterable[Zone]) -> None:
        self.zones = {zone.id: zone for zone in zones}
        self.slots = {zone.id: self._slots(zone) for zone in self.zones.values()}

    @staticmethod
    def _slots(zone: Zone) -> list[int]:
        slots = [UNSEEN] * zone.count
        for position, card in zip(
            zone.positions or range(zone.count - len(zone.cards), zone.count), zone.cards, strict=True
        ):
            slots[position] = card
        return slots

    def follow(self, events: Iterable[Event]) -> None:
        for event in events:
            match event.WhichOneof("kind"):
                case "cards_moved":
                    self._move(event.cards_moved)
                case "cards_shown" if not event.cards_shown.brief:
                    shown = event.cards_shown
                    for position, card in zip(shown.positions or range(len(shown.cards)), shown.cards, strict=True):
                        self.slots[shown.zone][position] = card
                case "cards_hidden":
                    self._hide(event.cards_hidden.zone, event.cards_hidden.positions)
                case "cards_shuffled" if self.zones[event.cards_shuffled.zone].layout != LAYOUT_FAN:
                    self._hide(event.cards_shuffled.zone, ())
        for name, zone in self.zones.items():
            if zone.layout == LAYOUT_FAN:
                self.slots[name].sort()
            elif zone.shows_top and zone.shows_top < len(self.slots[name]):
                self._hide(name, range(len(self.slots[name]) - zone.shows_top))

    def _hide(self, zone: str, positions: Iterable[int]) -> None:
        for position in positions or range(len(self.slots[zone])):
            self.slots[zone][position] = UNSEEN

    def _move(self, moved: CardsMoved) -> None:
        source, target = self.slots[getattr(moved, "from")], self.slots[moved.to]
        if moved.HasField("from_position"):
            del source[moved.from_position : moved.from_position + moved.count]
        else:
            for card in moved.cards or [UNSEEN] * moved.count:
                source.remove(card if card in source else UNSEEN)
        place = moved.to_position if moved.HasField("to_position") else len(target)
        target[place:place] = [UNSEEN] * moved.count if moved.face_down else moved.cards
