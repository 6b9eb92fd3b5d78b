"""The stored form of a packed table: its state and what is kept of its log, compressed. Reading it needs no rules.

The parts are stored as arrays, so add fields only at the end, with a default.
"""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise, product
from pathlib import Path
from string import ascii_letters
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from cardtable.engine.audience import NOBODY
from cardtable.engine.events import MoveMade
from cardtable.tables.log import TICK_MS, Entry, read_entries
from cardtable.v1.storage_pb2 import StoredSetup, StoredTable

TABLES_KEPT_OPEN = 32
DICTIONARY = Path(__file__).with_name("packed.dictionary").read_bytes()
"""Stretches of usual tables, which then cost next to nothing. Packed tables refer to it, so it never changes."""
_HEX = re.compile(rb"([0-9a-f]{32})")
_CARDS = dict(zip(ascii_letters, map("".join, product("23456789TJQKA", "CDHS")), strict=True))
"""By a digit of base64, so that each takes six bits."""
_DIGITS, _CARD = {card: digit for digit, card in _CARDS.items()}, re.compile("|".join(_CARDS.values()))
_NO_MOVE = 0
_BARE = -zlib.MAX_WBITS


class Past(NamedTuple):
    """A table's log, less what a replay gives back. Only the entries from the time of packing on have a stamp."""

    entries: Sequence[Entry]
    thinned: dict[int, tuple[int, ...]]
    """The versions whose entries have only their move's seat, text and `by_bot`, and the table's own events.
    With each come the places of the latter among all its events."""
    checksums: dict[int, int]
    """For each version from which a replay starts, of the events that it must give back."""
    has_cards: bool
    """Whether the state has the game's whole snapshot. If not, it has what a `StandIn` keeps."""


class _Head(msgspec.Struct, array_like=True):
    state: list[bytes]
    """The `StoredTable`, cut at every 32 hex digits, as of a salt."""
    has_cards: bool
    checksums: dict[int, int]
    others: dict[int, tuple[bytes, tuple[int, ...] | None]]
    """Each entry that has more than a thinned move and a time, and its places if it is thinned."""
    forms: list[tuple[str, ...]]
    """The texts of the moves, each cut at its cards, and each once."""


class _Packed(NamedTuple):
    """Like stands with like, since that compresses best."""

    head: _Head
    hex_and_cards: tuple[bytes, bytes]
    """What was cut out of the state and of the moves."""
    movers: list[int]
    """For each entry, its seat and `by_bot`."""
    forms: list[int]
    gaps: list[int]
    """For each entry, the ticks since the one before."""


def encode(stored: StoredTable, past: Past) -> bytes:
    """Leaves out of `stored` what the store has apart from it, and what only play needs."""
    setup = StoredSetup.FromString(stored.setup)
    setup.ClearField("id")
    stored.setup = setup.SerializeToString(deterministic=True)
    for name in ("format", "version", "chain", "time_chain", "touched", "credited_until", "packs_at"):
        stored.ClearField(name)
    pieces = _HEX.split(stored.SerializeToString())
    head = _Head(pieces[::2], past.has_cards, past.checksums, {}, [])
    movers, texts = [], []
    for entry in past.entries:
        places = past.thinned.get(entry.version)
        move = None if places is None else entry.move
        movers.append(1 + 2 * move.seat + move.by_bot if move else _NO_MOVE)
        texts += [move.text] if move else []
        rest = replace(entry, events=entry.events[bool(move) :], time=0)
        if places != () or rest != Entry(entry.version, b"", []):
            head.others[entry.version] = rest.encode(), places
    numbered: dict[tuple[str, ...], int] = {}
    forms = [numbered.setdefault(tuple(_CARD.split(text)), len(numbered)) for text in texts]
    head.forms = list(numbered)
    cards = "".join(_DIGITS[card] for text in texts for card in _CARD.findall(text))
    cut_out = bytes.fromhex(b"".join(pieces[1::2]).decode()), b64decode(cards + "A" * (-len(cards) % 4))
    gaps = [later - earlier for earlier, later in pairwise([0, *(entry.time // TICK_MS for entry in past.entries)])]
    return _deflate(_Packed(head, cut_out, movers, forms, gaps))


def _deflate(parts: _Packed) -> bytes:
    """A zlib stream for the head, and a bare one for each other part. Looking for repeats makes some of them longer."""
    head, *columns = map(msgspec.msgpack.encode, parts)
    streams = [_compressed(head, zdict=DICTIONARY)]
    for column in columns:
        ways = zlib.Z_DEFAULT_STRATEGY, zlib.Z_HUFFMAN_ONLY
        streams.append(min((_compressed(column, wbits=_BARE, strategy=way) for way in ways), key=len))
    return b"".join(streams)


def _compressed(data: bytes, **settings: Any) -> bytes:
    compressor = zlib.compressobj(9, **settings)
    return compressor.compress(data) + compressor.flush()


def _inflate(packed: bytes) -> _Packed:
    stream, parts = zlib.decompressobj(zdict=DICTIONARY), []
    for kind in _Packed.__annotations__.values():
        parts.append(msgspec.msgpack.decode(stream.decompress(packed), type=kind))
        packed, stream = stream.unused_data, zlib.decompressobj(_BARE)
    return _Packed(*parts)


def read_state(packed: bytes, table_id: str) -> StoredTable:
    parts = _inflate(packed)
    pieces = zip(parts.head.state, [*_HEX.findall(parts.hex_and_cards[0].hex().encode()), b""], strict=True)
    stored = StoredTable.FromString(b"".join(chain(*pieces)))
    stored.setup += StoredSetup(id=table_id).SerializeToString()
    return stored


@lru_cache(TABLES_KEPT_OPEN)
def read_past(packed: bytes) -> Past:
    parts, entries, thinned = _inflate(packed), [], {}
    for version, (move, tick) in enumerate(zip(_moves(parts), accumulate(parts.gaps), strict=True), 1):
        encoded, places = parts.head.others.get(version, (b"", ()))
        rest = next(read_entries(version - 1, [encoded])) if encoded else Entry(version, b"", [])
        entries.append(replace(rest, events=[*move, *rest.events], time=tick * TICK_MS))
        if places is not None:
            thinned[version] = places
    return Past(entries, thinned, parts.head.checksums, parts.head.has_cards)


def _moves(parts: _Packed) -> Iterator[list[MoveMade]]:
    """For each entry, its thinned move if it has one."""
    forms, cards = iter(parts.forms), iter(b64encode(parts.hex_and_cards[1]).decode())
    for mover in parts.movers:
        if mover == _NO_MOVE:
            yield []
            continue
        (seat, by_bot), (first, *later) = divmod(mover - 1, 2), parts.head.forms[next(forms)]
        text = first + "".join(_CARDS[next(cards)] + piece for piece in later)
        yield [MoveMade(seat, text, NOBODY, bool(by_bot))]


def amended(packed: bytes, stored: StoredTable, entries: Sequence[Entry]) -> bytes:
    """A packed table after a change, with entries that follow its own or replace them. Its game is over, and stays."""
    past = read_past(packed)
    stored.game = read_state(packed, "").game
    by_version = {entry.version: entry for entry in (*past.entries, *entries)}
    return encode(stored, past._replace(entries=list(by_version.values())))
