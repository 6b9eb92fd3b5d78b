"""Work that could fill the event loop by itself, held to a share of it."""

import asyncio
import heapq
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cardtable.runtime.tasks import Tasks

SHARE = 0.25
"""Of the loop's time, for the jobs' first steps. What they do after their first `await` comes on top."""
BUSY_SHARE = 0.01
"""While people's calls wait. It is not nothing, so that jobs still end on a node that stays busy."""
_USUAL_JOB_SECONDS = 0.0005
_CATCH_UP_SECONDS = 0.02


class _Job(NamedTuple):
    start: Callable[[], None]
    later_seconds: float


class FairQueue:
    """Accounts take turns, however many jobs each has, and one that had none waiting goes next.

    This is start-time fair queueing: each account has a virtual time, which its jobs advance, and the lowest is served.
    It goes by the processor's real time, and not by the `Clock`.
    """

    def __init__(self, tasks: Tasks, busy: Callable[[], bool]) -> None:
        """`busy` tells whether people's calls are waiting."""
        self._tasks = tasks
        self._busy = busy
        self._jobs: dict[str, deque[_Job]] = {}
        self._turns: list[tuple[float, str]] = []
        """A heap of the accounts by virtual time. One with no jobs stays until its turn, and so keeps its debt."""
        self._virtual_time = 0.0
        self._serving = False

    def add(self, account: str, start: Callable[[], None], later_seconds: float = 0) -> None:
        """`start` spawns the job's task. `later_seconds` estimates the work that it will cause in other tasks."""
        if not self._serving:
            self._serving = True
            self._tasks.spawn(self._serve())
        if account not in self._jobs:
            self._jobs[account] = deque()
            heapq.heappush(self._turns, (self._virtual_time, account))
        self._jobs[account].append(_Job(start, later_seconds))

    async def _serve(self) -> None:
        free_at = time.monotonic()
        # A busy loop comes round late. Several jobs then start at once, so that they still get their share.
        while jobs := self._take((time.monotonic() - free_at) * (share := self._share())):
            free_at += await _start(jobs) / share
            await asyncio.sleep(free_at - time.monotonic())
            free_at = max(free_at, time.monotonic() - _CATCH_UP_SECONDS)
        self._serving = False

    def _share(self) -> float:
        return BUSY_SHARE if self._busy() else SHARE

    def _take(self, seconds: float) -> list[_Job]:
        """The next jobs: about so many seconds' worth, and at least one if there is any."""
        taken: list[_Job] = []
        while self._turns and (seconds > 0 or not taken):
            self._virtual_time, account = heapq.heappop(self._turns)
            if self._jobs[account]:
                taken.append(job := self._jobs[account].popleft())
                cost = _USUAL_JOB_SECONDS + job.later_seconds
                seconds -= cost
                heapq.heappush(self._turns, (self._virtual_time + cost, account))
            else:
                del self._jobs[account]
        return taken


async def _start(jobs: list[_Job]) -> float:
    """Returns the jobs' cost. The loop runs callbacks in order, so only their first steps lie between two readings."""
    began: list[float] = []
    asyncio.get_running_loop().call_soon(lambda: began.append(time.thread_time()))
    for job in jobs:
        job.start()
    await asyncio.sleep(0)
    return time.thread_time() - began[0] + sum(job.later_seconds for job in jobs)
