"""Who may seek a rated game, and at which tables.

A rated table stands in its queue under the rating of the seeker who made it. Whoever is within its range joins it
rather than make another, so a queue has about one table for each `FIRST_RANGE` points, however many people seek.
"""

from math import ceil

from cardtable.lobby import queues
from cardtable.players.profiles import Reputation
from cardtable.store import Lobby
from cardtable.tables.reasons import DESERTED_TOO_OFTEN

FIRST_RANGE = 100
"""How far from a new table's rating a seeker's may be. The range grows by as much in each `widening_ms`."""
MOST_TABLES = 100
FREE_DESERTIONS = 2
FIRST_WAIT_MS = 600_000


def widening_ms(pace_ms: int) -> int:
    """Ten seconds in a live game, and four hours at a move a day."""
    return max(pace_ms // 6, 10_000)


async def tables_in_range(lobby: Lobby, queue: str, rating: int, pace_ms: int, now: int) -> list[str]:
    """The entries of the tables whose range holds this rating, the nearest first."""

    def distance(entry: str) -> int:
        return abs(queues.rating(entry) - rating)

    def reach(entry: str) -> float:
        return FIRST_RANGE * (1 + max(now - queues.created_at(entry), 0) / widening_ms(pace_ms))

    entries = await lobby.page(queue, "", MOST_TABLES)
    return sorted((entry for entry in entries if distance(entry) <= reach(entry)), key=distance)


def check_desertions(reputation: Reputation, now: int) -> None:
    """Each recent desertion past the free ones doubles the wait, which runs from the end of that game."""
    if (punished := len(reputation.desertions) - FREE_DESERTIONS) > 0:
        wait_ms = reputation.desertions[-1] + FIRST_WAIT_MS * 2 ** (punished - 1) - now
        if wait_ms > 0:
            raise DESERTED_TOO_OFTEN(minutes=ceil(wait_ms / 60_000), retry_after=ceil(wait_ms / 1000))
