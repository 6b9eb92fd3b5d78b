"""Keeps each player's lists in step with the tables.

A player's lists and a table lie in different places of the store, so the outbox carries each change across.
"""

import asyncio
from collections.abc import Mapping

import msgspec

from cardtable.runtime.clock import Clock
from cardtable.store import Lists, Outbox
from cardtable.tables import list_names
from cardtable.tables.milestones import Milestone, Stage, reached
from cardtable.tables.outbox import Consumer
from cardtable.tables.reasons import TABLE_NOT_FOUND
from cardtable.tables.repository import Repository
from cardtable.tables.table import Table
from cardtable.texts import Refusal


class ListChange(msgspec.Struct):
    table_id: str
    time: int
    listed: dict[str, bool]
    """For each list that changes, whether the table is now on it."""


class PlayerLists(Consumer[ListChange]):
    name = "lists"
    message_type = ListChange
    lease_ms = 3000
    at_once = True  # so that a player's next call finds the table

    def __init__(self, repository: Repository, lists: Lists, outbox: Outbox, clock: Clock) -> None:
        super().__init__(outbox, clock)
        self._repository = repository
        self._lists = lists

    def messages(self, before: Table, table: Table | None, now: int) -> list[ListChange]:
        if table and table.setup is before.setup and before.version:
            return []
        old, new = list_names.of_table(before), list_names.of_table(table)
        listed = {name: name in new for name in sorted(old ^ new)}
        # A finished table that a user takes over from a guest is no news, so it goes among those of its own day.
        renamed = table and before.finished and table.setup.stored.renamings != before.setup.stored.renamings
        time = before.setup.stored.created_at if renamed else now
        changes = [ListChange(before.setup.id, time, listed)] if listed else []
        if table and Milestone(Stage.REMATCH_MADE) in reached(before, table):
            # Listing the table again wakes its players' streams. Time 0 leaves it in its place, for those who page.
            changes.append(ListChange(table.setup.id, 0, dict.fromkeys(sorted(table.setup.people), True)))
        return changes

    async def handle(self, message: ListChange) -> None:
        await self._write(message.table_id, message.time, message.listed)
        await self.repair(message.table_id, message.time, message.listed)

    async def repair(self, table_id: str, time: int, listed: Mapping[str, bool]) -> None:
        """Make these entries agree with the table. Each write is checked afterwards, as a later one may have won."""
        while listed:
            try:
                wanted = list_names.of_table(await self._repository.read(table_id, cards=False))
            except Refusal as refusal:
                if refusal.reason is not TABLE_NOT_FOUND:  # this node can't open the table, so it can't tell
                    return
                wanted = set()
            listed = {name: name in wanted for name, is_on in listed.items() if is_on != (name in wanted)}
            await self._write(table_id, time, listed)

    async def _write(self, table_id: str, time: int, listed: Mapping[str, bool]) -> None:
        add, remove = self._lists.add, self._lists.remove
        await asyncio.gather(
            *(add(name, table_id, time) if on else remove(name, table_id) for name, on in listed.items())
        )
