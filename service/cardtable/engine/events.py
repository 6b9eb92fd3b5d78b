"""What happened, with who saw it. These are stored as arrays: add fields only at the end, with a default."""

import msgspec

from cardtable.engine.audience import Audience

NO_POSITION = -1


class _Event(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    pass


class MoveMade(_Event, frozen=True, tag=0):
    seat: int
    text: str
    parts_seen_by: Audience
    """Who is told the whole text. Others get it without its cards."""
    by_bot: bool = False
    sealed: bool = False
    """The move sealed a secret, so those others get only its verb."""
    timed_out: bool = False


class Moved(_Event, frozen=True, tag=1):
    source: str
    target: str
    cards: bytes
    seen_by: Audience
    stay_seen_by: Audience
    source_position: int
    target_position: int


class Shown(_Event, frozen=True, tag=2):
    zone: str
    cards: bytes
    positions: tuple[int, ...]
    seen_by: Audience
    brief: bool = False


class Hidden(_Event, frozen=True, tag=3):
    zone: str
    positions: tuple[int, ...]
    hidden_from: Audience


class Shuffled(_Event, frozen=True, tag=4):
    zone: str


class FactDeclared(_Event, frozen=True, tag=5):
    name: str
    told_to: Audience
    seat: int | None = None
    other_seat: int | None = None
    suit: int | None = None
    number: int | None = None
    cards: bytes = b""
    word: str = ""
    numbers: tuple[tuple[str, int], ...] = ()


class TrickWon(_Event, frozen=True, tag=6):
    seat: int
    cards: bytes
    played_by: tuple[int, ...]


class RoundScored(_Event, frozen=True, tag=7):
    round: int
    points: tuple[int, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]


class SeatChanged(_Event, frozen=True, tag=8):
    seat: int
    state: int
    player_id: str
    display_name: str
    bot: bool
    unconfirmed: bool = False
    away: bool = False
    resigned: bool = False


class TableChanged(_Event, frozen=True, tag=9):
    status: int
    next_table_id: str = ""


class Sealed(_Event, frozen=True, tag=10):
    name: str
    seat: int | None
    value_seen_by: Audience


class PauseChanged(_Event, frozen=True, tag=11):
    paused: bool


class TimerChanged(_Event, frozen=True, tag=12):
    turn_timeout_ms: int


Event = (
    MoveMade
    | Moved
    | Shown
    | Hidden
    | Shuffled
    | FactDeclared
    | TrickWon
    | RoundScored
    | SeatChanged
    | TableChanged
    | Sealed
    | PauseChanged
    | TimerChanged
)
