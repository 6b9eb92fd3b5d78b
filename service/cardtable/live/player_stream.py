"""One player's stream of the milestones of all their tables. It follows those tables, so a move costs nothing extra."""

import asyncio
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

from cardtable.live.rooms import Visit
from cardtable.live.subscriptions import SWEEP_SECONDS, Subscriptions
from cardtable.runtime.clock import Clock, Timer
from cardtable.runtime.tasks import Tasks
from cardtable.store import Lists
from cardtable.tables import list_names
from cardtable.tables.log import Entry
from cardtable.tables.milestones import Milestone, Stage, milestones
from cardtable.tables.table import Table
from cardtable.texts import Refusal
from cardtable.texts.reasons import INVALID_FIELD

REREAD_SECONDS = 15
"""How often the newest part of the player's list is read, in case a wake-up was lost."""
WHOLE_READ_SECONDS = 300
"""How often all of it is read, since an entry that is written late lands among the old ones."""
MOST_TABLES = 2000
_BATCH = 32  # entries or tables that are read together, and notices that are sent together
_RETRY_SECONDS = 1
_LAG_MS = 2 * SWEEP_SECONDS * 1000  # how late a node may learn of a change
_MARKS_KEPT = 16
_CURSOR = re.compile(r"([0-9]{1,15})((?:\.[a-z0-9]{1,8}){0,16})")


