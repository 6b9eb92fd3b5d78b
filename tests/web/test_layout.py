"""Nothing is clipped or too small to tap, and axe finds no serious fault, on a phone and on a desktop."""

import pytest

from tests.web.browsing import DESKTOP, PHONE

pytestmark = pytest.mark.node

THIRTY_CARDS = " ".join(rank + suit for rank in "3456789TJQ" for suit in "CDH")
TABLES = {
    "pesten": {"seats": 8},
    "toepen": {"seats": 8},
    "manillen": {},
    "chinees-poepen": {"seats": 8},
    "presidenten": {"hands": [THIRTY_CARDS, "KS AS"]},
    "zwartepieten": {"seats": 2, "options": {"fullDeck": True}},
    "patience": {"seats": 1},
    "zenuwen": {"seats": 6},
    "penyok": {"seats": 6},
    "slabberjan": {"seats": 42},
    "thirty-one": {},
    "klaverjassen": {},
}

LAYOUT_FAULTS = """() => {
  const faults = [];
  const name = (element) => element.ariaLabel || element.className;
  const box = (element) => element.getBoundingClientRect();
  for (const each of document.querySelectorAll('button, .card, .seat, .tag, .cover')) {
    if (box(each).left < -1 || box(each).right > innerWidth + 1) faults.push(`clipped: ${name(each)}`);
  }
  const seats = [...document.querySelectorAll('.seat')];
  for (const [index, one] of seats.entries()) {
    for (const other of seats.slice(0, index)) {
      const [a, b] = [box(one), box(other)];
      const apart = a.right <= b.left + 1 || b.right <= a.left + 1 || a.bottom <= b.top + 1 || b.bottom <= a.top + 1;
      if (!apart) faults.push(`overlap: ${name(one)} and ${name(other)}`);
    }
  }
  const STEP = 4, SMALLEST = 24;
  for (const card of document.querySelectorAll('button.card')) {
    card.scrollIntoView({block: 'nearest', behavior: 'instant'});
    const {left, right, top, bottom} = box(card);
    let area = 0;
    for (let x = left + 1; x < right && area < SMALLEST ** 2; x += STEP) {
      for (let y = top + 1; y < bottom; y += STEP) area += STEP ** 2 * card.contains(document.elementFromPoint(x, y));
    }
    if (area < SMALLEST ** 2) faults.push(`too small: ${name(card)}`);
  }
  return faults;
}"""
SETTLED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"


def faults_of(visitor, name):
    faults = []
    for size in (DESKTOP, PHONE):
        visitor.page.set_viewport_size(size)
        visitor.page.evaluate(SETTLED)
        visitor.photograph(name)
        faults += visitor.page.evaluate(LAYOUT_FAULTS)
    return faults + visitor.accessibility_faults()


@pytest.mark.parametrize("game", TABLES)
def test_a_full_table_is_usable(ada, game):
    ada.sit(game, **TABLES[game])
    ada.page.locator(".card.playable, .move, .pile-button").first.wait_for()
    assert faults_of(ada, game) == []


def test_the_lobby_is_usable(visitor):
    ada = visitor(locale="ru")  # the longest words
    waiting = ada.api.create("manillen", bots=1, startMode="HOST")
    ada.open().locator(".table-list").wait_for()
    assert faults_of(ada, "home") == []
    ada.open("new/penyok").locator("summary").first.click()
    assert faults_of(ada, "setup") == []
    ada.open(f"table/{waiting['tableId']}").locator(".qr").wait_for()
    assert faults_of(ada, "waiting") == []


def test_the_result_the_papers_and_the_menu_are_usable(ada):
    ada.visit(ada.api.play_out(ada.api.create("toepen", bots=3, options={"toepen": {"maxPoints": 3}})))
    assert faults_of(ada, "result") == []
    ada.button("Score and log").click()
    for paper in ("Score", "Log", "API"):
        ada.page.get_by_role("radio", name=paper).check()
        ada.photograph(paper)
        assert ada.accessibility_faults() == []
    ada.page.keyboard.press("Escape")
    ada.button("Menu").click()
    assert faults_of(ada, "menu") == []
