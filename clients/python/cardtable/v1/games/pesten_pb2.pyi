from cardtable.v1 import cards_pb2 as _cards_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PestenOptions(_message.Message):
    __slots__ = ("decks", "hand_size", "rounds", "max_moves", "king", "five", "ten", "jack", "jack_rescue", "ace_bounce", "poker_joker", "jump_in", "no_play_after_draw", "penalty_cards", "draw_at_will", "auto_last_card")
    class King(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        KING_UNSPECIFIED: _ClassVar[PestenOptions.King]
        KING_OFF: _ClassVar[PestenOptions.King]
        KING_AGAIN: _ClassVar[PestenOptions.King]
        KING_REVERSE: _ClassVar[PestenOptions.King]
    KING_UNSPECIFIED: PestenOptions.King
    KING_OFF: PestenOptions.King
    KING_AGAIN: PestenOptions.King
    KING_REVERSE: PestenOptions.King
    class Five(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        FIVE_UNSPECIFIED: _ClassVar[PestenOptions.Five]
        FIVE_OFF: _ClassVar[PestenOptions.Five]
        FIVE_AGAIN: _ClassVar[PestenOptions.Five]
        FIVE_DEMAND_QUEEN: _ClassVar[PestenOptions.Five]
    FIVE_UNSPECIFIED: PestenOptions.Five
    FIVE_OFF: PestenOptions.Five
    FIVE_AGAIN: PestenOptions.Five
    FIVE_DEMAND_QUEEN: PestenOptions.Five
    class Ten(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        TEN_UNSPECIFIED: _ClassVar[PestenOptions.Ten]
        TEN_OFF: _ClassVar[PestenOptions.Ten]
        TEN_PASS_ONE: _ClassVar[PestenOptions.Ten]
        TEN_PASS_HAND: _ClassVar[PestenOptions.Ten]
        TEN_REVEAL: _ClassVar[PestenOptions.Ten]
    TEN_UNSPECIFIED: PestenOptions.Ten
    TEN_OFF: PestenOptions.Ten
    TEN_PASS_ONE: PestenOptions.Ten
    TEN_PASS_HAND: PestenOptions.Ten
    TEN_REVEAL: PestenOptions.Ten
    class Jack(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        JACK_UNSPECIFIED: _ClassVar[PestenOptions.Jack]
        JACK_OFF: _ClassVar[PestenOptions.Jack]
        JACK_SAME_SUIT: _ClassVar[PestenOptions.Jack]
        JACK_SAME_SUIT_MUST_CHANGE: _ClassVar[PestenOptions.Jack]
    JACK_UNSPECIFIED: PestenOptions.Jack
    JACK_OFF: PestenOptions.Jack
    JACK_SAME_SUIT: PestenOptions.Jack
    JACK_SAME_SUIT_MUST_CHANGE: PestenOptions.Jack
    DECKS_FIELD_NUMBER: _ClassVar[int]
    HAND_SIZE_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    MAX_MOVES_FIELD_NUMBER: _ClassVar[int]
    KING_FIELD_NUMBER: _ClassVar[int]
    FIVE_FIELD_NUMBER: _ClassVar[int]
    TEN_FIELD_NUMBER: _ClassVar[int]
    JACK_FIELD_NUMBER: _ClassVar[int]
    JACK_RESCUE_FIELD_NUMBER: _ClassVar[int]
    ACE_BOUNCE_FIELD_NUMBER: _ClassVar[int]
    POKER_JOKER_FIELD_NUMBER: _ClassVar[int]
    JUMP_IN_FIELD_NUMBER: _ClassVar[int]
    NO_PLAY_AFTER_DRAW_FIELD_NUMBER: _ClassVar[int]
    PENALTY_CARDS_FIELD_NUMBER: _ClassVar[int]
    DRAW_AT_WILL_FIELD_NUMBER: _ClassVar[int]
    AUTO_LAST_CARD_FIELD_NUMBER: _ClassVar[int]
    decks: int
    hand_size: int
    rounds: int
    max_moves: int
    king: PestenOptions.King
    five: PestenOptions.Five
    ten: PestenOptions.Ten
    jack: PestenOptions.Jack
    jack_rescue: bool
    ace_bounce: bool
    poker_joker: bool
    jump_in: bool
    no_play_after_draw: bool
    penalty_cards: int
    draw_at_will: bool
    auto_last_card: bool
    def __init__(self, decks: _Optional[int] = ..., hand_size: _Optional[int] = ..., rounds: _Optional[int] = ..., max_moves: _Optional[int] = ..., king: _Optional[_Union[PestenOptions.King, str]] = ..., five: _Optional[_Union[PestenOptions.Five, str]] = ..., ten: _Optional[_Union[PestenOptions.Ten, str]] = ..., jack: _Optional[_Union[PestenOptions.Jack, str]] = ..., jack_rescue: _Optional[bool] = ..., ace_bounce: _Optional[bool] = ..., poker_joker: _Optional[bool] = ..., jump_in: _Optional[bool] = ..., no_play_after_draw: _Optional[bool] = ..., penalty_cards: _Optional[int] = ..., draw_at_will: _Optional[bool] = ..., auto_last_card: _Optional[bool] = ...) -> None: ...

class PestenDetails(_message.Message):
    __slots__ = ("penalty", "suit", "clockwise", "drawn", "queen_demanded", "giving", "announced", "catchable")
    PENALTY_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    CLOCKWISE_FIELD_NUMBER: _ClassVar[int]
    DRAWN_FIELD_NUMBER: _ClassVar[int]
    QUEEN_DEMANDED_FIELD_NUMBER: _ClassVar[int]
    GIVING_FIELD_NUMBER: _ClassVar[int]
    ANNOUNCED_FIELD_NUMBER: _ClassVar[int]
    CATCHABLE_FIELD_NUMBER: _ClassVar[int]
    penalty: int
    suit: _cards_pb2.Suit
    clockwise: bool
    drawn: bool
    queen_demanded: bool
    giving: bool
    announced: _containers.RepeatedScalarFieldContainer[int]
    catchable: int
    def __init__(self, penalty: _Optional[int] = ..., suit: _Optional[_Union[_cards_pb2.Suit, str]] = ..., clockwise: _Optional[bool] = ..., drawn: _Optional[bool] = ..., queen_demanded: _Optional[bool] = ..., giving: _Optional[bool] = ..., announced: _Optional[_Iterable[int]] = ..., catchable: _Optional[int] = ...) -> None: ...
