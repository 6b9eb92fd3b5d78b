"""Three service nodes and two gateways on one kind of store, as real processes on loopback."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.nodes import BACKEND_KEY, COMMAND, Node
from tests.support.processes import HOST
from tests.support.proxy import Proxy
from tests.support.redis import RedisCluster, RedisServer, SentinelGroup

SERVICES, GATEWAYS = 3, 2
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
REDIS_STORES = {"single": RedisServer, "sentinel": SentinelGroup, "cluster": RedisCluster}
STORES = [*REDIS_STORES, "sqlite"]


@dataclass
class SqliteFile:
    path: Path

    @property
    def url(self):
        return f"sqlite:///{self.path}"


@dataclass
class Deployment:
    store: RedisServer | SentinelGroup | RedisCluster | SqliteFile
    services: list[Node]
    gateways: list[Node]
    before_service: Proxy
    before_gateway: Proxy
    before_redis: Proxy | None
    """The first service node reaches a single Redis through this."""

    @property
    def redis_servers(self):
        return getattr(self.store, "servers", [self.store])

    def crashes(self):
        """The nodes' log lines that carry a traceback."""
        lines = (line for node in self.services + self.gateways for line in node.log.splitlines())
        return [line for line in lines if "Traceback" in line]


@contextmanager
def deployed(kind, command=COMMAND):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="cardtable-faults-")))
        if kind == "sqlite":
            store = SqliteFile(folder / "cardtable.db")
        else:
            store = stack.enter_context(REDIS_STORES[kind](folder / "redis", *DURABLE))
        urls, before_redis = [store.url] * SERVICES, None
        if kind == "single":
            before_redis = stack.enter_context(Proxy(store.port))
            urls[0] = f"redis://{HOST}:{before_redis.port}"
        flags = ["--rate-limit", 0, "--backend-key", BACKEND_KEY]
        services = _start(stack, [Node(folder, *flags, store=url, tier="service", command=command) for url in urls])
        targets = [word for node in services for word in ("--service", node.target)]
        gateways = _start(stack, [Node(folder, *targets, tier="gateway") for _ in range(GATEWAYS)])
        proxies = [stack.enter_context(Proxy(port)) for port in (services[1].grpc_port, gateways[0].http_port)]
        yield Deployment(store, services, gateways, *proxies, before_redis)


def _start(stack, nodes):
    for node in nodes:
        stack.callback(node.kill)
    with ThreadPoolExecutor(len(nodes)) as pool:
        return list(pool.map(Node.start, nodes))
