"""Plays a simulation's games in several processes. Each game has its own seed, so the result is that of one process."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.process import BaseProcess

from cardtable.simulation.players import CannotPlay
from cardtable.simulation.tournament import Played, Simulation

LARGEST_BATCH = 25
BATCHES_A_JOB = 20
"""At least so many where the games allow it, so that no job is left to finish a long batch alone."""
QUEUED_A_JOB = 4

_set_up: Callable[[], Simulation]
_simulation: Simulation | None = None


def in_parallel(set_up: Callable[[], Simulation], games: int, jobs: int) -> Generator[Played, None, None]:
    """The games in their order. Each process calls `set_up`, so it must be picklable. Closing this ends them."""
    size = max(1, min(LARGEST_BATCH, games // (jobs * BATCHES_A_JOB)))
    others, queued = set(multiprocessing.active_children()), deque[Future[list[Played]]]()
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start, (set_up,)) as pool:
        try:
            for first in range(0, games, size):
                queued.append(pool.submit(_play, range(first, min(first + size, games))))
                if len(queued) == jobs * QUEUED_A_JOB:
                    yield from queued.popleft().result()
            while queued:
                yield from queued.popleft().result()
        except BrokenProcessPool:
            raise CannotPlay("A process of --jobs has died. Run with --jobs 1 to see why.") from None
        finally:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()


def _start(set_up: Callable[[], Simulation]) -> None:
    global _set_up
    _set_up, sys.stdout = set_up, sys.stderr  # what a user's bot prints must not spoil the result
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=[multiprocessing.parent_process()], daemon=True).start()


def _end_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)


def _play(numbers: range) -> list[Played]:
    global _simulation
    _simulation = _simulation or _set_up()
    return [_simulation.play(number) for number in numbers]
