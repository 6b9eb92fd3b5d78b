import pytest

from tests.club.helpers import Club
from tests.live.watching import watchers_on
from tests.players.privacy import start


@pytest.fixture
async def club(nodes):
    return Club(await start(nodes))


@pytest.fixture
async def watch():
    async with watchers_on() as opener:
        yield opener
