"""Finding any table, ending it, and clearing its seats."""

import pytest

from cardtable.lobby import listing
from cardtable.store import StoreUnavailable
from cardtable.tables import list_names
from cardtable.v1.events_pb2 import SEAT_STATE_EMPTY, SEAT_STATE_LEFT, STATUS_FINISHED
from cardtable.v1.service_pb2 import EndTableRequest, LeaveTableRequest
from tests.admin.helpers import origin
from tests.players.helpers import counted, totals
from tests.support.costs import replies_of
from tests.support.in_process import DEAL, eventually
from tests.support.node_calls import refusal
from tests.support.nodes import BACKEND_KEY


async def found(api, **filters):
    page = await api.SearchTables(**{"pageSize": 2} | filters)
    rest = await found(api, **filters | {"pageToken": page.next_page_token}) if page.next_page_token else []
    return [table.table_id for table in page.tables] + rest


async def test_tables_are_found_by_player_game_label_and_status(start):
    api = await start()
    lobby = await api.table("ada", "", labels={"cup": "spring"})
    toepen = await api.table("ada", "bob", game="toepen", labels={"cup": "autumn"})
    ended = await api.table("bob", "cy", labels=dict.fromkeys("abcdefgh", "") | {"cup": "spring"})
    await api.EndTable(tableId=ended)
    api.clock.advance(1)
    own = (await api.CreateTable(api.user("cy"), game="pesten", seats=2)).table_id
    assert await found(api) == [own, ended, toepen, lobby]
    assert await found(api, playerId="ada") == [toepen, lobby]
    assert await found(api, game="Pesten") == [own, ended, lobby]
    assert await found(api, label="cup=spring") == [ended, lobby]
    assert await found(api, label="cup") == [ended, toepen, lobby]
    assert await found(api, status="STATUS_FINISHED") == [ended]
    assert await found(api, game="pesten", status="STATUS_WAITING") == [own, lobby]
    assert await found(api, playerId="bob", label="cup=spring") == [ended]
    assert await found(api, playerId="nobody") == await found(api, label="cup=") == []


async def test_tables_are_found_by_how_long_they_have_waited(api):
    lobby = await api.table("ada", "")
    stuck, lively, ended = [await api.table("ada", "bob", practice=DEAL) for _ in range(3)]
    await api.EndTable(tableId=ended)
    api.clock.advance(600)
    await api.MakeMove(api.user("ada"), tableId=lively, text="play 5H")
    await api.table("ada", "")
    assert await found(api, waited="600s") == await found(api, waited="600s", playerId="ada") == [stuck, lobby]
    assert await found(api, waited="601s") == []


async def test_a_page_costs_the_same_however_many_other_tables_there_are(api, monkeypatch):
    wanted = await api.table("ada", "bob", game="toepen", labels={"cup": "spring"})
    api.clock.advance(600)
    for _ in range(12):
        await api.table("cy", "")
    loads = replies_of(api.node.store.tables, "load")
    for filters in {"playerId": "ada"}, {"game": "toepen"}, {"label": "cup=spring"}, {"waited": "600s"}:
        loads.clear()
        assert (await found(api, **filters), len(loads)) == ([wanted], 1)
    monkeypatch.setattr(listing, "MOST_SKIPPED", 4)
    page = await api.SearchTables(label="cup", pageSize=1)
    assert (len(page.tables), bool(page.next_page_token), len(loads) < 12) == (0, True, True)


async def test_a_move_writes_no_list_and_asks_nothing_about_bans(api):
    table = await api.table("ada", "bob", practice=DEAL)
    await api.BanPlayer(playerId="cy")
    await api.MakeMove(api.user("ada"), tableId=table, text="play 5H")
    calls = replies_of(api.node.store._client, "call")
    await api.MakeMove(api.user("bob"), tableId=table, text="play 6H")
    assert calls == [1]


