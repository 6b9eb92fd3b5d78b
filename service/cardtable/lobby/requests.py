"""From a request for a table to its setup: every check, and every default."""

import base64
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256

from google.protobuf.message import Message

from cardtable.engine import Game, Refusal
from cardtable.engine.game import options_type
from cardtable.engine.options import json_name
from cardtable.engine.schema import options_message, plain_options
from cardtable.engine.shuffle import seed_from_text
from cardtable.games.registry import find_game
from cardtable.identity.caller import ANYONE, BACKEND_ID, Caller, clean_name
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.lobby import deals
from cardtable.lobby.queues import public_queue
from cardtable.players.rated_tables import mark_rated
from cardtable.players.reasons import RATED_NEEDS_BACKEND
from cardtable.records.opening import first_dealer
from cardtable.tables.absence import taken_up
from cardtable.tables.draft import lobby_ms
from cardtable.tables.marks import ERASED
from cardtable.tables.reasons import FIELDS_CONFLICT, MISSING_FIELD
from cardtable.tables.settings import LONGEST_TIMEOUT
from cardtable.tables.setup import Setup, lobby_prefix
from cardtable.tables.table import SET_IN_PLAY
from cardtable.texts.cleaning import clean_text
from cardtable.texts.fields import milliseconds, within
from cardtable.texts.reasons import INVALID_FIELD, TOO_LARGE
from cardtable.v1 import views_pb2 as pb
from cardtable.v1.records_pb2 import Practice
from cardtable.v1.service_pb2 import CreateTableRequest, FindTableRequest
from cardtable.v1.storage_pb2 import StoredSeat, StoredSetup

BOT_DELAY_MS = 1000
PUBLIC_TIMEOUT_MS = 60_000
LONGEST_BOT_DELAY = 60
MAX_LABELS, MAX_LABEL_KEY, MAX_LABEL_VALUE = 32, 64, 256
MAX_LABEL_BYTES = MAX_LABELS * (MAX_LABEL_KEY + MAX_LABEL_VALUE)
"""Of all keys and values together, in UTF-8. Labels are stored again with every move."""
MAX_PRACTICE_TEXT, MAX_PRACTICE_MOVES = 2000, 1000
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"  # none that is easily taken for another


def new_table_id() -> str:
    return _as_id(os.urandom(15))


def plan(caller: Caller, request: CreateTableRequest, now: int, ids: OpaqueIds) -> StoredSetup:
    if not request.game.strip():
        raise MISSING_FIELD(field="game")
    rules = find_game(request.game)
    _check_enums(request, "")
    _check_labels(request)
    bot_level = request.bot_level or pb.BOT_LEVEL_NORMAL
    count = _seat_count(rules, request)
    options = rules.resolve_options(count, plain_options(rules, request.options), request.preset)
    if options.endless and request.public:  # nobody may end a public table
        raise FIELDS_CONFLICT(fields=["public", "options (endless play)"])
    timeout = milliseconds("turnTimeout", request.turn_timeout, LONGEST_TIMEOUT)
    bot_delay = milliseconds("botDelay", request.bot_delay, LONGEST_BOT_DELAY)
    aliases: dict[str, str] = {}
    if request.seat_plan:
        seats, aliases = _planned_seats(caller, request, ids)
    else:
        seats = _plain_seats(caller, request, count, bot_level)
    stored = StoredSetup(
        id=new_table_id(),
        game=rules.id,
        rules_version=rules.rules_version,
        options=options_message(rules, options.plain()),
        preset=rules.preset_id(request.preset),
        host_id=caller.player_id,
        invited=[seat.player_id for seat in seats if seat.player_id],
        public=request.public,
        hints=request.hints if request.HasField("hints") else None,
        start_mode=request.start_mode or pb.START_MODE_AUTO,
        shuffle_seats=request.shuffle_seats,
        labels=request.labels,
        chat=request.chat,
        turn_timeout_ms=timeout or (PUBLIC_TIMEOUT_MS if request.public else 0),
        on_timeout=request.on_timeout or pb.ON_TIMEOUT_BOT,
        bot_delay_ms=bot_delay if request.HasField("bot_delay") else BOT_DELAY_MS,
        bot_level=bot_level,
        seats=seats,
        aliases=aliases,
        first_dealer=count - 1,
        origin=pb.ORIGIN_BACKEND if caller.backend else pb.ORIGIN_PLAYER,
        by_backend=caller.backend,
        minds_absence=request.minds_absence,
        no_rematch=request.no_rematch,
    )
    if request.public:
        stored.lobby_prefix = public_queue(lobby_prefix(rules, count, options), stored.turn_timeout_ms)
    if request.HasField("practice"):
        if request.public:
            raise FIELDS_CONFLICT(fields=["practice", "public"])
        stored.practice.CopyFrom(_practice(request.practice))
    if request.rated:
        if not caller.backend:
            raise RATED_NEEDS_BACKEND()
        mark_rated(stored)
    _made_by(caller, stored, now)
    if request.HasField("deal"):
        deals.seal(caller, request.deal, stored, ids)
    return stored


