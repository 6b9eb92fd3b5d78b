import pytest

from cardtable.store import open_store
from tests.support.redis import RedisCluster, RedisServer, SentinelGroup


@pytest.fixture
async def connect():
    """Opens stores, each with its `warnings` and the wake-ups that it `heard`, and closes them afterwards."""
    stores = []

    async def connect(url, **settings):
        store = open_store(url, **settings)
        stores.append(store)
        store.heard = []
        store.warnings = await store.open(lambda *wakeup: store.heard.append(wakeup))
        return store

    yield connect
    for store in stores:
        await store.close()


@pytest.fixture
def server(tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        yield server


@pytest.fixture(scope="module")
def shared_group(tmp_path_factory):
    with SentinelGroup(tmp_path_factory.mktemp("sentinel"), down_after_ms=30_000) as group:
        yield group


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster
