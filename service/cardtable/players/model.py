"""What is stored of a player, as MessagePack arrays: a new field goes last, and has a default.

A player's id and name lie in their own profile alone, though a linked guest and their user name each other. Others'
results and the leaderboards hold a handle, which is random, so erasing or linking a player touches nobody else's data.
"""

import math
from collections.abc import Mapping

import msgspec

from cardtable.players.ratings import Rating
from cardtable.tables.settings import DAY

DAY_MS = DAY * 1000
DESERTIONS_KEPT = 10
DESERTION_MS = 7 * DAY_MS
"""How long a desertion is held against a player."""
OPPONENTS_KEPT = 48
MEETING_HALF_LIFE_MS = 7 * DAY_MS


class Totals(msgspec.Struct, array_like=True):
    """Of one game."""

    played: int = 0
    won: int = 0
    rating: Rating | None = None


class Profile(msgspec.Struct, array_like=True):
    handles: list[bytes]
    """The first is the one in use. Any others came with a profile that was merged into this one."""
    tidy_at: int
    name: str = ""
    games: dict[str, Totals] = {}
    results_kept: int = 0
    dropped_until: int = 0
    """The time of the newest result that was dropped. An earlier table can't be told from one that was counted."""
    desertions: list[int] = []
    """When the rated games that the player left ended, oldest first."""
    meetings: dict[bytes, float] = {}
    """Rated games against each recent opponent, faded to `met_at`. The opponent who was met last comes last."""
    met_at: int = 0
    linked_to: str = ""
    """Of a guest: the user who took them over. Such a profile counts no more results, and is emptied when merged."""
    guests: list[str] = []
    """Of a user: the guests whom they took over, or began to. The guest's own `linked_to` decides."""
    linked_at: int = 0
    """When the last of those came."""
    no_gain: list[str] = []
    """Of a linked guest: the games in which their user had a settled rating, which the guest's tables can't raise."""

    @property
    def handle(self) -> bytes:
        return self.handles[0]

    @property
    def rated_games(self) -> list[str]:
        return [game for game, totals in self.games.items() if totals.rating]

    def rating(self, game: str) -> Rating:
        """A newcomer's, if the player has none."""
        return (game in self.games and self.games[game].rating) or Rating()

    def recent_desertions(self, now: int) -> list[int]:
        return [time for time in self.desertions if time > now - DESERTION_MS]

    def desert(self, time: int) -> None:
        self.desertions = sorted([*self.recent_desertions(time), time])[-DESERTIONS_KEPT:]

    def meet(self, opponents: list[bytes], time: int) -> list[float]:
        """Note a rated game. Returns how often each of its opponents had been met before."""
        earlier = [self.meetings.get(handle, 0) * _fading(self.met_at, time) for handle in opponents]
        self.add_meetings(dict.fromkeys(opponents, 1), time)
        return earlier

    def add_meetings(self, counts: Mapping[bytes, float], time: int) -> None:
        meetings = {handle: count * _fading(self.met_at, time) for handle, count in self.meetings.items()}
        for handle, count in counts.items():
            meetings[handle] = meetings.pop(handle, 0) + count * _fading(time, self.met_at)
        self.meetings, self.met_at = dict(list(meetings.items())[-OPPONENTS_KEPT:]), max(time, self.met_at)


def _fading(since: int, until: int) -> float:
    return math.exp2(-max(until - since, 0) / MEETING_HALF_LIFE_MS)


class Finish(msgspec.Struct, frozen=True, array_like=True):
    """How one seat finished."""

    rank: int
    score: int
    won: bool
    left: bool
    team: int | None
    bot_level: int
    aliased: bool
    """Other players saw this person under an id made for the table, so they must not learn the usual one."""


class Result(msgspec.Struct, frozen=True, array_like=True):
    """One table, as one of its players keeps it."""

    game: str
    reason: int
    practice: bool
    seat: int
    finishes: list[Finish]
    handles: list[bytes]
    """For each seat. Empty for a bot, and for a person who never agreed to the table."""
    ratings: tuple[Rating, Rating] | None = None
    """The player's own, before and after a rated game."""


encode = msgspec.msgpack.Encoder().encode
decode_profile = msgspec.msgpack.Decoder(Profile).decode
decode_result = msgspec.msgpack.Decoder(Result).decode
