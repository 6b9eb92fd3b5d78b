"""Seats that have a WebSocket each. A bare client, so that it leaves the CPU to the server."""

import asyncio
import itertools

import msgspec
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.http11 import Response
from websockets.uri import parse_uri

from cardtable.v1 import service_pb2 as pb
from tests.benchmarks.over_rest import JsonView


class _Reply(msgspec.Struct):
    id: int
    accepted: int = 0
    view: msgspec.Raw = msgspec.Raw()
    error: dict | None = None


class _Response(msgspec.Struct):
    replies: tuple[_Reply, ...]


_read_response, _read_view = msgspec.json.Decoder(_Response).decode, msgspec.json.Decoder(JsonView).decode


class Socket(asyncio.Protocol):
    """`watches` has a function for each watch's id, which gets a view and its size. `fail` is told of any error."""

    def __init__(self, subprotocol, fail):
        self.is_json, self.fail, self.ids, self.watches = subprotocol == "json", fail, itertools.count(1), {}
        self.protocol = ClientProtocol(
            parse_uri("ws://localhost/v1/play"), subprotocols=[f"cardtable.v1.{subprotocol}"]
        )
        self.opened = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(cls, node, *arguments):
        loop = asyncio.get_running_loop()
        _, socket = await loop.create_connection(lambda: cls(*arguments), "127.0.0.1", node.http_port)
        await socket.opened
        return socket

    def connection_made(self, transport):
        self.transport = transport
        self.protocol.send_request(self.protocol.connect())
        self._flush()

    def send(self, **command):
        command["id"] = next(self.ids)
        if self.is_json:
            self.protocol.send_text(msgspec.json.encode({"commands": [command]}))
        else:
            self.protocol.send_binary(pb.PlayRequest(commands=[command]).SerializeToString())
        self._flush()
        return command["id"]

    def data_received(self, data):
        self.protocol.receive_data(data)
        try:
            for event in self.protocol.events_received():
                if isinstance(event, Response):
                    assert event.status_code == 101, event.body
                    self.opened.set_result(None)
                elif event.opcode is Opcode.PING:
                    self._flush()
                else:
                    assert event.opcode is not Opcode.CLOSE, event
                    self._show(event.data)
        except Exception as error:
            self.fail(error)

    def _show(self, message):
        for reply in (_read_response(message) if self.is_json else pb.PlayResponse.FromString(bytes(message))).replies:
            if not reply.accepted:
                size = len(reply.view) if self.is_json else reply.view.ByteSize()
                assert size, reply
                self.watches[reply.id](_read_view(reply.view) if self.is_json else reply.view, size)

    def _flush(self):
        self.transport.writelines(self.protocol.data_to_send())


class OverWebSocket:
    def __init__(self, node, subprotocol, *, compact=False):
        self.node, self.subprotocol, self.compact = node, subprotocol, compact
        self.sockets, self.failure = {}, None

    async def watch(self, seat, group):
        if self.failure is None:
            self.failure = asyncio.get_running_loop().create_future()
            group.create_task(asyncio.wait_for(self.failure, None))
        if seat not in self.sockets:
            self.sockets[seat] = await Socket.open(self.node, self.subprotocol, self._fail)
        socket = self.sockets[seat]

        def send(text, request_id):
            move = {"table_id": seat.table_id, "text": text, "request_id": request_id}
            socket.send(token=seat.token, brief=True, make_move=move)

        seat.send = send
        watch = {"table_id": seat.table_id, "texts": bool(seat.load.language), "compact": self.compact}
        socket.watches[socket.send(token=seat.token, language=seat.load.language, watch_table=watch)] = seat.update

    def unwatch(self, seat):
        self.sockets[seat].send(cancel=self.sockets[seat].watches.popitem()[0])

    async def close(self):
        for socket in self.sockets.values():
            socket.transport.close()

    def _fail(self, error):
        if not self.failure.done():
            self.failure.set_exception(error)
