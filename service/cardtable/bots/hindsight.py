"""The positions in which other seats made their latest moves, with a slot for each card that is still unknown.

The moves are taken back one by one, from the present. A card that has shown since goes back to where it came from.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from cardtable.engine import Card, Game, Move
from cardtable.engine.audience import viewer
from cardtable.engine.events import NO_POSITION
from cardtable.engine.game import cards_by_number
from cardtable.engine.knowledge import UNKNOWN, Knowledge
from cardtable.engine.recall import Past, Recalled, SeenTransfer

FIRST_SLOT = 256
"""Slots are numbered after the cards, in the order of the unknown places in the present `Knowledge`."""

Layout = dict[str, list[int]]
"""For each zone, its cards and slots."""


class Decision:
    """Another seat's move, and the position that it was made in."""

    def __init__(self, recalled: Recalled, layout: Layout, seen: set[int], rng: Random) -> None:
        before = recalled.before
        self.seat = recalled.mover
        self.move: Move = before.rules.read_move(recalled.text)
        self.slots = sorted(seen)
        """Those that the mover had seen. No others can have had a say in its move."""
        self._game = before.with_unseen(before.unseen, rng)
        card = cards_by_number(before.rules)
        self._open = [(zone, layout[zone.id]) for zone in self._game.zones if _slots_in(layout[zone.id])]
        for zone in self._game.zones:
            if not _slots_in(layout[zone.id]):
                zone.cards = [card[number] for number in layout[zone.id]]

    def position(self, lookup: Sequence[Card]) -> Game:
        """`lookup` has the card for each card's number and for each slot. The game serves until the next call."""
        for zone, numbers in self._open:
            zone.cards = list(map(lookup.__getitem__, numbers))
        return self._game


def decisions(knowledge: Knowledge, past: Past, rng: Random) -> list[Decision]:
    """The moves of others that can tell something about the cards that are still unknown, oldest first."""
    found = []
    seen: list[set[int]] = [set() for _ in range(knowledge.seats)]
    for recalled, layout in reversed(list(_taken_back(knowledge, past))):
        for name, zone in recalled.before.zones.items():
            if zone.audience and (slots := _slots_in(layout[name])):
                for seat, own in enumerate(seen):
                    if zone.audience & viewer(seat):
                        own.update(slots)
        if recalled.text and recalled.mover != knowledge.seat and seen[recalled.mover]:
            found.append(Decision(recalled, layout, seen[recalled.mover], rng))
    return found


def _slots_in(numbers: list[int]) -> list[int]:
    return [number for number in numbers if number >= FIRST_SLOT]


def _taken_back(knowledge: Knowledge, past: Past) -> Iterator[tuple[Recalled, Layout]]:
    """Latest first. It stops at a move before which the seat knew a card that it has lost track of since."""
    slots = count(FIRST_SLOT)
    layout = {name: [card or next(slots) for card in zone.cards] for name, zone in knowledge.zones.items()}
    for recalled in reversed(past):
        touched = {name for transfer in recalled.transfers for name in (transfer.source, transfer.target)}
        layout = layout | {name: layout[name][:] for name in touched}
        zones = recalled.before.zones
        for transfer in reversed(recalled.transfers):
            if not _take_back(transfer, layout, zones[transfer.target].cards):
                return
        for name in touched:
            if Counter(filter(None, zones[name].cards)) - Counter(layout[name]):
                return
        yield recalled, layout


def _take_back(transfer: SeenTransfer, layout: Layout, there_before: bytes) -> bool:
    source, target, size = layout[transfer.source], layout[transfer.target], len(transfer.cards)
    unseen = UNKNOWN in transfer.cards
    if transfer.target_position != NO_POSITION:
        place = slice(transfer.target_position, transfer.target_position + size)
        cards = target[place]
        del target[place]
    else:
        # Nobody can tell which cards of a hand came in unseen. We take the last: those that were played soonest.
        cards = (
            sorted(target, key=lambda number: number not in [*there_before])[-size:] if unseen else [*transfer.cards]
        )
        if Counter(cards) - Counter(target):
            return False
        for card in cards:
            target.remove(card)
    # A card that left a hand unseen goes back to the front, so that an exchange is taken back as one.
    in_a_hand = 0 if unseen else len(source)
    start = in_a_hand if transfer.source_position == NO_POSITION else transfer.source_position
    source[start:start] = cards
    return True
