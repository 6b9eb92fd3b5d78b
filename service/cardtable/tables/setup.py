"""The part of a table that moves do not change: its settings, its people, and at last its result."""

from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import sha256

import msgspec

from cardtable.bots import Level
from cardtable.engine import Game, Options
from cardtable.engine.reasons import RULES_CHANGED
from cardtable.engine.schema import plain_options
from cardtable.engine.vocabulary import BOT, PLAYER, seat_words
from cardtable.games.registry import find_game
from cardtable.records.replay import is_shown_out, replaced_at
from cardtable.tables.failures import RulesGuard
from cardtable.tables.log import ControlsSet
from cardtable.tables.marks import ERASED, mark
from cardtable.tables.stand_in import stand_in_for
from cardtable.texts import Refusal, Words
from cardtable.texts.cleaning import clean_text
from cardtable.v1 import events_pb2 as states
from cardtable.v1.games_pb2 import GameOptions
from cardtable.v1.storage_pb2 import StoredSeat, StoredSetup
from cardtable.v1.views_pb2 import ON_TIMEOUT_FORFEIT, Result, Seat

SLOW_MS = 600_000


class Setup:
    """A `StoredSetup`, with what follows from it worked out once. Versions share it, so only a `copy` is changed."""

    def __init__(self, stored: StoredSetup, *, playable: bool = True) -> None:
        """`playable=False` is for a table whose stored game the present rules can't read."""
        self.stored = stored
        self.encoded = stored.SerializeToString(deterministic=True)
        self.id = stored.id
        self.host_id = stored.host_id
        self.bot_delay = stored.bot_delay_ms
        self.turn_timeout = stored.turn_timeout_ms
        self.paused = stored.paused
        self.reveal_at = stored.reveal_at
        self.result: Result | None = stored.result if stored.HasField("result") else None
        options = stored.options.SerializeToString(deterministic=True)
        found = _rules(stored.game, stored.rules_version, len(stored.seats), options) if playable else None
        self.playable = found is not None
        """Whether this node has the rules that the table began under. If not, `rules` is a `StandIn`."""
        self.rules, self.options = found or (stand_in_for(stored.game, len(stored.seats)), Options())
        self.guard = RulesGuard(stored.game, stored.id)
        self.judging_guard = RulesGuard(stored.game, stored.id, may_refuse=True)
        self.player_ids = [seat.player_id for seat in stored.seats]
        self.seat_of = {player_id: number for number, player_id in enumerate(self.player_ids) if player_id}
        self.people = frozenset(p for p in (self.host_id, *self.seat_of) if p and not p.startswith(ERASED))
        self.free_seats = [n for n, seat in enumerate(stored.seats) if not seat.player_id and not seat.bot_level]
        self.bots = {
            number: Level(seat.bot_level or Level.NORMAL)
            for number, seat in enumerate(stored.seats)
            if seat.bot_level or seat.left or seat.away or number in stored.forfeits
        }
        """The seats that a bot plays, its own or a person's who has gone or is away."""
        self.present = {
            player_id: seat
            for player_id, seat in self.seat_of.items()
            if not stored.seats[seat].left and seat not in stored.forfeits
        }
        """The people who hold their seats now, also while they are away. Only they see a hand."""
        self.attended = [seat for seat in self.present.values() if seat not in self.bots]
        """The seats that a person plays."""
        self.to_take_up = {
            number
            for number, seat in enumerate(stored.seats)
            if seat.unconfirmed or seat.left or seat.away or seat.timeouts or seat.provisional_name
        }
        """The seats that change when their person next acts."""

    def copy(self) -> StoredSetup:
        return StoredSetup.FromString(self.encoded)

    def check_playable(self) -> None:
        if not self.playable:
            raise RULES_CHANGED(game=self.stored.game, version=self.stored.rules_version)

    @property
    def rated(self) -> bool:
        """Whether it is marked as rated, and has only people who agreed to it and sat there from the first move."""
        if not self.stored.rated or any(old.until_move for old in replaced_at(self.stored)):
            return False
        return not any(seat.bot_level or seat.unconfirmed for seat in self.stored.seats)

    def is_sealed(self, now: int) -> bool:
        return now < self.reveal_at

    @property
    def people_ever(self) -> frozenset[str]:
        """The table's people, and those who were replaced during play."""
        return self.people.union(old.player_id for old in replaced_at(self.stored) if old.player_id)

    @property
    def matched_by_rating(self) -> bool:
        """Whether quick match alone decides who sits here."""
        return self.stored.rated and self.stored.matched

    def moved_to(self, player_id: str) -> str:
        """The table to which a rated seeker was moved from this one, if they were."""
        moved = self.stored.moved_to
        return moved.get(self.hash_of(player_id), "") if moved else ""

    def hash_of(self, player_id: str) -> str:
        return sha256(f"{self.id} {player_id}".encode()).hexdigest()[:16]

    @property
    def allows_hints(self) -> bool:
        stored = self.stored
        return stored.hints if stored.HasField("hints") else sum(not seat.bot_level for seat in stored.seats) == 1

    @property
    def forbids_help(self) -> bool:
        """Whether a bot's move for a person costs them the win: where time forfeits, or alone and without hints."""
        return self.stored.on_timeout == ON_TIMEOUT_FORFEIT or (len(self.seat_of) == 1 and not self.allows_hints)

    @property
    def controls(self) -> ControlsSet:
        return ControlsSet(self.host_id, self.turn_timeout, self.paused)

    @property
    def slow(self) -> bool:
        """Whether a move may take over ten minutes, so that nobody is expected to stay connected."""
        return self.turn_timeout > SLOW_MS

    @property
    def minds_absence(self) -> bool:
        """Whether a person can be away. Where running out of time forfeits, the clock alone decides."""
        return (self.stored.public or self.stored.minds_absence) and self.stored.on_timeout != ON_TIMEOUT_FORFEIT

    def seat(self, number: int) -> StoredSeat:
        """A copy to change."""
        return StoredSeat.FromString(self.stored.seats[number].SerializeToString())

    def seat_state(self, number: int) -> states.SeatState:
        if number in self.stored.forfeits:
            return states.SEAT_STATE_OUT
        if number in self.free_seats:
            return states.SEAT_STATE_EMPTY
        return states.SEAT_STATE_LEFT if self.stored.seats[number].left else states.SEAT_STATE_TAKEN

    @cached_property
    def seat_by_mark(self) -> dict[str, int]:
        return {mark(player_id): seat for player_id, seat in self.seat_of.items()}

    @cached_property
    def names(self) -> list[Words]:
        """What each seat is called, in any language."""
        return [seat_words(self.seat_name(number), number) for number in range(len(self.player_ids))]

    def seat_name(self, number: int) -> str:
        seat = self.stored.seats[number]
        return "" if number in self.free_seats else shown_name(seat.display_name, number, bool(seat.bot_level))

    def seats(self, game: Game) -> list[Seat]:
        """As views and records list them."""
        with self.guard:
            teams = self.stored.teams if self.result else teams_of(game)
        return [
            Seat(
                player_id=seat.player_id,
                display_name=self.seat_name(number),
                bot=bool(seat.bot_level),
                bot_level=seat.bot_level or None,
                score=game.scores[number],
                state=states.SEAT_STATE_OUT if is_shown_out(game, number, self.result) else self.seat_state(number),
                team=teams.get(number),
                unconfirmed=seat.unconfirmed,
                away=seat.away,
                bot_played=seat.bot_played,
            )
            for number, seat in enumerate(self.stored.seats)
        ]


