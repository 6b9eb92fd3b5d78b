from cardtable.v1 import chat_pb2 as _chat_pb2
from cardtable.v1 import games_pb2 as _games_pb2
from cardtable.v1 import records_pb2 as _records_pb2
from cardtable.v1 import views_pb2 as _views_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class StoredTable(_message.Message):
    __slots__ = ("format", "version", "setup", "game", "prompts", "asked_at", "speaks_at", "chain", "expires_at", "touched", "credited_until", "moved_at", "time_chain", "packs_at", "packed")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    PROMPTS_FIELD_NUMBER: _ClassVar[int]
    ASKED_AT_FIELD_NUMBER: _ClassVar[int]
    SPEAKS_AT_FIELD_NUMBER: _ClassVar[int]
    CHAIN_FIELD_NUMBER: _ClassVar[int]
    EXPIRES_AT_FIELD_NUMBER: _ClassVar[int]
    TOUCHED_FIELD_NUMBER: _ClassVar[int]
    CREDITED_UNTIL_FIELD_NUMBER: _ClassVar[int]
    MOVED_AT_FIELD_NUMBER: _ClassVar[int]
    TIME_CHAIN_FIELD_NUMBER: _ClassVar[int]
    PACKS_AT_FIELD_NUMBER: _ClassVar[int]
    PACKED_FIELD_NUMBER: _ClassVar[int]
    format: int
    version: int
    setup: bytes
    game: bytes
    prompts: _containers.RepeatedScalarFieldContainer[int]
    asked_at: _containers.RepeatedScalarFieldContainer[int]
    speaks_at: _containers.RepeatedScalarFieldContainer[int]
    chain: bytes
    expires_at: int
    touched: int
    credited_until: int
    moved_at: int
    time_chain: bytes
    packs_at: int
    packed: bytes
    def __init__(self, format: _Optional[int] = ..., version: _Optional[int] = ..., setup: _Optional[bytes] = ..., game: _Optional[bytes] = ..., prompts: _Optional[_Iterable[int]] = ..., asked_at: _Optional[_Iterable[int]] = ..., speaks_at: _Optional[_Iterable[int]] = ..., chain: _Optional[bytes] = ..., expires_at: _Optional[int] = ..., touched: _Optional[int] = ..., credited_until: _Optional[int] = ..., moved_at: _Optional[int] = ..., time_chain: _Optional[bytes] = ..., packs_at: _Optional[int] = ..., packed: _Optional[bytes] = ...) -> None: ...

