"""Builds a request message from the path, the query and the JSON body.

`json_format.Parse` takes only canonical JSON, and refuses in English prose. This takes the looser forms that the
manual lists, and each refusal has a reason, a translation and the field's path.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import unquote

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.duration_pb2 import Duration
from google.protobuf.json_format import ParseDict
from google.protobuf.message_factory import GetMessageClass
from google.protobuf.struct_pb2 import Struct
from google.protobuf.timestamp_pb2 import Timestamp

from cardtable.gateway import reasons
from cardtable.gateway.routes import Route
from cardtable.gateway.scalars import invalid, read_duration, read_number, read_scalar, read_text, read_time
from cardtable.gateway.schema import is_map, map_value
from cardtable.texts import Refusal, Text
from cardtable.v1.games_pb2 import GameOptions
from cardtable.v1.service_pb2 import Command, PlayRequest

Pairs = tuple[tuple[str, Any], ...]
"""A JSON object as it is parsed. A dict would hide a key that came twice."""

_DEEPEST = 16  # levels in a plug-in's options; protobuf reads 100 levels of messages, and each of these takes three
_LONGEST_INTEGER = 100  # digits; Python refuses to read or print a few thousand
_FLAGS = {"true": True, "1": True, "false": False, "0": False}
_AN_OBJECT = Text("an object")
_A_LIST = Text("a list")
NOTHING = Text("nothing")


def read_query(query: bytes) -> dict[str, str | None]:
    """The query's parameters. `?mine` gives None and `?mine=` gives "", which Werkzeug's parser can't tell apart."""
    found = []
    for part in filter(None, query.replace(b"+", b" ").split(b"&")):
        raw_name, equals, raw_value = part.partition(b"=")
        name = unquote(raw_name)
        try:
            found.append((name, unquote(raw_value, errors="strict") if equals else None))
        except UnicodeDecodeError as error:
            raise reasons.INVALID_ENCODING(field=name, offset=error.start) from None
    return _members(tuple(found), "")


def read_request(route: Route, path: Mapping[str, str], query: Mapping[str, str | None], body: bytes) -> Any:
    descriptor = route.method.input_type
    given = _parse(body) if body else ()
    for name, text in query.items():
        field = _fields(descriptor).get(name)
        if field is None or (route.has_body and name != "texts") or field in route.in_path:
            allowed = [] if route.has_body else [field.json_name for field in route.elsewhere]
            raise reasons.UNKNOWN_PARAMETER(field=name, allowed=allowed + ["ticket"] * route.streams or NOTHING)
        given += ((name, _from_query(field, text)),)
    values = _read_fields(descriptor, _with_plug_in_options_as_custom(_members(given, "")), "")
    for field in route.in_path:
        value = read_scalar(field, path[field.json_name], field.json_name)
        if values.get(field.name, "") not in ("", value):
            raise invalid(field.json_name, values[field.name], value)
        values[field.name] = value
    return GetMessageClass(descriptor)(**values)


def read_commands(message: bytes) -> list[Command | tuple[int, Refusal]]:
    """A PlayRequest. A command that can't be read gives its id and the cause, so that it fails alone."""
    members = _members(_parse(message), "")
    commands = members.pop("commands", None)
    _read_fields(PlayRequest.DESCRIPTOR, members, "")  # refuses any other field
    if not isinstance(commands, list | None):
        raise invalid("commands", commands, _A_LIST)
    return [_read_command(command, f"commands[{index}]") for index, command in enumerate(commands or ())]


def _read_command(value: object, path: str) -> Command | tuple[int, Refusal]:
    members = _members(value, path)
    try:
        return Command(**_read_fields(Command.DESCRIPTOR, members, path))
    except Refusal as refusal:
        return _read_fields(Command.DESCRIPTOR, {"id": members.get("id")}, path).get("id", 0), refusal


