import datetime

from cardtable.v1 import actions_pb2 as _actions_pb2
from cardtable.v1 import admin_pb2 as _admin_pb2
from cardtable.v1 import chat_pb2 as _chat_pb2
from cardtable.v1 import events_pb2 as _events_pb2
from cardtable.v1 import games_pb2 as _games_pb2
from cardtable.v1 import players_pb2 as _players_pb2
from cardtable.v1 import privacy_pb2 as _privacy_pb2
from cardtable.v1 import records_pb2 as _records_pb2
from cardtable.v1 import routes_pb2 as _routes_pb2
from cardtable.v1 import views_pb2 as _views_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class NoticeKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    NOTICE_KIND_UNSPECIFIED: _ClassVar[NoticeKind]
    NOTICE_KIND_STARTED: _ClassVar[NoticeKind]
    NOTICE_KIND_YOUR_TURN: _ClassVar[NoticeKind]
    NOTICE_KIND_FINISHED: _ClassVar[NoticeKind]
    NOTICE_KIND_REMATCH: _ClassVar[NoticeKind]
    NOTICE_KIND_HEARTBEAT: _ClassVar[NoticeKind]
NOTICE_KIND_UNSPECIFIED: NoticeKind
NOTICE_KIND_STARTED: NoticeKind
NOTICE_KIND_YOUR_TURN: NoticeKind
NOTICE_KIND_FINISHED: NoticeKind
NOTICE_KIND_REMATCH: NoticeKind
NOTICE_KIND_HEARTBEAT: NoticeKind

class CreatePlayerRequest(_message.Message):
    __slots__ = ("display_name",)
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    display_name: str
    def __init__(self, display_name: _Optional[str] = ...) -> None: ...

class RenewTokenRequest(_message.Message):
    __slots__ = ("display_name",)
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    display_name: str
    def __init__(self, display_name: _Optional[str] = ...) -> None: ...

