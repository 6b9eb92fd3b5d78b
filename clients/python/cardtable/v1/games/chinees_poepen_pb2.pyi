from cardtable.v1 import cards_pb2 as _cards_pb2
from cardtable.v1 import events_pb2 as _events_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ChineesPoepenOptions(_message.Message):
    __slots__ = ("max_cards", "flemish", "lowest_rank", "first_lead", "bid_points", "trick_points", "miss_penalty")
    class FirstLead(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        FIRST_LEAD_UNSPECIFIED: _ClassVar[ChineesPoepenOptions.FirstLead]
        FIRST_LEAD_LEFT_OF_DEALER: _ClassVar[ChineesPoepenOptions.FirstLead]
        FIRST_LEAD_HIGHEST_BIDDER: _ClassVar[ChineesPoepenOptions.FirstLead]
    FIRST_LEAD_UNSPECIFIED: ChineesPoepenOptions.FirstLead
    FIRST_LEAD_LEFT_OF_DEALER: ChineesPoepenOptions.FirstLead
    FIRST_LEAD_HIGHEST_BIDDER: ChineesPoepenOptions.FirstLead
    MAX_CARDS_FIELD_NUMBER: _ClassVar[int]
    FLEMISH_FIELD_NUMBER: _ClassVar[int]
    LOWEST_RANK_FIELD_NUMBER: _ClassVar[int]
    FIRST_LEAD_FIELD_NUMBER: _ClassVar[int]
    BID_POINTS_FIELD_NUMBER: _ClassVar[int]
    TRICK_POINTS_FIELD_NUMBER: _ClassVar[int]
    MISS_PENALTY_FIELD_NUMBER: _ClassVar[int]
    max_cards: int
    flemish: bool
    lowest_rank: int
    first_lead: ChineesPoepenOptions.FirstLead
    bid_points: int
    trick_points: int
    miss_penalty: int
    def __init__(self, max_cards: _Optional[int] = ..., flemish: _Optional[bool] = ..., lowest_rank: _Optional[int] = ..., first_lead: _Optional[_Union[ChineesPoepenOptions.FirstLead, str]] = ..., bid_points: _Optional[int] = ..., trick_points: _Optional[int] = ..., miss_penalty: _Optional[int] = ...) -> None: ...

class ChineesPoepenDetails(_message.Message):
    __slots__ = ("phase", "rounds", "hand_size", "blind", "no_trump_round", "bids", "forbidden_bid", "highest_bidder", "trump", "suit_led", "winning", "tricks", "last_trick", "last_round")
    class Phase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
        __slots__ = ()
        PHASE_UNSPECIFIED: _ClassVar[ChineesPoepenDetails.Phase]
        PHASE_BID: _ClassVar[ChineesPoepenDetails.Phase]
        PHASE_TRUMP: _ClassVar[ChineesPoepenDetails.Phase]
        PHASE_PLAY: _ClassVar[ChineesPoepenDetails.Phase]
    PHASE_UNSPECIFIED: ChineesPoepenDetails.Phase
    PHASE_BID: ChineesPoepenDetails.Phase
    PHASE_TRUMP: ChineesPoepenDetails.Phase
    PHASE_PLAY: ChineesPoepenDetails.Phase
    class Bid(_message.Message):
        __slots__ = ("seat", "tricks")
        SEAT_FIELD_NUMBER: _ClassVar[int]
        TRICKS_FIELD_NUMBER: _ClassVar[int]
        seat: int
        tricks: int
        def __init__(self, seat: _Optional[int] = ..., tricks: _Optional[int] = ...) -> None: ...
    class RoundEnd(_message.Message):
        __slots__ = ("trump", "bids", "tricks")
        TRUMP_FIELD_NUMBER: _ClassVar[int]
        BIDS_FIELD_NUMBER: _ClassVar[int]
        TRICKS_FIELD_NUMBER: _ClassVar[int]
        trump: _cards_pb2.Suit
        bids: _containers.RepeatedCompositeFieldContainer[ChineesPoepenDetails.Bid]
        tricks: _containers.RepeatedScalarFieldContainer[int]
        def __init__(self, trump: _Optional[_Union[_cards_pb2.Suit, str]] = ..., bids: _Optional[_Iterable[_Union[ChineesPoepenDetails.Bid, _Mapping]]] = ..., tricks: _Optional[_Iterable[int]] = ...) -> None: ...
    PHASE_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    HAND_SIZE_FIELD_NUMBER: _ClassVar[int]
    BLIND_FIELD_NUMBER: _ClassVar[int]
    NO_TRUMP_ROUND_FIELD_NUMBER: _ClassVar[int]
    BIDS_FIELD_NUMBER: _ClassVar[int]
    FORBIDDEN_BID_FIELD_NUMBER: _ClassVar[int]
    HIGHEST_BIDDER_FIELD_NUMBER: _ClassVar[int]
    TRUMP_FIELD_NUMBER: _ClassVar[int]
    SUIT_LED_FIELD_NUMBER: _ClassVar[int]
    WINNING_FIELD_NUMBER: _ClassVar[int]
    TRICKS_FIELD_NUMBER: _ClassVar[int]
    LAST_TRICK_FIELD_NUMBER: _ClassVar[int]
    LAST_ROUND_FIELD_NUMBER: _ClassVar[int]
    phase: ChineesPoepenDetails.Phase
    rounds: int
    hand_size: int
    blind: bool
    no_trump_round: bool
    bids: _containers.RepeatedCompositeFieldContainer[ChineesPoepenDetails.Bid]
    forbidden_bid: int
    highest_bidder: int
    trump: _cards_pb2.Suit
    suit_led: _cards_pb2.Suit
    winning: int
    tricks: _containers.RepeatedScalarFieldContainer[int]
    last_trick: _events_pb2.TrickWon
    last_round: ChineesPoepenDetails.RoundEnd
    def __init__(self, phase: _Optional[_Union[ChineesPoepenDetails.Phase, str]] = ..., rounds: _Optional[int] = ..., hand_size: _Optional[int] = ..., blind: _Optional[bool] = ..., no_trump_round: _Optional[bool] = ..., bids: _Optional[_Iterable[_Union[ChineesPoepenDetails.Bid, _Mapping]]] = ..., forbidden_bid: _Optional[int] = ..., highest_bidder: _Optional[int] = ..., trump: _Optional[_Union[_cards_pb2.Suit, str]] = ..., suit_led: _Optional[_Union[_cards_pb2.Suit, str]] = ..., winning: _Optional[int] = ..., tricks: _Optional[_Iterable[int]] = ..., last_trick: _Optional[_Union[_events_pb2.TrickWon, _Mapping]] = ..., last_round: _Optional[_Union[ChineesPoepenDetails.RoundEnd, _Mapping]] = ...) -> None: ...
