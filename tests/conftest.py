"""Servers that many tests share. A test that kills or configures one starts its own."""

import gc
import signal

import pytest

from cardtable.runtime import logs
from tests.support.clock import FakeClock
from tests.support.deals import seed_deals
from tests.support.in_process import nodes_on
from tests.support.nodes import ANY_PORTS, BACKEND_KEY, Node
from tests.support.redis import RedisCluster, RedisServer
from tests.support.sampling import left_out


def pytest_configure():
    """A shell starts a background job with SIGINT ignored, which the programs under test must not inherit."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Takes the sample from what `-k` and `-m` have left.

    The files that use shared nodes then go last, since a node costs CPU from its start on, even while it is idle.
    """
    dropped = dict.fromkeys(left_out(items))
    config.hook.pytest_deselected(items=list(dropped))
    items[:] = [item for item in items if item not in dropped]
    late = {item.path for item in items if {"node", "two_nodes", "any_node"}.intersection(item.fixturenames)}
    items.sort(key=lambda item: item.path in late)


def pytest_collection_finish():
    """The modules and the tests stay to the end, and going over them all would make the collector's pauses long."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """No test depends on which ran before it, as it would through the log's limit of lines a second."""
    seed_deals(item.nodeid)
    logs._line_counter.cache_clear()


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    """`cardtable serve` on SQLite."""
    with Node(tmp_path_factory.mktemp("node"), "--backend-key", BACKEND_KEY, *ANY_PORTS) as running:
        yield running


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def two_nodes(tmp_path_factory, shared_redis):
    """Two of `cardtable serve` on one Redis."""
    folder = tmp_path_factory.mktemp("nodes")
    first, second = (Node(folder, "--backend-key", BACKEND_KEY, store=shared_redis.url) for _ in range(2))
    with first, second:
        yield first, second


@pytest.fixture(params=["sqlite", "redis"])
def any_node(request):
    """A node on each store in turn."""
    return request.getfixturevalue("node") if request.param == "sqlite" else request.getfixturevalue("two_nodes")[0]


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture(scope="session")
def scratch_redis(tmp_path_factory):
    """Each test that takes `nodes` empties it."""
    with RedisServer(tmp_path_factory.mktemp("scratch-redis")) as server:
        yield server


@pytest.fixture
async def nodes(scratch_redis, clock):
    """Starts service nodes in this process, on an empty Redis and a fake clock."""
    scratch_redis.client().flushall()
    async with nodes_on(scratch_redis.url, clock) as starter:
        yield starter


@pytest.fixture(params=["sqlite", "redis"])
async def any_nodes(request, scratch_redis, clock, tmp_path):
    """As `nodes`, on each store in turn."""
    scratch_redis.client().flushall()
    url = scratch_redis.url if request.param == "redis" else f"sqlite:///{tmp_path}/tables.db"
    async with nodes_on(url, clock) as starter:
        yield starter


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "redis", "cluster"])
async def every_store(request, scratch_redis, clock, tmp_path):
    """As `any_nodes`, and on a Cluster too."""
    url = f"sqlite:///{tmp_path}/tables.db"
    if request.param != "sqlite":
        redis = scratch_redis if request.param == "redis" else request.getfixturevalue("cluster")
        url = redis.url
        for server in getattr(redis, "servers", [redis]):
            server.client().flushall()
    async with nodes_on(url, clock) as starter:
        yield starter
