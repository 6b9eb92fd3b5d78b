"""The client's transport over REST and server-sent events, for those who know only the web table's address."""

import re
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager
from typing import Any
from urllib.parse import quote, urlsplit

import httpx
from google.protobuf import json_format
from google.protobuf.message_factory import GetMessageClass
from httpx_sse import EventSource
from socksio import SOCKSError

from cardtable.client.errors import CardtableError, as_exception, no_answer
from cardtable.client.transport import ANSWER_WITHIN, DEAD_AFTER, CallHeaders
from cardtable.gateway.routes import ROUTES, Route
from cardtable.runtime.outbound import new_client
from cardtable.v1.service_pb2 import Error

_ROUTES = {route.name: route for route in ROUTES}
_CONNECTIONS = 10
_PAGE = re.compile(r"(?<!/)(/(docs|index\.html|v1))?/*([?#].*)?$")
"""What a pasted address may have beyond the server's own."""


class RestTransport:
    def __init__(self, server: str) -> None:
        self._server = _PAGE.sub("", server.strip())
        try:
            _ = urlsplit(self._server).port  # httpx would not check its range
            base = httpx.URL(self._server)
        except (ValueError, httpx.InvalidURL) as error:
            raise ValueError(f"{server!r} is no address: {error}") from None
        self._http = new_client(self._server, _CONNECTIONS)
        self._http.base_url = base

    async def call(self, method: str, request: Any, headers: CallHeaders) -> Any:
        route = _ROUTES[method]
        with self._failures():
            response = await self._http.send(self._request(route, request, headers))
            await self._check(response)
            return _read(route, response.text)

    async def stream(self, method: str, request: Any, headers: CallHeaders) -> AsyncGenerator[Any, None]:
        route = _ROUTES[method]
        with self._failures():
            response = await self._http.send(self._request(route, request, headers), stream=True)
            async with aclosing(response):
                await self._check(response)
                async for event in EventSource(response).aiter_sse():
                    if event.data:
                        yield _read(route, event.data)
        raise no_answer(self._server, "it ended the stream")

    async def close(self) -> None:
        await self._http.aclose()

    def _request(self, route: Route, request: Any, headers: CallHeaders) -> httpx.Request:
        fields = json_format.MessageToDict(request)
        in_path = {field.name: _path_part(fields.pop(field.json_name, "")) for field in route.in_path}
        return self._http.build_request(
            route.verb,
            route.template.format_map(in_path),
            headers=headers.pairs(),
            json=fields if route.has_body else None,
            params=None if route.has_body else fields,
            timeout=DEAD_AFTER if route.streams else ANSWER_WITHIN,
        )

    async def _check(self, response: httpx.Response) -> None:
        if response.is_success:
            return
        await response.aread()
        try:
            error = json_format.ParseDict(response.json()["error"], Error(), ignore_unknown_fields=True)
        except (ValueError, LookupError, TypeError, json_format.ParseError):  # a proxy's page, or another program's
            raise no_answer(self._server, f"HTTP {response.status_code} {response.reason_phrase}") from None
        raise as_exception(error)

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except (httpx.HTTPError, SOCKSError) as error:
            raise no_answer(self._server, str(error) or type(error).__name__) from None
        except json_format.ParseError:
            raise CardtableError("UNREADABLE_REPLY", f"What answers at {self._server} is not Cardtable.") from None


def _path_part(value: object) -> str:
    return quote(str(value), safe="").replace(".", "%2E")


def _read(route: Route, text: str) -> Any:
    return json_format.Parse(text, GetMessageClass(route.method.output_type)(), ignore_unknown_fields=True)
