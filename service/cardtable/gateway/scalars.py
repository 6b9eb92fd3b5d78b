"""Reads single JSON values the way people write them, and says what was expected when it can't."""

import json
import math
import re
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any

from google.protobuf.descriptor import EnumDescriptor, FieldDescriptor
from google.protobuf.duration import from_nanoseconds
from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from cardtable.gateway.schema import INTEGER_RANGES
from cardtable.texts import Refusal, Text
from cardtable.texts.reasons import INVALID_FIELD
from cardtable.v1.cards_pb2 import Card

_TEXT = Text("text in quotes")
_WHOLE_TEXT = Text("valid Unicode")
_WHOLE_NUMBER = Text("a whole number from {low} to {high}")
_BOOLEAN = Text("true or false")
_NUMBER = Text("a finite number")
_TIME = Text('a time with its zone, such as "2031-05-09T21:00:00Z"')
_DURATION = Text('a duration such as "1.5s"')
_CARD = Text('a card such as "7H"')

_PLUG_IN_CARDS = range(128, 256)
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0f")
_SEPARATORS = re.compile(r"[\s_-]")
_AMOUNT_AND_UNIT = re.compile(r"([\d.e+-]+)\s*(ms|s|m|h|d|)", re.ASCII)
_SECONDS = {"": 1, "ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}


def invalid(path: str, value: object, expected: object) -> Refusal:
    shown = "{…}" if isinstance(value, tuple) else "[…]" if isinstance(value, list) else _quoted(value)
    return INVALID_FIELD(field=path, value=shown, expected=expected)


def read_scalar(field: Any, value: object, path: str) -> object:
    if field.type == FieldDescriptor.TYPE_STRING:
        return read_text(value, path)
    if field.type == FieldDescriptor.TYPE_BOOL:
        if not isinstance(value, bool):
            raise invalid(path, value, _BOOLEAN)
        return value
    if field.enum_type:
        return _read_enum(field.enum_type, value, path)
    if field.type in INTEGER_RANGES:
        return _read_integer(value, path, INTEGER_RANGES[field.type])
    return read_number(value, path)


def read_text(value: object, path: str) -> str:
    if not isinstance(value, str):
        raise invalid(path, value, _TEXT)
    try:
        value.encode()
    except UnicodeEncodeError:  # half of a surrogate pair
        raise invalid(path, value, _WHOLE_TEXT) from None
    return value


def read_number(value: object, path: str) -> float:
    if (number := _finite(value)) is None:
        raise invalid(path, value, _NUMBER)
    return number


def read_duration(value: object, path: str) -> Duration:
    """Takes "1.5s" as protobuf prints it, a plain number of seconds, and other units such as "500ms"."""
    found = _AMOUNT_AND_UNIT.fullmatch(str(value).strip().lower())
    if found and (amount := _finite(found[1])) is not None and amount >= 0:
        with suppress(ValueError, OverflowError):  # past protobuf's range
            return from_nanoseconds(round(amount * _SECONDS[found[2]] * 1e9))
    raise invalid(path, value, _DURATION)


def read_time(value: object, path: str) -> Timestamp:
    with suppress(ValueError, OverflowError):
        if isinstance(value, str) and (moment := datetime.fromisoformat(value.upper())).tzinfo:
            time = Timestamp()
            time.FromDatetime(moment)
            return time
    raise invalid(path, value, _TIME)


def _read_integer(value: object, path: str, allowed: range) -> int:
    number = _finite(value)
    if number is None or not number.is_integer() or int(number) not in allowed:
        low, high = allowed[0], allowed[-1]
        raise invalid(path, value, _WHOLE_NUMBER(low=low, high=high))
    return int(number)


def _finite(value: Any) -> float | None:
    """A number, which protobuf's JSON allows to stand in quotes."""
    with suppress(TypeError, ValueError):
        if not isinstance(value, bool) and math.isfinite(number := float(value)):
            return number
    return None


def _read_enum(enum: Any, value: object, path: str) -> int:
    """Text is always a name. A bare number is the value's number, unless it could also be another value's name."""
    is_card = enum is Card.DESCRIPTOR
    spellings = _spellings(enum)
    if isinstance(value, str) and (name := _plain(value)) in spellings:
        return spellings[name]
    if type(value) is int:
        meanings = {spellings[str(value)]} if str(value) in spellings else set()
        if value in enum.values_by_number or (is_card and value in _PLUG_IN_CARDS):
            meanings.add(value)
        if len(meanings) == 1:
            return meanings.pop()
    choices = [_quoted(name.lower().replace("_", "-")) for name, number in _short_names(enum).items() if number]
    raise invalid(path, value, _CARD if is_card else choices)


@cache
def _spellings(enum: EnumDescriptor) -> dict[str, int]:
    short = _short_names(enum)
    names = short | {value.name: value.number for value in enum.values}
    if enum is Card.DESCRIPTOR:
        names |= {f"{prefix}10{suit}": short[f"T{suit}"] for suit in "CDHS" for prefix in ("", "CARD")}
    return {_plain(name): number for name, number in names.items()}


def _short_names(enum: Any) -> dict[str, int]:
    prefix = enum.values_by_number[0].name.removesuffix("UNSPECIFIED")
    return {value.name.removeprefix(prefix): value.number for value in enum.values}


def _plain(name: str) -> str:
    return _SEPARATORS.sub("", name).upper().translate(_SUIT_SIGNS)


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
