"""The one builder of views.

A view is joined from encoded pieces, and each piece is kept for as long as it holds: a setup's for its moves, and a
version's for all its viewers. The pieces go when their table or setup does.
"""

from binascii import hexlify
from contextlib import suppress
from functools import lru_cache
from weakref import WeakKeyDictionary

from cardtable.engine import EndReason
from cardtable.engine.shuffle import commitment
from cardtable.identity.caller import Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.runtime.clock import Clock, duration, timestamp
from cardtable.tables.draft import Draft
from cardtable.tables.log import Entry
from cardtable.tables.room import UNKNOWN, Room
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table, Update
from cardtable.texts import Refusal
from cardtable.v1 import views_pb2 as pb
from cardtable.v1.events_pb2 import Status
from cardtable.views.events import EventPieces
from cardtable.views.rooms import show_room
from cardtable.views.scene import Scene
from cardtable.views.version_texts import VersionTexts, texts_of, with_seat_names
from cardtable.views.viewer import Viewer
from cardtable.views.wire import framed, kept

_RESET = pb.View(reset=True).SerializeToString()
_HEARTBEAT = pb.View(heartbeat=True).SerializeToString()
_TICK_MS = 10  # how exact `serverTime` is
_MOVES_KEPT = 16
LARGEST_VIEW = 3 * 1024 * 1024
"""A view whose events would take it past this says `reset` instead, since a gRPC client takes only 4 MiB."""

_People = dict[object, tuple[Room, bytes]]


