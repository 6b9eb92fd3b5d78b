"""Finds every table that names a player, and puts another id in their place. Erasure and linking are built on this."""

import asyncio
import logging
from bisect import bisect
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from cardtable.runtime.logs import short_id
from cardtable.runtime.tasks import Tasks
from cardtable.store import Lists, MentionChange, Mentions, RoomStore, StoreUnavailable, TableStore, Values
from cardtable.tables.draft import Draft, Rewritten
from cardtable.tables.log import CHECKPOINT_EVERY, Entry, read_entries
from cardtable.tables.marks import mark, speaker_mark
from cardtable.tables.naming import Renaming, named_in_entry, named_in_setup
from cardtable.tables.packed import read_past
from cardtable.tables.reasons import TABLE_NOT_FOUND
from cardtable.tables.repository import Command, Repository
from cardtable.tables.room import Conversation, change_chat
from cardtable.tables.table import Table
from cardtable.texts import Refusal
from cardtable.texts.reasons import UNAVAILABLE
from cardtable.v1.storage_pb2 import StoredSetup, StoredTable

_COMPLETE = "mentions-complete"
_TABLES_AT_ONCE, _ENTRIES_AT_ONCE, _LISTED_AT_ONCE = 200, 1000, 1000
_MOST_TRIES = 50
_WAIT_SECONDS = 3

log = logging.getLogger(__name__)


class _LogIsLonger(Exception):
    """The table has changed since its log was read."""


