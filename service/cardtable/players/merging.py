"""Moves a linked guest's results, totals and ratings to their user.

The two lie in different places of the store. The guest's profile stopped changing when it was linked, the user's takes
all of it in one commit, and each step after that can be done again.
"""

from cardtable.players.model import Profile, Totals, decode_result
from cardtable.players.profiles import Loaded, Profiles
from cardtable.players.ratings import merged
from cardtable.store.players import ResultRow


async def merge(profiles: Profiles, guest_id: str) -> None:
    """Afterwards the guest's profile says only whose it has become. Does nothing for a guest who is not linked."""
    while (guest := await profiles.load(guest_id)).profile.linked_to and guest.profile.handles:
        own, rows = guest.profile, await profiles.all_results(guest)
        if (user := await _hand_over(profiles, guest, rows)) is None:
            await profiles.remove(guest)
            continue
        await profiles.publish_handles(own.linked_to, user)
        for game in own.rated_games:
            await profiles.publish_rating(own.linked_to, user, game)
            await profiles.publish_rating(guest_id, own, game)
        emptied = Profile([], own.tidy_at, results_kept=len(rows), linked_to=own.linked_to, no_gain=own.no_gain)
        await profiles.commit(guest._replace(profile=emptied), remove=[row.table_id for row in rows])


async def _hand_over(profiles: Profiles, guest: Loaded, rows: list[ResultRow]) -> Profile | None:
    """The user's profile, with the guest's in it. None if the user has been erased meanwhile."""
    while guest.player_id in (user := await profiles.load(guest.profile.linked_to)).profile.guests:
        fresh = []
        if guest.profile.handle not in user.profile.handles:
            known = {row.table_id for row in await profiles.all_results(user)}
            fresh = [row for row in rows if row.table_id not in known]
            _absorb(user.profile, guest.profile)
            for result in (decode_result(row.body) for row in rows if row.table_id in known):  # both sat at that table
                totals = user.profile.games[result.game]
                totals.played -= 1
                totals.won -= result.finishes[result.seat].won
        if await profiles.commit(user, add=fresh):  # also with no change, so that what was found is on the replicas
            return user.profile
    return None


def _absorb(user: Profile, guest: Profile) -> None:
    user.handles += guest.handles
    user.name = user.name or guest.name
    user.tidy_at = min(user.tidy_at, guest.tidy_at)
    user.dropped_until = max(user.dropped_until, guest.dropped_until)
    for game, theirs in guest.games.items():
        totals = user.games.setdefault(game, Totals())
        totals.played += theirs.played
        totals.won += theirs.won
        if theirs.rating:
            totals.rating = merged(user.rating(game), theirs.rating)
    for time in guest.desertions:
        user.desert(time)
    user.add_meetings(guest.meetings, guest.met_at)