class ViewBuilder:
    def __init__(self, clock: Clock, ids: OpaqueIds) -> None:
        self._clock = clock
        self._ids = ids
        self._setups: WeakKeyDictionary[Setup, _SetupPieces] = WeakKeyDictionary()

    def viewer(self, table: Table, caller: Caller) -> Viewer:
        return Viewer.of(caller, self._ids, table.setup)

    def view(self, update: Update, caller: Caller, room: Room = UNKNOWN) -> bytes:
        """An encoded `View`. The caller's seat is looked up each time, since they may have left it."""
        return self.seen_by(update, Viewer.of(caller, self._ids, update.table.setup), room)

    def past_view(self, update: Update, present: Table, caller: Caller) -> bytes:
        """An earlier version. Someone who has given up their seat since then sees it as a stranger does."""
        setup, player_id, viewer = present.setup, caller.player_id, self.viewer(update.table, caller)
        belongs = player_id in setup.present or (player_id == setup.host_id and player_id not in setup.seat_of)
        return self.seen_by(update, viewer if belongs else viewer.as_stranger())

    def seen_by(self, update: Update, viewer: Viewer, room: Room = UNKNOWN) -> bytes:
        table = update.table
        version: _VersionPieces = table.memo.get("pieces") or self._new_version(table)
        drawn_for, people = version.people.get(viewer.kind, (None, b""))
        pieces = [
            people if drawn_for is room else version.draw_people(table, viewer, room),
            version.states.get(viewer.seat) or version.draw_state(table, viewer.seat),
            _server_time(self._clock.now_ms() // _TICK_MS),
        ]
        for entry in update.entries:
            move = version.moves.get(entry.version)
            pieces.append(move.seen_from(viewer.seat) if move else version.events(table, entry, viewer))
        if viewer.caller.language:
            pieces = version.with_texts(table, viewer, pieces)
        if update.reset:
            pieces.append(_RESET)
        if update.heartbeat:
            pieces.append(_HEARTBEAT)
        view = b"".join(pieces)
        if len(view) > LARGEST_VIEW and update.entries:
            return self.seen_by(Update(table, reset=True), viewer, room)
        return view

    def prepare(self, draft: Draft, table: Table) -> None:
        """Draw a version for its mover and all who must act, before it is stored. Rules that can't stop the commit."""
        game = draft.game
        if game.outcome and game.outcome.reason is EndReason.RULES_FAILED:
            return
        version = self._new_version(table)
        if earlier := draft.before.memo.get("pieces"):
            version.scene, earlier.scene = earlier.scene, None
        version.draw_state(table, draft.mover)
        for seat, since in enumerate(table.asked_at):
            if since and seat != draft.mover:
                version.draw_state(table, seat)

    def _new_version(self, table: Table) -> "_VersionPieces":
        setup = self._setups.get(table.setup) or self._setups.setdefault(table.setup, _SetupPieces())
        version = table.memo["pieces"] = _VersionPieces(setup.at(table))
        return version


class _SetupPieces:
    """The settings, seats and messages for each kind of viewer. They hold for as long as the standing and room do."""

    __slots__ = ("_pieces", "_standing")

    def __init__(self) -> None:
        self._standing: object = None
        self._pieces: _People = {}

    def at(self, table: Table) -> _People:
        game = table.game
        with table.setup.guard:
            standing = (*game.scores, *game.out, *map(game.team_of, game.seats))
        if standing != self._standing:
            self._standing, self._pieces = standing, {}
        return self._pieces


class _VersionPieces:
    __slots__ = ("_changes", "_heading", "_parts", "_shown", "moves", "people", "scene", "states")

    def __init__(self, people: _People) -> None:
        self.people = people
        self.states: dict[int | None, bytes] = {}
        self._parts: dict[int | None, tuple[bytes, list[bytes]]] = {}
        """Each state before it was joined: its heading, and its scene's pieces."""
        self.scene: Scene | None = None
        """It may come from the version before, and then draws only the zones that differ."""
        self._shown: object = None
        self._heading = b""
        self.moves: dict[int, EventPieces] = {}
        self._changes: dict[object, bytes] = {}

    def draw_people(self, table: Table, viewer: Viewer, room: Room) -> bytes:
        view = _settings_and_seats(table, viewer)
        show_room(view, room, viewer)
        piece = view.SerializeToString(deterministic=True)
        self.people[viewer.kind] = room, piece
        return piece

    def draw_state(self, table: Table, seat: int | None) -> bytes:
        game = table.game
        if self.scene is None or game is not self._shown:
            scene, self.scene = self.scene, None  # so that a failure leaves no half-drawn scene behind
            guard, paused = table.setup.guard, table.setup.paused
            self.scene, self._shown = scene.follow(game, paused) if scene else Scene(game, guard, paused), game
            self._heading = _heading(table)
        role = _role(seat, 0 if seat is None else table.prompts[seat])
        heading, scene_pieces = self._parts[seat] = self._heading + role, self.scene.pieces_for(seat)
        state = self.states[seat] = heading + b"".join(scene_pieces)
        return state

    def with_texts(self, table: Table, viewer: Viewer, pieces: list[bytes]) -> list[bytes]:
        """A narrator that fails is logged, and the view goes without words, since its move may be made already."""
        (people, _, time, *events), (heading, scene) = pieces, self._parts[viewer.seat]
        with suppress(Refusal), table.setup.guard:
            texts = VersionTexts.of(table, viewer.caller.language)
            people, state = with_seat_names(people, viewer.caller.language), texts.state(table, viewer.seat, scene)
            return [people, heading, state, time, *map(texts.events, events)]
        return pieces

    def events(self, table: Table, entry: Entry, viewer: Viewer) -> bytes:
        """The events of the last few versions are kept, which is what most viewers need."""
        if table.version - entry.version >= _MOVES_KEPT:
            return encoded_events(entry, viewer)
        if not entry.changes:
            move = self.moves[entry.version] = EventPieces(table.setup.rules, entry.version, entry.events)
            return move.seen_from(viewer.seat)
        if (key := (entry.version, viewer.kind, viewer.seat)) not in self._changes:
            self._changes[key] = encoded_events(entry, viewer)
        return self._changes[key]


def told_events(table: Table, entry: Entry, viewer: Viewer) -> bytes:
    """With their sentences, if the viewer asked for texts."""
    events = encoded_events(entry, viewer)
    if viewer.caller.language:
        with suppress(Refusal), table.setup.guard:
            return texts_of(table.setup, viewer.caller.language).events(events)
    return events


def encoded_events(entry: Entry, viewer: Viewer) -> bytes:
    """A piece of a `View`. A move's events name no player and no other table."""
    events = list(map(viewer.event, entry.events)) if entry.changes else entry.events
    return EventPieces(viewer.setup.rules, entry.version, events).seen_from(viewer.seat)


def _settings_and_seats(table: Table, viewer: Viewer) -> pb.View:
    setup, stored = table.setup, table.setup.stored
    return pb.View(
        table_id=stored.id,
        game=stored.game,
        host_id=viewer.player_id(stored.host_id),
        seats=viewer.seats(table.game),
        options=stored.options,
        commitment=commitment(stored.seed),
        practice=stored.HasField("practice"),
        invite_code=viewer.invite_code(),
        public=stored.public,
        hints=setup.allows_hints,
        start_mode=stored.start_mode,
        preset=stored.preset,
        labels=viewer.labels(),
        turn_timeout=duration(setup.turn_timeout) if setup.turn_timeout else None,
        on_timeout=stored.on_timeout,
        bot_delay=duration(setup.bot_delay),
        next_table_id=setup.moved_to(viewer.caller.player_id) or viewer.rematch_id(stored.next_table_id),
        result=viewer.result(),
        digest=stored.digest,
        rules_version=stored.rules_version,
        rules_changed=not setup.playable,
        paused=stored.paused,
        rematch_of=viewer.rematch_id(stored.rematch_of),
        origin=stored.origin,
        minds_absence=setup.minds_absence,
        no_rematch=stored.no_rematch,
        rated=setup.rated,
    )


def _heading(table: Table) -> bytes:
    heading = _version(table.version, table.status) + framed(pb.View.STAMP_FIELD_NUMBER, hexlify(table.stamp))
    if table.setup.turn_timeout and (deadlines := [at for at in map(table.deadline, table.game.seats) if at]):
        heading += pb.View(deadline=timestamp(min(deadlines))).SerializeToString()
    return heading


@kept
def _version(version: int, status: Status) -> bytes:
    return pb.View(version=version, status=status).SerializeToString()


@kept
def _role(seat: int | None, prompt: int) -> bytes:
    role = pb.ROLE_SPECTATOR if seat is None else pb.ROLE_PLAYER
    return pb.View(role=role, seat=seat, prompt=prompt).SerializeToString()


@lru_cache(1)
def _server_time(ticks: int) -> bytes:
    return pb.View(server_time=timestamp(ticks * _TICK_MS)).SerializeToString()
