"""Request rates. Each node decides from its own buckets, and learns in the background what the others let through."""

import math
from collections import OrderedDict
from dataclasses import dataclass

from cardtable.runtime.clock import Clock
from cardtable.runtime.periodic import Periodic
from cardtable.store import Values
from cardtable.tables.marks import mark
from cardtable.texts import Kind, Reason, Refusal

RATE_LIMITED = Reason("RATE_LIMITED", Kind.TOO_MANY, en="Too many requests. Try again in {retry_after} s.")

SHARE_SECONDS = 1.0
MOST_KEYS = 50_000
_BUSY_FRACTION = 1 / 8  # of one round's allowance; what a key spends below that is not yet worth a write
_KEYS_PER_ROUND = 1000
_COUNTER_MS = 600_000
_LONGEST_DEBT_SECONDS = 30


@dataclass(slots=True)
class _Bucket:
    tokens: float
    filled_at: float
    unshared: int = 0
    total: int | None = None
    """What all nodes had let through at `shared_at`, if that is known."""
    shared_at: float = 0
    shared_tokens: float = 0
    """What one bucket for all nodes would have held at `shared_at`."""


class RateLimiter:
    """Lets each key through `per_second` times a second on average, and `burst` times at once. 0 means no limit."""

    def __init__(self, values: Values, clock: Clock, name: str, per_second: float, burst: float) -> None:
        if not 0 <= per_second < math.inf:
            raise ValueError(f"The rate limit for {name} must be a number from 0, which turns it off.")
        self._values = values
        self._clock = clock
        self._name = name
        self._per_second = per_second
        self._burst = max(burst, 1)
        self._busy_from = min(per_second * SHARE_SECONDS, self._burst) * _BUSY_FRACTION
        self._buckets: OrderedDict[str, _Bucket] = OrderedDict()
        self._busy: dict[str, _Bucket] = {}
        self._sharing = Periodic(f"{name} rates", self.share, every=SHARE_SECONDS)

    def start(self) -> None:
        if self._per_second:
            self._sharing.start()

    async def stop(self) -> None:
        await self._sharing.stop()

    def take(self, key: str) -> None:
        """Count one request, or raise RATE_LIMITED. A refused request costs nothing."""
        if not self._per_second:
            return
        now = self._clock.elapsed()
        bucket = self._buckets.get(key) or self._new_bucket(key, now)
        self._buckets.move_to_end(key)
        tokens = self._tokens(bucket, now)
        if tokens < 1:
            raise self._refusal(tokens)
        bucket.tokens = tokens - 1
        bucket.filled_at = now
        bucket.unshared += 1
        if bucket.unshared >= self._busy_from and len(self._busy) < _KEYS_PER_ROUND:
            self._busy[key] = bucket

    def check(self, key: str) -> None:
        """Raise RATE_LIMITED if `take` would, and count nothing."""
        if (bucket := self._buckets.get(key)) and (tokens := self._tokens(bucket, self._clock.elapsed())) < 1:
            raise self._refusal(tokens)

    async def share(self) -> None:
        """One round: report what busy keys spent here, and charge them for what they spent elsewhere."""
        busy, self._busy = self._busy, {}
        if not busy:
            return
        buckets = {f"rate:{self._name}:{mark(key)}": bucket for key, bucket in busy.items()}
        spent = {counter: bucket.unshared for counter, bucket in buckets.items()}
        before = {counter: bucket.total for counter, bucket in buckets.items()}
        for bucket in buckets.values():
            bucket.unshared, bucket.total = 0, None  # if the write fails, nobody is charged for the gap
        totals = await self._values.add_counts(spent, _COUNTER_MS)
        for counter, total in totals.items():
            self._charge(buckets[counter], before[counter], total)

    def _charge(self, bucket: _Bucket, before: int | None, total: int) -> None:
        now = self._clock.elapsed()
        tokens = shared = self._tokens(bucket, now)
        if before is not None:
            spent = total - before if total > before else total  # a counter that expired began again from 0
            shared = bucket.shared_tokens + (now - bucket.shared_at) * self._per_second - spent
            shared = max(min(shared, self._burst), -self._per_second * _LONGEST_DEBT_SECONDS)
            bucket.tokens, bucket.filled_at = min(tokens, shared - bucket.unshared), now
        else:
            shared += bucket.unshared  # taken during the write, and counted in the next round
        bucket.total, bucket.shared_at, bucket.shared_tokens = total, now, shared

    def _tokens(self, bucket: _Bucket, now: float) -> float:
        tokens = bucket.tokens + (now - bucket.filled_at) * self._per_second
        return tokens if tokens < self._burst else self._burst

    def _refusal(self, tokens: float) -> Refusal:
        return RATE_LIMITED(retry_after=math.ceil((1 - tokens) / self._per_second))

    def _new_bucket(self, key: str, now: float) -> _Bucket:
        if len(self._buckets) >= MOST_KEYS:
            self._buckets.popitem(last=False)
        bucket = self._buckets[key] = _Bucket(self._burst, now)
        return bucket
