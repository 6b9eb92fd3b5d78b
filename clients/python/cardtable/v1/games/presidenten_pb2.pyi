from cardtable.v1 import cards_pb2 as _cards_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PresidentenOptions(_message.Message):
    __slots__ = ("jokers", "rounds", "later_lead", "president_swap", "vice_swap")
    class LaterLead(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        LATER_LEAD_UNSPECIFIED: _ClassVar[PresidentenOptions.LaterLead]
        LATER_LEAD_STRONTJE: _ClassVar[PresidentenOptions.LaterLead]
        LATER_LEAD_PRESIDENT: _ClassVar[PresidentenOptions.LaterLead]
    LATER_LEAD_UNSPECIFIED: PresidentenOptions.LaterLead
    LATER_LEAD_STRONTJE: PresidentenOptions.LaterLead
    LATER_LEAD_PRESIDENT: PresidentenOptions.LaterLead
    JOKERS_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    LATER_LEAD_FIELD_NUMBER: _ClassVar[int]
    PRESIDENT_SWAP_FIELD_NUMBER: _ClassVar[int]
    VICE_SWAP_FIELD_NUMBER: _ClassVar[int]
    jokers: bool
    rounds: int
    later_lead: PresidentenOptions.LaterLead
    president_swap: int
    vice_swap: int
    def __init__(self, jokers: _Optional[bool] = ..., rounds: _Optional[int] = ..., later_lead: _Optional[_Union[PresidentenOptions.LaterLead, str]] = ..., president_swap: _Optional[int] = ..., vice_swap: _Optional[int] = ...) -> None: ...

class PresidentenDetails(_message.Message):
    __slots__ = ("titles", "swaps", "to_beat", "passed", "finished", "last_trick", "last_order")
    class Title(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        TITLE_UNSPECIFIED: _ClassVar[PresidentenDetails.Title]
        TITLE_PRESIDENT: _ClassVar[PresidentenDetails.Title]
        TITLE_VICE_PRESIDENT: _ClassVar[PresidentenDetails.Title]
        TITLE_CITIZEN: _ClassVar[PresidentenDetails.Title]
        TITLE_SLAVE: _ClassVar[PresidentenDetails.Title]
        TITLE_STRONTJE: _ClassVar[PresidentenDetails.Title]
    TITLE_UNSPECIFIED: PresidentenDetails.Title
    TITLE_PRESIDENT: PresidentenDetails.Title
    TITLE_VICE_PRESIDENT: PresidentenDetails.Title
    TITLE_CITIZEN: PresidentenDetails.Title
    TITLE_SLAVE: PresidentenDetails.Title
    TITLE_STRONTJE: PresidentenDetails.Title
    class Set(_message.Message):
        __slots__ = ("seat", "cards", "rank")
        SEAT_FIELD_NUMBER: _ClassVar[int]
        CARDS_FIELD_NUMBER: _ClassVar[int]
        RANK_FIELD_NUMBER: _ClassVar[int]
        seat: int
        cards: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
        rank: str
        def __init__(self, seat: _Optional[int] = ..., cards: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ..., rank: _Optional[str] = ...) -> None: ...
    class Swap(_message.Message):
        __slots__ = ("seat", "to_seat", "count")
        SEAT_FIELD_NUMBER: _ClassVar[int]
        TO_SEAT_FIELD_NUMBER: _ClassVar[int]
        COUNT_FIELD_NUMBER: _ClassVar[int]
        seat: int
        to_seat: int
        count: int
        def __init__(self, seat: _Optional[int] = ..., to_seat: _Optional[int] = ..., count: _Optional[int] = ...) -> None: ...
    TITLES_FIELD_NUMBER: _ClassVar[int]
    SWAPS_FIELD_NUMBER: _ClassVar[int]
    TO_BEAT_FIELD_NUMBER: _ClassVar[int]
    PASSED_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    LAST_TRICK_FIELD_NUMBER: _ClassVar[int]
    LAST_ORDER_FIELD_NUMBER: _ClassVar[int]
    titles: _containers.RepeatedScalarFieldContainer[PresidentenDetails.Title]
    swaps: _containers.RepeatedCompositeFieldContainer[PresidentenDetails.Swap]
    to_beat: PresidentenDetails.Set
    passed: _containers.RepeatedScalarFieldContainer[int]
    finished: _containers.RepeatedScalarFieldContainer[int]
    last_trick: _containers.RepeatedCompositeFieldContainer[PresidentenDetails.Set]
    last_order: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, titles: _Optional[_Iterable[_Union[PresidentenDetails.Title, str]]] = ..., swaps: _Optional[_Iterable[_Union[PresidentenDetails.Swap, _Mapping]]] = ..., to_beat: _Optional[_Union[PresidentenDetails.Set, _Mapping]] = ..., passed: _Optional[_Iterable[int]] = ..., finished: _Optional[_Iterable[int]] = ..., last_trick: _Optional[_Iterable[_Union[PresidentenDetails.Set, _Mapping]]] = ..., last_order: _Optional[_Iterable[int]] = ...) -> None: ...
