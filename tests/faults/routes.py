"""Ways to reach the service. A route makes one attempt and never retries, so that it hides nothing."""

import asyncio
import itertools
import json
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial

import grpc
import httpx
from google.protobuf.json_format import MessageToDict, ParseDict
from websockets import WebSocketException

from cardtable.client.compact import Expander
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from cardtable.v1.views_pb2 import View
from tests.support.sockets import PlayClient

RETRY_SECONDS, PATIENCE_SECONDS = 0.1, 300
_CALL_SECONDS, _CALLS_AT_ONCE = 5, 16
_NO_ANSWER = {grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.CANCELLED}
_CHANNEL_OPTIONS = [
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.enable_retries", 0),
    ("grpc.enable_http_proxy", 0),
    ("grpc.max_reconnect_backoff_ms", 500),
]
_GATHER_SECONDS = 0.02  # a message costs more than a command
_NOTED_FIELDS = ("version", "stamp", "status", "prompt", "events", "reset")


class NoAnswer(Exception):
    """A 503 or a broken connection: the outcome is unknown."""


class Refused(Exception):
    def __init__(self, status, reason):
        super().__init__(f"{status} {reason}")
        self.status = status


def channel_to(target):
    return grpc.aio.insecure_channel(target, _CHANNEL_OPTIONS)


class Patient:
    """A stub for the calls around the game, which are sent to each channel in turn until one answers."""

    def __init__(self, *channels):
        self._stubs = itertools.cycle(map(TableServiceStub, channels))

    def __getattr__(self, method):
        return partial(self._call, method)

    async def _call(self, method, request, metadata=()):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                try:
                    return await getattr(next(self._stubs), method)(request, metadata=metadata, timeout=_CALL_SECONDS)
                except grpc.RpcError as error:
                    if error.code() not in _NO_ANSWER:
                        raise
                    await asyncio.sleep(RETRY_SECONDS)


async def each_of(call, items):
    """The answer for each item, asked for a few at a time."""
    answers, items = [], iter(items)
    while batch := list(itertools.islice(items, _CALLS_AT_ONCE)):
        answers += await asyncio.gather(*map(call, batch))
    return answers


def _failure(status, reason):
    return NoAnswer(reason) if status == 503 else Refused(status, reason)


class OverPlay:
    """One Play stream, opened anew by the first command after a break. `connect` gives its writer and its responses."""

    def __init__(self, connect, *, compact=False):
        self._connect, self._compact, self._stream = connect, compact, None

    async def move(self, token, request):
        with self._open().command(token=token, make_move=request) as next_view:
            return await next_view()

    async def watch(self, token, request):
        request.compact, expand = self._compact, Expander().expand
        with self._open().command(token=token, watch_table=request) as next_view:
            while True:
                view = await next_view()
                yield expand(view) if self._compact else view

    async def close(self):
        if self._stream:
            self._stream.task.cancel()
            await asyncio.wait([self._stream.task])

    def _open(self):
        if self._stream is None or self._stream.broken:
            self._stream = _Stream(self._connect)
        return self._stream


@asynccontextmanager
async def by_grpc(target):
    async with channel_to(target) as channel:
        call = TableServiceStub(channel).Play()
        yield call.write, call


@asynccontextmanager
async def by_websocket(target, subprotocol):
    client = await PlayClient.open(f"http://{target}", subprotocol)
    try:
        yield lambda request: client.send(*request.commands), (client.parse(each) async for each in client.socket)
    finally:
        client.hang_up()


class _Stream:
    def __init__(self, connect):
        self.broken = False
        self._ids, self._inboxes = itertools.count(1), {}
        self._unsent, self._ready = pb.PlayRequest(), asyncio.Event()
        self.task = asyncio.create_task(self._run(connect))

    @contextmanager
    def command(self, **fields):
        number = self._send(**fields)
        inbox = self._inboxes[number] = asyncio.Queue()

        async def next_view():
            reply = await inbox.get()
            if reply is None:
                raise NoAnswer("the stream broke")
            if reply.HasField("error"):
                raise _failure(reply.error.code, reply.error.reason)
            return reply.view

        try:
            yield next_view
        finally:
            del self._inboxes[number]
            if "watch_table" in fields:
                self._send(cancel=number)

    def _send(self, **fields):
        self._ready.set()
        return self._unsent.commands.add(id=next(self._ids), **fields).id

    async def _run(self, connect):
        try:
            with suppress(grpc.RpcError, WebSocketException, OSError):
                async with connect() as (write, responses):
                    await self._read(responses, asyncio.create_task(self._write(write)))
        finally:
            self.broken = True
            for inbox in self._inboxes.values():
                inbox.put_nowait(None)

    async def _read(self, responses, writer):
        try:
            async for response in responses:
                for reply in response.replies:
                    if inbox := self._inboxes.get(reply.id):
                        inbox.put_nowait(reply)
        finally:
            writer.cancel()
            await asyncio.gather(writer, return_exceptions=True)

    async def _write(self, write):
        while await self._ready.wait():
            await asyncio.sleep(_GATHER_SECONDS)
            self._ready.clear()
            request, self._unsent = self._unsent, pb.PlayRequest()
            await write(request)


class OverRest:
    """POSTs and server-sent events."""

    def __init__(self, target):
        limits = httpx.Limits(max_connections=None)
        self._http = httpx.AsyncClient(base_url=f"http://{target}", timeout=None, limits=limits, trust_env=False)

    async def move(self, token, request):
        body = MessageToDict(request)
        path = f"/v1/tables/{body.pop('tableId')}/moves"
        with _breaks_as_no_answer():
            reply = await self._http.post(path, json=body, headers={"Authorization": f"Bearer {token}"})
        _check(reply)
        return _view(reply.content)

    async def watch(self, token, request):
        last_id = f"{request.after}-{request.stamp}".rstrip("-")
        headers = {"Authorization": f"Bearer {token}", "Last-Event-ID": last_id}
        with _breaks_as_no_answer():
            async with self._http.stream("GET", f"/v1/tables/{request.table_id}/updates", headers=headers) as reply:
                if reply.is_error:
                    await reply.aread()
                    _check(reply)
                async for line in reply.aiter_lines():
                    if line.startswith("data:"):
                        yield _view(line.removeprefix("data:"))
        raise NoAnswer("the stream ended")

    async def close(self):
        await self._http.aclose()


@contextmanager
def _breaks_as_no_answer():
    try:
        yield
    except httpx.TransportError as error:
        raise NoAnswer(repr(error)) from None


def _check(reply):
    if reply.is_error:
        raise _failure(reply.status_code, reply.json()["error"]["reason"])


def _view(text):
    """Only what a seat needs, since ParseDict is slow."""
    whole = json.loads(text)
    moves = [{"text": move["text"], "optional": move["optional"]} for move in whole["legalMoves"]]
    return ParseDict({name: whole[name] for name in _NOTED_FIELDS} | {"legalMoves": moves}, View())
