"""A client of Play over a WebSocket, in either subprotocol, that speaks in messages."""

import asyncio
from collections import deque

from google.protobuf import json_format
from websockets.asyncio.client import connect

from cardtable.v1.service_pb2 import PlayRequest, PlayResponse

JSON, PROTO = "cardtable.v1.json", "cardtable.v1.proto"
PATIENCE = 30


class PlayClient:
    def __init__(self, socket):
        self.socket, self._replies = socket, deque()

    @classmethod
    async def open(cls, url, subprotocol=JSON, **options):
        address = url.replace("http", "ws", 1) + "/v1/play"
        return cls(await connect(address, subprotocols=subprotocol and [subprotocol], proxy=None, **options))

    async def send(self, *commands):
        request = PlayRequest(commands=commands)
        is_proto = self.socket.subprotocol == PROTO
        await self.socket.send(request.SerializeToString() if is_proto else json_format.MessageToJson(request))

    async def response(self):
        return self.parse(await asyncio.wait_for(self.socket.recv(), PATIENCE))

    def parse(self, message):
        if self.socket.subprotocol == PROTO:
            return PlayResponse.FromString(message)
        assert isinstance(message, str)
        return json_format.Parse(message, PlayResponse())

    async def reply(self):
        while not self._replies:
            self._replies += (await self.response()).replies
        return self._replies.popleft()

    async def closed(self):
        """The code that the socket is closed with."""
        await asyncio.wait_for(self.socket.wait_closed(), PATIENCE)
        return self.socket.close_code

    def hang_up(self):
        self.socket.transport.abort()
