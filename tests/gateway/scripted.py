"""A service node that does what a test tells it to, for what a real one can't be made to do on cue."""

import asyncio

import grpc
from google.rpc import error_details_pb2, status_pb2
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from cardtable.v1 import service_pb2_grpc
from cardtable.v1.service_pb2 import ListGamesResponse, Player, PlayResponse, Reply
from tests.support.ports import HOST, free_port

PATIENCE = 30


class ScriptedNode(service_pb2_grpc.TableServiceServicer):
    """Keeps what it is sent. A command gets no reply until the test calls `reply`."""

    def __init__(self, commands):
        self.commands = commands
        self.batches = []
        self.calls = []
        self.refusal = None
        self.streams = 0
        self.frozen = False  # answers no health check, and opens no stream
        self.stalls = False  # answers no unary call
        self._outbox = asyncio.Queue()

    async def start(self, address=None, credentials=None):
        address = address or f"{HOST}:{free_port()}"
        self._server = grpc.aio.server(options=[("grpc.so_reuseport", 0)])
        self._health = _Health(self)
        service_pb2_grpc.add_TableServiceServicer_to_server(self, self._server)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        if credentials:
            self.port = self._server.add_secure_port(address, credentials)
        else:
            self.port = self._server.add_insecure_port(address)
        self.address = f"127.0.0.1:{self.port}"
        await self._server.start()
        return self

    async def stop(self):
        await self._server.stop(None)

    async def set_serving(self, serving):
        status = health_pb2.HealthCheckResponse
        await self._health.set("", status.SERVING if serving else status.NOT_SERVING)

    def reply(self, command, **kind):
        self._outbox.put_nowait(PlayResponse(replies=[Reply(id=command.id, **kind)]))

    async def Play(self, requests, context):
        if self.frozen:
            await asyncio.Future()
        self.streams += 1
        self._outbox = outbox = asyncio.Queue()
        reader = asyncio.create_task(self._read(requests))
        try:
            yield PlayResponse()
            while True:
                yield await outbox.get()
        finally:
            reader.cancel()

    async def CreatePlayer(self, request, context):
        await self._note(context)
        return Player(display_name=request.display_name)

    async def ListGames(self, request, context):
        await self._note(context)
        return ListGamesResponse()

    async def _read(self, requests):
        async for request in requests:
            self.batches.append(request)
            for command in request.commands:
                self.commands.put_nowait((self, command))

    async def _note(self, context):
        self.calls.append(dict(context.invocation_metadata()))
        if self.stalls:
            await asyncio.Future()
        if error := self.refusal:
            code = grpc.StatusCode[error.status]
            status = status_pb2.Status(code=code.value[0], message=error.message)
            status.details.add().Pack(error_details_pb2.ErrorInfo(reason=error.reason, metadata=error.metadata))
            await context.abort(code, error.message, (("grpc-status-details-bin", status.SerializeToString()),))


class _Health(health.aio.HealthServicer):
    def __init__(self, node):
        super().__init__()
        self._node = node

    async def Check(self, request, context):
        if self._node.frozen:
            await asyncio.Future()
        return await super().Check(request, context)
