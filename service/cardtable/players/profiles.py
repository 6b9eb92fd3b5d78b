"""Reads players' profiles and changes them: one compare-and-set commit for each change, as with tables."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardtable.identity.caller import is_guest
from cardtable.identity.gate import FOREVER, Gate
from cardtable.players.model import Profile, Result, decode_profile, decode_result, encode
from cardtable.players.ratings import Rating
from cardtable.runtime.clock import Clock
from cardtable.store.players import HANDLE_BYTES, Leaderboards, Players, ProfileChange, ResultRow


class Loaded(NamedTuple):
    player_id: str
    stored: bytes
    """What a commit expects. Empty for a player who has no profile yet."""
    profile: Profile
    """The caller's own copy, to change and commit."""
    result: Result | None


class Reputation(NamedTuple):
    """What matching needs to know of a player."""

    rating: Rating
    desertions: list[int]
    """When the rated games that they lately left ended, oldest first. Of all games together."""


class Profiles:
    def __init__(self, store: Players, leaderboards: Leaderboards, gate: Gate, clock: Clock) -> None:
        self._store = store
        self._leaderboards = leaderboards
        self._gate = gate
        self._clock = clock

    async def find(self, player_id: str) -> Profile | None:
        [stored] = await self._store.profiles([player_id])
        return decode_profile(stored) if stored else None

    async def reputation(self, player_id: str, game: str) -> Reputation:
        if profile := await self.find(player_id):
            return Reputation(profile.rating(game), profile.recent_desertions(self._clock.now_ms()))
        return Reputation(Rating(), [])

    def is_banned(self, player_id: str) -> bool:
        return self._gate.banned_until(player_id) is not None

    async def behind(self, handles: Iterable[bytes]) -> dict[bytes, tuple[str, Profile]]:
        """The id and the profile of each handle's player. Those who were erased, or have expired, are left out."""
        asked = list(set(handles))
        owners = {handle: owner for handle, owner in zip(asked, await self._store.owners(asked), strict=True) if owner}
        found = zip(owners.items(), await self._store.profiles(list(owners.values())), strict=True)
        profiles = {handle: (owner, decode_profile(stored)) for (handle, owner), stored in found if stored}
        return {handle: each for handle, each in profiles.items() if handle in each[1].handles}

    async def load(self, player_id: str, table_id: str = "") -> Loaded:
        """The profile, or a blank one, with the player's result of this table."""
        stored, result = await self._store.load(player_id, table_id)
        profile = decode_profile(stored) if stored else Profile([os.urandom(HANDLE_BYTES)], self._clock.now_ms())
        return Loaded(player_id, stored, profile, decode_result(result) if result else None)

    async def all_results(self, loaded: Loaded) -> list[ResultRow]:
        """A commit of this profile succeeds only if these are still its results."""
        kept = loaded.profile.results_kept
        return await self._store.newest(loaded.player_id, kept) if kept else []

    async def successor(self, player_id: str) -> str:
        """The user who took this guest over, or else the player themselves."""
        profile = await self.find(player_id) if is_guest(player_id) else None
        return (profile and profile.linked_to) or player_id

    async def linked_guests(self, player_id: str) -> list[str]:
        """The ids that a user had as a guest. Tables may still name them."""
        profile = await self.find(player_id)
        return [guest for guest in (profile.guests if profile else ()) if await self.successor(guest) == player_id]

    async def drop_guest(self, user_id: str, guest_id: str) -> None:
        while guest_id in (user := await self.load(user_id)).profile.guests:
            user.profile.guests.remove(guest_id)
            await self.commit(user)

    async def commit(self, loaded: Loaded, add: Sequence[ResultRow] = (), remove: Sequence[str] = ()) -> Loaded | None:
        """Store the profile as the caller has changed it. None if another change came first."""
        profile = loaded.profile
        profile.results_kept += len(add) - len(remove)
        change = ProfileChange(loaded.player_id, loaded.stored, encode(profile), profile.tidy_at, add, remove)
        return loaded._replace(stored=change.profile) if await self._store.commit(change) else None

    async def publish_handles(self, player_id: str, profile: Profile) -> None:
        """Let others' results and the leaderboards lead to this player."""
        for handle in profile.handles:
            await self._store.set_owner(handle, player_id)

    async def publish_rating(self, player_id: str, profile: Profile, game: str) -> None:
        """Make a leaderboard agree with the profile. Each write is checked afterwards, as a later one may have won."""
        if self._gate.banned_until(player_id) == FOREVER:
            await self._leaderboards.put(game, profile.handle, None)
            return
        handle, wanted = profile.handle, _listed(profile, profile.handle, game)
        while True:
            await self._leaderboards.put(game, handle, written := wanted)
            wanted = _listed(await self.find(player_id), handle, game)
            if wanted == written:
                return

    async def erase(self, player_id: str, earlier_handles: Iterable[bytes] = ()) -> None:
        """Remove a player, whatever changes meanwhile, and any handles that have outlived their profile."""
        while (loaded := await self.load(player_id)).stored:
            await self.remove(loaded)
        for handle in earlier_handles:
            await self._store.set_owner(handle, "")

    async def remove(self, loaded: Loaded) -> bool:
        """Forget a player, and the guests whom they took over. False if their profile has changed since it was loaded.

        The profile goes last, since it is what leads to the rest if this has to be done again.
        """
        if loaded.profile.linked_to:
            await self.drop_guest(loaded.profile.linked_to, loaded.player_id)
        for guest_id in loaded.profile.guests:
            while (guest := await self.load(guest_id)).profile.linked_to == loaded.player_id:
                await self._remove(guest)
        return await self._remove(loaded)

    async def _remove(self, loaded: Loaded) -> bool:
        player_id, profile = loaded.player_id, loaded.profile
        for game in profile.rated_games:
            await self._leaderboards.put(game, profile.handle, None)
        for handle in profile.handles:
            await self._store.set_owner(handle, "")
        if await self._store.commit(ProfileChange(player_id, loaded.stored, b"")):
            return True
        if present := await self.find(player_id):
            await self.publish_handles(player_id, present)
            for game in profile.rated_games:
                await self.publish_rating(player_id, present, game)
        return False


def _listed(profile: Profile | None, handle: bytes, game: str) -> int | None:
    """The rating that a leaderboard should have for this handle."""
    rating = profile.rating(game) if profile and not profile.linked_to and profile.handle == handle else Rating()
    return rating.shown if rating.games else None
