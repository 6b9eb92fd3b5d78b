"""An app's own users, who come with a JWT from the app's sign-in."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import jwt

from cardtable.identity.caller import LONGEST_TYPED_NAME, MAX_NAME, Caller, as_player_id
from cardtable.identity.jwks import KeySet
from cardtable.identity.keys import Key
from cardtable.identity.reasons import TOKEN_ALGORITHM_REFUSED, TOKEN_CLAIM_REFUSED, TOKEN_INVALID
from cardtable.identity.settings import IdentitySettings
from cardtable.runtime.clock import Clock
from cardtable.texts import Refusal
from cardtable.texts.cleaning import clean_text, cut

_CLOCK_SKEW_SECONDS = 60  # for `nbf`; whoever asks holds a token to its exact `exp`
_LATEST_TIME = 10**11  # a larger one is in milliseconds, and would pass for later than any sign-out
_OTHER_NAME_CLAIMS = ("full_name", "nickname", "preferred_username", "given_name", "cognito:username", "username")
_EMAIL_OR_PHONE = re.compile(r"\S@[^\s@]+\.\w|^\+?[\d ()-]{7,}$")


class Users:
    """Checks JWTs against the configured key or key set."""

    def __init__(self, settings: IdentitySettings, clock: Clock, on_change: Callable[[], None]) -> None:
        self._clock = clock
        self._settings = settings
        self._algorithms = settings.accepted_algorithms
        self._fixed_keys = [settings.fixed_key] if settings.fixed_key else []
        self._key_set = KeySet(settings.jwks_url, on_change) if settings.jwks_url else None

    async def start(self) -> None:
        if self._key_set:
            await self._key_set.start()

    async def stop(self) -> None:
        if self._key_set:
            await self._key_set.stop()

    def check(self, token: str) -> Caller:
        """Who a token stands for, and until when."""
        try:
            claims = self._verified_claims(token)
            int(claims["exp"])  # raises for infinity and NaN
            expires_ms = float(claims["exp"]) * 1000
            if int(claims.get("nbf", 0)) > self._clock.now_ms() / 1000 + _CLOCK_SKEW_SECONDS:
                raise TOKEN_CLAIM_REFUSED(claim="nbf")
        except Refusal:
            raise
        except Exception as error:  # odd claims draw plain TypeErrors and the like from the library
            raise _refusal_for(error) from None
        self._check_audience(claims)
        player_id, name = _player_id(claims["sub"]), _display_name(claims)
        return Caller(player_id, name, expires_ms=expires_ms, signed_in_ms=_signed_in_ms(claims))

    def _verified_claims(self, token: str) -> dict[str, Any]:
        header = jwt.get_unverified_header(token)
        algorithm = header.get("alg")
        if algorithm not in self._algorithms:
            raise TOKEN_ALGORITHM_REFUSED(algorithms=self._algorithms)
        for key in self._key_set.find(header.get("kid")) if self._key_set else self._fixed_keys:
            if algorithm in key.algorithms:
                with suppress(jwt.InvalidSignatureError):
                    return self._decode(token, key)
        if self._key_set:  # some issuers change a key and keep its id
            self._key_set.refresh_soon()
        raise TOKEN_INVALID()

    def _decode(self, token: str, key: Key) -> dict[str, Any]:
        return jwt.decode(
            token,
            key.material,
            key.algorithms,
            options={
                "require": ["exp", "sub"],
                "verify_exp": False,  # PyJWT would go by the machine's clock
                "verify_nbf": False,
                "verify_aud": False,
                "verify_sub": False,
                "verify_iat": False,
                "verify_jti": False,
            },
            issuer=self._settings.jwt_issuers or None,
        )

    def _check_audience(self, claims: dict[str, Any]) -> None:
        """PyJWT knows only `aud`, but some providers name the app in another claim."""
        claim, ours = self._settings.jwt_audience_claim, self._settings.jwt_audiences
        if named := claims.get(claim):
            accepted = any(audience in ours for audience in (named if isinstance(named, list) else [named]))
        else:
            accepted = not claims.get("aud") and (self._settings.jwt_allow_no_audience or not ours)
        if not accepted:
            raise TOKEN_CLAIM_REFUSED(claim=claim)


def _refusal_for(error: Exception) -> Refusal:
    if isinstance(error, jwt.MissingRequiredClaimError):
        return TOKEN_CLAIM_REFUSED(claim=error.claim)
    return TOKEN_CLAIM_REFUSED(claim="iss") if isinstance(error, jwt.InvalidIssuerError) else TOKEN_INVALID()


def _player_id(subject: object) -> str:
    """Always prefixed, so that no subject names a guest or another subject's player."""
    if type(subject) in (str, int):
        with suppress(Refusal):
            return as_player_id(f"user:{subject}")
    raise TOKEN_CLAIM_REFUSED(claim="sub")


def _signed_in_ms(claims: dict[str, Any]) -> float | None:
    """`auth_time` comes first, since a refreshed token has a new `iat` although nobody signed in."""
    times = (claims.get(claim) for claim in ("auth_time", "iat", "nbf"))
    return next((time * 1000.0 for time in times if isinstance(time, int | float) and 0 < time < _LATEST_TIME), None)


def _display_name(claims: dict[str, Any]) -> str:
    """The first name that strangers may see: providers also put the subject, an e-mail address or a phone number there.

    A user can't mend the name in their token, so an unfit one is cut or dropped, and does not lock them out.
    """
    if isinstance(profile := claims.get("user_metadata"), dict):  # where Supabase has the name
        claims = profile | claims
    subject = str(claims["sub"]).casefold()
    others = (claims.get(claim) for claim in _OTHER_NAME_CLAIMS)
    for text in claims.get("name"), *(other for other in others if str(other).casefold() != subject):
        name = clean_text(text[:LONGEST_TYPED_NAME]) if isinstance(text, str) else ""
        if name and not _EMAIL_OR_PHONE.search(name):
            return cut(name, MAX_NAME)
    return ""
