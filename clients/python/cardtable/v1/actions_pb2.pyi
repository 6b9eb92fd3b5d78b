from cardtable.v1 import cards_pb2 as _cards_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Action(_message.Message):
    __slots__ = ("play", "draw", "call", "catch", "give", "toep", "stay", "fold", "blind_toep", "wash", "check", "claim", "trump", "double", "bid", "move", "resign", "undo", "flip", "slap", "take", "swap", "custom")
    PLAY_FIELD_NUMBER: _ClassVar[int]
    DRAW_FIELD_NUMBER: _ClassVar[int]
    PASS_FIELD_NUMBER: _ClassVar[int]
    CALL_FIELD_NUMBER: _ClassVar[int]
    CATCH_FIELD_NUMBER: _ClassVar[int]
    GIVE_FIELD_NUMBER: _ClassVar[int]
    TOEP_FIELD_NUMBER: _ClassVar[int]
    STAY_FIELD_NUMBER: _ClassVar[int]
    FOLD_FIELD_NUMBER: _ClassVar[int]
    BLIND_TOEP_FIELD_NUMBER: _ClassVar[int]
    WASH_FIELD_NUMBER: _ClassVar[int]
    CHECK_FIELD_NUMBER: _ClassVar[int]
    CLAIM_FIELD_NUMBER: _ClassVar[int]
    TRUMP_FIELD_NUMBER: _ClassVar[int]
    DOUBLE_FIELD_NUMBER: _ClassVar[int]
    BID_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    RESIGN_FIELD_NUMBER: _ClassVar[int]
    UNDO_FIELD_NUMBER: _ClassVar[int]
    FLIP_FIELD_NUMBER: _ClassVar[int]
    SLAP_FIELD_NUMBER: _ClassVar[int]
    TAKE_FIELD_NUMBER: _ClassVar[int]
    SWAP_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_FIELD_NUMBER: _ClassVar[int]
    play: PlayAction
    draw: DrawAction
    call: KindAction
    catch: CatchAction
    give: GiveAction
    toep: BareAction
    stay: BareAction
    fold: BareAction
    blind_toep: BareAction
    wash: KindAction
    check: BareAction
    claim: KindAction
    trump: TrumpAction
    double: BareAction
    bid: BidAction
    move: MoveAction
    resign: BareAction
    undo: BareAction
    flip: BareAction
    slap: SlapAction
    take: BareAction
    swap: BareAction
    custom: CustomAction
    def __init__(self, play: _Optional[_Union[PlayAction, _Mapping]] = ..., draw: _Optional[_Union[DrawAction, _Mapping]] = ..., call: _Optional[_Union[KindAction, _Mapping]] = ..., catch: _Optional[_Union[CatchAction, _Mapping]] = ..., give: _Optional[_Union[GiveAction, _Mapping]] = ..., toep: _Optional[_Union[BareAction, _Mapping]] = ..., stay: _Optional[_Union[BareAction, _Mapping]] = ..., fold: _Optional[_Union[BareAction, _Mapping]] = ..., blind_toep: _Optional[_Union[BareAction, _Mapping]] = ..., wash: _Optional[_Union[KindAction, _Mapping]] = ..., check: _Optional[_Union[BareAction, _Mapping]] = ..., claim: _Optional[_Union[KindAction, _Mapping]] = ..., trump: _Optional[_Union[TrumpAction, _Mapping]] = ..., double: _Optional[_Union[BareAction, _Mapping]] = ..., bid: _Optional[_Union[BidAction, _Mapping]] = ..., move: _Optional[_Union[MoveAction, _Mapping]] = ..., resign: _Optional[_Union[BareAction, _Mapping]] = ..., undo: _Optional[_Union[BareAction, _Mapping]] = ..., flip: _Optional[_Union[BareAction, _Mapping]] = ..., slap: _Optional[_Union[SlapAction, _Mapping]] = ..., take: _Optional[_Union[BareAction, _Mapping]] = ..., swap: _Optional[_Union[BareAction, _Mapping]] = ..., custom: _Optional[_Union[CustomAction, _Mapping]] = ..., **kwargs) -> None: ...

class BareAction(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class PlayAction(_message.Message):
    __slots__ = ("cards", "suit", "last", "position", "to")
    CARDS_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    LAST_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    cards: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
    suit: _cards_pb2.Suit
    last: bool
    position: int
    to: str
    def __init__(self, cards: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ..., suit: _Optional[_Union[_cards_pb2.Suit, str]] = ..., last: _Optional[bool] = ..., position: _Optional[int] = ..., to: _Optional[str] = ..., **kwargs) -> None: ...

class DrawAction(_message.Message):
    __slots__ = ("position",)
    POSITION_FIELD_NUMBER: _ClassVar[int]
    position: int
    def __init__(self, position: _Optional[int] = ...) -> None: ...

class KindAction(_message.Message):
    __slots__ = ("kind",)
    KIND_FIELD_NUMBER: _ClassVar[int]
    kind: str
    def __init__(self, kind: _Optional[str] = ...) -> None: ...

class CatchAction(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class GiveAction(_message.Message):
    __slots__ = ("cards",)
    CARDS_FIELD_NUMBER: _ClassVar[int]
    cards: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
    def __init__(self, cards: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ...) -> None: ...

class TrumpAction(_message.Message):
    __slots__ = ("suit", "none")
    SUIT_FIELD_NUMBER: _ClassVar[int]
    NONE_FIELD_NUMBER: _ClassVar[int]
    suit: _cards_pb2.Suit
    none: bool
    def __init__(self, suit: _Optional[_Union[_cards_pb2.Suit, str]] = ..., none: _Optional[bool] = ...) -> None: ...

class BidAction(_message.Message):
    __slots__ = ("tricks",)
    TRICKS_FIELD_NUMBER: _ClassVar[int]
    tricks: int
    def __init__(self, tricks: _Optional[int] = ...) -> None: ...

class MoveAction(_message.Message):
    __slots__ = ("card", "to")
    CARD_FIELD_NUMBER: _ClassVar[int]
    FROM_FIELD_NUMBER: _ClassVar[int]
    TO_FIELD_NUMBER: _ClassVar[int]
    card: _cards_pb2.Card
    to: str
    def __init__(self, card: _Optional[_Union[_cards_pb2.Card, str]] = ..., to: _Optional[str] = ..., **kwargs) -> None: ...

class SlapAction(_message.Message):
    __slots__ = ("zone",)
    ZONE_FIELD_NUMBER: _ClassVar[int]
    zone: str
    def __init__(self, zone: _Optional[str] = ...) -> None: ...

class CustomAction(_message.Message):
    __slots__ = ("verb", "cards", "suit", "number", "words")
    VERB_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    verb: str
    cards: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
    suit: _cards_pb2.Suit
    number: int
    words: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, verb: _Optional[str] = ..., cards: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ..., suit: _Optional[_Union[_cards_pb2.Suit, str]] = ..., number: _Optional[int] = ..., words: _Optional[_Iterable[str]] = ...) -> None: ...
