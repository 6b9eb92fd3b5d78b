"""Nobody loses their games without a word: tokens, other devices, a shared tablet, and a player's data."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.support.nodes import Node
from tests.support.rest import Player

pytestmark = pytest.mark.node

HANDS = ["4H 3H QS 9S", "6H 9H KD QC"]
OLD_SECRET, NEW_SECRET = "the-old-secret-" * 3, "the-new-secret-" * 3


def stored_player(visitor):
    return json.loads(visitor.page.evaluate("localStorage['cardtable.player']"))


def test_a_token_is_renewed_in_play_and_its_refusal_is_told_and_can_pass(phone, tmp_path):
    with Node(tmp_path, "--secret", OLD_SECRET, "--guest-ttl", "1h") as node:
        ada = phone(url=node.url)
        ada.page.clock.install()
        view = ada.sit("pesten", HANDS, "5H", botDelay="60s")
        first = stored_player(ada)["token"]
        time.sleep(1)  # tokens of one second may be alike
        ada.page.clock.fast_forward("30:00")
        ada.page.wait_for_function("old => !localStorage['cardtable.player'].includes(old)", arg=first)
        with ada.page.expect_request("**/hint?*") as sent:
            ada.button("Hint").tap()
        assert first not in sent.value.headers["authorization"]
        ada.tap("4H")
        ada.made(view, "play 4H")

        node.kill()
        node.flags = ["--secret", NEW_SECRET]
        node.start()
        lost = ada.page.get_by_role("heading", name="The server no longer knows Ada")
        expect(lost).to_be_visible()
        ada.button("Try again").tap()
        expect(lost).to_be_visible()
        assert stored_player(ada)["playerId"] == ada.api.id
        ada.photograph("lost")
        ada.button("Go on as a new player").tap()
        expect(ada.page.locator(".why-watching")).to_be_visible()
        assert stored_player(ada)["playerId"] != ada.api.id


def test_another_device_says_why_it_only_watches_and_a_players_own_link_brings_the_seat(phone):
    ada, tablet = phone(), phone("")
    view = ada.sit("pesten", HANDS, "5H", botDelay="60s")
    tablet.visit(view)
    expect(tablet.page.locator(".why-watching")).to_contain_text("only in the browser where you took it")
    tablet.photograph("watching")
    ada.open("you")
    assert stored_player(ada)["token"] not in ada.page.content()
    ada.button("My own link, for another device").tap()
    tablet.page.goto(ada.page.get_by_role("dialog").get_by_role("textbox").input_value())
    tablet.button("I am Ada").wait_for()
    assert stored_player(tablet)["playerId"] == tablet.api.id
    tablet.button("I am Ada").tap()
    tablet.page.locator(f".table-list a[href$='{view['tableId']}']").tap()
    tablet.tap("4H")
    ada.made(view, "play 4H")


def test_a_second_person_at_one_tablet_gets_a_seat_and_a_hand_of_their_own(phone):
    tablet = phone()
    view = tablet.api.create("pesten", seats=2, practice={"hands": HANDS, "stock": "5H"})
    tablet.open(f"table/{view['tableId']}/{view['inviteCode']}")
    expect(tablet.button("I am Ada")).to_be_visible()
    tablet.page.get_by_label("New player's name").fill("Bob")
    tablet.button("Play as a new player").tap()
    tablet.button("Sit here").tap()
    expect(tablet.card("6H", "hand-1")).to_be_visible()
    expect(tablet.card("4H")).to_have_count(0)
    assert [seat["displayName"] for seat in tablet.api.view(view)["seats"]] == ["Ada", "Bob"]

    tablet.page.reload()
    expect(tablet.page.get_by_role("heading", name="Who are you?")).to_be_visible()
    expect(tablet.page.locator(".card")).to_have_count(0)
    tablet.button("I am Ada").tap()
    tablet.tap("4H")
    tablet.button("Menu").tap()
    tablet.page.get_by_text("Somebody else on this device").tap()
    tablet.button("I am Bob").tap()
    tablet.tap("6H", "hand-1")
    expect(tablet.card("6H", "discard")).to_be_visible()


def test_a_browser_that_saves_nothing_says_so_and_still_plays(phone):
    ada = phone()
    ada.page.add_init_script("localStorage.clear(); Storage.prototype.setItem = () => { throw new Error('full'); };")
    expect(ada.open().get_by_text("This browser saves nothing")).to_be_visible()
    ada.open("new/patience")
    ada.button("Deal").tap()
    expect(ada.button("Draw")).to_be_visible()


def test_a_player_saves_their_data_and_erases_it(phone):
    ada = phone("Adelheid")
    bob = Player(ada.url, "Bob")
    view = ada.api.join(bob.create("pesten", seats=2))
    ada.open("you")
    with ada.page.expect_download() as saved:
        ada.button("Save a copy").tap()
    assert [table["tableId"] for table in json.loads(saved.value.path().read_text())["tables"]] == [view["tableId"]]
    ada.button("Erase my data").tap()
    ada.page.locator("dialog .danger").tap()
    expect(ada.page.get_by_role("link", name="Guest: your page")).to_be_visible()
    assert ada.api.refused("GET", "/v1/players/me") == (401, "SIGNED_OUT")
    bob.until(view, lambda now: "Adelheid" not in json.dumps(now["seats"]))
    left = ada.page.evaluate("JSON.stringify(localStorage)")
    assert ("Adelheid" in left, ada.api.id in left) == (False, False)
