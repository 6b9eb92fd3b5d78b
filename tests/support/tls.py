"""Certificates for the tests' own servers."""

from tests.support.programs import output


def self_signed(folder, name="IP:127.0.0.1"):
    """The paths of a new certificate and its key. `name` is whom it vouches for, such as "DNS:localhost"."""
    cert, key = folder / "cert.pem", folder / "key.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    output(*request.split(), "-addext", f"subjectAltName={name}", "-keyout", key, "-out", cert)
    return cert, key
