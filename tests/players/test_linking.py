"""A user takes over a guest: their tables, results and ratings, once, and whatever fails."""

import asyncio
from functools import partial

import pytest
from msgspec.structs import replace

from cardtable.identity.caller import Caller
from cardtable.players import linking
from cardtable.players.model import DAY_MS, Totals
from cardtable.players.ratings import Rating
from cardtable.records.verification import Kept, verify
from cardtable.store import StoreUnavailable
from cardtable.tables import commands, history
from cardtable.tables.table import Update
from cardtable.texts import Refusal
from cardtable.v1 import admin_pb2, players_pb2
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.views_pb2 import View
from tests.players.helpers import (
    change,
    counted,
    latest,
    leaderboard,
    outcome,
    play_out,
    play_until,
    results,
    stored_players,
    table_for,
    totals,
    user,
)
from tests.support.in_process import ADA, BACKEND, BOB, Held, move, pesten

GUEST = Caller("guest:gus", "Gus")
SETTLED = Rating(1500, 60, 30)


def link(node, name="ada", guest_id=GUEST.player_id):
    caller = Caller(f"user:{name}", backend=True)
    return node.linking.link(caller, players_pb2.LinkGuestRequest(guest_id=guest_id))


async def reason_of(call):
    with pytest.raises(Refusal) as refused:
        await call
    return refused.value.reason.name


async def view(node, table_id, caller):
    return View.FromString(node.views.view(Update(await node.repository.read(table_id)), caller))


async def listed(node, caller):
    tables, _ = await node.listing.page(caller, pb.ListTablesRequest(mine=True))
    return [table.setup.id for table in tables]


async def give_rating(node, player_id, rating):
    loaded = await node.profiles.load(player_id)
    loaded.profile.games["pesten"] = Totals(rating.games, 0, rating)
    await node.profiles.commit(loaded)


async def tidy(node):
    node.clock.advance(linking.CHECK_AFTER_MS / 1000)
    await node.retention.sweep()


def guests_game(node, *names, **fields):
    """An outcome, in which `gus` is the guest."""
    game = outcome(node, *names, **fields)
    people = [replace(each, player_id=GUEST.player_id) if each.name == "Gus" else each for each in game.people]
    return replace(game, people=people)


async def test_the_user_gets_the_seat_the_hand_the_hosting_and_the_list(every_store):
    node, other = await every_store.start(), await every_store.start()
    table_id = await pesten(node, GUEST, seat_plan=[{"player_id": GUEST.player_id}, {"player_id": "bob"}])
    before = await view(other, table_id, GUEST)
    await link(node)
    after = await view(other, table_id, ADA)
    assert (after.seat, after.zones, after.legal_moves, after.prompt) == (0, before.zones, before.legal_moves, 1)
    assert (after.host_id, after.seats[0].player_id) == (ADA.player_id, ADA.player_id)
    assert (await listed(other, ADA), await listed(other, GUEST)) == ([table_id], [])
    assert await reason_of(move(other, table_id, GUEST, "play 5H")) == "NOT_SEATED"
    await move(other, table_id, ADA, "play 5H")
    assert "ada" not in (await view(other, table_id, BOB)).seats[0].player_id


async def test_records_keep_their_digests_and_finished_tables_their_order(nodes, clock):
    node = await nodes.start()
    tables = []
    for name in (GUEST.player_id, "ada", GUEST.player_id, "ada", GUEST.player_id):
        clock.advance(1)
        tables.append(await play_out(node, await table_for(node, name, "bob")))
    playing = await play_until(node, await table_for(node, GUEST.player_id, "bob"), lambda table: table.version > 1)
    clock.advance(1)
    await link(node)
    tables.append(await play_out(node, await node.repository.read(playing.setup.id)))
    assert await listed(node, ADA) == [table.setup.id for table in reversed(tables)]
    for table in tables:
        record = await history.record(node.repository, await node.repository.read(table.setup.id))
        verify(table.setup.rules, record, Kept(digest=table.setup.stored.digest))
        assert record.seats[0].player_id == ADA.player_id
    assert (await totals(node, "ada")).played == 6


async def test_results_and_the_rating_move_and_others_see_the_user_in_theirs(every_store):
    node = await every_store.start()
    games = [guests_game(node, "gus", "bob"), outcome(node, "ada", "cat", luck=None), guests_game(node, "gus", "cat")]
    for each in games:
        await node.results.handle(each)
    rating = (await node.profiles.find(GUEST.player_id)).rating("pesten")
    await link(node)
    ada = await totals(node, "ada")
    assert (ada.played, ada.won, ada.rating.value, ada.rating.games) == (3, 3, rating.shown, 2)
    assert [each.table_id for each in (await results(node, "ada")).results] == [o.table_id for o in games[::-1]]
    board = (await leaderboard(node)).entries
    assert [(entry.rank, entry.player_id) for entry in board[:1]] == [(1, ADA.player_id)]
    assert sum(await node.store.leaderboards.count("pesten", 0)) == len(board) == 3
    assert (await latest(node, "bob")).seats[0].display_name == "Ada"
    by_old_id = await node.player_pages.profile(BACKEND, players_pb2.GetPlayerRequest(player_id=GUEST.player_id))
    assert by_old_id.player_id == ADA.player_id


