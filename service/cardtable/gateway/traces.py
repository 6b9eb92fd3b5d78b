"""The gateway's line in the log for a call that has a `traceparent`."""

import logging

from cardtable.runtime.tracing import level_for, log_fields

logger = logging.getLogger(__name__)


def log_traced(message: str, request_id: str, traceparent: str, **details: object) -> None:
    logger.log(level_for(traceparent), message, extra=log_fields(request_id, traceparent) | details)
