"""How much one address may make in an hour. Nodes add up their counts through the store, in the background."""

import math
from collections import Counter

from cardtable.identity.caller import Caller
from cardtable.rpc.rates import MOST_KEYS, SHARE_SECONDS
from cardtable.runtime.clock import Clock
from cardtable.runtime.periodic import Periodic
from cardtable.store import Values
from cardtable.texts import Kind, Reason

HOUR_MS = 3_600_000

TOO_MANY_NEW_GUESTS = Reason(
    "TOO_MANY_NEW_GUESTS",
    Kind.TOO_MANY,
    en="Your network has made its {limit} guests for this hour. Try again in {retry_after} s.",
)
TOO_MANY_NEW_TABLES = Reason(
    "TOO_MANY_NEW_TABLES",
    Kind.TOO_MANY,
    en="Your network has made its {limit} tables for this hour. Try again in {retry_after} s.",
)


class HourlyQuota:
    """Counts begin again at each full hour. A backend has no quota, and a `limit` of 0 is none for anyone."""

    def __init__(self, values: Values, clock: Clock, reason: Reason, limit: int) -> None:
        self.sharing = Periodic(reason.name, self.share, every=SHARE_SECONDS)
        self._values = values
        self._clock = clock
        self._reason = reason
        self._limit = limit
        self._totals: Counter[str] = Counter()
        self._unshared: Counter[str] = Counter()

    def check(self, caller: Caller) -> None:
        if self._limit and not caller.backend and self._totals[self._counter(caller)] >= self._limit:
            seconds = math.ceil((HOUR_MS - self._clock.now_ms() % HOUR_MS) / 1000)
            raise self._reason(limit=self._limit, retry_after=seconds)

    def add(self, caller: Caller, count: int) -> None:
        if self._limit and not caller.backend:
            counter = self._counter(caller)
            self._totals[counter] += count
            self._unshared[counter] += count
            if len(self._totals) > MOST_KEYS:  # the store still has the oldest, if its hour is not over
                del self._totals[next(iter(self._totals))]

    async def share(self) -> None:
        """One round: report what was made here, and learn the totals of those addresses."""
        made, self._unshared = self._unshared, Counter()
        if made:
            for counter, total in (await self._values.add_counts(made, HOUR_MS)).items():
                self._totals[counter] = max(self._totals[counter], total + self._unshared[counter])

    def _counter(self, caller: Caller) -> str:
        return f"quota:{self._reason.name}:{self._clock.now_ms() // HOUR_MS}:{caller.address}"
