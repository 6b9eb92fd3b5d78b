"""A table's past, from its log: events, earlier versions, and the record."""

import logging
from collections.abc import AsyncIterator

from cardtable.engine.knowledge import Knowledge
from cardtable.engine.reasons import NOT_STARTED
from cardtable.engine.recall import MOVES_RECALLED, Memory, Past, has_a_shuffle
from cardtable.runtime.clock import timestamp
from cardtable.runtime.logs import short_id
from cardtable.tables.draft import Draft
from cardtable.tables.log import CHECKPOINT_EVERY, Entry
from cardtable.tables.reasons import HISTORY_LOST
from cardtable.tables.record import record_heading
from cardtable.tables.repository import Repository
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table, Update
from cardtable.texts.reasons import TOO_LARGE, UNAVAILABLE
from cardtable.v1.records_pb2 import Record, RecordedMove

MAX_RECORD_BYTES = 4_000_000
"""A gRPC client refuses a reply of more than 4 MiB, with an error that names no cause."""
_PAGE = 250  # entries between two chances for other calls to run
_MOVE_FRAME_BYTES = 2

log = logging.getLogger(__name__)


async def entries(
    repository: Repository, table: Table, after: int, until: int, *, thin: bool = False
) -> AsyncIterator[Entry]:
    """Every entry from version `after + 1` to `until`, or a refusal. A page is read only when it is wanted."""
    for start in range(after, min(until, table.version), _PAGE):
        page = await repository.log(table, start, min(start + _PAGE, until), thin=thin)
        if page is None:
            if await repository.has_whole_log(table.setup.id):  # so a failover has just undone this version
                raise UNAVAILABLE(retry_after=0)
            log.error("The store has lost entries of a table's log", extra={"table": short_id(table.setup.id)})
            raise HISTORY_LOST()
        for entry in page:
            yield entry


async def moves(repository: Repository, table: Table, after: int, until: int) -> AsyncIterator[RecordedMove]:
    """The moves of those versions. They need no rules."""
    async for entry in entries(repository, table, after, until, thin=True):
        if move := entry.move:
            yield RecordedMove(seat=move.seat, text=move.text, by_bot=move.by_bot, time=timestamp(entry.time or None))


async def record(repository: Repository, table: Table) -> Record:
    if not table.dealt:
        raise NOT_STARTED()
    whole = record_heading(table.setup, table.game)
    size = whole.ByteSize()
    async for move in moves(repository, table, 0, table.version):
        whole.moves.append(move)
        size += move.ByteSize() + _MOVE_FRAME_BYTES
        if size > MAX_RECORD_BYTES:
            raise TOO_LARGE(field="record", limit=f"{MAX_RECORD_BYTES} B")
    return whole


async def count_moves(repository: Repository, table: Table, until: int) -> int:
    """How many were made up to a version."""
    return sum([entry.move is not None async for entry in entries(repository, table, 0, until, thin=True)])


async def version_at(repository: Repository, table: Table, version: int) -> Update:
    """An earlier version with its entry, replayed through a draft from the last checkpoint before it."""
    if version == table.version:
        return Update(table, [entry async for entry in entries(repository, table, version - 1, version)])
    async for replayed in _replayed(repository, table, version, version):
        draft, entry = replayed
    stored = draft.setup.copy()
    if draft.game.outcome:
        stored.result.CopyFrom(table.setup.stored.result)
        stored.teams.update(table.setup.stored.teams)
        stored.digest = table.setup.stored.digest
    return Update(Table.of(Setup(stored), draft.game, version, entry.stamp), [entry])


async def recall(repository: Repository, table: Table, seat: int) -> Past:
    """What a seat remembers of the latest moves, for a strong bot."""
    since = max(table.version - MOVES_RECALLED, 1)
    async for entry in entries(repository, table, since, table.version):
        if has_a_shuffle(entry.events):
            since = entry.version
    if since == table.version:
        return ()
    memory = Memory()
    async for draft, entry in _replayed(repository, table, since, table.version):
        memory.note(knowledge := Knowledge.of(draft.game, seat), entry.events)
    return memory.leading_to(knowledge)


async def _replayed(repository: Repository, table: Table, first: int, last: int) -> AsyncIterator[tuple[Draft, Entry]]:
    """One draft, as it stands at each of these versions."""
    table.setup.check_playable()
    start = first - first % CHECKPOINT_EVERY
    later = entries(repository, table, max(start - 1, 0), last)
    if start and (checkpoint := (entry := await anext(later)).checkpoint):
        draft = Draft(table.rewound(checkpoint), now=0)
        if start == first:
            yield draft, entry
    else:  # the version is early, or the table was migrated by a node whose rules could not replay it
        draft, later = Draft(Table.blank(table.setup), now=0), entries(repository, table, 0, last)
    async for entry in later:
        draft.replay(entry)
        if entry.version >= first:
            yield draft, entry
