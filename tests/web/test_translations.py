"""A built-in game has words for everything. The compiler sees to it that each text has all three languages."""

import json
import re
import subprocess

import pytest

from cardtable.engine.schema import describe
from cardtable.games.registry import BUILT_IN, find_game
from tests.support.programs import ROOT

pytestmark = [pytest.mark.node, pytest.mark.parametrize("rules", [find_game(name) for name in BUILT_IN], ids=BUILT_IN)]


@pytest.fixture(scope="module")
def words():
    command = [ROOT / "node_modules/.bin/tsx", "scripts/vocabulary.ts"]
    return json.loads(subprocess.run(command, cwd=ROOT / "clients/web", capture_output=True, check=True).stdout)


def keys_of(options):
    return {key for one in options for key in (one.name, *(c.value for c in one.choices), *keys_of(one.parts))}


def test_each_option_choice_and_preset_is_translated(words, rules):
    game = describe(rules)
    assert set(words["options"][game.id]) == keys_of(game.options) | {f"preset {each.id}" for each in game.presets}


def test_each_fact_on_the_games_page_is_translated(words, rules):
    _, _, table = (ROOT / "docs/games" / f"{rules.id}.md").read_text().partition("| Fact |")
    first_cells = re.findall(r"^\|([^|]+)\|", table.split("\n\n")[0], re.MULTILINE)
    assert set(words["facts"].get(rules.id, ())) == set(re.findall(r"`([\w-]+)`", "".join(first_cells)))


def test_the_game_its_zones_and_its_verbs_are_translated(words, rules):
    assert rules.id in words["games"]
    assert {zone.name.split("-")[0] for zone in rules.set_up(rules.default_seats()).zones} <= set(words["zones"])
    verbs = {form.split()[0].replace("-", "") for form in rules.forms}
    assert verbs <= {key.split()[0].lower() for key in words["moves"]}
