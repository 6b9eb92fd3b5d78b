"""A game as each viewer may see it, built up from what that viewer sees and never cut down from the whole.

The result is encoded pieces of a `View`. Protobuf messages merge when their bytes are joined, so a piece that many
viewers or many moves share is built once.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cardtable.engine import events as ev
from cardtable.engine.actions import to_action
from cardtable.engine.audience import EVERYONE, NOBODY, SPECTATORS, Audience, viewer
from cardtable.engine.game import Game
from cardtable.engine.moves import Move
from cardtable.engine.schema import details_message
from cardtable.engine.zones import Zone
from cardtable.v1.events_pb2 import Event
from cardtable.v1.views_pb2 import View
from cardtable.v1.views_pb2 import Zone as ZoneMessage

_PIECES_KEPT = 16384


class Scene:
    """One state of a game, ready to be shown to any viewer. The game must not change afterwards."""

    __slots__ = ("_closed", "_common", "_private", "_zones", "game")

    def __init__(self, game: Game, earlier: "Scene | None" = None) -> None:
        """An `earlier` scene of the same game lends the pieces of the zones that have not changed."""
        self.game = game
        if earlier is None:
            self._zones = [_zone(zone, SPECTATORS) for zone in game.zones]
            self._private = [b""] * len(game.zones)  # for those who see a zone otherwise than spectators do
        else:
            self._zones, self._private = earlier._zones[:], earlier._private[:]
            for number, (old, new) in enumerate(zip(earlier.game.zones, game.zones, strict=True)):
                same = old.cards == new.cards and old.known == new.known and old.audience == new.audience
                if not same or old.played_by != new.played_by:
                    self._zones[number], self._private[number] = _zone(new, SPECTATORS), b""
        self._closed = [
            (number, _unlike_spectators(zone.audience))
            for number, zone in enumerate(game.zones)
            if zone.cards and zone.audience not in (NOBODY, EVERYONE)
        ]
        progress = _progress_piece(tuple(game.waiting_for()), game.round, game.dealer)
        self._common = b"".join([progress, _last_round_piece(game.last_round), _details_piece(game)])

    def seen_from(self, seat: int | None) -> bytes:
        """The game's part of a seat's view, or with None a spectator's."""
        if seat is None:
            return b"".join([self._common, *self._zones])
        game, me, zones = self.game, viewer(seat), self._zones[:]
        for number, audience in self._closed:
            if audience & me:
                zones[number] = self._private[number] = self._private[number] or _zone(game.zones[number], me)
        required: list[bytes] = []
        optional: list[bytes] = []
        for move in game.moves(seat):
            source, target = game.route(seat, move)
            is_optional = game.is_optional(seat, move)
            ends = ("" if source is None else source.id, "" if target is None else target.id)
            piece = _move_piece(type(game), move, is_optional, game.is_foul(seat, move), ends)
            (optional if is_optional else required).append(piece)
        return b"".join([self._common, *zones, *required, *optional])


class Story:
    """The events of one version, ready to be told to any viewer."""

    __slots__ = ("_in_the_know", "_pieces", "_rules", "_secrets", "_version", "_whole")

    def __init__(self, rules: type[Game], version: int, events: Sequence[ev.Event]) -> None:
        self._rules = rules
        self._version = _version_piece(version)
        self._pieces: list[bytes] = []
        self._secrets: list[tuple[int, ev.Event, Audience]] = []
        self._in_the_know = NOBODY
        for number, event in enumerate(events):
            sees, keeps = _audiences(event)
            self._pieces.append(self._piece(event, sees, keeps, SPECTATORS))
            if unlike_spectators := _unlike_spectators(sees) | _unlike_spectators(keeps):
                self._secrets.append((number, event, unlike_spectators))
                self._in_the_know |= unlike_spectators
        self._whole = b"".join(self._pieces)

    def seen_from(self, seat: int | None) -> bytes:
        """A piece of a seat's view, or with None a spectator's."""
        me = viewer(seat)
        if not self._in_the_know & me:
            return self._whole
        pieces = self._pieces[:]
        for number, event, audience in self._secrets:
            if audience & me:
                pieces[number] = self._piece(event, *_audiences(event), me)
        return b"".join(pieces)

    def _piece(self, event: ev.Event, sees: Audience, keeps: Audience, me: Audience) -> bytes:
        body = _event_piece(self._rules, event, 2 if keeps & me else 1 if sees & me else 0)
        return body and framed(View.EVENTS_FIELD_NUMBER, self._version + body)


def framed(field_number: int, message: bytes) -> bytes:
    """An encoded message as a field, with a number below 16, of another message."""
    return _frame(field_number, len(message)) + message


@lru_cache(_PIECES_KEPT)
def _frame(field_number: int, size: int) -> bytes:
    head = [field_number << 3 | 2]
    while size > 0x7F:
        head.append(size & 0x7F | 0x80)
        size >>= 7
    head.append(size)
    return bytes(head)


def _zone(zone: Zone, me: Audience) -> bytes:
    is_open, is_trick = zone.audience == EVERYONE, zone.played_by is not None
    label = zone.id, zone.name, zone.seat, zone.layout, zone.shows_top, is_open, is_trick
    return _zone_piece(label, len(zone.cards), *zone.sight(me), bytes(zone.played_by or b""))