@lru_cache(4096)
def shown_name(stored_name: str, seat: int, bot: bool) -> str:
    """Format 1 stored names as they were typed, and its records' digests cover them. So they are cleaned here too."""
    return clean_text(stored_name) or (BOT if bot else PLAYER).en.format(number=seat)


def set_controls(stored: StoredSetup, controls: ControlsSet) -> None:
    stored.host_id, stored.turn_timeout_ms, stored.paused = controls.host_id, controls.turn_timeout_ms, controls.paused


def teams_of(game: Game) -> dict[int, int]:
    return {seat: team for seat in game.seats if (team := game.team_of(seat)) is not None}


def lobby_prefix(rules: type[Game], seats: int, options: Options) -> str:
    """What the lobby entries of tables with the same game, size and rules begin with."""
    return f"{rules.id}/{seats:02}-{sha256(msgspec.json.encode(options.plain())).hexdigest()[:12]}/"


@lru_cache(1024)
def read_setup(encoded: bytes) -> Setup:
    return Setup(StoredSetup.FromString(encoded))


@lru_cache(1024)
def _rules(game: str, version: int, seats: int, options: bytes) -> tuple[type[Game], Options] | None:
    """None if this node lacks the game, that version of it, or one of the options."""
    known = GameOptions.FromString(options)
    known.DiscardUnknownFields()
    with suppress(Refusal):
        rules = find_game(game)
        if version in rules.playable_versions() and known.ByteSize() == len(options):
            return rules, rules.resolve_options(seats, plain_options(rules, known))
    return None
