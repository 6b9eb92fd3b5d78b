"""A browser's EventSource gives up for good at any status but 200, so it is told "later" in its own format."""

from typing import Any

EVENT_STREAM = "text/event-stream"


def is_event_source(environ: dict[str, Any]) -> bool:
    """It can't send a token. A client that can is a program, which reads statuses."""
    return environ.get("HTTP_ACCEPT") == EVENT_STREAM and "HTTP_AUTHORIZATION" not in environ


def come_back_later(error_body: bytes, seconds: int) -> bytes:
    """A whole stream. Its event has a name, so that `onmessage` does not take it for a view."""
    return b"retry: %d\nevent: unavailable\ndata: %b\n" % (seconds * 1000, error_body)