class Player(_message.Message):
    __slots__ = ("player_id", "token", "display_name", "expire_time")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    token: str
    display_name: str
    expire_time: _timestamp_pb2.Timestamp
    def __init__(self, player_id: _Optional[str] = ..., token: _Optional[str] = ..., display_name: _Optional[str] = ..., expire_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class CreateTicketRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Ticket(_message.Message):
    __slots__ = ("ticket", "expire_time")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    EXPIRE_TIME_FIELD_NUMBER: _ClassVar[int]
    ticket: str
    expire_time: _timestamp_pb2.Timestamp
    def __init__(self, ticket: _Optional[str] = ..., expire_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ListGamesRequest(_message.Message):
    __slots__ = ("texts",)
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    texts: bool
    def __init__(self, texts: _Optional[bool] = ...) -> None: ...

class ListGamesResponse(_message.Message):
    __slots__ = ("games",)
    GAMES_FIELD_NUMBER: _ClassVar[int]
    games: _containers.RepeatedCompositeFieldContainer[_games_pb2.Game]
    def __init__(self, games: _Optional[_Iterable[_Union[_games_pb2.Game, _Mapping]]] = ...) -> None: ...

class GetGameRequest(_message.Message):
    __slots__ = ("game", "texts")
    GAME_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    game: str
    texts: bool
    def __init__(self, game: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class CreateTableRequest(_message.Message):
    __slots__ = ("game", "seats", "bots", "seat_plan", "start_mode", "preset", "options", "bot_level", "bot_delay", "turn_timeout", "on_timeout", "public", "hints", "shuffle_seats", "labels", "request_id", "practice", "minds_absence", "no_rematch", "rated", "deal", "chat", "texts")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    GAME_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    BOTS_FIELD_NUMBER: _ClassVar[int]
    SEAT_PLAN_FIELD_NUMBER: _ClassVar[int]
    START_MODE_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    BOT_LEVEL_FIELD_NUMBER: _ClassVar[int]
    BOT_DELAY_FIELD_NUMBER: _ClassVar[int]
    TURN_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    ON_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    SHUFFLE_SEATS_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    PRACTICE_FIELD_NUMBER: _ClassVar[int]
    MINDS_ABSENCE_FIELD_NUMBER: _ClassVar[int]
    NO_REMATCH_FIELD_NUMBER: _ClassVar[int]
    RATED_FIELD_NUMBER: _ClassVar[int]
    DEAL_FIELD_NUMBER: _ClassVar[int]
    CHAT_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    game: str
    seats: int
    bots: int
    seat_plan: _containers.RepeatedCompositeFieldContainer[PlannedSeat]
    start_mode: _views_pb2.StartMode
    preset: str
    options: _games_pb2.GameOptions
    bot_level: _views_pb2.BotLevel
    bot_delay: _duration_pb2.Duration
    turn_timeout: _duration_pb2.Duration
    on_timeout: _views_pb2.OnTimeout
    public: bool
    hints: bool
    shuffle_seats: bool
    labels: _containers.ScalarMap[str, str]
    request_id: str
    practice: _records_pb2.Practice
    minds_absence: bool
    no_rematch: bool
    rated: bool
    deal: Deal
    chat: _chat_pb2.Chat
    texts: bool
    def __init__(self, game: _Optional[str] = ..., seats: _Optional[int] = ..., bots: _Optional[int] = ..., seat_plan: _Optional[_Iterable[_Union[PlannedSeat, _Mapping]]] = ..., start_mode: _Optional[_Union[_views_pb2.StartMode, str]] = ..., preset: _Optional[str] = ..., options: _Optional[_Union[_games_pb2.GameOptions, _Mapping]] = ..., bot_level: _Optional[_Union[_views_pb2.BotLevel, str]] = ..., bot_delay: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., turn_timeout: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., on_timeout: _Optional[_Union[_views_pb2.OnTimeout, str]] = ..., public: _Optional[bool] = ..., hints: _Optional[bool] = ..., shuffle_seats: _Optional[bool] = ..., labels: _Optional[_Mapping[str, str]] = ..., request_id: _Optional[str] = ..., practice: _Optional[_Union[_records_pb2.Practice, _Mapping]] = ..., minds_absence: _Optional[bool] = ..., no_rematch: _Optional[bool] = ..., rated: _Optional[bool] = ..., deal: _Optional[_Union[Deal, _Mapping]] = ..., chat: _Optional[_Union[_chat_pb2.Chat, str]] = ..., texts: _Optional[bool] = ...) -> None: ...

class Deal(_message.Message):
    __slots__ = ("key", "reveal_time")
    KEY_FIELD_NUMBER: _ClassVar[int]
    REVEAL_TIME_FIELD_NUMBER: _ClassVar[int]
    key: str
    reveal_time: _timestamp_pb2.Timestamp
    def __init__(self, key: _Optional[str] = ..., reveal_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class PlannedSeat(_message.Message):
    __slots__ = ("player_id", "display_name", "bot_level")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_LEVEL_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    display_name: str
    bot_level: _views_pb2.BotLevel
    def __init__(self, player_id: _Optional[str] = ..., display_name: _Optional[str] = ..., bot_level: _Optional[_Union[_views_pb2.BotLevel, str]] = ...) -> None: ...

class ListTablesRequest(_message.Message):
    __slots__ = ("game", "mine", "page_token", "page_size", "status", "my_turn", "label")
    GAME_FIELD_NUMBER: _ClassVar[int]
    MINE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    MY_TURN_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    game: str
    mine: bool
    page_token: str
    page_size: int
    status: _events_pb2.Status
    my_turn: bool
    label: str
    def __init__(self, game: _Optional[str] = ..., mine: _Optional[bool] = ..., page_token: _Optional[str] = ..., page_size: _Optional[int] = ..., status: _Optional[_Union[_events_pb2.Status, str]] = ..., my_turn: _Optional[bool] = ..., label: _Optional[str] = ...) -> None: ...

class ListTablesResponse(_message.Message):
    __slots__ = ("tables", "next_page_token")
    TABLES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    tables: _containers.RepeatedCompositeFieldContainer[TableSummary]
    next_page_token: str
    def __init__(self, tables: _Optional[_Iterable[_Union[TableSummary, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class TableSummary(_message.Message):
    __slots__ = ("table_id", "game", "status", "version", "seats", "free_seats", "my_turn", "host_id", "preset", "options", "public", "labels", "create_time", "result", "rules_changed", "waiting_for", "deadline", "last_move_time", "turn_timeout")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    FREE_SEATS_FIELD_NUMBER: _ClassVar[int]
    MY_TURN_FIELD_NUMBER: _ClassVar[int]
    HOST_ID_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    RULES_CHANGED_FIELD_NUMBER: _ClassVar[int]
    WAITING_FOR_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_FIELD_NUMBER: _ClassVar[int]
    LAST_MOVE_TIME_FIELD_NUMBER: _ClassVar[int]
    TURN_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    game: str
    status: _events_pb2.Status
    version: int
    seats: _containers.RepeatedCompositeFieldContainer[_views_pb2.Seat]
    free_seats: int
    my_turn: bool
    host_id: str
    preset: str
    options: _games_pb2.GameOptions
    public: bool
    labels: _containers.ScalarMap[str, str]
    create_time: _timestamp_pb2.Timestamp
    result: _views_pb2.Result
    rules_changed: bool
    waiting_for: _containers.RepeatedScalarFieldContainer[int]
    deadline: _timestamp_pb2.Timestamp
    last_move_time: _timestamp_pb2.Timestamp
    turn_timeout: _duration_pb2.Duration
    def __init__(self, table_id: _Optional[str] = ..., game: _Optional[str] = ..., status: _Optional[_Union[_events_pb2.Status, str]] = ..., version: _Optional[int] = ..., seats: _Optional[_Iterable[_Union[_views_pb2.Seat, _Mapping]]] = ..., free_seats: _Optional[int] = ..., my_turn: _Optional[bool] = ..., host_id: _Optional[str] = ..., preset: _Optional[str] = ..., options: _Optional[_Union[_games_pb2.GameOptions, _Mapping]] = ..., public: _Optional[bool] = ..., labels: _Optional[_Mapping[str, str]] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., result: _Optional[_Union[_views_pb2.Result, _Mapping]] = ..., rules_changed: _Optional[bool] = ..., waiting_for: _Optional[_Iterable[int]] = ..., deadline: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., last_move_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., turn_timeout: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class FindTableRequest(_message.Message):
    __slots__ = ("game", "preset", "seats", "fill_with_bots_after", "request_id", "turn_timeout", "pool", "rated", "texts")
    GAME_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    FILL_WITH_BOTS_AFTER_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TURN_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    POOL_FIELD_NUMBER: _ClassVar[int]
    RATED_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    game: str
    preset: str
    seats: int
    fill_with_bots_after: _duration_pb2.Duration
    request_id: str
    turn_timeout: _duration_pb2.Duration
    pool: str
    rated: bool
    texts: bool
    def __init__(self, game: _Optional[str] = ..., preset: _Optional[str] = ..., seats: _Optional[int] = ..., fill_with_bots_after: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., request_id: _Optional[str] = ..., turn_timeout: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., pool: _Optional[str] = ..., rated: _Optional[bool] = ..., texts: _Optional[bool] = ...) -> None: ...

class JoinTableRequest(_message.Message):
    __slots__ = ("table_id", "invite_code", "seat", "entropy", "request_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    INVITE_CODE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    ENTROPY_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    invite_code: str
    seat: int
    entropy: str
    request_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., invite_code: _Optional[str] = ..., seat: _Optional[int] = ..., entropy: _Optional[str] = ..., request_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class LeaveTableRequest(_message.Message):
    __slots__ = ("table_id", "seat", "request_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    seat: int
    request_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., seat: _Optional[int] = ..., request_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class SubstituteRequest(_message.Message):
    __slots__ = ("table_id", "seat", "player_id", "display_name", "bot_level", "request_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_LEVEL_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    seat: int
    player_id: str
    display_name: str
    bot_level: _views_pb2.BotLevel
    request_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., seat: _Optional[int] = ..., player_id: _Optional[str] = ..., display_name: _Optional[str] = ..., bot_level: _Optional[_Union[_views_pb2.BotLevel, str]] = ..., request_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class StartTableRequest(_message.Message):
    __slots__ = ("table_id", "entropy", "request_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    ENTROPY_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    entropy: str
    request_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., entropy: _Optional[str] = ..., request_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class EndTableRequest(_message.Message):
    __slots__ = ("table_id", "request_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    request_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., request_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class PauseTableRequest(_message.Message):
    __slots__ = ("table_id", "request_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    request_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., request_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class ResumeTableRequest(_message.Message):
    __slots__ = ("table_id", "request_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    request_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., request_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class ResignRequest(_message.Message):
    __slots__ = ("table_id", "request_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    request_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., request_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class SetTimerRequest(_message.Message):
    __slots__ = ("table_id", "turn_timeout", "request_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    TURN_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    turn_timeout: _duration_pb2.Duration
    request_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., turn_timeout: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., request_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class RematchRequest(_message.Message):
    __slots__ = ("table_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class SendMessageRequest(_message.Message):
    __slots__ = ("table_id", "emote", "text", "request_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    EMOTE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    emote: _chat_pb2.Emote
    text: str
    request_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., emote: _Optional[_Union[_chat_pb2.Emote, str]] = ..., text: _Optional[str] = ..., request_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class GetViewRequest(_message.Message):
    __slots__ = ("table_id", "after", "wait", "at", "stamp", "cursor", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    WAIT_FIELD_NUMBER: _ClassVar[int]
    AT_FIELD_NUMBER: _ClassVar[int]
    STAMP_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    after: int
    wait: float
    at: int
    stamp: str
    cursor: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., after: _Optional[int] = ..., wait: _Optional[float] = ..., at: _Optional[int] = ..., stamp: _Optional[str] = ..., cursor: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class MakeMoveRequest(_message.Message):
    __slots__ = ("table_id", "text", "action", "request_id", "expected_version", "prompt", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    EXPECTED_VERSION_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    text: str
    action: _actions_pb2.Action
    request_id: str
    expected_version: int
    prompt: int
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., text: _Optional[str] = ..., action: _Optional[_Union[_actions_pb2.Action, _Mapping]] = ..., request_id: _Optional[str] = ..., expected_version: _Optional[int] = ..., prompt: _Optional[int] = ..., texts: _Optional[bool] = ...) -> None: ...

class WatchTableRequest(_message.Message):
    __slots__ = ("table_id", "after", "stamp", "cursor", "compact", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    STAMP_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    COMPACT_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    after: int
    stamp: str
    cursor: str
    compact: bool
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., after: _Optional[int] = ..., stamp: _Optional[str] = ..., cursor: _Optional[str] = ..., compact: _Optional[bool] = ..., texts: _Optional[bool] = ...) -> None: ...

class WatchPlayerRequest(_message.Message):
    __slots__ = ("cursor",)
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    cursor: str
    def __init__(self, cursor: _Optional[str] = ...) -> None: ...

class Notice(_message.Message):
    __slots__ = ("kind", "table_id", "game", "version", "player_id", "seat", "labels", "deadline", "result", "next_table_id", "cursor")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    KIND_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    NEXT_TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    kind: NoticeKind
    table_id: str
    game: str
    version: int
    player_id: str
    seat: int
    labels: _containers.ScalarMap[str, str]
    deadline: _timestamp_pb2.Timestamp
    result: _views_pb2.Result
    next_table_id: str
    cursor: str
    def __init__(self, kind: _Optional[_Union[NoticeKind, str]] = ..., table_id: _Optional[str] = ..., game: _Optional[str] = ..., version: _Optional[int] = ..., player_id: _Optional[str] = ..., seat: _Optional[int] = ..., labels: _Optional[_Mapping[str, str]] = ..., deadline: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., result: _Optional[_Union[_views_pb2.Result, _Mapping]] = ..., next_table_id: _Optional[str] = ..., cursor: _Optional[str] = ...) -> None: ...

class ListEventsRequest(_message.Message):
    __slots__ = ("table_id", "after", "page_token", "page_size", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    after: int
    page_token: str
    page_size: int
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., after: _Optional[int] = ..., page_token: _Optional[str] = ..., page_size: _Optional[int] = ..., texts: _Optional[bool] = ...) -> None: ...

class ListEventsResponse(_message.Message):
    __slots__ = ("events", "next_page_token")
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    next_page_token: str
    def __init__(self, events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetRecordRequest(_message.Message):
    __slots__ = ("table_id",)
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    def __init__(self, table_id: _Optional[str] = ...) -> None: ...

class GetHintRequest(_message.Message):
    __slots__ = ("table_id", "texts")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    texts: bool
    def __init__(self, table_id: _Optional[str] = ..., texts: _Optional[bool] = ...) -> None: ...

class Hint(_message.Message):
    __slots__ = ("text", "action", "label")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    text: str
    action: _actions_pb2.Action
    label: str
    def __init__(self, text: _Optional[str] = ..., action: _Optional[_Union[_actions_pb2.Action, _Mapping]] = ..., label: _Optional[str] = ...) -> None: ...

class PlayRequest(_message.Message):
    __slots__ = ("commands",)
    COMMANDS_FIELD_NUMBER: _ClassVar[int]
    commands: _containers.RepeatedCompositeFieldContainer[Command]
    def __init__(self, commands: _Optional[_Iterable[_Union[Command, _Mapping]]] = ...) -> None: ...

class Command(_message.Message):
    __slots__ = ("id", "token", "player", "language", "brief", "trace_id", "address", "traceparent", "make_move", "get_view", "watch_table", "watch_player", "cancel")
    ID_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    PLAYER_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    BRIEF_FIELD_NUMBER: _ClassVar[int]
    TRACE_ID_FIELD_NUMBER: _ClassVar[int]
    ADDRESS_FIELD_NUMBER: _ClassVar[int]
    TRACEPARENT_FIELD_NUMBER: _ClassVar[int]
    MAKE_MOVE_FIELD_NUMBER: _ClassVar[int]
    GET_VIEW_FIELD_NUMBER: _ClassVar[int]
    WATCH_TABLE_FIELD_NUMBER: _ClassVar[int]
    WATCH_PLAYER_FIELD_NUMBER: _ClassVar[int]
    CANCEL_FIELD_NUMBER: _ClassVar[int]
    id: int
    token: str
    player: str
    language: str
    brief: bool
    trace_id: str
    address: str
    traceparent: str
    make_move: MakeMoveRequest
    get_view: GetViewRequest
    watch_table: WatchTableRequest
    watch_player: WatchPlayerRequest
    cancel: int
    def __init__(self, id: _Optional[int] = ..., token: _Optional[str] = ..., player: _Optional[str] = ..., language: _Optional[str] = ..., brief: _Optional[bool] = ..., trace_id: _Optional[str] = ..., address: _Optional[str] = ..., traceparent: _Optional[str] = ..., make_move: _Optional[_Union[MakeMoveRequest, _Mapping]] = ..., get_view: _Optional[_Union[GetViewRequest, _Mapping]] = ..., watch_table: _Optional[_Union[WatchTableRequest, _Mapping]] = ..., watch_player: _Optional[_Union[WatchPlayerRequest, _Mapping]] = ..., cancel: _Optional[int] = ...) -> None: ...

class PlayResponse(_message.Message):
    __slots__ = ("replies",)
    REPLIES_FIELD_NUMBER: _ClassVar[int]
    replies: _containers.RepeatedCompositeFieldContainer[Reply]
    def __init__(self, replies: _Optional[_Iterable[_Union[Reply, _Mapping]]] = ...) -> None: ...

class Reply(_message.Message):
    __slots__ = ("id", "view", "error", "notice", "accepted")
    ID_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    NOTICE_FIELD_NUMBER: _ClassVar[int]
    ACCEPTED_FIELD_NUMBER: _ClassVar[int]
    id: int
    view: _views_pb2.View
    error: Error
    notice: Notice
    accepted: int
    def __init__(self, id: _Optional[int] = ..., view: _Optional[_Union[_views_pb2.View, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ..., notice: _Optional[_Union[Notice, _Mapping]] = ..., accepted: _Optional[int] = ...) -> None: ...

class Error(_message.Message):
    __slots__ = ("code", "status", "reason", "message", "metadata")
    class MetadataEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    CODE_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    METADATA_FIELD_NUMBER: _ClassVar[int]
    code: int
    status: str
    reason: str
    message: str
    metadata: _containers.ScalarMap[str, str]
    def __init__(self, code: _Optional[int] = ..., status: _Optional[str] = ..., reason: _Optional[str] = ..., message: _Optional[str] = ..., metadata: _Optional[_Mapping[str, str]] = ...) -> None: ...
