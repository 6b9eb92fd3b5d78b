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
from cardtable.runtime.wire import framed, kept
from cardtable.tables import sealing
from cardtable.tables.draft import Draft
from cardtable.tables.log import Entry
from cardtable.tables.room import UNKNOWN, Room
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table, Update
from cardtable.texts import Refusal
from cardtable.v1 import views_pb2 as pb
from cardtable.v1.events_pb2 import Status
from cardtable.views.compact import Compactor
from cardtable.views.events import EventPieces
from cardtable.views.rooms import show_room
from cardtable.views.scene import Scene, Sight, one_by_one
from cardtable.views.version_texts import VersionTexts, texts_of, with_seat_names
from cardtable.views.viewer import Viewer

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

    def viewer(self, table: Table, caller: Caller, earlier: Viewer | None = None) -> Viewer:
        """The way to a table's cards and events, so it refuses a caller who may not watch.

        A stream hands in its `earlier` viewer, which holds until the setup changes.
        """
        setup = table.setup
        if setup.reveal_at:
            sealing.check_may_watch(caller, table, self._clock.now_ms())
        return earlier if earlier and earlier.setup is setup else Viewer.of(caller, self._ids, setup)

    def summary_viewer(self, table: Table, caller: Caller) -> Viewer:
        """Only for a row of a list, or a notice. Those show no card, so nobody is refused."""
        return Viewer.of(caller, self._ids, table.setup)

    def view(self, update: Update, caller: Caller, room: Room = UNKNOWN) -> bytes:
        """An encoded `View`. The caller's seat is looked up each time, since they may have left it."""
        return self.seen_by(update, self.viewer(update.table, caller), room)

    def past_view(self, update: Update, present: Table, caller: Caller) -> bytes:
        """An earlier version. Someone who has given up their seat since then sees it as a stranger does."""
        setup, player_id = self.viewer(present, caller).setup, caller.player_id  # the present decides who may watch
        viewer = Viewer.of(caller, self._ids, update.table.setup)
        belongs = player_id in setup.present or (player_id == setup.host_id and player_id not in setup.seat_of)
        return self.seen_by(update, viewer if belongs else viewer.as_stranger())

    def seen_by(self, update: Update, viewer: Viewer, room: Room = UNKNOWN, sent: Compactor | None = None) -> bytes:
        """With `sent`, a compact update wherever one will do."""
        table, base = update.table, sent if sent and sent.has_base and not update.reset else None
        version: _VersionPieces = table.memo.get("pieces") or self._new_version(table)
        drawn_for, people = version.people.get(viewer.kind, (None, b""))
        if drawn_for is not room:
            people = version.draw_people(table, viewer, room)
        sight = version.sights.get(viewer.seat) or version.draw_sight(table, viewer.seat)
        events, now_ms = [], self._clock.now_ms() // _TICK_MS * _TICK_MS
        for entry in update.entries:
            implied = base and entry.version == table.version and entry.time == now_ms - now_ms % 1000
            number = 0 if implied else entry.version
            move = version.moves.get(number)
            events.append(move.seen_from(viewer.seat) if move else version.events(table, entry, viewer, number))
        if viewer.caller.language:
            people, sight, events = _with_texts(table, viewer, people, sight, events)
        if base:
            pieces = base.changes(people, sight, now_ms)
            if not base.has_base:
                return self.seen_by(update, viewer, room, base)
        else:
            pieces = [people, *sight.fields, *sight.zones, *sight.legal_moves, *sight.fouls, _server_time(now_ms)]
            if sent:
                sent.start_from(people, sight, now_ms)
        pieces += version.name, *events
        if update.reset:
            pieces.append(_RESET)
        if update.heartbeat:
            pieces.append(_HEARTBEAT)
        view = b"".join(pieces)
        if len(view) > LARGEST_VIEW and update.entries:
            return self.seen_by(Update(table, reset=True), viewer, room, sent)
        return view

    def prepare(self, draft: Draft, table: Table) -> None:
        """Draw a version for its mover and all who must act, before it is stored. Rules that can't stop the commit."""
        game = draft.game
        if game.outcome and game.outcome.reason is EndReason.RULES_FAILED:
            return
        version = self._new_version(table)
        if earlier := draft.before.memo.get("pieces"):
            version.scene, earlier.scene = earlier.scene, None
        version.draw_sight(table, draft.mover)
        for seat, since in enumerate(table.asked_at):
            if since and seat != draft.mover:
                version.draw_sight(table, seat)

    def _new_version(self, table: Table) -> "_VersionPieces":
        setup = self._setups.get(table.setup) or self._setups.setdefault(table.setup, _SetupPieces())
        version = table.memo["pieces"] = _VersionPieces(table, setup.at(table))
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
    __slots__ = ("_changes", "_deadline", "_seats", "_shown", "moves", "name", "people", "scene", "sights")

    def __init__(self, table: Table, people: _People) -> None:
        self.name = _version(table.version) + framed(pb.View.STAMP_FIELD_NUMBER, hexlify(table.shown_stamp))
        self.people = people
        self._seats = b""
        """With real ids. They are listed once, since every player's view has them all."""
        self.sights: dict[int | None, Sight] = {}
        self.scene: Scene | None = None
        """It may come from the version before, and then draws only the zones that differ."""
        self._shown: object = None
        self._deadline = b""
        self.moves: dict[int, EventPieces] = {}
        self._changes: dict[object, bytes] = {}

    def draw_people(self, table: Table, viewer: Viewer, room: Room) -> bytes:
        self._seats = self._seats or pb.View(seats=table.setup.seats(table.game)).SerializeToString()
        view = _settings(table, viewer)
        view.MergeFromString(self._seats)
        viewer.mask_ids(view.seats)
        show_room(view, room, viewer)
        piece = view.SerializeToString(deterministic=True)
        self.people[viewer.kind] = room, piece
        return piece

    def draw_sight(self, table: Table, seat: int | None) -> Sight:
        game = table.game
        if self.scene is None or game is not self._shown:
            scene, self.scene = self.scene, None  # so that a failure leaves no half-drawn scene behind
            guard, paused = table.setup.guard, table.setup.paused
            self.scene, self._shown = scene.follow(game, paused) if scene else Scene(game, guard, paused), game
            self._deadline = _deadline(table) if table.setup.turn_timeout else b""
        sight = self.sights[seat] = self.scene.sight(seat)
        sight.fields += self._deadline, *_role(table.status, seat), _prompt(0 if seat is None else table.prompts[seat])
        return sight

    def events(self, table: Table, entry: Entry, viewer: Viewer, number: int) -> bytes:
        """`number` is their version, or 0 to leave that and their time out. The latest are kept for other viewers."""
        if table.version - entry.version >= _MOVES_KEPT:
            return _encoded_events(entry, viewer, number)
        if not entry.changes:
            move = self.moves[number] = EventPieces(table.setup.rules, number, entry.events, number and entry.time)
            return move.seen_from(viewer.seat)
        if (key := (number, viewer.kind, viewer.seat)) not in self._changes:
            self._changes[key] = _encoded_events(entry, viewer, number)
        return self._changes[key]


