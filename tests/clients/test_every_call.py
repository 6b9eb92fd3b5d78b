"""Each SDK has a method for every RPC, which asks for texts where it can, and whose retry is the same request."""

import asyncio
import inspect
import json
import re
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy

import pytest
from google.protobuf.json_format import MessageToDict

from cardtable.client import AsyncClient, Unavailable, Unreadable
from cardtable.client.table import AsyncTable
from cardtable.gateway.routes import ROUTES
from cardtable.v1.views_pb2 import View
from tests.clients.test_typescript import run

REPEAT_WITHOUT_AN_ID = {"CreatePlayer", "RenewToken", "CreateTicket", "Rematch", "LinkGuest", "ErasePlayer"}
"""The calls beside GETs that have no request id, since doing them twice comes to the same as doing them once."""
ARGUMENTS = {"emote": "hello", "version": 1, "turn_timeout": 1, "seat": 0}


class Deaf:
    """A transport that loses the reply to the first attempt, and refuses the second."""

    def __init__(self):
        self.attempts = []

    async def call(self, method, request, headers):
        self.attempts.append((method, MessageToDict(deepcopy(request))))
        raise (Unavailable if len(self.attempts) == 1 else Unreadable)("NO_ANSWER", "")

    async def stream(self, method, request, headers):
        yield await self.call(method, request, headers)

    async def close(self):
        pass


async def python_attempts(kind, name):
    client = AsyncClient(deaf := Deaf(), token="t", texts=True)
    method = getattr(client if kind is AsyncClient else AsyncTable(client._me, View(table_id="x")), name)
    required = [each.name for each in inspect.signature(method).parameters.values() if each.default is each.empty]
    with suppress(Unreadable):
        outcome = method(*(ARGUMENTS.get(each, "x") for each in required))
        if inspect.isawaitable(outcome) or inspect.isasyncgen(outcome):
            await (anext(outcome) if inspect.isasyncgen(outcome) else outcome)
    return deaf.attempts


async def every_python_method():
    members = ((kind, inspect.getmembers(kind, inspect.isfunction)) for kind in (AsyncClient, AsyncTable))
    calls = (python_attempts(kind, name) for kind, methods in members for name, _ in methods if name[0] != "_")
    return await asyncio.gather(*calls)


def every_typescript_method():
    def rpc(attempt):
        fitting = (route for route in ROUTES if route.verb == attempt["method"])
        return next(route.name for route in fitting if re.fullmatch(route.path("[^/]+"), attempt["path"]))

    return [[(rpc(each), each["fields"]) for each in attempts] for attempts in json.loads(run("test/live/calls.js"))]


@pytest.fixture(scope="module", params=["python", pytest.param("typescript", marks=pytest.mark.node)])
def attempts(request):
    """By RPC, the two attempts of each method that calls it."""
    found = defaultdict(list)
    for made in asyncio.run(every_python_method()) if request.param == "python" else every_typescript_method():
        if made:
            found[made[0][0]].append([fields for _, fields in made])
    return found


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_an_rpc_has_a_method_that_is_safe_to_repeat(attempts, route):
    fields = route.method.input_type.fields_by_name
    assert attempts[route.name], "no method calls it"
    assert "request_id" in fields or route.verb == "GET" or route.name in REPEAT_WITHOUT_AN_ID
    for first, second in attempts[route.name]:
        assert first == second
        assert (bool(first.get("requestId")), bool(first.get("texts"))) == ("request_id" in fields, "texts" in fields)
