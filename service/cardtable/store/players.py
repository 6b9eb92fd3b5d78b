"""What outlives a table: each player's profile and results, and the leaderboards. The rules of `interfaces` hold."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

HANDLE_BYTES = 8


class ResultRow(NamedTuple):
    table_id: str
    time: int
    body: bytes


class ProfileChange(NamedTuple):
    """One change to one player's profile and results, written whole or not at all."""

    player_id: str
    expected: bytes
    """The profile that was read. Empty if there must be none yet."""
    profile: bytes
    """Empty removes the player, with all their results."""
    due: int = 0
    """When the player next needs tidying. Replaces any lease."""
    add: Sequence[ResultRow] = ()
    remove: Sequence[str] = ()
    """The table ids of results."""


class Players(Protocol):
    """A profile is found by its player's id, or by a handle: random bytes that stand for the player everywhere else."""

    async def commit(self, change: ProfileChange) -> bool:
        """False, with no change, if the profile is not the one expected."""

    async def load(self, player_id: str, table_id: str) -> tuple[bytes, bytes]:
        """The profile and the result of one table, as they were at one instant. What is not there is empty."""

    async def profiles(self, player_ids: Sequence[str]) -> list[bytes]:
        """Empty for a player who has none."""

    async def newest(self, player_id: str, limit: int, before: tuple[str, int] | None = None) -> list[ResultRow]:
        """By time and then table id, both descending, from just after `before`. Costs by the page."""

    async def oldest(self, player_id: str, limit: int) -> list[tuple[str, int]]:
        """(table id, time) from the other end, ascending."""

    async def set_owner(self, handle: bytes, player_id: str) -> None:
        """An empty id removes the handle."""

    async def owners(self, handles: Sequence[bytes]) -> list[str]:
        """Empty for a handle that stands for nobody."""

    async def claim(self, now: int, lease_until: int, limit: int) -> list[str]:
        """Ids of players who are due for tidying, leased as in `DueQueue.claim`."""


class Place(NamedTuple):
    """Places are ordered as these tuples are, the greatest first."""

    rating: int
    """From 0 to 100,000."""
    handle: bytes


class Leaderboards(Protocol):
    """One for each game. No call walks through the players who rank above a place."""

    async def put(self, game: str, handle: bytes, rating: int | None) -> None:
        """None takes the player off."""

    async def below(self, game: str, place: Place | None, limit: int) -> list[Place]:
        """The places that follow this one, or else the top ones."""

    async def above(self, game: str, place: Place, limit: int) -> list[Place]:
        """The places that precede this one, nearest first."""

    async def count(self, game: str, rating: int) -> tuple[int, int]:
        """How many players have a higher rating, and how many have this one."""
