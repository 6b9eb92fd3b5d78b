"""The operator's choices about who may call."""

import ipaddress
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlsplit

from cardtable.identity.keys import HMAC_ALGORITHMS, PUBLIC_KEY_ALGORITHMS, Key, read_public_key
from cardtable.identity.seals import GUEST_TOKEN_PREFIX, TICKET_PREFIX
from cardtable.identity.secrets import check_secret, is_short
from cardtable.runtime.outbound import check_url

_DAY = 24 * 60 * 60
_LONGEST_GUEST_DAYS = 3650
_FITS_A_HEADER = re.compile(r"[!-~]{1,1024}")
_SIGN_IN_FLAGS = "--jwks-url, --jwt-key or --jwt-secret"


@dataclass(frozen=True)
class IdentitySettings:
    """Checked when made: a ValueError has one line, which names the flags and quotes no secret."""

    secrets: tuple[str, ...] = field(default=(), repr=False)
    """The first signs and all verify. With none, the nodes of one store agree on a random one."""
    guests: bool | None = None
    """None leaves it to `admits_guests`."""
    guest_ttl: float = 30 * _DAY
    jwks_url: str = field(default="", repr=False)
    jwt_key: str = ""
    """A public key or certificate, or the path of its file."""
    jwt_secret: str = field(default="", repr=False)
    jwt_issuers: tuple[str, ...] = ()
    jwt_audiences: tuple[str, ...] = ()
    jwt_audience_claim: str = "aud"
    jwt_allow_no_audience: bool = False
    jwt_algorithms: tuple[str, ...] = ()
    """Narrows the algorithms that fit the key."""
    backend_keys: tuple[str, ...] = field(default=(), repr=False)
    public_user_ids: bool = False

    def __post_init__(self) -> None:
        if self.jwks_url:
            check_url(self.jwks_url, "--jwks-url")
        for place, secret in enumerate(self.secrets):
            if place == 0 or not is_short(secret):  # a short one may verify while it is rotated out
                check_secret(secret, "--secret")
        for key in self.backend_keys:
            check_secret(key, "--backend-key")
        if self.jwt_secret:
            check_secret(self.jwt_secret, "--jwt-secret")
        if fault := next(self._faults(), None):
            raise ValueError(fault)

    @cached_property
    def fixed_key(self) -> Key | None:
        if self.jwt_secret:
            return Key(os.fsencode(self.jwt_secret), HMAC_ALGORITHMS)
        return read_public_key(self.jwt_key) if self.jwt_key else None

    @property
    def accepts_jwts(self) -> bool:
        return bool(self.jwks_url or self.jwt_key or self.jwt_secret)

    @property
    def admits_guests(self) -> bool:
        """An app with a sign-in has to ask for guests, since they would be matched with its users."""
        return not self.accepts_jwts if self.guests is None else self.guests

    @property
    def accepted_algorithms(self) -> tuple[str, ...]:
        chosen = {name.upper() for name in self.jwt_algorithms}
        return tuple(name for name in self._fitting_algorithms() if not chosen or name.upper() in chosen)

    def _fitting_algorithms(self) -> tuple[str, ...]:
        return self.fixed_key.algorithms if self.fixed_key else PUBLIC_KEY_ALGORITHMS

    def _faults(self) -> Iterator[str]:
        if not 0 < self.guest_ttl <= _LONGEST_GUEST_DAYS * _DAY:
            yield f"--guest-ttl must be more than 0 seconds and at most {_LONGEST_GUEST_DAYS} days."
        if not all(map(_FITS_A_HEADER.fullmatch, self.backend_keys)):
            yield "--backend-key travels in a header, so it must be at most 1024 ASCII characters with no spaces."
        if any(key.startswith((GUEST_TOKEN_PREFIX, TICKET_PREFIX)) for key in self.backend_keys):
            yield f"--backend-key can't start with {GUEST_TOKEN_PREFIX} or {TICKET_PREFIX}, as tokens and tickets do."
        if not (self.admits_guests or self.accepts_jwts or self.backend_keys):
            yield f"With --no-guests nobody could play. Add --backend-key, {_SIGN_IN_FLAGS}."
        yield from self._jwt_faults()

    def _jwt_faults(self) -> Iterator[str]:
        if sum(map(bool, (self.jwks_url, self.jwt_key, self.jwt_secret))) > 1:
            yield f"Give only one of {_SIGN_IN_FLAGS}."
        has_audience_rule = self.jwt_audiences or self.jwt_allow_no_audience
        if not self.accepts_jwts and (self.jwt_issuers or has_audience_rule or self.jwt_algorithms):
            yield f"The other --jwt- flags need {_SIGN_IN_FLAGS}."
        if self.jwt_audience_claim != "aud" and not self.jwt_audiences:
            yield "--jwt-audience-claim needs --jwt-audience."
        if self.jwks_url and not (self.jwt_issuers and has_audience_rule):
            yield (
                "--jwks-url needs --jwt-issuer and --jwt-audience, since a provider's keys sign for other apps too. "
                "For tokens without `aud`, see --jwt-audience-claim and --jwt-allow-no-audience."
            )
        if (url := urlsplit(self.jwks_url)).scheme == "http" and not _is_loopback(url.hostname or ""):
            yield "--jwks-url must be https, or on loopback: whoever changes its reply could sign in as any user."
        fitting = self._fitting_algorithms()
        for name in self.jwt_algorithms:
            if name.upper() not in map(str.upper, fitting):
                yield f"--jwt-algorithm {name!r} does not fit the key. Choose from {', '.join(fitting)}."


def _is_loopback(host: str) -> bool:
    """Stricter than the client's test for proxies: a resolver may send a name under `.localhost` elsewhere."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
