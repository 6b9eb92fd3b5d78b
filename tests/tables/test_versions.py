"""A table's game goes on to its next version, and each version must still be what the store holds for it."""

from functools import partial
from random import Random

import pytest

from cardtable.games.registry import all_games
from cardtable.identity.caller import Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.lobby.requests import plan
from cardtable.runtime.clock import Clock
from cardtable.tables.commands import open_table
from cardtable.tables.draft import Draft
from cardtable.tables.settings import TableSettings
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table, Update
from cardtable.testing.suite import random_move
from cardtable.v1.service_pb2 import CreateTableRequest
from cardtable.v1.storage_pb2 import StoredTable
from cardtable.v1.views_pb2 import View
from cardtable.views.builder import ViewBuilder

VIEWS = ViewBuilder(Clock(), OpaqueIds())


def next_version(table, command):
    draft = Draft(table, 1000)
    command(draft)
    following, _ = draft.seal(TableSettings(), by_person=True)
    VIEWS.prepare(draft, following)
    return following


def dealt(game, seats, **fields):
    people = [{"player_id": f"user:{seat}"} for seat in range(seats)]
    request = CreateTableRequest(game=game, seat_plan=people, practice={"seed": "versions"}, **fields)
    setup = Setup(plan(Caller("backend", "", True), request, 1000, OpaqueIds()))
    return next_version(Table.blank(setup), partial(open_table, setup))


def seen(table, player_id):
    view = View.FromString(VIEWS.view(Update(table), Caller(player_id)))
    view.ClearField("server_time")
    return view


def after(table, seat, move):
    return next_version(table, partial(Draft.play, seat=seat, move=move))


@pytest.mark.sampled(4)
@pytest.mark.parametrize("rules", all_games(), ids=lambda rules: rules.id)
def test_a_version_looks_as_stored_both_before_and_after_the_next_is_made(rules, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "00" * size)  # so that two endings get the same salts
    rng, table = Random(1), dealt(rules.id, rules.default_seats())
    viewers = [*table.setup.player_ids, ""]
    while table.game.in_play and table.version < 120:
        stored = Table.decode(table.stamp, StoredTable.FromString(table.encode()))
        for viewer in rng.sample(viewers, 2):
            assert seen(table, viewer) == seen(stored, viewer)
        move = random_move(stored.game, rng)
        if rng.random() < 0.2:
            after(table, *move)  # as when a commit fails
        following = after(table, *move)
        assert [seen(table, viewer) for viewer in viewers] == [seen(stored, viewer) for viewer in viewers]
        assert following.encode() == after(stored, *move).encode()
        table = following
    assert table.version > 10


def test_a_new_round_renews_the_prompt_of_a_seat_that_was_already_being_asked():
    rng, table = Random(1), dealt("zenuwen", 2)
    while table.game.round == 1:
        table = after(table, *random_move(table.game, rng))
    assert {table.prompts[seat] for seat in table.game.waiting_for()} == {table.version}
