from cardtable.v1 import cards_pb2 as _cards_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PenyokOptions(_message.Message):
    __slots__ = ("hand_size", "stump_size", "full_deck", "take_from", "take_at_will", "penalties", "blind_stump", "stop_at_first_out", "rounds", "max_turns")
    class TakeFrom(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        TAKE_FROM_UNSPECIFIED: _ClassVar[PenyokOptions.TakeFrom]
        TAKE_FROM_TOP: _ClassVar[PenyokOptions.TakeFrom]
        TAKE_FROM_BOTTOM: _ClassVar[PenyokOptions.TakeFrom]
    TAKE_FROM_UNSPECIFIED: PenyokOptions.TakeFrom
    TAKE_FROM_TOP: PenyokOptions.TakeFrom
    TAKE_FROM_BOTTOM: PenyokOptions.TakeFrom
    class Penalties(_message.Message):
        __slots__ = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
        TWO_FIELD_NUMBER: _ClassVar[int]
        THREE_FIELD_NUMBER: _ClassVar[int]
        FOUR_FIELD_NUMBER: _ClassVar[int]
        FIVE_FIELD_NUMBER: _ClassVar[int]
        SIX_FIELD_NUMBER: _ClassVar[int]
        SEVEN_FIELD_NUMBER: _ClassVar[int]
        EIGHT_FIELD_NUMBER: _ClassVar[int]
        NINE_FIELD_NUMBER: _ClassVar[int]
        TEN_FIELD_NUMBER: _ClassVar[int]
        JACK_FIELD_NUMBER: _ClassVar[int]
        QUEEN_FIELD_NUMBER: _ClassVar[int]
        KING_FIELD_NUMBER: _ClassVar[int]
        ACE_FIELD_NUMBER: _ClassVar[int]
        two: int
        three: int
        four: int
        five: int
        six: int
        seven: int
        eight: int
        nine: int
        ten: int
        jack: int
        queen: int
        king: int
        ace: int
        def __init__(self, two: _Optional[int] = ..., three: _Optional[int] = ..., four: _Optional[int] = ..., five: _Optional[int] = ..., six: _Optional[int] = ..., seven: _Optional[int] = ..., eight: _Optional[int] = ..., nine: _Optional[int] = ..., ten: _Optional[int] = ..., jack: _Optional[int] = ..., queen: _Optional[int] = ..., king: _Optional[int] = ..., ace: _Optional[int] = ...) -> None: ...
    HAND_SIZE_FIELD_NUMBER: _ClassVar[int]
    STUMP_SIZE_FIELD_NUMBER: _ClassVar[int]
    FULL_DECK_FIELD_NUMBER: _ClassVar[int]
    TAKE_FROM_FIELD_NUMBER: _ClassVar[int]
    TAKE_AT_WILL_FIELD_NUMBER: _ClassVar[int]
    PENALTIES_FIELD_NUMBER: _ClassVar[int]
    BLIND_STUMP_FIELD_NUMBER: _ClassVar[int]
    STOP_AT_FIRST_OUT_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    MAX_TURNS_FIELD_NUMBER: _ClassVar[int]
    hand_size: int
    stump_size: int
    full_deck: bool
    take_from: PenyokOptions.TakeFrom
    take_at_will: bool
    penalties: PenyokOptions.Penalties
    blind_stump: bool
    stop_at_first_out: bool
    rounds: int
    max_turns: int
    def __init__(self, hand_size: _Optional[int] = ..., stump_size: _Optional[int] = ..., full_deck: _Optional[bool] = ..., take_from: _Optional[_Union[PenyokOptions.TakeFrom, str]] = ..., take_at_will: _Optional[bool] = ..., penalties: _Optional[_Union[PenyokOptions.Penalties, _Mapping]] = ..., blind_stump: _Optional[bool] = ..., stop_at_first_out: _Optional[bool] = ..., rounds: _Optional[int] = ..., max_turns: _Optional[int] = ...) -> None: ...

class PenyokDetails(_message.Message):
    __slots__ = ("trump", "trump_card", "to_beat", "penalty", "blind", "finished", "turns_left", "last_ending")
    class Ending(_message.Message):
        __slots__ = ("places", "cards_left", "pen", "top_card", "out_of_turns")
        PLACES_FIELD_NUMBER: _ClassVar[int]
        CARDS_LEFT_FIELD_NUMBER: _ClassVar[int]
        PEN_FIELD_NUMBER: _ClassVar[int]
        TOP_CARD_FIELD_NUMBER: _ClassVar[int]
        OUT_OF_TURNS_FIELD_NUMBER: _ClassVar[int]
        places: _containers.RepeatedScalarFieldContainer[int]
        cards_left: _containers.RepeatedScalarFieldContainer[int]
        pen: int
        top_card: _cards_pb2.Card
        out_of_turns: bool
        def __init__(self, places: _Optional[_Iterable[int]] = ..., cards_left: _Optional[_Iterable[int]] = ..., pen: _Optional[int] = ..., top_card: _Optional[_Union[_cards_pb2.Card, str]] = ..., out_of_turns: _Optional[bool] = ...) -> None: ...
    TRUMP_FIELD_NUMBER: _ClassVar[int]
    TRUMP_CARD_FIELD_NUMBER: _ClassVar[int]
    TO_BEAT_FIELD_NUMBER: _ClassVar[int]
    PENALTY_FIELD_NUMBER: _ClassVar[int]
    BLIND_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    TURNS_LEFT_FIELD_NUMBER: _ClassVar[int]
    LAST_ENDING_FIELD_NUMBER: _ClassVar[int]
    trump: _cards_pb2.Suit
    trump_card: _cards_pb2.Card
    to_beat: _cards_pb2.Card
    penalty: int
    blind: bool
    finished: _containers.RepeatedScalarFieldContainer[int]
    turns_left: int
    last_ending: PenyokDetails.Ending
    def __init__(self, trump: _Optional[_Union[_cards_pb2.Suit, str]] = ..., trump_card: _Optional[_Union[_cards_pb2.Card, str]] = ..., to_beat: _Optional[_Union[_cards_pb2.Card, str]] = ..., penalty: _Optional[int] = ..., blind: _Optional[bool] = ..., finished: _Optional[_Iterable[int]] = ..., turns_left: _Optional[int] = ..., last_ending: _Optional[_Union[PenyokDetails.Ending, _Mapping]] = ...) -> None: ...
