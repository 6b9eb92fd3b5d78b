"""Turns a game's options and details into protobuf messages, and back.

A built-in game has messages of its own, which `make generate` writes from its declarations. A plug-in's options and
details go under `custom`, as JSON.
"""

import inspect
from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import Any

import msgspec
from google.protobuf import json_format
from google.protobuf.message import Message
from msgspec.structs import asdict

from cardtable.engine.cards import Card, Suit
from cardtable.engine.details import Group, PackedCards
from cardtable.engine.game import Game, options_type
from cardtable.engine.options import Choice, OptionSpec, enum_prefix, json_name, specs
from cardtable.engine.tricks import ACE_HIGH, RankOrder, TrickGame
from cardtable.texts.reasons import INVALID_FIELD
from cardtable.v1 import games_pb2 as pb

CUSTOM = "custom"


@cache
def schema_key(rules: type[Game]) -> str:
    """The game's field in `GameOptions` and `GameDetails`."""
    name = rules.id.replace("-", "_")
    return name if name in pb.GameOptions.DESCRIPTOR.fields_by_name else CUSTOM


def details_message(game: Game) -> pb.GameDetails:
    key, details = schema_key(type(game)), game.details() if game.round else {}
    if key == CUSTOM:
        return pb.GameDetails(custom=_as_json(details))
    return pb.GameDetails(**{key: _without_groups(dict(details), _DETAILS[key]) if key in _HAVE_GROUPS else details})


_DETAILS = {field.name: field.message_type for field in pb.GameDetails.DESCRIPTOR.fields}
_HAVE_GROUPS = {key for key, schema in _DETAILS.items() if schema and any(f.message_type for f in schema.fields)}


def _without_groups(values: dict[str, Any], schema: Any) -> dict[str, Any]:
    """Replace each `Group` by a dict, which is what a message's constructor takes."""
    for name, inner in _group_fields(schema):
        value = values.get(name)
        if isinstance(value, Group):
            values[name] = _without_groups(asdict(value), inner)
        elif value:
            values[name] = [_without_groups(asdict(group), inner) for group in value]
    return values


@cache
def _group_fields(schema: Any) -> list[tuple[str, Any]]:
    return [(field.name, field.message_type) for field in schema.fields if field.message_type]


def options_message(rules: type[Game], plain: Mapping[str, Any]) -> pb.GameOptions:
    message, key = pb.GameOptions(), schema_key(rules)
    getattr(message, key).SetInParent()
    if key == CUSTOM:
        message.custom.update(_as_json(plain))
    else:
        _fill(getattr(message, key), plain)
    return message


def plain_options(rules: type[Game], message: pb.GameOptions) -> dict[str, Any]:
    """The options that are present in a message."""
    key = message.WhichOneof("game")
    if key is None:
        return {}
    if key == CUSTOM:
        try:
            return json_format.MessageToDict(message.custom)
        except (ValueError, json_format.Error):
            raise INVALID_FIELD(field="options", value="NaN", expected="JSON") from None
    if key != schema_key(rules):
        raise INVALID_FIELD(field="options", value=key.replace("_", "-"), expected=rules.id)
    return _present(getattr(message, key))


def describe(rules: type[Game]) -> pb.Game:
    key = schema_key(rules)
    defaults = options_type(rules)()
    presets = []
    for name, preset in rules.presets.items():
        named = set(map(json_name, preset.options))
        changed = {k: v for k, v in defaults.updated(preset.options).plain().items() if json_name(k) in named}
        presets.append(pb.Preset(id=name, description=preset.description, options=options_message(rules, changed)))
    return pb.Game(
        id=rules.id,
        name=rules.name,
        aliases=rules.aliases,
        summary=" ".join(inspect.cleandoc(rules.__doc__ or "").split("\n\n")[0].split()),
        min_seats=rules.min_seats,
        max_seats=rules.max_seats,
        default_seats=rules.default_seats(),
        lower_score_wins=rules.lower_score_wins,
        race=rules.race,
        rated=rules.is_rated(),
        options=[_describe_option(spec, spec.default, key != CUSTOM) for spec in specs(type(defaults))],
        presets=presets,
        moves=[str(rules.read_move(form)) for form in rules.forms],
        custom_cards=[{"card": card, "name": card.name} for card in rules.custom_cards],
        rules_version=rules.rules_version,
        options_key=CUSTOM if key == CUSTOM else rules.id,
        ranks=rules.narrator.ranks or _signs(rules.order if issubclass(rules, TrickGame) else ACE_HIGH),
        trump_ranks=_signs(rules.trump_order or {}) if issubclass(rules, TrickGame) else "",
        look=rules.narrator.look._asdict(),
    )


def _signs(order: RankOrder) -> str:
    return "".join(map(str, sorted(order, key=order.__getitem__)))


def _describe_option(spec: OptionSpec, default: Any, built_in: bool) -> pb.OptionInfo:
    info = pb.OptionInfo(name=json_name(spec.name), description=spec.help)
    if spec.type is bool:
        info.type = pb.OPTION_TYPE_BOOL
    elif spec.type is int:
        info.type, info.min, info.max, info.step = pb.OPTION_TYPE_INT, spec.low, spec.numbers[-1], spec.step
    elif issubclass(spec.type, Enum):
        info.type, prefix = pb.OPTION_TYPE_CHOICE, enum_prefix(spec.type.__name__) if built_in else ""
        for choice in spec.type:
            info.choices.add(value=prefix + choice.name, description=choice.help if isinstance(choice, Choice) else "")
        default = default and prefix + default.name
    else:
        info.type = pb.OPTION_TYPE_GROUP
        info.parts.extend(_describe_option(part, getattr(default, part.name), built_in) for part in specs(spec.type))
        default = None
    json_format.ParseDict(default, info.default_value)
    return info


def _fill(message: Message, plain: Mapping[str, Any]) -> None:
    for name, value in plain.items():
        enum = message.DESCRIPTOR.fields_by_name[name].enum_type
        if isinstance(value, Mapping):
            _fill(getattr(message, name), value)
        else:
            setattr(message, name, enum.values_by_name[enum_prefix(enum.name) + value].number if enum else value)


def _present(message: Message) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for field, value in message.ListFields():
        if field.message_type:
            plain[field.name] = _present(value)
        elif not field.enum_type:
            plain[field.name] = value
        elif value:
            choice = field.enum_type.values_by_number.get(value)
            plain[field.name] = choice.name.removeprefix(enum_prefix(field.enum_type.name)) if choice else value
    return plain


def _as_json(value: Any) -> Any:
    """Plain values as the schemas would print them."""
    if isinstance(value, Group):
        value = {name: list(item) if isinstance(item, PackedCards) else item for name, item in asdict(value).items()}
    if isinstance(value, Mapping):
        return {json_name(str(name)): _as_json(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, Card):
        return value.name
    if isinstance(value, Choice):
        return enum_prefix(type(value).__name__) + value.name
    if isinstance(value, Enum):
        return str(value) if isinstance(value, Suit) else value.name
    return msgspec.to_builtins(value)
