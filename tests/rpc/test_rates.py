import asyncio

import pytest

from cardtable.rpc import rates
from cardtable.rpc.rates import RateLimiter
from cardtable.store import StoreUnavailable
from cardtable.tables.marks import mark
from cardtable.texts import Refusal
from tests.support.peers import sqlite_store, until


@pytest.fixture
async def store(tmp_path):
    async with sqlite_store(tmp_path / "store.db") as store:
        yield store.values


def let_through(limiter, tries, key="ada"):
    for count in range(tries):
        try:
            limiter.take(key)
        except Refusal:
            return count
    return tries


async def run(limiters, clock, *, seconds, tries_a_tenth):
    total = 0
    for tenth in range(seconds * 10):
        clock.advance(0.1)
        total += sum(let_through(limiter, tries_a_tenth) for limiter in limiters)
        for limiter in limiters[tenth % 10 :: 10]:
            await limiter.share()
    return total


async def test_a_key_gets_its_burst_and_then_its_rate_whatever_other_keys_do(store, clock):
    limiter = RateLimiter(store, clock, "calls", 2, 5)
    assert (let_through(limiter, 99), let_through(limiter, 99, "bob")) == (5, 5)
    clock.advance(1)
    assert let_through(limiter, 99) == 2
    clock.advance(1000)
    assert let_through(limiter, 99) == 5


async def test_a_refusal_says_in_whole_seconds_when_a_retry_will_pass(store, clock):
    limiter = RateLimiter(store, clock, "calls", 0.4, 1)
    limiter.take("ada")
    with pytest.raises(Refusal) as refused:
        limiter.take("ada")
    error = refused.value.to_error()
    assert (error.code, error.reason, error.metadata["retry_after"]) == (429, "RATE_LIMITED", "3")
    clock.advance(3)
    assert let_through(limiter, 2) == 1


async def test_a_rate_of_zero_is_no_limit_and_a_negative_one_is_an_error(store, clock):
    assert let_through(RateLimiter(store, clock, "calls", 0, 0), 1000) == 1000
    with pytest.raises(ValueError, match="rate limit for calls"):
        RateLimiter(store, clock, "calls", -1, 0)


async def test_three_nodes_together_let_through_about_one_nodes_rate(store, clock):
    limiters = [RateLimiter(store, clock, "calls", 100, 100) for _ in range(3)]
    assert await run(limiters, clock, seconds=60, tries_a_tenth=50) == pytest.approx(6000, rel=0.15)


@pytest.mark.parametrize("burst", [10, 100])
async def test_a_key_that_keeps_below_the_rate_over_all_nodes_is_never_refused(store, clock, burst):
    limiters = [RateLimiter(store, clock, "calls", 100, burst) for _ in range(3)]
    assert await run(limiters, clock, seconds=20, tries_a_tenth=3) == 1800


async def test_quiet_keys_cost_the_store_nothing(store, clock):
    limiter = RateLimiter(store, clock, "calls", 100, 100)
    let_through(limiter, 2, "quiet"), let_through(limiter, 50, "busy")
    await limiter.share()
    quiet, busy = (f"rate:calls:{mark(key)}" for key in ("quiet", "busy"))
    assert await store.add_counts({quiet: 1, busy: 1}, 1000) == {quiet: 1, busy: 51}


async def test_with_the_store_down_local_limits_hold_and_sharing_resumes_afterwards(store, clock, monkeypatch):
    monkeypatch.setattr(rates, "SHARE_SECONDS", 0.01)
    working, rounds = store.add_counts, []

    async def down_at_first(counts, ttl_ms):
        rounds.append(None)
        if len(rounds) == 1:
            raise StoreUnavailable("down")
        rounds[-1] = await working(counts, ttl_ms)
        return rounds[-1]

    monkeypatch.setattr(store, "add_counts", down_at_first)
    limiter = RateLimiter(store, clock, "calls", 5, 5)
    limiter.start()
    assert let_through(limiter, 99) == 5
    await until(lambda: rounds)
    clock.advance(1)
    assert let_through(limiter, 99) == 5
    await until(lambda: rounds[-1] == {f"rate:calls:{mark('ada')}": 5})
    await asyncio.wait_for(limiter.stop(), 30)


async def test_memory_is_bounded_and_a_flood_of_keys_does_not_free_a_key_that_keeps_trying(store, clock, monkeypatch):
    monkeypatch.setattr(rates, "MOST_KEYS", 10)
    limiter = RateLimiter(store, clock, "calls", 1, 1)
    limiter.take("ada")
    for other in range(100):
        limiter.take(str(other))
        assert let_through(limiter, 1) == 0
    assert len(limiter._buckets) == 10
