"""Where tables wait in the lobby. A queue is the entries that begin alike, so its head is the table that is oldest.

| Tables | Their entries begin with |
|---|---|
| From CreateTable, at an everyday pace | `RULES/` |
| From CreateTable, at another | `RULES-PACE/` |
| From FindTable | `RULES-PACE-seekers/` |
| From FindTable, in a pool | `~RULES-PACE-POOL/`, which sorts after all that is listed |
| From FindTable, rated | `~RULES-PACE-POOL-rated/`, and then `RATING/` |
"""

from hashlib import sha256

from cardtable.tables.setup import SLOW_MS

EVERYDAY_PACES_MS = range(10_000, SLOW_MS + 1)
"""What a seeker who names no pace can be taken to agree to."""
UNLISTED = "~"


def public_queue(rules_prefix: str, pace_ms: int) -> str:
    return rules_prefix if pace_ms in EVERYDAY_PACES_MS else f"{rules_prefix[:-1]}-{pace_ms}/"


def seekers_queue(rules_prefix: str, pace_ms: int, pool: str, rated: bool) -> str:
    terms = f"{rules_prefix[:-1]}-{pace_ms}"
    if not (pool or rated):
        return f"{terms}-seekers/"
    return f"{UNLISTED}{terms}-{sha256(pool.encode()).hexdigest()[:24]}{'-rated' if rated else ''}/"


def at_rating(queue: str, rating: int) -> str:
    return f"{queue}{rating:05}/"


# Reading an entry, which ends with CREATED/ID


def table_of(entry: str) -> str:
    return entry.rpartition("/")[2]


def created_at(entry: str) -> int:
    return int(entry.split("/")[-2])


def place_in_line(entry: str) -> tuple[int, str]:
    return created_at(entry), table_of(entry)


def rating(rated_entry: str) -> int:
    return int(rated_entry.split("/")[-3])


def rated_queue(rated_entry: str) -> str:
    return rated_entry.rsplit("/", 3)[0] + "/"
