"""Finds the games. One that fails to load is reported and left out, and harms no other."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from cardtable.engine import Game, Reason
from cardtable.engine.declaration import check_declaration
from cardtable.engine.mistakes import RuleError, explain
from cardtable.texts import Kind

GROUP = "cardtable.games"
BUILT_IN = (
    "pesten", "toepen", "manillen", "chinees_poepen", "presidenten",
    "zwartepieten", "patience", "zenuwen", "penyok", "slabberjan",
)  # fmt: skip

UNKNOWN_GAME = Reason("UNKNOWN_GAME", Kind.NOT_FOUND, en="There is no game “{game}”. The games are: {known}.")


def all_games() -> list[type[Game]]:
    return list(dict.fromkeys(_load()[0].values()))


def find_game(name: str) -> type[Game]:
    """By id or alias, in any letter case."""
    games = _load()[0]
    rules = games.get(name) or games.get(_key(name))
    if rules is None:
        raise UNKNOWN_GAME(game=name, known=[game.id for game in all_games()])
    return rules


def is_built_in(rules: type[Game]) -> bool:
    return rules.__module__.startswith(f"{__package__}.")


def load_failures() -> list[str]:
    """A line for each game that could not be loaded."""
    return _load()[1]


def _key(name: str) -> str:
    return "-".join(name.casefold().replace("_", " ").split())


@cache
def _load() -> tuple[dict[str, type[Game]], list[str]]:
    built_in = [EntryPoint(name, f"cardtable.games.{name}:{name.title().replace('_', '')}", GROUP) for name in BUILT_IN]
    games: dict[str, type[Game]] = {}
    failures = []
    for entry in (*built_in, *sorted(entry_points(group=GROUP))):
        try:
            rules = entry.load()
            check_declaration(rules)
            names = [rules.id, *map(_key, rules.aliases)]
            if taken := [name for name in names if name in games]:
                raise RuleError(f"another game is already called {taken[0]}")
            games |= dict.fromkeys(names, rules)
        except (Exception, SystemExit) as error:
            failures.append(f"The game {entry.name} ({entry.value}) failed to load: {explain(error)}")
    return games, failures
