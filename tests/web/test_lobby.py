"""The lobby tells the truth: searches, the home page's lists, the form and the waiting room, on a touch screen."""

import re

import pytest
from playwright.sync_api import expect

from cardtable.engine.schema import describe
from cardtable.games.registry import all_games
from tests.support.rest import FINISHED, Player, at

pytestmark = pytest.mark.node


def own_tables(visitor):
    return visitor.api.ok("GET", "/v1/tables", mine=True)["tables"]


def seek(visitor, game, *, rated=False):
    visitor.open(f"new/{game}").get_by_role("radio", name="Anyone").tap()
    visitor.page.get_by_label("For my rating").set_checked(rated)
    visitor.button("Find a match").tap()


def test_a_search_counts_down_says_what_keeps_seekers_apart_and_ends_at_back(phone):
    ada = phone()
    bob = Player(ada.url, "Bob")
    bobs = bob.ok("POST", "/v1/matches", {"game": "penyok", "seats": 3, "preset": "quick", "turnTimeout": "1d"})
    ada.page.route("**/matches", lambda call: call.continue_(post_data=call.request.post_data.replace("20s", "600s")))
    ada.page.clock.set_fixed_time(1_800_000_000)
    seek(ada, "penyok")
    expect(ada.page.get_by_role("timer")).to_contain_text("within 20 s")
    ada.page.clock.set_fixed_time(1_800_000_007)
    expect(ada.page.get_by_role("timer")).to_contain_text("within 13 s")
    expect(ada.page.locator(".search")).to_contain_text("the same: 4 players · Standard rules · Not for a rating")
    expect(ada.page.get_by_role("link", name="Bob: 3 players")).to_have_attribute("href", re.compile(bobs["tableId"]))
    [table] = own_tables(ada)
    ada.page.go_back()
    assert ada.api.until(table, lambda view: "seat" not in view)["round"] == 0
    bob.ok("DELETE", at(bobs, "seats/0"))


def test_a_rated_match_shows_in_the_results_and_on_the_leaderboard(phone):
    ada = phone()
    bob = Player(ada.url, "Bob")
    seek(ada, "toepen", rated=True)
    expect(ada.page.locator(".search")).to_contain_text("No bots come")
    others = [bob, Player(ada.url, "Cor"), Player(ada.url, "Dee")]
    views = [each.ok("POST", "/v1/matches", {"game": "toepen", "rated": True}) for each in others]
    expect(ada.page.locator(".table")).to_have_attribute("data-table", views[-1]["tableId"])
    for each in others:
        each.ok("POST", at(views[-1], "resign"))
    rating = ada.totals()[0]["rating"]["value"]

    ada.open().get_by_role("link", name="Ada: your page").tap()
    expect(ada.page.locator(".totals")).to_contain_text("1 won of 1")
    expect(ada.page.locator(".results li")).to_have_text(re.compile(rf"Toepen.*Bob.*Won\+{rating - 1000}"))
    ada.page.get_by_role("link", name=f"Rating {rating}?").tap()
    expect(ada.page.locator("[aria-current=true]")).to_have_text(f"1.Ada{rating}?")


def test_a_game_in_play_stays_on_the_home_page_behind_fifty_newer_tables_and_says_whose_turn_it_is(phone):
    ada = phone()
    bob = Player(ada.url, "Bob")
    ada.api.join(bob.create("pesten", seats=4, bots=2, turnTimeout="7200s"))
    for _ in range(51):
        ada.api.ok("POST", at(ada.api.create("pesten", seats=2), "end"))
    row = ada.open().get_by_role("region", name="Your tables").get_by_role("listitem")
    expect(row).to_contain_text("Turn: Bob")
    expect(row).to_contain_text("Bob, Ada, 2 bots")
    expect(row).to_contain_text("Time runs out in 2 hours")


@pytest.mark.parametrize("company", [False, True])
def test_a_table_is_removed_and_goes_on_for_anyone_else(phone, company):
    ada = phone()
    view = ada.api.create("pesten", seats=2, bots=0 if company else 1, botDelay="60s")
    if company:
        Player(ada.url, "Bob").join(view)
    ada.open()
    ada.button("Remove Pesten").tap()
    ada.button("Remove the table").tap()
    expect(ada.page.get_by_role("region", name="Your tables")).to_be_hidden()
    assert (ada.api.view(view)["status"] == FINISHED) != company


