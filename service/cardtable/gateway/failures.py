"""Every failure as the one JSON error."""

import logging
import math
from contextlib import suppress

from flask import Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from cardtable.client import CardtableError, LimitExceeded, Unavailable
from cardtable.gateway import reasons
from cardtable.gateway.event_source import EVENT_STREAM, come_back_later, is_event_source
from cardtable.gateway.headers import language_of, request_id_of
from cardtable.gateway.json_out import to_json
from cardtable.texts import Kind, Refusal
from cardtable.texts.reasons import INTERNAL, TOO_LARGE, UNAVAILABLE
from cardtable.v1.service_pb2 import Error

WORTH_RETRYING = (Kind.TOO_MANY.http, Kind.UNAVAILABLE.http)
"""The statuses after which the same request may yet succeed."""
_KINDS = {kind.grpc: kind for kind in Kind if kind is not Kind.TOO_LARGE}

logger = logging.getLogger(__name__)


def error_body(error: Error) -> bytes:
    return b'{"error":%b}\n' % to_json(error)


def error_response(failure: Exception) -> Response:
    if isinstance(failure, CardtableError) and (error := failure.from_service):
        # A unary call's error has only its gRPC code, which 413 and 429 share.
        kind = Kind.TOO_LARGE if error.reason == TOO_LARGE.name else _KINDS.get(error.status, Kind.INTERNAL)
        error.code = error.code or kind.http
    else:
        error = _refusal(failure).to_error(language_of(request.environ))
    response = Response(error_body(error), error.code, content_type="application/json")
    if error.code in WORTH_RETRYING:
        if is_event_source(request.environ):
            return Response(come_back_later(response.data, _retry_after(error)), content_type=EVENT_STREAM)
        response.headers["Retry-After"] = _retry_after(error)
    elif error.code == Kind.UNAUTHENTICATED.http:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(failure, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(failure.valid_methods or ()))
    return response


def _refusal(failure: Exception) -> Refusal:
    match failure:
        case Refusal():
            return failure
        case TimeoutError() | Unavailable():
            return UNAVAILABLE()
        case LimitExceeded():  # the link's limits, or gRPC's own, before the service saw the call
            return TOO_LARGE(**{"field": "request", "limit": failure.message} | failure.metadata)
        case NotFound():
            return reasons.NO_SUCH_ROUTE(path=request.path)
        case MethodNotAllowed():
            allowed = sorted(set(failure.valid_methods or ()) - {"HEAD", "OPTIONS"})
            return reasons.WRONG_METHOD(path=request.path, method=request.method, allowed=allowed)
        case RequestEntityTooLarge():
            return TOO_LARGE(field="body", limit=f"{current_app.config['MAX_CONTENT_LENGTH']} B")
        case HTTPException(code=int(code)) if code < Kind.INTERNAL.http:
            return reasons.INVALID_HTTP()
    logger.error("%s failed", request.endpoint, exc_info=failure, extra={"request_id": request_id_of(request.environ)})
    return INTERNAL()


def _retry_after(error: Error) -> int:
    """Whole seconds, as the header requires."""
    with suppress(ValueError, OverflowError):
        return max(1, math.ceil(float(error.metadata.get("retry_after", ""))))
    return 1
