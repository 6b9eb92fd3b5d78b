"""Takes out of a finished table what a replay gives back exactly, and gives it back.

Whatever a replay would tell otherwise is kept whole. A checksum stands for the rest, so that rules which have changed
since can't rewrite history: they get a refusal, and the table waits unharmed for a node that has the right ones.
"""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec.structs import replace

from cardtable.engine import Game, Options, snapshot
from cardtable.engine.events import Event, PauseChanged, SeatChanged, TableChanged, TimerChanged
from cardtable.engine.reasons import RULES_CHANGED
from cardtable.games.registry import is_built_in
from cardtable.tables import packed
from cardtable.tables.draft import Draft
from cardtable.tables.log import CHECKPOINT_EVERY, Checkpoint, Entry
from cardtable.tables.packed import TABLES_KEPT_OPEN, Past
from cardtable.tables.setup import Setup, read_setup
from cardtable.tables.stand_in import stand_in_for
from cardtable.tables.table import SavedGame, Table
from cardtable.texts import Refusal
from cardtable.v1.storage_pb2 import StoredTable

LONGEST_REPLAY = 8 * CHECKPOINT_EVERY
"""A checkpoint is kept after so many versions, which bounds the work of a read."""

_encode = msgspec.msgpack.encode


class _Replay(NamedTuple):
    entries: list[Entry]
    """With the events and checkpoints that the rules give now, less the table's own events."""
    game: bytes
    """The snapshot after the last."""


async def pack(table: Table, log: Sequence[Entry]) -> bytes:
    """Only a built-in game's log is thinned, since nothing promises that a plug-in's old rules stay installed."""
    setup, stored = table.setup, table.as_stored()
    entries = [*(replace(entry, stamp=b"") for entry in log[:-1]), log[-1]]
    starts = [0, *(entry.version for entry in entries[LONGEST_REPLAY - 1 : -1 : LONGEST_REPLAY] if entry.checkpoint)]
    thinned, checksums, has_cards = {}, {}, True
    for start, end in zip(starts, [*starts[1:], table.version], strict=True):
        await asyncio.sleep(0)
        if not (setup.playable and is_built_in(setup.rules) and (replay := _replay(setup, entries, start, end))):
            continue
        exact = [again for again in replay.entries if _is_exact(entries[again.version - 1], again)]
        for again in exact:
            entry = entries[again.version - 1]
            thinned[entry.version] = tuple(at for at, event in enumerate(entry.events) if _is_kept(event))
            kept = [*filter(None, [entry.move]), *filter(_is_kept, entry.events)]
            checkpoint = entry.checkpoint if entry.version in starts else None
            entries[entry.version - 1] = replace(entry, events=kept, checkpoint=checkpoint)
        checksums[start] = _checksum(exact)
        if end == table.version and replay.game == snapshot.save(table.game):
            stored.game, has_cards = _outline(setup, stored.game), False
    return packed.encode(stored, Past(entries, thinned, checksums, has_cards))


def open_packed(table_id: str, stamp: bytes, outer: StoredTable, *, cards: bool) -> Table:
    """Without `cards` nothing is replayed, and the table has what a row of a list needs."""
    stored = packed.read_state(outer.packed, table_id)
    stored.version, setup = outer.version, read_setup(stored.setup)
    if not cards:
        table = Table.around(stamp, stored, setup, SavedGame(setup, stored.game, _without_cards(setup, stored.game)))
        return replace(table, packed=outer.packed)
    past = packed.read_past(outer.packed)
    replay = None if past.has_cards else _checked_replay(table_id, outer.packed, max(past.checksums))
    if replay and _outline(setup, replay.game) == _outline(setup, stored.game):
        stored.game = replay.game
    elif not past.has_cards:
        setup = Setup(setup.stored, playable=False)
    return replace(Table.decode(stamp, stored, setup), packed=outer.packed, packed_stamp=past.entries[-1].stamp)


def whole_entries(table: Table, after: int, until: int) -> Iterator[Entry]:
    """A packed table's entries as they were. Refuses those that this node's rules don't give back exactly."""
    past = packed.read_past(table.packed)
    for entry in past.entries[after:until]:
        if (places := past.thinned.get(entry.version)) is None:
            yield entry
            continue
        start = max(start for start in past.checksums if start < entry.version)
        if (replay := _checked_replay(table.setup.id, table.packed, start)) is None:
            raise RULES_CHANGED(game=table.setup.stored.game, version=table.setup.stored.rules_version)
        again = replay.entries[entry.version - start - 1]
        events = again.events[:]
        for place, event in zip(places, filter(_is_kept, entry.events), strict=True):
            events.insert(place, event)
        yield replace(entry, events=events, checkpoint=again.checkpoint)


@lru_cache(TABLES_KEPT_OPEN)
def _checked_replay(table_id: str, packed_table: bytes, start: int) -> _Replay | None:
    past, setup = packed.read_past(packed_table), read_setup(packed.read_state(packed_table, table_id).setup)
    later = (
        entry.version for entry in past.entries[start + LONGEST_REPLAY - 1 : -1 : LONGEST_REPLAY] if entry.checkpoint
    )
    replay = _replay(setup, past.entries, start, next(later, len(past.entries))) if setup.playable else None
    if replay and _checksum([each for each in replay.entries if each.version in past.thinned]) == past.checksums[start]:
        return replay
    return None


def _replay(setup: Setup, log: Sequence[Entry], start: int, end: int) -> _Replay | None:
    """None if the rules refuse a move, or fail."""
    with suppress(Refusal):
        table, checkpoint = Table.blank(setup), log[start - 1].checkpoint if start else None
        draft, entries = Draft(table.rewound(checkpoint) if checkpoint else table, now=0), []
        for entry in log[start:end]:
            events = [event for event in draft.replay(entry) if not _is_kept(event)]
            entries.append(Entry(entry.version, b"", events, checkpoint=_checkpoint(draft, entry.version)))
        return _Replay(entries, Table.of(draft.setup, draft.game).saved.encoded)
    return None


def _checkpoint(draft: Draft, version: int) -> Checkpoint | None:
    return None if version % CHECKPOINT_EVERY else Table.of(draft.setup, draft.game).checkpoint()


def _is_kept(event: Event) -> bool:
    """The table's own events don't come from the rules. Erasure and export need them on a node that has none."""
    return isinstance(event, SeatChanged | TableChanged | PauseChanged | TimerChanged)


def _is_exact(entry: Entry, again: Entry) -> bool:
    events = [event for event in entry.events if not _is_kept(event)]
    return _encode(events) == _encode(again.events) and entry.checkpoint == again.checkpoint


def _checksum(entries: Sequence[Entry]) -> int:
    return crc32(_encode([entry.events for entry in entries]))


def _without_cards(setup: Setup, game: bytes) -> Game:
    seats = len(setup.player_ids)
    return snapshot.load_without_cards(stand_in_for(setup.stored.game, seats), seats, Options(), game)


def _outline(setup: Setup, game: bytes) -> bytes:
    return snapshot.save(_without_cards(setup, game))
