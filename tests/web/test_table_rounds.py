"""Every game is played to its end on a touch screen, and each step is held against the server's history."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.node

SHORT_GAMES = {
    "pesten": (3, {"handSize": 3}),
    "toepen": (3, {"maxPoints": 2}),
    "manillen": (4, {"maxRounds": 1}),
    "chinees-poepen": (3, {"maxCards": 2}),
    "presidenten": (5, {"rounds": 1}),
    "zwartepieten": (4, {}),
    "patience": (1, {"maxMoves": 20}),
    "zenuwen": (2, {"piles": 3, "maxRounds": 1}),
    "penyok": (3, {"maxTurns": 20}),
    "slabberjan": (3, {"cents": 1}),
    "klaverjassen": (4, {"rounds": 1}),
    "thirty-one": (2, {"maxTurns": 4}),
}

# The table makes all its pauses, but far quicker. Timers of 2 s and of 10 s or more watch the connection, and stay.
HASTE = """
const realTimeout = setTimeout;
window.setTimeout = (run, ms, ...rest) => realTimeout(run, ms === 2000 || ms >= 10000 ? ms : ms / 50, ...rest);"""

# Notes each step as it last stood. A step is `whole` unless the table is part of the way through a change.
NOTE_STEPS = """() => {
  window.steps = new Map();
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const note = () => {
    const version = Number(document.querySelector('.table').dataset.version);
    const whole = !!document.querySelector('.outcome, .prompt [role=status]:not(:empty)');
    const line = all('.spoken p').at(-1)?.textContent;
    const hidden = all('.my-side :is(.card, .prompt, .move)').filter((each) => {
      const {top, bottom} = each.getBoundingClientRect();
      return top < -1 || bottom > innerHeight + 1;
    });
    const score = (seat) => [seat.ariaLabel, Number(seat.querySelector('.score').textContent)];
    const count = (zone) => [zone.dataset.zone, Number(/(\\d+) cards?$/.exec(zone.ariaLabel)[1])];
    steps.set(`${version} ${whole || line}`, {
      version, whole, line,
      scores: Object.fromEntries(all('.seat:has(.score)').map(score)),
      badges: all('.badge').map((badge) => badge.textContent.trim()),
      counts: Object.fromEntries(all('[data-zone][role=group]').map(count)),
      hidden: hidden.map((each) => each.className),
    });
  };
  const changes = {subtree: true, childList: true, attributes: true};
  new MutationObserver(note).observe(document.querySelector('.table'), changes);
  note();
}"""


def scores(view, totals=None):
    return {seat["displayName"]: totals[n] if totals else seat["score"] for n, seat in enumerate(view["seats"])}


def counts(view, events=()):
    counted = Counter({zone["id"]: zone["count"] for zone in view["zones"]})
    for moved in (event["cardsMoved"] for event in events if "cardsMoved" in event):
        counted[moved["from"]] -= moved["count"]
        counted[moved["to"]] += moved["count"]
    return counted


def check_whole(step, view):
    assert step["scores"].items() <= scores(view).items()
    assert len(step["scores"]) == len(view["seats"]) or "lastRound" not in view
    assert sorted(step["badges"]) == sorted(badge["text"] for badge in view["badges"])
    assert step["counts"].items() <= counts(view).items()


def check_part(step, before, after, events):
    """The screen shows the events up to its last sentence, and perhaps some wordless ones after that."""
    sentences = [event.get("sentence") for event in events]
    ends = [
        end for end in range(1, len(events) + 1) if [step["line"], *filter(None, sentences[:end])][-1] == step["line"]
    ]
    fitting = [end for end in ends if step["counts"].items() <= counts(before, events[:end]).items()]
    assert fitting, step
    scored = [event["roundScored"]["totals"] for event in events[: fitting[0]] if "roundScored" in event]
    assert step["scores"].items() <= scores(before, scored[-1] if scored else None).items()
    assert len(step["scores"]) == len(before["seats"]) or not scored
    next_round = "result" not in after and any("roundScored" in event for event in events)
    true_figures = set() if next_round else {badge["text"] for badge in after["badges"]}
    assert {badge for badge in step["badges"] if re.search(r"\d", badge)} <= true_figures


@pytest.mark.sampled("toepen", "manillen", "zwartepieten", "zenuwen", "slabberjan", "thirty-one")
@pytest.mark.parametrize("game", SHORT_GAMES)
def test_each_step_shows_the_figures_of_the_events_so_far_with_hand_and_prompt_in_sight(phone, game):
    ada, (seats, options) = phone(settings={"pauses": True}), SHORT_GAMES[game]
    ada.page.add_init_script(HASTE)
    table = ada.sit(game, seats=seats, options=options)
    ada.page.evaluate(NOTE_STEPS)
    ada.play_on()
    expect(ada.page.get_by_role("region", name="Result")).to_be_visible()
    assert ada.own_moves(table)

    steps, events = ada.page.evaluate("[...steps.values()]"), ada.events(table)
    versions = range(steps[0]["version"], steps[-1]["version"] + 1)
    views = {version: ada.api.view(table, at=version, texts=True) for version in versions}
    for step in steps:
        version = step["version"]
        assert step["hidden"] == []
        if step["whole"]:
            check_whole(step, views[version])
        else:
            check_part(
                step, views[version - 1], views[version], [each for each in events if each["version"] == version]
            )

    lines = [event["sentence"] for event in events if event["version"] > versions[0] and "sentence" in event]
    spoken = ada.page.get_by_role("log").locator("p")
    expect(spoken.last).to_have_text(views[versions[-1]]["headline"])
    heard = spoken.all_text_contents()[:-1]
    assert heard == lines[-len(heard) :]
    assert len(heard) >= min(len(lines), 200) - len([each for each in events if each["version"] <= versions[0]])
