"""All the bytes of a store, as someone who got hold of its files would search them."""

import subprocess
from pathlib import Path

import redis

from tests.support.processes import HOST


def raw_bytes(url):
    """An SQLite file with its write-ahead log, or an uncompressed snapshot of each Redis behind the URL."""
    if url.startswith("sqlite:///"):
        path = Path(url.removeprefix("sqlite:///"))
        # Another process reads them, since closing the file here would drop a node's locks on it.
        return subprocess.run(["cat", *path.parent.glob(f"{path.name}*")], capture_output=True, check=True).stdout
    with redis.Redis(HOST, int(url.rpartition(":")[2].partition("/")[0])) as first:
        clustered = first.info("cluster")["cluster_enabled"]
        addresses = first.cluster("nodes") if clustered else [url]
    return b"".join(_snapshot(int(address.rpartition(":")[2])) for address in addresses)


def _snapshot(port):
    with redis.Redis(HOST, port) as server:
        server.config_set("rdbcompression", "no")
        server.save()
        return Path(server.config_get("dir")["dir"], "dump.rdb").read_bytes()


def found(url, *texts):
    dump = raw_bytes(url)
    return {text for text in texts if text.encode() in dump}