def _from_query(field: FieldDescriptor, text: str | None) -> object:
    """`?mine` is true, and `?game=` is absent, as a form sends an empty box."""
    if field.type == FieldDescriptor.TYPE_BOOL and text != "":
        return True if text is None else _FLAGS.get(text.lower(), text)
    return text or None


def _parse(body: bytes) -> Pairs:
    try:
        parsed = json.loads(body, object_pairs_hook=tuple, parse_int=_integer)
    except UnicodeDecodeError as error:
        raise reasons.INVALID_ENCODING(field="body", offset=error.start) from None
    except RecursionError:
        raise reasons.NESTED_TOO_DEEPLY(field="body", limit=_DEEPEST) from None
    except json.JSONDecodeError as error:
        if error.doc.strip():
            raise reasons.INVALID_JSON(line=error.lineno, column=error.colno, detail=error.msg) from None
        return ()
    if not isinstance(parsed, tuple):
        raise invalid("body", parsed, _AN_OBJECT)
    return parsed


def _integer(digits: str) -> float:
    return int(digits) if len(digits) <= _LONGEST_INTEGER else float(digits)


def _with_plug_in_options_as_custom(request: dict[str, Any]) -> dict[str, Any]:
    """A plug-in has no key of its own in the schemas, but callers key its options by its id, as for any other game."""
    game, options = request.get("game"), request.get("options")
    if isinstance(game, str) and isinstance(options, tuple):
        built_in, game = _fields(GameOptions.DESCRIPTOR), game.strip().lower()
        request["options"] = tuple(
            ("custom" if key.lower() == game and {key, game}.isdisjoint(built_in) else key, value)
            for key, value in options
        )
    return request


@cache
def _fields(descriptor: Descriptor) -> dict[str, Any]:
    return {name: f for f in descriptor.fields for name in (f.json_name, f.name, _camel_case(f.name))}


def _camel_case(name: str) -> str:
    return re.sub("_(.)", lambda found: found[1].upper(), name)


def _read_fields(descriptor: Any, members: dict[str, Any], path: str) -> dict[str, Any]:
    """The arguments for the message's constructor. Null is the same as absent."""
    values: dict[str, Any] = {}
    chosen: dict[str, str] = {}
    for key, value in members.items():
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
        members = _members(value, path).items()
        return {read_text(key, path): _read_value(map_value(field), item, _join(path, key)) for key, item in members}
    if not isinstance(value, list):
        raise invalid(path, value, _A_LIST)
    return [_read_value(field, item, f"{path}[{index}]") for index, item in enumerate(value)]


def _read_value(field: Any, value: object, path: str) -> object:
    descriptor = field.message_type
    if descriptor is None:
        return read_scalar(field, value, path)
    if descriptor is Duration.DESCRIPTOR:
        return read_duration(value, path)
    if descriptor is Timestamp.DESCRIPTOR:
        return read_time(value, path)
    members = _members(value, path)  # also for a Struct, to refuse what is not an object
    if descriptor is Struct.DESCRIPTOR:
        return ParseDict(_read_free_form(value, path, _DEEPEST), Struct())
    return _read_fields(descriptor, members, path)


def _read_free_form(value: object, path: str, levels_left: int) -> Any:
    if levels_left < 0:
        raise reasons.NESTED_TOO_DEEPLY(field=path, limit=_DEEPEST)
    if isinstance(value, tuple):
        members = _members(value, path).items()
        return {read_text(key, path): _read_free_form(item, _join(path, key), levels_left - 1) for key, item in members}
    if isinstance(value, list):
        return [_read_free_form(item, f"{path}[{index}]", levels_left - 1) for index, item in enumerate(value)]
    if isinstance(value, str):
        return read_text(value, path)
    return value if value is None or isinstance(value, bool) else read_number(value, path)


def _members(value: object, path: str) -> dict[str, Any]:
    if not isinstance(value, tuple):
        raise invalid(path, value, _AN_OBJECT)
    members = {}
    for key, item in value:
        if key in members:
            raise reasons.DUPLICATE_FIELD(field=_join(path, key))
        members[key] = item
    return members


def _join(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key
