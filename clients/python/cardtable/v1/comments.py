"""The schemas' comments, which the generated modules leave out."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorSet

_CHILDREN = ("message_type", "nested_type", "enum_type", "service", "field", "value", "method")


def comment(full_name: str) -> str:
    """The comment above `cardtable.v1.View.prompt`, say. An enum's value goes by `Enum.VALUE`."""
    return _comments().get(full_name, "")


@cache
def _comments() -> dict[str, str]:
    found = {}
    for file in FileDescriptorSet.FromString((files("cardtable.v1") / "schema.binpb").read_bytes()).file:
        texts = {tuple(place.path): place.leading_comments for place in file.source_code_info.location}
        for name, path in _walk(file, file.package, ()):
            found[name] = "\n\n".join(" ".join(part.split()) for part in texts.get(path, "").split("\n\n"))
    return found


def _walk(node: Any, prefix: str, path: tuple[int, ...]) -> Iterator[tuple[str, tuple[int, ...]]]:
    for field, children in node.ListFields():
        if field.name in _CHILDREN:
            for index, child in enumerate(children):
                name, place = f"{prefix}.{child.name}", (*path, field.number, index)
                yield name, place
                yield from _walk(child, name, place)
