from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class ZwartepietenOptions(_message.Message):
    __slots__ = ("full_deck",)
    FULL_DECK_FIELD_NUMBER: _ClassVar[int]
    full_deck: bool
    def __init__(self, full_deck: _Optional[bool] = ...) -> None: ...

class ZwartepietenDetails(_message.Message):
    __slots__ = ("drawer", "draws_from", "safe", "loser")
    DRAWER_FIELD_NUMBER: _ClassVar[int]
    DRAWS_FROM_FIELD_NUMBER: _ClassVar[int]
    SAFE_FIELD_NUMBER: _ClassVar[int]
    LOSER_FIELD_NUMBER: _ClassVar[int]
    drawer: int
    draws_from: int
    safe: _containers.RepeatedScalarFieldContainer[int]
    loser: int
    def __init__(self, drawer: _Optional[int] = ..., draws_from: _Optional[int] = ..., safe: _Optional[_Iterable[int]] = ..., loser: _Optional[int] = ...) -> None: ...
