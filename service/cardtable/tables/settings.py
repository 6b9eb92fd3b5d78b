"""What an operator can set about tables."""

from dataclasses import dataclass

DAY = 24 * 3600
LONGEST_TIMEOUT = 7 * DAY
PACKED_AFTER_MS = 3600_000
"""How long a finished table keeps its log and its request ids."""


@dataclass(frozen=True)
class TableSettings:
    idle_ttl: float = 14 * DAY
    """Seconds from a person's last action until an unfinished table ends as abandoned."""
    finished_ttl: float = 60 * DAY
    result_ttl: float = 365 * DAY
    max_open_tables: int = 1000
    """For each player. A backend has no limit."""
