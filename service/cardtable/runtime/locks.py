"""Locks within one node. They only spare the store conflicts: the commit is what makes a change safe."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar, TypeVarTuple

from cardtable.runtime.load import CALLER, Waiters
from cardtable.runtime.outage import Outage

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class KeyedLock:
    """A lock for each name, which costs nothing while nobody waits.

    As in a `CallQueue`, callers take turns, each in their own order, and Overloaded ends a wait that would be too long.
    """

    def __init__(self, patience: float = 1) -> None:
        self._patience = patience
        self._waiting: dict[str, Waiters | None] = {}

    async def run(self, name: str, work: Callable[[*Ts], Awaitable[T]], *arguments: *Ts) -> T:
        """Do the work under the name's lock. An outage fails all who wait too, so each need not time out in turn."""
        if name in self._waiting:
            await self._wait(name)
        else:
            self._waiting[name] = None
        failure = None
        try:
            return await work(*arguments)
        except Outage as error:
            failure = error
            raise
        finally:
            self._leave(name, failure)

    async def _wait(self, name: str) -> None:
        waiters = self._waiting[name] = self._waiting[name] or Waiters(self._patience)
        turn = waiters.join(CALLER.get())
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled() and turn.exception() is None:
                self._leave(name, None)
            raise

    def _leave(self, name: str, failure: Outage | None) -> None:
        waiters = self._waiting[name]
        if waiters and failure:
            waiters.fail(failure)
        if not (waiters and waiters.start(1)):
            del self._waiting[name]
