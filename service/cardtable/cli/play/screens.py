"""Input and output: plain lines for pipes, and a terminal that redraws around the line being typed."""

import asyncio
import os
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.patch_stdout import patch_stdout
from rich.console import Console
from rich.text import Text

Picture = Callable[[int, int], list[Text]]
"""The lines to show, for a width and a height."""

_ANY_HEIGHT = 1000


class Screen:
    """Prints lines and reads lines, which is all that pipes allow."""

    live = False
    """Whether it keeps the table on show, and takes a line at any moment and not only when asked."""

    def __init__(self) -> None:
        self.console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._lines = asyncio.Queue[str]()
        # Not sys.stdin, since Python can't shut down while a thread holds the lock of that.
        self._input = open(0, encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115

    def tell(self, lines: Iterable[Text], *, to_copy: bool = False) -> None:
        """Add lines to the history. A line that is `to_copy` is never broken."""
        if text := Text("\n").join(lines):
            self.console.print(text, soft_wrap=to_copy or not self.live)

    def print(self, picture: Picture) -> None:
        self.tell([Text(), *picture(self.console.width, _ANY_HEIGHT)])

    async def show(self, picture: Picture) -> None:
        """Keep the picture on show until the player closes the screen. A pipe can do neither."""
        await asyncio.Event().wait()

    def redraw(self) -> None:
        """The picture that is on show has changed."""

    async def read(self) -> str:
        """The next line, or `quit` at the end of input."""
        loop = asyncio.get_running_loop()

        def read_line() -> None:
            typed = ""
            with suppress(OSError):  # under nohup, standard input can't be read
                typed = self._input.readline()
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(self._lines.put_nowait, typed or "quit")

        threading.Thread(target=read_line, daemon=True).start()  # a daemon, so that it does not hold up the exit
        return await self._lines.get()

    @property
    def choosing(self) -> bool:
        """Whether the player may have picked a number from the menu, and not sent it yet."""
        return True


class Terminal(Screen):
    live = True

    def __init__(self) -> None:
        super().__init__()
        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # asking for the cursor's position would blank the table at each redraw
        self._prompt = PromptSession[str](
            erase_when_done=True, refresh_interval=1, interrupt_exception=EOFError, output=output
        )
        self._prompt.default_buffer.accept_handler = self._accept

    async def show(self, picture: Picture) -> None:
        with patch_stdout(raw=True), suppress(EOFError):
            await self._prompt.prompt_async(lambda: self._render(picture))

    def redraw(self) -> None:
        self._prompt.app.invalidate()

    async def read(self) -> str:
        return await self._lines.get()

    @property
    def choosing(self) -> bool:
        return bool(self._prompt.default_buffer.text) or not self._lines.empty()

    def _accept(self, buffer: Buffer) -> bool:
        self._lines.put_nowait(buffer.text)
        return False  # clears the line, and keeps the prompt up

    def _render(self, picture: Picture) -> ANSI:
        height, width = self._prompt.output.get_size()
        rows = [Text(), *picture(width - 1, height - 2)][1 - height :]
        with self.console.capture() as captured:
            self.console.print(Text("\n").join([*rows, Text("> ")]), end="")
        return ANSI(captured.get())


def open_screen() -> Screen:
    return Terminal() if os.isatty(0) and os.isatty(1) and os.environ.get("TERM") != "dumb" else Screen()
