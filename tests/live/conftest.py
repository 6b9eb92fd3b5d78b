import pytest

from tests.live.watching import watchers_on


@pytest.fixture
async def watch():
    """Opens streams of a table, which are closed after the test."""
    async with watchers_on() as opener:
        yield opener
