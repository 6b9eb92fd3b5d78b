"""Turn-taking within one node. It only spares the store conflicts: the commit is what makes a change safe."""

import asyncio
from collections import deque

from cardtable.store import StoreUnavailable


class Queues:
    """A first-come, first-served lock for each name, which costs nothing while nobody waits."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[asyncio.Future[None]]] = {}

    async def enter(self, name: str) -> None:
        queue = self._waiting.get(name)
        if queue is None:
            self._waiting[name] = deque()
            return
        turn = asyncio.get_running_loop().create_future()
        queue.append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled() and turn.exception() is None:
                self.leave(name)
            raise

    def leave(self, name: str, failure: StoreUnavailable | None = None) -> None:
        """With a failure, those behind fail too, instead of each waiting for the store in turn."""
        queue = self._waiting[name]
        while queue:
            turn = queue.popleft()
            if turn.done():
                continue
            if failure is None:
                turn.set_result(None)
                return
            turn.set_exception(StoreUnavailable(*failure.args))
        del self._waiting[name]
