"""The score sheet, the replay and the developer's panel."""

import json
import re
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


def pasted(visitor, title):
    """Copies one of the API tab's commands, and runs it in a shell."""
    said_so = visitor.look_out_for(f"section[aria-label='{title}'] button", "Copied")
    visitor.page.get_by_role("region", name=title).get_by_role("button", name="Copy with my token").tap()
    said_so()
    command = visitor.page.evaluate("readClipboard()")
    token = re.search(r'Bearer (\S+)"', command)[1]
    assert token not in visitor.page.content()
    return json.loads(subprocess.run(command, shell=True, capture_output=True, check=True).stdout)


@pytest.mark.parametrize("secure", [True, False], ids=["https", "home-network"])
def test_the_api_tabs_commands_work_when_pasted_after_a_move_and_in_a_replay(phone, secure):
    ada = phone()
    ada.context.grant_permissions(["clipboard-read", "clipboard-write"])
    keep = "window.readClipboard = navigator.clipboard.readText.bind(navigator.clipboard);"
    ada.page.add_init_script(keep + ("" if secure else "delete Navigator.prototype.clipboard"))
    view = ada.sit("pesten", ["4H 9S 3C", "KD 9C"], "5H", botDelay="60s")
    ada.tap("4H")
    expect(ada.card("4H", "discard")).to_be_visible()
    ada.button("Score and log").tap()
    ada.page.get_by_role("radio", name="API").tap()
    for title in ("Your last move", "Fetch this view"):
        reply, shown = pasted(ada, title), json.loads(ada.page.locator(".json").text_content())
        assert (reply["version"], reply["zones"]) == (shown["version"], shown["zones"])
    assert ada.own_moves(view) == ["play 4H"]

    ada.open(f"replay/{view['tableId']}").locator(".replay").wait_for()
    ada.button("Score and log").tap()
    ada.page.get_by_role("radio", name="API").tap()
    assert pasted(ada, "Fetch this view")["version"] == view["version"] < reply["version"]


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
