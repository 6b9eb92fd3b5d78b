"""Service nodes inside the test's own process, on a real store, with calls to the store that a test can hold up."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from cardtable.identity import Identity, IdentitySettings
from cardtable.identity.caller import Caller
from cardtable.rpc.node import ServiceNode
from cardtable.store import open_store
from cardtable.tables import commands
from cardtable.tables.repository import idempotency_key
from cardtable.tables.settings import TableSettings
from cardtable.v1.service_pb2 import CreateTableRequest, MakeMoveRequest

ADA, BOB, BACKEND = Caller("user:ada"), Caller("user:bob"), Caller("backend", backend=True)
DEAL = {"hands": ["5H 9H 4C 4D", "6H KH 3S 3C"], "stock": "3H QC QD"}
"""Ada is on turn, with a 3H to match."""


class Nodes:
    """Starts nodes that share one store and one clock. No periodic work runs: a test calls it when it chooses."""

    def __init__(self, url, clock):
        self.url, self.clock = url, clock
        self.stack = AsyncExitStack()

    async def start(self, *, deaf=False, outages=False, identity=None, **settings):
        """A `deaf` node loses all its wake-ups. With `outages`, time that passes with no `uptime.beat()` is one."""
        store = open_store(self.url, clock=self.clock)
        identity = Identity(identity or IdentitySettings(), store.values, store.moderation, self.clock)
        node = ServiceNode(store, TableSettings(**settings), self.clock, identity, ())
        if not outages:
            node.uptime.longest_gap_ms = 10**15
        self.stack.push_async_callback(store.close)
        await store.open((lambda topic, stamp: None) if deaf else node.subscriptions.wake)
        self.stack.push_async_callback(node.stop)
        return node


@asynccontextmanager
async def nodes_on(url, clock):
    nodes = Nodes(url, clock)
    async with nodes.stack:
        yield nodes


class Held:
    """The next call of one method of a store. It stops `before` or `after` its work, until the test lets it go on."""

    def __init__(self, part, method, when="before"):
        self._reached, self._verdict = asyncio.Event(), asyncio.get_running_loop().create_future()
        real = getattr(part, method)

        async def call(*arguments, **named):
            setattr(part, method, real)
            if when == "before":
                await self._stop()
            result = await real(*arguments, **named)
            if when == "after":
                await self._stop()
            return result

        setattr(part, method, call)

    async def _stop(self):
        self._reached.set()
        await self._verdict

    async def reached(self):
        await asyncio.wait_for(self._reached.wait(), 30)

    def release(self):
        self._verdict.set_result(None)

    def fail(self, error):
        self._verdict.set_exception(error)


async def pesten(node, caller=ADA, **fields):
    """The id of a new table, by default with Ada and Bob and the cards of `DEAL`."""
    usual = {"game": "pesten", "seat_plan": [{"player_id": "ada"}, {"player_id": "bob"}], "practice": DEAL}
    return (await node.seating.create(caller, CreateTableRequest(**usual | fields))).table.setup.id


def move(node, table_id, caller, text, request_id=""):
    command = partial(commands.move, caller, MakeMoveRequest(text=text))
    return node.repository.change(table_id, command, idempotency_key(caller.player_id, request_id, text.encode()))


async def moves_made(node, table_id):
    update = await node.repository.read_since(table_id, 0)
    return [entry.move.text for entry in update.entries if entry.move]


async def eventually(question):
    """Waits for the store or a background task, in real time, until an async function answers with a true value."""
    async with asyncio.timeout(30):
        while not (answer := await question()):
            await asyncio.sleep(0.005)
    return answer


class Backup:
    """What a Redis holds now. `restore` rolls it back to that, as a failover to a stale replica does."""

    def __init__(self, redis):
        self._client = redis.client()
        self._keys = {key: self._client.dump(key) for key in self._client.scan_iter()}

    def restore(self):
        self._client.flushall()
        for key, value in self._keys.items():
            self._client.restore(key, 0, value)
