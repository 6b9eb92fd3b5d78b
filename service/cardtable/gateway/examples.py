"""The examples in the OpenAPI document. Replies are built as messages, so they can't drift from the schemas."""

import json
from typing import Any

from google.protobuf.json_format import ParseDict
from google.protobuf.message import Message

from cardtable.gateway.failures import error_body
from cardtable.gateway.json_out import to_json
from cardtable.gateway.reasons import MALFORMED_AUTHORIZATION
from cardtable.texts.reasons import INVALID_FIELD, TOO_LARGE, UNAVAILABLE
from cardtable.v1.service_pb2 import Hint, Player
from cardtable.v1.views_pb2 import View

_TABLE_ID = "k3v9x2m7q4w8r5t1z6hb"
_PLAYER_ID = "guest:7f3a9c2e5b8d1f40"
_MOVE = {"text": "play 7H", "action": {"play": {"cards": ["CARD_7H"]}}}
_VIEW = {
    "tableId": _TABLE_ID,
    "game": "pesten",
    "version": 12,
    "stamp": "9f2c41d07ab3e856",
    "status": "STATUS_PLAYING",
    "role": "ROLE_PLAYER",
    "seat": 0,
    "seats": [
        {"playerId": _PLAYER_ID, "displayName": "Ada", "state": "SEAT_STATE_TAKEN"},
        {"displayName": "Bot 1", "bot": True, "state": "SEAT_STATE_TAKEN"},
    ],
    "waitingFor": [0],
    "prompt": 7,
    "zones": [
        {
            "id": "hand-0",
            "name": "hand",
            "seat": 0,
            "layout": "LAYOUT_FAN",
            "count": 2,
            "cards": ["CARD_7H", "CARD_2S"],
        },
        {"id": "hand-1", "name": "hand", "seat": 1, "layout": "LAYOUT_FAN", "count": 5},
        {"id": "stock", "name": "stock", "layout": "LAYOUT_STACK", "count": 40},
        {"id": "discard", "name": "discard", "layout": "LAYOUT_STACK", "count": 7, "cards": ["CARD_5H"]},
    ],
    "legalMoves": [_MOVE | {"from": "hand-0", "to": "discard"}],
    "details": {"pesten": {"suit": "SUIT_HEARTS", "clockwise": True}},
    "hostId": _PLAYER_ID,
    "round": 1,
}


def _printed(message: Message, fields: dict[str, Any]) -> Any:
    return json.loads(to_json(ParseDict(fields, message)))


PARAMETERS = {"tableId": _TABLE_ID, "game": "pesten", "seat": 0}
REQUESTS = {
    "CreatePlayer": {"displayName": "Ada"},
    "RenewToken": {"displayName": "Ada"},
    "CreateTable": {"game": "pesten", "seats": 4, "bots": 3, "options": {"pesten": {"king": "KING_AGAIN"}}},
    "FindTable": {"game": "pesten", "seats": 4, "fillWithBotsAfter": "30s"},
    "JoinTable": {"inviteCode": "K7QM2XPD"},
    "StartTable": {"entropy": "any text"},
    "SetTimer": {"turnTimeout": "120s"},
    "MakeMove": {"text": "play 7H", "prompt": 7, "requestId": "5b0c7e1a"},
}
REPLIES = {
    "View": _printed(View(), _VIEW),
    "Hint": _printed(Hint(), _MOVE),
    "Player": _printed(Player(), {"playerId": _PLAYER_ID, "token": "TOKEN", "displayName": "Ada"}),
}
ERRORS = {
    refusal.reason.kind.http: json.loads(error_body(refusal.to_error()))
    for refusal in (
        INVALID_FIELD(field="public", value='"yes"', expected="true or false"),
        MALFORMED_AUTHORIZATION(),
        TOO_LARGE(field="body", limit="65536 B"),
        UNAVAILABLE(),
    )
}