class PlayerStream:
    """Read like a `TableStream`. A slow reader gets only the latest milestone of each stage for each table.

    Its cursor is a time before which all has been told, and a mark for each of the last few milestones that were told.
    A stream that resumes from it tells of what has finished since that time, unless that has a mark.
    """

    def __init__(
        self,
        subscriptions: Subscriptions,
        lists: Lists,
        tasks: Tasks,
        clock: Clock,
        player_id: str,
        notify: Callable[[], None],
    ) -> None:
        self.subscriptions = subscriptions
        self.player_id = player_id
        self._lists = lists
        self._tasks = tasks
        self._clock = clock
        self._notify = notify
        self._followed: dict[str, _FollowedTable] = {}
        self._pending: dict[tuple[str, Stage], Table] = {}
        self._timer: Timer | None = None
        self._opened_at = self._told_until = self._known_until = clock.now_ms()
        self._marks: list[str] = []
        self._resumed = False
        self._whole_read_due = 0.0
        self._reading = True
        self._stale = self._open = self._closed = False

    async def open(self, cursor: str = "") -> None:
        if cursor:
            if not (found := _CURSOR.fullmatch(cursor)):
                raise INVALID_FIELD(field="cursor", value=cursor, expected="a notice's cursor")
            self._opened_at = self._told_until = min(int(found[1]), self._told_until)
            self._marks, self._resumed = found[2].split(".")[1:], True
        await self.subscriptions.listen(self.player_id, self._wake)
        await self._read_list()
        self._open = True

    @property
    def has_news(self) -> bool:
        return bool(self._pending)

    @property
    def cursor(self) -> str:
        return ".".join((str(self._told_until), *self._marks))

    def take(self) -> list[tuple[Stage, Table]]:
        """The oldest news. If there is more, the reader is notified again."""
        taken = [(key[1], self._pending.pop(key)) for key in list(islice(self._pending, _BATCH))]
        marks = [_mark(stage, table) for stage, table in taken if stage is not Stage.WAITS_FOR_PERSON]
        self._marks = (self._marks + marks)[-_MARKS_KEPT:]
        if self._pending:
            self._notify()
        else:
            self._told_until = max(self._told_until, self._known_until - _LAG_MS)
        return taken

    def close(self) -> None:
        self._closed = True
        if self._timer:
            self._timer.cancel()
        self.subscriptions.stop_listening(self.player_id, self._wake)
        for followed in self._followed.values():
            followed.stop()

    def tell(self, stage: Stage, table: Table) -> None:
        told_before = not self._open and _mark(stage, table) in self._marks
        if self.player_id in table.setup.people and not told_before:
            self._pending[table.setup.id, stage] = table
            if len(self._pending) > len(Stage) * MOST_TABLES:
                del self._pending[next(iter(self._pending))]
            if self._open:
                self._notify()

    def _wake(self) -> None:
        self._stale = True
        if not self._reading and not self._closed:
            self._reading = True
            self._tasks.spawn(self._read_list())

    async def _read_list(self) -> None:
        """Follow the tables that are new on the player's list, or have got a rematch."""
        self._stale, pause, began = False, _RETRY_SECONDS, self._clock.now_ms()
        try:
            listed = await self._changed_part()
            if not self._open:
                await self._pass_over_finished(listed)
            for table_id in listed.keys() - self._followed.keys():
                self._followed[table_id] = _FollowedTable(self, table_id)
            new = [(self._followed[table_id], at) for table_id, at in listed.items() if self._is_new(table_id, at)]
            for start in range(0, len(new), _BATCH):
                await asyncio.gather(*(self._follow(*each) for each in new[start : start + _BATCH]))
            if self._open or self._resumed:
                await self._follow_rematched()
            pause, self._known_until = REREAD_SECONDS, began
        except BaseException:
            self._whole_read_due = 0
            raise
        finally:
            self._reading = False
            if self._timer:
                self._timer.cancel()
            if not self._closed:
                self._timer = self._clock.call_later(0 if self._stale else pause, self._wake)

    async def _changed_part(self) -> dict[str, int]:
        """The newest entries, if they reach back to one that is known. Otherwise all, and what is gone is dropped."""
        entries = await self._lists.newest(self.player_id, _BATCH)
        if len(entries) == _BATCH:
            is_due = self._clock.elapsed() >= self._whole_read_due or len(self._followed) > MOST_TABLES + _BATCH
            if not is_due and not self._is_new(*entries[-1]):
                return dict(entries)
            entries = await self._lists.newest(self.player_id, MOST_TABLES)
        self._whole_read_due, listed = self._clock.elapsed() + WHOLE_READ_SECONDS, dict(entries)
        for table_id in self._followed.keys() - listed.keys():
            self._followed.pop(table_id).stop()
        return listed

    def _is_new(self, table_id: str, listed_at: int) -> bool:
        return table_id not in self._followed or self._followed[table_id].listed_at != listed_at

    async def _pass_over_finished(self, listed: dict[str, int]) -> None:
        """A table that had finished before the stream began has nothing to tell, so it is not read."""
        for table_id, ended in await self._lists.newest(list_names.finished(self.player_id), MOST_TABLES):
            if table_id in listed and max(listed[table_id], ended) <= self._opened_at:
                followed = self._followed[table_id] = _FollowedTable(self, table_id)
                followed.listed_at = listed[table_id]
                followed.told = {stage: Milestone(stage) for stage in (Stage.STARTED, Stage.FINISHED)}

    async def _follow_rematched(self) -> None:
        for table_id, at in await self._lists.newest(list_names.rematched(self.player_id), _BATCH):
            followed = self._followed.get(table_id)
            if followed and at > self._opened_at and Stage.REMATCH_MADE not in followed.told:
                await self._follow(followed, followed.listed_at or at)

    async def _follow(self, followed: "_FollowedTable", listed_at: int) -> None:
        with suppress(Refusal):  # the table has expired, or this node can't open it
            table = await self.subscriptions.subscribe(followed.table_id, followed)
            if not self._open and listed_at <= self._opened_at:
                old = {Stage.STARTED} if self._resumed else set(Stage) - {Stage.WAITS_FOR_PERSON}
                followed.told |= {m.stage: m for m in milestones(table) if m.stage in old}
            followed.advance(table)
        if self._closed:
            followed.stop()
        followed.listed_at = listed_at


def _mark(stage: Stage, table: Table) -> str:
    return f"{stage.value}{table.setup.id[:7]}"


class _FollowedTable:
    def __init__(self, stream: PlayerStream, table_id: str) -> None:
        self.table_id = table_id
        self.listed_at: int | None = None
        self.told: dict[Stage, Milestone] = {}
        self._stream = stream
        self._visit: Visit | None = None

    def advance(self, table: Table, entries: Sequence[Entry] | None = None) -> None:
        seat = table.setup.present.get(self._stream.player_id)
        for milestone in milestones(table):
            if milestone.seat in (None, seat) and self.told.get(milestone.stage) != milestone:
                self.told[milestone.stage] = milestone
                self._stream.tell(milestone.stage, table)
        if table.finished:  # a rematch puts the table on the list `rematched`, which brings it back
            self.stop()
        elif seat is None:
            self._end_visit()
        elif self._visit is None:
            self._visit = self._stream.subscriptions.rooms.visit(table.setup, self._stream.player_id)

    def lose(self, why: Refusal) -> None:
        self.stop()

    def stop(self) -> None:
        self._stream.subscriptions.unsubscribe(self.table_id, self)
        self._end_visit()

    def _end_visit(self) -> None:
        if self._visit:
            self._visit.end()
            self._visit = None
