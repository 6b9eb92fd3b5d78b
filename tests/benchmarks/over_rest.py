"""Seats that POST their moves and read server-sent events. A bare client, so that it leaves the CPU to the server."""

import asyncio

import httptools
import msgspec


class _Move(msgspec.Struct):
    text: str
    optional: bool = False
    action: msgspec.Raw = msgspec.Raw()

    def HasField(self, name):
        return bool(getattr(self, name))


class _Event(msgspec.Struct):
    version: int = 0


class JsonView(msgspec.Struct, rename="camel"):
    version: int
    table_id: str = ""
    sequence: int = 0
    cleared: tuple[str, ...] = ()
    waiting_for: tuple[int, ...] = ()
    legal_moves: tuple[_Move, ...] = ()
    events: tuple[_Event, ...] = ()


_read_view = msgspec.json.Decoder(JsonView).decode


class Connection(asyncio.Protocol):
    """One keep-alive connection. `on_data` gets each server-sent event's data; `fail` is told of any other status."""

    def __init__(self, fail, on_data=None):
        self.fail, self.on_data, self.buffer = fail, on_data, b""
        self.parser = httptools.HttpResponseParser(self)

    @classmethod
    async def open(cls, node, *arguments):
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(lambda: cls(*arguments), "127.0.0.1", node.http_port))[1]

    def connection_made(self, transport):
        self.transport = transport

    def request(self, method, path, token, body=b"", language=""):
        head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        head += f"Accept-Language: {language}\r\n" if language else ""
        self.transport.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)

    def data_received(self, data):
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError as error:
            self.fail(error.__context__ or error)

    def on_body(self, body):
        assert self.parser.get_status_code() == 200, body
        if self.on_data:
            *events, self.buffer = (self.buffer + body).split(b"\n\n")
            for event in events:
                if data := event.partition(b"data: ")[2]:
                    self.on_data(data)


class OverRest:
    def __init__(self, node, *, compact=False):
        self.compact = compact
        self.node, self.posts, self.streams = node, {}, {}
        self.failure = None

    async def watch(self, seat, group):
        if self.failure is None:
            self.failure = asyncio.get_running_loop().create_future()
            group.create_task(asyncio.wait_for(self.failure, None))
        if seat not in self.posts:
            self.posts[seat] = await Connection.open(self.node, self._fail)

        def send(text, request_id):
            body = msgspec.json.encode({"text": text, "requestId": request_id})
            self.posts[seat].request("POST", f"/v1/tables/{seat.table_id}/moves", seat.token, body)

        def show(data):
            seat.update(_read_view(data), len(data))

        seat.send = send
        self.streams[seat] = await Connection.open(self.node, self._fail, show)
        flags = ["texts"] * bool(seat.load.language) + ["compact"] * self.compact
        path = f"/v1/tables/{seat.table_id}/updates?{'&'.join(flags)}"
        self.streams[seat].request("GET", path, seat.token, language=seat.load.language)

    def unwatch(self, seat):
        self.streams.pop(seat).transport.close()

    async def close(self):
        for connection in (*self.posts.values(), *self.streams.values()):
            connection.transport.close()

    def _fail(self, error):
        if not self.failure.done():
            self.failure.set_exception(error)
