import datetime

from cardtable.v1 import actions_pb2 as _actions_pb2
from cardtable.v1 import cards_pb2 as _cards_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SeatState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SEAT_STATE_UNSPECIFIED: _ClassVar[SeatState]
    SEAT_STATE_EMPTY: _ClassVar[SeatState]
    SEAT_STATE_TAKEN: _ClassVar[SeatState]
    SEAT_STATE_LEFT: _ClassVar[SeatState]
    SEAT_STATE_OUT: _ClassVar[SeatState]

class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STATUS_UNSPECIFIED: _ClassVar[Status]
    STATUS_WAITING: _ClassVar[Status]
    STATUS_PLAYING: _ClassVar[Status]
    STATUS_FINISHED: _ClassVar[Status]
SEAT_STATE_UNSPECIFIED: SeatState
SEAT_STATE_EMPTY: SeatState
SEAT_STATE_TAKEN: SeatState
SEAT_STATE_LEFT: SeatState
SEAT_STATE_OUT: SeatState
STATUS_UNSPECIFIED: Status
STATUS_WAITING: Status
STATUS_PLAYING: Status
STATUS_FINISHED: Status

class Event(_message.Message):
    __slots__ = ("version", "move_made", "cards_moved", "cards_shown", "cards_hidden", "cards_shuffled", "fact_declared", "trick_won", "round_scored", "seat_changed", "table_changed", "clock_changed", "time", "sentence", "cry")
    VERSION_FIELD_NUMBER: _ClassVar[int]
    MOVE_MADE_FIELD_NUMBER: _ClassVar[int]
    CARDS_MOVED_FIELD_NUMBER: _ClassVar[int]
    CARDS_SHOWN_FIELD_NUMBER: _ClassVar[int]
    CARDS_HIDDEN_FIELD_NUMBER: _ClassVar[int]
    CARDS_SHUFFLED_FIELD_NUMBER: _ClassVar[int]
    FACT_DECLARED_FIELD_NUMBER: _ClassVar[int]
    TRICK_WON_FIELD_NUMBER: _ClassVar[int]
    ROUND_SCORED_FIELD_NUMBER: _ClassVar[int]
    SEAT_CHANGED_FIELD_NUMBER: _ClassVar[int]
    TABLE_CHANGED_FIELD_NUMBER: _ClassVar[int]
    CLOCK_CHANGED_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_FIELD_NUMBER: _ClassVar[int]
    CRY_FIELD_NUMBER: _ClassVar[int]
    version: int
    move_made: MoveMade
    cards_moved: CardsMoved
    cards_shown: CardsShown
    cards_hidden: CardsHidden
    cards_shuffled: CardsShuffled
    fact_declared: FactDeclared
    trick_won: TrickWon
    round_scored: RoundScored
    seat_changed: SeatChanged
    table_changed: TableChanged
    clock_changed: ClockChanged
    time: _timestamp_pb2.Timestamp
    sentence: str
    cry: str
    def __init__(self, version: _Optional[int] = ..., move_made: _Optional[_Union[MoveMade, _Mapping]] = ..., cards_moved: _Optional[_Union[CardsMoved, _Mapping]] = ..., cards_shown: _Optional[_Union[CardsShown, _Mapping]] = ..., cards_hidden: _Optional[_Union[CardsHidden, _Mapping]] = ..., cards_shuffled: _Optional[_Union[CardsShuffled, _Mapping]] = ..., fact_declared: _Optional[_Union[FactDeclared, _Mapping]] = ..., trick_won: _Optional[_Union[TrickWon, _Mapping]] = ..., round_scored: _Optional[_Union[RoundScored, _Mapping]] = ..., seat_changed: _Optional[_Union[SeatChanged, _Mapping]] = ..., table_changed: _Optional[_Union[TableChanged, _Mapping]] = ..., clock_changed: _Optional[_Union[ClockChanged, _Mapping]] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., sentence: _Optional[str] = ..., cry: _Optional[str] = ...) -> None: ...

class MoveMade(_message.Message):
    __slots__ = ("seat", "text", "action", "by_bot", "timed_out")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    BY_BOT_FIELD_NUMBER: _ClassVar[int]
    TIMED_OUT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    text: str
    action: _actions_pb2.Action
    by_bot: bool
    timed_out: bool
    def __init__(self, seat: _Optional[int] = ..., text: _Optional[str] = ..., action: _Optional[_Union[_actions_pb2.Action, _Mapping]] = ..., by_bot: _Optional[bool] = ..., timed_out: _Optional[bool] = ...) -> None: ...

