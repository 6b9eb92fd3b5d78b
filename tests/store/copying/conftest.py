import pytest

from tests.store.copying.helpers import Place


@pytest.fixture
def place(request, tmp_path):
    """Gives an empty place of a kind. There is one Redis and one Cluster, and a file for any other name."""

    def place(kind):
        fixture = {"redis": "scratch_redis", "cluster": "cluster"}.get(kind)
        return Place(request.getfixturevalue(fixture) if fixture else tmp_path / f"{kind}.db")

    return place
