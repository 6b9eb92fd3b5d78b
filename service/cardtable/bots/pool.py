"""The worker pool, which keeps strong bots' searches off the event loop."""

import asyncio
import logging
import os
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random

from cardtable.bots.levels import Level, shortlist
from cardtable.bots.process import SearchProcess
from cardtable.bots.search import reads_the_past
from cardtable.engine import Move, Refusal
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.recall import Past
from cardtable.runtime.tasks import Tasks

THINKING_SECONDS = 0.2
SEARCH_DEADLINE, ANSWER_DEADLINE = 1.25 * THINKING_SECONDS, 1.45 * THINKING_SECONDS
"""Seconds from the call: when a search must stop, and when the bot stops waiting for it."""
SHORTEST_SEARCH = 0.02
SHORTEST_WITH_A_PAST = 0.1
"""A shorter search does without the others' moves, since reading them costs the event loop some milliseconds."""
RESTART_SECONDS = 1
MOST_WORKERS = 4

Recall = Callable[[], Awaitable[Past]]
"""Reads the moves that led to a seat's knowledge. It is called only if a search will use them."""

log = logging.getLogger(__name__)


class BotPool:
    """Searches in a few low-priority processes. Their time is shared among accounts, and then among each one's bots.

    A search only improves on the heuristic's move, so whatever goes wrong with it, the bot makes that move in time.
    """

    def __init__(self, workers: int = 0) -> None:
        size = workers or max(1, min(MOST_WORKERS, (os.cpu_count() or 1) // 2))
        self._processes = [SearchProcess() for _ in range(size)]
        self._idle = asyncio.LifoQueue[SearchProcess]()  # last in, first out: a second starts only when it is needed
        for process in self._processes:
            self._idle.put_nowait(process)
        self._searches = Tasks()
        self._thinking = Counter[str]()

    @property
    def pids(self) -> list[int]:
        return [process.child.pid for process in self._processes if process.child]

    async def choose(
        self, knowledge: Knowledge, level: Level, rng: Random, account: str = "", recall: Recall | None = None
    ) -> Move:
        """Raises only what the game's rules or heuristics raise in this process, so a caller may blame the game."""
        asked_at = time.monotonic()
        moves = shortlist(knowledge, level, rng)
        if len(moves) == 1 or self._share(account, self._thinking + Counter([account])) < SHORTEST_SEARCH:
            return moves[0]
        answer = asyncio.Future[Move]()
        self._searches.spawn(self._search(knowledge, recall, moves, rng, account, asked_at + SEARCH_DEADLINE, answer))
        self._thinking[account] += 1
        try:
            await asyncio.wait([answer], timeout=asked_at + ANSWER_DEADLINE - time.monotonic())
        finally:
            self._thinking -= Counter([account])  # which also drops an account that reaches 0
        return answer.result() if answer.done() else moves[0]

    async def close(self) -> None:
        await self._searches.stop()
        for process in self._processes:
            await process.stop()

    def _share(self, account: str, thinking: Counter[str]) -> float:
        """The seconds of search for each bot of this account."""
        parts = len(thinking) * thinking[account]
        return THINKING_SECONDS * len(self._processes) / max(parts, len(self._processes))

    async def _search(
        self,
        knowledge: Knowledge,
        recall: Recall | None,
        moves: list[Move],
        rng: Random,
        account: str,
        deadline: float,
        answer: asyncio.Future[Move],
    ) -> None:
        """Keeps its process after the caller has stopped waiting, so that a late answer never goes to the next bot."""
        try:
            async with asyncio.timeout(deadline - SHORTEST_SEARCH / 2 - time.monotonic()):
                process = await self._idle.get()
        except TimeoutError:
            return
        deadline = min(deadline, time.monotonic() + self._share(account, self._thinking))
        try:
            past = await _recalled(recall, deadline) if recall and reads_the_past(knowledge.rules) else ()
            answer.set_result(await process.search(knowledge, moves, rng, deadline, past))
        except OSError as error:
            log.warning("A search process failed or could not start, so bots play by rule of thumb: %r", error)
            await process.stop()
            await asyncio.sleep(RESTART_SECONDS)
        except Exception:
            log.exception("A search failed in %s, so the bot plays by rule of thumb.", knowledge.rules.id)
        self._idle.put_nowait(process)


async def _recalled(recall: Recall, deadline: float) -> Past:
    """A store that is slow or down must leave the search its time, so the bot then does without."""
    if (seconds := deadline - time.monotonic()) >= SHORTEST_WITH_A_PAST:
        with suppress(TimeoutError, Refusal):
            async with asyncio.timeout(seconds / 2):
                return await recall()
    return ()
