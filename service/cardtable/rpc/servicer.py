"""Connects gRPC to the handlers: reads a request, admits its caller, and reports how the call ended."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import grpc
from google.protobuf import message_factory
from google.protobuf.message import Message

from cardtable.client.long_polls import is_long_poll
from cardtable.identity.caller import Caller
from cardtable.identity.reasons import OPERATORS_ONLY, TOKEN_MISSING
from cardtable.rpc import outcomes
from cardtable.rpc.abandon import abandon
from cardtable.rpc.admission import Admission, Origin
from cardtable.rpc.handlers import OPEN_TO_ALL, OPERATORS_CALLS, Handlers
from cardtable.rpc.play import PlayStream
from cardtable.rpc.watches import HEARTBEAT_SECONDS, Watch
from cardtable.runtime.addresses import Proxies, subscriber
from cardtable.texts.reasons import UNAVAILABLE
from cardtable.v1 import service_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["TableService"]

Handler = Callable[[Caller, Any], Awaitable[bytes | Message]]


class Servicer:
    def __init__(self, handlers: Handlers, admission: Admission, proxies: Proxies) -> None:
        self._handlers = handlers
        self._admission = admission
        self._proxies = proxies
        self._on_drain: set[Callable[[], None]] = set()
        self._draining = False

    def methods(self) -> dict[str, Any]:
        methods: dict[str, Any] = {"Play": grpc.stream_stream_rpc_method_handler(self._play)}
        for method in SERVICE.methods:
            name, kind = method.name, message_factory.GetMessageClass(method.input_type)
            if not method.server_streaming:
                methods[name] = grpc.unary_unary_rpc_method_handler(self._unary(name, kind))
            elif not method.client_streaming:
                methods[name] = grpc.unary_stream_rpc_method_handler(self._stream(name, kind))
        return methods

    def drain(self) -> None:
        """End streams and long polls, so that their clients resume on another node."""
        self._draining = True
        self._handlers.end_polls()
        for end in tuple(self._on_drain):
            end()

    def _unary(self, name: str, kind: type[Message]) -> Any:
        work: Handler = getattr(self._handlers, name)

        async def call(data: bytes, context: Any) -> bytes:
            origin, began, table_id = Origin.of(context, self._proxies), time.perf_counter(), ""
            try:
                caller = self._admission.admit(origin, needs_token=name not in OPEN_TO_ALL)
                if name in OPERATORS_CALLS and not caller.is_operator:
                    raise OPERATORS_ONLY()
                caller = caller._replace(address=subscriber(origin.address))
                request: Any = outcomes.parse(kind, data)
                caller, table_id = origin.asking(caller, request), getattr(request, "table_id", "")
                if name == "ListTables" and (request.mine or request.my_turn) and not caller.player_id:
                    raise TOKEN_MISSING()
                await self._handlers.queue.turn(origin.account(caller), is_move=name == "MakeMove")
                if is_long_poll(request):
                    async with self._admission.stream(caller, origin):
                        reply = await work(caller, request)
                else:
                    report = partial(outcomes.failed, name, origin, table_id=table_id)
                    reply = await _unless_abandoned(work(caller, request), report)
            except Exception as failure:
                await outcomes.abort(context, outcomes.failed(name, origin, failure, table_id))
            outcomes.succeeded(name, origin, began, table_id)
            return reply if isinstance(reply, bytes) else reply.SerializeToString()

        return call

    def _stream(self, name: str, kind: type[Message]) -> Any:
        watching = getattr(self._handlers, name)

        async def call(data: bytes, context: Any) -> None:
            origin, began, news = Origin.of(context, self._proxies), time.perf_counter(), asyncio.Event()
            self._on_drain.add(news.set)
            try:
                caller = await self._admission.admit_watcher(origin, needs_token=name not in OPEN_TO_ALL)
                request = outcomes.parse(kind, data)
                caller = origin.asking(caller, request)
                await self._handlers.queue.turn(origin.account(caller), is_move=False)
                # A ban or an expiry may cancel a write. If that write carried the headers, gRPC would send them
                # again with the status, fail, and leave the caller waiting for ever. So they go first.
                await context.send_initial_metadata(())
                async with self._admission.stream(caller, origin), watching(caller, request, news.set) as watch:
                    outcomes.succeeded(name, origin, began, getattr(request, "table_id", ""))
                    await self._relay(watch, news, context)
                raise UNAVAILABLE(retry_after=0)
            except Exception as failure:
                await outcomes.end_stream(context, name, origin, failure)
            finally:
                self._on_drain.discard(news.set)

        return call

    async def _relay(self, watch: Watch, news: asyncio.Event, context: Any) -> None:
        messages = watch.take()
        while not self._draining:
            for message in messages:
                await context.write(message)
            news.clear()
            if not watch.stream.has_news and not self._draining:
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await news.wait()
            messages = watch.take(heartbeat=not watch.stream.has_news)

    async def _play(self, requests: object, context: Any) -> None:
        origin = Origin.of(context, self._proxies)
        try:
            with self._admission.play_stream(origin) as budget:
                await self._serve(PlayStream(self._handlers, self._admission, budget, context, origin))
        except Exception as failure:
            await outcomes.end_stream(context, "Play", origin, failure)

    async def _serve(self, stream: PlayStream) -> None:
        self._on_drain.add(stream.drain)
        if self._draining:
            stream.drain()
        try:
            await stream.serve()
        finally:
            self._on_drain.discard(stream.drain)


async def _unless_abandoned(work: Awaitable[bytes | Message], report: Callable[[Exception], object]) -> bytes | Message:
    """gRPC cancels a call's task at its deadline, or when its caller cancels it or hangs up.

    Work that has begun to commit goes on. If that fails, no call is left to tell of it, so `report` does.
    """

    def ended_alone(_: object) -> None:
        if not task.cancelled() and isinstance(failure := task.exception(), Exception):
            report(failure)

    task = asyncio.ensure_future(work)
    try:
        await asyncio.wait([task])
    except asyncio.CancelledError:
        abandon(task)
        task.add_done_callback(ended_alone)
        raise
    return task.result()