class TableMentions:
    """A table names a player if they sit, sat or speak there, host it, were invited or removed, or are in a label.

    The index has them all, except the packed tables that are on the player's own list.
    """

    def __init__(
        self,
        repository: Repository,
        tables: TableStore,
        rooms: RoomStore,
        index: Mentions,
        lists: Lists,
        values: Values,
        tasks: Tasks,
    ) -> None:
        self._repository = repository
        self._tables = tables
        self._rooms = rooms
        self._index = index
        self._lists = lists
        self._values = values
        self._tasks = tasks
        self._completing = asyncio.Lock()
        self._complete = asyncio.Event()

    # Finding

    async def page(self, player_id: str, after: str, limit: int) -> list[str]:
        """The ids of such tables, in text order. Raises if a shard is down, rather than miss one."""
        return await self._page(player_id, await self._own_tables(player_id), after, limit)

    async def _own_tables(self, player_id: str) -> list[str]:
        rows: list[tuple[str, int]] = []
        while page := await self._lists.newest(player_id, _LISTED_AT_ONCE, rows[-1] if rows else None):
            rows += page
        return sorted(table_id for table_id, _ in rows)

    async def _page(self, player_id: str, own: list[str], after: str, limit: int) -> list[str]:
        if not self._complete.is_set():
            self.start()
            try:
                await asyncio.wait_for(self._complete.wait(), _WAIT_SECONDS)
            except TimeoutError:
                raise UNAVAILABLE() from None
        marks = mark(player_id), speaker_mark(player_id)
        named, spoke = await asyncio.gather(*(self._index.tables(each, after, limit) for each in marks))
        first = bisect(own, after)
        return sorted({*named, *spoke, *own[first : first + limit]})[:limit]

    async def pages(self, player_id: str) -> AsyncIterator[list[str]]:
        after, own = "", await self._own_tables(player_id)
        while table_ids := await self._page(player_id, own, after, _TABLES_AT_ONCE):
            yield table_ids
            after = table_ids[-1]

    def start(self) -> None:
        """Index the tables of format 1, which had no index. That is done once for each store."""
        if not self._completing.locked():
            self._tasks.spawn(self._index_all())

    async def _index_all(self) -> None:
        async with self._completing:
            if not await self._values.read(_COMPLETE):
                async for table_id in self._index.all_tables():
                    try:
                        await self._index_table(table_id)
                    except StoreUnavailable:
                        raise
                    except Exception as error:
                        log.error(
                            "A stored table can't be indexed", exc_info=error, extra={"table": short_id(table_id)}
                        )
                await self._values.reserve(_COMPLETE, b"1", None)
            self._complete.set()

    async def _index_table(self, table_id: str) -> None:
        """The table is not opened, so it keeps its format. In format 1 nobody sat down after the first move."""
        if not (loaded := await self._tables.load(table_id)):
            return
        stored = StoredTable.FromString(loaded.state)
        if stored.packed:  # packing has indexed it
            return
        named = named_in_setup(StoredSetup.FromString(stored.setup))
        for after in range(0, stored.version, CHECKPOINT_EVERY):
            entries = list(read_entries(after, await self._tables.log(table_id, after, CHECKPOINT_EVERY)))
            named.update(*map(named_in_entry, entries))
            if any(entry.move for entry in entries):
                break
        await self._index.change(table_id, MentionChange(add=sorted(map(mark, named))))

    async def entries_naming(self, player_id: str, table: Table, after: int) -> list[Entry]:
        """Those of the table's later versions that hold the id. A packed table's are thin."""
        if table.packed:
            return [entry for entry in read_past(table.packed).entries[after:] if player_id.encode() in entry.encode()]
        found: list[Entry] = []
        for start in range(after, table.version, _ENTRIES_AT_ONCE):
            page = await self._tables.log(table.setup.id, start, min(_ENTRIES_AT_ONCE, table.version - start))
            for before, encoded in enumerate(page, start):
                if player_id.encode() in encoded:
                    found += read_entries(before, [encoded])
        return found

    # Renaming

    async def rename(self, table_id: str, renaming: Renaming, then: Command | None = None) -> None:
        """Rename a player in a table's chat, and with one commit in its setup and its whole log. Safe to repeat.

        `then` runs in that commit, on the renamed draft, with the old names in `draft.before`. It must refuse, or
        change the seats, if both ids have one. The commit makes a version, so no node goes on with what it has cached.
        """
        try:
            await self._rename_in_table(table_id, renaming, then)
        except Refusal as refusal:
            if refusal.reason is not TABLE_NOT_FOUND:
                # The next try must find the table, even if the player's own list is gone by then.
                await self._index.change(table_id, MentionChange(add=[mark(renaming.old)]))
                raise
            await self._repository.clear_if_lost(table_id)
            await self._index.change(table_id, MentionChange(remove=[mark(renaming.old), speaker_mark(renaming.old)]))
        else:
            await change_chat(self._rooms, table_id, partial(_rename_in_chat, renaming))

    async def _rename_in_table(self, table_id: str, renaming: Renaming, then: Command | None) -> None:
        """Only a renaming changes old entries, so after losing to a move it is enough to read the new ones."""
        read: Table | None = None
        entries: list[Entry] = []

        async def prepare(table: Table) -> Command | None:
            nonlocal read, entries
            renamed = read and read.setup.stored.renamings != table.setup.stored.renamings
            if read and (renamed or table.packed or read.version >= table.version):
                read, entries = None, []
            entries += await self.entries_naming(renaming.old, table, read.version if read else 0)
            read = table
            if entries or renaming.old in named_in_setup(table.setup.stored):
                return partial(_rename, renaming, table, entries, then)
            await self._index.change(table_id, MentionChange(remove=[mark(renaming.old)]))
            return None

        for _ in range(_MOST_TRIES):
            with suppress(_LogIsLonger):
                await self._repository.change_after(table_id, prepare)
                return
        raise UNAVAILABLE()


def _rename_in_chat(renaming: Renaming, conversation: Conversation) -> bool:
    if speaker_mark(renaming.old) not in conversation.speaker_marks():
        return False
    for channel in conversation.insiders, conversation.spectators:
        channel.messages = [
            replace(each, player_id=renaming.new) if each.player_id == renaming.old else each
            for each in channel.messages
            if not (renaming.erases and each.player_id == renaming.old)
        ]
    return True


def _rename(renaming: Renaming, read: Table, entries: list[Entry], then: Command | None, draft: Draft) -> None:
    if draft.before.stamp != read.stamp:
        raise _LogIsLonger
    draft.setup = renaming.setup(draft.setup)
    draft.rewritten = Rewritten(renaming.old, list(map(renaming.entry, entries)))
    if then:
        then(draft)
