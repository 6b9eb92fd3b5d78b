"""A game as each viewer may see it, built up from what that viewer sees and never cut down from the whole.

The result is encoded pieces of a `View`.
"""

from contextlib import AbstractContextManager, nullcontext
from typing import Any, Self

import msgspec

from cardtable.engine.actions import to_action
from cardtable.engine.audience import EVERYONE, SPECTATORS, Audience, unlike_spectators, viewer
from cardtable.engine.events import RoundScored
from cardtable.engine.game import Game
from cardtable.engine.moves import Move
from cardtable.engine.ranges import CardChoice, MoveRange, NumberRange
from cardtable.engine.schema import details_message
from cardtable.engine.zones import Zone
from cardtable.runtime.wire import framed, kept
from cardtable.v1.views_pb2 import View
from cardtable.v1.views_pb2 import Zone as ZoneMessage
from cardtable.views.events import score_line

_ZONES, _DETAILS, _CARDS = View.ZONES_FIELD_NUMBER, View.DETAILS_FIELD_NUMBER, ZoneMessage.CARDS_FIELD_NUMBER
_UNGUARDED = nullcontext()


class Sight(msgspec.Struct, gc=False):
    """A game as one viewer sees it, in pieces that can be compared one by one with those of an earlier version."""

    labels: list[bytes]
    """For each zone, the start of its message: all but what it holds."""
    zones: list[bytes]
    plain_zones: list[bytes]
    """Without texts, which `zones` may have."""
    legal_moves: list[bytes]
    fouls: list[bytes]
    fields: list[bytes]
    """The rest. Each place holds one field, always the same, and is empty while that has its default."""

    def joined(self) -> bytes:
        return b"".join(self.fields + self.zones + self.legal_moves + self.fouls)


class Scene:
    """A game, ready to be shown to any viewer. When the game has changed, `follow` must come before `seen_from`."""

    __slots__ = (
        "_common", "_game", "_guard", "_labels", "_last_round", "_paused", "_pictures", "_private_zones", "_public",
        "_scores",
    )  # fmt: skip

    def __init__(self, game: Game, guard: AbstractContextManager[None] = _UNGUARDED, paused: bool = False) -> None:
        """`guard` goes round each call into the game's own code."""
        self._guard = guard
        self._pictures = [_Picture(zone) for zone in game.zones]
        self._public = [picture.public for picture in self._pictures]
        self._labels = [picture.label for picture in self._pictures]
        self._private_zones: dict[int, list[int]] = {}
        """For a seat, the zones that it sees otherwise than spectators do."""
        self._last_round: RoundScored | None = None
        self._scores = b""
        self.follow(game, paused)

    def follow(self, game: Game, paused: bool = False) -> Self:
        """Show a later state of the game. Only the zones that differ are drawn anew. In a pause nobody has a move."""
        self._game, self._paused = game, paused
        for number, zone in enumerate(game.zones):
            old = self._pictures[number]
            if old.contents != (zone.cards, zone.known, zone.played_by) or old.audience != zone.audience:
                self._pictures[number] = new = _Picture(zone)
                self._public[number] = new.public
                if old.audience != new.audience:
                    self._private_zones.clear()
                    self._labels = [picture.label for picture in self._pictures]
        if self._last_round is not (line := game.last_round):
            self._last_round = line
            self._scores = View(last_round=score_line(line)).SerializeToString() if line else b""
        with self._guard:
            waiting_for, details = () if paused else tuple(game.waiting_for()), details_message(game)
        progress = _progress_pieces(waiting_for, game.round, game.dealer)
        self._common = *progress, self._scores, framed(_DETAILS, details.SerializeToString())
        return self

    def seen_from(self, seat: int | None) -> bytes:
        return self.sight(seat).joined()

    def sight(self, seat: int | None) -> Sight:
        """The game's part of a seat's view, or with None a spectator's."""
        game, zones = self._game, self._public[:]
        secrets = _secrets_piece(game, viewer(seat)) if game.all_secrets else b""
        sight = Sight(self._labels, zones, zones, [], [], [*self._common, secrets])
        if seat is None:
            return sight
        for number in self._private_zones.get(seat) or self._private_zones_of(seat):
            picture = self._pictures[number]
            if not picture.private:
                picture.private = picture.draw(game.zones[number], viewer(seat))
            zones[number] = picture.private
        optional: list[bytes] = []  # these moves are listed last
        optional_fouls: list[bytes] = []
        with self._guard:
            for move in () if self._paused else game.moves(seat):
                source, target = game.route(seat, move)
                is_optional, is_foul = game.is_optional(seat, move), game.is_foul(seat, move)
                source_id, target_id = "" if source is None else source.id, "" if target is None else target.id
                encode = _encode_move if isinstance(move, MoveRange) else _move_piece
                piece = encode(type(game), move, is_optional, is_foul, source_id, target_id)
                if is_foul:
                    (optional_fouls if is_optional else sight.fouls).append(piece)
                else:
                    (optional if is_optional else sight.legal_moves).append(piece)
        sight.legal_moves += optional
        sight.fouls += optional_fouls
        return sight

    def _private_zones_of(self, seat: int) -> list[int]:
        if seat not in self._private_zones:
            me = viewer(seat)
            self._private_zones[seat] = [number for number, each in enumerate(self._pictures) if each.exceptions & me]
        return self._private_zones[seat]


