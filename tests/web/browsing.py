"""A person at a real browser, who knows no rules and taps what the page offers."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.support.programs import ROOT
from tests.support.redis import wait_until
from tests.support.rest import Player, at

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 740, "height": 360}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 60_000
MOST_TAPS = 600
AXE = ROOT / "node_modules/axe-core/axe.min.js"

# The point at which to tap the first thing on offer. The browser must agree that nothing covers it.
NEXT_TAP = """() => {
  if (document.querySelector('.outcome')) return 'over';
  const picking = document.querySelector('.selected');
  const wishes = picking
    ? ['.pile-button.target', '.actions .move', '.card.playable:not(.selected)']
    : ['.card.playable', '.move:not(.quiet, .foul)', '.pile-button'];
  const target = wishes.map((wish) => document.querySelector(wish)).find(Boolean);
  if (!target) return null;
  target.scrollIntoView({block: 'nearest'});
  const box = target.getBoundingClientRect();
  const points = [0.5, 0.3, 0.15].map((share) => [box.x + box.width * share, box.y + box.height * share]);
  const point = points.find(([x, y]) => target.contains(document.elementFromPoint(x, y)));
  return point && {point, state: (STATE)()};
}"""
STATE = "() => document.querySelector('.table').dataset.version + '/' + document.querySelectorAll('.selected').length"
LOOK_OUT = """([selector, text]) => {
  const sighting = {};
  const fits = (each) => each.checkVisibility({visibilityProperty: true}) && (!text || each.textContent === text);
  new MutationObserver(() => {
    sighting.text ??= [...document.querySelectorAll(selector)].find(fits)?.textContent;
  }).observe(document.body, {subtree: true, childList: true, characterData: true, attributes: true});
  return sighting;
}"""
SPARE = """() => (click) => {
  if (!click.target.closest('.outcome')) return;
  click.preventDefault();
  click.stopPropagation();
}"""

expect.set_options(timeout=PATIENCE_MS)


def chromium_path():
    """The headless shell comes first: it opens a page for half of what the whole browser takes."""
    found = filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser")))
    path = os.environ.get("CARDTABLE_CHROMIUM") or next(found, None)
    assert path, "Install Chromium, or name it in CARDTABLE_CHROMIUM."
    return path


def serious(violations):
    faults = [fault for fault in violations if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"], node["failureSummary"]) for fault in faults for node in fault["nodes"]]


class Visitor:
    """One browser profile. `api` acts as the same guest, to arrange deals that the page has no form for."""

    def __init__(self, browser, url, name="Ada", *, size=PHONE, locale="en", lively=False, touch=False, settings=None):
        """`settings` are those of the table's menu. Unless `lively`, the page waits for nothing that a person needs."""
        self.touch = touch
        self.url, self.api, self.faults = url, Player(url, name), []
        guest = {"playerId": self.api.id, "token": self.api.token, "displayName": name}
        stored = {"player": guest, "name": name, "pauses": lively, "tapGuard": lively} | (settings or {})
        entries = [{"name": f"cardtable.{key}", "value": json.dumps(value)} for key, value in stored.items()]
        self.context = browser.new_context(
            viewport=size,
            locale=locale,
            has_touch=touch,
            reduced_motion="no-preference" if lively else "reduce",
            storage_state={
                "cookies": [],
                "origins": [{"origin": "/".join(url.split("/")[:3]), "localStorage": entries}],
            },
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda request: url in request.url or self.faults.append(request.url))

    def do_without_websockets(self):
        """So that a test can stage or divert the page's requests."""
        self.page.add_init_script("delete window.WebSocket")

    def open(self, route=""):
        self.page.goto(f"{self.url}/#/{route}")
        return self.page

    def visit(self, view):
        self.open(f"table/{view['tableId']}")
        self.page.locator(f"[data-table='{view['tableId']}']").wait_for()
        return view

    def sit(self, game, hands=(), stock="", options=None, **fields):
        """Opens a table against bots, with the same deal on every run."""
        seats = fields.setdefault("seats", len(hands) or 4)
        practice = {"seed": game, "hands": hands, "stock": stock}
        fields = {"bots": seats - 1, "practice": practice, "options": {game: options} if options else {}} | fields
        return self.visit(self.api.create(game, **fields))

    def card(self, name, zone="hand-0"):
        return self.page.locator(f"[data-zone='{zone}'] [data-card='CARD_{name}']")

    def tap(self, name, zone="hand-0"):
        """Taps a card's corner, which is all that shows in a fan or a column."""
        card = self.card(name, zone)
        (card.tap if self.touch else card.click)(position={"x": 14, "y": 14})

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def look_out_for(self, selector, text=""):
        """Returns a function that waits for the text of the first such element, which a slow test could miss."""
        sighting = self.page.evaluate_handle(LOOK_OUT, [selector, text])

        def seen():
            self.page.wait_for_function("sighting => sighting.text !== undefined", arg=sighting)
            return sighting.json_value()["text"]

        return seen

    def own_moves(self, view):
        moves = [event["moveMade"] for event in self.events(view) if "moveMade" in event]
        return [move["text"] for move in moves if move["seat"] == 0 and not move["byBot"]]

    def events(self, view):
        return self.api.ok("GET", at(view, "events"), pageSize=1000, texts=True)["events"]

    def totals(self):
        """Waits for the first result, which comes a moment after the game."""
        return wait_until(lambda: self.api.ok("GET", "/v1/players/me")["games"], "a result")

    def made(self, view, *texts):
        """Waits until the server has these as the moves of seat 0."""
        self.api.until(view, lambda _: len(self.own_moves(view)) >= len(texts))
        assert self.own_moves(view) == list(texts)

    def play_on(self, taps=MOST_TAPS):
        """Taps until the game is over or the taps are used up, and returns how many it took."""
        with self._sparing_the_result():
            for count in range(taps):
                step = self.page.wait_for_function(NEXT_TAP.replace("STATE", STATE)).json_value()
                if step == "over":
                    return count
                (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*step["point"])
                self.page.wait_for_function(f"old => ({STATE})() !== old", arg=step["state"])
        return taps

    @contextmanager
    def _sparing_the_result(self):
        """A bot may end the game between aim and tap. With the tap guard off, the tap could then ask for a rematch."""
        spare = self.page.evaluate_handle(SPARE)
        self.page.evaluate("spare => addEventListener('click', spare, true)", spare)
        yield
        self.page.evaluate("spare => removeEventListener('click', spare, true)", spare)

    def accessibility_faults(self):
        self.page.evaluate(AXE.read_text())
        return serious(self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"])

    def photograph(self, name):
        if folder := os.environ.get("CARDTABLE_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}-{self.page.viewport_size['width']}.png", full_page=True)
