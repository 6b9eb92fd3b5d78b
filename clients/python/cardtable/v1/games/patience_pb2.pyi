from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PatienceOptions(_message.Message):
    __slots__ = ("draw_count", "max_passes", "scoring", "allow_undo", "max_moves")
    class Scoring(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        SCORING_UNSPECIFIED: _ClassVar[PatienceOptions.Scoring]
        SCORING_STANDARD: _ClassVar[PatienceOptions.Scoring]
        SCORING_VEGAS: _ClassVar[PatienceOptions.Scoring]
    SCORING_UNSPECIFIED: PatienceOptions.Scoring
    SCORING_STANDARD: PatienceOptions.Scoring
    SCORING_VEGAS: PatienceOptions.Scoring
    DRAW_COUNT_FIELD_NUMBER: _ClassVar[int]
    MAX_PASSES_FIELD_NUMBER: _ClassVar[int]
    SCORING_FIELD_NUMBER: _ClassVar[int]
    ALLOW_UNDO_FIELD_NUMBER: _ClassVar[int]
    MAX_MOVES_FIELD_NUMBER: _ClassVar[int]
    draw_count: int
    max_passes: int
    scoring: PatienceOptions.Scoring
    allow_undo: bool
    max_moves: int
    def __init__(self, draw_count: _Optional[int] = ..., max_passes: _Optional[int] = ..., scoring: _Optional[_Union[PatienceOptions.Scoring, str]] = ..., allow_undo: _Optional[bool] = ..., max_moves: _Optional[int] = ...) -> None: ...

class PatienceDetails(_message.Message):
    __slots__ = ("passes", "passes_left", "moves_made", "undos", "cards_home")
    PASSES_FIELD_NUMBER: _ClassVar[int]
    PASSES_LEFT_FIELD_NUMBER: _ClassVar[int]
    MOVES_MADE_FIELD_NUMBER: _ClassVar[int]
    UNDOS_FIELD_NUMBER: _ClassVar[int]
    CARDS_HOME_FIELD_NUMBER: _ClassVar[int]
    passes: int
    passes_left: int
    moves_made: int
    undos: int
    cards_home: int
    def __init__(self, passes: _Optional[int] = ..., passes_left: _Optional[int] = ..., moves_made: _Optional[int] = ..., undos: _Optional[int] = ..., cards_home: _Optional[int] = ...) -> None: ...
