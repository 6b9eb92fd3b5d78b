"""The specified shuffle. docs/fair-deals.md states it for other languages; records depend on it never changing."""

import struct
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")
_WORDS = 2**32


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def seed_from_text(text: str) -> bytes:
    return sha256(text.encode()).digest()


def deal_key(seed: bytes, entropy: Iterable[str] = ()) -> bytes:
    """The key of all a table's shuffles. The prefix keeps it apart from the commitment, which is public."""
    return sha256(b"cardtable deal" + seed + b"".join(sha256(text.encode()).digest() for text in entropy)).digest()


def round_key(key: bytes) -> bytes:
    """In a shared deal, the key of the next round. So no round's cards depend on how often an earlier one shuffled."""
    return sha256(b"cardtable round" + key).digest()


def shuffled(items: Iterable[T], key: bytes, number: int) -> list[T]:
    """The table's shuffle with this number, from 0: Fisher–Yates from the last place down, without modulo bias."""
    result = list(items)
    words = _stream(key, number)
    for choices in range(len(result), 1, -1):
        limit = _WORDS - _WORDS % choices
        while (word := next(words)) >= limit:
            pass
        other = word % choices
        result[choices - 1], result[other] = result[other], result[choices - 1]
    return result


def _stream(key: bytes, number: int) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", sha256(key + struct.pack(">II", number, block)).digest())
