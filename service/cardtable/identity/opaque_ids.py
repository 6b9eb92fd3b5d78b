"""The ids under which signed-in users appear to other people, since a sign-in's subject may be an e-mail address."""

import base64
import re
from functools import lru_cache
from hashlib import blake2b

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from cryptography.hazmat.primitives.padding import PKCS7

from cardtable.identity.caller import ANYONE, Caller, as_player_id
from cardtable.store import Values
from cardtable.texts.reasons import INVALID_FIELD

_USER, _OPAQUE = "user:", "player:"
_OPAQUE_ID = re.compile(rf"{_OPAQUE}([A-Za-z0-9_-]{{64,1500}})")
_STORED_KEY = "opaque-id-key"
_SEALED = b"sealed"
_PADDING = PKCS7(32 * 8)  # so that an id's length says little about its subject


class OpaqueIds:
    """An opaque id is the subject, encrypted the same way each time. So it is stable, and any node can read it back.

    The key lies in the store, and not with the secrets, because ids must outlast their rotation. A guest's id is random
    already, and is shown as it is.
    """

    def __init__(self, public: bool = False) -> None:
        """With `public`, everyone sees real ids. Until `agree`, the key is this object's own."""
        self._public = public
        self._key = AESSIV.generate_key(256)

    async def agree(self, values: Values) -> None:
        """Take the store's key. If it has none, or has lost it, give it ours."""
        self._key = await values.reserve(_STORED_KEY, self._key, None)

    def hash_of(self, player_id: str) -> str:
        """What stands for a player in bans and the audit log. Unlike an opaque id, it can't be read back."""
        return _hashed(self._key, player_id)

    def seed_of(self, deal_key: str) -> bytes:
        """The seed of a shared deal. Nobody can work it out from the deal's key alone."""
        return blake2b(deal_key.encode(), key=self._key, person=b"shared deal", digest_size=32).digest()

    def seal(self, player_id: str) -> str:
        """For the store alone, while an erasure is under way and must not leave the id there."""
        return AESSIV(self._key).encrypt(player_id.encode(), [_SEALED]).hex()

    def unseal(self, sealed: str) -> str:
        return AESSIV(self._key).decrypt(bytes.fromhex(sealed), [_SEALED]).decode()

    def shown_to(self, caller: Caller, player_id: str) -> str:
        if self._public or caller.backend or player_id == caller.player_id or not player_id.startswith(_USER):
            return player_id
        return _encrypted(self._key, player_id.removeprefix(_USER))

    def alias(self, caller: Caller, text: str) -> str:
        """What others are to see of the player whom a caller names in a seat plan.

        If a player names a subject, the id is one for that player's tables alone. With the usual one, anyone could
        seat a guess at an e-mail address, and so learn who is behind an opaque id.
        """
        real = self.real(text)
        if self.shown_to(caller, real) == real:
            return self.shown_to(ANYONE, real)
        if _OPAQUE_ID.fullmatch(text):
            return text
        scope = blake2b(caller.player_id.encode(), digest_size=6).hexdigest()
        return _encrypted(self._key, f"{real.removeprefix(_USER)}\0{scope}")

    def real(self, text: str) -> str:
        """The player whom a request names, by an opaque id or in any other way. Never echo it to the caller."""
        if not (opaque := _OPAQUE_ID.fullmatch(text)):
            return as_player_id(text)
        try:
            padded = AESSIV(self._key).decrypt(base64.urlsafe_b64decode(opaque[1] + "=="), None)
        except (InvalidTag, ValueError):
            raise INVALID_FIELD(field="playerId", value=text, expected="an id that this server gave") from None
        unpadder = _PADDING.unpadder()
        return _USER + (unpadder.update(padded) + unpadder.finalize()).decode().partition("\0")[0]


@lru_cache(32768)
def _hashed(key: bytes, player_id: str) -> str:
    return blake2b(player_id.encode(), key=key, person=b"player hash", digest_size=12).hexdigest()


@lru_cache(16384)
def _encrypted(key: bytes, subject: str) -> str:
    padder = _PADDING.padder()
    sealed = AESSIV(key).encrypt(padder.update(subject.encode()) + padder.finalize(), None)
    return _OPAQUE + base64.urlsafe_b64encode(sealed).decode().rstrip("=")
