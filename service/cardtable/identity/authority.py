"""Issues credentials, and turns a credential into a caller."""

import hashlib
import secrets
from collections import OrderedDict

import msgspec
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from cardtable.identity import reasons
from cardtable.identity.audit import AuditLog
from cardtable.identity.caller import BACKEND_ID, GUEST_PREFIX, Caller, clean_name, is_guest
from cardtable.identity.gate import Gate
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.identity.restrictions import Restrictions
from cardtable.identity.seals import GUEST_TOKEN_PREFIX, TICKET_PREFIX, Seals
from cardtable.identity.settings import IdentitySettings
from cardtable.identity.users import Users
from cardtable.runtime.clock import Clock, timestamp
from cardtable.runtime.periodic import Periodic
from cardtable.store import Values
from cardtable.store.moderation import Moderation
from cardtable.texts.cleaning import clean_text
from cardtable.v1.service_pb2 import Player, Ticket

AGREE_SECONDS = 5.0
TICKET_MS = 60_000
MOST_REMEMBERED = 20_000
_LONGEST_TOKEN = 8192
_GUEST_ID_BYTES = 12
_NAMELESS = "Guest"
_TICKET_BYTES = 16
_guest_claims = msgspec.msgpack.Decoder(tuple[str, str, int])  # the id, the name and the expiry
_ticket_claims = msgspec.msgpack.Decoder(tuple[str, str, float, float | None, int])  # then sign-in, and own expiry


