"""An issuer's published keys. They are fetched in the background only, so no call ever waits for the issuer."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress

import httpx

from cardtable.identity.keys import Key, keys_in_set
from cardtable.identity.reasons import TOKEN_KEY_PENDING, TOKEN_KEY_UNKNOWN
from cardtable.runtime.outbound import CALL_FAILURES, new_client, read_body
from cardtable.runtime.periodic import Periodic

REFRESH_SECONDS = 300.0
REST_SECONDS = 2.0
FETCH_SECONDS = 10.0
START_SECONDS = 1.0
_RETRY_AFTER = 1
_LARGEST_DOCUMENT = 1 << 20
_MOST_SOUGHT = 1000

log = logging.getLogger(__name__)


class KeySet:
    """The last key set that could be read. It stands for as long as the issuer is down."""

    def __init__(self, url: str, on_change: Callable[[], None]) -> None:
        self._url = url
        self._on_change = on_change
        self._client = new_client(url, connections=1)
        self._keys: list[Key] = []
        self._fetches_begun = 0
        self._last_good_fetch = 0
        self._sought: dict[str | None, int] = {}  # an unknown key id: how many fetches had begun when it was first seen
        self._failing = False
        self._tried = asyncio.Event()
        self._fetching = Periodic("key set", self._refresh, every=REFRESH_SECONDS, rest=REST_SECONDS)

    async def start(self) -> None:
        """Waits a moment for the keys, so that a node's first callers are not usually told to try again."""
        self._fetching.start()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._tried.wait(), START_SECONDS)

    async def stop(self) -> None:
        await self._fetching.stop()
        await self._client.aclose()

    def refresh_soon(self) -> None:
        self._fetching.hurry()

    def find(self, key_id: str | None) -> list[Key]:
        """The keys that may have signed a token. Only a fetch that began after we saw an id can rule it out."""
        if found := [key for key in self._keys if key_id is None or key.id in (key_id, None)]:
            return found
        self.refresh_soon()
        while key_id not in self._sought and len(self._sought) >= _MOST_SOUGHT:
            del self._sought[next(iter(self._sought))]
        if self._last_good_fetch > self._sought.setdefault(key_id, self._fetches_begun):
            raise TOKEN_KEY_UNKNOWN()
        raise TOKEN_KEY_PENDING(retry_after=_RETRY_AFTER)

    async def _refresh(self) -> None:
        self._fetches_begun += 1
        try:
            keys = await self._fetch()
        except CALL_FAILURES as failure:
            self._note(failure)
            self.refresh_soon()
        else:
            self._take(keys)
        self._tried.set()

    async def _fetch(self) -> list[Key]:
        async with asyncio.timeout(FETCH_SECONDS), self._client.stream("GET", self._url) as response:
            response.raise_for_status()
            return keys_in_set(json.loads(await read_body(response, _LARGEST_DOCUMENT)))

    def _take(self, keys: list[Key]) -> None:
        self._last_good_fetch = self._fetches_begun
        if not keys and (self._keys or not self._tried.is_set()):
            log.warning("The key set at --jwks-url has no public key that signs. An HMAC secret goes in --jwt-secret.")
        if keys != self._keys or self._failing:
            log.info("Read the key set at --jwks-url", extra={"keys": len(keys)})
            self._sought |= {key.id: 0 for key in self._keys}  # if one of these is missed, it was withdrawn
            self._keys = keys
            self._on_change()
        self._failing = False

    def _note(self, failure: Exception) -> None:
        if not self._failing:
            cause = type(failure).__name__
            if isinstance(failure, httpx.HTTPStatusError):
                cause = f"HTTP {failure.response.status_code}"
            elif isinstance(failure, ValueError):
                cause = "The reply is no key set. Give the `jwks_uri` of the provider's OpenID configuration."
            log.warning("Can't read a key set at --jwks-url. Known keys still work.", extra={"cause": cause})
        self._failing = True