def _practice(asked: Practice) -> Practice:
    """A record's moves may be given as they are. Only their seats and words are kept."""
    practice = Practice(seed=asked.seed, hands=asked.hands, stock=asked.stock)
    if practice.ByteSize() > MAX_PRACTICE_TEXT:
        raise TOO_LARGE(field="practice", limit=MAX_PRACTICE_TEXT)
    if len(asked.moves) > MAX_PRACTICE_MOVES:
        raise TOO_LARGE(field="practice.moves", limit=MAX_PRACTICE_MOVES)
    for move in asked.moves:
        practice.moves.add(seat=move.seat if move.HasField("seat") else None, text=" ".join(move.text.split()))
    return practice


def plan_match(caller: Caller, request: FindTableRequest, now: int, ids: OpaqueIds) -> StoredSetup:
    """The table that FindTable makes if it finds none."""
    seats = request.seats if request.HasField("seats") else None
    asked = CreateTableRequest(game=request.game, preset=request.preset, seats=seats, public=True)
    asked.turn_timeout.CopyFrom(request.turn_timeout)
    stored = plan(caller, asked, now, ids)
    stored.matched, stored.origin = True, pb.ORIGIN_MATCH
    stored.seekers.append(caller.player_id)
    if request.rated:
        if request.HasField("fill_with_bots_after"):
            raise FIELDS_CONFLICT(fields=["rated", "fillWithBotsAfter"])
        mark_rated(stored)
        stored.shuffle_seats = True  # so that friends can't pick their teams
    if request.HasField("fill_with_bots_after"):
        longest = lobby_ms(stored.turn_timeout_ms) // 1000
        stored.fill_at = now + milliseconds("fillWithBotsAfter", request.fill_with_bots_after, longest)
        stored.seats[0].fill_at = stored.fill_at
    return stored


def plan_rematch(caller: Caller, finished: Setup, now: int) -> StoredSetup:
    """The same people, under the present rules. Its id follows from the old table, so all who ask make the same one."""
    old, stored = finished.stored, finished.copy()
    for name in (
        "entropy",
        "entropy_from",
        "fill_at",
        "rated",
        "leavers",
        "no_gain",
        "reveal_at",
        "fence",
        *SET_IN_PLAY,
    ):
        stored.ClearField(name)
    stored.id = _as_id(sha256(f"rematch {old.id} {old.invite_code}".encode() + old.seed).digest()[:15])
    stored.origin, stored.rematch_of = pb.ORIGIN_REMATCH, old.id
    del stored.seekers[:]
    _take_present_rules(stored)
    for seat in stored.seats:
        seat.ClearField("replaced")
        if seat.player_id.startswith(ERASED):
            seat.CopyFrom(StoredSeat(bot_level=stored.bot_level))
        elif seat.player_id:
            seat.CopyFrom(_seat_in_rematch(caller, seat))
    if caller.player_id != BACKEND_ID:
        _make_a_players_own(caller, stored)
    _made_by(caller, stored, now)
    if old.practice.moves:  # they fit only the same deal, so this is the same lesson again
        stored.seed = old.seed
    else:
        stored.first_dealer = (first_dealer(old) + 1) % len(old.seats)
    return stored


def _seat_in_rematch(caller: Caller, old: StoredSeat) -> StoredSeat:
    """A person may have another name by now. For one who had left, a bot goes on playing until they come back."""
    name = clean_text(old.display_name)
    seat = StoredSeat(player_id=old.player_id, display_name=name, left=old.left, provisional_name=True)
    seat.unconfirmed = caller.player_id != BACKEND_ID
    return taken_up(seat, caller) if seat.player_id == caller.player_id else seat


def _make_a_players_own(caller: Caller, stored: StoredSetup) -> None:
    """A player's rematch must not pass for a table of the backend's, whose results it may act on."""
    if stored.by_backend:
        stored.labels.clear()
        stored.by_backend = False
    if stored.host_id == BACKEND_ID or stored.host_left:
        stored.host_id, stored.host_left = caller.player_id, False


