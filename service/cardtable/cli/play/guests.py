"""Remembers a guest token for each server and name, so that a player can come back to their seat."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import click
from platformdirs import user_data_path

from cardtable.cli import words
from cardtable.client import AsyncClient, Unauthenticated
from cardtable.texts import Wording


async def sign_in(client: AsyncClient, server: str, name: str, wording: Wording) -> AsyncClient:
    """The guest of last time with a fresh token, or a new one if the server no longer knows that guest."""
    path = _path(server, name)
    guest = await _remembered(client, path) or await client.guest(name or wording.say(words.GUEST))
    try:
        _keep(path, guest.token)
    except OSError as error:
        click.echo(wording.say(words.TOKEN_NOT_SAVED(cause=error)), err=True)
    return guest


def _path(server: str, name: str) -> Path:
    """Each server and name has its own file, so that two terminals never overwrite each other's token."""
    address = server.strip().lower().removeprefix("grpc://").partition("#")[0].rstrip("/")
    key = hashlib.sha256(f"{address}\n{name}".encode()).hexdigest()[:32]
    return user_data_path("cardtable") / "guests" / key


async def _remembered(client: AsyncClient, path: Path) -> AsyncClient | None:
    with suppress(OSError, ValueError, Unauthenticated):
        if token := path.read_text().strip():
            guest = client.with_token(token)
            await guest.renew_token()
            return guest
    return None


def _keep(path: Path, token: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:  # readable by its owner alone
        file.write(token)
    os.replace(file.name, path)
