"""Streams and calls on in-process nodes, as a client sees them."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from cardtable.v1.service_pb2 import GetViewRequest, Notice, WatchPlayerRequest, WatchTableRequest
from cardtable.v1.views_pb2 import View
from tests.support.costs import handlers


class Watcher:
    """`opened_with` is what the stream began with, and `notified` is set when there is more."""

    def __init__(self, kind):
        self.kind, self.notified, self.stack = kind, asyncio.Event(), AsyncExitStack()

    def take(self, heartbeat=False):
        self.notified.clear()
        return [self.kind.FromString(message) for message in self.watch.take(heartbeat)]

    async def next(self):
        await asyncio.wait_for(self.notified.wait(), 30)
        return self.take()[-1]

    async def close(self):
        await self.stack.aclose()


@asynccontextmanager
async def watchers_on():
    async def watch(node, caller, table_id=None, **fields):
        """Of a table, or without one the caller's own stream."""
        watcher, calls = Watcher(View if table_id else Notice), handlers(node)
        stack.push_async_callback(watcher.close)
        if table_id:
            opening = calls.WatchTable(caller, WatchTableRequest(table_id=table_id, **fields), watcher.notified.set)
        else:
            opening = calls.WatchPlayer(caller, WatchPlayerRequest(**fields), watcher.notified.set)
        watcher.watch = await watcher.stack.enter_async_context(opening)
        watcher.opened_with = watcher.take()
        watcher.first = watcher.opened_with[0]
        return watcher

    async with AsyncExitStack() as stack:
        yield watch


async def view_of(node, caller, table_id, **fields):
    return View.FromString(await handlers(node).GetView(caller, GetViewRequest(table_id=table_id, **fields)))


def connected(view):
    return [seat.connected for seat in view.seats]


async def settled(*nodes):
    """Waits for the nodes' work in the background."""
    while running := [task for node in nodes for task in node.tasks._running]:
        await asyncio.wait(running)


async def passing(seconds, clock, *nodes):
    """Lets time pass, while these nodes renew their leases and call the roll. Any other node is as good as dead."""
    for step in [0] + [5] * (seconds // 5) + [seconds % 5]:
        await settled(*nodes)
        clock.advance(step)
        for node in nodes:
            await node.rooms.renew()
            await settled(node)
        for node in nodes:
            await node.roll_calls.claim()
            await asyncio.gather(*node.roll_calls._under_way)
