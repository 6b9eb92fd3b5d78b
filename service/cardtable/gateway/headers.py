"""Reads the request headers that are passed on to the service, and makes sure that gRPC can carry them."""

import random
import re
from typing import Any

from cardtable.client.transport import CallHeaders
from cardtable.gateway import reasons
from cardtable.gateway.scalars import invalid
from cardtable.runtime.tracing import read_traceparent
from cardtable.texts import Text, pick_language
from cardtable.v1.service_pb2 import Command

_BEARER = re.compile(r"bearer +([!-~]{1,8192})", re.IGNORECASE | re.ASCII)
_TICKET = re.compile(r"ctt_[!-~]{1,8192}")
_PLAYER = re.compile(r"[ -~]{0,512}")
_SHORT_WORD = re.compile(r"[\w.:/+=@-]{1,128}", re.ASCII)
_EVENT_ID = re.compile(r"(\d{1,9})(?:-([!-~]{0,64}))?", re.ASCII)
_LONGEST_LANGUAGES = 256
_A_PLAYER = Text("up to 512 ASCII characters")
_AN_EVENT_ID = Text("VERSION-STAMP, or a version")


def call_headers(environ: dict[str, Any], ticket: str | None) -> CallHeaders:
    player = environ.get("HTTP_CARDTABLE_PLAYER", "")
    if not _PLAYER.fullmatch(player):
        raise invalid("Cardtable-Player", player, _A_PLAYER)
    address = environ["REMOTE_ADDR"] if _SHORT_WORD.fullmatch(environ["REMOTE_ADDR"]) else ""
    token = _token(environ, ticket)
    return CallHeaders(token, player, language_of(environ), request_id_of(environ), address, traceparent_of(environ))


def command_headers(command: Command, own: CallHeaders) -> CallHeaders:
    """What a command leaves out comes from its WebSocket's handshake. Its address always does."""
    token, language, trace_id = command.token, command.language, command.trace_id
    return CallHeaders(
        token or own.token,
        command.player or ("" if token else own.player),
        pick_language(language[:_LONGEST_LANGUAGES]) if language else own.language,
        trace_id if trace_id and _SHORT_WORD.fullmatch(trace_id) else own.trace_id,
        own.address,
        read_traceparent(command.traceparent) or own.traceparent,
    )


def language_of(environ: dict[str, Any]) -> str:
    return pick_language(environ.get("HTTP_ACCEPT_LANGUAGE", "")[:_LONGEST_LANGUAGES])


def request_id_of(environ: dict[str, Any]) -> str:
    """The caller's X-Request-Id. One that is missing, or unfit for a log, is replaced."""
    if not _SHORT_WORD.fullmatch(environ.get("HTTP_X_REQUEST_ID", "")):
        environ["HTTP_X_REQUEST_ID"] = random.randbytes(8).hex()
    return str(environ["HTTP_X_REQUEST_ID"])


def traceparent_of(environ: dict[str, Any]) -> str:
    return read_traceparent(environ.get("HTTP_TRACEPARENT", ""))


def read_event_id(last_event_id: str) -> tuple[int, str]:
    """The version and the stamp."""
    if not (found := _EVENT_ID.fullmatch(last_event_id)):
        raise invalid("Last-Event-ID", last_event_id, _AN_EVENT_ID)
    return int(found[1]), found[2] or ""


def _token(environ: dict[str, Any], ticket: str | None) -> str:
    if ticket is not None and not _TICKET.fullmatch(ticket):
        raise reasons.NOT_A_TICKET()
    if (header := environ.get("HTTP_AUTHORIZATION")) is None:
        return ticket or ""
    if not (found := _BEARER.fullmatch(header)):
        raise reasons.MALFORMED_AUTHORIZATION()
    return found[1]
