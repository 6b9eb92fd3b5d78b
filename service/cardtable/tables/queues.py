"""Turn-taking within one node. It only spares the store conflicts: the commit is what makes a change safe."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar, TypeVarTuple

from cardtable.store import StoreUnavailable

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Queues:
    """A first-come, first-served lock for each name, which costs nothing while nobody waits."""

    def __init__(self) -> None:
        self._waiting: dict[str, list[asyncio.Future[None]]] = {}

    async def in_turn(self, name: str, work: Callable[[*Ts], Awaitable[T]], *arguments: *Ts) -> T:
        """If the store fails the work, those behind fail too, instead of each waiting for the store in turn."""
        if name in self._waiting:
            await self._wait(name)
        else:
            self._waiting[name] = []
        failure = None
        try:
            return await work(*arguments)
        except StoreUnavailable as error:
            failure = error
            raise
        finally:
            self._leave(name, failure)

    async def _wait(self, name: str) -> None:
        turn = asyncio.get_running_loop().create_future()
        self._waiting[name].append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled() and turn.exception() is None:
                self._leave(name, None)
            raise

    def _leave(self, name: str, failure: StoreUnavailable | None) -> None:
        queue = self._waiting[name]
        while queue:
            turn = queue.pop(0)
            if turn.done():
                continue
            if failure is None:
                turn.set_result(None)
                return
            turn.set_exception(StoreUnavailable(*failure.args))
        del self._waiting[name]
