from cardtable.v1 import cards_pb2 as _cards_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class SlabberjanOptions(_message.Message):
    __slots__ = ("cents", "pispot_below_smoel", "vogel_ends_round", "vogel_costs", "herberg_costs", "credit_for_all", "max_rounds")
    CENTS_FIELD_NUMBER: _ClassVar[int]
    PISPOT_BELOW_SMOEL_FIELD_NUMBER: _ClassVar[int]
    VOGEL_ENDS_ROUND_FIELD_NUMBER: _ClassVar[int]
    VOGEL_COSTS_FIELD_NUMBER: _ClassVar[int]
    HERBERG_COSTS_FIELD_NUMBER: _ClassVar[int]
    CREDIT_FOR_ALL_FIELD_NUMBER: _ClassVar[int]
    MAX_ROUNDS_FIELD_NUMBER: _ClassVar[int]
    cents: int
    pispot_below_smoel: bool
    vogel_ends_round: bool
    vogel_costs: bool
    herberg_costs: bool
    credit_for_all: bool
    max_rounds: int
    def __init__(self, cents: _Optional[int] = ..., pispot_below_smoel: _Optional[bool] = ..., vogel_ends_round: _Optional[bool] = ..., vogel_costs: _Optional[bool] = ..., herberg_costs: _Optional[bool] = ..., credit_for_all: _Optional[bool] = ..., max_rounds: _Optional[int] = ...) -> None: ...

class SlabberjanDetails(_message.Message):
    __slots__ = ("pot", "on_credit", "debts", "swaps", "last_ending", "order")
    class Cause(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        CAUSE_UNSPECIFIED: _ClassVar[SlabberjanDetails.Cause]
        CAUSE_LOWEST: _ClassVar[SlabberjanDetails.Cause]
        CAUSE_JAN_RIT: _ClassVar[SlabberjanDetails.Cause]
        CAUSE_TAKEN_ALONG: _ClassVar[SlabberjanDetails.Cause]
        CAUSE_KAP_AF: _ClassVar[SlabberjanDetails.Cause]
        CAUSE_VOGEL: _ClassVar[SlabberjanDetails.Cause]
        CAUSE_HERBERG: _ClassVar[SlabberjanDetails.Cause]
    CAUSE_UNSPECIFIED: SlabberjanDetails.Cause
    CAUSE_LOWEST: SlabberjanDetails.Cause
    CAUSE_JAN_RIT: SlabberjanDetails.Cause
    CAUSE_TAKEN_ALONG: SlabberjanDetails.Cause
    CAUSE_KAP_AF: SlabberjanDetails.Cause
    CAUSE_VOGEL: SlabberjanDetails.Cause
    CAUSE_HERBERG: SlabberjanDetails.Cause
    class Close(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        CLOSE_UNSPECIFIED: _ClassVar[SlabberjanDetails.Close]
        CLOSE_DEALER: _ClassVar[SlabberjanDetails.Close]
        CLOSE_KAP_AF: _ClassVar[SlabberjanDetails.Close]
        CLOSE_VOGEL: _ClassVar[SlabberjanDetails.Close]
        CLOSE_RIT_OVER_RIT: _ClassVar[SlabberjanDetails.Close]
    CLOSE_UNSPECIFIED: SlabberjanDetails.Close
    CLOSE_DEALER: SlabberjanDetails.Close
    CLOSE_KAP_AF: SlabberjanDetails.Close
    CLOSE_VOGEL: SlabberjanDetails.Close
    CLOSE_RIT_OVER_RIT: SlabberjanDetails.Close
    class Debt(_message.Message):
        __slots__ = ("seat", "cause")
        SEAT_FIELD_NUMBER: _ClassVar[int]
        CAUSE_FIELD_NUMBER: _ClassVar[int]
        seat: int
        cause: SlabberjanDetails.Cause
        def __init__(self, seat: _Optional[int] = ..., cause: _Optional[_Union[SlabberjanDetails.Cause, str]] = ...) -> None: ...
    class Swap(_message.Message):
        __slots__ = ("seat", "other_seat")
        SEAT_FIELD_NUMBER: _ClassVar[int]
        OTHER_SEAT_FIELD_NUMBER: _ClassVar[int]
        seat: int
        other_seat: int
        def __init__(self, seat: _Optional[int] = ..., other_seat: _Optional[int] = ...) -> None: ...
    class Ending(_message.Message):
        __slots__ = ("close", "pieces", "put_aside", "debts", "voided", "went_out", "pot_won")
        CLOSE_FIELD_NUMBER: _ClassVar[int]
        PIECES_FIELD_NUMBER: _ClassVar[int]
        PUT_ASIDE_FIELD_NUMBER: _ClassVar[int]
        DEBTS_FIELD_NUMBER: _ClassVar[int]
        VOIDED_FIELD_NUMBER: _ClassVar[int]
        WENT_OUT_FIELD_NUMBER: _ClassVar[int]
        POT_WON_FIELD_NUMBER: _ClassVar[int]
        close: SlabberjanDetails.Close
        pieces: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
        put_aside: _cards_pb2.Card
        debts: _containers.RepeatedCompositeFieldContainer[SlabberjanDetails.Debt]
        voided: bool
        went_out: _containers.RepeatedScalarFieldContainer[int]
        pot_won: int
        def __init__(self, close: _Optional[_Union[SlabberjanDetails.Close, str]] = ..., pieces: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ..., put_aside: _Optional[_Union[_cards_pb2.Card, str]] = ..., debts: _Optional[_Iterable[_Union[SlabberjanDetails.Debt, _Mapping]]] = ..., voided: _Optional[bool] = ..., went_out: _Optional[_Iterable[int]] = ..., pot_won: _Optional[int] = ...) -> None: ...
    POT_FIELD_NUMBER: _ClassVar[int]
    ON_CREDIT_FIELD_NUMBER: _ClassVar[int]
    DEBTS_FIELD_NUMBER: _ClassVar[int]
    SWAPS_FIELD_NUMBER: _ClassVar[int]
    LAST_ENDING_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    pot: int
    on_credit: _containers.RepeatedScalarFieldContainer[int]
    debts: _containers.RepeatedCompositeFieldContainer[SlabberjanDetails.Debt]
    swaps: _containers.RepeatedCompositeFieldContainer[SlabberjanDetails.Swap]
    last_ending: SlabberjanDetails.Ending
    order: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
    def __init__(self, pot: _Optional[int] = ..., on_credit: _Optional[_Iterable[int]] = ..., debts: _Optional[_Iterable[_Union[SlabberjanDetails.Debt, _Mapping]]] = ..., swaps: _Optional[_Iterable[_Union[SlabberjanDetails.Swap, _Mapping]]] = ..., last_ending: _Optional[_Union[SlabberjanDetails.Ending, _Mapping]] = ..., order: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ...) -> None: ...
