"""Builds a request message from the path, the query and the JSON body. Each refusal names the field's path."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import unquote_to_bytes

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.duration_pb2 import Duration
from google.protobuf.message_factory import GetMessageClass
from google.protobuf.struct_pb2 import Struct

from cardtable.gateway import reasons
from cardtable.gateway.routes import Route
from cardtable.gateway.scalars import (
    A_LIST,
    AN_OBJECT,
    NOTHING,
    invalid,
    read_duration,
    read_number,
    read_scalar,
    read_text,
)
from cardtable.gateway.schema import is_map, map_value
from cardtable.v1.games_pb2 import GameOptions

_DEEPEST = 16  # levels in a plug-in's options; protobuf reads 100 levels of messages, and each of these takes three
_LONGEST_INTEGER = 100  # digits; Python refuses to read or print a few thousand
_FLAGS = {"true": True, "1": True, "false": False, "0": False}


class _Object(dict[str, Any]):
    """A JSON object that remembers a key which came twice, so that it is reported once its path is known."""

    twice: str | None = None

    @classmethod
    def of(cls, pairs: list[tuple[str, Any]]) -> "_Object":
        found = cls()
        for key, value in pairs:
            if key in found:
                found.twice = key
            found[key] = value
        return found


_decoder = json.JSONDecoder(
    object_pairs_hook=_Object.of,
    parse_int=lambda digits: int(digits) if len(digits) <= _LONGEST_INTEGER else float(digits),
)


def read_query(query: bytes) -> dict[str, str | None]:
    """The query's parameters. One without an equals sign has the value None."""
    found: dict[str, str | None] = {}
    for part in filter(None, query.replace(b"+", b" ").split(b"&")):
        raw_name, equals, raw_value = part.partition(b"=")
        name = unquote_to_bytes(raw_name).decode(errors="replace")
        if name in found:
            raise reasons.DUPLICATE_FIELD(field=name)
        found[name] = _decode(unquote_to_bytes(raw_value), "utf-8", name) if equals else None
    return found


def read_request(route: Route, path: Mapping[str, str], query: Mapping[str, str | None], body: bytes) -> Any:
    descriptor = route.method.input_type
    given = _parse(body) if body else _Object()
    for name, text in query.items():
        field = _fields(descriptor).get(name)
        if field is None or route.has_body or field in route.in_path:
            allowed = [] if route.has_body else [field.json_name for field in route.elsewhere]
            raise reasons.UNKNOWN_PARAMETER(field=name, allowed=allowed + ["ticket"] * route.streams or NOTHING)
        if name in given:
            raise reasons.DUPLICATE_FIELD(field=name)
        given[name] = _from_query(field, text)
    _rename_plug_in_options(given)
    values = _read_fields(descriptor, given, "")
    for field in route.in_path:
        value = read_scalar(field, path[field.json_name], field.json_name)
        if values.get(field.name, "") not in ("", value):
            raise invalid(field.json_name, values[field.name], value)
        values[field.name] = value
    return GetMessageClass(descriptor)(**values)


def _from_query(field: FieldDescriptor, text: str | None) -> object:
    """`?mine` is true, and `?game=` is absent, as a form sends an empty box."""
    if field.type == FieldDescriptor.TYPE_BOOL and text != "":
        return True if text is None else _FLAGS.get(text.lower(), text)
    return text or None


def _parse(body: bytes) -> _Object:
    text = _decode(body, json.detect_encoding(body), "body")
    try:
        parsed = _decoder.decode(text if text.strip() else "{}")
    except json.JSONDecodeError as error:
        raise reasons.INVALID_JSON(line=error.lineno, column=error.colno, detail=error.msg) from None
    except RecursionError:
        raise reasons.NESTED_TOO_DEEPLY(field="body", limit=_DEEPEST) from None
    if not isinstance(parsed, _Object):
        raise invalid("body", parsed, AN_OBJECT)
    return parsed


def _decode(data: bytes, encoding: str, path: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise reasons.INVALID_ENCODING(field=path, offset=error.start) from None


def _rename_plug_in_options(request: _Object) -> None:
    """A plug-in has no key of its own in the schemas, but callers key its options by its id, as for any other game."""
    game, options = request.get("game"), request.get("options")
    if isinstance(game, str) and isinstance(options, _Object) and "custom" not in options:
        built_in = _fields(GameOptions.DESCRIPTOR)
        for key in options:
            if key.lower() == game.strip().lower() and {key, key.lower()}.isdisjoint(built_in):
                options["custom"] = options.pop(key)
                return


@cache
def _fields(descriptor: Descriptor) -> dict[str, Any]:
    return {name: f for f in descriptor.fields for name in (f.json_name, f.name, _camel_case(f.name))}


def _camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.capitalize, others))


def _read_fields(descriptor: Descriptor, given: object, path: str) -> dict[str, Any]:
    """The arguments for the message's constructor. Null is the same as absent."""
    values: dict[str, Any] = {}
    chosen: dict[str, str] = {}
    for key, value in _members(given, path).items():
        where = _join(path, key)
        if (field := _fields(descriptor).get(key)) is None:
            raise reasons.UNKNOWN_FIELD(field=where, allowed=[f.json_name for f in descriptor.fields] or NOTHING)
        if value is None:
            continue
        if field.name in values:
            raise reasons.DUPLICATE_FIELD(field=where)
        if (oneof := field.containing_oneof) and chosen.setdefault(oneof.name, where) != where:
            raise reasons.EXCLUSIVE_FIELDS(field=where, other=chosen[oneof.name])
        values[field.name] = _read_field(field, value, where)
    return values


def _read_field(field: Any, value: object, path: str) -> object:
    if not field.is_repeated:
        return _read_value(field, value, path)
    if is_map(field):
        entry = map_value(field)
        members = _members(value, path).items()
        return {read_text(key, path): _read_value(entry, item, _join(path, key)) for key, item in members}
    if not isinstance(value, list):
        raise invalid(path, value, A_LIST)
    return [_read_value(field, item, f"{path}[{index}]") for index, item in enumerate(value)]


def _read_value(field: Any, value: object, path: str) -> object:
    descriptor = field.message_type
    if descriptor is None:
        return read_scalar(field, value, path)
    if descriptor is Duration.DESCRIPTOR:
        return read_duration(value, path)
    if descriptor is Struct.DESCRIPTOR:
        free_form = Struct()
        free_form.update(_read_free_form(_members(value, path), path, _DEEPEST))
        return free_form
    return GetMessageClass(descriptor)(**_read_fields(descriptor, value, path))


def _read_free_form(value: object, path: str, levels_left: int) -> Any:
    if levels_left < 0:
        raise reasons.NESTED_TOO_DEEPLY(field=path, limit=_DEEPEST)
    if isinstance(value, dict):
        members = _members(value, path).items()
        return {read_text(key, path): _read_free_form(item, _join(path, key), levels_left - 1) for key, item in members}
    if isinstance(value, list):
        return [_read_free_form(item, f"{path}[{index}]", levels_left - 1) for index, item in enumerate(value)]
    if isinstance(value, str):
        return read_text(value, path)
    return value if value is None or isinstance(value, bool) else read_number(value, path)


def _members(value: object, path: str) -> _Object:
    if not isinstance(value, _Object):
        raise invalid(path, value, AN_OBJECT)
    if value.twice is not None:
        raise reasons.DUPLICATE_FIELD(field=_join(path, value.twice))
    return value


def _join(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key
