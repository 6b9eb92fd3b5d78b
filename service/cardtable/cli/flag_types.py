"""How a flag of the servers or of `admin` is declared, and how it reads text, secrets and files."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from cardtable.identity.secrets import looks_like_a_path

T = TypeVar("T")
Flag = Callable[[Any], Any]
_BYTE_ORDER_MARK = "\ufeff"


class Text(click.types.StringParamType):
    """Without the line break or byte-order mark that `$(cat FILE)` or a Kubernetes secret leaves on a value."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return str(value).removeprefix(_BYTE_ORDER_MARK).strip()


class Secret(Text):
    """A secret as it is typed. A path is easy to guess, so one that is given by mistake must not become the secret."""

    name = "secret"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        secret = super().convert(value, param, ctx)
        if param and looks_like_a_path(secret):
            raise click.ClickException(
                f"{param.opts[0]} looks like a path. Put the secret in a file, and name that in {param.opts[0]}-file."
            )
        return secret


class UntrimmedSecret(Secret):
    """For --secret. Nothing else has to match it, and trimming it would void the tokens that it has signed."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        super().convert(value, param, ctx)
        return str(value)


class SecretFile(Text):
    """The path of a file with one secret. Converts to that secret."""

    name = "file"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        path = Path(super().convert(value, param, ctx)).expanduser()
        name = param.opts[0] if param else ""  # the path is not quoted: it may be a secret in the wrong flag
        try:
            lines = path.read_text(encoding="utf-8-sig").strip().splitlines()
        except OSError as error:
            raise click.ClickException(f"Can't read {name}: {error.strerror}.") from None
        except UnicodeError:
            raise click.ClickException(f"{name} must be text in UTF-8.") from None
        if len(lines) != 1:
            raise click.ClickException(f"{name} must hold one secret on one line, and has {len(lines)} lines.")
        return lines[0]


class ServerOption(click.Option):
    """Refuses an empty value, as from an unset variable: taken for no value, it could switch a protection off."""

    def value_from_envvar(self, ctx: click.Context) -> Any:
        value = os.environ.get(str(self.envvar))
        return [part.strip() for part in value.split(",")] if value is not None and self.multiple else value

    def type_cast_value(self, ctx: click.Context, value: Any) -> Any:
        values = value if isinstance(value, list | tuple) else [value]
        if any(isinstance(each, str) and not each.removeprefix(_BYTE_ORDER_MARK).strip() for each in values):
            raise click.ClickException(f"{self.opts[0]} or {self.envvar} is empty. Give it a value, or leave it out.")
        return super().type_cast_value(ctx, value)


class SingleOption(ServerOption):
    """For a flag that people may well repeat, of which click would quietly keep the last."""

    def __init__(self, names: Sequence[str], **more: Any) -> None:
        super().__init__(names, multiple=True, callback=self._only, **more)

    def value_from_envvar(self, ctx: click.Context) -> Any:
        value = os.environ.get(str(self.envvar))
        return None if value is None else [value]

    def _only(self, ctx: click.Context, param: click.Parameter, values: tuple[Any, ...]) -> Any:
        if len(values) > 1:
            raise click.ClickException(f"{self.opts[0]} can be given only once.")
        return values[0] if values else None


def flag(name: str, help: str, *, into: str = "", **more: Any) -> Flag:
    """In the variable, the values of a flag that may be repeated stand between commas."""
    variable = "CARDTABLE_" + name.partition("/")[0].removeprefix("--").upper().replace("-", "_")
    if "/" not in name and not more.get("is_flag"):
        more.setdefault("type", Text())
    more.setdefault("cls", ServerOption)
    more.setdefault("show_default", more.get("default") is not None)
    return click.option(name, *([into] if into else []), envvar=variable, help=help, **more)


def secret_flags(name: str, help: str, *, into: str, **more: Any) -> list[Flag]:
    """A secret's flag, and its twin that names a file."""
    more.setdefault("cls", ServerOption if more.get("multiple") else SingleOption)
    return [
        flag(name, help, into=into, **{"type": Secret(), **more}),
        flag(f"{name}-file", "The same, from a file.", into=f"{into}_file", **{**more, "type": SecretFile()}),
    ]


def with_flags(*flags: Flag) -> Callable[[T], T]:
    def decorate(command: T) -> T:
        for each in reversed(flags):
            command = each(command)
        return command

    return decorate
