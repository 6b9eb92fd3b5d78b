"""Joining encoded protobuf messages. They merge when their bytes are joined, so a piece that is shared is built once.

A field that holds one message stands in only one piece, since some decoders keep the last instead of merging.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
PIECES_KEPT = 32768
PAGE_BYTES = 1024 * 1024
"""A page of tables or events ends once it is this large, far below the 4 MiB that a gRPC client takes."""


def kept(build: F) -> F:
    """Cache the pieces that a function builds, and start afresh when full. Keeping them in order of use costs more."""

    @cache
    @wraps(build)
    def cached(*key: Any) -> Any:
        if cached.cache_info().currsize >= PIECES_KEPT:
            cached.cache_clear()
        return build(*key)

    return cast(F, cached)


def framed(field_number: int, content: bytes) -> bytes:
    """An encoded message, text, or packed numbers, as a field of another message."""
    return frame(field_number, len(content)) + content


@kept
def frame(field_number: int, size: int) -> bytes:
    """What goes before so many bytes to make them a field: its key and its length."""
    return varint(field_number << 3 | 2) + varint(size)


def varint(number: int) -> bytes:
    digits = []
    while number >= 0x80:
        digits.append(number & 0x7F | 0x80)
        number >>= 7
    digits.append(number)
    return bytes(digits)
