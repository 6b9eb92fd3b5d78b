import pytest

from tests.support.in_process import nodes_on
from tests.support.redis import RedisCluster


@pytest.fixture(scope="package")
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
