"""The two ways to face a player: a terminal that redraws around the line being typed, and plain pipes."""

import asyncio
import codecs
import io
import os
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.patch_stdout import patch_stdout
from rich.console import Console
from rich.text import Text

from cardtable.cli.play.text import BACK, SIGNS

Picture = Callable[[int, int], list[Text]]
"""The lines to show, for a width and a height."""

_ANY_HEIGHT = 1000
_LONGEST_LINE = 4096
_IN_ASCII = {sign: letter for letter, sign in SIGNS.items()} | {BACK: "#", "▶": ">", "–": "-", "·": "|", "×": "x"}


class Screen(ABC):
    bot_delay: float
    """The pace that suits it."""
    live: bool
    """It takes a line at any moment, and not only when asked."""

    def __init__(self) -> None:
        self.console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)

    def tell(self, lines: Iterable[Text], *, to_copy: bool = False) -> None:
        """Add lines to the history. A line that is `to_copy` is never broken."""
        if text := Text("\n").join(lines):
            self.console.print(text, soft_wrap=to_copy or not self.live)

    def print(self, picture: Picture) -> None:
        self.tell([Text(), *picture(self.console.width, _ANY_HEIGHT)])

    @abstractmethod
    async def show(self, picture: Picture) -> None:
        """Keep the picture up until the player closes the screen."""

    @abstractmethod
    async def read(self) -> str | None:
        """The next line, or None at the end of input."""

    @abstractmethod
    def redraw(self) -> None: ...

    @property
    @abstractmethod
    def choosing(self) -> bool:
        """The player may have picked a number from what is shown, and not sent it yet."""


class Terminal(Screen):
    bot_delay = 1
    live = True

    def __init__(self) -> None:
        super().__init__()
        self._lines: asyncio.Queue[str] = asyncio.Queue()
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # asking where the cursor is would leave the table blank at each redraw
        self._session: PromptSession[str] = PromptSession(
            erase_when_done=True, refresh_interval=1, interrupt_exception=EOFError, output=output
        )
        self._session.default_buffer.accept_handler = self._accept

    async def show(self, picture: Picture) -> None:
        with patch_stdout(raw=True), suppress(EOFError):
            await self._session.prompt_async(lambda: self._render(picture))

    async def read(self) -> str:
        return await self._lines.get()

    def redraw(self) -> None:
        self._session.app.invalidate()

    @property
    def choosing(self) -> bool:
        return bool(self._session.default_buffer.text) or not self._lines.empty()

    def _accept(self, buffer: Buffer) -> bool:
        self._lines.put_nowait(buffer.text)
        return False  # clears the line, and keeps the prompt up

    def _render(self, picture: Picture) -> ANSI:
        height, width = self._session.output.get_size()
        rows = [Text(), *picture(width - 1, height - 2)][1 - height :]
        with self.console.capture() as captured:
            self.console.print(Text("\n").join([*rows, Text("> ")]), end="")
        return ANSI(captured.get())


class Pipes(Screen):
    bot_delay = 0
    live = False

    def __init__(self) -> None:
        super().__init__()
        self._reading = False

    async def show(self, picture: Picture) -> None:
        await asyncio.Event().wait()

    async def read(self) -> str | None:
        """On a daemon thread, because a read can't be cancelled and must not hold up the exit."""
        loop, done = asyncio.get_running_loop(), asyncio.Queue[str | None]()

        def work() -> None:
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(done.put_nowait, _read_line())

        threading.Thread(target=work, daemon=True).start()
        self._reading = True
        try:
            return await done.get()
        finally:
            self._reading = False

    def redraw(self) -> None:
        """Nothing stays up: the picture is printed before each question."""

    @property
    def choosing(self) -> bool:
        return self._reading


def open_screen() -> Screen:
    codecs.register_error("cardtable", _spell_in_ascii)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="cardtable")
    capable = os.isatty(0) and os.isatty(1) and os.environ.get("TERM") != "dumb"
    return Terminal() if capable else Pipes()


def _spell_in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_IN_ASCII.get(letter, "?") for letter in error.object[error.start : error.end]), error.end


def _read_line() -> str | None:
    """Unbuffered, since Python can't shut down while a thread holds the lock of sys.stdin."""
    data = b""
    with suppress(OSError):
        while not data.endswith(b"\n") and (byte := os.read(0, 1)):
            data = data[:_LONGEST_LINE] + byte
    return data.decode("utf-8-sig", errors="replace") if data else None
