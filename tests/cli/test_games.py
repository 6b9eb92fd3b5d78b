"""`cardtable games`."""

import pytest
from click.testing import CliRunner

from cardtable.cli import games
from cardtable.cli.language import wording_for
from cardtable.engine.game import options_type
from cardtable.games.registry import all_games

ENGLISH = wording_for("en")


def run(*arguments, **variables):
    return CliRunner(env={"COLUMNS": "200", "LANGUAGE": "en"} | variables).invoke(games.command, arguments)


def test_it_lists_every_game_with_its_seats():
    rows = [row.split()[:2] for row in run().stdout.splitlines()]
    assert ["pesten", "2–8"] in rows and ["manillen", "4"] in rows
    assert {rules.id for rules in all_games()} <= {row[0] for row in rows if row}


@pytest.mark.parametrize("rules", all_games(), ids=lambda rules: rules.id)
def test_each_option_is_listed_with_words_that_the_game_takes(rules):
    listed = run(rules.id.upper()).stdout
    assert all(preset in listed for preset in rules.presets)
    defaults = rules.resolve_options(rules.default_seats(), {}, "")
    for name, default, meaning in games._option_rows(options_type(rules)(), ENGLISH, ENGLISH):
        assert name in listed
        choices = [line.split(":")[0].strip() for line in meaning.splitlines()[1:]]
        for word in [*choices, *([] if default == "depends" else [default])]:
            group, _, part = name.partition(".")
            changed = defaults.updated({group: {part: word} if part else word})
            assert (changed == defaults) == (word == default) or default == "depends"


@pytest.mark.parametrize(
    ("flags", "variables", "heading"),
    [
        (["--language", "NL"], {"LANGUAGE": "ru"}, "Spel"),
        ([], {"LANGUAGE": "fy:nl_BE:en", "LANG": "ru_RU"}, "Spel"),
        ([], {"LANGUAGE": "", "LC_ALL": "ru_RU.KOI8-R", "LANG": "nl_NL"}, "Игра"),
        ([], {"LANGUAGE": None, "LC_ALL": None, "LC_MESSAGES": None, "LANG": "nl_BE@euro"}, "Spel"),
        ([], {"LANGUAGE": None, "LC_ALL": "C.UTF-8", "LANG": "nl_NL"}, "Game"),
    ],
)
def test_the_language_is_the_flags_or_else_the_locales(flags, variables, heading):
    assert run(*flags, **variables).stdout.split()[0] == heading


def test_an_unknown_game_gets_the_names_of_the_others():
    done = run("poker")
    assert done.exit_code == 1
    assert "There is no game “poker”" in done.stderr and "pesten" in done.stderr


def test_a_game_that_failed_to_load_is_reported(monkeypatch):
    monkeypatch.setattr(games, "load_failures", lambda: ["The game [bold]x failed to load"])
    assert run().stderr == "The game [bold]x failed to load\n"
