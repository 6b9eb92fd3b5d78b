"""The gRPC service: `async with running(ServiceSettings(...)) as service`."""

from cardtable.rpc.server import Service, StartError, running
from cardtable.rpc.settings import ServiceSettings

__all__ = ["Service", "ServiceSettings", "StartError", "running"]
