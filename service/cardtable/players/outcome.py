"""All that results need of a finished table. It travels in the outbox, since the table may be gone when it is read."""

from collections.abc import Container

import msgspec
from msgspec.structs import replace

from cardtable.engine.tabletop import ranks_of
from cardtable.players.model import Finish
from cardtable.tables.marks import ERASED
from cardtable.tables.setup import Setup
from cardtable.v1 import views_pb2 as pb

_NEVER_RATED = (pb.END_REASON_ABANDONED, pb.END_REASON_RULES_FAILED, pb.END_REASON_ENDED_BY_HOST)


class Person(msgspec.Struct, frozen=True):
    seat: int
    player_id: str
    name: str
    no_gain: bool = False


class Outcome(msgspec.Struct, frozen=True):
    table_id: str
    time: int
    game: str
    reason: int
    practice: bool
    finishes: list[Finish]
    people: list[Person]
    """Those who agreed to the table, and have not been erased."""
    luck: float | None
    """The game's `luck`, if this table changes ratings."""
    deserters: list[int]
    """The seats that left a rated table, however that ended."""

    def without(self, player_ids: Container[str]) -> "Outcome":
        return replace(self, people=[person for person in self.people if person.player_id not in player_ids])


def outcome_of(setup: Setup, now: int) -> Outcome:
    stored, result = setup.stored, setup.stored.result
    standings = sorted(result.ranking, key=lambda standing: standing.seat)
    deserters = list(stored.leavers) if setup.rated else []
    rated = setup.rated and result.reason not in _NEVER_RATED
    ranks = [standing.rank for standing in standings]
    if rated:
        ranks = _with_last(ranks, deserters)
    finishes = [
        Finish(
            rank=ranks[number],
            score=standings[number].score,
            won=number in result.winners and number not in deserters,
            left=number in stored.leavers,
            team=stored.teams.get(number),
            bot_level=seat.bot_level,
            aliased=seat.player_id in stored.aliases,
        )
        for number, seat in enumerate(stored.seats)
    ]
    agreed = ((number, seat) for number, seat in enumerate(stored.seats) if seat.player_id and not seat.unconfirmed)
    people = [Person(number, seat.player_id, seat.display_name, number in stored.no_gain) for number, seat in agreed]
    people = [person for person in people if not person.player_id.startswith(ERASED)]
    luck = setup.rules.luck if rated else None
    return Outcome(
        setup.id, now, stored.game, result.reason, stored.HasField("practice"), finishes, people, luck, deserters
    )


def _with_last(ranks: list[int], last: list[int]) -> list[int]:
    """The ranks, with these seats sharing the place behind all others."""
    return ranks_of([len(ranks) + 1 if seat in last else rank for seat, rank in enumerate(ranks)])
