"""Packed tables for a set of fixtures. They are made in this process, where an hour need not be waited for."""

import sqlite3
from contextlib import closing
from random import Random

from google.protobuf.json_format import MessageToDict

from cardtable.games.registry import all_games
from tests.club.helpers import HOUR, Club
from tests.compatibility.stored import STORES, write_json
from tests.players.privacy import start
from tests.support.clock import FakeClock
from tests.support.in_process import BACKEND, nodes_on
from tests.support.packing import an_hour_later, guests, played

MOVES = 70


async def add_packed(folder):
    """A packed value is the same in either store, so one store will do."""
    folder.mkdir(parents=True)
    async with nodes_on(f"sqlite:///{folder / STORES['sqlite']}", FakeClock()) as nodes:
        club, tables = Club(await start(nodes)), {}
        del club.node.repository.consumers["webhooks"]  # they would pile up in the file
        for rules in all_games():
            tables[rules.id] = await played(club, guests(rules.default_seats(), Random(1)), MOVES, game=rules.id)
        club.reveal_at = club.node.clock.now_ms() + HOUR * 1000
        tables["sealed, with a substitute"] = sealed = await club.sealed("ada", "bob", "cy", "dee", game="manillen")
        await club.play(sealed, 5)
        await club.substitute(sealed, 0, "eve", display_name="Eve")
        await club.play(sealed, MOVES)
        lesson = {"seed": "a lesson", "moves": [{"text": "draw"}] * 2}
        tables["a lesson"] = await played(club, guests(1, Random(1)), 5, game="patience", practice=lesson)
        await club.finish(sealed)
        await an_hour_later(club)
        write_json(folder / "seen.json", {story: await seen_of(club, each) for story, each in tables.items()})
    with closing(sqlite3.connect(folder / STORES["sqlite"])) as db:
        db.execute("VACUUM")


async def seen_of(api, table_id):
    """The last position is replayed, and events are served only if the rules still give those that were packed."""
    view = await api.GetView(BACKEND, table_id=table_id)
    events = (await api.ListEvents(BACKEND, table_id=table_id, page_size=1000)).events
    return {
        "tableId": table_id,
        "digest": view.digest,
        "endTime": MessageToDict(events[-1].time),
        "events": len(events),
        "zones": {zone.id: " ".join(map(str, [zone.count, *zone.cards])) for zone in view.zones},
    }
