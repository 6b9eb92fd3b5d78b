"""A player can follow the game: news, refusals, the clock, the score sheet, the focus, and moves that are no choice."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.rest import Player, at

pytestmark = pytest.mark.node

COVERED = """(notice) => [...document.querySelectorAll('.card, .pile')].filter((each) => {
  const [a, b] = [notice.getBoundingClientRect(), each.getBoundingClientRect()];
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}).length"""
# The 28 cards of the layout and the 24 of the stock, so that every card goes straight home.
PACK = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
COLUMNS = [PACK[24 + size * (size - 1) // 2 :][:size] for size in range(1, 8)]
SORTED_OUT = " ".join([card for column in COLUMNS for card in reversed(column)] + PACK[:24])


def test_a_pair_is_refused_as_a_pair_and_the_refusal_covers_nothing_and_goes(phone):
    ada = phone()
    bob = Player(ada.url, "Bob")
    view = ada.api.create("presidenten", seats=2, practice={"hands": ["7C 7D 9C 9D KS", "3C 3D 8C 8D 4S"]})
    bob.move(bob.join(view), "play 8C 8D")
    ada.visit(view)
    refusal = ada.api.send("POST", at(view, "moves"), {"text": "play 7C 7D"}).json()["error"]
    assert refusal["reason"] == "SET_TOO_LOW"
    notice = ada.page.locator(".notice")
    for dismiss in (ada.button("Close"), ada.button("Pass")):
        ada.tap("7C")
        expect(notice).to_have_text(refusal["message"])
        assert notice.evaluate(COVERED) == 0
        dismiss.tap()
        expect(notice).to_be_hidden()


def test_a_rounds_end_is_told_whole_and_the_clock_does_not_count_the_pause(phone):
    ada = phone(settings={"pauses": True})
    ada.page.clock.install()
    view = ada.sit("slabberjan", seats=4, turnTimeout="600s")
    ada.button("Pass").wait_for()
    ada.page.clock.pause_at(ada.page.evaluate("Date.now() / 1000 + 5"))
    ada.button("Pass").tap()
    ada.api.until(view, lambda now: now["round"] == 2 and now["waitingFor"] == [0])
    news = ada.page.locator(".news")
    while "Round 1 is over" not in news.text_content():
        ada.page.clock.run_for(200)
    expect(news).to_contain_text("owes a cent")
    assert news.evaluate("it => it.scrollHeight <= it.clientHeight + 1 && it.scrollWidth <= it.clientWidth")
    ada.photograph("round")
    ada.page.clock.run_for(2500)
    expect(news).to_contain_text("owes a cent")
    ada.page.clock.run_for(57_500)
    minutes, seconds = map(int, ada.page.get_by_role("timer").text_content().split(":"))
    assert minutes * 60 + seconds <= 541

    ada.button("Score and log").tap()
    expect(ada.page.get_by_role("row", name="Start").get_by_role("cell")).to_have_text(["4"] * 4)
    expect(ada.page.get_by_role("list", name="round 1").locator(".piece")).to_have_count(4)


def test_a_newcomer_finds_the_rules_and_an_unusual_order_of_ranks_on_the_table(phone):
    ada = phone()
    ada.sit("toepen", seats=2, options={"maxPoints": 7}, botDelay="60s")
    expect(ada.page.locator(".rank-order")).to_have_text("Low to high: J Q K A 7 8 9 10")
    expect(ada.page.get_by_role("group", name="Bot 1", exact=True)).to_contain_text("dealer")
    ada.button("How to play").tap()
    rules = ada.api.ok("GET", "/v1/games/toepen", texts=True)["howToPlay"]
    expect(ada.page.get_by_role("dialog").locator("p")).to_have_text(rules.split("\n\n"))
    expect(ada.page.get_by_role("dialog").get_by_role("listitem").first).to_contain_text("7")
    ada.sit("pesten", ["4H 9S", "KD"], "5H")
    expect(ada.page.locator(".opposite .count")).to_have_text("1")
    expect(ada.page.locator(".rank-order")).to_have_count(0)


def test_a_quick_bot_leaves_time_to_call_the_last_card(phone):
    ada = phone()
    ada.sit("pesten", ["4H QS", "6H KD 3C"], "5H", botDelay="0.1s")
    ada.card("4H").wait_for()
    offered = ada.look_out_for(".asides .move")
    began = time.monotonic()
    ada.tap("4H")
    expect(ada.card("6H", "discard")).to_be_visible()
    assert time.monotonic() - began >= 3
    assert offered() == "Last card!"


def test_the_score_sheet_fits_eight_with_their_tricks_and_bids(phone):
    ada = phone()
    options = {"chinees-poepen": {"maxCards": 1}}
    end = ada.api.play_out(ada.api.create("chinees-poepen", seats=8, bots=7, options=options, practice={"seed": "1"}))
    told = [event["factDeclared"]["numbers"] for event in ada.events(ada.visit(end)) if "factDeclared" in event]
    ada.button("Score and log").tap()
    expect(ada.page.locator(".score-sheet small")).to_have_text(
        [f"{n['tricks']}/{n['bid']}" for n in told if "bid" in n]
    )
    assert ada.page.locator(".page").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_the_score_sheet_gives_a_team_one_column(phone):
    ada = phone()
    end = ada.visit(ada.api.play_out(ada.api.create("manillen", bots=3, options={"manillen": {"maxRounds": 1}})))
    ada.button("Score and log").tap()
    expect(ada.page.locator(".score-sheet thead th").nth(1).locator("bdi")).to_have_text(["Ada", "Bot 2"])
    expect(ada.page.locator(".score-sheet tfoot td")).to_have_text([str(seat["score"]) for seat in end["seats"][:2]])


@pytest.mark.parametrize(("hand", "moves"), [("3D 4C", ["pass"]), ("3D KC", [])])
def test_an_only_move_is_played_after_a_pause_if_the_player_wants_that(phone, hand, moves):
    ada = phone(settings={"onlyMove": True})
    ada.do_without_websockets()
    bob, sent = Player(ada.url, "Bob"), []
    view = bob.join(ada.api.create("presidenten", seats=2, practice={"hands": [hand, "3C 3H 8C 5S"]}))
    ada.page.clock.install()
    ada.visit(view)
    ada.page.clock.pause_at(ada.page.evaluate("Date.now() / 1000 + 5"))
    ada.page.on("request", lambda call: call.url.endswith("/moves") and sent.append(call.post_data_json["text"]))
    bob.move(view, "play 8C")
    ada.button("Pass").wait_for()
    ada.page.clock.run_for(1000)
    assert sent == []
    ada.page.clock.run_for(4000)
    ada.made(view, *moves)
    ada.page.evaluate("fetch('v1/games/patience')")  # any earlier request has been seen by now
    assert sent == moves


def test_patience_finishes_itself_once_every_card_is_face_up(phone):
    ada = phone()
    view = ada.api.create("patience", seats=1, practice={"stock": SORTED_OUT})
    while any(zone["count"] > len(zone["cards"]) for zone in view["zones"] if "foundation" not in zone["id"]):
        first = view["legalMoves"][0]["text"]
        view = ada.api.move(view, first if "foundation" in first else "draw")
    assert view["status"] == "STATUS_PLAYING"
    ada.visit(view)
    expect(ada.page.get_by_role("heading", name="You win!")).to_be_visible()


def test_the_focus_starts_on_a_move_and_goes_to_the_suits_after_a_jack(ada):
    view = ada.sit("pesten", ["JS 4D 6D 9D", "KD 9C 3C"], "5H", botDelay="60s")
    expect(ada.card("JS")).to_be_focused()
    ada.page.keyboard.press("Enter")
    expect(ada.page.locator(".move.suit").first).to_be_focused()
    ada.page.keyboard.press("Enter")
    ada.made(view, "play JS clubs")


def test_in_patience_the_focus_follows_the_card(ada):
    ada.sit("patience", seats=1, stock="AS 4C 9H 5C 6C TS")
    ada.card("9H", "column-1").press("Enter")
    expect(ada.card("9H", "column-2")).to_be_focused()