class _Picture:
    """A zone, encoded twice: `public` for spectators, and `private` for the seats that see it otherwise.

    `contents` is what the zone held then, to tell later whether it has changed.
    """

    __slots__ = ("audience", "contents", "exceptions", "label", "private", "public")

    def __init__(self, zone: Zone) -> None:
        is_open, is_trick = zone.audience == EVERYONE, zone.played_by is not None
        self.label = _label_piece(zone.id, zone.name, zone.seat, zone.layout, zone.shows_top, is_open, is_trick)
        self.audience, self.exceptions = zone.audience, unlike_spectators(zone.audience)
        self.contents = zone.cards[:], zone.known[:], None if zone.played_by is None else zone.played_by[:]
        self.public, self.private = self.draw(zone, SPECTATORS), b""

    def draw(self, zone: Zone, me: Audience) -> bytes:
        cards, positions = zone.sight(me)
        piece = self.label + _count_piece(len(zone.cards), positions, tuple(zone.played_by or ()))
        if not cards.isascii():
            piece += ZoneMessage(cards=list[Any](cards)).SerializeToString()
        elif cards:  # numbers below 128 are their own encoding
            piece += framed(_CARDS, cards)
        return framed(_ZONES, piece)


def one_by_one(**fields: Any) -> tuple[bytes, ...]:
    """A piece for each of these fields of a `View`."""
    return tuple(View(**{name: value}).SerializeToString() for name, value in fields.items())


def _secrets_piece(game: Game, me: Audience) -> bytes:
    sealed = [{"name": each.name, "seat": each.seat, **each.sight(me)} for each in game.all_secrets if each.is_sealed]
    return View(secrets=sealed).SerializeToString()


@kept
def _label_piece(*label: Any) -> bytes:
    fields = ("id", "name", "seat", "layout", "shows_top", "open", "trick")
    return ZoneMessage(**dict(zip(fields, label, strict=True))).SerializeToString()


@kept
def _count_piece(count: int, positions: tuple[int, ...], played_by: tuple[int, ...]) -> bytes:
    return ZoneMessage(count=count, positions=positions, played_by=played_by).SerializeToString()


@kept
def _progress_pieces(waiting_for: tuple[int, ...], round: int, dealer: int) -> tuple[bytes, ...]:
    return one_by_one(waiting_for=waiting_for, round=round, dealer=dealer if round else None)


def _encode_move(rules: type[Game], move: Move, optional: bool, foul: bool, source: str, target: str) -> bytes:
    """`rules` is part of the cache's key because two plug-ins may give one card number different names."""
    entry = {"text": str(move), "action": to_action(move), "optional": optional, "from": source, "to": target}
    if isinstance(move, NumberRange):
        entry["number_range"] = {"min": move.numbers[0], "max": move.numbers[-1], "step": move.numbers.step}
    elif isinstance(move, CardChoice):
        entry["card_choice"] = {"cards": move.pool, "count": len(move.cards)}
    return (View(fouls=[entry]) if foul else View(legal_moves=[entry])).SerializeToString()


_move_piece = kept(_encode_move)  # not for a range, which as a key is the same as its first choice
