"""Loaded by Schemathesis, in its own environment: leads it to real tables and games, and keeps it from waiting."""

import itertools
import json
import os

import schemathesis

TABLE_IDS = itertools.cycle([*json.loads(os.environ["TABLE_IDS"]), None])
GAMES = itertools.cycle([*json.loads(os.environ["GAMES"]), None])
"""With None, the generated value stands."""


@schemathesis.hook
def before_call(context, case, kwargs):
    if "tableId" in (case.path_parameters or {}) and (table_id := next(TABLE_IDS)):
        case.path_parameters["tableId"] = table_id
    if case.operation.path in ("/v1/tables", "/v1/matches") and isinstance(case.body, dict) and (game := next(GAMES)):
        case.body["game"] = game
    if isinstance(case.query, dict) and "after" in case.query and _would_wait(case):
        case.query["wait"] = 0
    if case.method.upper() == "DELETE" and "playerId" in (case.path_parameters or {}):
        case.path_parameters["playerId"] = "guest:another"  # after its own erasure, every request would get 401
    kwargs["hooks"] = {"response": _hang_up_on_a_stream}


def _would_wait(case):
    """Whether this is a long poll whose `wait` is absent or a real wait. An unreadable one is worth sending."""
    try:
        return case.operation.path == "/v1/tables/{tableId}" and float(case.query.get("wait") or 1) > 0
    except ValueError:
        return False
    except (TypeError, OverflowError):
        return True


def _hang_up_on_a_stream(response, **_):
    if response.headers.get("Content-Type", "").startswith("text/event-stream"):
        response.close()
        response._content = b""
