import datetime

from cardtable.v1 import views_pb2 as _views_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class GetPlayerRequest(_message.Message):
    __slots__ = ("player_id",)
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    def __init__(self, player_id: _Optional[str] = ...) -> None: ...

class LinkGuestRequest(_message.Message):
    __slots__ = ("guest_token", "guest_id")
    GUEST_TOKEN_FIELD_NUMBER: _ClassVar[int]
    GUEST_ID_FIELD_NUMBER: _ClassVar[int]
    guest_token: str
    guest_id: str
    def __init__(self, guest_token: _Optional[str] = ..., guest_id: _Optional[str] = ...) -> None: ...

class Profile(_message.Message):
    __slots__ = ("player_id", "display_name", "games")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    display_name: str
    games: _containers.RepeatedCompositeFieldContainer[GameTotals]
    def __init__(self, player_id: _Optional[str] = ..., display_name: _Optional[str] = ..., games: _Optional[_Iterable[_Union[GameTotals, _Mapping]]] = ...) -> None: ...

class GameTotals(_message.Message):
    __slots__ = ("game", "played", "won", "rating")
    GAME_FIELD_NUMBER: _ClassVar[int]
    PLAYED_FIELD_NUMBER: _ClassVar[int]
    WON_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    game: str
    played: int
    won: int
    rating: Rating
    def __init__(self, game: _Optional[str] = ..., played: _Optional[int] = ..., won: _Optional[int] = ..., rating: _Optional[_Union[Rating, _Mapping]] = ...) -> None: ...

class Rating(_message.Message):
    __slots__ = ("value", "provisional", "games")
    VALUE_FIELD_NUMBER: _ClassVar[int]
    PROVISIONAL_FIELD_NUMBER: _ClassVar[int]
    GAMES_FIELD_NUMBER: _ClassVar[int]
    value: int
    provisional: bool
    games: int
    def __init__(self, value: _Optional[int] = ..., provisional: _Optional[bool] = ..., games: _Optional[int] = ...) -> None: ...

class ListResultsRequest(_message.Message):
    __slots__ = ("player_id", "page_token", "page_size")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    page_token: str
    page_size: int
    def __init__(self, player_id: _Optional[str] = ..., page_token: _Optional[str] = ..., page_size: _Optional[int] = ...) -> None: ...

class ListResultsResponse(_message.Message):
    __slots__ = ("results", "next_page_token")
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[PlayerResult]
    next_page_token: str
    def __init__(self, results: _Optional[_Iterable[_Union[PlayerResult, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class PlayerResult(_message.Message):
    __slots__ = ("table_id", "game", "end_time", "reason", "practice", "seat", "rank", "score", "won", "seats", "rating", "rating_change")
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    PRACTICE_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    WON_FIELD_NUMBER: _ClassVar[int]
    SEATS_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    RATING_CHANGE_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    game: str
    end_time: _timestamp_pb2.Timestamp
    reason: _views_pb2.EndReason
    practice: bool
    seat: int
    rank: int
    score: int
    won: bool
    seats: _containers.RepeatedCompositeFieldContainer[ResultSeat]
    rating: Rating
    rating_change: int
    def __init__(self, table_id: _Optional[str] = ..., game: _Optional[str] = ..., end_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., reason: _Optional[_Union[_views_pb2.EndReason, str]] = ..., practice: _Optional[bool] = ..., seat: _Optional[int] = ..., rank: _Optional[int] = ..., score: _Optional[int] = ..., won: _Optional[bool] = ..., seats: _Optional[_Iterable[_Union[ResultSeat, _Mapping]]] = ..., rating: _Optional[_Union[Rating, _Mapping]] = ..., rating_change: _Optional[int] = ...) -> None: ...

class ResultSeat(_message.Message):
    __slots__ = ("player_id", "display_name", "bot_level", "team", "rank", "score", "won", "left")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    BOT_LEVEL_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    WON_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    display_name: str
    bot_level: _views_pb2.BotLevel
    team: int
    rank: int
    score: int
    won: bool
    left: bool
    def __init__(self, player_id: _Optional[str] = ..., display_name: _Optional[str] = ..., bot_level: _Optional[_Union[_views_pb2.BotLevel, str]] = ..., team: _Optional[int] = ..., rank: _Optional[int] = ..., score: _Optional[int] = ..., won: _Optional[bool] = ..., left: _Optional[bool] = ...) -> None: ...

class GetLeaderboardRequest(_message.Message):
    __slots__ = ("game", "around", "page_token", "page_size")
    GAME_FIELD_NUMBER: _ClassVar[int]
    AROUND_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    game: str
    around: str
    page_token: str
    page_size: int
    def __init__(self, game: _Optional[str] = ..., around: _Optional[str] = ..., page_token: _Optional[str] = ..., page_size: _Optional[int] = ...) -> None: ...

class Leaderboard(_message.Message):
    __slots__ = ("entries", "next_page_token")
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[LeaderboardEntry]
    next_page_token: str
    def __init__(self, entries: _Optional[_Iterable[_Union[LeaderboardEntry, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class LeaderboardEntry(_message.Message):
    __slots__ = ("rank", "player_id", "display_name", "rating")
    RANK_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    RATING_FIELD_NUMBER: _ClassVar[int]
    rank: int
    player_id: str
    display_name: str
    rating: Rating
    def __init__(self, rank: _Optional[int] = ..., player_id: _Optional[str] = ..., display_name: _Optional[str] = ..., rating: _Optional[_Union[Rating, _Mapping]] = ...) -> None: ...
