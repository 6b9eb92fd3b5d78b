"""Tables that finish, and outcomes as if they had."""

from functools import partial
from random import Random

from google.protobuf.json_format import ParseDict

from cardtable.identity.caller import Caller
from cardtable.lobby.requests import new_table_id
from cardtable.players.model import Finish
from cardtable.players.outcome import Outcome, Person
from cardtable.store import open_store
from cardtable.store.items import WholePlayer
from cardtable.tables import commands
from cardtable.testing.suite import random_move
from cardtable.v1 import players_pb2 as pb
from cardtable.v1.service_pb2 import CreateTableRequest, LeaveTableRequest
from cardtable.v1.views_pb2 import END_REASON_COMPLETED
from tests.support.games import SHORT
from tests.support.in_process import BACKEND, eventually


def user(name):
    return Caller(f"user:{name}")


def outcome(node, *names, game="pesten", luck=200, ranks=None):
    """A second later, a table at which these users finished in this order."""
    node.clock.advance(1)
    ranks = ranks or range(1, len(names) + 1)
    finishes = [Finish(rank, 0, rank == 1, False, None, 0, False) for rank in ranks]
    people = [Person(seat, f"user:{name}", name.title()) for seat, name in enumerate(names)]
    return Outcome(new_table_id(), node.clock.now_ms(), game, END_REASON_COMPLETED, False, finishes, people, luck, [])


async def table_for(node, *names, game="pesten", caller=BACKEND, **fields):
    plan = [{"playerId": name, "displayName": name.title()} if name else {} for name in names]
    options = {game: SHORT.get(game, {}) | ({"handSize": 2} if game == "pesten" else {})}
    request = ParseDict({"game": game, "seatPlan": plan, "options": options} | fields, CreateTableRequest())
    return (await node.seating.create(caller, request)).table


async def change(node, table, command):
    return (await node.repository.change(table.setup.id, command)).table


async def leave(node, table, name):
    return await change(node, table, partial(commands.leave, user(name), LeaveTableRequest()))


async def play_until(node, table, condition):
    rng = Random(1)
    while not condition(table):
        seat, move = random_move(table.game, rng)
        table = await change(node, table, lambda draft, seat=seat, move=move: draft.play(seat, move))
    return table


async def play_out(node, table):
    """Plays to the end, and waits until the table is counted."""
    table = await play_until(node, table, lambda table: table.finished)
    await counted(node)
    return table


async def counted(node):
    async def is_empty():
        return not await node.store.outbox.count("results")

    await eventually(is_empty)


async def results(node, name, **fields):
    return await node.player_pages.results(user(name), pb.ListResultsRequest(player_id="me", **fields))


async def latest(node, name):
    return (await results(node, name)).results[0]


async def totals(node, name):
    """Of the one game that the user has played."""
    [game] = (await node.player_pages.profile(user(name), pb.GetPlayerRequest(player_id="me"))).games
    return game


async def leaderboard(node, caller=BACKEND, game="pesten", **fields):
    return await node.player_pages.leaderboard(caller, pb.GetLeaderboardRequest(game=game, **fields))


async def stored_players(url):
    return sorted({item.player_id async for item in open_store(url).dump() if isinstance(item, WholePlayer)})
