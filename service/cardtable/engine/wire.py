"""Joining encoded protobuf messages. They merge when their bytes are joined, so a piece that is shared is built once.

A field that holds one message stands in only one piece, since some decoders keep the last instead of merging.
"""

from functools import lru_cache

PIECES_KEPT = 16384


def framed(field_number: int, content: bytes) -> bytes:
    """An encoded message, or packed numbers, as a field of another message."""
    return frame(field_number, len(content)) + content


@lru_cache(PIECES_KEPT)
def frame(field_number: int, size: int) -> bytes:
    """What goes before so many bytes to make them a field, whose number must be below 16."""
    head = [field_number << 3 | 2]
    while size > 0x7F:
        head.append(size & 0x7F | 0x80)
        size >>= 7
    head.append(size)
    return bytes(head)
