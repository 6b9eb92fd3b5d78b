import pytest

from tests.gateway.rig import Rig


@pytest.fixture
async def rig():
    async with Rig() as rig:
        yield rig
