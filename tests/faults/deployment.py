"""Three service nodes and two gateways on one kind of store, as real processes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.faults.sandbox import Disk, Network
from tests.support.nodes import BACKEND_KEY, COMMAND, Node
from tests.support.processes import LOOPBACK
from tests.support.proxy import Proxy
from tests.support.redis import RedisCluster, RedisServer, SentinelGroup
from tests.support.tls import self_signed

GATEWAYS = 2
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")
REDIS_STORES = ["single", "sentinel", "cluster"]
STORES = [*REDIS_STORES, "tls-cluster", "sqlite"]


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
    """The last is on the far side of a split."""
    gateways: list[Node]
    before_service: Proxy
    before_gateway: Proxy
    before_redis: Proxy | None
    """The second service node reaches a single Redis through this."""
    network: Network | None
    disk: Disk | None

    @property
    def redis_servers(self):
        return getattr(self.store, "servers", [self.store])

    def crashes(self):
        """The nodes' log lines that carry a traceback, in the JSON log's form or in Python's own."""
        lines = (line for node in self.services + self.gateways for line in node.log.splitlines())
        return [line for line in lines if '"stack":' in line or "Traceback" in line]


@contextmanager
def deployed(kind, command=COMMAND, flags=(), folder=None, sandboxed=False):
    """On loopback, unless it is `sandboxed`. `flags` are for the service nodes. A `folder` that is given stays."""
    with ExitStack() as stack:
        folder = Path(folder or stack.enter_context(TemporaryDirectory(prefix="cardtable-faults-")))
        network = Network() if sandboxed else None
        near, far = (network.near, network.far) if network and kind != "sqlite" else (LOOPBACK, LOOPBACK)
        disk = stack.enter_context(Disk(folder / "store")) if sandboxed and kind in ("single", "sqlite") else None
        store = _store(stack, kind, folder, near, far)
        urls, before_redis = [store.url] * 3, None
        if kind == "single":
            before_redis = stack.enter_context(Proxy(store.port, store.host))
            urls[1] = f"redis://{before_redis.target}"
        if kind == "sentinel":  # each node asks the Sentinel on its own side first
            sentinels = [sentinel.address for sentinel in store.sentinels]
            urls = [f"redis+sentinel://{','.join(sentinels[n:] + sentinels[:n])}/{store.NAME}" for n in range(3)]
        services = [
            Node(
                folder, "--backend-key", BACKEND_KEY, *flags, store=url, tier="service", command=command, machine=where
            )
            for url, where in zip(urls, (LOOPBACK, LOOPBACK, far), strict=True)
        ]
        _start(stack, services)
        targets = [word for node in services for word in ("--service", node.target)]
        gateways = [Node(folder, *targets, tier="gateway", command=command) for _ in range(GATEWAYS)]
        _start(stack, gateways)
        proxies = [stack.enter_context(Proxy(port)) for port in (services[1].grpc_port, gateways[0].http_port)]
        yield Deployment(store, services, gateways, *proxies, before_redis, network, disk)


def _store(stack, kind, folder, near, far):
    data = folder / "store"
    match kind:
        case "sqlite":
            return SqliteFile(data / "cardtable.db")
        case "single":
            redis = RedisServer(data, *DURABLE, "--logfile", folder / "redis.log", machine=near)
        case "sentinel":
            redis = SentinelGroup(data, *DURABLE, sentinels=1 if near == far else 3, near=near, far=far)
        case "cluster":
            redis = RedisCluster(data, *DURABLE, near=near, far=far)
        case "tls-cluster":
            tls = self_signed(folder, f"IP:{near.host},IP:{far.host}")
            redis = RedisCluster(data, *DURABLE, replicated=True, near=near, far=far, tls=tls)
    return stack.enter_context(redis)


def _start(stack, nodes):
    for node in nodes:
        stack.callback(node.kill)
    start_together(nodes)


def start_together(nodes):
    with ThreadPoolExecutor(len(nodes)) as pool:
        list(pool.map(Node.start, nodes))