class CardsMoved(_message.Message):
    __slots__ = ("to", "count", "cards", "from_position", "to_position", "face_down")
    FROM_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    FROM_POSITION_FIELD_NUMBER: _ClassVar[int]
    TO_POSITION_FIELD_NUMBER: _ClassVar[int]
    FACE_DOWN_FIELD_NUMBER: _ClassVar[int]
    to: str
    count: int
    cards: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
    from_position: int
    to_position: int
    face_down: bool
    def __init__(self, to: _Optional[str] = ..., count: _Optional[int] = ..., cards: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ..., from_position: _Optional[int] = ..., to_position: _Optional[int] = ..., face_down: _Optional[bool] = ..., **kwargs) -> None: ...

class CardsShown(_message.Message):
    __slots__ = ("zone", "cards", "positions", "brief")
    ZONE_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    BRIEF_FIELD_NUMBER: _ClassVar[int]
    zone: str
    cards: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
    positions: _containers.RepeatedScalarFieldContainer[int]
    brief: bool
    def __init__(self, zone: _Optional[str] = ..., cards: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ..., positions: _Optional[_Iterable[int]] = ..., brief: _Optional[bool] = ...) -> None: ...

class CardsHidden(_message.Message):
    __slots__ = ("zone", "positions")
    ZONE_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    zone: str
    positions: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, zone: _Optional[str] = ..., positions: _Optional[_Iterable[int]] = ...) -> None: ...

class CardsShuffled(_message.Message):
    __slots__ = ("zone",)
    ZONE_FIELD_NUMBER: _ClassVar[int]
    zone: str
    def __init__(self, zone: _Optional[str] = ...) -> None: ...

class FactDeclared(_message.Message):
    __slots__ = ("name", "seat", "other_seat", "suit", "number", "cards", "word", "numbers")
    class NumbersEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    OTHER_SEAT_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    NUMBERS_FIELD_NUMBER: _ClassVar[int]
    name: str
    seat: int
    other_seat: int
    suit: _cards_pb2.Suit
    number: int
    cards: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
    word: str
    numbers: _containers.ScalarMap[str, int]
    def __init__(self, name: _Optional[str] = ..., seat: _Optional[int] = ..., other_seat: _Optional[int] = ..., suit: _Optional[_Union[_cards_pb2.Suit, str]] = ..., number: _Optional[int] = ..., cards: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ..., word: _Optional[str] = ..., numbers: _Optional[_Mapping[str, int]] = ...) -> None: ...

class TrickWon(_message.Message):
    __slots__ = ("seat", "cards", "played_by")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    PLAYED_BY_FIELD_NUMBER: _ClassVar[int]
    seat: int
    cards: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
    played_by: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, seat: _Optional[int] = ..., cards: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ..., played_by: _Optional[_Iterable[int]] = ...) -> None: ...

class RoundScored(_message.Message):
    __slots__ = ("round", "points", "totals", "winners")
    ROUND_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    TOTALS_FIELD_NUMBER: _ClassVar[int]
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    round: int
    points: _containers.RepeatedScalarFieldContainer[int]
    totals: _containers.RepeatedScalarFieldContainer[int]
    winners: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, round: _Optional[int] = ..., points: _Optional[_Iterable[int]] = ..., totals: _Optional[_Iterable[int]] = ..., winners: _Optional[_Iterable[int]] = ...) -> None: ...

class SeatChanged(_message.Message):
    __slots__ = ("seat", "state", "player_id", "display_name", "bot", "unconfirmed", "away", "resigned")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    UNCONFIRMED_FIELD_NUMBER: _ClassVar[int]
    AWAY_FIELD_NUMBER: _ClassVar[int]
    RESIGNED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    state: SeatState
    player_id: str
    display_name: str
    bot: bool
    unconfirmed: bool
    away: bool
    resigned: bool
    def __init__(self, seat: _Optional[int] = ..., state: _Optional[_Union[SeatState, str]] = ..., player_id: _Optional[str] = ..., display_name: _Optional[str] = ..., bot: _Optional[bool] = ..., unconfirmed: _Optional[bool] = ..., away: _Optional[bool] = ..., resigned: _Optional[bool] = ...) -> None: ...

class ClockChanged(_message.Message):
    __slots__ = ("paused", "turn_timeout")
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    TURN_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    paused: bool
    turn_timeout: _duration_pb2.Duration
    def __init__(self, paused: _Optional[bool] = ..., turn_timeout: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class TableChanged(_message.Message):
    __slots__ = ("status", "next_table_id")
    STATUS_FIELD_NUMBER: _ClassVar[int]
    NEXT_TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    status: Status
    next_table_id: str
    def __init__(self, status: _Optional[_Union[Status, str]] = ..., next_table_id: _Optional[str] = ...) -> None: ...
