"""No screen outside the table cuts anything off: in Russian, which has the longest words, and with large text."""

import pytest

from tests.support.rest import Player, at
from tests.support.sampling import sized
from tests.web.browsing import PHONE, SIDEWAYS

pytestmark = pytest.mark.node

LONG_NAME = "Александра Константиновна"

# Each drop-down is tried with each of its choices.
CUT_OFF = """async () => {
  const faults = new Set();
  const check = (each) => {
    if (!each.checkVisibility() || each.closest('svg, .emblem') || each.matches('option, input, .names')) return;
    const {left, right} = each.getBoundingClientRect();
    const overflows = each.clientWidth > 0 && each.scrollWidth > each.clientWidth + 8;
    if (left < -1 || right > innerWidth + 1 || (overflows && !each.matches('.select select'))) {
      faults.add(`${each.tagName} ${each.textContent.slice(0, 40)}`);
    }
  };
  for (const details of document.querySelectorAll('details')) details.open = true;
  document.querySelectorAll('#app *').forEach(check);
  for (const select of document.querySelectorAll('.setup .select select')) {
    for (const {value, text} of [...select.options]) {
      select.value = value;
      select.dispatchEvent(new Event('change'));
      await new Promise((drawn) => setTimeout(drawn));
      if (select.nextSibling.textContent !== text) faults.add(`not shown: ${text}`);
      check(select.nextSibling);
    }
  }
  return [...faults];
}"""


def faults_of(visitor, name):
    faults, tools = [], visitor.context.new_cdp_session(visitor.page)
    for size, pixels in ((SIDEWAYS, 32), (SIDEWAYS, 16), (PHONE, 32), (PHONE, 16)):
        visitor.page.set_viewport_size(size)
        tools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        visitor.page.wait_for_function(f"() => getComputedStyle(document.body).fontSize === '{pixels}px'")
        visitor.photograph(f"{name}-text{pixels}")
        faults += [(name, size["width"], pixels, fault) for fault in visitor.page.evaluate(CUT_OFF)]
    return faults + visitor.accessibility_faults()


def test_every_form_fits(visitor):
    ada = visitor(LONG_NAME, locale="ru", touch=True)
    games = ada.api.ok("GET", "/v1/games")["games"]
    faults = []
    for game in sized(["pesten"], whole=[game["id"] for game in games]):
        ada.open(f"new/{game}")
        ada.page.reload()
        ada.page.locator(".setup").wait_for()
        for friends in ada.page.get_by_role("radio", name="Друзья").all():
            friends.tap()
        faults += faults_of(ada, f"form-{game}")
    assert faults == []


def test_every_other_screen_fits(visitor):
    ada = visitor(LONG_NAME, locale="ru", touch=True)
    bob = Player(ada.url, "Максимилиан Преображенский")
    rated = {"game": "zenuwen", "rated": True}
    ada.api.ok("POST", "/v1/matches", rated)
    bob.ok("POST", at(bob.ok("POST", "/v1/matches", rated), "resign"))
    ada.api.join(bob.create("chinees-poepen", seats=3, bots=1, turnTimeout="1d"))
    waiting = ada.api.create("manillen", bots=1, startMode="HOST")
    search = ada.api.ok("POST", "/v1/matches", {"game": "slabberjan", "turnTimeout": "1d", "pool": ada.api.id})
    ada.totals()
    screens = [
        ("home", "", ".table-list"),
        ("you", "you", ".results li"),
        ("leaderboard", "leaderboard/zenuwen", ".rows li"),
        ("who", f"table/{waiting['tableId']}/{waiting['inviteCode']}", ".player-choice"),
        ("search", f"table/{search['tableId']}", ".search"),
        ("waiting", f"table/{waiting['tableId']}", ".seat-list"),
    ]
    faults = []
    for name, route, part in screens:
        ada.open(route).locator(part).first.wait_for()
        faults += faults_of(ada, name)
    assert faults == []
