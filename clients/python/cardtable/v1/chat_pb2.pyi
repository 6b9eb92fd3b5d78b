import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Chat(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    CHAT_UNSPECIFIED: _ClassVar[Chat]
    CHAT_EMOTES: _ClassVar[Chat]
    CHAT_TEXT: _ClassVar[Chat]
    CHAT_OFF: _ClassVar[Chat]

class Emote(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    EMOTE_UNSPECIFIED: _ClassVar[Emote]
    EMOTE_HELLO: _ClassVar[Emote]
    EMOTE_GOOD_LUCK: _ClassVar[Emote]
    EMOTE_WELL_PLAYED: _ClassVar[Emote]
    EMOTE_THANKS: _ClassVar[Emote]
    EMOTE_OOPS: _ClassVar[Emote]
    EMOTE_WOW: _ClassVar[Emote]
    EMOTE_LAUGH: _ClassVar[Emote]
    EMOTE_THINKING: _ClassVar[Emote]
    EMOTE_GOOD_GAME: _ClassVar[Emote]
    EMOTE_BYE: _ClassVar[Emote]
CHAT_UNSPECIFIED: Chat
CHAT_EMOTES: Chat
CHAT_TEXT: Chat
CHAT_OFF: Chat
EMOTE_UNSPECIFIED: Emote
EMOTE_HELLO: Emote
EMOTE_GOOD_LUCK: Emote
EMOTE_WELL_PLAYED: Emote
EMOTE_THANKS: Emote
EMOTE_OOPS: Emote
EMOTE_WOW: Emote
EMOTE_LAUGH: Emote
EMOTE_THINKING: Emote
EMOTE_GOOD_GAME: Emote
EMOTE_BYE: Emote

class ChatMessage(_message.Message):
    __slots__ = ("id", "seat", "player_id", "display_name", "emote", "text", "time")
    ID_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    PLAYER_ID_FIELD_NUMBER: _ClassVar[int]
    DISPLAY_NAME_FIELD_NUMBER: _ClassVar[int]
    EMOTE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TIME_FIELD_NUMBER: _ClassVar[int]
    id: str
    seat: int
    player_id: str
    display_name: str
    emote: Emote
    text: str
    time: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., seat: _Optional[int] = ..., player_id: _Optional[str] = ..., display_name: _Optional[str] = ..., emote: _Optional[_Union[Emote, str]] = ..., text: _Optional[str] = ..., time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...
