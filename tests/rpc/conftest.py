"""A service node and a gateway inside the test's process, on real sockets, with a store that a test can hold up."""

import asyncio
import socket
from contextlib import AsyncExitStack

import grpc
import pytest

from cardtable.gateway import Gateway, GatewaySettings
from cardtable.identity import IdentitySettings
from cardtable.rpc.admission import Admission
from cardtable.rpc.handlers import Handlers
from cardtable.rpc.server import GRPC_OPTIONS
from cardtable.rpc.servicer import SERVICE, Servicer
from cardtable.rpc.settings import ServiceSettings
from cardtable.runtime.addresses import Proxies
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.nodes import BACKEND_KEY


class Served:
    async def start(self, nodes, stack, trusted=("127.0.0.1",), **settings):
        settings.setdefault("identity", IdentitySettings(backend_keys=(BACKEND_KEY,)))
        settings = ServiceSettings(nodes.url, **settings)
        self.stack, self.node = stack, await nodes.start(identity=settings.identity)
        self.admission = Admission(settings, self.node.identity, self.node.store.values, nodes.clock)
        await self.admission.start()
        stack.push_async_callback(self.admission.stop)
        methods = Servicer(Handlers(self.node, self.admission), self.admission, Proxies(trusted)).methods()
        handlers = [grpc.method_handlers_generic_handler(SERVICE.full_name, methods)]
        server = grpc.aio.server(handlers=handlers, options=list(GRPC_OPTIONS.items()))
        self.target = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
        await server.start()
        stack.push_async_callback(server.stop, None)
        self.stub = TableServiceStub(self.connect())
        return self

    def connect(self):
        channel = grpc.aio.insecure_channel(self.target, [("grpc.use_local_subchannel_pool", 1)])
        self.stack.push_async_callback(channel.close)
        return channel

    def play(self, metadata=(), stub=None):
        return Play((stub or self.stub).Play(metadata=metadata))

    async def gateway(self):
        """Starts one, and returns its port."""
        gateway, sock = Gateway(GatewaySettings((self.target,))), socket.create_server(("127.0.0.1", 0))
        await gateway.start(sock)
        self.stack.push_async_callback(gateway.stop)
        return sock.getsockname()[1]


class Play:
    def __init__(self, stream):
        self.stream, self._replies = stream, []

    async def send(self, *commands):
        await self.stream.write(pb.PlayRequest(commands=commands))

    async def answers(self, count):
        """The next replies by id, each as its error's reason or else its kind."""
        async with asyncio.timeout(30):
            while len(self._replies) < count:
                self._replies += (await self.stream.read()).replies
        taken, self._replies = self._replies[:count], self._replies[count:]
        return {reply.id: reply.error.reason or reply.WhichOneof("kind") for reply in taken}


@pytest.fixture
async def serve(nodes):
    """Starts a node with the given `ServiceSettings`. It believes what the test says about a caller's address."""
    async with AsyncExitStack() as stack:
        yield lambda **settings: Served().start(nodes, stack, **settings)
