"""Whose data a call may export or erase."""

from cardtable.identity.caller import Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.players.pages import ME
from cardtable.players.reasons import NOT_YOUR_DATA
from cardtable.texts.reasons import INVALID_FIELD


def subject_of(caller: Caller, text: str, ids: OpaqueIds) -> str:
    """A backend that acts for a player can do no more than they can, since it may pass their request on unread."""
    if caller.is_operator:
        if text == ME:
            raise INVALID_FIELD(field="playerId", value=text, expected="guest:ID, user:SUBJECT")
        return ids.real(text)
    if text != ME and ids.real(text) != caller.player_id:
        raise NOT_YOUR_DATA()
    return caller.player_id
