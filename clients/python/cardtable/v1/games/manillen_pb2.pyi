from cardtable.v1 import cards_pb2 as _cards_pb2
from cardtable.v1 import events_pb2 as _events_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ManillenOptions(_message.Message):
    __slots__ = ("target", "max_rounds", "must_trump_partner", "no_trump_doubles", "doubling", "tie_doubles_next")
    TARGET_FIELD_NUMBER: _ClassVar[int]
    MAX_ROUNDS_FIELD_NUMBER: _ClassVar[int]
    MUST_TRUMP_PARTNER_FIELD_NUMBER: _ClassVar[int]
    NO_TRUMP_DOUBLES_FIELD_NUMBER: _ClassVar[int]
    DOUBLING_FIELD_NUMBER: _ClassVar[int]
    TIE_DOUBLES_NEXT_FIELD_NUMBER: _ClassVar[int]
    target: int
    max_rounds: int
    must_trump_partner: bool
    no_trump_doubles: bool
    doubling: bool
    tie_doubles_next: bool
    def __init__(self, target: _Optional[int] = ..., max_rounds: _Optional[int] = ..., must_trump_partner: _Optional[bool] = ..., no_trump_doubles: _Optional[bool] = ..., doubling: _Optional[bool] = ..., tie_doubles_next: _Optional[bool] = ...) -> None: ...

class ManillenDetails(_message.Message):
    __slots__ = ("phase", "trump", "multiplier", "doubled_by", "card_points", "suit_led", "winning", "tricks", "last_trick", "last_round")
    class Phase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        PHASE_UNSPECIFIED: _ClassVar[ManillenDetails.Phase]
        PHASE_TRUMP: _ClassVar[ManillenDetails.Phase]
        PHASE_DOUBLE: _ClassVar[ManillenDetails.Phase]
        PHASE_PLAY: _ClassVar[ManillenDetails.Phase]
    PHASE_UNSPECIFIED: ManillenDetails.Phase
    PHASE_TRUMP: ManillenDetails.Phase
    PHASE_DOUBLE: ManillenDetails.Phase
    PHASE_PLAY: ManillenDetails.Phase
    class RoundEnd(_message.Message):
        __slots__ = ("trump", "card_points", "multiplier")
        TRUMP_FIELD_NUMBER: _ClassVar[int]
        CARD_POINTS_FIELD_NUMBER: _ClassVar[int]
        MULTIPLIER_FIELD_NUMBER: _ClassVar[int]
        trump: _cards_pb2.Suit
        card_points: _containers.RepeatedScalarFieldContainer[int]
        multiplier: int
        def __init__(self, trump: _Optional[_Union[_cards_pb2.Suit, str]] = ..., card_points: _Optional[_Iterable[int]] = ..., multiplier: _Optional[int] = ...) -> None: ...
    PHASE_FIELD_NUMBER: _ClassVar[int]
    TRUMP_FIELD_NUMBER: _ClassVar[int]
    MULTIPLIER_FIELD_NUMBER: _ClassVar[int]
    DOUBLED_BY_FIELD_NUMBER: _ClassVar[int]
    CARD_POINTS_FIELD_NUMBER: _ClassVar[int]
    SUIT_LED_FIELD_NUMBER: _ClassVar[int]
    WINNING_FIELD_NUMBER: _ClassVar[int]
    TRICKS_FIELD_NUMBER: _ClassVar[int]
    LAST_TRICK_FIELD_NUMBER: _ClassVar[int]
    LAST_ROUND_FIELD_NUMBER: _ClassVar[int]
    phase: ManillenDetails.Phase
    trump: _cards_pb2.Suit
    multiplier: int
    doubled_by: _containers.RepeatedScalarFieldContainer[int]
    card_points: _containers.RepeatedScalarFieldContainer[int]
    suit_led: _cards_pb2.Suit
    winning: int
    tricks: _containers.RepeatedScalarFieldContainer[int]
    last_trick: _events_pb2.TrickWon
    last_round: ManillenDetails.RoundEnd
    def __init__(self, phase: _Optional[_Union[ManillenDetails.Phase, str]] = ..., trump: _Optional[_Union[_cards_pb2.Suit, str]] = ..., multiplier: _Optional[int] = ..., doubled_by: _Optional[_Iterable[int]] = ..., card_points: _Optional[_Iterable[int]] = ..., suit_led: _Optional[_Union[_cards_pb2.Suit, str]] = ..., winning: _Optional[int] = ..., tricks: _Optional[_Iterable[int]] = ..., last_trick: _Optional[_Union[_events_pb2.TrickWon, _Mapping]] = ..., last_round: _Optional[_Union[ManillenDetails.RoundEnd, _Mapping]] = ...) -> None: ...
