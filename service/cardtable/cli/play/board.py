"""Draws a view: a heading, the seats with their zones, the shared zones, and the player's own hand."""

import itertools
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.text import Text

from cardtable.cli import words
from cardtable.cli.play.text import Names, join, line, with_suits
from cardtable.v1 import events_pb2, views_pb2
from cardtable.v1.views_pb2 import Seat, Zone

GAP = "   "
_BACK = "▒"
_LONGEST_NAME = 16
_MOST_BACKS = 7  # a longer run of face-down cards is drawn as one back and a count
_TOP_OF_A_STACK = 1


def draw(names: Names, width: int) -> list[Text]:
    view = names.view
    rows = flow([*_heading(names), *_badges(names, None)], width, gap=" · ")
    rows += _seats(names, width)
    if view.status == events_pb2.STATUS_WAITING:
        return rows
    in_use = {end for move in view.legal_moves for end in (getattr(move, "from"), move.to)}
    shared = [zone for zone in _zones(names, None) if zone.count or zone.open or zone.id in in_use]
    for in_columns, zones in itertools.groupby(shared, lambda zone: zone.layout == views_pb2.LAYOUT_COLUMN):
        pieces = [_labelled(names, zone) for zone in zones]
        rows += [join([Text(" "), piece]) for piece in pieces] if in_columns else flow(pieces, width, Text("  "))
    if (hand := next((zone for zone in view.zones if zone.id == f"hand-{names.me}"), None)) and hand.count:
        cards = map(names.card, hand.cards) if hand.cards else [_cards(names, hand)]
        rows += flow(cards, width, Text.assemble("  ", names.say(words.YOUR_HAND, "dim"), " "), gap=" ")
    return rows


def flow(pieces: Iterable[Text], width: int, lead: Text | None = None, gap: str = GAP) -> list[Text]:
    """Lines that break only between pieces. Those after the first are indented as far as `lead` reaches."""
    lead = lead or Text()
    rows, room = [Text.assemble(lead)], width - lead.cell_len
    for piece in (part for whole in pieces for part in _fitted(whole, room)):
        used = rows[-1].cell_len - lead.cell_len
        if used and used + len(gap) + piece.cell_len > room:
            rows.append(Text(" " * lead.cell_len))
        elif used:
            rows[-1].append(gap)
        rows[-1].append_text(piece)
    return rows


def _fitted(piece: Text, room: int) -> list[Text]:
    if piece.cell_len <= room:
        return [piece]
    parts = piece.wrap(Console(), max(room, 1))
    for part in parts:
        part.rstrip()
    return list(parts)


def _heading(names: Names) -> Iterator[Text]:
    view = names.view
    yield line(names.game.name, "bold underline")
    which_round = names.say(words.ROUND(round=view.round))
    has_badge = any(badge.plain.casefold().startswith(which_round.plain.casefold()) for badge in _badges(names, None))
    if view.round > 1 and not has_badge:
        yield which_round
    if view.practice:
        yield names.say(words.ARRANGED, "yellow")
    if view.rated:
        yield names.say(words.RATED, "yellow")


def _badges(names: Names, seat: int | None) -> list[Text]:
    own = [badge for badge in names.view.badges if (badge.seat if badge.HasField("seat") else None) == seat]
    return [with_suits(badge.text, "bold yellow" if badge.urgent else "") for badge in own]


def _zones(names: Names, seat: int | None) -> list[Zone]:
    own = [zone for zone in names.view.zones if (zone.seat if zone.HasField("seat") else None) == seat]
    return [zone for zone in own if zone.name not in names.game.look.unseen_zones]


def _seats(names: Names, width: int) -> list[Text]:
    view = names.view
    labels = [_label(names, number, seat) for number, seat in enumerate(view.seats)]
    scores = [str(seat.score) for seat in view.seats]
    label_width, score_width = max(label.cell_len for label in labels), max(map(len, scores))
    rows = []
    for number, (seat, label, score) in enumerate(zip(view.seats, labels, scores, strict=True)):
        label.align("left", label_width)
        if view.status == events_pb2.STATUS_WAITING:
            rows += flow(_whereabouts(names, number, seat), width, label + "  ")
            continue
        lead = Text.assemble(label, "  ", (score.rjust(score_width), "yellow"), "  ")
        zones = [zone for zone in _zones(names, number) if zone.count and zone.id != f"hand-{names.me}"]
        notes = [*_badges(names, number), *_roles(names, number, seat), *_whereabouts(names, number, seat)]
        rows += flow([*(_labelled(names, zone) for zone in zones), *notes], width, lead)
    return rows


def _label(names: Names, number: int, seat: Seat) -> Text:
    name = names.say(words.FREE, "dim") if seat.state == events_pb2.SEAT_STATE_EMPTY else names.seat(number)
    name.truncate(_LONGEST_NAME, overflow="ellipsis")
    return Text.assemble(
        ("▶" if number in names.view.waiting_for else " ", "bold yellow"), (f" {number} ", "dim"), name
    )


def _roles(names: Names, number: int, seat: Seat) -> Iterator[Text]:
    view = names.view
    if seat.HasField("team"):
        yield names.say(words.TEAM(team=seat.team + 1), "dim")
    if view.HasField("dealer") and view.dealer == number and len(view.seats) > 1 and not names.game.look.no_dealer:
        yield names.say(words.DEALER, "dim")


def _whereabouts(names: Names, number: int, seat: Seat) -> Iterator[Text]:
    if number == names.me:
        yield names.say(words.YOU, "green")
    elif seat.player_id and seat.state != events_pb2.SEAT_STATE_LEFT:
        yield names.say(words.ONLINE, "green") if seat.connected else names.say(words.OFFLINE, "dim")
    if seat.unconfirmed or seat.away:
        yield names.say(words.UNCONFIRMED if seat.unconfirmed else words.AWAY, "yellow")
    if seat.state in words.SEAT_STATES:
        yield names.say(words.SEAT_STATES[seat.state], "red")


def _labelled(names: Names, zone: Zone) -> Text:
    return join([line(zone.label, "dim"), _cards(names, zone)])


def _cards(names: Names, zone: Zone) -> Text:
    if not zone.count:
        return Text("–", "dim")
    if zone.played_by and zone.cards and zone.layout == views_pb2.LAYOUT_ROW:
        played = zip(zone.played_by[-len(zone.cards) :], zone.cards, strict=False)
        return join(
            (join([names.card(card), Text.assemble("(", names.seat(seat), ")")]) for seat, card in played), "  "
        )
    if zone.layout == views_pb2.LAYOUT_STACK and zone.cards and not zone.positions:
        top = zone.cards[-(zone.shows_top or _TOP_OF_A_STACK) :]
        return join([names.cards(top), Text(f"({zone.count})" if zone.count > len(top) else "", "dim")])
    places = zone.positions or range(zone.count - len(zone.cards), zone.count)
    seen = dict(zip(places, zone.cards, strict=True))
    pieces = []
    for face_up, run in itertools.groupby(range(zone.count), seen.__contains__):
        cards = [seen.get(place, 0) for place in run]
        pieces.append(names.cards(cards) if face_up else _backs(len(cards)))
    return join(pieces)


def _backs(count: int) -> Text:
    return Text(_BACK * count if count <= _MOST_BACKS else f"{_BACK}×{count}", "blue")