@pytest.mark.parametrize(
    ("own", "guests", "expected"),
    [
        (Rating(1400, 100, 10), Rating(1800, 100, 30), Rating(1700, 100, 40)),
        (Rating(1400, 100, 10), Rating(1000, 100, 30), Rating(1100, 100, 40)),
        (SETTLED, Rating(1100, 60, 10), Rating(1400, 60, 40)),
        (SETTLED, Rating(2500, 60, 90), Rating(1500, 60, 120)),
    ],
)
async def test_two_ratings_are_weighed_by_their_games_and_a_settled_one_never_rises(nodes, own, guests, expected):
    node = await nodes.start()
    await give_rating(node, ADA.player_id, own)
    await give_rating(node, GUEST.player_id, guests)
    await link(node)
    assert (await node.profiles.find(ADA.player_id)).rating("pesten") == expected
    assert [entry.rating.value for entry in (await leaderboard(node)).entries] == [expected.shown]


@pytest.mark.parametrize("settled", [True, False])
@pytest.mark.parametrize("moment", ["in play", "in the outbox"])
async def test_signing_in_only_when_winning_does_not_raise_a_settled_rating(nodes, moment, settled):
    node = await nodes.start()
    await give_rating(node, ADA.player_id if settled else GUEST.player_id, SETTLED)
    table = await table_for(node, GUEST.player_id, "bob", rated=True) if moment == "in play" else None
    await link(node)
    if table:
        await change(node, table, partial(commands.resign, BOB))
        await counted(node)
    else:
        await node.results.handle(guests_game(node, "gus", "bob"))
    result = await latest(node, "ada")
    assert (result.won, result.rating_change > 0, result.rating_change >= 0) == (True, not settled, True)


async def test_desertions_and_meetings_add_up(nodes):
    node = await nodes.start()
    for name in ("gus", "ada", "gus"):
        await node.results.handle(replace(guests_game(node, name, "bob"), deserters=[0]))
    await link(node)
    assert list((await node.profiles.find(ADA.player_id)).meetings.values()) == [pytest.approx(3, abs=0.01)]
    find = node.quick_match.find(ADA, pb.FindTableRequest(game="pesten", rated=True))
    assert await reason_of(find) == "DESERTED_TOO_OFTEN"


async def test_a_banned_guest_is_refused_and_nothing_changes(nodes):
    node = await nodes.start()
    await node.results.handle(guests_game(node, "gus", "bob"))
    await node.bans.ban(BACKEND, admin_pb2.BanPlayerRequest(player_id=GUEST.player_id))
    assert await reason_of(link(node)) == "GUEST_IS_BANNED"
    assert await node.profiles.find(ADA.player_id) is None


async def test_a_ban_of_the_guests_id_after_the_link_reaches_the_user(nodes):
    node = await nodes.start()
    await link(node)
    await node.bans.ban(BACKEND, admin_pb2.BanPlayerRequest(player_id=GUEST.player_id))
    assert node.identity.gate.banned_until(ADA.player_id)


@pytest.mark.parametrize(("host", "kept"), [(BACKEND, 1), (GUEST, 0)])
async def test_before_the_start_one_of_two_seats_is_freed_and_an_invitation_first(nodes, host, kept):
    node = await nodes.start()
    table = await table_for(node, GUEST.player_id, "ada", "", caller=host)
    await link(node)
    setup = (await node.repository.read(table.setup.id)).setup
    assert (setup.seat_of, len(setup.free_seats)) == ({ADA.player_id: kept}, 2)


async def test_in_play_the_user_keeps_their_own_seat_and_the_guests_is_deserted(nodes):
    node = await nodes.start()
    for_guest = GUEST._replace(backend=True)
    table = await table_for(node, GUEST.player_id, "ada", "bob", rated=True, caller=for_guest)
    hand = (await view(node, table.setup.id, ADA)).zones
    await link(node)
    after = await view(node, table.setup.id, ADA)
    assert (after.seat, after.zones, after.host_id) == (1, hand, ADA.player_id)
    assert list((await node.repository.read(table.setup.id)).setup.bots) == [0]
    await change(node, table, partial(commands.resign, BOB))
    await change(node, table, lambda draft: draft.before.finished or draft.forfeit([0]))
    await counted(node)
    await tidy(node)
    [result] = (await results(node, "ada")).results
    assert (result.seat, result.won, result.rating_change, (await totals(node, "ada")).played) == (1, True, 0, 1)
    assert len((await node.profiles.find(ADA.player_id)).desertions) == 1