def _with_texts(
    table: Table, viewer: Viewer, people: bytes, sight: Sight, events: list[bytes]
) -> tuple[bytes, Sight, list[bytes]]:
    """A narrator that fails is logged, and the view goes without words, since its move may be made already."""
    with suppress(Refusal), table.setup.guard:
        texts = VersionTexts.of(table, viewer.caller.language)
        named = with_seat_names(people, viewer.caller.language)
        return named, texts.sight(table, viewer.seat, sight), [*map(texts.events, events)]
    return people, sight, events


def told_events(table: Table, entry: Entry, viewer: Viewer) -> bytes:
    """With their sentences, if the viewer asked for texts."""
    events = _encoded_events(entry, viewer, entry.version)
    if viewer.caller.language:
        with suppress(Refusal), table.setup.guard:
            return texts_of(table.setup, viewer.caller.language).events(events)
    return events


def _encoded_events(entry: Entry, viewer: Viewer, number: int) -> bytes:
    """A piece of a `View`. A move's events name no player and no other table."""
    events = list(map(viewer.event, entry.events)) if entry.changes else entry.events
    return EventPieces(viewer.setup.rules, number, events, number and entry.time).seen_from(viewer.seat)


def _settings(table: Table, viewer: Viewer) -> pb.View:
    setup, stored = table.setup, table.setup.stored
    return pb.View(
        table_id=stored.id,
        game=stored.game,
        host_id=viewer.player_id(stored.host_id),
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
        reveal_time=timestamp(setup.reveal_at or None),
    )


def _deadline(table: Table) -> bytes:
    deadlines = [at for at in map(table.deadline, table.game.seats) if at]
    return pb.View(deadline=timestamp(min(deadlines))).SerializeToString() if deadlines else b""


@kept
def _version(version: int) -> bytes:
    return pb.View(version=version).SerializeToString()


@kept
def _role(status: Status, seat: int | None) -> tuple[bytes, ...]:
    return one_by_one(status=status, role=pb.ROLE_SPECTATOR if seat is None else pb.ROLE_PLAYER, seat=seat)


@kept
def _prompt(prompt: int) -> bytes:
    return pb.View(prompt=prompt).SerializeToString()


@lru_cache(1)
def _server_time(now_ms: int) -> bytes:
    return pb.View(server_time=timestamp(now_ms)).SerializeToString()
