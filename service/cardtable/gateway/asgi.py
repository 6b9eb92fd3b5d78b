"""Runs a Flask app on asyncio, with no threads.

Flask keeps its contexts in context variables, and each request has a task of its own. So a request's context can be
pushed in that task, and a view can be awaited there. The context is gone again before a stream's long life begins.
"""

import asyncio
import io
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Any

from flask import Flask, Response

from cardtable.gateway.connection import SCOPE_KEY, Connection

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

BODY_SECONDS = 75
"""A request whose body is not there by then loses its connection."""
_LINGER = 10.0  # seconds for which the rest of a refused body is read and thrown away
_UNPREFIXED = {b"content-type": "CONTENT_TYPE", b"content-length": "CONTENT_LENGTH"}
_BODILESS = (204, 304)


class StreamResponse(Response):
    """A response whose body is `first`, and then whatever `rest` yields."""

    automatically_set_content_length = False

    def __init__(self, first: bytes, rest: AsyncGenerator[bytes, None], content_type: str) -> None:
        super().__init__(first, content_type=content_type)
        self.rest = rest


class AsyncFlask(Flask):
    """A Flask app whose views may be coroutines, and whose `asgi` is the application for the server."""

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func

    async def asgi(self, scope: Event, receive: Receive, send: Send) -> None:
        connection: Connection = scope[SCOPE_KEY]
        task = asyncio.current_task()
        if task and scope["method"] == "GET":  # a change is seen through, whether its caller waits or not
            connection.on_lost = task.cancel
        try:
            if not connection.transport.is_closing():
                rest = await self._answer(scope, receive, send)
                if rest:
                    await _stream(rest, send, wanted=scope["method"] != "HEAD")
        except asyncio.CancelledError:
            if not connection.transport.is_closing():
                raise
        finally:
            connection.on_lost = None

    async def _answer(self, scope: Event, receive: Receive, send: Send) -> AsyncGenerator[bytes, None] | None:
        """Sends the response, or of a stream its beginning, and returns what is left to send."""
        environ = _environ(scope)
        try:
            async with asyncio.timeout(BODY_SECONDS):
                whole = await _read_body(environ, receive, self.config["MAX_CONTENT_LENGTH"])
        except TimeoutError:
            scope[SCOPE_KEY].hang_up()
            await receive()  # the news that the connection is gone, after which the server expects no answer
            return None
        if whole is None:
            return None
        response = await self._dispatch(environ)
        rest = response.rest if isinstance(response, StreamResponse) else None
        headers = [(name.encode(), value.encode("latin-1")) for name, value in response.headers]
        if not whole:
            headers.append((b"connection", b"close"))
        body = b"" if response.status_code in _BODILESS else response.get_data()
        await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": body, "more_body": bool(rest) or not whole})
        if not whole:
            await _discard_body(receive)
            await send({"type": "http.response.body"})
        return rest

    async def _dispatch(self, environ: dict[str, Any]) -> Response:
        """Flask's `full_dispatch_request`, with an await in the middle."""
        with self.request_context(environ):
            try:
                result: Any = self.preprocess_request() or self.dispatch_request()
                if asyncio.iscoroutine(result):
                    result = await result
            except Exception as failure:
                result = self.handle_user_exception(failure)
            return self.process_response(self.make_response(result))


def _environ(scope: Event) -> dict[str, Any]:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": "gateway",
        "SERVER_PORT": "80",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        SCOPE_KEY: scope[SCOPE_KEY],
    }
    for name, value in scope["headers"]:
        if name != b"host" and b"_" not in name:  # no route depends on the host; `a_b` must not pass for `a-b`
            key = _UNPREFIXED.get(name) or "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            text = value.decode("latin-1")
            environ[key] = f"{environ[key]}, {text}" if key in environ else text
    return environ


async def _read_body(environ: dict[str, Any], receive: Receive, limit: int) -> bool | None:
    """Whether the body was read to its end, which one past the limit need not be. None if the client left."""
    body = bytearray()
    more = environ.pop("HTTP_TRANSFER_ENCODING", None) is not None
    size = int(environ.get("CONTENT_LENGTH", 0))
    more = more or size > 0
    while more and size <= limit:
        event = await receive()
        if event["type"] == "http.disconnect":
            return None
        body += event["body"]
        more, size = event["more_body"], len(body)
    environ["CONTENT_LENGTH"] = str(size)
    environ["wsgi.input"] = io.BytesIO(body)
    return not more


async def _discard_body(receive: Receive) -> None:
    """Closing on a client that is still sending would reset the connection before it reads the refusal."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER):
            while (await receive()).get("more_body"):
                pass


async def _stream(chunks: AsyncGenerator[bytes, None], send: Send, wanted: bool) -> None:
    async with aclosing(chunks):
        if wanted:
            async for chunk in chunks:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
    await send({"type": "http.response.body"})
