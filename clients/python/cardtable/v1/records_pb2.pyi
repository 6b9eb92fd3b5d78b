import datetime

from cardtable.v1 import games_pb2 as _games_pb2
from cardtable.v1 import views_pb2 as _views_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Record(_message.Message):
    __slots__ = ("format", "table_id", "game", "rules_version", "options", "seed", "commitment", "entropy", "practice", "seats", "moves", "forfeits", "result", "digest", "labels", "entropy_givers", "seals", "shuffle_seats", "first_dealer", "tied_forfeits", "forbids_help", "erased", "label_seals", "start_time", "end_time", "reveal_time", "replaced")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class LabelSealsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Seal
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Seal, _Mapping]] = ...) -> None: ...
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    ENTROPY_FIELD_NUMBER: _ClassVar[int]
    PRACTICE_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    FORFEITS_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    ENTROPY_GIVERS_FIELD_NUMBER: _ClassVar[int]
    SEALS_FIELD_NUMBER: _ClassVar[int]
    SHUFFLE_SEATS_FIELD_NUMBER: _ClassVar[int]
    FIRST_DEALER_FIELD_NUMBER: _ClassVar[int]
    TIED_FORFEITS_FIELD_NUMBER: _ClassVar[int]
    FORBIDS_HELP_FIELD_NUMBER: _ClassVar[int]
    ERASED_FIELD_NUMBER: _ClassVar[int]
    LABEL_SEALS_FIELD_NUMBER: _ClassVar[int]
    START_TIME_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    REVEAL_TIME_FIELD_NUMBER: _ClassVar[int]
    REPLACED_FIELD_NUMBER: _ClassVar[int]
    format: int
    table_id: str
    game: str
    rules_version: int
    options: _games_pb2.GameOptions
    seed: str
    commitment: str
    entropy: _containers.RepeatedScalarFieldContainer[str]
    practice: Practice
    seats: _containers.RepeatedCompositeFieldContainer[_views_pb2.Seat]
    moves: _containers.RepeatedCompositeFieldContainer[RecordedMove]
    forfeits: _containers.RepeatedScalarFieldContainer[int]
    result: _views_pb2.Result
    digest: str
    labels: _containers.ScalarMap[str, str]
    entropy_givers: _containers.RepeatedCompositeFieldContainer[EntropyGiver]
    seals: _containers.RepeatedCompositeFieldContainer[SeatSeals]
    shuffle_seats: bool
    first_dealer: int
    tied_forfeits: _containers.RepeatedScalarFieldContainer[int]
    forbids_help: bool
    erased: bool
    label_seals: _containers.MessageMap[str, Seal]
    start_time: _timestamp_pb2.Timestamp
    end_time: _timestamp_pb2.Timestamp
    reveal_time: _timestamp_pb2.Timestamp
    replaced: _containers.RepeatedCompositeFieldContainer[Replaced]
    def __init__(self, format: _Optional[int] = ..., table_id: _Optional[str] = ..., game: _Optional[str] = ..., rules_version: _Optional[int] = ..., options: _Optional[_Union[_games_pb2.GameOptions, _Mapping]] = ..., seed: _Optional[str] = ..., commitment: _Optional[str] = ..., entropy: _Optional[_Iterable[str]] = ..., practice: _Optional[_Union[Practice, _Mapping]] = ..., seats: _Optional[_Iterable[_Union[_views_pb2.Seat, _Mapping]]] = ..., moves: _Optional[_Iterable[_Union[RecordedMove, _Mapping]]] = ..., forfeits: _Optional[_Iterable[int]] = ..., result: _Optional[_Union[_views_pb2.Result, _Mapping]] = ..., digest: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ..., entropy_givers: _Optional[_Iterable[_Union[EntropyGiver, _Mapping]]] = ..., seals: _Optional[_Iterable[_Union[SeatSeals, _Mapping]]] = ..., shuffle_seats: _Optional[bool] = ..., first_dealer: _Optional[int] = ..., tied_forfeits: _Optional[_Iterable[int]] = ..., forbids_help: _Optional[bool] = ..., erased: _Optional[bool] = ..., label_seals: _Optional[_Mapping[str, Seal]] = ..., start_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., end_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., reveal_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., replaced: _Optional[_Iterable[_Union[Replaced, _Mapping]]] = ...) -> None: ...

class Replaced(_message.Message):
    __slots__ = ("seat", "player_id", "display_name", "bot_level", "until_move", "time", "seals")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_LEVEL_FIELD_NUMBER: _ClassVar[int]
    UNTIL_MOVE_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    SEALS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    player_id: str
    display_name: str
    bot_level: _views_pb2.BotLevel
    until_move: int
    time: _timestamp_pb2.Timestamp
    seals: SeatSeals
    def __init__(self, seat: _Optional[int] = ..., player_id: _Optional[str] = ..., display_name: _Optional[str] = ..., bot_level: _Optional[_Union[_views_pb2.BotLevel, str]] = ..., until_move: _Optional[int] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., seals: _Optional[_Union[SeatSeals, _Mapping]] = ...) -> None: ...

class EntropyGiver(_message.Message):
    __slots__ = ("seat", "host")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    seat: int
    host: bool
    def __init__(self, seat: _Optional[int] = ..., host: _Optional[bool] = ...) -> None: ...

class SeatSeals(_message.Message):
    __slots__ = ("player_id", "display_name")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    player_id: Seal
    display_name: Seal
    def __init__(self, player_id: _Optional[_Union[Seal, _Mapping]] = ..., display_name: _Optional[_Union[Seal, _Mapping]] = ...) -> None: ...

class Seal(_message.Message):
    __slots__ = ("salt", "hash")
    SALT_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    salt: str
    hash: str
    def __init__(self, salt: _Optional[str] = ..., hash: _Optional[str] = ...) -> None: ...

class RecordedMove(_message.Message):
    __slots__ = ("seat", "text", "by_bot", "time")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    BY_BOT_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    seat: int
    text: str
    by_bot: bool
    time: _timestamp_pb2.Timestamp
    def __init__(self, seat: _Optional[int] = ..., text: _Optional[str] = ..., by_bot: _Optional[bool] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Practice(_message.Message):
    __slots__ = ("seed", "hands", "stock", "moves")
    SEED_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    STOCK_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    seed: str
    hands: _containers.RepeatedScalarFieldContainer[str]
    stock: str
    moves: _containers.RepeatedCompositeFieldContainer[RecordedMove]
    def __init__(self, seed: _Optional[str] = ..., hands: _Optional[_Iterable[str]] = ..., stock: _Optional[str] = ..., moves: _Optional[_Iterable[_Union[RecordedMove, _Mapping]]] = ...) -> None: ...
