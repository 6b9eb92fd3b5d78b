"""The Python client against a real server."""

import asyncio
import inspect
import random
from datetime import timedelta

import pytest

from cardtable import client as api
from cardtable.client import AsyncClient, Bot, Client
from cardtable.client.blocking import Table
from cardtable.client.table import AsyncTable
from cardtable.games.registry import all_games
from cardtable.v1 import service_pb2, views_pb2
from tests.support.games import SHORT
from tests.support.nodes import BACKEND_KEY
from tests.support.redis import wait_until

DEAL = {"hands": ["KH 4H 9C", "3H 6D 6C"], "stock": "5H"}


@pytest.fixture
def client(node):
    with Client(node.target, name="Ada") as client:
        yield client


@pytest.fixture
def pair(client):
    """Ada's and Bob's hold on one table of Pesten, with Ada to move."""
    table = client.create_table("pesten", practice=DEAL)
    his = client.guest("Bob").join_table(table.id, table.view.invite_code)
    table.refresh()
    return table, his


def refusal(kind, call, *args, **keywords):
    with pytest.raises(kind) as raised:
        call(*args, **keywords)
    return raised.value


@pytest.mark.sampled(3)
@pytest.mark.parametrize("game", [rules.id for rules in all_games()])
def test_one_bot_plays_every_game_and_hears_each_event_once(client, game):
    bots, rng = client.game(game).default_seats - 1, random.Random(0)
    table = client.create_table(game, bots=bots, bot_delay=0, bot_level="easy", options=SHORT.get(game))
    first = last = table.view.version
    heard = []
    for view in table.turns():
        heard += view.events
        last = view.version
        table.try_move(rng.choice(view.legal_moves))
    assert table.finished
    assert table.record().result == table.view.result
    assert heard == [event for event in table.events(after=first) if event.version <= last]


async def test_people_race_through_zenuwen_on_one_stream(node):
    async def race(player, table_id):
        table = await player.table(table_id)
        async for view in table.turns():
            await table.try_move(view.legal_moves[0])
        return table.view.digest

    async with AsyncClient(node.target) as host:
        players = [await host.guest(name) for name in "ABC"]
        plan = [player.player_id for player in players]
        table = await host.create_table("zenuwen", seat_plan=plan, options={"maxRounds": 1})
        digests = await asyncio.gather(*(race(player, table.id) for player in players))
        assert set(digests) == {(await table.record()).digest}


async def test_the_commands_of_one_tick_travel_in_one_message(node, monkeypatch):
    sizes = []
    monkeypatch.setattr(
        "cardtable.client.link.PlayRequest",
        lambda commands: sizes.append(len(commands)) or service_pb2.PlayRequest(commands=commands),
    )
    async with AsyncClient(node.target) as client:
        table = await client.create_table("pesten")
        await asyncio.gather(*(table.refresh() for _ in range(50)))
        assert sizes == [50]
        await asyncio.gather(*(table.refresh() for _ in range(1100)))
        assert max(sizes) <= 1000


def test_options_durations_and_choices_are_plain_values(client):
    view = client.create_table(
        "Pesten",
        seat_plan=[None, Bot("strong")],
        options={"king": "again", "hand_size": 5, "jackRescue": True},
        bot_delay=0.25,
        turn_timeout=timedelta(minutes=2),
        on_timeout="forfeit",
    ).view
    options = view.options.pesten
    assert (options.king, options.hand_size, options.jack_rescue) == (options.KING_AGAIN, 5, True)
    assert (view.bot_delay.ToMilliseconds(), view.turn_timeout.seconds) == (250, 120)
    assert (view.seats[1].bot_level, view.on_timeout) == (views_pb2.BOT_LEVEL_STRONG, views_pb2.ON_TIMEOUT_FORFEIT)
    assert "easy, normal, strong" in str(refusal(ValueError, client.create_table, "pesten", bot_level="hard"))


def test_errors_carry_their_reason_on_both_paths(client, pair):
    table, his = pair
    assert refusal(api.Unreadable, client.create_table, "pesten", options={"kign": 1}).metadata["option"] == "kign"
    assert refusal(api.NotFound, client.game, "poker").reason == "UNKNOWN_GAME"
    assert refusal(api.Forbidden, client.guest().join_table, table.id, "nope").reason == "WRONG_INVITE_CODE"
    assert refusal(api.AgainstTheRules, his.move, "draw").reason == "NOT_YOUR_TURN"
    assert refusal(api.Conflict, table.move, "play 4H", expected_version=1).reason == "STALE_VERSION"
    assert refusal(api.LimitExceeded, table.move, "x" * 10**6).reason == "TOO_LARGE"
    refusal(api.Unauthenticated, client.with_token("forged").table, table.id)


