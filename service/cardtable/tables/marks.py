"""What stands for a player where their id must not: in indexes and leases, and after their erasure."""

from collections.abc import Set
from functools import lru_cache
from hashlib import blake2b

from cardtable.store import MentionChange

ERASED = "erased:"
"""Begins the id that takes an erased player's place at a table. No caller can have such an id."""


@lru_cache(16384)
def mark(player_id: str) -> str:
    return blake2b(player_id.encode(), digest_size=8).hexdigest()


def speaker_mark(player_id: str) -> str:
    """A table's chat changes apart from the table, so it has entries of its own in the index."""
    return mark(f"spoke {player_id}")


def difference(before: Set[str], after: Set[str]) -> MentionChange:
    return MentionChange(sorted(after - before), sorted(before - after))
