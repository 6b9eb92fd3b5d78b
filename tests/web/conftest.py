import os
import zlib

import pytest
from playwright.sync_api import sync_playwright

from tests.support.nodes import Node
from tests.support.plugins import EXAMPLE, KLAVERJASSEN, install, lay_down
from tests.support.programs import ROOT
from tests.support.sampling import WHOLE
from tests.web.browsing import PHONE, SIDEWAYS, Visitor, chromium_path


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    """A server that also has the example plug-ins and the tests' own, of which the page knows nothing.

    Each module has its own, since the home page shows the public tables that other tests leave.
    """
    folder = tmp_path_factory.mktemp("web")
    lay_down(folder, "thirty_one", (EXAMPLE / "thirty_one.py").read_text(), thirty_one="ThirtyOne")
    install(folder, KLAVERJASSEN)
    lay_down(folder, "betting", "from tests.support.betting import Betting", betting="Betting")
    lay_down(folder, "sealed_bids", "from tests.support.sealed_bids import SealedBids", sealed_bids="SealedBids")
    lay_down(folder, "clutter", "from tests.support.clutter import Clutter", clutter="Clutter")
    with Node(folder, env={"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright holds the thread's event loop, which other modules' async tests need."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-gpu"])


@pytest.fixture
def visitor(browser, node):
    """Makes visitors. No page may throw, break the content policy or call another host."""
    made = []

    def arrive(name="Ada", url=node.url, **settings):
        made.append(Visitor(browser, url, name, **settings))
        return made[-1]

    yield arrive
    for each in made:
        each.context.close()
    assert [fault for each in made for fault in each.faults] == []


@pytest.fixture
def ada(visitor):
    return visitor()


def pytest_generate_tests(metafunc):
    """Each test of a phone holds it one way, always the same. With CARDTABLE_WHOLE=1 it is held both ways."""
    if "phone" in metafunc.fixturenames and WHOLE:
        metafunc.parametrize("phone", [PHONE, SIDEWAYS], ids=["upright", "sideways"], indirect=True)


@pytest.fixture
def phone(request, visitor):
    """Makes visitors with a small touch screen."""
    size = getattr(request, "param", (PHONE, SIDEWAYS)[zlib.crc32(request.node.name.encode()) % 2])
    return lambda name="Ada", **more: visitor(name, size=size, touch=True, **more)
