"""What can befall a table apart from moves: pauses, absence, seats that were given, and ends outside the rules."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.rest import Player, at

pytestmark = pytest.mark.node

DEAL = {"hands": ["4H QS 9S 3C TD", "6H KD 8C 9D"], "stock": "5H"}


@pytest.fixture
def bob(node):
    return Player(node.url, "Bob")


def test_the_host_pauses_and_resumes(phone, bob):
    ada = phone()
    ada.visit(bob.join(ada.api.create("pesten", seats=2, practice=DEAL)))
    ada.button("Menu").tap()
    ada.button("Pause").tap()
    expect(ada.page.locator(".prompt")).to_have_text("The game is paused.")
    expect(ada.page.locator(".card.playable, .move")).to_have_count(0)
    ada.button("Resume the game").tap()
    expect(ada.page.locator(".card.playable")).to_have_count(1)
    ada.tap("4H")
    expect(ada.card("4H", "discard")).to_be_visible()


def test_a_guest_cannot_pause_but_can_resign_and_then_decline_a_rematch(phone, bob):
    ada = phone()
    view = ada.visit(ada.api.join(bob.create("pesten", seats=2)))
    ada.button("Menu").tap()
    expect(ada.button("Resign")).to_be_visible()
    expect(ada.button("Pause")).to_be_hidden()
    ada.button("Resign").tap()
    ada.page.locator("dialog .danger").tap()
    expect(ada.page.locator(".outcome")).to_contain_text("The game was given up. Bob wins.")
    rematch = bob.ok("POST", at(view, "rematch"))
    ada.button("No thanks").tap()
    expect(ada.page.locator(".outcome")).to_contain_text("The rematch is off.")
    assert bob.view(rematch)["result"]["reason"] == "END_REASON_ABANDONED"


def test_a_seat_that_was_given_is_taken_up(phone, bob):
    ada = phone()
    view = ada.visit(bob.create("pesten", seatPlan=[{"playerId": bob.id}, {"playerId": ada.api.id}]))
    ada.button("Join in").tap()
    expect(ada.button("No thanks")).to_be_hidden()
    assert not bob.view(view)["seats"][1]["unconfirmed"]


def test_people_see_who_is_there_and_talk(phone, bob):
    ada, markup = phone(), "<img src=x> & more"
    view = ada.visit(bob.join(ada.api.create("pesten", seats=2, chat="text")))
    seat = ada.page.get_by_role("group", name="Bob", exact=True)
    expect(seat).to_contain_text("offline")
    with bob.stream(at(view, "updates")):
        expect(seat.get_by_role("img", name="online")).to_be_visible()
        bob.ok("POST", at(view, "messages"), {"text": markup})
        expect(ada.page.locator(".overheard")).to_have_text(f"Bob: {markup}")
    ada.button("Say something").tap()
    ada.page.get_by_label("Your message").fill("Hi Bob")
    ada.button("Send").tap()
    expect(ada.page.locator(".messages p")).to_have_text([f"Bob: {markup}", "Ada: Hi Bob"])
    assert ada.accessibility_faults() == []
    ada.photograph("chat")
    ada.button("Good luck!").tap()
    expect(ada.page.get_by_role("dialog")).to_be_hidden()
    assert bob.view(view)["messages"][-1]["emote"] == "EMOTE_GOOD_LUCK"


def test_a_seat_that_was_given_is_marked_and_its_refusal_abandons_the_game(ada, bob):
    plan = [{"playerId": ada.api.id}, {"playerId": bob.id, "displayName": "Bob"}]
    view = ada.visit(ada.api.create("pesten", seatPlan=plan, noRematch=True))
    expect(ada.page.get_by_role("group", name="Bob", exact=True)).to_contain_text("invited")
    bob.ok("POST", at(view, "resign"))
    expect(ada.page.locator(".outcome")).to_contain_text("The game was abandoned. Nobody wins.")
    expect(ada.page.locator(".outcome :is(li, button)")).to_have_count(0)


def test_a_player_who_is_away_says_that_they_are_back(ada):
    view = ada.visit(ada.api.create("manillen", bots=3, mindsAbsence=True, turnTimeout="1s", botDelay="0.2s"))
    expect(ada.page.locator(".own")).to_contain_text("away")
    ada.api.ok("POST", at(view, "pause"))  # or she would soon be away again
    ada.button("I am back").click()
    expect(ada.page.locator(".own")).not_to_contain_text("away")


def test_a_table_that_ends_before_the_deal_says_so(ada):
    view = ada.api.create("pesten", seats=2)
    ada.open(f"table/{view['tableId']}").locator(".seat-list").wait_for()
    ended = ada.api.ok("POST", at(view, "end"), {"texts": True})
    expect(ada.page.get_by_role("status")).to_have_text(ended["headline"])
    expect(ada.page.get_by_role("link", name="New table")).to_be_visible()


def test_a_seeker_who_is_moved_lands_at_the_other_table(ada):
    """The move is staged, since a real one needs ratings far apart and ten seconds."""
    left = ada.api.ok("POST", "/v1/matches", {"game": "pesten", "seats": 2, "rated": True})
    other = ada.api.create("pesten", seats=2, bots=1)["tableId"]
    del left["seat"]
    news = f"data: {json.dumps(left | {'nextTableId': other})}\n\n"
    ada.do_without_websockets()
    stream = re.compile(f"{left['tableId']}/updates")
    ada.page.route(stream, lambda call: call.fulfill(body=news, content_type="text/event-stream"))
    expect(ada.open(f"table/{left['tableId']}").locator(f"[data-table='{other}']")).to_be_visible()
