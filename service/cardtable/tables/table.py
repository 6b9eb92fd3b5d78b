"""A table at one version, and its stored form."""

import logging
from collections.abc import Sequence
from enum import IntEnum
from hashlib import sha256
from random import Random
from typing import Any, Final, NamedTuple, Self

import msgspec
from msgspec.structs import replace

from cardtable.bots import Level
from cardtable.engine import Game, snapshot
from cardtable.runtime.logs import short_id
from cardtable.store import Period
from cardtable.tables.log import Checkpoint, Entry
from cardtable.tables.setup import Setup, read_setup, set_controls
from cardtable.v1.events_pb2 import STATUS_FINISHED, STATUS_PLAYING, STATUS_WAITING, Status
from cardtable.v1.storage_pb2 import StoredSetup, StoredTable

TABLE_FORMAT = 2
UNATTENDED_ROUNDS = 4
"""A table is unattended after this many moves for each seat with no person's among them."""
IDLE_MOVES = 50_000
"""A table is idle, whatever the clock says, after this many moves with no person's among them."""
SET_IN_PLAY: Final = (
    *("paused", "waited_ms", "forfeits", "tied_forfeits", "resigned"),
    *("result", "forbids_help", "digest", "seals", "label_seals", "erased", "teams", "next_table_id"),
    *("started_at", "ended_at"),
)
"""The fields of a `StoredSetup` that no table begins with."""

log = logging.getLogger(__name__)


class Job(IntEnum):
    """What a table can be due for. Of two at the same time, the earlier in this list goes first."""

    FILL = 0
    EXPIRE = 1
    INTERJECT = 2
    BOT_MOVE = 3
    TIME_OUT = 4
    PACK = 5


class Due(NamedTuple):
    at: int
    job: Job
    seat: int = 0


class SavedGame:
    """A game as its snapshot, which never changes, with a decoded copy kept at hand."""

    __slots__ = ("_decoded", "_setup", "encoded")

    def __init__(self, setup: Setup, encoded: bytes, decoded: Game | None = None) -> None:
        self.encoded = encoded
        self._setup = setup
        self._decoded = decoded

    def read(self) -> Game:
        if self._decoded is None:
            setup = self._setup
            load = snapshot.load if setup.playable else snapshot.load_without_cards
            self._decoded = load(setup.rules, len(setup.player_ids), setup.options, self.encoded)
        return self._decoded

    def take(self) -> Game:
        """A game that the caller may change. A later reader of this version decodes it again from the snapshot."""
        game, self._decoded = self.read(), None
        return game


