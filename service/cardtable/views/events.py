"""Events as each viewer may see them, as encoded pieces of a `View`."""

from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache
from typing import Any

from cardtable.engine import events as ev
from cardtable.engine.actions import to_action
from cardtable.engine.audience import EVERYONE, NOBODY, SPECTATORS, Audience, unlike_spectators, viewer
from cardtable.engine.game import Game
from cardtable.engine.moves import Move
from cardtable.runtime.clock import timestamp
from cardtable.runtime.wire import framed, kept
from cardtable.v1.events_pb2 import Event
from cardtable.v1.views_pb2 import View

_EVENTS = View.EVENTS_FIELD_NUMBER
_DATED = ev.MoveMade, ev.TableChanged


class EventPieces:
    """The events of one version, for any viewer. `exceptions` are the seats that see them otherwise than spectators."""

    __slots__ = ("_exceptions", "_pieces", "_public", "_secrets")

    def __init__(self, rules: type[Game], version: int, events: Sequence[ev.Event], time: int = 0) -> None:
        undated = _version_piece(version)
        self._pieces: list[bytes] = []
        self._secrets: list[tuple[int, bytes, _EncodedEvent]] = []
        self._exceptions = NOBODY
        for event in events:
            encoded = _encoded(rules, event)
            head = undated + _time_piece(time) if type(event) in _DATED else undated
            if encoded.exceptions:
                self._exceptions |= encoded.exceptions
                self._secrets.append((len(self._pieces), head, encoded))
            self._pieces.append(encoded.public and framed(_EVENTS, head + encoded.public))
        self._public = b"".join(self._pieces)

    def seen_from(self, seat: int | None) -> bytes:
        """A piece of a seat's view, or with None a spectator's."""
        if not self._exceptions or not self._exceptions & (me := viewer(seat)):
            return self._public
        pieces = self._pieces[:]
        for number, head, encoded in self._secrets:
            if encoded.exceptions & me:
                body = encoded.to(me)
                pieces[number] = body and framed(_EVENTS, head + body)
        return b"".join(pieces)


class _EncodedEvent:
    """One event without its version, shared by all tables where it happens."""

    __slots__ = ("_bodies", "_event", "_keeps", "_rules", "_sees", "exceptions", "public")

    def __init__(self, rules: type[Game], event: ev.Event) -> None:
        self._rules = rules
        self._event = event
        self._sees, self._keeps = _audiences(event)
        self._bodies: list[bytes | None] = [None, None, None]
        self.exceptions = unlike_spectators(self._sees) | unlike_spectators(self._keeps)
        self.public = self.to(SPECTATORS)

    def to(self, me: Audience) -> bytes:
        sight = 2 if self._keeps & me else 1 if self._sees & me else 0
        body = self._bodies[sight]
        if body is None:
            event = Event(**_event_fields(self._rules, self._event, sight))
            body = self._bodies[sight] = event.SerializeToString(deterministic=True)
        return body


@kept
def _encoded(rules: type[Game], event: ev.Event) -> _EncodedEvent:
    return _EncodedEvent(rules, event)


@kept
def _version_piece(version: int) -> bytes:
    return Event(version=version).SerializeToString()


@lru_cache(16)
def _time_piece(time: int) -> bytes:
    return Event(time=timestamp(time or None)).SerializeToString()


def _audiences(event: ev.Event) -> tuple[Audience, Audience]:
    """Who sees the secret part of an event, and who also keeps its cards in sight."""
    match event:
        case ev.Moved():
            return event.seen_by, event.stay_seen_by
        case ev.MoveMade():
            return event.parts_seen_by, NOBODY
        case ev.Shown():
            return event.seen_by, NOBODY
        case ev.Hidden():
            return event.hidden_from, NOBODY
        case ev.FactDeclared():
            return event.told_to, NOBODY
    return EVERYONE, NOBODY


def _event_fields(rules: type[Game], event: ev.Event, sight: int) -> dict[str, Any]:
    """`sight` is 0 if the viewer misses the secret part, 1 if it sees it, and 2 if it keeps the cards in sight."""
    match event:
        case ev.MoveMade(seat, text, _, by_bot, sealed, timed_out):
            move = rules.read_move(text)
            if not sight:
                move = Move(move.verb) if sealed else move._replace(cards=())
            made = {"seat": seat, "text": str(move), "action": to_action(move)}
            return {"move_made": made | {"by_bot": by_bot, "timed_out": timed_out}}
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
        case ev.FactDeclared(name, _, seat, other_seat, suit, number, cards, word, numbers) if sight:
            fact = {"name": name, "seat": seat, "other_seat": other_seat, "suit": suit, "number": number}
            return {"fact_declared": fact | {"cards": list(cards), "word": word, "numbers": dict(numbers)}}
        case ev.Sealed(name, seat):
            return {"fact_declared": {"name": "sealed", "seat": seat, "word": name}}
        case ev.TrickWon(seat, cards, played_by):
            return {"trick_won": {"seat": seat, "cards": list(cards), "played_by": played_by}}
        case ev.RoundScored():
            return {"round_scored": score_line(event)}
        case ev.SeatChanged(seat, state, player_id, name, bot, unconfirmed, away, resigned):
            changed = {"seat": seat, "state": state, "player_id": player_id, "display_name": name, "bot": bot}
            return {"seat_changed": changed | {"unconfirmed": unconfirmed, "away": away, "resigned": resigned}}
        case ev.TableChanged(status, next_table_id):
            return {"table_changed": {"status": status, "next_table_id": next_table_id}}
        case ev.PauseChanged(paused):
            return {"clock_changed": {"paused": paused}}
        case ev.TimerChanged(turn_timeout_ms):
            return {"clock_changed": {"turn_timeout": timedelta(milliseconds=turn_timeout_ms)}}
    return {}


def score_line(line: ev.RoundScored) -> dict[str, Any]:
    return {"round": line.round, "points": line.points, "totals": line.totals, "winners": line.winners}
