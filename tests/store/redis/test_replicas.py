"""The replica wait that needs no flag."""

import asyncio
from contextlib import suppress
from functools import partial

import pytest

from cardtable.store import StoreUnavailable
from cardtable.store.redis import replicas, topology
from cardtable.store.redis.keys import partition_of
from cardtable.texts import Refusal
from tests.store.helpers import REQUEST, change, eventually, new_id, new_table, recovered
from tests.support.in_process import BOB, move, nodes_on, pesten
from tests.support.ports import HOST
from tests.support.redis import RedisCluster, RedisServer, SentinelGroup, wait_until


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(replicas, "GRACE_SECONDS", 0.3)
    monkeypatch.setattr(replicas, "HEARTBEAT_SECONDS", 0.1)
    monkeypatch.setattr(replicas, "WAIT_MS", 100)


@pytest.fixture
def group(tmp_path):
    with SentinelGroup(tmp_path, sentinels=3, down_after_ms=30_000) as group:
        yield group


async def refuses(store, table_id=None):
    with pytest.raises(StoreUnavailable, match="0 of 1 replicas"):
        await store.tables.commit(change(table_id or new_id()))


async def test_planned_failovers_under_load_lose_no_acknowledged_commit(connect, group):
    store, acknowledged = await connect(group.url), []

    async def write(until):
        while not until.done():
            with suppress(StoreUnavailable):
                acknowledged.append(await new_table(store))
            await asyncio.sleep(0.005)

    for _ in group.servers:
        failover = asyncio.create_task(asyncio.to_thread(group.fail_over))
        await asyncio.gather(failover, write(failover), write(failover))
        await recovered(store)
    assert acknowledged
    assert await store.tables.stamps([each.table_id for each in acknowledged]) == [each.stamp for each in acknowledged]


async def test_a_lone_redis_is_sent_nothing_but_the_commands(connect, server):
    store = await connect(server.url)
    server.client().config_resetstat()
    table = await new_table(store, idempotency_key=REQUEST)
    await store.tables.load(table.table_id, idempotency_key=REQUEST.key)
    commands = server.client().info("commandstats")
    assert "cmdstat_wait" not in commands
    assert commands["cmdstat_hset"]["calls"] == 1


@pytest.mark.parametrize(("through_sentinel", "fault"), [(True, RedisServer.kill), (False, RedisServer.freeze)])
async def test_a_primary_serves_again_without_its_dead_replica_and_says_so(
    connect, group, impatient, caplog, through_sentinel, fault
):
    (primary, replica), url = group.servers, group.url if through_sentinel else group.servers[0].url
    store = await connect(url)
    fault(replica)
    await refuses(store)
    await recovered(store)
    assert f"{primary.port} has 0 of its 1 replicas, and takes moves again" in caplog.text

    async def waits_again():
        await new_table(store)
        return "cmdstat_wait" in primary.client().info("commandstats")

    replica.restart()
    await asyncio.to_thread(group.settle)
    primary.client().config_resetstat()
    await eventually(waits_again)
    replica.freeze()
    await refuses(store)


async def test_a_primary_cut_off_from_most_sentinels_goes_on_refusing(connect, group, impatient):
    store = await connect(group.url)
    for server in [group.servers[1], *group.sentinels[1:]]:
        server.kill()
    for _ in range(10):
        await refuses(store)
    group.sentinels[1].start()
    await recovered(store)


async def test_a_primary_that_may_have_been_replaced_gives_no_refusal_that_a_caller_would_believe(
    group, clock, impatient
):
    async with nodes_on(group.url, clock) as nodes:
        node = await nodes.start()
        table_id = await pesten(node)
        calls = partial(move, node, table_id, BOB, "play 6H"), partial(node.repository.read, "none")
        for call, reason in zip(calls, ("NOT_YOUR_TURN", "TABLE_NOT_FOUND"), strict=True):
            with pytest.raises(Refusal) as refusal:
                await call()
            assert refusal.value.reason.name == reason
        assert group.primary.client().keys("*none") == []
        for server in [group.servers[1], *group.sentinels[1:]]:
            server.freeze()
        for call in calls:
            with pytest.raises(StoreUnavailable, match="0 of 1 replicas"):
                await call()
        assert (await node.repository.read(table_id)).version == 1


async def test_a_primary_that_only_this_node_still_reaches_goes_on_refusing(connect, group, impatient, monkeypatch):
    monkeypatch.setattr(topology, "IN_TOUCH_MS", 600)
    monkeypatch.setattr(replicas, "GRACE_SECONDS", 1)
    client = group.primary.client()
    client.execute_command("ACL SETUSER node on >secret ~* &* +@all")
    store = await connect(group.url.replace("://", "://node:secret@"))
    client.config_set("requirepass", "unknown to the replica and the Sentinels")
    client.client_kill_filter(user="default", skipme=True)
    for _ in range(15):
        await refuses(store)


async def test_a_node_that_starts_while_the_replica_is_away_waits_as_the_others_do(connect, group, impatient, caplog):
    group.servers[1].kill()
    store = await connect(group.url)
    assert "has 0 of its 1 replicas" in caplog.text
    assert await new_table(store)


async def test_a_shard_serves_without_its_dead_replica_only_if_most_primaries_agree(connect, tmp_path, impatient):
    with RedisCluster(tmp_path, "--cluster-node-timeout", 60_000, replicated=True) as cluster:
        store = await connect(cluster.url)
        own = cluster.owner(partition_of("a").slot)
        others = [server for server in cluster.servers if server is not own]
        for server in [cluster.replicas[cluster.servers.index(own)], *others]:
            server.kill()
        for _ in range(10):
            await refuses(store, "a")
        others[0].start()
        await eventually(lambda: store.values.reserve("a", b"taken", None))


def test_under_sentinel_a_replica_that_came_and_went_between_two_looks_is_waited_for(server, tmp_path):
    watched, client = replicas.Replicas(None, under_sentinel=True), server.client()

    def needed():
        connection = client.connection_pool.get_connection()
        connection.send_command(*watched.question)
        watched.observe(connection.read_response())
        return watched.needed

    assert needed() == 0
    with RedisServer(tmp_path / "replica", "--replicaof", HOST, server.port):
        wait_until(lambda: client.info()["connected_slaves"], "the replica to come")
    wait_until(lambda: not client.info()["connected_slaves"], "the replica to go")
    assert needed() == 1


async def test_a_given_number_of_replicas_is_never_lowered_or_raised(connect, group, impatient):
    one, none = [await connect(group.url, wait_replicas=number) for number in (1, 0)]
    group.servers[1].kill()
    assert await new_table(none)
    for _ in range(10):
        await refuses(one)


async def test_a_redis_that_forbids_wait_is_refused_only_if_it_has_replicas(connect, shared_group, server):
    urls = []
    for redis in (server, shared_group.primary):
        redis.client().execute_command("ACL SETUSER hasty on >secret ~* &* +@all -wait")
        urls.append(redis.url.replace("://", "://hasty:secret@"))
    lone, replicated = urls
    with pytest.raises(StoreUnavailable, match=r"forbids WAIT.*--wait-replicas 0"):
        await connect(replicated)
    for store in (await connect(lone), await connect(replicated, wait_replicas=0)):
        assert await new_table(store)
