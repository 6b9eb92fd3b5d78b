"""How one rated game changes ratings. OpenSkill does the statistics; the rules of fair play are added here."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from openskill.models import BradleyTerryFull

FIRST_RATING = 1000
FIRST_SIGMA = 200.0
CAUTION = 2
"""The number shown lies this many times the uncertainty below the estimate, so that a lucky start tops no list."""
DRIFT = 3.0
"""OpenSkill's tau: how far skill may change from one game to the next."""
PROVISIONAL_GAMES = 20
REPEAT_WEIGHT = 0.85
"""Each recent game against an opponent multiplies the weight of the next by this."""


class Rating(msgspec.Struct, frozen=True, array_like=True):
    mu: float = FIRST_RATING + CAUTION * FIRST_SIGMA
    """The best estimate of the player's skill."""
    sigma: float = FIRST_SIGMA
    games: int = 0

    @property
    def shown(self) -> int:
        return max(round(self.mu - CAUTION * self.sigma), 0)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Entrant(NamedTuple):
    """One seat of a rated game."""

    rating: Rating
    side: int
    rank: int
    won: bool = False
    left: bool = False
    no_gain: bool = False


def rate(entrants: Sequence[Entrant], seat: int, luck: float, meetings: Sequence[float] = ()) -> Rating:
    """One seat's new rating. `meetings` has, for each opponent, how often the player has met them lately."""
    own = entrants[seat]
    sides: dict[int, list[int]] = {}
    for number, entrant in enumerate(entrants):
        sides.setdefault(entrant.side, []).append(number)
    deserted = {entrant.side for entrant in entrants if entrant.left}
    if own.side in deserted and not own.left:
        return own.rating

    model = BradleyTerryFull(beta=luck, tau=DRIFT, limit_sigma=True, gamma=lambda *_: 1.0)
    teams = [[model.rating(entrants[n].rating.mu, entrants[n].rating.sigma) for n in side] for side in sides.values()]
    last = len(entrants) + 1
    ranks: list[float] = [last if side in deserted else entrants[seats[0]].rank for side, seats in sides.items()]
    rated = model.rate(teams, ranks)[list(sides).index(own.side)][sides[own.side].index(seat)]

    # The model takes each pair of sides for a game of its own, but all of a side's pairs rest on the same cards.
    weight = 3 / (len(sides) + 1)
    if meetings and not own.left:
        weight *= sum(REPEAT_WEIGHT**count for count in meetings) / len(meetings)
    old = own.rating
    new = Rating(old.mu + weight * (rated.mu - old.mu), old.sigma + weight * (rated.sigma - old.sigma), old.games + 1)
    wrong_way = (own.won and new.shown < old.shown) or ((own.left or own.no_gain) and new.shown > old.shown)
    return Rating(old.mu, old.sigma, new.games) if wrong_way else new


def merged(user: Rating, guest: Rating) -> Rating:
    """The mean of the two, weighted by their games, so that neither's losses are shed.

    A settled rating is never raised: its owner could play as one guest after another, and keep only the lucky ones.
    """
    games = user.games + guest.games
    share = guest.games / games
    mean = Rating(user.mu + share * (guest.mu - user.mu), user.sigma + share * (guest.sigma - user.sigma), games)
    return mean if user.provisional or mean.shown < user.shown else Rating(user.mu, user.sigma, games)
