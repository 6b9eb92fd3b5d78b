"""Packs a table that has been over for an hour."""

import asyncio
import os

from prometheus_client import Counter

from cardtable.runtime.clock import Clock
from cardtable.store import Lists, MentionChange, Packing, TableStore
from cardtable.tables import thinning
from cardtable.tables.draft import STAMP_BYTES
from cardtable.tables.marks import mark
from cardtable.tables.naming import named_in_entry, named_in_setup
from cardtable.tables.repository import Repository
from cardtable.tables.table import Table, packed_state

MOST_VERSIONS_PACKED = 20_000
"""A packed table is decoded whole to be read, so a longer one stays as it is."""
PACKED = Counter("cardtable_packed_tables", "Finished tables that were packed")


class Packer:
    def __init__(self, repository: Repository, tables: TableStore, lists: Lists, clock: Clock) -> None:
        self._repository = repository
        self._tables = tables
        self._lists = lists
        self._clock = clock
        self._one_at_a_time = asyncio.Lock()

    async def pack(self, table: Table) -> None:
        """Unless it has changed since this version. The store gets a new stamp, so no cached copy can be committed."""
        async with self._one_at_a_time:  # so that a backlog leaves the node to its players
            if await self._tables.stamps([table.setup.id]) == [table.stamp]:
                await self._pack(table)

    async def _pack(self, table: Table) -> None:
        table_id = table.setup.id
        found = await self._repository.log(table, 0, table.version) if table.version <= MOST_VERSIONS_PACKED else None
        if not (log := list(found or ())):  # it is too long, or the store has lost some of it
            stored = table.as_stored()
            stored.ClearField("packs_at")
            await self._tables.rewrite(table_id, table.stamp, stored.SerializeToString(), {}, table.expires_at)
            return
        state = packed_state(table.version, await thinning.pack(table, log))
        # The index of mentions is the dearest of all. It can do without those whose own list has the table.
        named = named_in_setup(table.setup.stored).union(*map(named_in_entry, log))
        listed = {each for each in named & table.setup.people if await self._lists.has(each, table_id)}
        mentions = MentionChange(sorted(map(mark, named - listed)), sorted(map(mark, listed)))
        stamp, now = os.urandom(STAMP_BYTES), self._clock.now_ms()
        if await self._tables.pack(Packing(table_id, table.stamp, stamp, state, table.expires_at, mentions, now)):
            PACKED.inc()
