"""How a call ended: its error, its metrics and its line in the log."""

import asyncio
import logging
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from time import perf_counter
from typing import Any, NoReturn, TypeVar

import grpc
from google.protobuf.message import DecodeError, Message
from google.rpc import error_details_pb2, status_pb2
from prometheus_client import Counter, Histogram

from cardtable.client.long_polls import is_long_poll
from cardtable.rpc.admission import Origin
from cardtable.runtime.load import Overloaded
from cardtable.runtime.logs import lines_this_second, short_id
from cardtable.runtime.tracing import level_for, log_fields
from cardtable.store import StoreUnavailable
from cardtable.texts import Refusal
from cardtable.texts.reasons import INTERNAL, OVERLOADED, TOO_LARGE, UNAVAILABLE, UNREADABLE_MESSAGE
from cardtable.texts.refusal import ABOUT_PLAY
from cardtable.v1.service_pb2 import Error, WatchPlayerRequest, WatchTableRequest

M = TypeVar("M", bound=Message)
DOMAIN = "cardtable"
WATCH_BYTES = 1024
"""The largest request for a watch or a long poll, which may be kept for hours."""
LINES_PER_SECOND = 10
"""For each reason, so that a flood of refusals neither fills the log nor hides other refusals."""

log = logging.getLogger(__name__)
FAILURES = Counter("cardtable_call_failures", "Calls and Play commands that were refused", ["method", "reason"])
SECONDS = Histogram(
    "cardtable_call_seconds",
    "How long calls and Play commands took, long polls included; for a watch, until it was open",
    ["method"],
    buckets=(0.002, 0.01, 0.05, 0.25, 1, 5),
)


def parse(kind: type[M], data: bytes) -> M:
    try:
        request = kind.FromString(data)
    except DecodeError:
        raise UNREADABLE_MESSAGE(message=kind.__name__) from None
    if len(data) > WATCH_BYTES and _stays_open(request):
        raise TOO_LARGE(field="request", limit=f"{WATCH_BYTES} B")
    return request


def _stays_open(request: Message) -> bool:
    return is_long_poll(request) or isinstance(request, WatchTableRequest | WatchPlayerRequest)


def start_counting(methods: Iterable[str]) -> None:
    """Prometheus sees no increase in a series that is born at 1, so what is alerted on starts at 0."""
    _timer("MakeMove")
    for method in methods:
        for reason in INTERNAL, OVERLOADED, UNAVAILABLE:
            _failures(method, reason.name)


def succeeded(method: str, origin: Origin, began: float, table_id: str = "", level: int = logging.INFO) -> None:
    seconds = perf_counter() - began
    _timer(method).observe(seconds)
    if origin.traceparent and level < logging.INFO:
        level = level_for(origin.traceparent)
    if log.isEnabledFor(level):
        log.log(level, "Served", extra=_fields(method, origin, table_id) | {"ms": round(seconds * 1000, 1)})


def failed(method: str, origin: Origin, failure: Exception, table_id: str = "") -> Error:
    """The log gets the reason alone: a message may name the caller's own cards."""
    if isinstance(failure, Refusal):
        refusal = failure
    elif isinstance(failure, Overloaded):
        refusal = OVERLOADED(retry_after=1)
    elif isinstance(failure, StoreUnavailable):
        refusal = UNAVAILABLE(retry_after=1)
        if not lines_this_second(StoreUnavailable):
            log.warning("The store failed a call: %s", failure, extra=_fields(method, origin, table_id))
    else:
        refusal = INTERNAL()
        log.error("A call failed", exc_info=failure, extra=_fields(method, origin, table_id))
    if method != "MakeMove" or refusal.reason.kind not in ABOUT_PLAY:
        _failures(method, refusal.reason.name).inc()
    if lines_this_second(refusal.reason) < LINES_PER_SECOND:
        log.info("Refused", extra=_fields(method, origin, table_id) | {"reason": refusal.reason.name})
    return refusal.to_error(origin.language)


async def abort(context: Any, error: Error) -> NoReturn:
    code = grpc.StatusCode[error.status]
    status = status_pb2.Status(code=code.value[0], message=error.message)
    status.details.add().Pack(error_details_pb2.ErrorInfo(reason=error.reason, domain=DOMAIN, metadata=error.metadata))
    with suppress(grpc.aio.InternalError):
        await context.abort(code, error.message, (("grpc-status-details-bin", status.SerializeToString()),))
    raise asyncio.CancelledError  # the caller has just left, and gRPC logs any other ending


async def end_stream(context: Any, method: str, origin: Origin, failure: Exception) -> NoReturn:
    """A write fails if the caller has left, which is no failure of the node's."""
    if context.done() or isinstance(failure, grpc.aio.InternalError):
        raise asyncio.CancelledError
    await abort(context, failed(method, origin, failure))


@cache
def _timer(method: str) -> Histogram:
    return SECONDS.labels(method)


@cache
def _failures(method: str, reason: str) -> Counter:
    return FAILURES.labels(method, reason)


def _fields(method: str, origin: Origin, table_id: str) -> dict[str, object]:
    call = log_fields(origin.trace_id or os.urandom(8).hex(), origin.traceparent)
    return call | {"method": method, "table": short_id(table_id)}
