"""Who is asking."""

import math
from typing import NamedTuple

from cardtable.texts.cleaning import clean_text
from cardtable.texts.reasons import INVALID_FIELD, TOO_LARGE

MAX_NAME = 64
LONGEST_TYPED_NAME = 1024
"""Before cleaning, whose cost this bounds."""
MAX_PLAYER_ID = 260
GUEST_PREFIX = "guest:"
BACKEND_ID = "backend"
"""The player that a backend is when it acts for nobody."""


class Caller(NamedTuple):
    player_id: str
    display_name: str = ""
    backend: bool = False
    expires_ms: float = math.inf
    """When the caller's token expires. Their streams end then."""
    address: str = ""
    """What quotas count by. Only a unary call's caller has it."""
    language: str = ""
    """That of the `texts` which they asked for, if they did."""
    signed_in_ms: float | None = 0
    """When a user signed in, or None if their JWT does not say. For a guest it is before any sign-out."""
    key_id: str = ""
    """Tells a backend's keys apart in the audit log."""

    @property
    def is_operator(self) -> bool:
        """A backend that acts for a player has only that player's say, since it may be passing on their wishes."""
        return self.backend and self.player_id == BACKEND_ID


ANYONE = Caller("")
"""A caller without a token, who may only watch."""


def is_guest(player_id: str) -> bool:
    return player_id.startswith(GUEST_PREFIX)


def as_player_id(text: str) -> str:
    """A guest's or a user's id stays as it is; any other text is taken as the subject of an app's user."""
    player_id = text if text.startswith(("guest:", "user:")) else f"user:{text}"
    if len(player_id) > MAX_PLAYER_ID:
        raise TOO_LARGE(field="playerId", limit=MAX_PLAYER_ID)
    if not player_id.partition(":")[2].strip() or not player_id.isprintable():
        raise INVALID_FIELD(field="playerId", value=repr(text), expected="guest:ID, user:SUBJECT")
    return player_id


def clean_name(text: str) -> str:
    """A display name that a caller typed, fit to show to strangers. Empty if nothing of it shows."""
    if len(text) > LONGEST_TYPED_NAME or len(name := clean_text(text)) > MAX_NAME:
        raise TOO_LARGE(field="displayName", limit=MAX_NAME)
    return name
