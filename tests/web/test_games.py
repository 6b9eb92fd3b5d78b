"""Each kind of move is made by clicking, on a phone's screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.rest import Player, zone

pytestmark = pytest.mark.node


def test_a_jack_asks_for_a_suit_and_the_last_card_can_be_announced(ada):
    view = ada.sit("pesten", ["JS 4D", "KD 9C 3C"], "5H", botDelay="60s")
    ada.button("Announce my last card").click()
    expect(ada.page.locator(".prompt")).to_contain_text("Now play a card")
    ada.tap("JS")
    ada.button("Play J♠ and ask for diamonds: last card!").click()
    ada.made(view, "play JS diamonds last")
    expect(ada.page.locator(".table-notes").get_by_role("img", name="diamonds")).to_be_visible()


def test_a_foul_is_made_only_after_a_warning(ada):
    view = ada.sit("pesten", ["8H", "KD 9C"], "5H", botDelay="60s")
    ada.tap("8H")
    ada.page.locator(".move.foul").click()
    expect(ada.page.get_by_role("dialog")).to_contain_text("This is a foul")
    assert ada.own_moves(view) == []
    ada.page.locator("dialog .danger").click()
    ada.made(view, "play 8H")


def test_a_refused_card_is_explained_by_the_server_in_the_pages_language(visitor):
    ada = visitor(locale="nl")
    view = ada.sit("pesten", ["7H 9S 4C", "KD 9C"], "5H")
    ada.tap("9S")
    path = f"/v1/tables/{view['tableId']}/moves"
    refusal = ada.api.send("POST", path, {"text": "play 9S"}, headers={"Accept-Language": "nl"}).json()["error"]
    expect(ada.page.locator(".notice")).to_have_text(refusal["message"])


def test_several_cards_are_picked_for_one_play(ada):
    view = ada.sit("presidenten", ["3C 3D 7C 7D 2H", "4C 5D 6H"], botDelay="60s")
    for card in ("7C", "3C", "2H", "3D"):  # the 3 doesn't go with the 7, so it starts a new set
        ada.tap(card)
    ada.page.locator(".move").click()
    ada.made(view, "play 3C 3D 2H")


def test_any_three_cards_are_picked_for_a_gift_that_is_listed_once(ada):
    view = ada.sit("presidenten", ["3C", "4C"], options={"presidentSwap": 3}, botDelay="60s")
    ada.tap("3C")
    (give,) = ada.api.until(view, lambda now: now["round"] == 2)["legalMoves"]
    first, *gift = (give["cardChoice"]["cards"][place].removeprefix("CARD_") for place in (0, 5, 12, 20))
    for card in (first, gift[2], first, gift[0]):  # the second tap on a card puts it back
        ada.tap(card)
    expect(ada.page.locator(".card.selected")).to_have_count(2)
    expect(ada.page.locator(".move")).to_have_count(0)
    ada.tap(gift[1])
    ada.photograph("gift")
    ada.page.locator(".move").click()
    ada.made(view, "play 3C", f"give {' '.join(gift)}")


def test_a_bet_is_set_with_a_slider_or_typed_and_only_one_in_the_range_is_sent(ada):
    view = ada.sit("betting", ["AS", "2C"], options={"chips": 100_000, "smallest": 5}, botDelay="60s")
    ada.page.get_by_role("slider", name="Amount").press("End")
    expect(ada.button("Bet 100000")).to_be_visible()
    assert ada.accessibility_faults() == []
    ada.photograph("bet")
    for typed in ("100005", "12", "4315"):
        ada.page.get_by_role("spinbutton", name="Amount").fill(typed)
        ada.button(f"Bet {typed}").click()
    ada.made(view, "bet 4315")


def test_a_sealed_bid_shows_only_to_its_own_seat_also_in_the_history(ada, node):
    bob, cy = Player(node.url, "Bob"), Player(node.url, "Cy")
    view = ada.visit(cy.join(bob.join(ada.api.create("sealed-bids", seats=3))))
    version = bob.move(view, "bid 17")["version"]
    expect(ada.page.get_by_role("group", name="Bob")).to_contain_text("bid: ?")
    expect(ada.page.get_by_text("Bob: bid.").first).to_be_attached()
    ada.page.get_by_role("spinbutton", name="Amount").fill("5")
    ada.button("Bid 5").click()
    expect(ada.page.get_by_role("group", name="Ada")).to_contain_text("bid: 5")
    for player, text, number in (ada.api, "bid", None), (bob, "bid 17", 17):
        past, events = player.view(view, at=version), player.ok("GET", f"/v1/tables/{view['tableId']}/events")["events"]
        assert next(event["moveMade"]["text"] for event in events if "moveMade" in event) == text
        assert (past["events"][0]["moveMade"]["text"], past["secrets"][0].get("number")) == (text, number)


def test_a_hint_fills_in_the_number(ada):
    ada.sit("betting", ["AS", "2C"], options={"chips": 100_000}, botDelay="60s")
    ada.page.route("**/hint?*", lambda call: call.fulfill(json={"text": "bet 77", "label": "Bet 77"}))
    ada.button("Hint").click()
    expect(ada.page.locator(".move.hinted")).to_have_text("Bet 77")


def test_toep_is_a_button_and_raises_the_stake(ada):
    ada.sit("toepen", seats=3, botDelay="60s")
    ada.button("Toep").click()
    expect(ada.page.locator(".table-notes")).to_contain_text("Stake: 2")


def test_patience_cards_are_dragged_or_tapped(ada):
    view = ada.sit("patience", seats=1, stock="AS 4C 9H 5C 6C TS")
    assert [zone(view, f"column-{n}")["cards"] for n in range(3)] == [["CARD_AS"], ["CARD_9H"], ["CARD_TS"]]
    ada.card("9H", "column-1").drag_to(ada.card("TS", "column-2"))
    expect(ada.card("9H", "column-2")).to_be_visible()
    ada.tap("AS", "column-0")
    ada.made(view, "move 9H column-2", "move AS foundation-spades")


def test_a_race_is_played_with_the_digits_and_ends_with_a_slap(ada, node):
    practice = {"hands": ["2H 4H 3H 7H 6H 5H AS 9D", "KD KC KH JS JD JC KS 9C"]}
    view = ada.api.create("zenuwen", seats=2, practice=practice, options={"zenuwen": {"piles": 3}})
    rival = Player(node.url, "Bob")
    rival.move(rival.join(view), "flip")
    ada.visit(view)
    ada.button("Ready").click()
    expect(ada.card("AS", "centre-0")).to_be_visible()
    for key, card in zip("122333", ("2H", "3H", "4H", "5H", "6H", "7H"), strict=True):
        ada.page.keyboard.press(key)
        expect(ada.card(card, "centre-0")).to_be_visible()
    ada.photograph("slap")
    ada.page.locator("[data-zone='centre-1']").get_by_role("button", name="Slap").click()
    expect(ada.page.locator(".own").get_by_role("img", name="Score 2")).to_be_visible()


def test_a_hint_marks_a_legal_move(ada):
    ada.sit("pesten", ["7H 9S 4C", "KD 9C"], "5H")
    ada.button("Hint").click()
    expect(ada.card("7H")).to_have_class(re.compile("hinted"))


def test_a_game_is_played_by_keyboard_alone(ada):
    ada.sit("toepen", seats=2, options={"maxPoints": 2})
    while not ada.page.locator(".card.playable:focus").count():
        ada.page.keyboard.press("Tab")
    for _ in range(100):
        focus = ada.page.locator(".card.playable:focus, .move:focus, .outcome :focus").element_handle()
        if focus.text_content() == "Play again":
            return
        ada.page.keyboard.press("Enter")
        focus.wait_for_element_state("hidden")
    pytest.fail("The game did not end.")


def test_a_finished_trick_stays_in_sight_and_cards_fly(visitor):
    ada = visitor(lively=True, settings={"tapGuard": False})
    ada.sit("toepen", ["TH 9H 8H 7H", "JH JS JC JD"])
    ada.page.evaluate("""() => {
      window.seen = {flights: 0, full: []};
      addEventListener('click', () => (seen.tap = performance.now()), true);
      new MutationObserver(() => {
        seen.flights += document.querySelectorAll('.ghost').length;
        const full = document.querySelectorAll('.trick .card').length === 2;
        if (full !== (seen.full.length === 1) && seen.full.length < 2) seen.full.push(performance.now());
      }).observe(document.body, {childList: true, subtree: true});
    }""")
    ada.tap("TH")
    expect(ada.card("JH", "played-1")).to_be_visible()
    seen = ada.page.evaluate("seen")
    assert seen["full"][1] - seen["tap"] > 1250, "timed from the tap, since a slow page draws the full trick late"
    assert seen["flights"] > 0
