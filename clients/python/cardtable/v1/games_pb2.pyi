from cardtable.v1 import cards_pb2 as _cards_pb2
from cardtable.v1.games import chinees_poepen_pb2 as _chinees_poepen_pb2
from cardtable.v1.games import manillen_pb2 as _manillen_pb2
from cardtable.v1.games import patience_pb2 as _patience_pb2
from cardtable.v1.games import penyok_pb2 as _penyok_pb2
from cardtable.v1.games import pesten_pb2 as _pesten_pb2
from cardtable.v1.games import presidenten_pb2 as _presidenten_pb2
from cardtable.v1.games import slabberjan_pb2 as _slabberjan_pb2
from cardtable.v1.games import toepen_pb2 as _toepen_pb2
from cardtable.v1.games import zenuwen_pb2 as _zenuwen_pb2
from cardtable.v1.games import zwartepieten_pb2 as _zwartepieten_pb2
from google.protobuf import struct_pb2 as _struct_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class TableShape(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    TABLE_SHAPE_UNSPECIFIED: _ClassVar[TableShape]
    TABLE_SHAPE_ROUND: _ClassVar[TableShape]
    TABLE_SHAPE_TABLEAU: _ClassVar[TableShape]
    TABLE_SHAPE_FACING: _ClassVar[TableShape]

class OptionType(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OPTION_TYPE_UNSPECIFIED: _ClassVar[OptionType]
    OPTION_TYPE_BOOL: _ClassVar[OptionType]
    OPTION_TYPE_INT: _ClassVar[OptionType]
    OPTION_TYPE_CHOICE: _ClassVar[OptionType]
    OPTION_TYPE_GROUP: _ClassVar[OptionType]
TABLE_SHAPE_UNSPECIFIED: TableShape
TABLE_SHAPE_ROUND: TableShape
TABLE_SHAPE_TABLEAU: TableShape
TABLE_SHAPE_FACING: TableShape
OPTION_TYPE_UNSPECIFIED: OptionType
OPTION_TYPE_BOOL: OptionType
OPTION_TYPE_INT: OptionType
OPTION_TYPE_CHOICE: OptionType
OPTION_TYPE_GROUP: OptionType

class GameOptions(_message.Message):
    __slots__ = ("pesten", "toepen", "manillen", "chinees_poepen", "presidenten", "zwartepieten", "patience", "zenuwen", "penyok", "slabberjan", "custom")
    PESTEN_FIELD_NUMBER: _ClassVar[int]
    TOEPEN_FIELD_NUMBER: _ClassVar[int]
    MANILLEN_FIELD_NUMBER: _ClassVar[int]
    CHINEES_POEPEN_FIELD_NUMBER: _ClassVar[int]
    PRESIDENTEN_FIELD_NUMBER: _ClassVar[int]
    ZWARTEPIETEN_FIELD_NUMBER: _ClassVar[int]
    PATIENCE_FIELD_NUMBER: _ClassVar[int]
    ZENUWEN_FIELD_NUMBER: _ClassVar[int]
    PENYOK_FIELD_NUMBER: _ClassVar[int]
    SLABBERJAN_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_FIELD_NUMBER: _ClassVar[int]
    pesten: _pesten_pb2.PestenOptions
    toepen: _toepen_pb2.ToepenOptions
    manillen: _manillen_pb2.ManillenOptions
    chinees_poepen: _chinees_poepen_pb2.ChineesPoepenOptions
    presidenten: _presidenten_pb2.PresidentenOptions
    zwartepieten: _zwartepieten_pb2.ZwartepietenOptions
    patience: _patience_pb2.PatienceOptions
    zenuwen: _zenuwen_pb2.ZenuwenOptions
    penyok: _penyok_pb2.PenyokOptions
    slabberjan: _slabberjan_pb2.SlabberjanOptions
    custom: _struct_pb2.Struct
    def __init__(self, pesten: _Optional[_Union[_pesten_pb2.PestenOptions, _Mapping]] = ..., toepen: _Optional[_Union[_toepen_pb2.ToepenOptions, _Mapping]] = ..., manillen: _Optional[_Union[_manillen_pb2.ManillenOptions, _Mapping]] = ..., chinees_poepen: _Optional[_Union[_chinees_poepen_pb2.ChineesPoepenOptions, _Mapping]] = ..., presidenten: _Optional[_Union[_presidenten_pb2.PresidentenOptions, _Mapping]] = ..., zwartepieten: _Optional[_Union[_zwartepieten_pb2.ZwartepietenOptions, _Mapping]] = ..., patience: _Optional[_Union[_patience_pb2.PatienceOptions, _Mapping]] = ..., zenuwen: _Optional[_Union[_zenuwen_pb2.ZenuwenOptions, _Mapping]] = ..., penyok: _Optional[_Union[_penyok_pb2.PenyokOptions, _Mapping]] = ..., slabberjan: _Optional[_Union[_slabberjan_pb2.SlabberjanOptions, _Mapping]] = ..., custom: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class GameDetails(_message.Message):
    __slots__ = ("pesten", "toepen", "manillen", "chinees_poepen", "presidenten", "zwartepieten", "patience", "zenuwen", "penyok", "slabberjan", "custom")
    PESTEN_FIELD_NUMBER: _ClassVar[int]
    TOEPEN_FIELD_NUMBER: _ClassVar[int]
    MANILLEN_FIELD_NUMBER: _ClassVar[int]
    CHINEES_POEPEN_FIELD_NUMBER: _ClassVar[int]
    PRESIDENTEN_FIELD_NUMBER: _ClassVar[int]
    ZWARTEPIETEN_FIELD_NUMBER: _ClassVar[int]
    PATIENCE_FIELD_NUMBER: _ClassVar[int]
    ZENUWEN_FIELD_NUMBER: _ClassVar[int]
    PENYOK_FIELD_NUMBER: _ClassVar[int]
    SLABBERJAN_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_FIELD_NUMBER: _ClassVar[int]
    pesten: _pesten_pb2.PestenDetails
    toepen: _toepen_pb2.ToepenDetails
    manillen: _manillen_pb2.ManillenDetails
    chinees_poepen: _chinees_poepen_pb2.ChineesPoepenDetails
    presidenten: _presidenten_pb2.PresidentenDetails
    zwartepieten: _zwartepieten_pb2.ZwartepietenDetails
    patience: _patience_pb2.PatienceDetails
    zenuwen: _zenuwen_pb2.ZenuwenDetails
    penyok: _penyok_pb2.PenyokDetails
    slabberjan: _slabberjan_pb2.SlabberjanDetails
    custom: _struct_pb2.Struct
    def __init__(self, pesten: _Optional[_Union[_pesten_pb2.PestenDetails, _Mapping]] = ..., toepen: _Optional[_Union[_toepen_pb2.ToepenDetails, _Mapping]] = ..., manillen: _Optional[_Union[_manillen_pb2.ManillenDetails, _Mapping]] = ..., chinees_poepen: _Optional[_Union[_chinees_poepen_pb2.ChineesPoepenDetails, _Mapping]] = ..., presidenten: _Optional[_Union[_presidenten_pb2.PresidentenDetails, _Mapping]] = ..., zwartepieten: _Optional[_Union[_zwartepieten_pb2.ZwartepietenDetails, _Mapping]] = ..., patience: _Optional[_Union[_patience_pb2.PatienceDetails, _Mapping]] = ..., zenuwen: _Optional[_Union[_zenuwen_pb2.ZenuwenDetails, _Mapping]] = ..., penyok: _Optional[_Union[_penyok_pb2.PenyokDetails, _Mapping]] = ..., slabberjan: _Optional[_Union[_slabberjan_pb2.SlabberjanDetails, _Mapping]] = ..., custom: _Optional[_Union[_struct_pb2.Struct, _Mapping]] = ...) -> None: ...

class Game(_message.Message):
    __slots__ = ("id", "name", "aliases", "summary", "min_seats", "max_seats", "default_seats", "lower_score_wins", "race", "options", "presets", "moves", "custom_cards", "rules_version", "options_key", "rated", "ranks", "trump_ranks", "look", "how_to_play", "cards")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ALIASES_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    MIN_SEATS_FIELD_NUMBER: _ClassVar[int]
    MAX_SEATS_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_SEATS_FIELD_NUMBER: _ClassVar[int]
    LOWER_SCORE_WINS_FIELD_NUMBER: _ClassVar[int]
    RACE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PRESETS_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    CUSTOM_CARDS_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_KEY_FIELD_NUMBER: _ClassVar[int]
    RATED_FIELD_NUMBER: _ClassVar[int]
    RANKS_FIELD_NUMBER: _ClassVar[int]
    TRUMP_RANKS_FIELD_NUMBER: _ClassVar[int]
    LOOK_FIELD_NUMBER: _ClassVar[int]
    HOW_TO_PLAY_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    aliases: _containers.RepeatedScalarFieldContainer[str]
    summary: str
    min_seats: int
    max_seats: int
    default_seats: int
    lower_score_wins: bool
    race: bool
    options: _containers.RepeatedCompositeFieldContainer[OptionInfo]
    presets: _containers.RepeatedCompositeFieldContainer[Preset]
    moves: _containers.RepeatedScalarFieldContainer[str]
    custom_cards: _containers.RepeatedCompositeFieldContainer[CardName]
    rules_version: int
    options_key: str
    rated: bool
    ranks: str
    trump_ranks: str
    look: Look
    how_to_play: str
    cards: _containers.RepeatedCompositeFieldContainer[CardLabel]
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., aliases: _Optional[_Iterable[str]] = ..., summary: _Optional[str] = ..., min_seats: _Optional[int] = ..., max_seats: _Optional[int] = ..., default_seats: _Optional[int] = ..., lower_score_wins: _Optional[bool] = ..., race: _Optional[bool] = ..., options: _Optional[_Iterable[_Union[OptionInfo, _Mapping]]] = ..., presets: _Optional[_Iterable[_Union[Preset, _Mapping]]] = ..., moves: _Optional[_Iterable[str]] = ..., custom_cards: _Optional[_Iterable[_Union[CardName, _Mapping]]] = ..., rules_version: _Optional[int] = ..., options_key: _Optional[str] = ..., rated: _Optional[bool] = ..., ranks: _Optional[str] = ..., trump_ranks: _Optional[str] = ..., look: _Optional[_Union[Look, _Mapping]] = ..., how_to_play: _Optional[str] = ..., cards: _Optional[_Iterable[_Union[CardLabel, _Mapping]]] = ...) -> None: ...

class Look(_message.Message):
    __slots__ = ("shape", "unseen_zones", "sort_by_rank", "pieces", "coins", "no_dealer", "emblem")
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    UNSEEN_ZONES_FIELD_NUMBER: _ClassVar[int]
    SORT_BY_RANK_FIELD_NUMBER: _ClassVar[int]
    PIECES_FIELD_NUMBER: _ClassVar[int]
    COINS_FIELD_NUMBER: _ClassVar[int]
    NO_DEALER_FIELD_NUMBER: _ClassVar[int]
    EMBLEM_FIELD_NUMBER: _ClassVar[int]
    shape: TableShape
    unseen_zones: _containers.RepeatedScalarFieldContainer[str]
    sort_by_rank: bool
    pieces: bool
    coins: bool
    no_dealer: bool
    emblem: _containers.RepeatedScalarFieldContainer[_cards_pb2.Card]
    def __init__(self, shape: _Optional[_Union[TableShape, str]] = ..., unseen_zones: _Optional[_Iterable[str]] = ..., sort_by_rank: _Optional[bool] = ..., pieces: _Optional[bool] = ..., coins: _Optional[bool] = ..., no_dealer: _Optional[bool] = ..., emblem: _Optional[_Iterable[_Union[_cards_pb2.Card, str]]] = ...) -> None: ...

class CardLabel(_message.Message):
    __slots__ = ("card", "label", "name")
    CARD_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    card: _cards_pb2.Card
    label: str
    name: str
    def __init__(self, card: _Optional[_Union[_cards_pb2.Card, str]] = ..., label: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class OptionInfo(_message.Message):
    __slots__ = ("name", "type", "description", "default_value", "min", "max", "choices", "parts", "label", "step")
    NAME_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    DEFAULT_VALUE_FIELD_NUMBER: _ClassVar[int]
    MIN_FIELD_NUMBER: _ClassVar[int]
    MAX_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    name: str
    type: OptionType
    description: str
    default_value: _struct_pb2.Value
    min: int
    max: int
    choices: _containers.RepeatedCompositeFieldContainer[OptionChoice]
    parts: _containers.RepeatedCompositeFieldContainer[OptionInfo]
    label: str
    step: int
    def __init__(self, name: _Optional[str] = ..., type: _Optional[_Union[OptionType, str]] = ..., description: _Optional[str] = ..., default_value: _Optional[_Union[_struct_pb2.Value, _Mapping]] = ..., min: _Optional[int] = ..., max: _Optional[int] = ..., choices: _Optional[_Iterable[_Union[OptionChoice, _Mapping]]] = ..., parts: _Optional[_Iterable[_Union[OptionInfo, _Mapping]]] = ..., label: _Optional[str] = ..., step: _Optional[int] = ...) -> None: ...

class OptionChoice(_message.Message):
    __slots__ = ("value", "description", "label")
    VALUE_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    value: str
    description: str
    label: str
    def __init__(self, value: _Optional[str] = ..., description: _Optional[str] = ..., label: _Optional[str] = ...) -> None: ...

class Preset(_message.Message):
    __slots__ = ("id", "description", "options", "label")
    ID_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    LABEL_FIELD_NUMBER: _ClassVar[int]
    id: str
    description: str
    options: GameOptions
    label: str
    def __init__(self, id: _Optional[str] = ..., description: _Optional[str] = ..., options: _Optional[_Union[GameOptions, _Mapping]] = ..., label: _Optional[str] = ...) -> None: ...

class CardName(_message.Message):
    __slots__ = ("card", "name")
    CARD_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    card: _cards_pb2.Card
    name: str
    def __init__(self, card: _Optional[_Union[_cards_pb2.Card, str]] = ..., name: _Optional[str] = ...) -> None: ...
