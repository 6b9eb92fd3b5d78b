"""The lists that the store keeps for players and operators. That of all a player's tables is named by their id.

Tables that were listed in format 1 may be missing from all but that one and `counted`, so a reader must allow for that.
"""

from collections.abc import Iterable
from hashlib import sha256

from cardtable.tables.table import Table

ALL, ALL_UNFINISHED = "all/tables", "all/unfinished"
MANY_LABELS = "all/label/many"
"""Stands in for the labels' own lists if a table has more than `_LABELS_LISTED`, since each list costs a write."""
_LABELS_LISTED = 8


def counted(player_id: str) -> str:
    """The unfinished tables that count towards the player's limit."""
    return f"open/{player_id}"


def finished(player_id: str) -> str:
    return f"finished/{player_id}"


def unfinished(player_id: str) -> str:
    return f"unfinished/{player_id}"


def rematched(player_id: str) -> str:
    """The finished tables that have a rematch, by when that was made. On the other lists they keep their place."""
    return f"rematched/{player_id}"


def of_game(player_id: str, game: str) -> str:
    return f"game/{game}/{player_id}"


def of_player(player_id: str, games: Iterable[str]) -> list[str]:
    """Every list that is named after a player."""
    own = (name(player_id) for name in (counted, finished, unfinished, rematched))
    return [player_id, *own, *(of_game(player_id, game) for game in games)]


def all_of_game(game: str) -> str:
    return f"all/game/{game}"


def labelled(label: str) -> str:
    """The tables with a label, given as `KEY=VALUE`. It is hashed, since it may be long, or hold a player's id."""
    return f"all/label/{sha256(label.encode()).hexdigest()[:16]}"


def of_table(table: Table | None) -> set[str]:
    """Every list that a table belongs on."""
    if table is None or not table.version:
        return set()
    people, stored = table.setup.people, table.setup.stored
    names = {*people, *(of_game(player_id, stored.game) for player_id in people)}
    by_label = (labelled(f"{key}={value}") for key, value in stored.labels.items())
    names.update((ALL, all_of_game(stored.game)), by_label if len(stored.labels) <= _LABELS_LISTED else [MANY_LABELS])
    if not table.finished:
        return names.union([ALL_UNFINISHED], map(unfinished, people), map(counted, stored.counted_for))
    return names.union(map(finished, people), map(rematched, people) if stored.next_table_id else ())
