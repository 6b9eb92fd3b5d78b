"""Leaderboards, and who may read what."""

import pytest

from cardtable.identity.caller import ANYONE
from cardtable.texts import Refusal
from cardtable.v1 import players_pb2 as pb
from cardtable.v1.service_pb2 import JoinTableRequest
from tests.players.helpers import latest, leaderboard, outcome, play_out, table_for
from tests.support.in_process import ADA, BACKEND, BOB
from tests.support.nodes import BACKEND_KEY
from tests.support.redis import wait_until
from tests.support.rest import Player


async def refusal_of(call):
    with pytest.raises(Refusal) as refused:
        await call
    return refused.value.reason.name


def profile(node, caller, player_id):
    return node.player_pages.profile(caller, pb.GetPlayerRequest(player_id=player_id))


async def test_a_leaderboard_pages_through_ties_and_shows_the_entries_round_a_player(every_store):
    node = await every_store.start()
    for table in "abc":
        await node.results.handle(outcome(node, *(f"{table}{place}" for place in range(3))))
    whole = list((await leaderboard(node)).entries)
    assert [(entry.rank, entry.display_name[1]) for entry in whole] == [(1, "0")] * 3 + [(4, "1")] * 3 + [(7, "2")] * 3
    pages = [await leaderboard(node, page_size=2)]
    while pages[-1].next_page_token:
        pages.append(await leaderboard(node, page_size=2, page_token=pages[-1].next_page_token))
    assert [entry for page in pages for entry in page.entries] == whole
    for place, start in ((0, 0), (4, 2), (8, 6)):
        page = await leaderboard(node, page_size=5, around=whole[place].player_id)
        rest = (await leaderboard(node, page_token=page.next_page_token)).entries if page.next_page_token else []
        assert (list(page.entries), list(rest)) == (whole[start : start + 5], whole[start + 5 :])
    assert not (await leaderboard(node, ADA, around="me")).entries
    assert not (await leaderboard(node, game="toepen")).entries


async def test_the_same_two_gain_less_each_time_than_against_newcomers(nodes):
    node = await nodes.start()
    gains = []
    for _ in range(25):
        await node.results.handle(outcome(node, "ada", "bob"))
        gains.append((await latest(node, "ada")).rating_change)
    await node.results.handle(outcome(node, "ada", "cat"))
    assert gains[0] > gains[5] > gains[-1] <= 1
    assert (await latest(node, "ada")).rating_change > 20


async def test_others_never_see_a_subject_nor_find_a_user_by_it(nodes):
    node = await nodes.start()
    await node.results.handle(outcome(node, "ada", "bob"))
    opaque = (await latest(node, "bob")).seats[0].player_id
    assert opaque.startswith("player:")
    assert [entry.player_id for entry in (await leaderboard(node, BOB)).entries] == [opaque, "user:bob"]
    assert (await leaderboard(node, ANYONE, around=opaque)).entries[0].player_id == opaque
    seen = await profile(node, BOB, opaque)
    assert (seen.player_id, seen.display_name, seen.games[0].won) == (opaque, "Ada", 1)
    assert [(await profile(node, caller, "ada")).player_id for caller in (ADA, BACKEND)] == ["user:ada"] * 2
    for guess in ("ada", "user:ada", "nobody", node.seating.ids.alias(BOB, "ada")):
        assert await refusal_of(profile(node, BOB, guess)) == "PLAYER_NOT_FOUND"
        assert not (await leaderboard(node, BOB, around=guess)).entries
    assert (
        await refusal_of(node.player_pages.results(BOB, pb.ListResultsRequest(player_id=opaque)))
        == "RESULTS_ARE_PRIVATE"
    )
    assert (await node.player_pages.results(BACKEND, pb.ListResultsRequest(player_id=opaque))).results[0].won


async def test_seating_a_guess_at_a_subject_does_not_tell_its_usual_id(nodes):
    node = await nodes.start()
    table = await table_for(node, "user:bob", "ada", caller=BOB)
    await play_out(node, (await node.seating.join(ADA, JoinTableRequest(table_id=table.setup.id))).table)
    assert [seat.player_id for seat in (await latest(node, "bob")).seats] == ["user:bob", ""]
    assert (await latest(node, "ada")).seats[1].player_id == "user:ada"


def test_over_rest(node):
    ada, bob = Player(node.url, "Ada"), Player(node.url, "Bob")
    backend, stranger = Player(node.url, token=BACKEND_KEY), Player(node.url, token="")
    assert ada.ok("GET", "/v1/players/me") == {"playerId": ada.id, "displayName": "Ada", "games": []}
    plan = [{"playerId": ada.id}, {"playerId": bob.id, "displayName": "Bob"}]
    timer = {"turnTimeout": "0.01s", "onTimeout": "ON_TIMEOUT_FORFEIT"}
    view = backend.create("pesten", seatPlan=plan, rated=True, **timer)
    assert view["rated"]

    def listed():
        return {entry["playerId"] for entry in stranger.ok("GET", "/v1/leaderboards/pesten", around=ada.id)["entries"]}

    wait_until(lambda: {ada.id, bob.id} <= listed(), "both ratings")
    [result] = bob.ok("GET", "/v1/players/me/results")["results"]
    assert (result["tableId"], result["reason"]) == (view["tableId"], "END_REASON_FORFEIT")
    assert ada.ok("GET", f"/v1/players/{bob.id}")["games"][0]["rating"] == result["rating"]
    for player, path, query, refusal in [
        (ada, f"players/{bob.id}/results", {}, (403, "RESULTS_ARE_PRIVATE")),
        (stranger, f"players/{bob.id}", {}, (401, "TOKEN_MISSING")),
        (stranger, "leaderboards/pesten", {"around": "me"}, (401, "TOKEN_MISSING")),
        (ada, "leaderboards/zwartepieten", {}, (400, "GAME_NOT_RATED")),
        (ada, "leaderboards/pesten", {"pageToken": "x"}, (400, "INVALID_FIELD")),
        (ada, "leaderboards/pesten", {"pageToken": "x", "around": "me"}, (400, "FIELDS_CONFLICT")),
        (ada, "players/me/results", {"pageSize": 101}, (400, "INVALID_FIELD")),
    ]:
        assert player.refused("GET", f"/v1/{path}", **query) == refusal
