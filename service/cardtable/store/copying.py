"""Copies one store into another, a batch at a time, so that its size does not matter to memory."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, aclosing
from typing import Protocol

from cardtable.store.interfaces import StoreUnavailable
from cardtable.store.items import Item, WholePlayer, WholeTable

BATCH_ROWS = 5000


class Filling(Protocol):
    async def __call__(self, items: Sequence[Item]) -> None: ...


class Copyable(Protocol):
    """A store that is not open. These calls take as long as they need, and raise `StoreUnavailable`."""

    def dump(self) -> AsyncGenerator[Item, None]:
        """Everything, while nodes may go on writing. It changes nothing, and migrates nothing."""

    def fill(self) -> AbstractAsyncContextManager[Filling]:
        """Refuses a store that holds anything. No node can use the store unless the block ends without an error."""


async def copy(
    source: Copyable, target: Copyable, report: Callable[[Counter[type]], None] = lambda _: None
) -> Counter[type]:
    """Returns how many items there were of each kind. `report` is told the same after each batch."""
    counts: Counter[type] = Counter()
    async with aclosing(_batches(source)) as batches:
        # The source is tried first, so that a mistake in its URL leaves the target untouched.
        if not (batch := await anext(batches, None)):
            raise StoreUnavailable("The store to copy from is empty. Check its URL.")
        async with target.fill() as write:
            while batch:
                await write(batch)
                counts.update(map(type, batch))
                report(counts)
                await asyncio.sleep(0)  # SQLite never waits, and so could not be cancelled otherwise.
                batch = await anext(batches, None)
    return counts


async def _batches(source: Copyable) -> AsyncGenerator[list[Item], None]:
    batch, rows = [], 0
    async with aclosing(source.dump()) as items:
        async for item in items:
            batch.append(item)
            rows += 1 + len(
                item.log if isinstance(item, WholeTable) else item.results if isinstance(item, WholePlayer) else ()
            )
            if rows >= BATCH_ROWS:
                yield batch
                batch, rows = [], 0
    if batch:
        yield batch