class StoredSetup(_message.Message):
    __slots__ = ("id", "game", "rules_version", "options", "preset", "seed", "entropy", "entropy_from", "practice", "host_id", "invite_code", "invited", "public", "hints", "start_mode", "shuffle_seats", "labels", "turn_timeout_ms", "on_timeout", "bot_delay_ms", "bot_level", "created_at", "matched", "fill_at", "seats", "forfeits", "next_table_id", "digest", "lobby_prefix", "result", "counted_for", "seals", "teams", "origin", "rematch_of", "aliases", "minds_absence", "no_rematch", "by_backend", "first_dealer", "tied_forfeits", "forbids_help", "paused", "waited_ms", "removed", "host_left", "chat", "seekers", "resigned", "moving_to", "moved_to", "rated", "leavers", "no_gain", "erased", "label_seals", "renamings", "started_at", "ended_at", "reveal_at", "fence")
    class LabelsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class TeamsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: int
        value: int
        def __init__(self, key: _Optional[int] = ..., value: _Optional[int] = ...) -> None: ...
    class AliasesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    class MovedToEntry(_message.Message):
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
        value: _records_pb2.Seal
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[_records_pb2.Seal, _Mapping]] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PRESET_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    ENTROPY_FIELD_NUMBER: _ClassVar[int]
    ENTROPY_FROM_FIELD_NUMBER: _ClassVar[int]
    PRACTICE_FIELD_NUMBER: _ClassVar[int]
    HOST_ID_FIELD_NUMBER: _ClassVar[int]
    INVITE_CODE_FIELD_NUMBER: _ClassVar[int]
    INVITED_FIELD_NUMBER: _ClassVar[int]
    PUBLIC_FIELD_NUMBER: _ClassVar[int]
    HINTS_FIELD_NUMBER: _ClassVar[int]
    START_MODE_FIELD_NUMBER: _ClassVar[int]
    SHUFFLE_SEATS_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    TURN_TIMEOUT_MS_FIELD_NUMBER: _ClassVar[int]
    ON_TIMEOUT_FIELD_NUMBER: _ClassVar[int]
    BOT_DELAY_MS_FIELD_NUMBER: _ClassVar[int]
    BOT_LEVEL_FIELD_NUMBER: _ClassVar[int]
    CREATED_AT_FIELD_NUMBER: _ClassVar[int]
    MATCHED_FIELD_NUMBER: _ClassVar[int]
    FILL_AT_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    FORFEITS_FIELD_NUMBER: _ClassVar[int]
    NEXT_TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    DIGEST_FIELD_NUMBER: _ClassVar[int]
    LOBBY_PREFIX_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    COUNTED_FOR_FIELD_NUMBER: _ClassVar[int]
    SEALS_FIELD_NUMBER: _ClassVar[int]
    TEAMS_FIELD_NUMBER: _ClassVar[int]
    ORIGIN_FIELD_NUMBER: _ClassVar[int]
    REMATCH_OF_FIELD_NUMBER: _ClassVar[int]
    ALIASES_FIELD_NUMBER: _ClassVar[int]
    MINDS_ABSENCE_FIELD_NUMBER: _ClassVar[int]
    NO_REMATCH_FIELD_NUMBER: _ClassVar[int]
    BY_BACKEND_FIELD_NUMBER: _ClassVar[int]
    FIRST_DEALER_FIELD_NUMBER: _ClassVar[int]
    TIED_FORFEITS_FIELD_NUMBER: _ClassVar[int]
    FORBIDS_HELP_FIELD_NUMBER: _ClassVar[int]
    PAUSED_FIELD_NUMBER: _ClassVar[int]
    WAITED_MS_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    HOST_LEFT_FIELD_NUMBER: _ClassVar[int]
    CHAT_FIELD_NUMBER: _ClassVar[int]
    SEEKERS_FIELD_NUMBER: _ClassVar[int]
    RESIGNED_FIELD_NUMBER: _ClassVar[int]
    MOVING_TO_FIELD_NUMBER: _ClassVar[int]
    MOVED_TO_FIELD_NUMBER: _ClassVar[int]
    RATED_FIELD_NUMBER: _ClassVar[int]
    LEAVERS_FIELD_NUMBER: _ClassVar[int]
    NO_GAIN_FIELD_NUMBER: _ClassVar[int]
    ERASED_FIELD_NUMBER: _ClassVar[int]
    LABEL_SEALS_FIELD_NUMBER: _ClassVar[int]
    RENAMINGS_FIELD_NUMBER: _ClassVar[int]
    STARTED_AT_FIELD_NUMBER: _ClassVar[int]
    ENDED_AT_FIELD_NUMBER: _ClassVar[int]
    REVEAL_AT_FIELD_NUMBER: _ClassVar[int]
    FENCE_FIELD_NUMBER: _ClassVar[int]
    id: str
    game: str
    rules_version: int
    options: _games_pb2.GameOptions
    preset: str
    seed: bytes
    entropy: _containers.RepeatedScalarFieldContainer[str]
    entropy_from: _containers.RepeatedScalarFieldContainer[str]
    practice: _records_pb2.Practice
    host_id: str
    invite_code: str
    invited: _containers.RepeatedScalarFieldContainer[str]
    public: bool
    hints: bool
    start_mode: _views_pb2.StartMode
    shuffle_seats: bool
    labels: _containers.ScalarMap[str, str]
    turn_timeout_ms: int
    on_timeout: _views_pb2.OnTimeout
    bot_delay_ms: int
    bot_level: _views_pb2.BotLevel
    created_at: int
    matched: bool
    fill_at: int
    seats: _containers.RepeatedCompositeFieldContainer[StoredSeat]
    forfeits: _containers.RepeatedScalarFieldContainer[int]
    next_table_id: str
    digest: str
    lobby_prefix: str
    result: _views_pb2.Result
    counted_for: _containers.RepeatedScalarFieldContainer[str]
    seals: _containers.RepeatedCompositeFieldContainer[_records_pb2.SeatSeals]
    teams: _containers.ScalarMap[int, int]
    origin: _views_pb2.Origin
    rematch_of: str
    aliases: _containers.ScalarMap[str, str]
    minds_absence: bool
    no_rematch: bool
    by_backend: bool
    first_dealer: int
    tied_forfeits: _containers.RepeatedScalarFieldContainer[int]
    forbids_help: bool
    paused: bool
    waited_ms: _containers.RepeatedScalarFieldContainer[int]
    removed: _containers.RepeatedScalarFieldContainer[str]
    host_left: bool
    chat: _chat_pb2.Chat
    seekers: _containers.RepeatedScalarFieldContainer[str]
    resigned: _containers.RepeatedScalarFieldContainer[int]
    moving_to: str
    moved_to: _containers.ScalarMap[str, str]
    rated: bool
    leavers: _containers.RepeatedScalarFieldContainer[int]
    no_gain: _containers.RepeatedScalarFieldContainer[int]
    erased: bool
    label_seals: _containers.MessageMap[str, _records_pb2.Seal]
    renamings: int
    started_at: int
    ended_at: int
    reveal_at: int
    fence: int
    def __init__(self, id: _Optional[str] = ..., game: _Optional[str] = ..., rules_version: _Optional[int] = ..., options: _Optional[_Union[_games_pb2.GameOptions, _Mapping]] = ..., preset: _Optional[str] = ..., seed: _Optional[bytes] = ..., entropy: _Optional[_Iterable[str]] = ..., entropy_from: _Optional[_Iterable[str]] = ..., practice: _Optional[_Union[_records_pb2.Practice, _Mapping]] = ..., host_id: _Optional[str] = ..., invite_code: _Optional[str] = ..., invited: _Optional[_Iterable[str]] = ..., public: _Optional[bool] = ..., hints: _Optional[bool] = ..., start_mode: _Optional[_Union[_views_pb2.StartMode, str]] = ..., shuffle_seats: _Optional[bool] = ..., labels: _Optional[_Mapping[str, str]] = ..., turn_timeout_ms: _Optional[int] = ..., on_timeout: _Optional[_Union[_views_pb2.OnTimeout, str]] = ..., bot_delay_ms: _Optional[int] = ..., bot_level: _Optional[_Union[_views_pb2.BotLevel, str]] = ..., created_at: _Optional[int] = ..., matched: _Optional[bool] = ..., fill_at: _Optional[int] = ..., seats: _Optional[_Iterable[_Union[StoredSeat, _Mapping]]] = ..., forfeits: _Optional[_Iterable[int]] = ..., next_table_id: _Optional[str] = ..., digest: _Optional[str] = ..., lobby_prefix: _Optional[str] = ..., result: _Optional[_Union[_views_pb2.Result, _Mapping]] = ..., counted_for: _Optional[_Iterable[str]] = ..., seals: _Optional[_Iterable[_Union[_records_pb2.SeatSeals, _Mapping]]] = ..., teams: _Optional[_Mapping[int, int]] = ..., origin: _Optional[_Union[_views_pb2.Origin, str]] = ..., rematch_of: _Optional[str] = ..., aliases: _Optional[_Mapping[str, str]] = ..., minds_absence: _Optional[bool] = ..., no_rematch: _Optional[bool] = ..., by_backend: _Optional[bool] = ..., first_dealer: _Optional[int] = ..., tied_forfeits: _Optional[_Iterable[int]] = ..., forbids_help: _Optional[bool] = ..., paused: _Optional[bool] = ..., waited_ms: _Optional[_Iterable[int]] = ..., removed: _Optional[_Iterable[str]] = ..., host_left: _Optional[bool] = ..., chat: _Optional[_Union[_chat_pb2.Chat, str]] = ..., seekers: _Optional[_Iterable[str]] = ..., resigned: _Optional[_Iterable[int]] = ..., moving_to: _Optional[str] = ..., moved_to: _Optional[_Mapping[str, str]] = ..., rated: _Optional[bool] = ..., leavers: _Optional[_Iterable[int]] = ..., no_gain: _Optional[_Iterable[int]] = ..., erased: _Optional[bool] = ..., label_seals: _Optional[_Mapping[str, _records_pb2.Seal]] = ..., renamings: _Optional[int] = ..., started_at: _Optional[int] = ..., ended_at: _Optional[int] = ..., reveal_at: _Optional[int] = ..., fence: _Optional[int] = ...) -> None: ...

