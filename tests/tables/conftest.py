import pytest

from tests.support.node_calls import NodeCalls


@pytest.fixture
async def api(nodes):
    return NodeCalls(await nodes.start())
