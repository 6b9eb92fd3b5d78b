"""A receiver in trouble is called less, its backlog can be seen, and only a turn that is over is dropped."""

import asyncio
import json
from functools import partial

import pytest
from prometheus_client import REGISTRY
from werkzeug.http import http_date

from cardtable.tables import commands, outbox
from cardtable.webhooks import delivery
from cardtable.webhooks.delivery import Webhooks
from tests.live.watching import watchers_on
from tests.support.clock import START_MS
from tests.support.in_process import ADA, BOB, move, pesten
from tests.support.peers import MockServer
from tests.webhooks.test_webhooks import SECRET


class Rig:
    """A node whose webhooks are sent one round at a time."""

    def __init__(self, node, receiver):
        self.node, self.receiver = node, receiver
        self.webhooks = Webhooks(
            node.store.outbox, node.store.tables, node.store.rooms, node.clock, receiver.url, SECRET
        )
        node.repository.consumers[Webhooks.name] = self.webhooks

    async def round(self, after=0):
        """The calls that one claim leads to, so many seconds from now."""
        self.node.clock.advance(after)
        self.receiver.calls.clear()
        await self.webhooks.claim()
        await asyncio.gather(*self.webhooks._under_way)
        return [json.loads(call.body) for call in self.receiver.calls]

    async def backlog(self):
        await self.webhooks.count()
        return REGISTRY.get_sample_value("cardtable_outbox_backlog", {"consumer": "webhooks"})


@pytest.fixture
async def rig(nodes, monkeypatch):
    monkeypatch.setattr(outbox, "CONCURRENCY", 4)
    monkeypatch.setattr(delivery, "_FAILURE_PAUSE_SECONDS", 0)
    async with MockServer() as receiver:
        yield Rig(await nodes.start(), receiver)


@pytest.mark.parametrize(
    ("status", "retry_after", "pause"),
    [
        (429, "120", 120),
        (503, http_date(START_MS / 1000 + 90), 90),
        (503, "9" * 400, delivery.LONGEST_DELAY_SECONDS),
        (410, "soon", delivery.GONE_PAUSE_SECONDS),
    ],
    ids=["seconds", "a date", "too long", "gone"],
)
async def test_retry_after_and_410_pause_every_call_and_lose_nothing(rig, status, retry_after, pause):
    for _ in range(5):
        await pesten(rig.node)
    rig.receiver.status, rig.receiver.headers = status, {"retry-after": retry_after}
    assert len(await rig.round()) == 4
    rig.receiver.status = 204
    assert await rig.round(after=pause - 1) == [] and await rig.backlog() == 10
    assert [len(await rig.round(after)) for after in (1, 0, 0, 3600)] == [1, 2, 4, 3]
    assert await rig.backlog() == 0


async def test_a_receiver_that_hangs_gets_one_call_at_a_time(rig, monkeypatch):
    for _ in range(5):
        await pesten(rig.node)
    rig.receiver.answering.clear()
    with monkeypatch.context() as impatient:
        impatient.setattr(delivery, "CALL_SECONDS", 0.05)
        await rig.round()
    assert await rig.backlog() == 10
    rig.receiver.answering.set()
    await rig.round()
    assert await rig.backlog() == 9


@pytest.mark.parametrize(("status", "calls"), [(400, 4), (500, 4), (429, 1), (503, 1), (0, 1)])
async def test_a_sign_of_overload_slows_the_delivery_and_a_refused_message_does_not(rig, status, calls):
    for _ in range(5):
        await pesten(rig.node)
    rig.receiver.status = status
    assert [len(await rig.round()) for _ in range(2)] == [4, calls]


@pytest.mark.parametrize("late", [False, True])
async def test_only_a_late_message_of_a_turn_that_is_over_is_dropped(rig, late):
    node = rig.node
    played, removed = await pesten(node), await pesten(node)
    for player, text in (ADA, "play 5H"), (BOB, "play 6H"):
        await move(node, played, player, text)
    await node.repository.delete((await node.repository.change(removed, partial(commands.end, ADA))).table)
    sent = await rig.round(after=30 * 86400 if late else 0) + await rig.round()
    told = sorted((each["data"]["tableId"] == removed, each["type"][6:], each["data"]["version"]) for each in sent)
    kept = [(False, "started", 1), (False, "waiting", 3), (True, "finished", 2), (True, "started", 1)]
    over = [(False, "waiting", 1), (False, "waiting", 2), (True, "waiting", 1)]
    assert told == sorted(kept if late else kept + over) and await rig.backlog() == 0


async def test_a_backend_learns_whether_the_player_who_is_waited_for_is_connected(rig):
    async def told():
        return [call["data"]["connected"] for call in await rig.round() if call["type"] == "table.waiting"]

    async with watchers_on() as watch:
        await watch(rig.node, BOB, table_id := await pesten(rig.node))
        assert await told() == [False]
        await move(rig.node, table_id, ADA, "play 5H")
        assert await told() == [True]
