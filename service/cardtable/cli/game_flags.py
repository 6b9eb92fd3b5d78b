"""`--option K=V` and `--preset`, for the commands that set up a game."""

from typing import Any

import click


def _read(context: click.Context, parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
    """`king=again`, `jackRescue` for true, and `penalties.ace=4` for an option in a group. The game judges them."""
    options: dict[str, Any] = {}
    for pair in pairs:
        path, equals, value = pair.partition("=")
        *groups, name = path.strip().split(".")
        place = options
        for group in groups:
            place = place.setdefault(group, {})
            if not isinstance(place, dict):
                raise click.BadParameter(f"{group!r} can't be both a value and a group.")
        place[name] = value if equals else True
    return options


house_rules = click.option("--option", "options", multiple=True, metavar="K=V", callback=_read, help="A house rule.")
preset = click.option("--preset", default="", help="A usual way to play; see `cardtable games GAME`.")
