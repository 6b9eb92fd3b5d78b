"""Real Redis servers on free loopback ports: one alone, a Sentinel group, and a Cluster."""

import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import redis

from tests.support.ports import free_port
from tests.support.processes import LOOPBACK, Running, Server

SLOTS = 16384
PRIMARIES = 3
TOOLS = Path(__file__).parents[2] / ".tools" / "redis" / "bin"


@cache
def redis_binary():
    chosen = os.environ.get("CARDTABLE_TEST_REDIS")
    for name in [chosen] if chosen else ["redis-server", "valkey-server", TOOLS / "redis-server"]:
        if (found := shutil.which(name)) and _major_version(found) >= 7:
            return found
    raise RuntimeError("The tests need Redis 7 or later. Run scripts/get-redis.sh, or set CARDTABLE_TEST_REDIS.")


def _major_version(binary):
    return int(re.search(rb" v=(\d+)", subprocess.check_output([binary, "--version"]))[1])


def wait_until(condition, what, seconds=60):
    """Poll until `condition` gives something true, and return that. An error from Redis means "not yet"."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(redis.RedisError):
            if result := condition():
                return result
        time.sleep(0.02)
    raise TimeoutError(f"Waited {seconds} s for {what}")


class RedisServer(Server):
    """`config_args` are the server's own, such as "--appendonly", "yes". A restart keeps the port and the folder.

    It has an append-only file unless `config_args` say otherwise, since the service refuses a Redis that keeps nothing.
    With `tls`, a self-signed certificate and its key, it speaks nothing but TLS.
    """

    def __init__(self, folder, *config_args, machine=LOOPBACK, tls=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.config_args = [str(arg) for arg in config_args]
        self.machine, self.host, self.port, self._tls = machine, machine.host, free_port(), tls
        self.address = f"{self.host}:{self.port}"
        self.url = f"redis://{self.address}"
        self._client = None

    def client(self):
        """A blocking redis-py client that never retries."""
        if self._client is None:
            settings = dict(zip(self.config_args, self.config_args[1:], strict=False))
            access = {"password": settings.get("--requirepass")}
            if self._tls:
                access |= {"ssl": True, "ssl_ca_certs": self._tls[0]}
            self._client = redis.Redis(self.host, self.port, retry=None, socket_timeout=10, protocol=2, **access)
        return self._client

    @property
    def is_primary(self):
        return self.client().info("replication")["role"] == "master"

    def start(self):
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(
                [*self.machine.prefix, *self._command()], cwd=self.folder, stdout=log, stderr=log
            )
        wait_until(self._answers, f"Redis on port {self.port}")

    def _command(self):
        settings = {
            "bind": self.host,
            "port": self.port,
            "save": "",
            "appendonly": "yes",
            "repl-diskless-sync-delay": 0,
        }
        if self.machine != LOOPBACK:
            settings["protected-mode"] = "no"
        if self._tls:
            cert, key = self._tls
            settings |= {"port": 0, "tls-port": self.port, "tls-cert-file": cert, "tls-key-file": key}
            settings |= {"tls-ca-cert-file": cert, "tls-auth-clients": "no"}
            settings |= {"tls-cluster": "yes", "tls-replication": "yes"}
        words = (word for name, value in settings.items() for word in (f"--{name}", str(value)))
        return [redis_binary(), *words, *self.config_args]

    def _answers(self):
        if not self.running:
            raise RuntimeError(f"Redis did not start:\n{(self.folder / 'server.log').read_text()[-2000:]}")
        return self.client().ping()

    def stop(self, how=signal.SIGTERM):
        if self._client is not None:
            self._client.close()
            self._client = None
        return super().stop(how)


class Sentinel(RedisServer):
    def __init__(self, folder, *config_lines, machine=LOOPBACK):
        super().__init__(folder, machine=machine)
        lines = [f"bind {self.host}", f"port {self.port}", *config_lines, ""]
        (self.folder / "sentinel.conf").write_text("\n".join(lines))

    def _command(self):
        return [redis_binary(), str(self.folder / "sentinel.conf"), "--sentinel"]


class SentinelGroup(Running):
    """A primary and its replica (`servers`), watched by `sentinels`. The URL names only the first, `sentinel`.

    The first primary and the last of several Sentinels run on the machine `far`, and the rest on `near`.
    """

    NAME = "cardtable"

    def __init__(self, folder, *config_args, down_after_ms=2000, sentinels=1, near=LOOPBACK, far=LOOPBACK):
        folder = Path(folder)
        first = RedisServer(folder / "server-0", *config_args, machine=far)
        second = RedisServer(folder / "server-1", *config_args, "--replicaof", first.host, first.port, machine=near)
        self.servers = [first, second]
        config = [
            f"sentinel monitor {self.NAME} {first.host} {first.port} {sentinels // 2 + 1}",
            f"sentinel down-after-milliseconds {self.NAME} {down_after_ms}",
            f"sentinel failover-timeout {self.NAME} 5000",
        ]
        machines = [near] * (sentinels - 1) + [far if sentinels > 1 else near]
        self.sentinels = [Sentinel(folder / f"sentinel-{n}", *config, machine=each) for n, each in enumerate(machines)]
        self.sentinel = self.sentinels[0]
        self.url = f"redis+sentinel://{self.sentinel.address}/{self.NAME}"

    def start(self):
        for server in self.servers:
            server.start()
        wait_until(lambda: _caught_up(self.servers[0], 1), "the replica to catch up")
        for sentinel in self.sentinels:
            sentinel.start()
            # Sentinel's own pace would make each failover take twenty seconds. But after four publish periods a
            # Sentinel undoes a promotion that it has not heard of, and the leader takes a second to announce one.
            pace = ["info-period", 200, "ping-period", 500, "publish-period", 1000 if self.sentinels[1:] else 200]
            sentinel.client().execute_command("SENTINEL", "DEBUG", *pace)
        others = len(self.sentinels) - 1
        wait_until(lambda: len(self.sentinel.client().sentinel_sentinels(self.NAME)) == others, "the Sentinels to meet")
        self.settle()

    def kill(self):
        for server in [*self.sentinels, *self.servers]:
            server.kill()

    @property
    def primary(self):
        _, port = self.sentinel.client().execute_command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self.NAME)
        return next(server for server in self.servers if server.port == int(port))

    def settle(self):
        """Wait until every running server follows the primary, and every running Sentinel knows that."""

        def followers_seen_by(sentinel):
            known, sound = sentinel.client().sentinel_slaves(self.NAME), ("slave", "ok", self.primary.port)
            return sum((each["flags"], each["master-link-status"], each["master-port"]) == sound for each in known)

        def is_settled():
            seen = [followers_seen_by(each) for each in self.sentinels if each.running]
            return min(*seen, _caught_up(self.primary, replicas)) >= replicas

        replicas = sum(server.running for server in self.servers) - 1
        wait_until(is_settled, "the replicas to catch up, and Sentinel to see them")

    def fail_over(self):
        """Have Sentinel promote a replica and demote the primary. Returns the new primary."""
        old, client = self.primary, self.sentinel.client()

        def is_replaced():
            state = client.sentinel_master(self.NAME)
            if state["port"] == old.port and "failover_in_progress" not in state["flags"]:
                client.sentinel_failover(self.NAME)  # Again, if Sentinel has given one up.
            return state["port"] != old.port

        wait_until(is_replaced, "a new primary")
        self.settle()
        return self.primary


class RedisCluster(Running):
    """Primaries (`servers`) that share the slots evenly, and with `replicated` a replica of each (`replicas`).

    The last primary runs on the machine `far`, and the rest on `near`.
    """

    def __init__(
        self, folder, *config_args, replicated=False, primaries=PRIMARIES, near=LOOPBACK, far=LOOPBACK, tls=None
    ):
        def node(name, machine=near):
            cluster = ["--cluster-enabled", "yes", "--cluster-port", free_port(), "--cluster-node-timeout", 3000]
            cluster += ["--cluster-require-full-coverage", "no", "--cluster-allow-replica-migration", "no"]
            return RedisServer(Path(folder) / name, *cluster, *config_args, machine=machine, tls=tls)

        self.servers = [node(f"primary-{n}", far if n == primaries - 1 else near) for n in range(primaries)]
        self.replicas = [node(f"replica-{n}") for n in range(primaries if replicated else 0)]
        seeds = ",".join(server.address for server in self.servers)
        self.url = f"rediss+cluster://{seeds}?ssl_ca_certs={tls[0]}" if tls else f"redis+cluster://{seeds}"

    def start(self):
        nodes = self.servers + self.replicas
        for epoch, node in enumerate(nodes, 1):
            node.start()
            _cluster(node, "SET-CONFIG-EPOCH", epoch)
        for n, server in enumerate(self.servers):
            _cluster(server, "ADDSLOTSRANGE", n * SLOTS // len(self.servers), (n + 1) * SLOTS // len(self.servers) - 1)
        for n, node in enumerate(nodes):
            for other in nodes[:n]:
                _cluster(
                    node, "MEET", other.host, other.port, other.client().config_get("cluster-port")["cluster-port"]
                )
        self._wait_until_whole()
        for replica, server in zip(self.replicas, self.servers, strict=False):
            wait_until(lambda r=replica, s=server: _cluster(r, "REPLICATE", _cluster(s, "MYID")), "a replica")
        self.settle()

    def kill(self):
        for server in self.servers + self.replicas:
            server.kill()

    def settle(self):
        """Wait until every slot is served and every replica has caught up. After a failover, the two trade places."""
        for shard in range(len(self.replicas)):
            wait_until(partial(self._is_paired, shard), "a primary and a replica that has caught up")
        self._wait_until_whole()

    def fail_over(self, shard):
        """A planned failover. Redis gives one up after five seconds, so it is asked for until it has happened."""
        replica = self.replicas[shard]
        for _ in range(10):
            with suppress(redis.RedisError, TimeoutError):
                _cluster(replica, "FAILOVER")
                wait_until(lambda: replica.is_primary, "a failover", seconds=6)
            if replica.is_primary:
                return self.settle()
        raise TimeoutError("The replica was never promoted")

    def _is_paired(self, shard):
        if self.replicas[shard].is_primary and not self.servers[shard].is_primary:
            self.servers[shard], self.replicas[shard] = self.replicas[shard], self.servers[shard]
        link = self.replicas[shard].client().info("replication").get("master_link_status")
        return link == "up" and _caught_up(self.servers[shard], 1)

    def _wait_until_whole(self):
        nodes = self.servers + self.replicas
        whole = {b"cluster_state:ok", b"cluster_slots_ok:%d" % SLOTS}
        wait_until(lambda: all(whole <= set(_cluster(node, "INFO").split()) for node in nodes), "a whole cluster")

    def slot_of(self, key):
        return _cluster(self.servers[0], "KEYSLOT", key)

    def owner(self, slot):
        port = next(row[2][1] for row in _cluster(self.servers[0], "SLOTS") if row[0] <= slot <= row[1])
        return next(server for server in self.servers + self.replicas if server.port == port)

    def move_slot(self, slot, midway=lambda: None):
        """Move a slot to the next primary. `midway` is called when the keys have moved and the slot has not."""
        source = self.owner(slot)
        target = self.servers[(self.servers.index(source) + 1) % len(self.servers)]
        target_id = _cluster(target, "MYID")
        _cluster(target, "SETSLOT", slot, "IMPORTING", _cluster(source, "MYID"))
        _cluster(source, "SETSLOT", slot, "MIGRATING", target_id)
        while keys := _cluster(source, "GETKEYSINSLOT", slot, 100):
            source.client().migrate(target.host, target.port, keys, 0, 10_000)
        midway()
        for server in [target, *(server for server in self.servers if server is not target)]:
            _cluster(server, "SETSLOT", slot, "NODE", target_id)
        return target


def _caught_up(primary, count):
    """How many replicas confirm a write, of `count` that are waited for."""
    pipeline = primary.client().pipeline(transaction=False)
    return pipeline.function_flush().wait(count, 200).execute()[1]  # A write that needs no key, and so no slot.


def _cluster(server, *arguments):
    return server.client().execute_command("CLUSTER", *arguments)
