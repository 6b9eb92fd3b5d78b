"""`cardtable play`: a table in the terminal. It knows no rules, and draws whatever the view holds."""

import asyncio
from contextlib import suppress
from typing import Any

import click

from cardtable.cli import game_flags, language
from cardtable.cli.durations import Seconds
from cardtable.cli.play.arguments import Arguments
from cardtable.cli.play.run import run
from cardtable.cli.play.text import safe
from cardtable.cli.ranges import NumberRange
from cardtable.client import CardtableError


@click.command("play")
@click.argument("game", required=False)
@click.option(
    "--server", metavar="URL", help="HOST:PORT, grpc(s)://…, or the web table's http(s)://…. Default: its own."
)
@click.option("--seats", type=click.IntRange(1, 100), help="Default: the game's usual number, or one more than --bots.")
@click.option("--bots", type=click.IntRange(0, 100), help="Default: all other seats. Seats left free wait for friends.")
@click.option("--bot-level", type=click.Choice(["easy", "normal", "strong"], case_sensitive=False))
@click.option("--bot-delay", type=NumberRange(0, 60, "seconds"), help="Seconds a move. Default: 1, or 0 when piped.")
@game_flags.preset
@game_flags.house_rules
@click.option("--turn-timeout", type=Seconds(may_be_zero=True), help="For each move: 90, 5m, 2h or 1d.")
@click.option("--chat", type=click.Choice(["emotes", "text", "off"], case_sensitive=False), help="Default: emotes.")
@click.option("--match", is_flag=True, help="Quick match: play with strangers. Each of the next three implies it.")
@click.option("--rated", is_flag=True, help="Seek a game that counts for your rating.")
@click.option("--pool", default="", help="Meet only seekers who give the same text.")
@click.option("--fill-with-bots-after", type=Seconds(may_be_zero=True), help="Wait no longer for strangers.")
@click.option("--name", default="", help="Your name at the table. Each name is a player of its own.")
@click.option("--token", default="", envvar="CARDTABLE_TOKEN", help="Play as this app user instead of as a guest.")
@click.option("--join", metavar="TABLE", help="Sit at this table, or come back to it: its id, or its invite link.")
@click.option("--invite", metavar="CODE", default="", help="The invite code of the table to join.")
@click.option("--watch", is_flag=True, help="Look on: at the table of --join, or at a new one with only bots.")
@language.flag
@language.translations
def command(**given: Any) -> None:
    """Play GAME in the terminal, against bots, or on a server with friends or strangers."""
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(run(Arguments(**given).checked()))
    except CardtableError as error:
        raise click.ClickException(safe(error.message)) from None
    except UnicodeEncodeError:
        raise click.UsageError("An argument is not valid UTF-8.") from None
