"""The Redis store: a single server, a Sentinel group or a Cluster."""

from cardtable.store.redis.settings import SCHEMES, parse_url
from cardtable.store.redis.store import RedisStore

__all__ = ["SCHEMES", "RedisStore", "parse_url"]
