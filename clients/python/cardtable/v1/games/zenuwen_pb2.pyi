from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ZenuwenOptions(_message.Message):
    __slots__ = ("decks", "piles", "max_rounds", "spare_to_winner")
    DECKS_FIELD_NUMBER: _ClassVar[int]
    PILES_FIELD_NUMBER: _ClassVar[int]
    MAX_ROUNDS_FIELD_NUMBER: _ClassVar[int]
    SPARE_TO_WINNER_FIELD_NUMBER: _ClassVar[int]
    decks: int
    piles: int
    max_rounds: int
    spare_to_winner: bool
    def __init__(self, decks: _Optional[int] = ..., piles: _Optional[int] = ..., max_rounds: _Optional[int] = ..., spare_to_winner: _Optional[bool] = ...) -> None: ...

class ZenuwenDetails(_message.Message):
    __slots__ = ("stage", "ready", "cleared_by", "slaps", "last_slaps", "can_win", "cards_left")
    class Stage(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        STAGE_UNSPECIFIED: _ClassVar[ZenuwenDetails.Stage]
        STAGE_STARTING: _ClassVar[ZenuwenDetails.Stage]
        STAGE_PLAYING: _ClassVar[ZenuwenDetails.Stage]
        STAGE_SLAPPING: _ClassVar[ZenuwenDetails.Stage]
    STAGE_UNSPECIFIED: ZenuwenDetails.Stage
    STAGE_STARTING: ZenuwenDetails.Stage
    STAGE_PLAYING: ZenuwenDetails.Stage
    STAGE_SLAPPING: ZenuwenDetails.Stage
    class Slap(_message.Message):
        __slots__ = ("seat", "zone", "count")
        SEAT_FIELD_NUMBER: _ClassVar[int]
        ZONE_FIELD_NUMBER: _ClassVar[int]
        COUNT_FIELD_NUMBER: _ClassVar[int]
        seat: int
        zone: str
        count: int
        def __init__(self, seat: _Optional[int] = ..., zone: _Optional[str] = ..., count: _Optional[int] = ...) -> None: ...
    STAGE_FIELD_NUMBER: _ClassVar[int]
    READY_FIELD_NUMBER: _ClassVar[int]
    CLEARED_BY_FIELD_NUMBER: _ClassVar[int]
    SLAPS_FIELD_NUMBER: _ClassVar[int]
    LAST_SLAPS_FIELD_NUMBER: _ClassVar[int]
    CAN_WIN_FIELD_NUMBER: _ClassVar[int]
    CARDS_LEFT_FIELD_NUMBER: _ClassVar[int]
    stage: ZenuwenDetails.Stage
    ready: _containers.RepeatedScalarFieldContainer[int]
    cleared_by: int
    slaps: _containers.RepeatedCompositeFieldContainer[ZenuwenDetails.Slap]
    last_slaps: _containers.RepeatedCompositeFieldContainer[ZenuwenDetails.Slap]
    can_win: _containers.RepeatedScalarFieldContainer[int]
    cards_left: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, stage: _Optional[_Union[ZenuwenDetails.Stage, str]] = ..., ready: _Optional[_Iterable[int]] = ..., cleared_by: _Optional[int] = ..., slaps: _Optional[_Iterable[_Union[ZenuwenDetails.Slap, _Mapping]]] = ..., last_slaps: _Optional[_Iterable[_Union[ZenuwenDetails.Slap, _Mapping]]] = ..., can_win: _Optional[_Iterable[int]] = ..., cards_left: _Optional[_Iterable[int]] = ...) -> None: ...
