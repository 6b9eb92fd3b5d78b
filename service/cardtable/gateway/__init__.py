"""The REST gateway: a Flask app that turns HTTP and JSON into gRPC calls, and knows nothing of the games."""

from cardtable.gateway.server import Gateway
from cardtable.gateway.settings import GatewaySettings

__all__ = ["Gateway", "GatewaySettings"]
