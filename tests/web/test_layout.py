"""Nothing is clipped or too small to tap, and axe finds no serious fault: upright, sideways and on a desktop."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import DESKTOP, PHONE, SIDEWAYS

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
    "clutter": {"seats": 2},
}
SAMPLE = ["toepen", "presidenten", "patience", "zenuwen", "slabberjan", "clutter"]

LAYOUT_FAULTS = """() => {
  const faults = [];
  const name = (element) => element.ariaLabel || element.className;
  const box = (element) => element.getBoundingClientRect();
  for (const each of document.querySelectorAll('button, .card, .seat, .tag, .caption, .cover')) {
    if (box(each).left < -1 || box(each).right > innerWidth + 1) faults.push(`clipped: ${name(each)}`);
  }
  for (const each of document.querySelectorAll('.my-side :is(.card, .prompt, button, .button), .centres .pile')) {
    if (box(each).top < -1 || box(each).bottom > innerHeight + 1) faults.push(`out of sight: ${name(each)}`);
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
    for size in (DESKTOP, SIDEWAYS, PHONE):
        visitor.page.set_viewport_size(size)
        visitor.page.evaluate(SETTLED)
        visitor.photograph(name)
        faults += visitor.page.evaluate(LAYOUT_FAULTS)
    return faults + visitor.accessibility_faults()


@pytest.mark.sampled(*SAMPLE)
@pytest.mark.parametrize("game", TABLES)
def test_a_full_table_is_usable(ada, game):
    ada.sit(game, **TABLES[game])
    ada.page.locator(".card.playable, .move, .pile-button").first.wait_for()
    assert faults_of(ada, game) == []


def test_in_a_blind_round_of_eight_every_other_card_is_in_sight(phone):
    ada = phone(locale="ru")
    ada.sit("chinees-poepen", seats=8)
    cards = ada.page.locator(".board [data-card]")
    expect(cards).to_have_count(7)
    for card in cards.all():
        expect(card).to_be_in_viewport(ratio=0.8)


def test_a_plugins_piles_each_have_their_own_name(ada):
    ada.sit("clutter", seats=2)
    names = ada.page.locator(".middle .caption").all_text_contents()
    assert len(set(names)) == len(names) == 7


@pytest.mark.parametrize(
    ("game", "seats", "options"), [("chinees-poepen", 8, {"maxCards": 1}), ("slabberjan", 42, {"maxRounds": 1})]
)
def test_the_result_of_a_full_table_leaves_its_buttons_in_sight(visitor, game, seats, options):
    ada = visitor(locale="ru")
    table = ada.api.create(game, seats=seats, bots=seats - 1, options={game: options}, practice={"seed": "1"})
    ada.visit(ada.api.play_out(table))
    expect(ada.page.locator(".outcome li")).to_have_count(seats)
    assert faults_of(ada, f"result-{seats}") == []


def test_at_twice_the_text_size_no_name_or_prompt_is_cut_off(phone):
    ada = phone(locale="ru")
    ada.sit("manillen")
    expect(ada.page.locator(".prompt.mine")).to_be_visible()
    ada.page.evaluate("document.documentElement.style.fontSize = '200%'")
    cut = "all => all.filter((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 4)"
    assert ada.page.locator("h1, .name, .prompt, .tag").evaluate_all(cut + ".map((it) => it.textContent)") == []
    for part in (".prompt", ".fan", ".right .name"):
        ada.page.locator(part).scroll_into_view_if_needed()
        expect(ada.page.locator(part)).to_be_in_viewport(ratio=0.95)


def test_the_result_the_papers_and_the_menu_are_usable(ada):
    table = ada.api.create("toepen", bots=3, options={"toepen": {"maxPoints": 3}}, practice={"seed": "1"})
    ada.visit(ada.api.play_out(table))
    assert faults_of(ada, "result") == []
    ada.button("Score and log").click()
    for paper in ("Score", "Log", "API"):
        ada.page.get_by_role("radio", name=paper).check()
        ada.photograph(paper)
        assert ada.accessibility_faults() == []
    ada.page.keyboard.press("Escape")
    ada.button("Menu").click()
    assert faults_of(ada, "menu") == []


@pytest.mark.parametrize("size", [{"width": 1280, "height": 800}, {"width": 1366, "height": 650}], ids=str)
def test_on_a_laptop_a_table_of_four_fits_without_scrolling(visitor, size):
    ada = visitor(size=size)
    for game in "manillen", "chinees-poepen":
        ada.sit(game)
        assert ada.page.locator(".board").evaluate("board => board.scrollHeight - board.clientHeight") == 0
