"""The score sheet, the replay and the developer's panel."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.web.browsing import DESKTOP

pytestmark = pytest.mark.node


def test_the_score_sheet_has_rounds_from_before_the_page_was_opened(visitor):
    ada = visitor(size=DESKTOP)
    end = ada.api.play_out(ada.api.create("presidenten", seats=3, bots=2, options={"presidenten": {"rounds": 2}}))
    ada.visit(end)
    expect(ada.page.locator(".score-sheet tbody tr")).to_have_count(2)
    expect(ada.page.locator(".score-sheet tfoot td")).to_have_text([str(seat["score"]) for seat in end["seats"]])


def test_a_replay_steps_forward_and_back(ada):
    ada.sit("pesten", ["4H", "KD 9C"], "5H")
    ada.tap("4H")
    ada.page.get_by_role("link", name="Replay").click()
    expect(ada.card("5H", "discard")).to_be_visible()
    expect(ada.page.locator("button.card")).to_have_count(0)
    for button, top in (("Next step", "4H"), ("Previous step", "5H")):
        ada.button(button).click()
        expect(ada.card(top, "discard")).to_be_visible()
    ada.page.get_by_role("slider").press("End")
    expect(ada.page.locator(".spoken")).to_contain_text("The game is over.")


def test_the_developers_panel_shows_the_view_and_a_curl_command_that_the_server_understands(visitor):
    ada = visitor(size=DESKTOP)
    view = ada.sit("pesten", ["4H 9S 3C", "KD 9C"], "5H", botDelay="60s")
    ada.page.get_by_role("radio", name="API").check()
    ada.tap("9S")
    expect(ada.page.locator(".curl")).to_contain_text("play 9S")
    command = ada.page.locator(".curl").text_content()
    assert ada.api.token not in command
    reply = subprocess.run(f"TOKEN={ada.api.token}; {command}", shell=True, capture_output=True, check=True)
    expect(ada.page.locator(".notice")).to_have_text(json.loads(reply.stdout)["error"]["message"])

    ada.tap("4H")
    expect(ada.card("4H", "discard")).to_be_visible()
    assert json.loads(ada.page.locator(".json").text_content())["zones"] == ada.api.view(view)["zones"]


def test_the_language_changes_at_the_table_and_is_remembered(ada):
    ada.sit("pesten", ["QH 9S 3C", "KD 9C"], "5H")
    ada.button("Menu").click()
    ada.page.get_by_label("Language").select_option("ru")
    expect(ada.page.locator("html")).to_have_attribute("lang", "ru")
    ada.page.reload()
    expect(ada.page.get_by_role("button", name="дама червей")).to_be_visible()


def test_an_unknown_table_is_explained(ada):
    refusal = ada.api.send("GET", "/v1/tables/nowhere").json()["error"]
    expect(ada.open("table/nowhere").get_by_role("status")).to_have_text(refusal["message"])
