"""The gRPC transport: one link at a time, replaced when it breaks."""

import asyncio
import os
import re
from collections.abc import AsyncGenerator, Awaitable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import grpc

from cardtable.client import forks
from cardtable.client.errors import CardtableError, closed, no_answer
from cardtable.client.link import Link
from cardtable.client.loopback import is_loopback
from cardtable.client.transport import ANSWER_WITHIN, CallHeaders

Tls = bool | str | os.PathLike[str] | grpc.ChannelCredentials

DEFAULT_PORT = 50051
_TLS_PORT = 443
_HOST = re.compile(r"(?:(?:dns|ipv4|ipv6):(?![0-9]+$)(?://[^/]*/)?)?(\[.*?\]|[^:,]*)")


class GrpcTransport:
    def __init__(self, server: str, tls: Tls = False) -> None:
        forks.spare_children()
        self._address, wants_tls = _read_address(server)
        self._credentials = _credentials(tls or wants_tls)
        self._current: Link | None = None
        self._closed = False

    async def call(self, method: str, request: Any, headers: CallHeaders) -> Any:
        link = self._link()
        return await _in_time(link, link.call(method, request, headers))

    async def stream(self, method: str, request: Any, headers: CallHeaders) -> AsyncGenerator[Any, None]:
        link = self._link()
        replies: asyncio.Queue[Any] = asyncio.Queue()
        watch = asyncio.create_task(link.watch(method, request, headers, replies.put_nowait))
        watch.add_done_callback(replies.put_nowait)  # the task itself marks the end of its replies
        try:
            reply = await _in_time(link, replies.get())
            while reply is not watch:
                yield reply
                reply = await replies.get()
            watch.result()
        finally:
            watch.cancel()

    async def close(self) -> None:
        self._closed = True
        if self._current and not forks.is_forked():
            await self._current.close()

    def _link(self) -> Link:
        if self._closed:
            raise closed()
        forks.refuse_if_forked()
        if self._current is None or self._current.broken.is_set():
            forks.note_connection()
            self._current = Link(self._address, self._credentials, _proxy_options(self._address))
        return self._current


async def _in_time(link: Link, answer: Awaitable[Any]) -> Any:
    """A late answer fails its own call. The link is given up only if it is silent, also to a health check."""
    heard = link.messages_heard
    with suppress(TimeoutError):
        async with asyncio.timeout(ANSWER_WITHIN):
            return await answer
    cause = f"nothing came within {ANSWER_WITHIN:g} s"
    if link.messages_heard == heard:
        try:
            with suppress(CardtableError):
                await link.check_health()
        except TimeoutError:
            link.give_up(cause)
    raise no_answer(link.address, cause)


def _read_address(server: str) -> tuple[str, bool]:
    """The gRPC target, and whether the address asks for TLS."""
    server = server.strip()
    if server.startswith(("unix:", "dns:", "ipv4:", "ipv6:")) and not server.partition(":")[2].isdigit():
        return server, False
    if server.lower().startswith(("http://", "https://")):
        raise ValueError(f"{server} is a REST address. Give the gRPC one, such as localhost:{DEFAULT_PORT}.")
    with suppress(ValueError):
        parts = urlsplit(server if "://" in server else f"grpc://{server}")
        if parts.hostname and parts.scheme in ("grpc", "grpcs") and parts.path in ("", "/"):
            secure = parts.scheme == "grpcs"
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
            return f"{host}:{parts.port or (_TLS_PORT if secure else DEFAULT_PORT)}", secure
    raise ValueError(f"{server!r} is no address. Expected: HOST:PORT, grpc://HOST:PORT or grpcs://HOST:PORT.")


def _proxy_options(target: str) -> list[tuple[str, int]]:
    found = _HOST.match(target)
    return [("grpc.enable_http_proxy", 0)] if found and is_loopback(found[1]) else []


def _credentials(tls: Tls) -> grpc.ChannelCredentials | None:
    if isinstance(tls, bool):
        return grpc.ssl_channel_credentials() if tls else None
    if isinstance(tls, grpc.ChannelCredentials):
        return tls
    return grpc.ssl_channel_credentials(Path(tls).read_text(encoding="utf-8-sig").encode())
