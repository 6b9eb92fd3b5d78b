"""The interface that carries one attempt at a call. Request ids, retries and resuming are built on top of it."""

from collections.abc import AsyncGenerator
from typing import Any, NamedTuple, Protocol, runtime_checkable

ANSWER_WITHIN = 10.0
"""Seconds after which an attempt counts as lost."""
DEAD_AFTER = 35.0
"""Seconds of silence after which a stream counts as dead: two heartbeats are missing by then."""
_NAMES = "authorization", "cardtable-player", "accept-language", "x-request-id", "x-forwarded-for", "traceparent"


class CallHeaders(NamedTuple):
    """What travels beside a request: as headers, or in the `Command` fields of these names."""

    token: str = ""
    player: str = ""
    """The player that a backend acts for."""
    language: str = ""
    trace_id: str = ""
    address: str = ""
    """Of the client that a gateway acts for."""
    traceparent: str = ""

    def pairs(self) -> list[tuple[str, str]]:
        values = self._replace(token=self.token and f"Bearer {self.token}")
        return [(name, value) for name, value in zip(_NAMES, values, strict=True) if value]


@runtime_checkable
class Transport(Protocol):
    """Makes single attempts at the methods of TableService, and raises nothing but `CardtableError`."""

    async def call(self, method: str, request: Any, headers: CallHeaders) -> Any: ...

    def stream(self, method: str, request: Any, headers: CallHeaders) -> AsyncGenerator[Any, None]:
        """Never ends by itself: a stream that stops raises `Unavailable`."""

    async def close(self) -> None: ...