class Table(msgspec.Struct, frozen=True, eq=False):
    """Immutable, so any number of readers may share it. A `Draft` makes the next version.

    `StoredTable` in the schemas describes the fields.
    """

    setup: Setup
    saved: SavedGame
    dealt: bool
    prompts: tuple[int, ...]
    asked_at: tuple[int, ...]
    speaks_at: tuple[int, ...]
    version: int = 0
    stamp: bytes = b""
    chain: bytes = b""
    expires_at: int = 0
    touched: int = 0
    credited_until: int = 0
    moved_at: int = 0
    packs_at: int = 0
    time_chain: bytes = b""
    packed: bytes = b""
    packed_stamp: bytes = b""
    """Packing changes the store's stamp but not the version, so viewers go on getting this one."""
    mover: int | None = None
    """Whose move made this version. It is not stored, so only what runs at the commit can rely on it."""
    memo: dict[str, Any] = {}
    """What readers have worked out from this version, kept for as long as it is."""

    @classmethod
    def of(cls, setup: Setup, game: Game, version: int = 0, stamp: bytes = b"") -> Self:
        """A table that shows this game, with nobody asked and no clock running."""
        with setup.guard:
            saved = SavedGame(setup, snapshot.save(game), game)
        none = (0,) * len(game.seats)
        return cls(setup, saved, game.round > 0, none, none, none, version, stamp)

    @classmethod
    def blank(cls, setup: Setup) -> Self:
        """Version 0 of the table that has this setup: its settings, with nobody seated yet. It is never stored."""
        stored = setup.copy()
        for seat in stored.seats:
            seat.Clear()
        for name in SET_IN_PLAY:
            stored.ClearField(name)
        with setup.judging_guard:
            game = setup.rules.set_up(len(stored.seats), setup.options, stored.rules_version)
        return cls.of(Setup(stored), game)

    @classmethod
    def decode(cls, stamp: bytes, stored: StoredTable, setup: Setup | None = None) -> Self:
        setup = setup or read_setup(stored.setup)
        saved = SavedGame(setup, stored.game)
        try:
            saved.read()
        except Exception as error:  # as when a plug-in has changed its zones or variables, but not its version
            log.error("The rules can't read a stored game", exc_info=error, extra={"table": short_id(setup.id)})
            setup = Setup(setup.stored, playable=False)
            saved = SavedGame(setup, stored.game)
        return cls.around(stamp, stored, setup, saved)

    @classmethod
    def around(cls, stamp: bytes, stored: StoredTable, setup: Setup, saved: SavedGame) -> Self:
        """A stored table whose setup and game have been read."""
        clocks = tuple(stored.prompts), tuple(stored.asked_at), tuple(stored.speaks_at)
        if not (setup.playable or setup.result):  # so nobody is asked, and nothing but expiry comes due
            clocks = ((0,) * len(stored.prompts),) * 3
        dealt = saved.read().round > 0
        times = stored.expires_at, stored.touched, stored.credited_until, stored.moved_at, stored.packs_at
        return cls(setup, saved, dealt, *clocks, stored.version, stamp, stored.chain, *times, stored.time_chain)

    def encode(self) -> bytes:
        return packed_state(self.version, self.packed) if self.packed else self.as_stored().SerializeToString()

    def as_stored(self) -> StoredTable:
        return StoredTable(
            format=TABLE_FORMAT,
            version=self.version,
            setup=self.setup.encoded,
            game=self.saved.encoded,
            prompts=self.prompts,
            asked_at=self.asked_at,
            speaks_at=self.speaks_at,
            chain=self.chain,
            expires_at=self.expires_at,
            touched=self.touched,
            credited_until=self.credited_until,
            moved_at=self.moved_at,
            packs_at=self.packs_at,
            time_chain=self.time_chain,
        )

    def checkpoint(self) -> Checkpoint:
        stored = self.setup.stored
        changed = StoredSetup(seats=stored.seats, forfeits=stored.forfeits, next_table_id=stored.next_table_id)
        return Checkpoint(self.saved.encoded, changed.SerializeToString(), self.setup.controls)

    def rewound(self, checkpoint: Checkpoint) -> Self:
        """This table as it was at one of its checkpoints, to replay from. Like `blank`, it has no result."""
        stored = self.setup.copy()
        for name in ("seats", *SET_IN_PLAY):
            stored.ClearField(name)
        stored.MergeFromString(checkpoint.setup)
        if checkpoint.controls:
            set_controls(stored, checkpoint.controls)
        setup = Setup(stored)
        with setup.guard:
            return self.of(setup, SavedGame(setup, checkpoint.game).read())

    @property
    def game(self) -> Game:
        """Only to be read, and never kept across an `await`, since a draft may `take` it meanwhile."""
        return self.saved.read()

    @property
    def shown_stamp(self) -> bytes:
        return self.packed_stamp or self.stamp

    @property
    def finished(self) -> bool:
        return self.setup.result is not None

    @property
    def waiting(self) -> bool:
        return not (self.dealt or self.finished)

    @property
    def unattended(self) -> bool:
        """Whether it plays by itself, so that its next move is no answer to a person's."""
        return not self.setup.attended or self.version - self.touched > UNATTENDED_ROUNDS * len(self.prompts)

    @property
    def status(self) -> Status:
        return STATUS_FINISHED if self.finished else STATUS_PLAYING if self.dealt else STATUS_WAITING

    @property
    def lobby_entry(self) -> str:
        """How the table is listed while strangers may join it; empty if it is not."""
        setup = self.setup
        if self.version and self.waiting and setup.stored.public and setup.free_seats:
            return f"{setup.stored.lobby_prefix}{setup.stored.created_at:013}/{setup.id}"
        return ""

    def deadline(self, seat: int) -> int | None:
        """When a person who is being waited for runs out of time."""
        on_the_clock = self.setup.turn_timeout and self.asked_at[seat] and seat not in self.setup.bots
        return self.asked_at[seat] + self.setup.turn_timeout if on_the_clock else None

    def after_outages(self, outages: Sequence[Period]) -> Self:
        """This version, with people's clocks and the idle time stopped for each outage that they were not yet."""
        if not outages or outages[-1].end <= self.credited_until:
            return self
        asked_at, expires_at = list(self.asked_at), self.expires_at
        for start, end in (outage for outage in outages if outage.end > self.credited_until):
            expires_at += max(end - max(start, self.setup.stored.created_at), 0)
            for seat in self.setup.attended:
                if asked_at[seat]:
                    asked_at[seat] += max(end - max(start, asked_at[seat]), 0)
        return replace(self, asked_at=tuple(asked_at), expires_at=expires_at, credited_until=outages[-1].end, memo={})

    @property
    def due(self) -> Due:
        """What the table needs first."""
        due: Due = self.memo.get("due") or self.memo.setdefault("due", min(self.dues()))
        return due

    def dues(self) -> list[Due]:
        if self.version - self.touched > IDLE_MOVES and not self.finished:
            return [Due(0, Job.EXPIRE)]
        setup, dues = self.setup, [Due(self.expires_at, Job.EXPIRE)]
        if self.packs_at:
            dues.append(Due(self.packs_at, Job.PACK))
        if self.waiting and setup.stored.fill_at and setup.playable:
            dues.append(Due(setup.stored.fill_at, Job.FILL))
        for seat in setup.bots:
            if self.asked_at[seat]:
                dues.append(Due(self.asked_at[seat] + self.bot_pause(seat), Job.BOT_MOVE, seat))
            elif self.speaks_at[seat]:
                dues.append(Due(self.speaks_at[seat], Job.INTERJECT, seat))
        if setup.turn_timeout:
            dues += [Due(at, Job.TIME_OUT, seat) for seat in range(len(self.asked_at)) if (at := self.deadline(seat))]
        return dues

    def bot_pause(self, seat: int) -> int:
        """It never depends on the cards. In a race it varies, as a person's does, so that no seat is always first."""
        pause = self.setup.bot_delay
        if self.setup.rules.race:
            pause = pause * (100 + hash((self.asked_at[seat], seat)) % 100) // 100
        return pause

    def bot_level(self, seat: int) -> Level:
        return self.setup.bots.get(seat, Level.NORMAL)

    def bot_randomness(self, seat: int) -> Random:
        """The same on every node, and apart from the shuffles. In a shared deal, the same moves give the same."""
        stored, moment = self.setup.stored, self.chain.hex() if self.setup.reveal_at else self.version
        return Random(sha256(f"cardtable bot {moment} {seat} {list(stored.entropy)}".encode() + stored.seed).digest())


def packed_state(version: int, packed: bytes) -> bytes:
    return StoredTable(format=TABLE_FORMAT, version=version, packed=packed).SerializeToString()


class Update(msgspec.Struct, frozen=True, gc=False):
    """What an operation or a stream gives: a table, with the log entries that are news to the caller."""

    table: Table
    entries: Sequence[Entry] = ()
    reset: bool = False
    """The table does not follow from the version that the caller had."""
    heartbeat: bool = False
