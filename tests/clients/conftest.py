import pytest

from tests.support.nodes import Node
from tests.support.plugins import lay_down
from tests.support.programs import ROOT


@pytest.fixture(scope="module")
def node_with_wizards(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wizards")
    lay_down(folder, "wizards", (ROOT / "tests/support/wizards.py").read_text(), wizards="Wizards")
    with Node(folder, env={"PYTHONPATH": f"{folder}:{ROOT}"}) as node:
        yield node