async def test_a_table_that_is_gone_leaves_the_lists(api):
    table = await api.table("ada", "", labels={"cup": "spring"})
    stored = await api.node.repository.read(table)
    await api.node.repository.delete(stored)
    assert [await api.node.store.lists.count(name) for name in list_names.of_table(stored)] == [0] * 10
    await api.node.store.lists.add(list_names.ALL, table, 1)
    assert (await found(api), await api.node.store.lists.count(list_names.ALL)) == ([], 0)


@pytest.mark.parametrize("fields", [{"pageToken": "x"}, {"pageSize": 201}, {"waited": "-1s"}, {"playerId": " "}])
async def test_a_search_that_makes_no_sense_is_refused(api, fields):
    assert await refusal(api.SearchTables(**fields)) == (400, "INVALID_FIELD")


async def test_an_operator_ends_a_rated_game_between_strangers_once_and_no_rating_changes(api):
    for name in "ada", "bob":
        table = (await api.FindTable(api.user(name), game="pesten", seats=2, rated=True)).table_id
    for _ in range(2):
        assert (await api.EndTable(tableId=table, requestId="1")).status == STATUS_FINISHED
    assert (await refusal(api.EndTable(tableId=table)))[1] == "ALREADY_FINISHED"
    [entry] = (await api.ListAuditEntries()).entries
    assert (entry.table_id, entry.key_id, await api.acts()) == (table, "ec9ce9aa", ["END_TABLE"])
    await counted(api.node)
    assert not (await totals(api.node, "ada")).HasField("rating")


@pytest.mark.parametrize(("other", "state"), [("", SEAT_STATE_EMPTY), ("bob", SEAT_STATE_LEFT)])
async def test_a_cleared_seat_is_lost_for_good_before_and_during_play(api, other, state):
    ada = api.user("ada")
    view = await api.CreateTable(ada, game="pesten", seats=2, public=True)
    if other:
        await api.JoinTable(api.user(other), tableId=view.table_id)
    for _ in range(2):
        assert (await api.LeaveTable(tableId=view.table_id, seat=0)).seats[0].state == state
    assert await refusal(api.JoinTable(ada, tableId=view.table_id)) == (403, "REMOVED_BY_HOST")
    assert not (await api.GetView(ada, tableId=view.table_id)).legal_moves
    [entry] = (await api.ListAuditEntries(playerId="ada")).entries
    assert (entry.table_id, entry.seat, await api.acts()) == (view.table_id, 0, ["CLEAR_SEAT"])


async def test_a_bots_seat_is_cleared_only_before_the_start(api):
    for seats, is_bot in (3, False), (2, True):
        view = await api.CreateTable(api.user("ada"), game="pesten", seats=seats, bots=1)
        assert (await api.LeaveTable(tableId=view.table_id, seat=seats - 1)).seats[-1].bot == is_bot
    assert await refusal(api.LeaveTable(tableId=view.table_id, seat=2)) == (400, "INVALID_FIELD")
    assert await api.acts() == ["CLEAR_SEAT"]


async def test_a_backend_that_acts_for_a_player_has_only_that_players_say(api):
    table, as_bob = await api.table("ada", "bob"), api.admission.admit(origin(BACKEND_KEY, "bob"))
    assert await refusal(api.handlers.EndTable(as_bob, EndTableRequest(table_id=table))) == (403, "NOT_HOST")
    clearing = api.handlers.LeaveTable(as_bob, LeaveTableRequest(table_id=table, seat=0))
    assert await refusal(clearing) == (403, "NOT_YOUR_SEAT")


async def test_an_act_reaches_the_log_once_although_its_node_failed_to_write_it(start):
    async def down(*_):
        raise StoreUnavailable("down")

    first, second = await start(), await start()
    table = await first.table("ada", "bob")
    first.node.store.moderation.commit = down
    await first.EndTable(tableId=table)
    assert await second.acts() == []
    first.clock.advance(3)
    message, *_ = await second.node.store.outbox.claim("audit", first.clock.now_ms(), 0, 9)
    await second.node.interventions.claim()
    await eventually(second.acts)
    await second.node.interventions.committed(message)
    assert await second.acts() == ["END_TABLE"]
