import datetime

from cardtable.v1 import actions_pb2 as _actions_pb2
from cardtable.v1 import cards_pb2 as _cards_pb2
from cardtable.v1 import chat_pb2 as _chat_pb2
from cardtable.v1 import events_pb2 as _events_pb2
from cardtable.v1 import games_pb2 as _games_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Role(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ROLE_UNSPECIFIED: _ClassVar[Role]
    ROLE_PLAYER: _ClassVar[Role]
    ROLE_SPECTATOR: _ClassVar[Role]

class Origin(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ORIGIN_UNSPECIFIED: _ClassVar[Origin]
    ORIGIN_BACKEND: _ClassVar[Origin]
    ORIGIN_PLAYER: _ClassVar[Origin]
    ORIGIN_MATCH: _ClassVar[Origin]
    ORIGIN_REMATCH: _ClassVar[Origin]

class StartMode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    START_MODE_UNSPECIFIED: _ClassVar[StartMode]
    START_MODE_AUTO: _ClassVar[StartMode]
    START_MODE_HOST: _ClassVar[StartMode]

class OnTimeout(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ON_TIMEOUT_UNSPECIFIED: _ClassVar[OnTimeout]
    ON_TIMEOUT_BOT: _ClassVar[OnTimeout]
    ON_TIMEOUT_FORFEIT: _ClassVar[OnTimeout]

class BotLevel(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    BOT_LEVEL_UNSPECIFIED: _ClassVar[BotLevel]
    BOT_LEVEL_EASY: _ClassVar[BotLevel]
    BOT_LEVEL_NORMAL: _ClassVar[BotLevel]
    BOT_LEVEL_STRONG: _ClassVar[BotLevel]

class Layout(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    LAYOUT_UNSPECIFIED: _ClassVar[Layout]
    LAYOUT_FAN: _ClassVar[Layout]
    LAYOUT_STACK: _ClassVar[Layout]
    LAYOUT_ROW: _ClassVar[Layout]
    LAYOUT_COLUMN: _ClassVar[Layout]

class EndReason(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    END_REASON_UNSPECIFIED: _ClassVar[EndReason]
    END_REASON_COMPLETED: _ClassVar[EndReason]
    END_REASON_STALEMATE: _ClassVar[EndReason]
    END_REASON_LIMIT_REACHED: _ClassVar[EndReason]
    END_REASON_RESIGNED: _ClassVar[EndReason]
    END_REASON_FORFEIT: _ClassVar[EndReason]
    END_REASON_ENDED_BY_HOST: _ClassVar[EndReason]
    END_REASON_RULES_FAILED: _ClassVar[EndReason]
    END_REASON_ABANDONED: _ClassVar[EndReason]
ROLE_UNSPECIFIED: Role
ROLE_PLAYER: Role
ROLE_SPECTATOR: Role
ORIGIN_UNSPECIFIED: Origin
ORIGIN_BACKEND: Origin
ORIGIN_PLAYER: Origin
ORIGIN_MATCH: Origin
ORIGIN_REMATCH: Origin
START_MODE_UNSPECIFIED: StartMode
START_MODE_AUTO: StartMode
START_MODE_HOST: StartMode
ON_TIMEOUT_UNSPECIFIED: OnTimeout
ON_TIMEOUT_BOT: OnTimeout
ON_TIMEOUT_FORFEIT: OnTimeout
BOT_LEVEL_UNSPECIFIED: BotLevel
BOT_LEVEL_EASY: BotLevel
BOT_LEVEL_NORMAL: BotLevel
BOT_LEVEL_STRONG: BotLevel
LAYOUT_UNSPECIFIED: Layout
LAYOUT_FAN: Layout
LAYOUT_STACK: Layout
LAYOUT_ROW: Layout
LAYOUT_COLUMN: Layout
END_REASON_UNSPECIFIED: EndReason
END_REASON_COMPLETED: EndReason
END_REASON_STALEMATE: EndReason
END_REASON_LIMIT_REACHED: EndReason
END_REASON_RESIGNED: EndReason
END_REASON_FORFEIT: EndReason
END_REASON_ENDED_BY_HOST: EndReason
END_REASON_RULES_FAILED: EndReason
END_REASON_ABANDONED: EndReason

class View(_message.Message):
    __slots__ = ("table_id", "game", "version", "stamp", "status", "role", "seat", "seats", "waiting_for", "prompt", "zones", "legal_moves", "fouls", "details", "events", "result", "host_id", "options", "deadline", "server_time", "commitment", "reset", "practice", "invite_code", "public", "hints", "start_mode", "preset", "labels", "turn_timeout", "on_timeout", "bot_delay", "next_table_id", "digest", "round", "dealer", "last_round", "heartbeat", "rules_version", "rules_changed", "secrets", "paused", "rematch_of", "origin", "minds_absence", "no_rematch", "rated", "chat", "messages", "cursor", "headline", "badges", "sequence", "cleared", "elapsed", "reveal_time")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    STAMP_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    ROLE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    WAITING_FOR_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    ZONES_FIELD_NUMBER: _ClassVar[int]
    LEGAL_MOVES_FIELD_NUMBER: _ClassVar[int]
    FOULS_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    HOST_ID_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    DEADLINE_FIELD_NUMBER: _ClassVar[int]
    SERVER_TIME_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    RESET_FIELD_NUMBER: _ClassVar[int]
    PRACTICE_FIELD_NUMBER: _ClassVar[int]
    INVITE_CODE_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    START_MODE_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    TURN_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    ON_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    BOT_DELAY_FIELD_NUMBER: _ClassVar[int]
    NEXT_TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    DEALER_FIELD_NUMBER: _ClassVar[int]
    LAST_ROUND_FIELD_NUMBER: _ClassVar[int]
    HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    RULES_CHANGED_FIELD_NUMBER: _ClassVar[int]
    SECRETS_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    REMATCH_OF_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    MINDS_ABSENCE_FIELD_NUMBER: _ClassVar[int]
    NO_REMATCH_FIELD_NUMBER: _ClassVar[int]
    RATED_FIELD_NUMBER: _ClassVar[int]
    CHAT_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    CURSOR_FIELD_NUMBER: _ClassVar[int]
    HEADLINE_FIELD_NUMBER: _ClassVar[int]
    BADGES_FIELD_NUMBER: _ClassVar[int]
    SEQUENCE_FIELD_NUMBER: _ClassVar[int]
    CLEARED_FIELD_NUMBER: _ClassVar[int]
    ELAPSED_FIELD_NUMBER: _ClassVar[int]
    REVEAL_TIME_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    game: str
    version: int
    stamp: str
    status: _events_pb2.Status
    role: Role
    seat: int
    seats: _containers.RepeatedCompositeFieldContainer[Seat]
    waiting_for: _containers.RepeatedScalarFieldContainer[int]
    prompt: int
    zones: _containers.RepeatedCompositeFieldContainer[Zone]
    legal_moves: _containers.RepeatedCompositeFieldContainer[LegalMove]
    fouls: _containers.RepeatedCompositeFieldContainer[LegalMove]
    details: _games_pb2.GameDetails
    events: _containers.RepeatedCompositeFieldContainer[_events_pb2.Event]
    result: Result
    host_id: str
    options: _games_pb2.GameOptions
    deadline: _timestamp_pb2.Timestamp
    server_time: _timestamp_pb2.Timestamp
    commitment: str
    reset: bool
    practice: bool
    invite_code: str
    public: bool
    hints: bool
    start_mode: StartMode
    preset: str
    labels: _containers.ScalarMap[str, str]
    turn_timeout: _duration_pb2.Duration
    on_timeout: OnTimeout
    bot_delay: _duration_pb2.Duration
    next_table_id: str
    digest: str
    round: int
    dealer: int
    last_round: _events_pb2.RoundScored
    heartbeat: bool
    rules_version: int
    rules_changed: bool
    secrets: _containers.RepeatedCompositeFieldContainer[Secret]
    paused: bool
    rematch_of: str
    origin: Origin
    minds_absence: bool
    no_rematch: bool
    rated: bool
    chat: _chat_pb2.Chat
    messages: _containers.RepeatedCompositeFieldContainer[_chat_pb2.ChatMessage]
    cursor: str
    headline: str
    badges: _containers.RepeatedCompositeFieldContainer[Badge]
    sequence: int
    cleared: _containers.RepeatedScalarFieldContainer[str]
    elapsed: int
    reveal_time: _timestamp_pb2.Timestamp
    def __init__(self, table_id: _Optional[str] = ..., game: _Optional[str] = ..., version: _Optional[int] = ..., stamp: _Optional[str] = ..., status: _Optional[_Union[_events_pb2.Status, str]] = ..., role: _Optional[_Union[Role, str]] = ..., seat: _Optional[int] = ..., seats: _Optional[_Iterable[_Union[Seat, _Mapping]]] = ..., waiting_for: _Optional[_Iterable[int]] = ..., prompt: _Optional[int] = ..., zones: _Optional[_Iterable[_Union[Zone, _Mapping]]] = ..., legal_moves: _Optional[_Iterable[_Union[LegalMove, _Mapping]]] = ..., fouls: _Optional[_Iterable[_Union[LegalMove, _Mapping]]] = ..., details: _Optional[_Union[_games_pb2.GameDetails, _Mapping]] = ..., events: _Optional[_Iterable[_Union[_events_pb2.Event, _Mapping]]] = ..., result: _Optional[_Union[Result, _Mapping]] = ..., host_id: _Optional[str] = ..., options: _Optional[_Union[_games_pb2.GameOptions, _Mapping]] = ..., deadline: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., server_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., commitment: _Optional[str] = ..., reset: _Optional[bool] = ..., practice: _Optional[bool] = ..., invite_code: _Optional[str] = ..., public: _Optional[bool] = ..., hints: _Optional[bool] = ..., start_mode: _Optional[_Union[StartMode, str]] = ..., preset: _Optional[str] = ..., labels: _Optional[_Mapping[str, str]] = ..., turn_timeout: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., on_timeout: _Optional[_Union[OnTimeout, str]] = ..., bot_delay: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., next_table_id: _Optional[str] = ..., digest: _Optional[str] = ..., round: _Optional[int] = ..., dealer: _Optional[int] = ..., last_round: _Optional[_Union[_events_pb2.RoundScored, _Mapping]] = ..., heartbeat: _Optional[bool] = ..., rules_version: _Optional[int] = ..., rules_changed: _Optional[bool] = ..., secrets: _Optional[_Iterable[_Union[Secret, _Mapping]]] = ..., paused: _Optional[bool] = ..., rematch_of: _Optional[str] = ..., origin: _Optional[_Union[Origin, str]] = ..., minds_absence: _Optional[bool] = ..., no_rematch: _Optional[bool] = ..., rated: _Optional[bool] = ..., chat: _Optional[_Union[_chat_pb2.Chat, str]] = ..., messages: _Optional[_Iterable[_Union[_chat_pb2.ChatMessage, _Mapping]]] = ..., cursor: _Optional[str] = ..., headline: _Optional[str] = ..., badges: _Optional[_Iterable[_Union[Badge, _Mapping]]] = ..., sequence: _Optional[int] = ..., cleared: _Optional[_Iterable[str]] = ..., elapsed: _Optional[int] = ..., reveal_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Badge(_message.Message):
    __slots__ = ("text", "seat", "suit", "urgent")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    URGENT_FIELD_NUMBER: _ClassVar[int]
    text: str
    seat: int
    suit: _cards_pb2.Suit
    urgent: bool
    def __init__(self, text: _Optional[str] = ..., seat: _Optional[int] = ..., suit: _Optional[_Union[_cards_pb2.Suit, str]] = ..., urgent: _Optional[bool] = ...) -> None: ...

class Seat(_message.Message):
    __slots__ = ("player_id", "display_name", "bot", "score", "state", "team", "bot_level", "unconfirmed", "away", "bot_played", "connected")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    BOT_LEVEL_FIELD_NUMBER: _ClassVar[int]
    UNCONFIRMED_FIELD_NUMBER: _ClassVar[int]
    AWAY_FIELD_NUMBER: _ClassVar[int]
    BOT_PLAYED_FIELD_NUMBER: _ClassVar[int]
    CONNECTED_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    display_name: str
    bot: bool
    score: int
    state: _events_pb2.SeatState
    team: int
    bot_level: BotLevel
    unconfirmed: bool
    away: bool
    bot_played: bool
    connected: bool
    def __init__(self, player_id: _Optional[str] = ..., display_name: _Optional[str] = ..., bot: _Optional[bool] = ..., score: _Optional[int] = ..., state: _Optional[_Union[_events_pb2.SeatState, str]] = ..., team: _Optional[int] = ..., bot_level: _Optional[_Union[BotLevel, str]] = ..., unconfirmed: _Optional[bool] = ..., away: _Optional[bool] = ..., bot_played: _Optional[bool] = ..., connected: _Optional[bool] = ...) -> None: ...

class Zone(_message.Message):
    __slots__ = ("id", "name", "seat", "layout", "count", "cards", "positions", "played_by", "open", "shows_top", "trick", "label")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    LAYOUT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    POSITIONS_FIELD_NUMBER: _ClassVar[int]
    PLAYED_BY_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    SHOWS_TOP_FIELD_NUMBER: _ClassVar[int]
    TRICK_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    seat: int
    layout: Layout
    count: int
    cards: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
    positions: _containers.RepeatedScalarFieldContainer[int]
    played_by: _containers.RepeatedScalarFieldContainer[int]
    open: bool
    shows_top: int
    trick: bool
    label: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., seat: _Optional[int] = ..., layout: _Optional[_Union[Layout, str]] = ..., count: _Optional[int] = ..., cards: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ..., positions: _Optional[_Iterable[int]] = ..., played_by: _Optional[_Iterable[int]] = ..., open: _Optional[bool] = ..., shows_top: _Optional[int] = ..., trick: _Optional[bool] = ..., label: _Optional[str] = ...) -> None: ...

class Secret(_message.Message):
    __slots__ = ("name", "seat", "number", "suit", "word")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    WORD_FIELD_NUMBER: _ClassVar[int]
    name: str
    seat: int
    number: int
    suit: _cards_pb2.Suit
    word: str
    def __init__(self, name: _Optional[str] = ..., seat: _Optional[int] = ..., number: _Optional[int] = ..., suit: _Optional[_Union[_cards_pb2.Suit, str]] = ..., word: _Optional[str] = ...) -> None: ...

class LegalMove(_message.Message):
    __slots__ = ("text", "action", "optional", "to", "number_range", "card_choice", "label")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    OPTIONAL_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    NUMBER_RANGE_FIELD_NUMBER: _ClassVar[int]
    CARD_CHOICE_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    text: str
    action: _actions_pb2.Action
    optional: bool
    to: str
    number_range: NumberRange
    card_choice: CardChoice
    label: str
    def __init__(self, text: _Optional[str] = ..., action: _Optional[_Union[_actions_pb2.Action, _Mapping]] = ..., optional: _Optional[bool] = ..., to: _Optional[str] = ..., number_range: _Optional[_Union[NumberRange, _Mapping]] = ..., card_choice: _Optional[_Union[CardChoice, _Mapping]] = ..., label: _Optional[str] = ..., **kwargs) -> None: ...

class NumberRange(_message.Message):
    __slots__ = ("min", "max", "step")
    MIN_FIELD_NUMBER: _ClassVar[int]
    MAX_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    min: int
    max: int
    step: int
    def __init__(self, min: _Optional[int] = ..., max: _Optional[int] = ..., step: _Optional[int] = ...) -> None: ...

class CardChoice(_message.Message):
    __slots__ = ("cards", "count")
    CARDS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    cards: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
    count: int
    def __init__(self, cards: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ..., count: _Optional[int] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("winners", "ranking", "reason", "notes")
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    RANKING_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    winners: _containers.RepeatedScalarFieldContainer[int]
    ranking: _containers.RepeatedCompositeFieldContainer[Standing]
    reason: EndReason
    notes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, winners: _Optional[_Iterable[int]] = ..., ranking: _Optional[_Iterable[_Union[Standing, _Mapping]]] = ..., reason: _Optional[_Union[EndReason, str]] = ..., notes: _Optional[_Iterable[str]] = ...) -> None: ...

class Standing(_message.Message):
    __slots__ = ("seat", "player_id", "rank", "score")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    player_id: str
    rank: int
    score: int
    def __init__(self, seat: _Optional[int] = ..., player_id: _Optional[str] = ..., rank: _Optional[int] = ..., score: _Optional[int] = ...) -> None: ...
