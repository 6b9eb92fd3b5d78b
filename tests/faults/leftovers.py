"""What a store still holds when everything in it has expired."""

import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.faults.checker import LEFT_OVER, Finding
from tests.faults.deployment import SqliteFile

LATER_SECONDS = 400 * 24 * 3600
"""Past every default retention."""
PATIENCE_SECONDS = 60
STAYING_ROWS = {"uptime", "wakeups", "sqlite_sequence"}
STAYING_VALUES = {"secret", "secret-cutoff", "opaque-id-key", "mentions-complete"}
STAYING_KEYS = {"uptime", *(f"{kind}:{name}" for kind in "vk" for name in STAYING_VALUES)}


def check_leftovers(deployment):
    """Replaces the nodes by one in the far future, and waits for as long as that finds things to remove."""
    for node in deployment.services + deployment.gateways:
        node.kill()
    node = deployment.services[0]
    node.command = [sys.executable, str(Path(__file__).with_name("ahead.py")), str(LATER_SECONDS)]
    node.start()
    count = _rows if isinstance(deployment.store, SqliteFile) else _keys
    left, since = None, 0
    while (now := count(deployment)) and (now != left or time.monotonic() < since + PATIENCE_SECONDS):
        if now != left:
            left, since = now, time.monotonic()
        time.sleep(1)
    return [Finding(LEFT_OVER, kind, f"{count} are still stored") for kind, count in now.items()]


def _rows(deployment):
    with closing(sqlite3.connect(deployment.store.path, timeout=30)) as db:
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        found = Counter(name for (name,) in db.execute("SELECT name FROM shared") if name not in STAYING_VALUES)
        for name in set(names) - STAYING_ROWS - {"shared"}:
            (found[name],) = db.execute(f"SELECT count(*) FROM {name}").fetchone()
        return +found


def _keys(deployment):
    found = Counter()
    for client in (server.client() for server in deployment.redis_servers if server.is_primary):
        for key in client.scan_iter(count=5000):
            name = key.decode().split(":", 2)[2]
            kind = name.partition(":")[0]
            if kind == "expiries":  # these go by Redis's own clock, so they are made due
                client.zunionstore(key, {key: 0})
            if name not in STAYING_KEYS and not (kind in ("c", "probe") and client.ttl(key) != -1):
                found[name if kind in ("v", "k") else kind] += 1
    return found