async def test_a_finished_table_of_both_counts_once(nodes):
    node = await nodes.start()
    await node.results.handle(guests_game(node, "gus", "ada", luck=None))
    await link(node)
    ada = await totals(node, "ada")
    assert (ada.played, ada.won, [each.seat for each in (await results(node, "ada")).results]) == (1, 0, [1])


async def test_two_users_claim_one_guest_twice_each_and_one_gets_all(every_store):
    nodes = await every_store.start(), await every_store.start()
    await nodes[0].results.handle(guests_game(nodes[0], "gus", "cat"))
    table_id = (await table_for(nodes[0], GUEST.player_id, "cat")).setup.id
    tries = [(node, name) for name in ("ada", "bob") for node in nodes]
    replies = await asyncio.gather(*(link(*each) for each in tries), return_exceptions=True)
    winner, loser = ("ada", "bob") if replies[0] is None else ("bob", "ada")
    reasons = [reply and reply.reason.name for reply in replies]
    assert reasons == [None if name == winner else "GUEST_ALREADY_LINKED" for _, name in tries]
    await link(nodes[1], winner)
    assert ((await totals(nodes[1], winner)).played, await listed(nodes[1], user(winner))) == (1, [table_id])
    lost = (await nodes[1].profiles.load(f"user:{loser}")).profile
    assert (lost.games, lost.guests) == ({}, [])


@pytest.mark.parametrize("step", ["load", "set_owner", "commit"])
async def test_a_result_that_crosses_the_link_counts_once_for_the_user(any_nodes, step):
    slow, quick = await any_nodes.start(), await any_nodes.start()
    game, held = guests_game(slow, "gus", "bob"), Held(slow.store.players, step)
    counting = asyncio.create_task(slow.results.handle(game))
    await held.reached()
    await link(quick)
    held.release()
    await counting
    assert (await latest(quick, "bob")).seats[0].player_id.startswith("player:")
    await quick.results.handle(game)
    ada = await totals(quick, "ada")
    assert (ada.played, ada.rating.games) == (1, 1)
    assert sum(await quick.store.leaderboards.count("pesten", 0)) == 2


@pytest.mark.sampled(2)
@pytest.mark.parametrize("when", ["before", "after"])
async def test_after_a_crash_at_any_write_the_guest_is_either_whole_or_linked_without_a_retry(any_nodes, when):
    node, other = await any_nodes.start(), await any_nodes.start()
    writes, fail_at = 0, 0

    def failing(real):
        async def write(*arguments):
            nonlocal writes
            writes += 1
            number = writes
            reply = await real(*arguments) if number < fail_at + (when == "after") else None
            if number >= fail_at:
                raise StoreUnavailable("lost")
            return reply

        return write

    store, outcomes = node.store, []
    for part in store.players, store.tables, store.moderation:
        part.commit = failing(part.commit)
    store.players.set_owner, store.leaderboards.put = failing(store.players.set_owner), failing(store.leaderboards.put)
    while writes >= fail_at:
        writes, fail_at = 0, fail_at + 1
        guest_id, name = f"guest:{fail_at}", f"u{fail_at}"
        await play_out(other, await table_for(other, guest_id, "bob", rated=True))
        table_id = (await table_for(other, guest_id, "bob")).setup.id
        await asyncio.gather(link(node, name, guest_id), return_exceptions=True)
        await tidy(other)
        owner = await other.profiles.successor(guest_id)
        outcomes.append(owner == guest_id)
        assert (await other.repository.read(table_id)).setup.seat_of[owner] == 0
        assert (await other.profiles.find(owner)).games["pesten"].played == 1
        assert (await other.identity.restrictions.access(guest_id)).HasField("sign_out_time") == (owner != guest_id)
        board = [entry.player_id for entry in (await leaderboard(other, page_size=100)).entries]
        assert (owner in board, len(board)) == (True, sum(await other.store.leaderboards.count("pesten", 0)))
    assert outcomes.count(True) == (2 if when == "before" else 1) < 10 < len(outcomes)


async def test_a_table_that_the_guest_joins_as_the_link_is_made_follows(nodes):
    node = await nodes.start()
    await link(node)
    table_id = (await table_for(node, GUEST.player_id, "", caller=GUEST)).setup.id
    await tidy(node)
    assert await listed(node, ADA) == [table_id]


async def test_the_link_lasts_as_long_as_the_users_profile(nodes, clock):
    node = await nodes.start(result_ttl=30 * DAY_MS / 1000)
    await link(node)
    for days, kept in (0, 2), (29, 2), (2, 0):
        clock.advance(days * DAY_MS / 1000)
        await tidy(node)
        assert len(await stored_players(nodes.url)) == kept


async def test_a_user_takes_over_only_so_many_guests(nodes, monkeypatch):
    monkeypatch.setattr(linking, "MOST_GUESTS", 1)
    node = await nodes.start()
    await link(node)
    assert await reason_of(link(node, guest_id="guest:other")) == "TOO_MANY_LINKS"
    await link(node)
