"""The backend gives a seat to a reserve or a bot."""

import asyncio

import pytest

from cardtable.games.pesten import Pesten
from cardtable.identity.caller import Caller
from cardtable.records.replay import BadRecord
from cardtable.records.verification import verify
from cardtable.tables.substitution import MOST_PER_SEAT
from cardtable.v1.admin_pb2 import AUDIT_ACTION_SUBSTITUTE
from cardtable.v1.players_pb2 import LinkGuestRequest
from cardtable.v1.service_pb2 import NOTICE_KIND_YOUR_TURN
from tests.club.helpers import ADA, BOB, CY, Club, hands
from tests.players.helpers import latest, results
from tests.players.privacy import NAME, SEAT, SUBJECT, ZEB, erase, export, start
from tests.support.dumps import found
from tests.support.in_process import BACKEND, DEAL, Held
from tests.support.node_calls import refusal

HOST = {"start_mode": "START_MODE_HOST"}


async def test_before_the_start_the_reserve_simply_has_the_seat(club):
    table_id = await club.table("ada", "bob", "")
    await club.substitute(table_id, 0, "cy", display_name="Cy")
    assert await refusal(club.JoinTable(ADA, table_id=table_id)) == (403, "WRONG_INVITE_CODE")
    view = await club.substitute(table_id, 2, "bot")
    assert (view.round, view.seats[0].display_name, view.seats[2].bot) == (1, "Cy", True)
    await club.EndTable(BACKEND, table_id=table_id)
    record = await club.verified(CY, table_id)
    assert not record.replaced and "substituted" not in record.result.notes


async def test_the_hand_goes_to_the_reserve_and_the_one_who_was_replaced_sees_no_more_of_it(club, watch):
    table_id = await club.table("ada", "bob", practice=DEAL)
    stream, held = await watch(club.node, ADA, table_id), hands(await club.GetView(ADA, table_id=table_id))
    await club.substitute(table_id, 0, "cy")
    assert hands(await club.GetView(CY, table_id=table_id)) == held
    await club.MakeMove(CY, table_id=table_id, text="play 9H")
    await club.MakeMove(BOB, table_id=table_id, text="play KH")
    version = (await club.play(table_id, 3)).version
    views = [await stream.next(), *[await club.GetView(ADA, table_id=table_id, at=at) for at in range(1, version + 1)]]
    assert not any(map(hands, views))
    events = [*views[0].events, *(await club.ListEvents(ADA, table_id=table_id)).events]
    drawn = [event.cards_moved for event in events if event.cards_moved.to == "hand-0"]
    assert len(drawn) > 1 and not any(each.cards for each in drawn)
    assert await refusal(club.MakeMove(ADA, table_id=table_id, text="draw")) == (403, "NOT_SEATED")
    assert await refusal(club.JoinTable(ADA._replace(backend=True), table_id=table_id)) == (403, "REMOVED_BY_HOST")
    assert not (await club.ListTables(ADA, mine=True)).tables
    await club.finish(table_id)
    assert await refusal(club.GetRecord(ADA, table_id=table_id)) == (403, "NOT_SEATED")


async def test_the_record_the_results_and_the_exports_say_who_played_which_moves(every_store):
    club = Club(await start(every_store))
    table_id = await club.table("ada", "bob", practice={"seed": "long"}, options={"pesten": {"hand_size": 15}})
    for moves, name in (4, "cy"), (5, "ada"), (3, "dee"):
        await club.play(table_id, moves)
        await club.substitute(table_id, 0, name)
    await club.finish(table_id)
    record = await club.verified(BACKEND, table_id)
    assert [(old.seat, old.player_id, old.until_move) for old in record.replaced] == [
        (0, "user:ada", 4),
        (0, "user:cy", 9),
        (0, "user:ada", 12),
    ]
    assert "substituted" in record.result.notes
    assert "user:" not in str((await club.verified(BOB, table_id)).replaced)
    [[exported]] = [page.tables for page in await export(club.node, CY)]
    assert [move.text for move in exported.moves] == [move.text for move in record.moves[4:9] if move.seat == 0]
    assert [len((await results(club.node, name)).results) for name in ("ada", "cy", "dee", "bob")] == [0, 0, 1, 1]

    for field, value in ("until_move", 5), ("player_id", "user:eve"), ("seat", 7):
        forged = await club.GetRecord(BACKEND, table_id=table_id)
        setattr(forged.replaced[0], field, value)
        with pytest.raises(BadRecord):
            verify(Pesten, forged)


async def test_a_bot_takes_over_for_a_host_whose_entropy_still_counts_and_gives_way_again(club):
    table_id = await club.table("ada", "bot", caller=ADA, bot_delay={}, **HOST)
    await club.StartTable(ADA, table_id=table_id, entropy="mine")
    assert (await club.substitute(table_id, 0, "bot")).host_id == "backend"
    await club.substitute(table_id, 1, "cy")
    await club.attend()
    await club.Resign(CY, table_id=table_id)
    record = await club.verified(CY, table_id, entropy=["mine"])
    assert record.moves[0].by_bot and [bool(old.bot_level) for old in record.replaced] == [False, True]
    await club.Rematch(CY, table_id=table_id)
    rematch = await club.read((await club.read(table_id)).setup.stored.next_table_id)
    assert not any(seat.replaced for seat in rematch.setup.stored.seats)


