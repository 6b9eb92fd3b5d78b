"""Where tables wait in the lobby. A queue is the entries that begin alike, so its head is the table that is oldest.

| Tables | Their entries begin with |
|---|---|
| From CreateTable, at an everyday pace | `RULES/` |
| From CreateTable, at another | `RULES-PACE/` |
| From FindTable | `RULES-PACE-seekers/` |
| From FindTable, in a pool | `~RULES-PACE-POOL/`, which sorts after all that is listed |
"""

from hashlib import sha256

from cardtable.tables.setup import SLOW_MS

EVERYDAY_PACES_MS = range(10_000, SLOW_MS + 1)
"""What a seeker who names no pace can be taken to agree to."""
UNLISTED = "~"


def public_queue(rules_prefix: str, pace_ms: int) -> str:
    return rules_prefix if pace_ms in EVERYDAY_PACES_MS else f"{rules_prefix[:-1]}-{pace_ms}/"


def seekers_queue(rules_prefix: str, pace_ms: int, pool: str) -> str:
    terms = f"{rules_prefix[:-1]}-{pace_ms}"
    return f"{UNLISTED}{terms}-{sha256(pool.encode()).hexdigest()[:24]}/" if pool else f"{terms}-seekers/"


def table_of(entry: str) -> str:
    return entry.rpartition("/")[2]


def created_at(entry: str) -> int:
    return int(entry.split("/")[-2])
