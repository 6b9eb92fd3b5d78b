"""Keeps results within their bound and their retention. A profile goes with its last result or link."""

from itertools import takewhile

from cardtable.players.linking import Linking
from cardtable.players.model import DAY_MS, Profile
from cardtable.players.profiles import Profiles
from cardtable.runtime.clock import Clock
from cardtable.runtime.periodic import Periodic
from cardtable.store.players import Players

RESULTS_KEPT = 100
GRACE_MS = DAY_MS
"""No result makes way for newer ones sooner than this, since it is what shows a repeated message for a repeat."""
SWEEP_SECONDS = 30.0
LEASE_MS = 60_000
_PLAYERS_AT_ONCE, _RESULTS_AT_ONCE = 50, 500


class Retention:
    def __init__(self, profiles: Profiles, linking: Linking, store: Players, clock: Clock, ttl_seconds: float) -> None:
        self._linking = linking
        self._profiles = profiles
        self._store = store
        self._clock = clock
        self.ttl_ms = int(ttl_seconds * 1000)
        self.sweeping = Periodic("old results", self.sweep, every=SWEEP_SECONDS, rest=0.1)

    def has_passed(self, profile: Profile, time: int) -> bool:
        """Whether a result of this time would have been dropped by now."""
        return time <= max(profile.dropped_until, self._clock.now_ms() - self.ttl_ms)

    def plan(self, profile: Profile, time: int) -> None:
        """Bring the next tidying forward, for a result of this time that is about to be added."""
        due = time + (self.ttl_ms if profile.results_kept < RESULTS_KEPT else min(self.ttl_ms, GRACE_MS))
        profile.tidy_at = min(profile.tidy_at, due) if profile.results_kept else due

    async def sweep(self) -> None:
        now = self._clock.now_ms()
        claimed = await self._store.claim(now, now + LEASE_MS, _PLAYERS_AT_ONCE)
        for player_id in claimed:
            await self._tidy(player_id, now)
        if claimed:
            self.sweeping.hurry()

    async def _tidy(self, player_id: str, now: int) -> None:
        """If another change comes first, that has made the player due again."""
        loaded = await self._profiles.load(player_id)
        if loaded.profile.linked_to:
            await self._linking.check(player_id)
            return
        profile, oldest = loaded.profile, await self._store.oldest(player_id, _RESULTS_AT_ONCE + 1)
        surplus = profile.results_kept - RESULTS_KEPT
        ends = [time + min(self.ttl_ms, GRACE_MS if n < surplus else self.ttl_ms) for n, (_, time) in enumerate(oldest)]
        dropped = oldest[: len(list(takewhile(now.__ge__, ends[:_RESULTS_AT_ONCE])))]
        ends.append(profile.linked_at + max(self.ttl_ms, GRACE_MS))
        if len(dropped) == len(oldest) and ends[-1] <= now:
            await self._profiles.remove(loaded)
            return
        if dropped:
            profile.dropped_until = max(profile.dropped_until, dropped[-1][1])
        # Somebody who plays all day is tidied once a day, and not after each game.
        more_now = len(dropped) == _RESULTS_AT_ONCE
        profile.tidy_at = now if more_now else max(ends[len(dropped)], now + min(self.ttl_ms, GRACE_MS))
        await self._profiles.commit(loaded, remove=[table_id for table_id, _ in dropped])