@lru_cache(_PIECES_KEPT)
def _progress_piece(waiting_for: tuple[int, ...], round: int, dealer: int) -> bytes:
    return View(waiting_for=waiting_for, round=round, dealer=dealer if round else None).SerializeToString()


@lru_cache(_PIECES_KEPT)
def _last_round_piece(line: ev.RoundScored | None) -> bytes:
    return View(last_round=_round_scored(line)).SerializeToString() if line else b""


def _details_piece(game: Game) -> bytes:
    return framed(View.DETAILS_FIELD_NUMBER, details_message(game).SerializeToString())


@lru_cache(_PIECES_KEPT)
def _zone_piece(label: tuple[Any, ...], count: int, cards: bytes, positions: Sequence[int], played_by: bytes) -> bytes:
    seen: list[Any] = list(cards)
    contents = ZoneMessage(count=count, cards=seen, positions=positions or None, played_by=list(played_by) or None)
    return framed(View.ZONES_FIELD_NUMBER, _label_piece(label) + contents.SerializeToString())


@lru_cache(_PIECES_KEPT)
def _label_piece(label: tuple[Any, ...]) -> bytes:
    fields = ("id", "name", "seat", "layout", "shows_top", "open", "trick")
    return ZoneMessage(**dict(zip(fields, label, strict=True))).SerializeToString()


@lru_cache(_PIECES_KEPT)
def _move_piece(rules: type[Game], move: Move, optional: bool, foul: bool, ends: tuple[str, str]) -> bytes:
    """`rules` is part of the key because two plug-ins may give one card number different names."""
    listed = [{"text": str(move), "action": to_action(move), "optional": optional, "from": ends[0], "to": ends[1]}]
    return (View(fouls=listed) if foul else View(legal_moves=listed)).SerializeToString()


@lru_cache(_PIECES_KEPT)
def _version_piece(version: int) -> bytes:
    return Event(version=version).SerializeToString()


def _audiences(event: ev.Event) -> tuple[Audience, Audience]:
    """Who sees the secret part of an event, and who also keeps its cards in sight."""
    match event:
        case ev.Moved():
            return event.seen_by, event.stay_seen_by
        case ev.MoveMade():
            return event.cards_seen_by, NOBODY
        case ev.Shown():
            return event.seen_by, NOBODY
        case ev.Hidden():
            return event.hidden_from, NOBODY
        case ev.Fact():
            return event.told_to, NOBODY
    return EVERYONE, NOBODY


def _unlike_spectators(audience: Audience) -> Audience:
    return EVERYONE & ~audience if audience & SPECTATORS else audience


@lru_cache(_PIECES_KEPT)
def _event_piece(rules: type[Game], event: ev.Event, sight: int) -> bytes:
    """`sight` is 0 if the viewer misses the secret part, 1 if it sees it, and 2 if it keeps the cards in sight."""
    return Event(**_event_fields(rules, event, sight)).SerializeToString()


def _event_fields(rules: type[Game], event: ev.Event, sight: int) -> dict[str, Any]:
    match event:
        case ev.MoveMade(seat, text, _, by_bot):
            move = rules.read_move(text) if sight else rules.read_move(text)._replace(cards=())
            return {"move_made": {"seat": seat, "text": str(move), "action": to_action(move), "by_bot": by_bot}}
        case ev.Moved(source, target, cards, _, _, left, landed):
            moved = {"from": source, "to": target, "count": len(cards), "cards": list(cards) if sight else []}
            places = {"from_position": left, "to_position": landed}
            known_places = {name: place for name, place in places.items() if place != ev.NO_POSITION}
            return {"cards_moved": moved | known_places | {"face_down": sight < 2}}
        case ev.Shown(zone, cards, positions, _, brief) if sight:
            return {"cards_shown": {"zone": zone, "cards": list(cards), "positions": positions, "brief": brief}}
        case ev.Hidden(zone, positions) if sight:
            return {"cards_hidden": {"zone": zone, "positions": positions}}
        case ev.Shuffled(zone):
            return {"cards_shuffled": {"zone": zone}}
        case ev.Fact(name, _, seat, other_seat, suit, number, cards, word) if sight:
            fact = {"name": name, "seat": seat, "other_seat": other_seat, "suit": suit, "number": number}
            return {"fact_declared": fact | {"cards": list(cards), "word": word}}
        case ev.TrickWon(seat, cards, played_by):
            return {"trick_won": {"seat": seat, "cards": list(cards), "played_by": played_by}}
        case ev.RoundScored():
            return {"round_scored": _round_scored(event)}
        case ev.SeatChanged(seat, state, player_id, name, bot):
            changed = {"seat": seat, "state": state, "player_id": player_id, "display_name": name, "bot": bot}
            return {"seat_changed": changed}
        case ev.TableChanged(status, next_table_id):
            return {"table_changed": {"status": status, "next_table_id": next_table_id}}
    return {}


def _round_scored(line: ev.RoundScored) -> dict[str, Any]:
    return {"round": line.round, "points": line.points, "totals": line.totals, "winners": line.winners}
