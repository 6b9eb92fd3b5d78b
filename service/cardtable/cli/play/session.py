"""The player at one table: follows its updates, and carries out what the player types."""

import asyncio
import logging
import time

from rich.text import Text

from cardtable.cli import words
from cardtable.cli.play import board, narration
from cardtable.cli.play.commands import Mistyped, carry_out, read_command
from cardtable.cli.play.menu import Menu
from cardtable.cli.play.screens import Screen
from cardtable.cli.play.status import status
from cardtable.cli.play.text import Names, with_suits
from cardtable.client import CardtableError, Conflict
from cardtable.client.table import AsyncTable
from cardtable.client.values import is_finished, is_my_turn
from cardtable.texts import Wording
from cardtable.v1.games_pb2 import Game
from cardtable.v1.views_pb2 import View

_REFUSED = ("✗ ", "bold red")
_RETELL_OUTAGE = 10  # seconds


class TableSession:
    def __init__(self, table: AsyncTable, game: Game, wording: Wording, screen: Screen) -> None:
        self._table = table
        self._screen = screen
        self._names = Names(table.view, game, wording)
        self._menu = Menu(game, wording)
        self._changed = asyncio.Event()
        self._shown_at = time.monotonic()
        self._answered = True
        self._has_paused = False
        self._quoted: set[str] = set()
        self._quiet_until = 0.0

    async def run(self) -> None:
        """Until the game is over, or the player goes."""
        self._show(self._table.view)
        client_log = logging.getLogger("cardtable.client")
        client_log.setLevel(logging.INFO)
        client_log.addFilter(self._tell_outage)
        tasks = list(map(asyncio.create_task, (self._screen.show(self._picture), self._follow(), self._listen())))
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        done.pop().result()
        if self._names.view.HasField("result"):
            self._screen.print(lambda width, _: board.draw(self._names, width))
            self._screen.tell([Text(), *narration.outcome(self._names)])

    def _tell_outage(self, _: logging.LogRecord) -> bool:
        """A log filter. The client logs each retry, and the player hears of the first of a run in place of them all."""
        if time.monotonic() >= self._quiet_until:
            self._screen.tell([self._names.say(words.OUTAGE, "yellow")])
        self._quiet_until = time.monotonic() + _RETELL_OUTAGE
        return False

    async def _follow(self) -> None:
        async for view in self._table.updates():
            if view.reset:
                why = words.DRAWN_ANEW if view.table_id == self._names.view.table_id else words.MOVED
                self._screen.tell([self._names.say(why, "yellow")])
            self._show(view)

    def _show(self, view: View) -> None:
        last = self._names
        racing = last.game.race and not self._answered and view.prompt == last.view.prompt
        self._names, self._shown_at, self._answered = Names(view, last.game, last.wording), time.monotonic(), False
        self._menu.offer(view, keep_numbers=racing or self._screen.choosing)
        self._screen.tell(narration.tell(view.events))
        self._quote_messages(view)
        self._screen.redraw()
        self._changed.set()

    def _quote_messages(self, view: View) -> None:
        new = [message for message in view.messages if message.id not in self._quoted]
        self._quoted.update(message.id for message in new)
        self._screen.tell(narration.quote(self._names, message) for message in new)

    async def _listen(self) -> None:
        while True:
            if not self._screen.live:
                await self._until_asked()
            try:
                if not await self._answer((await self._screen.read()).strip()):
                    return
            except Mistyped as mistake:
                self._screen.tell([Text.assemble(_REFUSED, self._names.say(mistake.why))])
            except CardtableError as refusal:
                self._screen.tell([Text.assemble(_REFUSED, with_suits(refusal.message))])
                if isinstance(refusal, Conflict):
                    await self._table.refresh()

    async def _until_asked(self) -> None:
        """Piped lines are written in advance, so the next one is read only when the table waits for the player."""
        while not (self._waits_for_me() and self._names.view.version >= self._table.view.version):
            self._changed.clear()
            await self._changed.wait()
        self._menu.offer(self._names.view, keep_numbers=False)
        self._screen.print(self._picture)

    def _waits_for_me(self) -> bool:
        view = self._names.view
        is_stuck = view.rules_changed or (view.paused and self._has_paused)
        return is_my_turn(view) or (is_stuck and not is_finished(view))

    async def _answer(self, typed: str) -> bool:
        """Carry out a line. False if the player goes."""
        name, rest = read_command(typed, self._names.wording, self._menu) or ("", "")
        if name == "quit":
            return False
        if name:
            await carry_out(name, rest, self._table, self._names, self._menu, self._screen)
            self._has_paused = self._table.view.paused and (self._has_paused or name == "pause")
            self._quote_messages(self._table.view)
        elif not (self._screen.live or is_my_turn(self._names.view)) and self._waits_for_me():
            return False  # piped moves may never run out, and none of them can be made
        elif typed:
            await self._move(typed)
        return True

    async def _move(self, typed: str) -> None:
        if (move := self._menu.read(typed)) is None:
            raise Mistyped(words.NO_SUCH_NUMBER(number=typed) if self._menu.entries() else words.NO_MOVE)
        self._answered = True
        await self._table.move(move)

    def _picture(self, width: int, height: int) -> list[Text]:
        news = filter(None, status(self._names, time.monotonic() - self._shown_at))
        rows = [*board.draw(self._names, width), *board.flow(news, width, gap="  ")]
        entries = self._menu.entries()
        menu, room = board.flow(entries, width) if entries else [], max(height - len(rows), 2)
        return rows + (menu if len(menu) <= room else [*menu[: room - 1], self._names.say(words.MORE_MOVES, "dim")])
