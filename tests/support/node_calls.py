"""The calls of a node that runs in the test's own process."""

import pytest

from cardtable.rpc.admission import Admission
from cardtable.rpc.handlers import Handlers
from cardtable.rpc.settings import ServiceSettings
from cardtable.texts import Refusal
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.views_pb2 import View
from tests.support.peers import until


class NodeCalls:
    """As in `await api.GetView(ADA, table_id=...)`."""

    def __init__(self, node):
        self.node = node
        self._handlers = Handlers(node, Admission(ServiceSettings(""), node.identity, node.store.values, node.clock))

    def __getattr__(self, name):
        async def call(caller, **fields):
            reply = await getattr(self._handlers, name)(caller, getattr(pb, f"{name}Request")(**fields))
            return View.FromString(reply) if isinstance(reply, bytes) else reply

        return call

    async def attend(self):
        """Do all that is due."""
        await self.node.scheduler.claim()
        self.node.clock.advance(0)
        await until(lambda: not (self.node.tasks._running or self.node.scheduler._busy))


async def refusal(call):
    with pytest.raises(Refusal) as caught:
        await call
    return caught.value.reason.kind.http, caught.value.reason.name
