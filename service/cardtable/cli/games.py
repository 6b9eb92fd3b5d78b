"""`cardtable games`: the games, with their options and presets."""

from collections.abc import Iterable, Iterator
from enum import Enum

import click
from rich.console import Console
from rich.table import Table

from cardtable.cli import language, words
from cardtable.engine import Game, Options
from cardtable.engine.game import options_type
from cardtable.engine.options import Choice, json_name, specs
from cardtable.engine.vocabulary import GameWording
from cardtable.games.registry import all_games, find_game, load_failures
from cardtable.texts import Refusal, Text, Wording
from cardtable.views.game_texts import described


@click.command("games")
@click.argument("game", required=False)
@language.flag
@language.translations
def command(game: str | None, **given: str) -> None:
    """List the games, or the rules, moves, options and presets of one."""
    for failure in load_failures():
        click.echo(failure, err=True)
    console, own = Console(markup=False, emoji=False, highlight=False), language.wording_for(given["language"])
    if game is None:
        rows = ([rules.id, _seats(rules), described(rules, own.language).summary] for rules in all_games())
        console.print(_table(own, words.GAME_COLUMNS, rows))
        console.print("\n" + own.say(words.MORE_ON_A_GAME))
        return
    try:
        _explain(console, find_game(game), own)
    except Refusal as refusal:
        raise click.ClickException(refusal.message(own.language)) from None


def _explain(console: Console, rules: type[Game], own: Wording) -> None:
    game = described(rules, own.language)
    console.print(game.name, style="bold")
    console.print(game.how_to_play + "\n")
    seats = words.USUAL_SEATS if game.min_seats < game.max_seats else words.SEATS
    console.print(own.say(seats(seats=_seats(rules), usual=game.default_seats)))
    if game.aliases:
        console.print(own.say(words.ALSO_CALLED(names=list(game.aliases))))
    console.print(own.say(words.MOVE_FORMS(moves=list(game.moves))))
    if game.options:
        rows = _option_rows(options_type(rules)(), own, GameWording(rules, own.language))
        console.print("", _table(own, words.OPTION_COLUMNS, rows))
    if game.presets:
        console.print("", _table(own, words.PRESET_COLUMNS, ([each.id, each.description] for each in game.presets)))


def _seats(rules: type[Game]) -> str:
    return str(rules.min_seats) if rules.min_seats == rules.max_seats else f"{rules.min_seats}–{rules.max_seats}"


def _option_rows(defaults: Options, own: Wording, games: Wording, group: str = "") -> Iterator[list[str]]:
    """Names and values are written as `--option` takes them: `penalties.ace` for an option in a group."""
    for spec in specs(type(defaults)):
        name, default, meaning = group + json_name(spec.name), getattr(defaults, spec.name), games.translate(spec.help)
        if isinstance(default, Options):
            yield from _option_rows(default, own, games, f"{name}.")
            continue
        if spec.type is int:
            meaning += " " + own.say(words.OPTION_RANGE(low=spec.low, high=spec.high))
        for choice in spec.type if issubclass(spec.type, Enum) else ():
            explained = games.translate(choice.help) if isinstance(choice, Choice) else ""
            meaning += f"\n  {_word(choice)}: {explained}".removesuffix(": ")
        yield [name, own.say(words.DEPENDS) if default is None else _word(default), meaning.strip("\n ")]


def _word(value: object) -> str:
    return (value.name if isinstance(value, Enum) else str(value)).lower().replace("_", "-")


def _table(own: Wording, columns: Iterable[Text], rows: Iterable[list[str]]) -> Table:
    table, heads = Table(box=None, pad_edge=False), list(map(own.say, columns))
    for head in heads:
        table.add_column(head, no_wrap=head != heads[-1], style="cyan" if head == heads[0] else "", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table
