"""The faults. Each breaks one thing while the clients play, and returns when that is mended.

None kills the first service node or the first gateway alone, so that their memory can be followed through a run.
"""

import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

from cardtable.store import OPERATION_SECONDS
from cardtable.store.redis.replicas import GRACE_SECONDS
from cardtable.store.redis.scripts import COMMIT, COMMIT_PROFILE
from cardtable.tables.scheduler import LEASE_MS
from tests.faults.deployment import SqliteFile, start_together
from tests.faults.flood import flood
from tests.faults.seats import REQUEST_PREFIX
from tests.support.redis import RedisCluster, RedisServer, SentinelGroup, wait_until

CUTS = 3
CLOCK_ERRORS = [-86_400, -90, 5, 90, 40 * 86_400]  # seconds


def kill_service(deployment, rng):
    rng.choice(deployment.services[1:]).restart()


def kill_gateway(deployment, rng):
    deployment.gateways[1].restart()


def drain_service(deployment, rng):
    _drain(rng.choice(deployment.services[1:]))


def drain_gateway(deployment, rng):
    _drain(deployment.gateways[1])


def pause_service(deployment, rng):
    _pause(rng.choice(deployment.services), LEASE_MS / 1000 + rng.uniform(0.5, 1.5))


def set_clock_wrong(deployment, rng):
    """The node keeps its wrong clock for the rest of the run."""
    node = rng.choice(deployment.services[1:])
    node.command = [sys.executable, str(Path(__file__).with_name("wrong_clock.py")), str(rng.choice(CLOCK_ERRORS))]
    node.restart()


def overload(deployment, rng):
    flood(rng.choice(deployment.services[1:]))


def cut_client_before_reply(deployment, rng):
    _lose_replies(deployment.before_service, REQUEST_PREFIX.encode())
    _lose_replies(deployment.before_gateway, b"")  # any request, since a WebSocket masks its bytes


def cut_redis_before_reply(deployment, rng):
    _lose_replies(deployment.before_redis, COMMIT.encode())


def cut_redis_while_counting(deployment, rng):
    """A result is stored for one player of a table, and its node never hears so."""
    _lose_replies(deployment.before_redis, COMMIT_PROFILE.encode(), cuts=1)


def kill_all_services(deployment, rng):
    for node in deployment.services:
        node.kill()
    start_together(deployment.services)


