"""A Redis that would lose tables is refused at the start."""

import pytest

from cardtable.store import StoreUnavailable
from cardtable.store.redis.keys import partition_of
from tests.store.helpers import eventually, new_table
from tests.support.ports import HOST
from tests.support.redis import RedisCluster, RedisServer, wait_until

STOCK = ["--appendonly", "no", "--save", "3600 1"]
NO_CONFIG = ["--rename-command", "CONFIG", ""]


def evicting(policy):
    return ["--maxmemory", "1gb", "--maxmemory-policy", policy]


@pytest.mark.parametrize(
    ("config", "remedies"),
    [
        (STOCK, ["appendonly yes"]),
        (evicting("allkeys-lru"), ["maxmemory-policy noeviction"]),
        (STOCK + evicting("allkeys-random") + NO_CONFIG, ["appendonly yes", "maxmemory-policy noeviction"]),
        (["--user", "default", "on", "nopass", "~*", "&*", "+@all", "-info"], ["+info"]),
    ],
)
async def test_a_redis_that_would_lose_tables_serves_only_as_a_throwaway(connect, tmp_path, config, remedies):
    with RedisServer(tmp_path, *config) as server:
        with pytest.raises(StoreUnavailable, match="--throwaway-store") as raised:
            await connect(server.url)
        assert all(f'"{remedy}"' in str(raised.value) for remedy in remedies)
        assert server.client().dbsize() == 0
        assert await new_table(await connect(server.url, throwaway=True))


@pytest.mark.parametrize(
    ("config", "risks"),
    [
        ([], ["power cut"]),
        (["--appendfsync", "always"], []),
        (["--appendfsync", "always", "--maxmemory-policy", "allkeys-lru"], []),
        (evicting("volatile-lru") + NO_CONFIG, []),
    ],
)
async def test_a_redis_that_keeps_its_tables_starts(connect, tmp_path, config, risks):
    with RedisServer(tmp_path, *config) as server:
        warnings = (await connect(server.url)).warnings
    assert all(risk in warning for risk, warning in zip(risks, warnings, strict=True))


async def test_a_cluster_that_would_stop_whole_for_one_shard_gets_a_warning(connect, tmp_path):
    with RedisCluster(tmp_path, "--cluster-require-full-coverage", "yes", primaries=1) as cluster:
        assert "cluster-require-full-coverage no" in (await connect(cluster.url)).warnings[-1]


async def test_every_shard_of_a_cluster_is_checked(connect, shared_cluster):
    last = shared_cluster.servers[-1]
    last.client().config_set("appendonly", "no")
    with pytest.raises(StoreUnavailable, match=f"{last.port} has neither"):
        await connect(shared_cluster.url)


async def test_a_replica_will_do_even_while_it_is_being_replaced_or_has_just_been_promoted(connect, tmp_path):
    with (
        RedisServer(tmp_path / "primary", *STOCK) as primary,
        RedisServer(tmp_path / "replica", *STOCK, "--replicaof", HOST, primary.port) as replica,
    ):
        wait_until(lambda: replica.client().info()["master_link_status"] == "up", "the replica")
        assert "only a replica" in (await connect(primary.url)).warnings[0]
        replica.client().replicaof("NO", "ONE")
        wait_until(lambda: not primary.client().info()["connected_slaves"], "the replica to leave")
        for server in (primary, replica):
            assert await new_table(await connect(server.url))


async def test_a_volatile_policy_evicts_no_table_and_no_reserved_value(connect, tmp_path):
    with RedisServer(tmp_path, *evicting("volatile-lru")) as server:
        store, client = await connect(server.url), server.client()
        table = await new_table(store)
        await store.values.reserve("request", b"first", 60_000)
        client.set("another program's", 1, ex=60)
        client.config_set("maxmemory", 1)
        wait_until(lambda: not client.exists("another program's"), "an eviction")
        client.config_set("maxmemory", 0)
        assert await store.values.reserve("request", b"second", 60_000) == b"first"
        assert await store.tables.stamps([table.table_id]) == [table.stamp]


async def test_a_value_that_format_1_reserved_still_stands(connect, server):
    server.client().set(partition_of("request").value + "request", b"old", ex=60)
    assert await (await connect(server.url)).values.reserve("request", b"new", 60_000) == b"old"


async def test_an_expired_value_is_removed_and_the_others_stay(connect, server):
    writer = await connect(server.url)
    await writer.values.reserve("brief", b"", 1)
    await writer.values.reserve("long", b"", 60_000)
    await eventually(lambda: server.client().dbsize() == 2)
    assert await writer.values.reserve("long", b"new", 60_000) == b""