@pytest.mark.parametrize("paused", [False, True])
async def test_the_reserve_is_called_and_has_a_full_clock(club, watch, paused):
    table_id, notices = await club.table("ada", "bob", turn_timeout={"seconds": 60}), await watch(club.node, CY)
    club.node.clock.advance(50)
    if paused:
        await club.PauseTable(BACKEND, table_id=table_id)
    await club.substitute(table_id, 0, "cy")
    view = await club.ResumeTable(BACKEND, table_id=table_id)
    assert view.deadline.ToMilliseconds() == club.node.clock.now_ms() + 60_000
    while (await notices.next()).kind != NOTICE_KIND_YOUR_TURN:
        pass
    hooks = [message.body async for message in club.node.store.outbox.containing("webhooks", b'"playerId":"user:cy"')]
    assert len(hooks) == 1


@pytest.mark.parametrize(("moves", "rated"), [(0, True), (1, False)])
async def test_a_table_stays_rated_only_if_the_reserve_plays_it_from_the_first_move(club, moves, rated):
    table_id = await club.table("ada", "bob", rated=True)
    await club.play(table_id, moves)
    await club.LeaveTable(ADA, table_id=table_id)
    assert (await club.substitute(table_id, 0, "cy")).rated == rated
    assert not (await club.finish(table_id)).setup.stored.leavers
    for name in "bob", "cy":
        assert bool((await club.node.profiles.find(f"user:{name}")).rated_games) == rated
        assert (await latest(club.node, name)).table_id == table_id


@pytest.mark.parametrize("over", [False, True])
async def test_erasing_someone_who_was_replaced_leaves_no_trace_and_a_record_that_holds(any_nodes, over):
    club = Club(await start(any_nodes))
    plan = [{"player_id": SEAT["playerId"], "display_name": NAME}, {"player_id": "bob"}]
    table_id = (await club.CreateTable(BACKEND, game="pesten", seat_plan=plan)).table_id
    await club.substitute(table_id, 0, "cy")
    if over:
        await club.finish(table_id)
    assert await erase(club.node, ZEB.player_id)
    if not over:
        await club.finish(table_id)
    assert not found(any_nodes.url, SUBJECT, NAME)
    assert (await club.verified(BOB, table_id)).replaced[0].player_id.startswith("erased:")


async def test_a_replaced_guest_does_not_get_another_hand_by_signing_in(club):
    guest, table_id = Caller("guest:wanderer"), await club.table("guest:wanderer", "bob")
    await club.substitute(table_id, 0, "cy")
    await club.node.linking.link(ADA._replace(backend=True), LinkGuestRequest(guest_id=guest.player_id))
    for name in "ada", guest.player_id:
        assert await refusal(club.substitute(table_id, 1, name)) == (409, "HAS_ANOTHER_SEAT")


async def test_a_repeat_changes_nothing_and_each_substitution_is_audited(club):
    table_id = await club.table("ada", "bob")
    await club.substitute(table_id, 0, "cy", request_id="first")
    version = (await club.substitute(table_id, 0, "dee")).version
    assert (await club.substitute(table_id, 0, "cy", request_id="first")).version == version
    assert (await club.substitute(table_id, 0, "dee")).version == version
    entries = (await club.node.identity.audit.page("", "", 50)).entries
    assert [(entry.action, entry.seat) for entry in entries] == [(AUDIT_ACTION_SUBSTITUTE, 0)] * 2


async def test_a_move_on_another_node_meanwhile_is_counted(nodes):
    club, elsewhere = Club(await start(nodes)), Club(await start(nodes))
    table_id, held = await club.table("ada", "bob"), Held(club.node.store.tables, "commit")
    substituting = asyncio.create_task(club.substitute(table_id, 0, "cy"))
    await held.reached()
    await elsewhere.play(table_id, 1)
    held.release()
    await substituting
    assert (await club.read(table_id)).setup.stored.seats[0].replaced[0].until_move == 1


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"seat": 0}, "MISSING_FIELD"),
        ({"player_id": "cy"}, "MISSING_FIELD"),
        ({"seat": 3, "player_id": "cy"}, "INVALID_FIELD"),
        ({"seat": -1, "player_id": "cy"}, "INVALID_FIELD"),
        ({"seat": 0, "bot_level": 9}, "INVALID_FIELD"),
        ({"seat": 0, "player_id": "cy", "bot_level": 1}, "FIELDS_CONFLICT"),
        ({"seat": 0, "player_id": "bob"}, "HAS_ANOTHER_SEAT"),
        ({"seat": 2, "player_id": "cy"}, "OUT_OF_THE_GAME"),
    ],
)
async def test_a_refusal_changes_nothing(club, fields, reason):
    table_id = await club.table("ada", "bob", "dee")
    version = (await club.Resign(Caller("user:dee"), table_id=table_id)).version
    assert (await refusal(club.Substitute(BACKEND, table_id=table_id, **fields)))[1] == reason
    assert (await club.read(table_id)).version == version


async def test_there_is_an_end_to_substitutes(club):
    table_id = await club.table("ada", "bob")
    for number in range(MOST_PER_SEAT):
        await club.substitute(table_id, 0, f"reserve{number}")
    assert await refusal(club.substitute(table_id, 0, "cy")) == (413, "TOO_LARGE")
    await club.Resign(BOB, table_id=table_id)
    assert await refusal(club.substitute(table_id, 1, "cy")) == (409, "ALREADY_FINISHED")
