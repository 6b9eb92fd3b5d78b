"""A node in the test's own process, called with real tokens."""

import asyncio
from contextlib import suppress

from google.protobuf.json_format import ParseDict
from google.protobuf.message_factory import GetMessageClass

from cardtable.identity import IdentitySettings
from cardtable.rpc.admission import Admission, Origin
from cardtable.rpc.handlers import Handlers
from cardtable.rpc.servicer import SERVICE
from cardtable.rpc.settings import ServiceSettings
from cardtable.texts import Refusal
from cardtable.v1.admin_pb2 import AuditAction
from cardtable.v1.views_pb2 import View
from tests.support.credentials import APP, JWT_SECRET, signed
from tests.support.nodes import BACKEND_KEY


class Api:
    """As in `await api.BanPlayer(playerId="ada")`, or with a token first. Its periodic work does not run."""

    @classmethod
    async def start(cls, nodes, secrets=(), rate_limit=1000):
        settings = IdentitySettings(secrets, guests=True, jwt_secret=JWT_SECRET, backend_keys=(BACKEND_KEY,), **APP)
        api = cls()
        api.node = node = await nodes.start(identity=settings)
        api.clock, api.identity = node.clock, node.identity
        limits = ServiceSettings("", rate_limit=rate_limit)
        api.admission = Admission(limits, node.identity, node.store.values, node.clock)
        api.handlers = Handlers(node, api.admission)
        await node.identity.start()
        await node.identity.stop()
        return api

    def __getattr__(self, name):
        async def call(token=BACKEND_KEY, **fields):
            request = ParseDict(fields, GetMessageClass(SERVICE.methods_by_name[name].input_type)())
            reply = await getattr(self.handlers, name)(self.admission.admit(origin(token)), request)
            return View.FromString(reply) if isinstance(reply, bytes) else reply

        return call

    def user(self, subject, **claims):
        """A JWT of this moment."""
        now = self.clock.now_ms() // 1000
        return signed(JWT_SECRET, "HS256", **{"sub": subject, "iat": now, "exp": now + 10**8} | claims)

    def verdict(self, token, player=""):
        try:
            self.admission.admit(origin(token, player))
        except Refusal as refusal:
            return refusal.reason.name
        return "OK"

    async def sign_out(self, **fields):
        """Lets the time pass for which the call waits."""
        call = asyncio.ensure_future(self.SignOutPlayer(**fields))
        while not call.done():
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.shield(call), 0.01)
            if self.clock.waits and self.clock.waits[0] <= 1:
                self.clock.advance(self.clock.waits[0])
        return call.result()

    async def acts(self, **fields):
        """The audit log's actions, oldest first."""
        entries = (await self.ListAuditEntries(**fields)).entries
        return [AuditAction.Name(entry.action).removeprefix("AUDIT_ACTION_") for entry in reversed(entries)]

    async def table(self, *names, **fields):
        """A millisecond later, the id of a table for these users. An empty name is a free seat."""
        self.clock.advance(0.001)
        plan = [{"playerId": name} if name else {} for name in names]
        return (await self.CreateTable(**{"game": "pesten", "seatPlan": plan} | fields)).table_id


def origin(token, player=""):
    return Origin(token, player, "", "127.0.0.1", "")