class StoredSeat(_message.Message):
    __slots__ = ("player_id", "display_name", "bot_level", "left", "unconfirmed", "away", "bot_played", "timeouts", "provisional_name", "fill_at", "replaced")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_LEVEL_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    UNCONFIRMED_FIELD_NUMBER: _ClassVar[int]
    AWAY_FIELD_NUMBER: _ClassVar[int]
    BOT_PLAYED_FIELD_NUMBER: _ClassVar[int]
    TIMEOUTS_FIELD_NUMBER: _ClassVar[int]
    PROVISIONAL_NAME_FIELD_NUMBER: _ClassVar[int]
    FILL_AT_FIELD_NUMBER: _ClassVar[int]
    REPLACED_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    display_name: str
    bot_level: _views_pb2.BotLevel
    left: bool
    unconfirmed: bool
    away: bool
    bot_played: bool
    timeouts: int
    provisional_name: bool
    fill_at: int
    replaced: _containers.RepeatedCompositeFieldContainer[_records_pb2.Replaced]
    def __init__(self, player_id: _Optional[str] = ..., display_name: _Optional[str] = ..., bot_level: _Optional[_Union[_views_pb2.BotLevel, str]] = ..., left: _Optional[bool] = ..., unconfirmed: _Optional[bool] = ..., away: _Optional[bool] = ..., bot_played: _Optional[bool] = ..., timeouts: _Optional[int] = ..., provisional_name: _Optional[bool] = ..., fill_at: _Optional[int] = ..., replaced: _Optional[_Iterable[_Union[_records_pb2.Replaced, _Mapping]]] = ...) -> None: ...
