"""The `cardtable` command. Each subcommand's module is loaded only when it is used."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

__all__ = ["main"]

_COMMANDS = {
    "serve": "servers:serve",
    "service": "servers:service",
    "gateway": "servers:gateway",
    "admin": "admin:command",
    "games": "games:command",
    "play": "play:command",
    "replay": "replay:command",
    "simulate": "simulate:command",
    "store": "store:command",
    "translate": "translate:command",
    "verify": "verify:command",
}


class _LazyGroup(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Every command reads and writes UTF-8, since other encodings lack the suits. This runs before --help does."""
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        # gRPC reads these as it loads. Its own log would repeat our one-line errors, and we never fork.
        os.environ.setdefault("GRPC_VERBOSITY", "NONE")
        os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
        module, name = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(package_name="cardtable")
def main() -> None:
    """A game-state service for card games."""
