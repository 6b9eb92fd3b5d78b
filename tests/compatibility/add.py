"""Adds a set of fixtures as this release stores them: `python -m tests.compatibility.add NAME`.

Do that when a stored format changes or a game is added. A set that was released is never changed or removed.
"""

import asyncio
import shutil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from cardtable.games.registry import all_games
from tests.compatibility.packed import add_packed
from tests.compatibility.stored import FIXTURES, STORES, node_on, person, play_one_move, seen_at, write_json
from tests.compatibility.stories import WEBHOOK_SECRET, tell
from tests.faults.crowd import OPTIONS
from tests.support.ports import HOST, free_port
from tests.support.rest import FINISHED, at

MOVES_BEFORE_STORING = 14
"""By people. That is past the first trick or round of most games."""
MOST_DEALS = 20


@click.command(help=__doc__)
@click.argument("name")
def main(name):
    if (FIXTURES / name).exists():
        raise click.ClickException(f"{FIXTURES / name} exists. Choose a new name.")
    with TemporaryDirectory() as scratch:
        made = Path(scratch, "made")
        for store in STORES:
            with node_on(store, Path(scratch, store), saving=made) as node:
                write_json(made / f"{store}-seen.json", {rules.id: _in_mid_game(node, rules) for rules in all_games()})
            add_stories(store, Path(scratch, f"{store}-stories"), made / "stories")
        with node_on("sqlite", Path(scratch, "records")) as node:
            for rules in all_games():
                write_json(made / "records" / f"{rules.id}.json", _record(node, rules))
        asyncio.run(add_packed(made / "packed"))
        shutil.copytree(made, FIXTURES / name)


def add_stories(store, scratch, folder):
    """Their webhooks stay in the outbox, since nothing listens at the URL."""
    webhooks = "--webhook-url", f"http://{HOST}:{free_port()}", "--webhook-secret", WEBHOOK_SECRET
    with node_on(store, scratch, *webhooks, saving=folder) as node:
        write_json(folder / f"{store}-seen.json", tell(node))


def _new_table(node, rules):
    """The last seat is a bot, where the game waits for its people."""
    plan = [{"playerId": person(node, seat).id} for seat in range(rules.default_seats())]
    if len(plan) > 1 and not rules.race:
        plan[-1] = {"botLevel": "easy"}
    return person(node, 0).create(rules.id, seatPlan=plan, options={rules.id: OPTIONS.get(rules.id, {})})


def _in_mid_game(node, rules):
    rng = Random(rules.id)
    for _ in range(MOST_DEALS):
        table = _new_table(node, rules)
        last = [play_one_move(node, table, rng) for _ in range(MOVES_BEFORE_STORING)][-1]
        view = person(node, 0).until(table, _at_rest)
        if view["status"] != FINISHED:
            seat, request = last
            seen = seen_at(person(node, seat), table, view["version"])
            return {
                "tableId": view["tableId"],
                "version": view["version"],
                "seat": seat,
                "request": request,
                "seen": seen,
            }
    raise click.ClickException(f"Every game of {rules.id} ended within {MOVES_BEFORE_STORING} moves.")


def _at_rest(view):
    return not any(view["seats"][seat]["bot"] for seat in view["waitingFor"])


def _record(node, rules):
    table, rng = _new_table(node, rules), Random(rules.id)
    while play_one_move(node, table, rng):
        pass
    return person(node, 0).ok("GET", at(table, "record"))


if __name__ == "__main__":
    main()
