"""Questions about descriptors that reading, writing and describing JSON have in common."""

from typing import Any

from google.protobuf.descriptor import FieldDescriptor

INTEGER_RANGES = {
    FieldDescriptor.TYPE_INT32: range(-(2**31), 2**31),
    FieldDescriptor.TYPE_SINT32: range(-(2**31), 2**31),
    FieldDescriptor.TYPE_UINT32: range(2**32),
}


def is_map(field: Any) -> bool:
    return bool(field.is_repeated and field.message_type and field.message_type.GetOptions().map_entry)


def map_value(field: Any) -> Any:
    """The field that describes a map's values."""
    return field.message_type.fields_by_name["value"]


def is_well_known(descriptor: Any) -> bool:
    """Durations, timestamps and free-form values have a JSON form of their own."""
    return bool(descriptor.full_name.startswith("google.protobuf."))
