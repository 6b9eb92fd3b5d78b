"""Counts each finished table once for each of its players.

Players lie in different places of the store, so each gets a commit of their own. That holds the result together with
the totals and the rating that it changes, and so a result that is there shows that the table was counted.
"""

import asyncio
from collections.abc import Sequence

from cardtable.players.merging import merge
from cardtable.players.model import DAY_MS, Profile, Result, Totals, encode
from cardtable.players.outcome import Outcome, Person, outcome_of
from cardtable.players.profiles import Loaded, Profiles
from cardtable.players.ratings import Entrant, Rating, rate
from cardtable.players.retention import Retention
from cardtable.players.tombstones import Tombstones
from cardtable.runtime.clock import Clock
from cardtable.runtime.tasks import Tasks
from cardtable.store import Outbox, OutboxMessage
from cardtable.store.players import ResultRow
from cardtable.tables.outbox import Consumer
from cardtable.tables.table import Table


class Results(Consumer[Outcome]):
    name = "results"
    message_type = Outcome
    lease_ms = 5000
    at_once = True

    def __init__(
        self,
        profiles: Profiles,
        retention: Retention,
        tombstones: Tombstones,
        outbox: Outbox,
        tasks: Tasks,
        clock: Clock,
    ) -> None:
        super().__init__(outbox, clock)
        self._profiles = profiles
        self._retention = retention
        self._tombstones = tombstones
        self._tasks = tasks

    def messages(self, before: Table, table: Table | None, now: int) -> Sequence[Outcome]:
        if table is None or table.setup is before.setup or before.finished or not (table.finished and table.dealt):
            return ()
        outcome = outcome_of(table.setup, now)
        return [outcome] if outcome.people else ()

    async def committed(self, stored: OutboxMessage) -> None:
        """The last move is answered without waiting for this."""
        self._tasks.spawn(super().committed(stored))

    async def handle(self, message: Outcome) -> None:
        """An erasure places its tombstone and then removes the profile, so looking before and after misses none."""
        message = message.without(await self._tombstones.among([p.player_id for p in message.people], message.time))
        enrolled = await asyncio.gather(*(self._enrol(person, message) for person in message.people))
        await self._count_all(enrolled, message)
        profiles = {loaded.player_id: loaded.profile for _, loaded in enrolled}
        for player_id in await self._tombstones.among(list(profiles), message.time):
            await self._profiles.erase(player_id, profiles[player_id].handles)

    async def _count_all(self, enrolled: list[tuple[Person, Loaded]], message: Outcome) -> None:
        by_seat = {person.seat: loaded.profile.handle for person, loaded in enrolled}
        handles = [by_seat.get(seat, b"") for seat in range(len(message.finishes))]
        known = {person.seat: _rating_before(loaded, message.game) for person, loaded in enrolled}
        ratings = [known.get(seat, Rating()) for seat in range(len(message.finishes))]
        # A linked guest comes last: if their user sat here too, the user's own seat is the one that counts.
        own = [each for each in enrolled if each[0] in message.people]
        linked = [each for each in enrolled if each[0] not in message.people]
        for group in own, linked:
            await asyncio.gather(*(self._count(loaded, person, message, handles, ratings) for person, loaded in group))

    async def _enrol(self, person: Person, outcome: Outcome) -> tuple[Person, Loaded]:
        """Whose result this is: the person, or the user who has taken them over since.

        Their profile is stored and its handle published, since the others' results will refer to that.
        """
        loaded = await self._profiles.load(person.player_id, outcome.table_id)
        while not loaded.stored:
            loaded.profile.tidy_at += DAY_MS  # it is removed then, if it has still no result
            loaded = await self._profiles.commit(loaded) or await self._profiles.load(
                person.player_id, outcome.table_id
            )
        if user_id := loaded.profile.linked_to:
            await merge(self._profiles, person.player_id)  # first, or a result that the guest has could count again
            no_gain = person.no_gain or outcome.game in loaded.profile.no_gain
            person, loaded = await self._enrol(Person(person.seat, user_id, "", no_gain), outcome)
            # A slow enrolment of the guest may have pointed their handle back at them, after the merge.
            await self._profiles.publish_handles(user_id, loaded.profile)
        elif not loaded.profile.games:
            await self._profiles.publish_handles(person.player_id, loaded.profile)
        return person, loaded

    async def _count(
        self, loaded: Loaded, person: Person, outcome: Outcome, handles: list[bytes], ratings: list[Rating]
    ) -> None:
        """A repeat commits too, with no change: the commit that it found may not have reached the replicas."""
        while True:
            profile, rows = loaded.profile, []
            if loaded.result is None and not self._retention.has_passed(profile, outcome.time):
                self._retention.plan(profile, outcome.time)
                result = _add(profile, person, outcome, handles, ratings)
                rows.append(ResultRow(outcome.table_id, outcome.time, encode(result)))
            elif loaded.result and loaded.result.seat != person.seat and person.seat in outcome.deserters:
                profile.desertions = sorted({*profile.desertions, outcome.time})  # from their other seat
            if await self._profiles.commit(loaded, add=rows):
                break
            person, loaded = await self._enrol(person, outcome)
        if outcome.luck:
            await self._profiles.publish_rating(person.player_id, profile, outcome.game)


def _rating_before(loaded: Loaded, game: str) -> Rating:
    """The same after a crash that left the table counted for some of its players."""
    return loaded.result.ratings[0] if loaded.result and loaded.result.ratings else loaded.profile.rating(game)


def _add(profile: Profile, person: Person, outcome: Outcome, handles: list[bytes], ratings: list[Rating]) -> Result:
    """Change a profile by one table. `ratings` has an item for each seat: a newcomer's if its player was erased."""
    seat, change = person.seat, None
    totals = profile.games.setdefault(outcome.game, Totals())
    totals.played += 1
    totals.won += outcome.finishes[seat].won
    profile.name = person.name or profile.name
    if seat in outcome.deserters:
        profile.desert(outcome.time)
    if outcome.luck:
        before = profile.rating(outcome.game)
        entrants = _entrants(outcome, [before if n == seat else rating for n, rating in enumerate(ratings)])
        entrants[seat] = entrants[seat]._replace(no_gain=person.no_gain)
        opponents = [handles[n] for n, entrant in enumerate(entrants) if entrant.side != entrants[seat].side]
        after = rate(entrants, seat, outcome.luck, profile.meet(opponents, outcome.time))
        totals.rating, change = after if after.games else None, (before, after)
    return Result(outcome.game, outcome.reason, outcome.practice, seat, outcome.finishes, handles, change)


def _entrants(outcome: Outcome, ratings: list[Rating]) -> list[Entrant]:
    """A seat without a team is a side by itself."""
    return [
        Entrant(rating, ~seat if finish.team is None else finish.team, finish.rank, finish.won, finish.left)
        for seat, (finish, rating) in enumerate(zip(outcome.finishes, ratings, strict=True))
    ]
