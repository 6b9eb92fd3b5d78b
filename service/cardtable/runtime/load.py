"""Keeps a process responsive past its capacity: calls wait in a queue that it can see, and the excess is refused.

Left alone, a backlog forms where it can't be seen or refused, in the sockets and inside gRPC, which hand over one
connection or call for each turn of the event loop. So calls start in rounds, and between rounds the loop catches up.
"""

import asyncio
import math
from collections import OrderedDict, deque
from collections.abc import Hashable
from contextvars import ContextVar
from time import monotonic, process_time

from cardtable.runtime.outage import Outage

BACKLOG_SECONDS = 0.5
"""A call is refused on arrival if one ahead of it has waited this long: a burst is taken whole, a flood is not."""
LONGEST_WAIT = 2.0
"""A call that has waited this long is refused, since its caller no longer expects it."""
COMMANDS_AT_ONCE = 100
"""A stream begins so many commands of one message, and then others have the event loop."""
_LONGEST_PAUSE = 0.2
_PAUSE_EVERY = 0.3  # seconds, while no round is full: calls that come one at a time may have a backlog behind them
_NAP = 0.001
_BACKLOG_WORK = 0.75 * _NAP  # of processor time in a nap; not a share of its length, which other processes stretch
_NAPS = 4  # enough for a round to reach the store and be answered
_OTHERS_WEIGH = 4  # moves

CALLER: ContextVar[Hashable] = ContextVar("caller", default="")
"""Whose call the running task serves, so that callers take turns at a lock too."""


class Overloaded(Outage):
    """Work that would have to wait too long was not begun."""


class CallQueue:
    """Starts people's moves before other calls. Callers take turns, and each one's calls of a kind keep their order."""

    def __init__(self, moves_per_round: int) -> None:
        self._round = self._room = moves_per_round
        self._moves, self._others = Waiters(), Waiters()
        self._paused_at, self._since_pause = -math.inf, 0
        self._naps_left: float = _NAPS

    @property
    def busy(self) -> bool:
        """Whether a call is waiting. Work that no person waits for should wait too."""
        return bool(self._moves or self._others)

    async def turn(self, caller: Hashable, *, is_move: bool, batched: bool = False) -> None:
        """Returns when the call may start, which is usually at once. Raises Overloaded.

        A `batched` call is from a stream, which hands over its whole backlog in a few turns of the event loop.
        """
        CALLER.set(caller)
        if self._room <= 0:
            self._naps_left = min(self._naps_left, _NAPS) if batched else math.inf
            await (self._moves if is_move else self._others).join(caller)
            return
        if self._room == self._round:
            asyncio.get_running_loop().call_soon(self._end_round)
        self._room -= 1 if is_move else _OTHERS_WEIGH

    def _end_round(self) -> None:
        """With no backlog a round is one turn of the event loop, and nearly always the next follows at once."""
        self._since_pause += self._round - self._room
        if self._room > 0 and (self._since_pause < self._round or monotonic() - self._paused_at < _PAUSE_EVERY):
            self._room = self._round
        else:
            self._room = 0
            self._rounds = asyncio.create_task(self._run_rounds())

    async def _run_rounds(self) -> None:
        """Ends when nobody waits, and a round has room left."""
        room = 0
        while room <= 0 or self.busy:
            if room <= 0:
                await self._catch_up()
                room = self._round - self._others.start(1)  # so that a flood of moves can't shut out all else
            room -= self._moves.start(room)
            room -= self._others.start(math.ceil(room / _OTHERS_WEIGH)) * _OTHERS_WEIGH
            await asyncio.sleep(0)  # those calls begin now, ahead of any later one that finds room
        self._room, self._paused_at, self._since_pause = self._round, monotonic(), 0
        self._naps_left = _NAPS

    async def _catch_up(self) -> None:
        """Returns when the process has time to spare.

        Only a real sleep shows that. gRPC's threads need the processor to hand over calls. They also signal each event
        with a byte, of which the loop reads one in a turn, and they stop for as long as some hundreds are unread.

        Batches never leave the loop idle, since they get smaller as it gets quicker. So they get only a few naps.
        """
        began, self._naps_left = monotonic(), max(self._naps_left, _NAPS)
        while self._naps_left and (now := monotonic()) - began < _LONGEST_PAUSE:
            before = process_time()
            await asyncio.sleep(_NAP)
            worked, slept = process_time() - before, monotonic() - now
            if slept >= _NAP and worked < _BACKLOG_WORK:  # uvloop may end a sleep early
                return
            self._naps_left -= 1


class Waiters(OrderedDict[Hashable, tuple[float, deque[tuple[float, asyncio.Future[None]]]]]):
    """Those with calls waiting, the next one first: since when each waits for a turn, and their calls."""

    def __init__(self, patience: float = 1) -> None:
        """`patience` multiplies how long calls may wait."""
        super().__init__()
        self._patience = patience

    def join(self, caller: Hashable) -> asyncio.Future[None]:
        now = monotonic()
        if caller in self:
            since, _ = self[caller][1][0]
        else:
            since, _ = next(iter(self.values()), (now, None))
        if now - since > BACKLOG_SECONDS * self._patience:
            raise Overloaded
        turn = asyncio.get_running_loop().create_future()
        self.setdefault(caller, (now, deque()))[1].append((now, turn))
        return turn

    def start(self, most: int) -> int:
        """Returns how many calls it started."""
        now, started = monotonic(), 0
        while self and started < most:
            caller, (_, calls) = self.popitem(last=False)
            while calls:
                since, turn = calls.popleft()
                if turn.cancelled():
                    continue
                if now - since <= LONGEST_WAIT * self._patience:
                    turn.set_result(None)
                    started += 1
                    break
                turn.set_exception(Overloaded())
            if calls:
                self[caller] = now, calls
        return started

    def fail(self, failure: Outage) -> None:
        while self:
            for _, turn in self.popitem()[1][1]:
                if not turn.cancelled():
                    turn.set_exception(type(failure)(*failure.args))
