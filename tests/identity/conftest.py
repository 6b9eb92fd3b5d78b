import pytest

from cardtable.identity import Identity, IdentitySettings
from cardtable.runtime.clock import Clock
from tests.support.peers import sqlite_store


class SkippingClock(Clock):
    skipped_ms = 0

    def now_ms(self):
        return super().now_ms() + self.skipped_ms

    def skip(self, seconds):
        self.skipped_ms += seconds * 1000


@pytest.fixture
def clock():
    return SkippingClock()


@pytest.fixture
async def start_identity(tmp_path, clock):
    """Starts a node's Identity. Nodes share one store, unless given another."""
    async with sqlite_store(tmp_path / "store.db") as shared:
        started = []

        async def start(store=shared, **settings):
            started.append(identity := Identity(IdentitySettings(**settings), store.values, store.moderation, clock))
            await identity.start()
            return identity

        yield start
        for identity in started:
            await identity.stop()
