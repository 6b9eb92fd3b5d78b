"""All the bytes of a store, as someone who got hold of its files would search them."""

import re
import subprocess
import zlib
from contextlib import suppress
from pathlib import Path

import redis

from cardtable.tables.packed import DICTIONARY
from tests.support.ports import HOST


def raw_bytes(url):
    """The store's files, and then every packed table in them inflated, also one that lies in freed space."""
    dump = _files(url)
    return b"".join([dump, *_inflated(dump)])


def _inflated(dump):
    """A packed table names people only in its first stream, whose header has the dictionary's checksum."""
    for found in re.finditer(b"x." + re.escape(zlib.adler32(DICTIONARY).to_bytes(4)), dump, re.DOTALL):
        stream = zlib.decompressobj(zdict=DICTIONARY)
        with suppress(zlib.error):  # a byte at a time, to get all that is left of one that was partly overwritten
            for at in range(found.start(), len(dump)):
                yield stream.decompress(dump[at : at + 1])
                if stream.eof:
                    break


def _files(url):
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
