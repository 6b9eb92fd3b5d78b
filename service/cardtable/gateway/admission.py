"""Where API requests wait while the gateway is past its capacity.

This comes before Flask, whose routing and hooks would make a refusal cost most of what a move does.
"""

from functools import lru_cache
from typing import Any

from cardtable.gateway import connection, metrics
from cardtable.gateway.cors import Cors
from cardtable.gateway.event_source import EVENT_STREAM, come_back_later, is_event_source
from cardtable.gateway.failures import error_body
from cardtable.gateway.headers import language_of, request_id_of
from cardtable.runtime.load import CallQueue, Overloaded
from cardtable.texts.reasons import OVERLOADED

Headers = list[tuple[bytes, bytes]]

_MOVES_PER_ROUND = 64


class Admission:
    def __init__(self, cors: Cors) -> None:
        self._cors = cors
        self._queue = CallQueue(_MOVES_PER_ROUND)

    async def turn(self, caller: str, *, is_move: bool, batched: bool = False) -> None:
        """Raises Overloaded. Only the service can check who is calling, but a false claim gains just a turn."""
        try:
            await self._queue.turn(caller, is_move=is_move, batched=batched)
        except Overloaded:
            metrics.REFUSED.inc()
            raise

    async def refusal(self, environ: dict[str, Any]) -> tuple[int, Headers, bytes] | None:
        """Waits for the request's turn. Returns the status, headers and body of a refusal if it gets none."""
        path = environ["PATH_INFO"]
        if not path.startswith("/v1/") or environ["REQUEST_METHOD"] == "OPTIONS":
            return None
        caller = environ.get("HTTP_AUTHORIZATION") or environ.get("HTTP_X_FORWARDED_FOR") or environ["REMOTE_ADDR"]
        try:
            if environ[connection.KEY].on_reserve:
                metrics.REFUSED.inc()
                raise Overloaded
            await self.turn(caller, is_move=path.endswith("/moves"))
        except Overloaded:
            origin = environ.get("HTTP_ORIGIN", "")
            status, headers, body = _overloaded(self._cors, language_of(environ), origin, is_event_source(environ))
            closing = [(b"connection", b"close")] if environ[connection.KEY].on_reserve else []
            return status, [*headers, *closing, (b"x-request-id", request_id_of(environ).encode())], body
        return None


@lru_cache(32)
def _overloaded(cors: Cors, language: str, origin: str, as_events: bool) -> tuple[int, Headers, bytes]:
    body = error_body(OVERLOADED(retry_after=1).to_error(language))
    status, kind, body = (200, EVENT_STREAM, come_back_later(body, 1)) if as_events else (503, "application/json", body)
    headers = {"Content-Type": kind, "Content-Length": len(body), "Retry-After": 1}
    headers |= {"Cache-Control": "no-store", **cors.headers(origin)}
    return status, [(name.lower().encode(), str(value).encode("latin-1")) for name, value in headers.items()], body