def lock_sqlite(deployment, rng):
    """Another program holds the write lock until the nodes have given up."""
    with closing(sqlite3.connect(deployment.store.path, timeout=30, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        time.sleep(OPERATION_SECONDS + rng.uniform(0.2, 1))


def kill_redis(deployment, rng):
    server = rng.choice(deployment.redis_servers)
    server.kill()
    time.sleep(rng.uniform(0, 1))
    server.start()
    if isinstance(deployment.store, RedisCluster):
        deployment.store.settle()


def pause_redis(deployment, rng):
    """Commits that were given up on are carried out afterwards."""
    _pause(deployment.store, OPERATION_SECONDS + rng.uniform(0.2, 1))


def flush_scripts(deployment, rng):
    for server in deployment.redis_servers:
        server.client().script_flush()


def drop_subscriptions(deployment, rng):
    for server in deployment.redis_servers:
        server.client().client_kill_filter(_type="pubsub")


def fail_over(deployment, rng):
    deployment.store.fail_over()


def kill_primary(deployment, rng):
    group = deployment.store
    old = group.primary
    old.kill()
    wait_until(lambda: group.primary is not old, "Sentinel to promote the replica")
    old.start()
    group.settle()


def fail_shard_over(deployment, rng):
    deployment.store.settle()
    deployment.store.fail_over(rng.randrange(len(deployment.store.replicas)))


def kill_shard_primary(deployment, rng):
    cluster = deployment.store
    cluster.settle()
    old, replica = rng.choice(list(zip(cluster.servers, cluster.replicas, strict=True)))
    old.kill()
    wait_until(lambda: replica.is_primary, "the Cluster to promote the replica")
    old.start()
    cluster.settle()


def split(deployment, rng):
    """A service node is cut off with the Redis and the Sentinel on its side, if any. Clients still reach both sides."""
    with deployment.network.split(but_port=deployment.services[-1].grpc_port):
        time.sleep(GRACE_SECONDS + rng.uniform(2, 5))  # long enough for a node to go on without a replica
    if hasattr(deployment.store, "settle"):
        deployment.store.settle()


def split_off_primary(deployment, rng):
    """The other side promotes the replica, while the old primary still takes writes."""
    store = deployment.store
    store.settle()
    if isinstance(store, SentinelGroup) and store.primary.machine != deployment.network.far:
        store.fail_over()
    if isinstance(store, RedisCluster) and store.servers[-1].machine != deployment.network.far:
        store.fail_over(-1)
    time.sleep(2)  # for the nodes to play on through it
    split(deployment, rng)


def fill_disk(deployment, rng):
    """A Redis that flushes every write exits when one fails."""
    store, node = deployment.store, deployment.services[0]
    with deployment.disk.nearly_full():
        if isinstance(store, SqliteFile):
            before = node.log.count("disk is full")
            wait_until(lambda: node.log.count("disk is full") > before, "a node to find the disk full", seconds=300)
        else:
            wait_until(lambda: not store.running, "Redis to find the disk full")
        time.sleep(rng.uniform(1, 2))
    if isinstance(store, RedisServer):
        store.start()


def move_slot(deployment, rng):
    cluster = deployment.store
    cluster.move_slot(cluster.slot_of(_busiest_log(cluster)), midway=lambda: time.sleep(rng.uniform(0, 1)))


_OF_NODES = [kill_service, kill_gateway, pause_service, drain_service, drain_gateway, cut_client_before_reply]
_OF_NODES += [overload]
# Nodes that share a SQLite file are on one machine, so only with Redis can their clocks disagree.
_OF_ANY_REDIS = [set_clock_wrong, flush_scripts, drop_subscriptions]
OWN_FAULTS = {
    "single": [kill_redis, pause_redis, cut_redis_before_reply, cut_redis_while_counting],
    "sentinel": [fail_over, kill_primary],
    "cluster": [move_slot, move_slot, kill_redis],
    "tls-cluster": [fail_shard_over, kill_shard_primary],
    "sqlite": [lock_sqlite, kill_all_services],
}
SANDBOX_FAULTS = {
    "single": [split, fill_disk],
    "sentinel": [split, split_off_primary],
    "cluster": [split],
    "tls-cluster": [split, split_off_primary],
    "sqlite": [fill_disk],
}
SHARED_FAULTS = _OF_NODES + _OF_ANY_REDIS


def schedule(kind, count, rng, sandboxed, only=()):
    """Shuffled rounds of every fault that fits the store, or of those named in `only`. The store's own come twice."""
    faults, one_round = [], OWN_FAULTS[kind] * 2 + (_OF_NODES if kind == "sqlite" else SHARED_FAULTS)
    one_round += SANDBOX_FAULTS[kind] if sandboxed else []
    one_round = [fault for fault in one_round if not only or fault.__name__ in only]
    if not one_round:
        raise ValueError(f"None of {', '.join(only)} can be tried on {kind} here")
    while len(faults) < count:
        faults += rng.sample(one_round, len(one_round))
    return faults[:count]


def _drain(node):
    status = node.stop()
    assert status == 0, f"A drained {node.tier} exited with {status}:\n{node.log[-2000:]}"
    node.start()


def _pause(process, seconds):
    process.freeze()
    time.sleep(seconds)
    process.thaw()


def _lose_replies(proxy, marker, cuts=CUTS):
    for _ in range(cuts):
        before = proxy.cuts
        proxy.lose_next_reply(marker)
        wait_until(lambda before=before: proxy.cuts > before, "a reply to lose", seconds=300)


def _busiest_log(cluster):
    """The key of a table that is being played now, so that its slot moves under load."""

    def lengths():
        logs = [(each, key) for each in cluster.servers for key in each.client().scan_iter("ct:*:l:*", count=5000)]
        return {key: server.client().llen(key) for server, key in logs}

    before = lengths()
    grown = wait_until(
        lambda: {key: n - before.get(key, 0) for key, n in lengths().items() if n != before.get(key)}, "a move"
    )
    return max(grown, key=grown.get)
