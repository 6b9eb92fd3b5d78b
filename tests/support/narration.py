"""A random game as its players read it."""

import os
import re
from random import Random

import pytest

from cardtable.engine import Refusal
from cardtable.engine.vocabulary import GameWording
from cardtable.testing import Example
from cardtable.testing.checks import answer, probes
from cardtable.testing.suite import cases, random_move
from cardtable.testing.texts import view_with_texts
from tests.support.sampling import sized

NAMES = {"en": "Ada Bob Cleo Dan Eve Finn Gus Hal", "nl": "Ada Bram Cor Daan Eva Fien Gijs Hans"}
NAMES["ru"] = "Аня Борис Вера Глеб Даша Егор Женя Зоя"
_CODES = re.compile(r"[{}_]|\b[2-9TJQKA][CDHS]\b|\b[A-Z]{3,}\b|[a-z][A-Z]|[a-z]-\d|None")


def wording_for(rules, language):
    return GameWording(rules, language, NAMES[language].split())


def seen_by(table, seat, language="en"):
    """An `Example`'s view with texts, with the events of its latest move."""
    return view_with_texts(table.game, seat, wording_for(type(table.game), language))


def told(table, seat, language="en"):
    return [event.sentence for event in seen_by(table, seat, language).events if event.sentence]


def refusal_of(table, seat, move, language="en"):
    with pytest.raises(Refusal) as raised:
        table.game.judge(seat, move)
    return wording_for(type(table.game), language).say(raised.value.phrase)


def narration(rules, language, seats=0, seed="playthrough", **options):
    """What the first seat is told, asked and offered in the game that `playthrough` records."""
    game, rng = Example(rules, seats=seats, seed=seed, **options).game, Random(seed)
    wording, lines = wording_for(rules, language), []
    while True:
        view = view_with_texts(game, 0, wording)
        lines += [event.sentence + (f"  ({event.cry})" if event.cry else "") for event in view.events if event.sentence]
        if not game.in_play:
            return "\n".join([*lines, f"> {view.headline}", ""])
        seat, move = random_move(game, rng)
        if seat == 0:
            badges = [f"{wording.names[b.seat]}: {b.text}" if b.HasField("seat") else b.text for b in view.badges]
            offers = " | ".join(entry.label for entry in view.legal_moves[:6])
            lines += [f"> {view.headline}  [{' · '.join(badges)}]", f"  {offers}"]
        game.events.clear()
        game.play(seat, move)


def all_that_is_said(game, wording, rng):
    """Every text that one random seat could get now, its refusals too."""
    seat = rng.choice([*game.waiting_for(), rng.choice(game.seats)])
    view = view_with_texts(game, seat, wording)
    yield view.headline
    yield from (each.label for each in (*view.zones, *view.legal_moves, *view.fouls))
    yield from (text for event in view.events for text in (event.sentence, event.cry))
    yield from (badge.text for badge in view.badges)
    for move in probes(game, seat, rng) if rng.random() < 0.1 else ():
        if isinstance(verdict := answer(game, seat, move), Refusal):
            yield wording.say(verdict.phrase)


def said_in_random_games(rules, language):
    said, wording = set(), wording_for(rules, language)
    for case in [case for case in cases(rules) if case.seats <= len(wording.names)][-sized(3, whole=12) :]:
        game, rng = rules.set_up(case.seats, rules.resolve_options(case.seats, case.options)), Random(case.seed)
        game.start(rng.randbytes(32))
        for _ in range(60):
            said.update(all_that_is_said(game, wording, rng))
            if not game.in_play:
                break
            game.events.clear()
            game.play(*random_move(game, rng))
    return said


def check_recorded(fixture, story):
    """CARDTABLE_RECORD=1 writes the fixture anew."""
    if os.environ.get("CARDTABLE_RECORD"):
        fixture.write_text(story, encoding="utf-8")
    assert story == fixture.read_text(encoding="utf-8")


def faults_in(text, language):
    """Card codes, zone ids, camelCase names and placeholders; and in Russian, any Latin letter."""
    return _CODES.findall(text) + (re.findall("[A-Za-z]+", text) if language == "ru" else [])
