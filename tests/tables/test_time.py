"""Deadlines, bots' pauses and expiry, whichever node is alive."""

import pytest

from cardtable.engine import Move
from cardtable.identity.caller import Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.lobby.requests import plan
from cardtable.tables.commands import open_table
from cardtable.tables.draft import Draft
from cardtable.tables.settings import TableSettings
from cardtable.tables.setup import Setup
from cardtable.tables.table import Job, Table
from cardtable.v1.service_pb2 import CreateTableRequest
from tests.support.nodes import BACKEND_KEY, Node
from tests.support.redis import RedisServer, wait_until
from tests.support.rest import FINISHED, Player, at, required
from tests.support.tables import two_people


def made_at(now, **fields):
    setup = Setup(plan(Caller("user:ada"), CreateTableRequest(**fields), now, OpaqueIds()))
    draft = Draft(Table.blank(setup), now)
    open_table(setup, draft)
    return draft.seal(TableSettings(), True)[0]


def moved_at(now, table, seat, text, by_person=True):
    draft = Draft(table, now)
    draft.play(seat, table.game.read_move(text) if isinstance(text, str) else text)
    return draft.seal(TableSettings(), by_person)[0]


def test_other_seats_moves_and_idle_calls_do_not_reset_a_clock():
    table = made_at(
        1000, game="pesten", seat_plan=[{"player_id": "ada"}, {"player_id": "bob"}], turn_timeout={"seconds": 30}
    )
    table = moved_at(9000, moved_at(5000, table, 1, "call last-card"), 0, "call last-card")
    assert table.due == (31_000, Job.TIME_OUT, 0)


def test_a_fast_person_does_not_starve_a_racing_bot():
    table = made_at(1000, game="zenuwen", seats=2, bots=1)
    assert moved_at(1900, table, 0, Move("flip")).due == table.due


def test_a_bots_pause_does_not_depend_on_its_cards():
    for hand in ("KC QS", "5C 6H 9H KH"):
        table = made_at(1000, game="pesten", seats=2, bots=1, practice={"hands": ["5H 4C 4D", hand], "stock": "3H"})
        assert moved_at(2000, table, 0, "play 5H").due == (3000, Job.BOT_MOVE, 1)


def test_a_bot_catches_a_forgotten_last_card_after_a_human_pause():
    plan = [{"player_id": "ada"}, {"player_id": "bob"}, {"bot_level": "BOT_LEVEL_NORMAL"}]
    table = made_at(1000, game="pesten", seat_plan=plan, bot_delay={}, practice={"hands": ["5H 4C"], "stock": "3H"})
    assert moved_at(2000, table, 0, "play 5H").due == (3000, Job.INTERJECT, 2)


@pytest.mark.parametrize(("move", "due_at"), [("play 5H", 5000), ("play 5H last", 2500)])
def test_bots_leave_three_seconds_to_call_a_forgotten_last_card(move, due_at):
    deal = {"hands": ["5H 4C"], "stock": "3H"}
    table = made_at(1000, game="pesten", seats=3, bots=2, bot_delay={"nanos": 500_000_000}, practice=deal)
    assert moved_at(2000, table, 0, move).due.at == due_at


def test_bots_leave_a_person_three_seconds_to_catch_one_of_them():
    deal = {"hands": ["5H 4C 9C", "6H 9D"], "stock": "3H"}
    table = made_at(1000, game="pesten", seats=3, bots=2, bot_delay={"seconds": 1}, practice=deal)
    assert moved_at(3000, moved_at(2000, table, 0, "play 5H"), 1, "play 6H", by_person=False).due.at == 6000


def test_only_a_persons_move_puts_off_expiry():
    table = made_at(1000, game="pesten", seats=2, bots=1)
    later, idle = 3600_000, TableSettings().idle_ttl * 1000
    assert moved_at(later, table, 1, "call last-card", by_person=False).expires_at == table.expires_at
    assert later + idle <= moved_at(later, table, 0, "call last-card").expires_at <= later + idle * 1.0001


def test_a_bot_moves_for_one_who_runs_out_of_time_and_they_carry_on(any_node):
    ada, bob, view = two_people(any_node, turnTimeout="0.3s")
    assert ada.view(view, at=view["version"])["turnTimeout"] == "0.300s"
    end = ada.until(view, lambda newer: newer["status"] == FINISHED or newer["version"] > view["version"])
    assert end["seats"][0]["state"] == "SEAT_STATE_TAKEN"
    ada.send("POST", at(view, "end"))
    first = bob.ok("GET", at(view, "record"))["moves"][0]
    assert (first["seat"], first["byBot"]) == (0, True)


@pytest.mark.parametrize(("game", "winners"), [("pesten", [1]), ("manillen", [0, 2])])
def test_a_seat_that_forfeits_loses_with_its_team(node, game, winners):
    plan = [{"playerId": f"p{seat}"} for seat in range(2 * len(winners))]
    host = Player(node.url, token=BACKEND_KEY)
    table = host.create(game, seatPlan=plan, turnTimeout="0.1s", onTimeout="forfeit")
    result = host.until(table, lambda view: view["status"] == FINISHED)["result"]
    assert (result["reason"], result["winners"]) == ("END_REASON_FORFEIT", winners)


def test_a_deadline_fires_once_although_the_node_that_set_it_is_dead(tmp_path, two_nodes, shared_redis):
    with Node(tmp_path, store=shared_redis.url) as doomed:
        ada, bob = Player(doomed.url), Player(doomed.url)
        table = ada.create(seats=2, turnTimeout="3s", practice={"hands": ["5H 9H 4C", "6H KH 3S"], "stock": "3H"})
        bob.join(table)
        doomed.kill()
    bob.url = two_nodes[1].url
    bob.until(table, required)
    Player(two_nodes[0].url, token=ada.token).ok("POST", at(table, "end"))
    moves = bob.ok("GET", at(table, "record"))["moves"]
    assert [(move["seat"], move["byBot"]) for move in moves][:2] in ([(0, True)], [(0, True), (1, True)])


def test_quiet_and_finished_tables_expire_and_leave_nothing_behind(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        Node(tmp_path, "--idle-ttl", "2s", "--finished-ttl", "1s", "--secret", "s" * 32, store=redis.url) as lone,
    ):
        ada = Player(lone.url)
        endless = ada.create(
            "presidenten", bots=3, botDelay="0.05s", turnTimeout="0.05s", options={"presidenten": {"rounds": 0}}
        )
        ada.create(public=True)
        ada.ok("POST", at(ada.create(seats=2, bots=1), "end"))
        with ada.stream(at(endless, "updates")) as updates:
            assert max(view["version"] for view in updates) > 2
        assert ada.refused("GET", at(endless)) == (404, "TABLE_NOT_FOUND")
        nodes_own = b":probe", b":uptime", b":secret-cutoff", b":opaque-id-key", b":mentions-complete"
        results = b":profiles", b":profiles-due", b":handles", f":r:{ada.id}".encode(), f":rt:{ada.id}".encode()
        client, kept = redis.client(), nodes_own + results
        wait_until(
            lambda: all(key.endswith(kept) or (b":c:" in key and client.ttl(key) > 0) for key in client.keys("*")),
            "no key of a table, and only counters that expire",
        )
