"""`cardtable store`: work on a store itself, with no server."""

import asyncio
import signal
import sys
from collections import Counter

import click

from cardtable.store import StoreUnavailable, open_store
from cardtable.store.copying import Copyable, copy
from cardtable.store.items import WholePlayer, WholeTable


@click.group("store")
def command() -> None:
    """Back up, restore or move a store."""


@command.command("copy")
@click.argument("source_url", metavar="FROM")
@click.argument("target_url", metavar="TO")
@click.option("--wait-replicas", type=click.IntRange(min=0), help="Replicas of TO that must confirm the copy.")
@click.option("--throwaway-store", is_flag=True, help="Accept as TO a Redis that may lose its tables.")
def copy_command(source_url: str, target_url: str, wait_replicas: int | None, throwaway_store: bool) -> None:
    """Copy everything from one store to another. Both are URLs, as for --store.

    FROM may be in use, and is not changed. TO is a SQLite file that does not exist, or a Redis with no Cardtable in it.
    """
    source = _store("FROM", source_url)
    target = _store("TO", target_url, wait_replicas, throwaway_store)
    try:
        counts = asyncio.run(_copy(source, target))
    except StoreUnavailable as error:
        raise click.ClickException(str(error)) from None
    except asyncio.CancelledError:
        raise click.Abort from None
    click.echo(f"The copy is whole. {_summary(counts)}")


def _store(name: str, url: str, wait_replicas: int | None = None, throwaway: bool = False) -> Copyable:
    try:
        return open_store(url, wait_replicas=wait_replicas, throwaway=throwaway)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint=name) from None


async def _copy(source: Copyable, target: Copyable) -> Counter[type]:
    copying = asyncio.create_task(copy(source, target, lambda counts: _show(_summary(counts))))
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, copying.cancel)
    try:
        return await copying
    finally:
        _show("")


def _show(progress: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r\x1b[K{progress}", nl=False, err=True)


def _summary(counts: Counter[type]) -> str:
    return f"Tables: {counts[WholeTable]:,}. Players with results: {counts[WholePlayer]:,}."
