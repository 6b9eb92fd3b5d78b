"""Does what tables are due for: bots' moves, timeouts, filling seats, packing and expiry.

Time is data. The node that made a commit sets a timer of its own, which is only a short cut: every node also claims
overdue tables from the store, and the commit lets just one of them act.

What answers a person is done at once, since that person's own calls limit it. Nothing limits an unattended table, so
those share a part of the node's time, fairly by host.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from cardtable.bots import THINKING_SECONDS, BotPool, Level, choose
from cardtable.engine import EndReason, Move
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.mistakes import RuleError
from cardtable.runtime.clock import Clock, Timer
from cardtable.runtime.fair_queue import FairQueue
from cardtable.runtime.outage import Outage
from cardtable.runtime.periodic import Periodic
from cardtable.runtime.tasks import Tasks
from cardtable.store import DueQueue
from cardtable.tables import absence, history
from cardtable.tables.draft import Draft, interjection
from cardtable.tables.log import Ended, Entry
from cardtable.tables.packing import Packer
from cardtable.tables.reasons import RULES_FAILED
from cardtable.tables.repository import Command, Repository
from cardtable.tables.table import Due, Job, Table
from cardtable.texts import Refusal
from cardtable.v1.views_pb2 import ON_TIMEOUT_FORFEIT

POLL_SECONDS = 0.5
HEAD_START_MS = 300
"""How long overdue work is left to the node that set its timer."""
LEASE_MS = 3000
LONGEST_TIMER_MS = 10_000
OFFERED_MS = 2000
"""How long a table that this node can't play is handed straight back, for a node that can. Then it is put off."""
PAUSES_AFTER_FAILURE = (0.5, 2, 0)
"""Seconds to wait each time that a game's rules fail. When they run out, the table is ended."""
COMMITS_AT_ONCE = 64
"""For one host's tables, so that a thousand that come due together leave gaps for other hosts' and for people."""
_CLAIM = 200
_MOST_REHEARSED = 200
_SECONDS_PER_WATCHER = 0.0001
_THINKING_MS = int(THINKING_SECONDS * 1500)


