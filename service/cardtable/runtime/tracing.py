"""A caller's W3C `traceparent`. It is passed on unchanged and logged, since we make no spans of our own."""

import logging
import re

from cardtable.runtime.logs import lines_this_second

LINES_PER_SECOND = 100
"""Anyone can mark a call as sampled, and must not fill the log that way."""
# No id is all zeros. A version after 00 may add fields, which are left out.
_TRACEPARENT = re.compile(r"(?!ff|00.{54})([0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2})(-.*)?")


def read_traceparent(text: str) -> str:
    """Empty if it is malformed: the standard says to ignore it then, and to serve the call."""
    return found[1] if text and (found := _TRACEPARENT.fullmatch(text)) else ""


def level_for(traceparent: str) -> int:
    """For a line that is otherwise only for debugging. A call that its tracer has sampled gets it in the usual log."""
    sampled = traceparent and int(traceparent[-1], 16) & 1
    return logging.INFO if sampled and lines_this_second("traced") < LINES_PER_SECOND else logging.DEBUG


def log_fields(request_id: str, traceparent: str) -> dict[str, object]:
    return {"request_id": request_id, **({"traceparent": traceparent} if traceparent else {})}