def test_messages_come_in_the_clients_language(node):
    with Client(node.target, language="nl") as client:
        assert "Er is geen spel" in refusal(api.NotFound, client.game, "poker").message


def test_a_move_answers_the_prompt_that_was_seen(client, pair):
    table, his = pair
    late = client.table(table.id)
    table.move("play 4H")
    his.move("play 3H")
    assert refusal(api.Conflict, late.move, "play KH").reason == "STALE_PROMPT"
    assert late.try_move("play KH") is False
    assert refusal(api.AgainstTheRules, client.table(table.id).try_move, "play AS").reason == "NOT_IN_YOUR_HAND"


def test_a_tables_whole_life(client):
    table = client.create_table("pesten", seats=3, start_mode="host", hints=True, bot_delay=60)
    his = client.guest("Bob").join_table(table.id, table.view.invite_code, seat=2)
    assert his.leave().seats[2].player_id == ""
    table.start(entropy="dice")
    assert [summary.table_id for summary in client.my_tables()] == [table.id]
    assert len(table.hand) == 7
    table.move(table.hint())
    assert table.view_at(1).version == 1
    table.end()
    assert list(table.record().entropy) == ["dice"]
    updates = table.updates(past_the_end=True)
    next(updates)
    assert table.rematch().id == next(view.next_table_id for view in updates if view.next_table_id)


def test_strangers_find_each_other(client):
    table = client.find_table("slabberjan", seats=41)
    assert table.id in [summary.table_id for summary in client.open_tables("slabberjan")]
    assert client.guest().find_table("slabberjan", seats=41).id == table.id


def test_notices_open_with_the_tables_that_wait(client, pair):
    notice = next(client.notices())
    assert (notice.kind, notice.table_id) == (service_pb2.NOTICE_KIND_YOUR_TURN, pair[0].id)


def test_a_kept_token_is_the_same_player(node, client, pair):
    with Client(node.target, token=client.token) as later:
        assert later.renew_token().player_id == later.player_id == client.player_id
        assert later.table(pair[0].id).hand == ["9C", "4H", "KH"]
        assert later.ticket().ticket


def test_a_backend_acts_for_its_players(node):
    with Client(node.target, token=BACKEND_KEY) as backend:
        table = backend.create_table("pesten", seat_plan=["ada", "bob"], practice=DEAL)
        assert table.hand == []
        backend.acting_for("ada").table(table.id).move("play 4H")
        assert backend.acting_for("bob").table(table.id).my_turn


def test_results_totals_and_the_leaderboard_follow_a_rated_game(node):
    with Client(node.target, token=BACKEND_KEY) as backend:
        table = backend.create_table("zenuwen", seat_plan=["winner", "loser"], rated=True)
        winner, loser = backend.acting_for("winner"), backend.acting_for("loser")
        loser.table(table.id).resign()
        wait_until(lambda: len(list(backend.leaderboard("zenuwen", page_size=1))) == 2, "both ratings")
        assert [(result.table_id, result.won) for result in winner.results()] == [(table.id, True)]
        assert [(totals.played, totals.won) for totals in backend.player("loser").games] == [(1, 0)]
        assert [entry.rank for entry in winner.leaderboard("zenuwen", around="me", page_size=1)] == [1]


def test_a_closed_client_ends_its_loops(client, pair):
    updates = pair[0].updates()
    next(updates)
    client.close()
    assert refusal(api.CardtableError, next, updates).reason == "CLIENT_CLOSED"


@pytest.mark.parametrize("address", ["http://localhost:8080", "localhost:port", "", "ftp://localhost", "localhost/x"])
def test_an_address_that_is_not_grpc_is_refused_at_once(address):
    assert "address" in str(refusal(ValueError, Client, address))


@pytest.mark.parametrize(("blocking", "twin"), [(Client, AsyncClient), (Table, AsyncTable)])
def test_the_blocking_classes_have_every_method(blocking, twin):
    def methods(kind):
        found = inspect.getmembers(kind, inspect.isfunction)
        return {name: list(inspect.signature(method).parameters) for name, method in found if name[0] != "_"}

    assert methods(blocking) == methods(twin)
