"""Games played to their end on a node in this process, and what Redis holds of them."""

from base64 import urlsafe_b64encode
from random import Random

from cardtable.identity.caller import Caller
from cardtable.store.redis.keys import ALL_PARTITIONS, partition_of
from cardtable.tables import list_names, setup, thinning
from cardtable.tables.settings import PACKED_AFTER_MS
from cardtable.testing.suite import random_move
from cardtable.texts import Refusal
from tests.support.in_process import BACKEND, move, moves_made

NAMES = "Annelies", "Boudewijn", "Catharina", "Dirk-Jan"


def guests(count, rng):
    return [Caller(f"guest:{urlsafe_b64encode(rng.randbytes(12)).decode()}", NAMES[n % 4]) for n in range(count)]


async def played(api, people, most_moves, rng=None, host=BACKEND, **fields):
    """The id of a finished table at which people took 1 to 10 s for each move. It is ended if it lasts longer."""
    node, rng = api.node, rng or Random(1)
    if host.backend:
        plan = [{"player_id": each.player_id, "display_name": each.display_name} for each in people]
        view = await api.CreateTable(host, seat_plan=plan, **fields)
    else:
        view = await api.CreateTable(host, seats=len(people), **fields)
        for each in people[1:]:
            await api.JoinTable(each, table_id=view.table_id, invite_code=view.invite_code)
    table = await node.repository.read(table_id := view.table_id)
    for _ in range(most_moves):
        if table.finished:
            break
        node.clock.advance(rng.uniform(1, 10))
        seat, choice = random_move(table.game, rng)
        table = (await move(node, table_id, people[seat], str(choice), f"request-{table.version}")).table
    if not table.finished:
        await api.EndTable(host, table_id=table_id)
    return table_id


async def an_hour_later(api):
    api.node.clock.advance(PACKED_AFTER_MS / 1000 + 1)
    await api.attend()


async def of_150_moves(api, people, rng, game, host):
    """A game that ends early is removed and another is played."""
    while True:
        table = await api.node.repository.read(await played(api, people, 150, rng, host, game=game))
        if len(await moves_made(api.node, table.setup.id)) == 150:
            return table.setup.id
        await api.node.repository.delete(table)


def with_large_indexes(client, game):
    """Redis keeps a sorted set of up to 128 members in a third of the room. A busy store has larger ones."""
    names = list_names.ALL, list_names.all_of_game(game), *list_names.of_player(BACKEND.player_id, [game])
    shared = [partition_of(name).list + name for name in names]
    with client.pipeline(transaction=False) as pipeline:
        for key in (*shared, *(key for each in ALL_PARTITIONS for key in (each.due, each.mentions))):
            pipeline.zadd(key, {"x" * 65: 2**53})  # a long member has the same effect
        pipeline.execute()


def forget_replays():
    """As a new process would have."""
    for cached in setup.read_setup, setup._rules, thinning._checked_replay:
        cached.cache_clear()


async def all_seen(api, table_id, viewers, every=32):
    """For each viewer the view, the events, the record or its refusal, and earlier views without their stamps."""
    seen = []
    for caller in viewers:
        view = await api.GetView(caller, table_id=table_id)
        views = [await api.GetView(caller, table_id=table_id, at=at) for at in range(1, view.version, every)]
        for each in view, *views:
            each.ClearField("server_time")
        for each in views:
            each.ClearField("stamp")
        try:
            record = await api.GetRecord(caller, table_id=table_id)
        except Refusal as refusal:
            record = refusal.reason
        seen += view, await api.ListEvents(caller, table_id=table_id, page_size=1000), record, *views
    return seen
