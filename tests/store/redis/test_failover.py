"""Sentinel and Cluster."""

import asyncio
from functools import partial

import pytest

from cardtable.identity import Identity, IdentitySettings
from cardtable.identity.caller import ANYONE
from cardtable.store import ShardDown, StoreUnavailable, Topic
from cardtable.store.redis.keys import partition_of
from tests.store.helpers import REQUEST, after, beat, change, committed, eventually, hears, new_table, recovered
from tests.support.peers import until
from tests.support.ports import free_port
from tests.support.redis import RedisCluster, RedisServer, SentinelGroup


@pytest.fixture
def group(tmp_path):
    with SentinelGroup(tmp_path) as group:
        yield group


@pytest.fixture(scope="module")
def replicated(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster"), replicated=True) as cluster:
        yield cluster


async def test_nothing_is_confirmed_until_the_replica_has_it(connect, group):
    store, other = await connect(group.url), await connect(group.url, wait_replicas=1)
    move = after(await new_table(store), idempotency_key=REQUEST)
    await store.values.reserve("so that Redis knows the script", b"", None)
    find_key = partial(other.tables.load, move.table_id, idempotency_key=REQUEST.key)
    replica = group.servers[1]
    replica.freeze()
    for call in (
        partial(store.tables.commit, move),
        find_key,
        partial(store.values.reserve, "name", b"first", None),
        partial(other.values.reserve, "name", b"second", None),
    ):
        with pytest.raises(StoreUnavailable, match="0 of 1 replicas"):
            await call()
    assert (await other.tables.load(move.table_id)).stamp == move.stamp
    replica.thaw()
    assert (await eventually(find_key)).fingerprint == REQUEST.fingerprint


async def test_a_load_that_finds_its_key_writes_so_that_wait_covers_it(connect, shared_group):
    store = await connect(shared_group.url)
    table = await new_table(store, idempotency_key=REQUEST)

    async def writes_by_load(key):
        before = shared_group.primary.client().info("commandstats")["cmdstat_hset"]["calls"]
        await store.tables.load(table.table_id, idempotency_key=key)
        return shared_group.primary.client().info("commandstats")["cmdstat_hset"]["calls"] - before

    assert [await writes_by_load(b"unknown"), await writes_by_load(REQUEST.key)] == [0, 1]


async def test_too_few_replicas_are_a_warning_and_fail_the_heartbeat(connect, server):
    store = await connect(server.url, wait_replicas=1)
    assert "0 of the 1 replicas" in store.warnings[0]
    with pytest.raises(StoreUnavailable, match="replicas"):
        await beat(store)


async def test_heartbeats_that_no_replica_confirms_count_as_an_outage(connect, server):
    store, unconfirmed = await connect(server.url), await connect(server.url, wait_replicas=1)
    for now in 100, 110, 120:
        with pytest.raises(StoreUnavailable, match="replicas"):
            await unconfirmed.heartbeats.beat(0, now, 10, 0, 9)
    assert await store.heartbeats.beat(0, 130, 10, 0, 9) == [(100, 100), (130, 130)]


@pytest.mark.sampled("demoted", "killed")
@pytest.mark.parametrize("fault", [None, RedisServer.kill, RedisServer.freeze], ids=["demoted", "killed", "frozen"])
async def test_commits_and_wakeups_follow_a_sentinel_failover(connect, group, fault):
    store, listener = await connect(group.url), await connect(group.url)
    table, old = await new_table(store), group.primary
    await listener.pubsub.subscribe(Topic("table", table.table_id))
    if fault:
        fault(old)
        await eventually(lambda: group.primary is not old)
    else:
        await asyncio.to_thread(group.fail_over)
    await hears(listener, table.table_id, b"")
    await recovered(store)
    move = await committed(store, after(table))
    await hears(listener, table.table_id, move.stamp)
    assert group.primary.client().llen(partition_of(table.table_id).log + table.table_id) == 2


async def test_dead_and_silent_sentinels_are_passed_over(connect, shared_group, server):
    server.freeze()
    url = shared_group.url.replace("://", f"://127.0.0.1:{free_port()},127.0.0.1:{server.port},")
    assert await (await connect(url)).tables.commit(change("sentinels"))


async def test_a_slot_moves_under_load_and_no_commit_is_lost_or_doubled(connect, shared_cluster):
    store, listener = await connect(shared_cluster.url), await connect(shared_cluster.url)
    latest, made = await new_table(store), 1
    await listener.pubsub.subscribe(Topic("table", latest.table_id))
    for _ in shared_cluster.servers:
        moving = asyncio.create_task(asyncio.to_thread(shared_cluster.move_slot, partition_of(latest.table_id).slot))
        while not moving.done():
            latest, made = await committed(store, after(latest)), made + 1
        await moving
    assert len(await store.tables.log(latest.table_id, 0, 1_000_000)) == made
    await hears(listener, latest.table_id, b"")

    async def wakes():
        nonlocal latest
        previous, latest = latest, await committed(store, after(latest))
        return (Topic("table", latest.table_id), previous.stamp) in listener.heard

    listener.heard.clear()
    await eventually(wakes)


async def test_a_table_is_served_halfway_through_its_slots_move(connect, shared_cluster):
    store, loop = await connect(shared_cluster.url), asyncio.get_running_loop()
    move = after(await new_table(store), idempotency_key=REQUEST)

    def midway():
        assert asyncio.run_coroutine_threadsafe(store.tables.commit(move), loop).result()

    await asyncio.to_thread(shared_cluster.move_slot, partition_of(move.table_id).slot, midway)
    assert await store.tables.stamps([move.table_id]) == [move.stamp]


async def test_a_silent_shard_does_not_hold_up_the_timers_of_the_others(connect, shared_cluster):
    store = await connect(shared_cluster.url)
    table = await new_table(store, due=1)
    owner = shared_cluster.owner(partition_of(table.table_id).slot)
    silent = next(server for server in shared_cluster.servers if server is not owner)
    silent.freeze()
    try:
        assert await store.due.claim(1, 2, 10) == [table.table_id]
    finally:
        silent.thaw()


async def test_calls_that_span_shards_leave_out_one_that_is_down(connect, tmp_path):
    with RedisCluster(tmp_path, primaries=2) as cluster:
        store = await connect(cluster.url)
        ids = {cluster.owner(partition_of(name).slot): name for name in "abcdefghij"}
        lost, kept = (ids[server] for server in cluster.servers)
        made = [await committed(store, change(name, due=1, lobby_add=name, bodies=[b""])) for name in (lost, kept)]
        cluster.servers[0].kill()
        assert await eventually(lambda: store.lobby.page("", "", 9)) == [kept]
        assert await store.tables.stamps([lost, kept]) == [None, made[1].stamp]
        assert await store.due.claim(1, 2, 9) == [kept]
        assert [message.table_id for message in await store.outbox.claim("mail", 1, 2, 9)] == [kept]
        assert (await store.outbox.count("mail"), await store.values.add_counts({lost: 1, kept: 1}, 1000)) == (
            1,
            {kept: 1},
        )
        assert await store.time()
        with pytest.raises(ShardDown):
            await store.tables.load(lost)
        assert await (await connect(cluster.url)).tables.stamps([lost, kept]) == [None, made[1].stamp]


async def test_a_node_starts_without_a_shard_and_takes_it_up_when_it_is_back(connect, tmp_path, clock):
    async def identity_on(store):
        identity = Identity(IdentitySettings(), store.values, store.moderation, clock)
        await identity.start()
        await identity.stop()
        return identity

    with RedisCluster(tmp_path, "--appendfsync", "always") as cluster:
        first = await identity_on(await connect(cluster.url))
        guest, opaque_id = first.create_guest("Ada"), first.opaque_ids.shown_to(ANYONE, "user:bob")
        home = partition_of("secret")
        shard = cluster.owner(home.slot)
        assert shard is cluster.owner(partition_of("opaque-id-key").slot)
        shard.client().zadd(home.format_1_outbox, {b"{}": 0})
        shard.kill()

        store = await connect(cluster.url)
        assert f"{shard.port} can't be reached" in store.warnings[0]
        second = await identity_on(store)
        assert second.authenticate(guest.token).player_id == guest.player_id
        assert second.opaque_ids.real(opaque_id) == "user:bob"
        await committed(store, change(next(n for n in "abcdefgh" if cluster.owner(partition_of(n).slot) is not shard)))
        keys = store.values.on_every_shard()
        with pytest.raises(ShardDown):
            await keys.reserve("secret", b"another", None, replacing=await keys.read("secret"))
        with pytest.raises(ShardDown):
            await keys.read(next(n for n in map(str, range(999)) if partition_of(n) is home))

        shard.start()
        await recovered(store)
        await until(lambda: not shard.client().exists(home.format_1_outbox))


async def test_in_a_cluster_the_wait_is_for_the_tables_own_shard_and_survives_its_failover(connect, replicated):
    store = await connect(replicated.url)
    table = await new_table(store)
    primary = replicated.owner(partition_of(table.table_id).slot)
    replica = replicated.replicas[replicated.servers.index(primary)]
    replica.freeze()
    move = after(table)
    with pytest.raises(StoreUnavailable, match=f"{primary.port} had 0 of 1 replicas"):
        await store.tables.commit(move)
    replica.thaw()
    await recovered(store)
    primary.kill()
    assert (await eventually(lambda: store.tables.load(table.table_id))).stamp == move.stamp
