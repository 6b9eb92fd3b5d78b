"""Signing the service's own credentials, guest tokens and tickets: `PREFIX content . signature`."""

import base64
import hashlib
import hmac
import logging
import math
import os
import secrets
from collections.abc import Callable, Sequence

from cardtable.identity.reasons import TOKEN_INVALID
from cardtable.identity.secrets import is_short
from cardtable.runtime.clock import Clock
from cardtable.store import Values

GUEST_TOKEN_PREFIX = "ctg_"
TICKET_PREFIX = "ctt_"
ROLLOUT_MS = 15 * 60_000
_STORED_KEYS = "secret"
_CUTOFF = "secret-cutoff"
_NEVER = b"inf"  # the cut-off while nodes run without a configured secret
_KEY_BYTES = 32
_MOST_STORED_KEYS = 8
_STRETCH_ROUNDS = 20_000  # anyone can get a token, and try guesses at the secret against it

log = logging.getLogger(__name__)


class Seals:
    """Signs with the first key and accepts any. The prefix is signed too, so a ticket can't pose as a token.

    Without a configured secret, the keys are random ones that the nodes keep in the store. With one, the keys that
    others may know retire: the stored ones, which every backup holds, and short secrets. They verify until a cut-off,
    by which every token that they signed has expired.
    """

    def __init__(self, configured: Sequence[str], values: Values, clock: Clock, on_change: Callable[[], None]) -> None:
        self._keys = [_derive_key(secret) for secret in configured if not is_short(secret)]
        self._retiring_keys = [_derive_key(secret) for secret in configured if is_short(secret)]
        self._cutoff_ms = 0
        self._rolled_out_ms = 0
        self._values = values
        self._clock = clock
        self._on_change = on_change
        self._configured = bool(configured)

    async def start(self, token_ms: int) -> None:
        """`token_ms` is how long a token lasts. Call `agree` next, and from time to time."""
        now = self._clock.now_ms()
        cutoff, stored = await self._values.read(_CUTOFF), await self._values.read(_STORED_KEYS)
        cutoff_ms = float(cutoff or _NEVER)
        if cutoff_ms <= now:
            stored = await self._values.reserve(_STORED_KEYS, b"", 1, replacing=stored)
        if not self._configured:
            await self._values.reserve(_CUTOFF, _NEVER, None, replacing=cutoff)
            return
        rollout_ms = min(token_ms, ROLLOUT_MS) if cutoff == _NEVER else 0
        self._cutoff_ms = int(min(cutoff_ms, now + rollout_ms + token_ms))  # a restart never puts it off
        await self._values.reserve(_CUTOFF, b"%d" % self._cutoff_ms, None, replacing=cutoff)
        if stored:
            self._retiring_keys[:0] = _split(stored)
            self._rolled_out_ms = self._cutoff_ms - token_ms

    def seal(self, prefix: str, content: bytes) -> str:
        """While a first secret is rolled out, the stored key still signs: some nodes know no other."""
        keys = self._retiring_keys if self._clock.now_ms() < self._rolled_out_ms else self._keys
        signed = prefix + _encode(content)
        return f"{signed}.{_signature(keys[0], signed)}"

    def unseal(self, prefix: str, token: str) -> tuple[bytes, float]:
        """The content of an ASCII token, and until when the key that signed it is believed, in Unix milliseconds."""
        signed, _, signature = token.rpartition(".")
        for keys, believed_until in (self._keys, math.inf), (self._retiring_keys, self._cutoff_ms):
            if any(hmac.compare_digest(signature, _signature(key, signed)) for key in keys):
                return base64.urlsafe_b64decode(signed.removeprefix(prefix) + "=="), believed_until
        raise TOKEN_INVALID()

    async def agree(self) -> None:
        """Take the store's keys. If it lost ours, put them back, behind any that a newer node has made since."""
        if self._configured:
            return
        ours = b"".join(self._keys) or secrets.token_bytes(_KEY_BYTES)
        stored = await self._values.reserve(_STORED_KEYS, ours, None, replacing=b"")
        merged = b"".join(list(dict.fromkeys(_split(stored) + self._keys))[:_MOST_STORED_KEYS])
        if merged != stored:
            log.warning("The store had lost the secret that signs guest tokens. Set --secret to be safe from that.")
            if await self._values.reserve(_STORED_KEYS, merged, None, replacing=stored) != merged:
                return
        if _split(merged) != self._keys:
            self._keys = _split(merged)
            self._on_change()


def _derive_key(secret: str) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", os.fsencode(secret), b"cardtable tokens", _STRETCH_ROUNDS)


def _split(keys: bytes) -> list[bytes]:
    return [keys[start : start + _KEY_BYTES] for start in range(0, len(keys), _KEY_BYTES)]


def _signature(key: bytes, signed: str) -> str:
    return _encode(hmac.digest(key, signed.encode(), "sha256"))


def _encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()
