"""Making JWTs as an app's sign-in would, and reading what a node thinks of them."""

import time
from datetime import datetime

import jwt
from cryptography import x509
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from cardtable.texts import Refusal

ISSUER, AUDIENCE = "https://login.example", "cards"
APP = {"jwt_issuers": (ISSUER,), "jwt_audiences": (AUDIENCE,)}
APP_FLAGS = ["--jwt-issuer", ISSUER, "--jwt-audience", AUDIENCE]
JWT_SECRET = "the-secret-that-the-app-signs-its-tokens-with"


def signed(key, algorithm, kid=None, **changes):
    """A good token for the subject `ada`, with changed claims; None leaves one out."""
    claims = {"sub": "ada", "iss": ISSUER, "aud": AUDIENCE, "exp": time.time() + 24 * 3600} | changes
    claims = {name: value for name, value in claims.items() if value is not None}
    return jwt.encode(claims, key, algorithm, headers={"kid": kid} if kid else None)


def public_pem(private_key):
    return private_key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


def certificate_pem(private_key):
    """For an RSA or EC key."""
    name, public = x509.Name.from_rfc4514_string("CN=login"), private_key.public_key()
    builder = x509.CertificateBuilder(name, name, public, 1, datetime(2020, 1, 1), datetime(2040, 1, 1))
    return builder.sign(private_key, SHA256()).public_bytes(Encoding.PEM).decode()


def verdict(identity, token, acting_for=""):
    """The player's id, or the refusal's status and reason."""
    try:
        return identity.authenticate(token, acting_for).player_id
    except Refusal as refusal:
        return _refused(refusal)


async def ticket_verdict(identity, ticket, acting_for=""):
    try:
        return (await identity.redeem(ticket, acting_for)).player_id
    except Refusal as refusal:
        return _refused(refusal)


def _refused(refusal):
    return f"{refusal.reason.kind.http} {refusal.reason.name}"
