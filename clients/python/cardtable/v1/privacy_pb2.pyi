import datetime

from cardtable.v1 import admin_pb2 as _admin_pb2
from cardtable.v1 import chat_pb2 as _chat_pb2
from cardtable.v1 import events_pb2 as _events_pb2
from cardtable.v1 import players_pb2 as _players_pb2
from cardtable.v1 import records_pb2 as _records_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ExportPlayerRequest(_message.Message):
    __slots__ = ("player_id", "page_token")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    page_token: str
    def __init__(self, player_id: _Optional[str] = ..., page_token: _Optional[str] = ...) -> None: ...

class PlayerExport(_message.Message):
    __slots__ = ("profile", "desertions", "results", "tables", "next_page_token", "access", "audit_entries", "guest_ids")
    PROFILE_FIELD_NUMBER: _ClassVar[int]
    DESERTIONS_FIELD_NUMBER: _ClassVar[int]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    TABLES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    ACCESS_FIELD_NUMBER: _ClassVar[int]
    AUDIT_ENTRIES_FIELD_NUMBER: _ClassVar[int]
    GUEST_IDS_FIELD_NUMBER: _ClassVar[int]
    profile: _players_pb2.Profile
    desertions: _containers.RepeatedCompositeFieldContainer[_timestamp_pb2.Timestamp]
    results: _containers.RepeatedCompositeFieldContainer[_players_pb2.PlayerResult]
    tables: _containers.RepeatedCompositeFieldContainer[ExportedTable]
    next_page_token: str
    access: _admin_pb2.Access
    audit_entries: _containers.RepeatedCompositeFieldContainer[_admin_pb2.AuditEntry]
    guest_ids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, profile: _Optional[_Union[_players_pb2.Profile, _Mapping]] = ..., desertions: _Optional[_Iterable[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]]] = ..., results: _Optional[_Iterable[_Union[_players_pb2.PlayerResult, _Mapping]]] = ..., tables: _Optional[_Iterable[_Union[ExportedTable, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., access: _Optional[_Union[_admin_pb2.Access, _Mapping]] = ..., audit_entries: _Optional[_Iterable[_Union[_admin_pb2.AuditEntry, _Mapping]]] = ..., guest_ids: _Optional[_Iterable[str]] = ...) -> None: ...

class ExportedTable(_message.Message):
    __slots__ = ("table_id", "game", "status", "create_time", "seat", "host", "removed", "display_names", "entropy", "labels", "messages", "last_seen_time", "moves")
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
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    HOST_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAMES_FIELD_NUMBER: _ClassVar[int]
    ENTROPY_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    LAST_SEEN_TIME_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    table_id: str
    game: str
    status: _events_pb2.Status
    create_time: _timestamp_pb2.Timestamp
    seat: int
    host: bool
    removed: bool
    display_names: _containers.RepeatedScalarFieldContainer[str]
    entropy: _containers.RepeatedScalarFieldContainer[str]
    labels: _containers.ScalarMap[str, str]
    messages: _containers.RepeatedCompositeFieldContainer[_chat_pb2.ChatMessage]
    last_seen_time: _timestamp_pb2.Timestamp
    moves: _containers.RepeatedCompositeFieldContainer[_records_pb2.RecordedMove]
    def __init__(self, table_id: _Optional[str] = ..., game: _Optional[str] = ..., status: _Optional[_Union[_events_pb2.Status, str]] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., seat: _Optional[int] = ..., host: _Optional[bool] = ..., removed: _Optional[bool] = ..., display_names: _Optional[_Iterable[str]] = ..., entropy: _Optional[_Iterable[str]] = ..., labels: _Optional[_Mapping[str, str]] = ..., messages: _Optional[_Iterable[_Union[_chat_pb2.ChatMessage, _Mapping]]] = ..., last_seen_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., moves: _Optional[_Iterable[_Union[_records_pb2.RecordedMove, _Mapping]]] = ...) -> None: ...

class ErasePlayerRequest(_message.Message):
    __slots__ = ("player_id",)
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    def __init__(self, player_id: _Optional[str] = ...) -> None: ...

class ErasePlayerResponse(_message.Message):
    __slots__ = ("done",)
    DONE_FIELD_NUMBER: _ClassVar[int]
    done: bool
    def __init__(self, done: _Optional[bool] = ...) -> None: ...
