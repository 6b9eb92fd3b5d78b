"""Messages as canonical protobuf JSON with defaults printed: what `json_format` gives, many times faster.

Only a whole number in a `Struct` differs: it is 30 here, and 30.0 there. A compact update prints no defaults.

The views of one table share most of their parts, and legal moves, zones and options recur from move to move. So the
JSON of a view's part is kept, keyed by the part's bytes. Spectators all get one view, so that is kept whole.
"""

from collections.abc import Callable
from copy import copy
from functools import cache, lru_cache
from typing import Any

import msgspec
from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from cardtable.client.compact import is_update
from cardtable.gateway.schema import is_map, is_well_known, map_value
from cardtable.v1.structs import as_plain
from cardtable.v1.views_pb2 import ROLE_SPECTATOR, View

Convert = Callable[[Any], Any]

_PARTS_KEPT = 2048  # of each type
_VIEWS_KEPT = 16
_SPARSE = True
_AS_THEY_ARE = {
    FieldDescriptor.TYPE_STRING,
    FieldDescriptor.TYPE_BOOL,
    FieldDescriptor.TYPE_INT32,
    FieldDescriptor.TYPE_SINT32,
    FieldDescriptor.TYPE_UINT32,
}
_encode = msgspec.json.Encoder().encode


def to_json(message: Message) -> bytes:
    if isinstance(message, View):
        if is_update(message):
            return _encode(_converter(View.DESCRIPTOR, _SPARSE)(message))
        if message.role == ROLE_SPECTATOR:
            return _spectators_json(message.SerializeToString())
    return _encode(_converter(message.DESCRIPTOR)(message))


def to_spectators_json(view: View) -> bytes:
    """As `to_json`, for the many who get the same compact update but for its `sequence`."""
    if not is_update(view):
        return to_json(view)
    shared = copy(view)
    shared.ClearField("sequence")
    return b'%b,"sequence":%d}' % (_spectators_json(shared.SerializeToString(), _SPARSE)[:-1], view.sequence)


@lru_cache(_VIEWS_KEPT)
def _spectators_json(view: bytes, sparse: bool = False) -> bytes:
    return _encode(_converter(View.DESCRIPTOR, sparse)(View.FromString(view)))


@cache
def _converter(descriptor: Descriptor, sparse: bool = False) -> Convert:
    """Turns a message of this type into something that msgspec prints. A `sparse` one leaves the defaults out."""
    if is_well_known(descriptor):
        return as_plain
    fields = list(descriptor.fields)
    if sparse:
        return _sparse_converter(fields)
    names = {f"field_{field.number}": field.json_name for field in fields}
    shape = msgspec.defstruct(descriptor.name, list(names), rename=names, gc=False)
    defaults = [_default(field) for field in fields]
    steps = {field: (index, _field_converter(field)) for index, field in enumerate(fields)}

    def convert(message: Message) -> object:
        values = defaults.copy()
        for field, value in message.ListFields():
            index, step = steps[field]
            values[index] = step(value) if step else value
        return shape(*values)

    return convert


def _sparse_converter(fields: list[FieldDescriptor]) -> Convert:
    steps = {field: (field.json_name, _field_converter(field, _SPARSE)) for field in fields}

    def convert(message: Message) -> object:
        values = {}
        for field, value in message.ListFields():
            name, step = steps[field]
            values[name] = step(value) if step else value
        return values

    return convert


def _default(field: FieldDescriptor) -> object:
    if field.is_repeated:
        return {} if is_map(field) else ()
    if field.has_presence:
        return msgspec.UNSET
    return field.enum_type.values_by_number[0].name if field.enum_type else field.default_value


def _field_converter(field: Any, sparse: bool = False) -> Convert | None:
    """None if the value prints as it is."""
    if is_map(field):
        entry = _value_converter(map_value(field), sparse)
        return dict if entry is None else lambda entries: {key: entry(entries[key]) for key in entries}
    if field.containing_type is View.DESCRIPTOR and field.message_type:
        part = _cached_converter(field.message_type, sparse)
        as_bytes = GetMessageClass(field.message_type).SerializeToString
        if field.is_repeated:
            return lambda items: list(map(part, map(as_bytes, items[:])))
        return lambda message: part(as_bytes(message))
    item = _value_converter(field, sparse)
    if not field.is_repeated:
        return item
    # A slice, because looping over a repeated field ends in an exception, which costs more than the loop.
    return (lambda items: items[:]) if item is None else lambda items: list(map(item, items[:]))


def _value_converter(field: Any, sparse: bool) -> Convert | None:
    if field.enum_type:
        return _EnumNames({value.number: value.name for value in field.enum_type.values}).__getitem__
    if part := field.message_type:
        return lambda message: _converter(part, sparse)(message)  # looked up late, since a type may hold itself
    if field.type not in _AS_THEY_ARE:
        raise TypeError(f"{field.full_name} has a type that replies don't use")
    return None


@cache
def _cached_converter(descriptor: Descriptor, sparse: bool) -> Convert:
    """Turns the bytes of a view's part into its JSON."""
    parse, convert = GetMessageClass(descriptor).FromString, _converter(descriptor, sparse)
    return lru_cache(_PARTS_KEPT)(lambda data: msgspec.Raw(_encode(convert(parse(data)))))


class _EnumNames(dict[int, str | int]):
    """A number without a name, such as a plug-in's card, prints as that number."""

    def __missing__(self, number: int) -> int:
        return number
