"""Calls with one reply, long polls among them."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from cardtable.client.link import Link
from cardtable.client.long_polls import LONGEST_WAIT, is_long_poll, wait_of
from cardtable.client.transport import CallHeaders
from cardtable.gateway.drain import Drain
from cardtable.gateway.pool import Pool
from cardtable.gateway.routes import Route
from cardtable.v1.service_pb2 import GetViewRequest

TIMEOUT = 15.0
"""For a node that is alive and still does not answer. A dead or frozen one is noticed sooner."""


async def call(
    pool: Pool, drain: Drain, route: Route, request: Any, headers: CallHeaders, *, brief: bool = False
) -> Any:
    """A `brief` move gives the version in place of a view."""
    if is_long_poll(request):
        with suppress(TimeoutError):
            async with drain.interrupts():
                return await _long_poll(pool, request, headers)
        request.wait = 0  # the gateway shuts down, or the poll is overdue: ask for the view as it is
    table_id = getattr(request, "table_id", "")
    repeatable = route.verb == "GET" or bool(getattr(request, "request_id", ""))
    async with asyncio.timeout(TIMEOUT):
        return await pool.send(
            lambda link: link.call(route.name, request, headers, brief=brief), table_id, repeatable=repeatable
        )


async def _long_poll(pool: Pool, request: GetViewRequest, headers: CallHeaders) -> Any:
    wait = min(wait_of(request), LONGEST_WAIT)
    until = time.monotonic() + wait

    async def attempt(link: Link) -> Any:
        try:
            return await link.call("GetView", request, headers)
        finally:
            request.wait = max(0, until - time.monotonic())  # another attempt gets the time that is left

    async with asyncio.timeout(max(0, wait) + TIMEOUT):
        return await pool.send(attempt, request.table_id, repeatable=True)
