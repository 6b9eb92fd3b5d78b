"""A tap does only what the player meant. The page's clock stands still, so a slow machine is a quick finger."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.rest import Player

pytestmark = pytest.mark.node

SENDING = re.compile("sending")
ACE_ON_ACE = "AS 4C AH 5C 6C KH"


class Finger:
    """Taps at a table whose guard against double taps is on."""

    def __init__(self, visitor):
        self.page, self.seconds = visitor.page, 0
        self.wait()

    def wait(self, seconds=1):
        self.seconds += seconds
        self.page.clock.set_fixed_time(1_800_000_000 + self.seconds)

    def tap(self, control):
        """Takes its time over the first tap, and gives the point for a second."""
        control.wait_for()
        self.wait()
        box = control.bounding_box()
        point = box["x"] + 14, box["y"] + 14
        self.page.touchscreen.tap(*point)
        return point


@pytest.fixture
def ada(phone):
    ada = phone(settings={"tapGuard": True})
    ada.do_without_websockets()
    return ada


@pytest.fixture
def finger(ada):
    return Finger(ada)


def sent_moves(visitor):
    sent = []
    visitor.page.on("request", lambda call: call.url.endswith("/moves") and sent.append(call.post_data_json))
    return sent


def test_a_double_tap_draws_and_does_not_pass(ada, finger):
    view, sent = ada.sit("pesten", ["9S 4C 3D", "KD 9C"], "5H 6H", botDelay="60s"), sent_moves(ada)
    expect(ada.page.locator(".move")).to_have_text(["Draw"])  # and no button for a false call
    finger.tap(ada.button("Draw"))
    ada.button("Pass").tap()
    expect(ada.card("6H")).to_have_class(re.compile("arrived"))
    finger.tap(ada.card("6H"))
    ada.made(view, "draw", "play 6H")
    expect(ada.card("6H", "discard")).to_be_visible()
    assert len(sent) == 2


def test_a_double_tap_bids_and_does_not_name_trump(ada, finger):
    view = ada.sit("chinees-poepen", seats=3, options={"maxCards": 2})
    finger.tap(ada.button("Bid 1"))
    ada.page.locator(".move.suit").first.tap()
    finger.tap(ada.page.locator("[data-move='trump spades']"))
    ada.made(view, "bid 1", "trump spades")


def test_fold_never_lies_where_toep_was(phone):
    ada = phone()
    view = ada.api.create("toepen", seats=2)
    bob = Player(ada.url, "Bob")
    ada.visit(bob.join(view))
    toep = ada.button("Toep").bounding_box()
    bob.move(view, "toep")
    for answer in ("Fold", "Stay"):
        box = ada.button(answer).bounding_box()
        assert box["y"] + box["height"] <= toep["y"]


def test_a_double_tap_sends_one_card_home_and_not_the_one_under_it(ada, finger):
    view = ada.sit("patience", seats=1, stock=ACE_ON_ACE)
    point = finger.tap(ada.card("AH", "column-1"))
    expect(ada.card("4C", "column-1")).to_be_visible()
    sent = sent_moves(ada)
    ada.page.touchscreen.tap(*point)
    finger.tap(ada.card("AS", "column-0"))
    ada.made(view, "move AH foundation-hearts", "move AS foundation-spades")
    expect(ada.card("AS", "foundation-spades")).to_be_visible()
    assert len(sent) == 1


def test_quick_taps_on_the_stock_all_count_and_none_undoes(ada, finger):
    view, held = ada.sit("patience", seats=1, options={"allowUndo": True}), []
    ada.page.route("**/moves", lambda call: held.append(call), times=1)
    point = finger.tap(ada.page.locator(".zone-stock .pile-button"))
    for _ in range(2):
        ada.page.touchscreen.tap(*point)
    expect(ada.button("Draw")).to_have_class(SENDING)
    place = ada.button("Draw").bounding_box()
    held[0].continue_()
    expect(ada.page.locator(".zone-stock .count")).to_have_text("21")
    ada.page.touchscreen.tap(*point)
    ada.made(view, *["draw"] * 4)
    expect(ada.page.locator("[data-move='undo']")).to_be_visible()
    assert ada.button("Draw").bounding_box() == place


def test_a_card_is_given_away_only_by_a_second_tap(phone):
    ada = phone()
    view = ada.sit("presidenten", ["3C", "4C"], options={"presidentSwap": 1}, botDelay="60s")
    ada.tap("3C")
    gift = ada.api.until(view, lambda now: now["round"] == 2)["legalMoves"][0]["text"]
    expect(ada.page.locator(".card.arrived")).to_have_count(1)
    ada.tap(gift.split()[1])
    expect(ada.page.locator(".move")).to_have_attribute("data-move", gift)
    assert ada.own_moves(view) == ["play 3C"]
    ada.page.locator(".move").tap()
    ada.made(view, "play 3C", gift)


@pytest.mark.parametrize("overtaken", [False, True])
def test_a_move_outlasts_a_long_cut_and_is_then_made_or_reported(ada, finger, overtaken):
    view, sent = ada.sit("pesten", ["4H 3H QS 9S", "KD 9C"], "5H", botDelay="60s"), sent_moves(ada)
    ada.page.route("**/moves", lambda call: call.abort())
    finger.tap(ada.card("4H"))
    expect(ada.card("4H")).to_have_class(SENDING)
    expect(ada.page.locator(".prompt")).to_contain_text("Sending: Play 4♥")
    finger.wait(3600)
    for _ in range(2):
        ada.page.wait_for_event("requestfailed")
    if overtaken:
        ada.api.move(view, "play 3H")
    ada.page.unroute("**/moves")
    if overtaken:
        expect(ada.page.locator(".notice.stays")).to_contain_text("Not made: Play 4♥.")
    else:
        expect(ada.card("4H", "discard")).to_be_visible()
    assert len({move["requestId"] for move in sent}) == 1
