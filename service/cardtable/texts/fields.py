"""Checks on the fields of a request."""

import re
from collections.abc import Container
from typing import TypeVar

from google.protobuf.duration_pb2 import Duration

from cardtable.client.link import COMMANDS
from cardtable.texts.reasons import INVALID_FIELD

N = TypeVar("N", int, float)


def within(field: str, value: N, low: float, high: float) -> N:
    if not low <= value <= high:
        raise INVALID_FIELD(field=field, value=value, expected=f"{low}–{high}")
    return value


def milliseconds(field: str, duration: Duration, longest_seconds: int) -> int:
    """Rounded up, so that a tiny time is not taken for none."""
    nanoseconds = duration.seconds * 10**9 + duration.nanos
    if not 0 <= nanoseconds <= longest_seconds * 10**9:
        raise INVALID_FIELD(field=field, value=f"{nanoseconds / 10**9:g}s", expected=f"0s–{longest_seconds}s")
    return -(-nanoseconds // 10**6)


def read_page_token(token: str, form: str, decoded: str | None = None) -> re.Match[str] | None:
    """None for the first page. A token that is sent encoded must have the form once it is `decoded`."""
    found = re.fullmatch(form, token if decoded is None else decoded)
    if token and not found:
        raise INVALID_FIELD(field="pageToken", value=token, expected="nextPageToken")
    return found


def command_kind(kind: str | None, command_id: int, ids_in_use: Container[int]) -> str:
    """The kind of a command that a WebSocket or a Play stream may begin. Only a move may share its id with another."""
    if kind is None:
        raise INVALID_FIELD(field="kind", value="null", expected=list(COMMANDS.values()))
    if kind != "make_move" and command_id in ids_in_use:
        raise INVALID_FIELD(field="id", value=command_id, expected="an id that is not in use")
    return kind
