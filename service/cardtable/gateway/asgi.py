"""Runs a Flask app on asyncio, with no threads.

Flask keeps its contexts in context variables, and each request has a task of its own. So a request's context can be
pushed in that task, and a view can be awaited there. The context is gone again before a stream's long life begins.
"""

import asyncio
import io
import sys
import time
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import Any

from flask import Flask, Response

from cardtable.gateway import connection
from cardtable.gateway.admission import Admission, Headers

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

STARTED = "cardtable.started"
"""In the environ: when the request's head had arrived, by `time.perf_counter`."""
HOST = "cardtable.host"
"""In the environ: the Host header, which Flask does not get, since no route depends on it."""
_LINGER = 10.0  # seconds for which the rest of a refused body is read and thrown away
_UNPREFIXED = {b"host": HOST, b"content-type": "CONTENT_TYPE", b"content-length": "CONTENT_LENGTH"}
_NOT_PASSED_ON = (b"upgrade", b"transfer-encoding")  # the server has dealt with both


class StreamResponse(Response):
    """A response whose body is `first`, and then whatever `rest` yields."""

    automatically_set_content_length = False

    def __init__(self, first: bytes, rest: AsyncGenerator[bytes, None], **options: Any) -> None:
        super().__init__(first, **options)
        self.rest = rest


class SocketResponse(Response):
    """Accepts a WebSocket, which `serve` then has until it returns."""

    default_status = 101

    def __init__(self, subprotocol: str | None, serve: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self.subprotocol, self.serve = subprotocol, serve


class AsyncFlask(Flask):
    """A Flask app whose views may be coroutines, and whose `asgi` is the application for the server."""

    admission: Admission

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func

    async def asgi(self, scope: Event, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            if serve := await self._shake_hands(_environ(scope), send):
                await serve()
            return
        client: connection.Connection = scope["state"][connection.KEY]
        environ = _environ(scope)
        client.hang_up_in(connection.CLIENT_SECONDS)
        unread = await _read_body(environ, receive, self.config["MAX_CONTENT_LENGTH"])
        if client.lost:
            return
        with client.answering():
            if not unread and (refusal := await self.admission.refusal(environ)):
                client.hang_up_in(connection.CLIENT_SECONDS)
                await _send_refusal(send, *refusal)
                return
            response = await self._dispatch(environ)
            if unread or client.on_reserve:
                response.headers["Connection"] = "close"
            if isinstance(response, StreamResponse):
                async with aclosing(response.rest) as rest:
                    await _send_start(send, response, more_body=True)
                    del response, environ  # a stream may be idle for hours, so it keeps nothing that it is done with
                    while scope["method"] != "HEAD" and (chunk := await anext(rest, None)):
                        await send({"type": "http.response.body", "body": chunk, "more_body": True})
                        del chunk
                client.hang_up_in(connection.CLIENT_SECONDS)
                await send({"type": "http.response.body"})
            else:
                client.hang_up_in(connection.CLIENT_SECONDS)
                await _send_start(send, response, more_body=unread)
        if unread:  # closing on a client that still sends would reset the connection before it reads the refusal
            client.hang_up_in(_LINGER)
            while (await receive()).get("more_body"):
                pass
            await send({"type": "http.response.body"})

    async def _shake_hands(self, environ: dict[str, Any], send: Send) -> Callable[[], Awaitable[None]] | None:
        """A WebSocket's handshake is a request like any other, and so is its refusal."""

        def refuse(event: Event) -> Awaitable[None]:
            return send(event | {"type": f"websocket.{event['type']}"})

        if refusal := await self.admission.refusal(environ):
            await _send_refusal(refuse, *refusal)
        elif isinstance(response := await self._dispatch(environ), SocketResponse):
            headers = [(b"x-request-id", response.headers["X-Request-Id"].encode())]
            await send({"type": "websocket.accept", "subprotocol": response.subprotocol, "headers": headers})
            return response.serve
        else:
            await _send_start(refuse, response, more_body=False)
        return None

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
        "REQUEST_METHOD": scope.get("method", "GET"),
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": "gateway",
        "SERVER_PORT": "80",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        STARTED: time.perf_counter(),
        **scope["state"],
    }
    for name, value in scope["headers"]:
        if name not in _NOT_PASSED_ON and b"_" not in name:  # WSGI would take the header `a_b` for `a-b`
            key = _UNPREFIXED.get(name) or "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            text = value.decode("latin-1")
            environ[key] = f"{environ[key]}, {text}" if key in environ else text
    return environ


async def _read_body(environ: dict[str, Any], receive: Receive, limit: int) -> bool:
    """Puts the body in the environ, and says whether some is unread. It stops past the limit, which Flask enforces."""
    body, size, more = bytearray(), int(environ.get("CONTENT_LENGTH", 0)), True
    while more and size <= limit:
        event = await receive()
        body += event.get("body", b"")
        size, more = len(body), event.get("more_body", False)
    environ["CONTENT_LENGTH"], environ["wsgi.input"] = str(size), io.BytesIO(body)
    return more


async def _send_refusal(send: Send, status: int, headers: Headers, body: bytes) -> None:
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _send_start(send: Send, response: Response, *, more_body: bool) -> None:
    """The head, and as much of the body as the response holds."""
    headers = [(name.lower().encode(), value.encode("latin-1")) for name, value in response.headers]
    body = b"" if response.status_code == 304 else response.get_data()
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": body, "more_body": more_body})
