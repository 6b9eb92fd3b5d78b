"""A browser's own WebSocket: the manual's guide, and the web table, also behind proxies."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.balancers import haproxy, nginx
from tests.support.manual import fenced
from tests.support.programs import ROOT
from tests.support.rest import FINISHED

pytestmark = pytest.mark.node
GUIDE = fenced(ROOT / "docs" / "streams.md", "js", "new WebSocket")
DEAL = {"hands": ["4H 9S 6C", "3H 6D 9D"], "stock": "5H"}


@pytest.fixture
def behind(node, tmp_path):
    with ExitStack() as stack:
        yield {
            "nothing": lambda: node.url,
            "nginx": lambda: stack.enter_context(nginx(tmp_path, node)),
            "haproxy": lambda: stack.enter_context(haproxy(tmp_path, [node] * 2, [node] * 2))[0],
        }


def frames_of(page):
    """The messages of the page's WebSockets, from now on."""
    sent, received = [], []

    def listen(socket):
        socket.on("framesent", lambda text: sent.extend(json.loads(text)["commands"]))
        socket.on("framereceived", lambda text: received.extend(json.loads(text)["replies"]))

    page.on("websocket", listen)
    return sent, received


@pytest.mark.parametrize("proxy", ["nothing", "nginx", "haproxy"])
def test_the_guide_plays_a_whole_game_in_twenty_lines(visitor, behind, proxy):
    assert len(GUIDE.splitlines()) <= 20
    url = behind[proxy]()
    page = visitor(url=url).page
    page.goto(f"{url}/healthz")
    _, received = frames_of(page)
    with page.expect_console_message(lambda line: line.text.startswith("Winners: ")) as said:
        page.evaluate(f"async () => {{ {GUIDE.replace('http://localhost:8080', url)} }}")
    end = next(reply["view"] for reply in reversed(received) if "view" in reply)
    assert end["status"] == FINISHED
    assert said.value.text == f"Winners: {end['result']['winners'][0]}"
    assert any("accepted" in reply for reply in received)


@pytest.mark.parametrize("proxy", ["nothing", "nginx"])
def test_the_web_table_watches_and_moves_over_the_socket(visitor, behind, proxy):
    ada = visitor(url=behind[proxy]())
    sent, _ = frames_of(ada.page)
    ada.visit(ada.api.create("pesten", seats=2, bots=1, botDelay="0s", practice=DEAL))
    ada.tap("4H")
    expect(ada.card("3H", "discard")).to_be_visible()
    assert [command["makeMove"]["text"] for command in sent if "makeMove" in command] == ["play 4H"]
    assert any(command.get("watchTable", {}).get("compact") for command in sent)


def test_the_web_table_does_without_a_socket_that_is_blocked(ada):
    ada.page.route_web_socket("**/v1/play", lambda socket: socket.close())
    with ada.page.expect_request("**/updates?*"):
        ada.visit(ada.api.create("pesten", seats=2, bots=1, botDelay="0s", practice=DEAL))
    ada.tap("4H")
    expect(ada.card("3H", "discard")).to_be_visible()
