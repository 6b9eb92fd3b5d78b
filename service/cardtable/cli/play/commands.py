"""What a player can type beside moves. Each command has its name and its help in `words.COMMANDS`."""

from collections.abc import Iterator
from typing import cast

from rich.text import Text

from cardtable.cli import words
from cardtable.cli.durations import read_duration
from cardtable.cli.play import board
from cardtable.cli.play.menu import Menu, plainly
from cardtable.cli.play.screens import Screen
from cardtable.cli.play.text import Names, line, with_suits
from cardtable.client.table import AsyncTable
from cardtable.client.values import EmoteName
from cardtable.texts import Wording, Words
from cardtable.v1.chat_pb2 import Emote

_OTHER_NAMES = {"?": "help", "q": "quit", "exit": "quit"}


class Mistyped(Exception):
    """A line that the terminal itself can't use."""

    def __init__(self, why: Words) -> None:
        self.why = why


def read_command(typed: str, wording: Wording, menu: Menu) -> tuple[str, str] | None:
    """A command's English name and the rest of its line, or None if the line is meant as a move."""
    is_marked = typed.startswith("/")
    word, rest = [*typed.removeprefix("/").split(maxsplit=1), "", ""][:2]
    names = {plainly(name): key for key, (own, _) in words.COMMANDS.items() for name in (wording.say(own), key)}
    name = (names | _OTHER_NAMES).get(plainly(word) or word)
    if is_marked and not name:
        raise Mistyped(words.NO_SUCH_COMMAND)
    fits = not rest or name in ("say", "emote", "timer")
    return (name, rest) if name and (is_marked or (fits and not menu.claims(typed))) else None


async def carry_out(name: str, rest: str, table: AsyncTable, names: Names, menu: Menu, screen: Screen) -> None:
    match name:
        case "help":
            screen.tell(_help(names))
        case "rules":
            screen.tell(map(with_suits, names.game.how_to_play.split("\n")))
        case "moves":
            screen.print(lambda width, _: board.flow(menu.entries(), width))
        case "hint":
            screen.tell([with_suits(names.wording.say(words.HINT(move=(await table.hint()).label)))])
        case "emote":
            await table.emote(_read_emote(rest, names.wording))
        case "say":
            await table.say(rest)
        case "accept":
            await table.join()
        case "decline" if table.unconfirmed:
            await table.leave(table.view.seat)
        case "decline":
            raise Mistyped(words.NOTHING_TO_DECLINE)
        case "timer" if (seconds := read_duration(rest)) is not None:
            await table.set_timer(seconds)
        case "timer":
            raise Mistyped(words.NO_SUCH_TIME)
        case _:
            await getattr(table, name)()  # start, pause, resume, end and resign are the client's methods


def _help(names: Names) -> Iterator[Text]:
    yield names.say(words.HELP)
    commands = [(names.say(name, "yellow"), names.say(meaning)) for name, meaning in words.COMMANDS.values()]
    width = max(name.cell_len for name, _ in commands)
    for name, meaning in commands:
        name.align("left", width)
        yield Text.assemble("  ", name, "  ", meaning)
    yield line(names.wording.say(words.MOVE_FORMS(moves=list(names.game.moves))))


def _read_emote(typed: str, wording: Wording) -> EmoteName:
    """By its number, its words, or its name in the API."""
    for number, text in words.EMOTES.items():
        name = Emote.Name(number).removeprefix("EMOTE_").replace("_", "-").lower()
        if plainly(typed) in (str(number), plainly(wording.say(text)), plainly(text.en), name):
            return cast(EmoteName, name)
    listed = [f"{number}) {wording.say(text)}" for number, text in words.EMOTES.items()]
    raise Mistyped(words.NO_SUCH_EMOTE(emotes="  ".join(listed)))
