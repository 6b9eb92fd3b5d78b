from functools import partial

import pytest

from tests.admin.helpers import Api


@pytest.fixture
def start(every_store):
    """Starts a node, on each kind of store in turn."""
    return partial(Api.start, every_store)


@pytest.fixture
async def api(nodes):
    """One node, for what no store has a part in."""
    return await Api.start(nodes)
