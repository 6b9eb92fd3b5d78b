"""The arguments of `cardtable play`, with pasted links taken apart and contradictions refused."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self
from urllib.parse import unquote

import click

from cardtable.client.values import Level
from cardtable.v1.games_pb2 import Game

_TABLE_PAGE = "#/table/"  # the web table's invite link is SERVER/#/table/TABLE/CODE
_FOR_A_HOST = ("bots", "bot_level", "bot_delay", "options", "chat")
_FOR_A_SEEKER = ("match", "rated", "pool", "fill_with_bots_after")
_FOR_A_NEW_TABLE = ("seats", "preset", "turn_timeout", *_FOR_A_HOST, *_FOR_A_SEEKER)


@dataclass(frozen=True)
class Arguments:
    game: str | None
    server: str | None
    seats: int | None
    bots: int | None
    bot_level: Level | None
    bot_delay: float | None
    preset: str
    options: dict[str, Any]
    turn_timeout: float | None
    chat: Literal["emotes", "text", "off"] | None
    match: bool
    rated: bool
    pool: str
    fill_with_bots_after: float | None
    language: str
    name: str
    token: str
    join: str | None
    invite: str
    watch: bool

    @property
    def seeks(self) -> bool:
        """Any flag of quick match asks for one."""
        return bool(self._first_given(_FOR_A_SEEKER))

    def checked(self) -> Self:
        arguments = self._without_links()
        if not (arguments.game or arguments.join):
            raise click.UsageError("Name a game, or a table to --join. `cardtable games` lists the games.")
        if arguments.join and not arguments.server:
            raise click.UsageError("--join needs the --server that the table is on.")
        if arguments.invite and not arguments.join:
            raise click.UsageError("--invite needs the table to --join.")
        if arguments.join and (flag := arguments._first_given(_FOR_A_NEW_TABLE)):
            raise click.UsageError(f"{flag} is for a new table, and can't go with --join.")
        if arguments.seeks and not arguments.server:
            raise click.UsageError("Quick match needs the --server to meet people on.")
        if arguments.seeks and (flag := arguments._first_given((*_FOR_A_HOST, "watch"))):
            raise click.UsageError(f"{flag} can't go with quick match.")
        return arguments

    def seats_and_bots(self, game: Game) -> tuple[int, int]:
        people = 0 if self.watch else 1
        implied = self.bots + people if self.bots else 0
        seats = self.seats or (implied if implied >= game.min_seats else game.default_seats)
        bots = seats - people if self.bots is None else self.bots
        if bots + people < seats and self.watch:
            raise click.UsageError("A new table to --watch has only bots.")
        if bots + people < seats and not self.server:
            raise click.UsageError("A free seat waits for a friend, and that takes a --server: see `cardtable serve`.")
        return seats, bots

    def _first_given(self, fields: tuple[str, ...]) -> str:
        """The flag's name. A 0 counts as given."""
        given = (name for name in fields if (value := getattr(self, name)) not in (None, "", {}) and value is not False)
        return next((f"--{name.replace('_', '-').replace('options', 'option')}" for name in given), "")

    def _without_links(self) -> Self:
        for field in ("game", "server", "join"):
            server, is_link, rest = (getattr(self, field) or "").strip().partition(_TABLE_PAGE)
            if is_link:
                table, _, code = unquote(rest).strip("/").partition("/")
                game = None if field == "game" else self.game
                return replace(self, game=game, server=server, join=table, invite=self.invite or code)
        return self
