"""A real gateway on a real socket, in the test's own loop."""

import asyncio
import json
import socket
from contextlib import AsyncExitStack
from unittest.mock import patch

import httpx

from cardtable.gateway import Gateway, GatewaySettings
from tests.gateway.scripted import PATIENCE, ScriptedNode
from tests.support.peers import until
from tests.support.sockets import PlayClient


class Rig(AsyncExitStack):
    def __init__(self):
        super().__init__()
        self.nodes = []
        self.commands = asyncio.Queue()

    async def node(self, *args):
        node = await ScriptedNode(self.commands).start(*args)
        self.push_async_callback(node.stop)
        self.nodes.append(node)
        return node

    async def start(self, nodes=1, services=None, **settings):
        for _ in range(nodes):
            await self.node()
        sock = socket.create_server(("127.0.0.1", 0))
        self.port = sock.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.gateway = Gateway(GatewaySettings(services or tuple(node.address for node in self.nodes), **settings))
        await self.gateway.start(sock)
        self.push_async_callback(stop_at_once, self.gateway)
        client = httpx.AsyncClient(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False)
        self.http = await self.enter_async_context(client)
        if nodes:
            await self.until_usable(nodes)
        return self

    async def until_usable(self, count):
        await until(lambda: sum(node.serving for node in self.gateway._pool._usable) == count)

    async def command(self):
        """The next command that any node got, with that node."""
        return await asyncio.wait_for(self.commands.get(), PATIENCE)

    def send(self, method, path, **options):
        """Starts a request whose reply the test will script."""
        return asyncio.create_task(self.http.request(method, path, **options))

    def listen(self, path, **options):
        async def opened():
            response = await self.http.send(self.http.build_request("GET", path, **options), stream=True)
            self.push_async_callback(response.aclose)
            return Events(response)

        return asyncio.create_task(opened())

    async def play(self, *args, **options):
        client = await PlayClient.open(self.url, *args, **options)
        self.callback(client.hang_up)
        return client

    async def connect(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.callback(writer.close)
        return reader, writer

    async def raw(self, data):
        """Sends bytes that no HTTP client would. Gives the status and the JSON of the reply."""
        reader, writer = await self.connect()
        writer.write(data)
        await writer.drain()
        head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), PATIENCE)
        length = int(head.partition(b"content-length: ")[2].split()[0])
        return int(head.split()[1]), json.loads(await reader.readexactly(length))


async def stop_at_once(gateway):
    """A drain would wait seconds for replies that the test has left unscripted."""
    with patch("cardtable.gateway.server._DRAIN_SECONDS", 0.3):
        await gateway.stop()


class Events:
    def __init__(self, response):
        self.response = response
        self.lines = response.aiter_lines()

    async def next(self):
        """The id and data of the next event, or None at the end of the stream."""
        fields = {}
        async for line in self.lines:
            name, _, value = line.partition(": ")
            fields[name] = value
            if not line and "data" in fields:
                return fields.get("id"), json.loads(fields["data"])
        return None


def reason(response):
    error = response.json()["error"]
    assert error["code"] == response.status_code
    return response.status_code, error["reason"]