class Identity:
    """Checks a token without waiting for anything; only tickets need the store. Use it from one event loop."""

    def __init__(self, settings: IdentitySettings, values: Values, moderation: Moderation, clock: Clock) -> None:
        self.opaque_ids = ids = OpaqueIds(settings.public_user_ids)
        self._settings = settings
        self._values = values
        self._clock = clock
        self._guest_ms = int(settings.guest_ttl * 1000)
        self.gate = Gate(moderation, ids, clock)
        self.audit = AuditLog(moderation, ids, clock)
        self.restrictions = Restrictions(moderation, self.gate, self.audit, ids, clock, self._guest_ms)
        self._remembered: OrderedDict[str, Caller] = OrderedDict()
        self._keys = values.on_every_shard()
        self._agreeing = Periodic("stored keys", self._agree, every=AGREE_SECONDS)
        self._seals = Seals(settings.secrets, self._keys, clock, on_change=self._remembered.clear)
        self._users = Users(settings, clock, on_change=self._remembered.clear)
        digests = map(_digest, settings.backend_keys)
        self._backends = {digest: Caller(BACKEND_ID, "", True, key_id=digest[:4].hex()) for digest in digests}

    async def start(self) -> None:
        """Raises StoreUnavailable."""
        await self._seals.start(self._guest_ms)
        await self._agree()
        await self.gate.start()
        self._agreeing.start()
        self.restrictions.tidying.start()
        await self._users.start()

    async def stop(self) -> None:
        await self._agreeing.stop()
        await self.gate.following.stop()
        await self.restrictions.tidying.stop()
        await self._users.stop()

    async def _agree(self) -> None:
        """The keys that nodes share lie in the store, which may lose them."""
        await self._seals.agree()
        await self.opaque_ids.agree(self._keys)

    # Issuing

    def create_guest(self, display_name: str) -> Player:
        if not self._settings.admits_guests:
            raise reasons.GUESTS_DISABLED()
        player_id = GUEST_PREFIX + secrets.token_urlsafe(_GUEST_ID_BYTES)
        return self._guest(player_id, clean_name(display_name) or _NAMELESS)

    def renew(self, caller: Caller, display_name: str) -> Player:
        """A fresh token for the same guest. The old one works until it expires.

        A backend may not ask: a copy of the store has the same keys, so a staging server's backend could otherwise
        get a token for any live guest.
        """
        if caller.backend or not is_guest(caller.player_id):
            raise reasons.NOT_A_GUEST()
        return self._guest(caller.player_id, clean_name(display_name) or caller.display_name)

    async def ticket(self, caller: Caller) -> Ticket:
        """A ticket ends up in a browser and a URL, so it names nobody, and stands for a player and never a backend.

        Whom it stands for is kept in the store, so a ticket from a server on a copy of the store opens nothing here.
        It is encrypted with the ticket, which is not stored, so an erasure has no ticket to look for.
        """
        ticket = self._seals.seal(TICKET_PREFIX, secrets.token_bytes(_TICKET_BYTES))
        expires_ms = int(min(self._clock.now_ms() + TICKET_MS, caller.expires_ms))
        claims = caller.player_id, caller.display_name, caller.expires_ms, caller.signed_in_ms, expires_ms
        sealed = _cipher(ticket).encrypt(msgspec.msgpack.encode(claims), None)
        await self._values.reserve(_stored_name(ticket), sealed, TICKET_MS)
        return Ticket(ticket=ticket, expire_time=timestamp(expires_ms))

    def _guest(self, player_id: str, name: str) -> Player:
        expires_ms = self._clock.now_ms() + self._guest_ms
        token = self._seals.seal(GUEST_TOKEN_PREFIX, msgspec.msgpack.encode((player_id, name, expires_ms)))
        return Player(player_id=player_id, token=token, display_name=name, expire_time=timestamp(expires_ms))

    # Checking

    def authenticate(self, token: str, acting_for: str = "") -> Caller:
        """Raises a Refusal, and nothing else. Ask `gate` next whether this caller is banned or signed out."""
        caller = self._remembered.get(token) or self._check(token)
        if caller.expires_ms <= self._clock.now_ms():
            raise reasons.TOKEN_EXPIRED()
        return self._acting_for(caller, acting_for) if acting_for else caller

    async def redeem(self, ticket: str, acting_for: str = "") -> Caller:
        """Whom a ticket stands for. Raises a Refusal or StoreUnavailable."""
        _check_form(ticket)
        self._seals.unseal(TICKET_PREFIX, ticket)  # so that a made-up ticket costs the store nothing
        if not (sealed := await self._values.read(_stored_name(ticket))):
            raise reasons.TICKET_EXPIRED()
        claims = _ticket_claims.decode(_cipher(ticket).decrypt(sealed, None))
        player_id, name, token_expires_ms, signed_in_ms, expires_ms = claims
        if expires_ms <= self._clock.now_ms():
            raise reasons.TICKET_EXPIRED()
        caller = self._player(player_id, name, token_expires_ms)._replace(signed_in_ms=signed_in_ms)
        return self._acting_for(caller, acting_for) if acting_for else caller

    def guest_behind(self, token: str) -> str:
        """The id in a guest's valid token, also on a server that admits guests no longer. Raises a Refusal."""
        _check_form(token)
        if not token.startswith(GUEST_TOKEN_PREFIX):
            raise reasons.TOKEN_INVALID()
        return self._read_guest_token(token)[0]

    def could_be_a_guess(self, token: str) -> bool:
        """Whether checking a token could confirm a guess at a backend key or a JWT secret.

        A guest token or ticket can't, and guesses at their secret need no server. Nor can a JWT that has passed before.
        """
        return token not in self._remembered and not token.startswith((GUEST_TOKEN_PREFIX, TICKET_PREFIX))

    def _check(self, token: str) -> Caller:
        _check_form(token)
        if token.startswith(TICKET_PREFIX):
            raise reasons.TICKET_ONLY_FOR_STREAMS()
        if token.startswith(GUEST_TOKEN_PREFIX):
            return self._remember(token, self._player(*self._read_guest_token(token)))
        if backend := self._backends.get(_digest(token)):
            return backend  # not remembered, so that it still counts as a guess
        if self._settings.accepts_jwts:
            return self._remember(token, self._users.check(token))
        raise reasons.TOKEN_INVALID()

    def _read_guest_token(self, token: str) -> tuple[str, str, float]:
        claims, believed_until = self._seals.unseal(GUEST_TOKEN_PREFIX, token)
        player_id, name, expires_ms = _guest_claims.decode(claims)
        if not is_guest(player_id):  # whoever has a backup's key must not become a user with it
            raise reasons.TOKEN_INVALID()
        if (ends_at := min(expires_ms, believed_until)) <= self._clock.now_ms():
            raise reasons.TOKEN_EXPIRED()
        return player_id, clean_text(name) or _NAMELESS, ends_at  # an earlier release let more through in a name

    def _player(self, player_id: str, name: str, expires_ms: float) -> Caller:
        if is_guest(player_id) and not self._settings.admits_guests:
            raise reasons.GUEST_TOKEN_REFUSED()
        return Caller(player_id, name, expires_ms=expires_ms)

    def _acting_for(self, caller: Caller, player: str) -> Caller:
        if not caller.backend:
            raise reasons.NOT_A_BACKEND()
        return Caller(self.opaque_ids.real(player), "", True, key_id=caller.key_id)

    def _remember(self, token: str, caller: Caller) -> Caller:
        if len(self._remembered) >= MOST_REMEMBERED:
            self._remembered.popitem(last=False)
        self._remembered[token] = caller
        return caller


def _check_form(token: str) -> None:
    if not token:
        raise reasons.TOKEN_MISSING()
    if len(token) > _LONGEST_TOKEN or not token.isascii():
        raise reasons.TOKEN_INVALID()


def _stored_name(ticket: str) -> str:
    return f"ticket:{_digest(ticket).hex()}"


def _cipher(ticket: str) -> AESSIV:
    return AESSIV(hashlib.sha512(ticket.encode()).digest())


def _digest(key: str) -> bytes:
    """Keys are compared and stored as digests, so neither the time that it takes nor a backup tells of them."""
    return hashlib.sha256(key.encode()).digest()