def _take_present_rules(stored: StoredSetup) -> None:
    """An option or a value that the game no longer has gives way to the default."""
    rules, kept = find_game(stored.game), {}
    for name, value in plain_options(rules, stored.options).items():
        with suppress(Refusal):
            options_type(rules)().updated({name: value})
            kept[name] = value
    options = rules.resolve_options(len(stored.seats), kept)
    stored.rules_version = rules.rules_version
    stored.options.CopyFrom(options_message(rules, options.plain()))
    stored.preset = stored.preset if stored.preset in rules.presets else ""
    if stored.public:
        stored.lobby_prefix = public_queue(lobby_prefix(rules, len(stored.seats), options), stored.turn_timeout_ms)


def _as_id(raw: bytes) -> str:
    return base64.b32encode(raw).decode().lower()


def _made_by(caller: Caller, stored: StoredSetup, now: int) -> None:
    """Fill in what each new table has of its own."""
    stored.seed = seed_from_text(stored.practice.seed) if stored.practice.seed else os.urandom(32)
    stored.invite_code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
    stored.created_at = now
    stored.counted_for[:] = [] if caller.backend else [caller.player_id]


def _seat_count(rules: type[Game], request: CreateTableRequest) -> int:
    planned = len(request.seat_plan)
    if planned and (request.bots or (request.HasField("seats") and request.seats != planned)):
        raise FIELDS_CONFLICT(fields=["seatPlan", "bots" if request.bots else "seats"])
    if request.HasField("seats"):
        return request.seats
    implied = planned or len(request.practice.hands)
    return implied or min(max(rules.default_seats(), request.bots + 1), rules.max_seats)


def _plain_seats(caller: Caller, request: CreateTableRequest, count: int, level: pb.BotLevel) -> list[StoredSeat]:
    people = count - within("bots", request.bots, 0, count)
    seats = [StoredSeat() if number < people else StoredSeat(bot_level=level) for number in range(count)]
    if people:
        seats[0] = StoredSeat(player_id=caller.player_id, display_name=caller.display_name)
    return seats


def _planned_seats(
    caller: Caller, request: CreateTableRequest, ids: OpaqueIds
) -> tuple[list[StoredSeat], dict[str, str]]:
    """The seats, and the aliases of those whom others are not to see under their usual opaque ids."""
    seats: list[StoredSeat] = []
    shown: dict[str, str] = {}
    for number, wish in enumerate(request.seat_plan):
        place = f"seatPlan[{number}]."
        _check_enums(wish, place)
        seat = StoredSeat(display_name=clean_name(wish.display_name))
        if wish.player_id and wish.HasField("bot_level"):
            raise FIELDS_CONFLICT(fields=[f"{place}playerId", f"{place}botLevel"])
        if wish.player_id:
            own = wish.player_id == caller.player_id
            real = caller.player_id if own else ids.real(wish.player_id)
            alias = ids.shown_to(ANYONE, real) if own else ids.alias(caller, wish.player_id)
            if alias in shown.values():
                raise INVALID_FIELD(field=f"{place}playerId", value=wish.player_id, expected="one seat for a player")
            # Refusing two names of one user would tell that they are. So the second seats nobody, like a bad guess.
            seat.player_id = f"user:{new_table_id()}" if real in shown else real
            shown[seat.player_id] = alias
            if seat.player_id == caller.player_id:
                seat.display_name = seat.display_name or caller.display_name
            else:
                seat.unconfirmed = not caller.backend
            seat.provisional_name = seat.unconfirmed or not seat.display_name
        elif wish.HasField("bot_level"):
            seat.bot_level = wish.bot_level or request.bot_level or pb.BOT_LEVEL_NORMAL
        else:
            seat.Clear()
        seats.append(seat)
    return seats, {real: alias for real, alias in shown.items() if alias != ids.shown_to(ANYONE, real)}


def _check_enums(message: Message, place: str) -> None:
    """Over gRPC an enum may hold any number."""
    for field, value in message.ListFields():
        if field.enum_type and value not in field.enum_type.values_by_number:
            names: Iterable[str] = field.enum_type.values_by_name
            raise INVALID_FIELD(field=place + json_name(field.name), value=value, expected=list(names)[1:])


def _check_labels(request: CreateTableRequest) -> None:
    if len(request.labels) > MAX_LABELS:
        raise TOO_LARGE(field="labels", limit=MAX_LABELS)
    for key, value in request.labels.items():
        if len(key) > MAX_LABEL_KEY:
            raise TOO_LARGE(field="labels (key)", limit=MAX_LABEL_KEY)
        if len(value) > MAX_LABEL_VALUE:
            raise TOO_LARGE(field=f"labels.{key}", limit=MAX_LABEL_VALUE)
    if sum(len((key + value).encode()) for key, value in request.labels.items()) > MAX_LABEL_BYTES:
        raise TOO_LARGE(field="labels", limit=f"{MAX_LABEL_BYTES} B")
