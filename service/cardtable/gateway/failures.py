"""Every failure as the one JSON error."""

import logging
import math
from contextlib import suppress

from flask import Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from cardtable.client import CardtableError, LimitExceeded, Unavailable
from cardtable.gateway import reasons
from cardtable.gateway.event_source import EVENT_STREAM, come_back_later, is_event_source
from cardtable.gateway.headers import language_of, request_id_of, traceparent_of
from cardtable.gateway.json_out import to_json
from cardtable.runtime.load import Overloaded
from cardtable.runtime.tracing import log_fields
from cardtable.texts import Kind, Refusal
from cardtable.texts.reasons import INTERNAL, OVERLOADED, TOO_LARGE, UNAVAILABLE
from cardtable.v1.service_pb2 import Error

WORTH_RETRYING = (Kind.TOO_MANY.http, Kind.UNAVAILABLE.http)
"""The statuses after which the same request may yet succeed."""
_KINDS = {kind.grpc: kind for kind in Kind if kind is not Kind.TOO_LARGE}

logger = logging.getLogger(__name__)


def error_body(error: Error) -> bytes:
    return b'{"error":%b}\n' % to_json(error)


def as_error(failure: Exception, method: str | None, language: str, request_id: str, traceparent: str) -> Error:
    """Logs a failure that is the gateway's own fault."""
    match failure:
        case CardtableError(from_service=Error() as error):
            # A unary call's error has only its gRPC code, which 413 and 429 share.
            kind = Kind.TOO_LARGE if error.reason == TOO_LARGE.name else _KINDS.get(error.status, Kind.INTERNAL)
            error.code = error.code or kind.http
            return error
        case Refusal():
            refusal = failure
        case Overloaded():
            refusal = OVERLOADED(retry_after=1)
        case TimeoutError() | Unavailable():
            refusal = UNAVAILABLE()
        case LimitExceeded():  # the link's limits, or gRPC's own, before the service saw the call
            refusal = TOO_LARGE(**{"field": "request", "limit": failure.message} | failure.metadata)
        case _:
            logger.error("%s failed", method, exc_info=failure, extra=log_fields(request_id, traceparent))
            refusal = INTERNAL()
    return refusal.to_error(language)


def error_response(failure: Exception) -> Response:
    environ = request.environ
    call = request.endpoint, language_of(environ), request_id_of(environ), traceparent_of(environ)
    error = as_error(_http_refusal(failure) or failure, *call)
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


def _http_refusal(failure: Exception) -> Refusal | None:
    match failure:
        case NotFound():
            return reasons.NO_SUCH_ROUTE(path=request.path)
        case MethodNotAllowed():
            allowed = sorted(set(failure.valid_methods or ()) - {"HEAD", "OPTIONS"})
            return reasons.WRONG_METHOD(path=request.path, method=request.method, allowed=allowed)
        case RequestEntityTooLarge():
            return TOO_LARGE(field="body", limit=f"{current_app.config['MAX_CONTENT_LENGTH']} B")
        case HTTPException(code=int(code)) if code < Kind.INTERNAL.http:
            return reasons.INVALID_HTTP()
    return None


def _retry_after(error: Error) -> int:
    """Whole seconds, as the header requires."""
    with suppress(ValueError, OverflowError):
        return max(1, math.ceil(float(error.metadata.get("retry_after", ""))))
    return 1