def test_the_form_keeps_house_rules_shows_the_true_timer_and_deals_only_when_asked(phone):
    ada = phone()
    ada.open("new/pesten").get_by_role("radio", name="Friends").tap()
    ada.page.get_by_text("House rules").tap()
    ada.page.get_by_label("Cards each").fill("5")
    ada.page.get_by_label("Cards each").press("Enter")
    ada.page.get_by_label("Your name").fill("Adèle")
    ada.page.get_by_label("Your name").press("Enter")
    ada.page.get_by_label("Variant").select_option("family")
    timer = ada.page.get_by_label("Time for a move").locator("option:checked")
    expect(timer).to_have_text("No limit")
    ada.page.get_by_label("Anyone may join").tap()
    expect(timer).to_have_text("1 minute")
    expect(ada.page.get_by_role("option", name="No limit")).to_have_count(0)
    ada.button("Make the table").tap()
    expect(ada.page.locator(".seat-list")).to_contain_text("Adèle")
    [table] = own_tables(ada)
    assert (table["preset"], table["options"]["pesten"]["handSize"], table["turnTimeout"]) == ("family", 5, "60s")
    ada.button("Leave the table").tap()
    expect(ada.page.get_by_text("What shall we play?")).to_be_visible()

    ada.open("new/patience").get_by_text("House rules").tap()
    draw = ada.page.locator(".field", has_text="Cards in a draw")
    expect(draw.get_by_role("button", name="Fewer")).to_be_disabled()
    draw.get_by_role("button", name="More").tap()
    expect(draw.get_by_role("spinbutton")).to_have_value("3")
    for typed, taken in (("-4", "1"), ("2", "3"), ("1.2", "1"), ("1e3", "3")):
        draw.get_by_role("spinbutton").fill(typed)
        draw.get_by_role("spinbutton").press("Enter")
        expect(draw.get_by_role("spinbutton")).to_have_value(taken)


def test_a_friend_reads_the_rules_changes_name_and_hears_of_being_removed_or_late(phone):
    bob = phone("Bob")
    ada = Player(bob.url, "Ada")
    view = ada.create("pesten", seats=3, startMode="HOST")
    bob.open(f"table/{view['tableId']}/{view['inviteCode']}").get_by_text("How to play").tap()
    rules = ada.ok("GET", "/v1/games/pesten", texts=True)["howToPlay"]
    expect(bob.page.get_by_text(rules.split("\n\n")[0])).to_be_visible()
    bob.button("Sit here").first.tap()
    expect(bob.button("Move here")).to_be_visible()
    bob.page.get_by_label("Your name").fill("Robert")
    bob.page.get_by_label("Your name").press("Enter")
    ada.until(view, lambda now: now["seats"][1]["displayName"] == "Robert")

    ada.ok("DELETE", at(view, "seats/1"))
    expect(bob.page.locator(".why-watching")).to_contain_text("The host has removed you")
    bob.page.reload()
    expect(bob.page.locator(".why-watching")).to_contain_text("The host has removed you")
    expect(bob.button("Sit here")).to_have_count(0)

    begun = ada.create("pesten", seats=2, bots=1)
    bob.open(f"table/{begun['tableId']}/{begun['inviteCode']}")
    expect(bob.page.locator(".why-watching")).to_contain_text("The game has begun without you")


def test_every_screen_says_when_the_server_cannot_be_reached(phone):
    ada = phone()
    waiting = ada.api.create("pesten", seats=2)
    ended = ada.api.create("patience")
    ada.api.move(ended, "resign")
    ada.totals()
    screens = {
        "": ".game-list",
        "new/pesten": ".setup",
        "you": ".results li",
        "leaderboard/pesten": ".select",
        f"table/{waiting['tableId']}": ".seat-list",
        f"replay/{ended['tableId']}": ".replay",
    }
    warning = ada.page.get_by_role("alert").filter(has_text="No connection")
    ada.page.clock.install()
    for route, part in screens.items():
        ada.open(route).locator(part).wait_for()
        ada.page.route("**/*", lambda call: call.abort())
        ada.page.clock.fast_forward(5000)
        expect(warning).to_be_visible()
        ada.page.unroute("**/*")
        ada.page.clock.fast_forward(5000)
        expect(warning).to_be_hidden()


def test_each_built_in_game_has_a_picture_of_its_own(ada):
    ada.open().locator(".game-list").wait_for()
    games = [describe(game).id for game in all_games()]
    assert len({ada.page.locator(f"[href='#/new/{game}'] .emblem").inner_html() for game in games}) == len(games)


def test_the_browser_would_add_the_page_to_a_home_screen(ada):
    ada.open().locator(".game-list").wait_for()
    tools = ada.context.new_cdp_session(ada.page)
    found = tools.send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], f"{ada.url}/")
    hindrances = {error["errorId"] for error in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]}
    assert hindrances <= {"in-incognito"}
    icon = ada.page.locator("link[rel=apple-touch-icon]").get_attribute("href")
    assert ada.api.send("GET", f"/{icon}").headers["Content-Type"] == "image/png"


def test_the_focus_is_never_under_the_forms_button(ada):
    ada.open("new/pesten").get_by_text("House rules").press("Enter")
    uncovered = """() => {
      const {x, y, width, height} = document.activeElement.getBoundingClientRect();
      return document.activeElement.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    while not ada.page.locator("footer :focus").count():
        assert ada.page.evaluate(uncovered)
        ada.page.keyboard.press("Tab")
