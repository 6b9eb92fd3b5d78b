import datetime

from cardtable.v1 import events_pb2 as _events_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AuditAction(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    AUDIT_ACTION_UNSPECIFIED: _ClassVar[AuditAction]
    AUDIT_ACTION_BAN: _ClassVar[AuditAction]
    AUDIT_ACTION_UNBAN: _ClassVar[AuditAction]
    AUDIT_ACTION_SIGN_OUT: _ClassVar[AuditAction]
    AUDIT_ACTION_END_TABLE: _ClassVar[AuditAction]
    AUDIT_ACTION_CLEAR_SEAT: _ClassVar[AuditAction]
    AUDIT_ACTION_EXPORT: _ClassVar[AuditAction]
    AUDIT_ACTION_ERASE: _ClassVar[AuditAction]
    AUDIT_ACTION_LINK: _ClassVar[AuditAction]
    AUDIT_ACTION_SUBSTITUTE: _ClassVar[AuditAction]
AUDIT_ACTION_UNSPECIFIED: AuditAction
AUDIT_ACTION_BAN: AuditAction
AUDIT_ACTION_UNBAN: AuditAction
AUDIT_ACTION_SIGN_OUT: AuditAction
AUDIT_ACTION_END_TABLE: AuditAction
AUDIT_ACTION_CLEAR_SEAT: AuditAction
AUDIT_ACTION_EXPORT: AuditAction
AUDIT_ACTION_ERASE: AuditAction
AUDIT_ACTION_LINK: AuditAction
AUDIT_ACTION_SUBSTITUTE: AuditAction

class SearchTablesRequest(_message.Message):
    __slots__ = ("player_id", "game", "label", "status", "waited", "page_token", "page_size")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    WAITED_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    game: str
    label: str
    status: _events_pb2.Status
    waited: _duration_pb2.Duration
    page_token: str
    page_size: int
    def __init__(self, player_id: _Optional[str] = ..., game: _Optional[str] = ..., label: _Optional[str] = ..., status: _Optional[_Union[_events_pb2.Status, str]] = ..., waited: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., page_token: _Optional[str] = ..., page_size: _Optional[int] = ...) -> None: ...

class BanPlayerRequest(_message.Message):
    __slots__ = ("player_id", "reason", "end_time", "duration", "request_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    DURATION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    reason: str
    end_time: _timestamp_pb2.Timestamp
    duration: _duration_pb2.Duration
    request_id: str
    def __init__(self, player_id: _Optional[str] = ..., reason: _Optional[str] = ..., end_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., duration: _Optional[_Union[datetime.timedelta, _duration_pb2.Duration, _Mapping]] = ..., request_id: _Optional[str] = ...) -> None: ...

class UnbanPlayerRequest(_message.Message):
    __slots__ = ("player_id", "reason", "request_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    reason: str
    request_id: str
    def __init__(self, player_id: _Optional[str] = ..., reason: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...

class SignOutPlayerRequest(_message.Message):
    __slots__ = ("player_id", "reason", "request_id")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    reason: str
    request_id: str
    def __init__(self, player_id: _Optional[str] = ..., reason: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...

class GetAccessRequest(_message.Message):
    __slots__ = ("player_id",)
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    def __init__(self, player_id: _Optional[str] = ...) -> None: ...

class Access(_message.Message):
    __slots__ = ("player_id", "player_hash", "ban", "sign_out_time")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_HASH_FIELD_NUMBER: _ClassVar[int]
    BAN_FIELD_NUMBER: _ClassVar[int]
    SIGN_OUT_TIME_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    player_hash: str
    ban: Ban
    sign_out_time: _timestamp_pb2.Timestamp
    def __init__(self, player_id: _Optional[str] = ..., player_hash: _Optional[str] = ..., ban: _Optional[_Union[Ban, _Mapping]] = ..., sign_out_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Ban(_message.Message):
    __slots__ = ("start_time", "end_time", "reason")
    START_TIME_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    start_time: _timestamp_pb2.Timestamp
    end_time: _timestamp_pb2.Timestamp
    reason: str
    def __init__(self, start_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., end_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., reason: _Optional[str] = ...) -> None: ...

class ListAuditEntriesRequest(_message.Message):
    __slots__ = ("player_id", "page_token", "page_size")
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    player_id: str
    page_token: str
    page_size: int
    def __init__(self, player_id: _Optional[str] = ..., page_token: _Optional[str] = ..., page_size: _Optional[int] = ...) -> None: ...

class ListAuditEntriesResponse(_message.Message):
    __slots__ = ("entries", "next_page_token")
    ENTRIES_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    entries: _containers.RepeatedCompositeFieldContainer[AuditEntry]
    next_page_token: str
    def __init__(self, entries: _Optional[_Iterable[_Union[AuditEntry, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class AuditEntry(_message.Message):
    __slots__ = ("time", "action", "key_id", "player_hash", "table_id", "seat", "reason", "end_time")
    TIME_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    KEY_ID_FIELD_NUMBER: _ClassVar[int]
    PLAYER_HASH_FIELD_NUMBER: _ClassVar[int]
    TABLE_ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    END_TIME_FIELD_NUMBER: _ClassVar[int]
    time: _timestamp_pb2.Timestamp
    action: AuditAction
    key_id: str
    player_hash: str
    table_id: str
    seat: int
    reason: str
    end_time: _timestamp_pb2.Timestamp
    def __init__(self, time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., action: _Optional[_Union[AuditAction, str]] = ..., key_id: _Optional[str] = ..., player_hash: _Optional[str] = ..., table_id: _Optional[str] = ..., seat: _Optional[int] = ..., reason: _Optional[str] = ..., end_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...