class Scheduler:
    def __init__(
        self,
        repository: Repository,
        queue: DueQueue,
        packer: Packer,
        bots: BotPool,
        tasks: Tasks,
        clock: Clock,
        watchers: Callable[[str], int],
        busy: Callable[[], bool],
    ) -> None:
        """`watchers` tells how many streams a table has on this node, and `busy` whether calls are waiting."""
        self.claiming = Periodic("claims", self.claim, every=POLL_SECONDS)
        self._repository = repository
        self._queue = queue
        self._packer = packer
        self._bots = bots
        self._tasks = tasks
        self._clock = clock
        self._watchers = watchers
        self._unattended = FairQueue(tasks, busy)
        self._commit_slots = WeakValueDictionary[str, asyncio.Semaphore]()
        self._timers: dict[str, Timer] = {}
        self._busy: set[tuple[str, Due]] = set()
        self._declined: dict[str, int] = {}
        """The tables of the last claim that this node can't play, each with since when it has kept getting it."""
        repository.on_commit.append(self._committed)

    async def claim(self) -> None:
        """Take on the tables that are overdue, because their timer was far off or its node has died."""
        overdue = self._clock.now_ms() - HEAD_START_MS
        declined_before, self._declined = self._declined, {}

        async def take_on(table_id: str, lease: int) -> None:
            with suppress(Outage):  # it comes back when its lease ends
                table = await self._repository.find(table_id, cards=False)
                if table and self._set_timer(table):
                    return
                if table and (table.setup.playable or table.finished):  # an outage has put it off
                    await self._queue.release(table_id, lease, table.due.at)
                elif table or not await self._repository.clear_if_lost(table_id):
                    since = self._declined[table_id] = declined_before.get(table_id, overdue)
                    pause = 1 if overdue - since < OFFERED_MS else LONGEST_TIMER_MS
                    await self._queue.release(table_id, lease, overdue + pause)

        while True:
            lease = self._clock.now_ms() + LEASE_MS
            claimed = await self._queue.claim(overdue, lease, _CLAIM)
            under_way = {table_id for table_id, _ in self._busy}
            await asyncio.gather(*(take_on(table_id, lease) for table_id in claimed if table_id not in under_way))
            if len(claimed) < _CLAIM:
                return

    def _committed(self, before: Table, table: Table, entry: Entry) -> None:
        self._set_timer(table)

    def _set_timer(self, table: Table) -> bool:
        """False if the table's time is so far off that it is left to a claim."""
        if timer := self._timers.pop(table.setup.id, None):
            timer.cancel()
        due = table.due
        searches = due.job is Job.BOT_MOVE and table.bot_level(due.seat) is Level.STRONG
        wait = due.at - self._clock.now_ms() - (_THINKING_MS if searches else 0)
        if wait <= LONGEST_TIMER_MS:
            self._timers[table.setup.id] = self._clock.call_later(max(wait, 0) / 1000, partial(self._fire, table, due))
        return wait <= LONGEST_TIMER_MS

    def _fire(self, table: Table, due: Due) -> None:
        setup = table.setup
        del self._timers[setup.id]
        if (setup.id, due) in self._busy:
            return
        self._busy.add((setup.id, due))
        if table.unattended and due.job not in (Job.EXPIRE, Job.PACK):
            # A backend hosts everybody's tables, so those with people at them don't queue behind its bots' own.
            account = f"{setup.host_id} {bool(setup.attended)}"
            start = partial(self._start, table, due)
            self._unattended.add(account, start, self._watchers(setup.id) * _SECONDS_PER_WATCHER)
        else:
            self._start(table, due)

    def _start(self, table: Table, due: Due) -> None:
        self._tasks.spawn(self._attend(table, due))

    async def _attend(self, table: Table, due: Due) -> None:
        latest = None
        try:
            with suppress(Refusal):  # the table is gone or contested; if it is still due, a claim brings it back
                latest = await self._do_or_give_up(table, due)
        finally:
            self._busy.discard((table.setup.id, due))
        if latest and (latest.stamp, latest.due) != (table.stamp, due) and table.setup.id not in self._timers:
            self._set_timer(latest)

    async def _do_or_give_up(self, table: Table, due: Due) -> Table | None:
        """Returns the table afterwards, unless it is packed or removed."""
        for pause in PAUSES_AFTER_FAILURE:
            try:
                return await self._do(table, due)
            except Refusal as refusal:
                if refusal.reason is not RULES_FAILED:
                    raise
            await self._clock.sleep(pause)
        return await self._commit_if_due(table, due, lambda draft: draft.apply(Ended(EndReason.RULES_FAILED)))

    async def _do(self, table: Table, due: Due) -> Table | None:
        if due.job is Job.PACK and table.expires_at > self._clock.now_ms():
            await self._packer.pack(table)
            return None
        command = await self._decide(table, due)
        # Wait out the bot's full delay: an instant move would show others that it had no choice.
        if (early := due.at - self._clock.now_ms()) > 0:
            await self._clock.sleep(early / 1000)
        if command is None:
            await self._repository.delete(table)
            return None
        if due.job in (Job.TIME_OUT, Job.EXPIRE):  # an outage may have just ended, and then the table is no longer due
            await self._repository.uptime.catch_up(table.setup.id, due.at)
        return await self._commit_if_due(table, due, command)

    async def _decide(self, table: Table, due: Due) -> Command | None:
        """The command that is due, or None to remove the table."""
        match due.job:
            case Job.EXPIRE | Job.PACK:
                return None if table.finished else Draft.abandon
            case Job.FILL:
                return Draft.start
            case Job.INTERJECT:
                return partial(_interject, due.seat)
            case Job.TIME_OUT if table.setup.stored.on_timeout == ON_TIMEOUT_FORFEIT:
                for seat in _out_of_time(table, due):
                    await self._rehearse_moves(table, seat)
                return lambda draft: absence.forfeit_on_time(_out_of_time(draft.before, due), draft)
        account = "" if table.unattended else table.setup.host_id
        recall = partial(history.recall, self._repository, table, due.seat)
        with table.setup.guard:
            knowledge, level = Knowledge.of(table.game, due.seat), table.bot_level(due.seat)
            move = await self._bots.choose(knowledge, level, table.bot_randomness(due.seat), account, recall)
        return partial(_bot_move, due, move)

    async def _rehearse_moves(self, table: Table, seat: int) -> None:
        """Raises if the rules fail on a legal move: the seat may have tried that one, and must not forfeit for it."""
        with table.setup.guard:
            moves = table.game.legal_moves(seat)[:_MOST_REHEARSED]
            if not table.game.required_moves(seat):
                raise RuleError("asked() names a seat that has no move to make.")
        for move in moves:
            self._repository.rehearse(table, partial(_by_the_rules, partial(Draft.play, seat=seat, move=move)))
            await asyncio.sleep(0)

    async def _commit_if_due(self, table: Table, due: Due, command: Command) -> Table:
        def if_still_due(draft: Draft) -> None:
            if due in draft.before.dues():  # else another node has done it, a person moved, or an outage put it off
                _by_the_rules(command, draft)

        async with self._commit_slots.setdefault(table.setup.host_id, asyncio.Semaphore(COMMITS_AT_ONCE)):
            return (await self._repository.change(table.setup.id, if_still_due)).table


def _by_the_rules(command: Command, draft: Draft) -> None:
    """Run a command that the rules themselves offered. If they refuse it, they have failed."""
    try:
        command(draft)
    except Refusal:
        with draft.setup.guard:
            raise


def _out_of_time(table: Table, due: Due) -> list[int]:
    return [seat for seat in table.setup.attended if table.deadline(seat) == due.at]


def _bot_move(due: Due, move: Move, draft: Draft) -> None:
    seat = due.seat
    with draft.setup.guard:
        if not draft.game.is_legal(seat, move):  # the table moved on while the bot thought
            move = choose(Knowledge.of(draft.game, seat), Level.NORMAL, draft.before.bot_randomness(seat))
    play = absence.time_out if due.job is Job.TIME_OUT else absence.play_by_bot
    play(seat, move, draft)


def _interject(seat: int, draft: Draft) -> None:
    if move := interjection(draft.before, seat):
        absence.play_by_bot(seat, move, draft)
    else:  # An older release's bot scheduled this out-of-turn move. Commit with no move, to clear its timer.
        draft.forced = True
