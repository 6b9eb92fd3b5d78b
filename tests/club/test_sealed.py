"""Each way in which a player might learn a sealed deal early, or play it twice."""

import asyncio

import pytest

from cardtable.identity.caller import ANYONE, Caller
from cardtable.lobby.deals import MAKING_MS
from cardtable.store import StoreUnavailable
from cardtable.v1.players_pb2 import LinkGuestRequest
from tests.club.helpers import ADA, BOB, CY, DEE, EVE, HOUR, KEY, Club, hands
from tests.players.helpers import play_out, results
from tests.players.privacy import erase, export, start
from tests.support.dumps import found
from tests.support.in_process import BACKEND, Held, nodes_on
from tests.support.node_calls import refusal

SEALED, UNSEEN, PLAYED = (403, "DEAL_IS_SEALED"), (403, "NO_SPECTATORS"), (409, "DEAL_ALREADY_PLAYED")
GUEST = Caller("guest:wanderer")
DAY = 24 * HOUR


def link(club, caller):
    return club.node.linking.link(caller._replace(backend=True), LinkGuestRequest(guest_id=GUEST.player_id))


async def test_one_key_deals_the_same_on_any_node_once_to_each_player_and_the_records_show_it(every_store):
    club, elsewhere = Club(await start(every_store)), Club(await start(every_store))
    short = {"game": "manillen", "options": {"manillen": {"max_rounds": 2}}}
    first = await club.sealed("ada", "bob", "bot", "bot", **short)
    second = await elsewhere.sealed("cy", "", "bot", "bot", **short)
    await elsewhere.JoinTable(DEE._replace(backend=True), table_id=second, entropy="changes nothing")
    other = await club.sealed("ada", "bob", "bot", "bot", key="another", **short)
    seen = [hands(await club.GetView(who, table_id=at)) for who, at in ((ADA, first), (CY, second), (ADA, other))]
    assert seen[0] == seen[1] != seen[2]
    assert await refusal(elsewhere.sealed("eve", "ada")) == PLAYED
    for table_id in first, second:
        await play_out(club.node, await club.read(table_id))
    assert not found(every_store.url, KEY)

    club.node.clock.advance(HOUR)
    ours, theirs = await club.verified(ADA, first), await club.verified(CY, second)
    assert (ours.seed, ours.reveal_time.ToMilliseconds()) == (theirs.seed, club.reveal_at)


# Learning it early


async def test_whoever_resigns_gets_no_record_or_rematch_until_the_time_and_nor_does_the_backend(club):
    table_id = await club.sealed("ada", "bob")
    await club.Resign(ADA, table_id=table_id)
    club.node.clock.advance(HOUR - 0.001)
    for caller in ADA, BOB, BACKEND, EVE._replace(backend=True):
        assert await refusal(club.GetRecord(caller, table_id=table_id)) == SEALED
        assert await refusal(club.Rematch(caller, table_id=table_id)) == SEALED
    club.node.clock.advance(0.001)
    record, rematch = await club.verified(ADA, table_id), await club.Rematch(ADA, table_id=table_id)
    assert rematch.commitment != record.commitment and not rematch.HasField("reveal_time")
    assert (await club.GetView(ANYONE, table_id=table_id)).zones


@pytest.mark.parametrize("stranger", [ANYONE, EVE, CY, EVE._replace(backend=True)])
@pytest.mark.parametrize("over", [False, True])
async def test_nobody_else_sees_a_view_an_event_or_a_stream(club, watch, stranger, over):
    table_id, _ = await club.sealed("ada", "bob"), await club.sealed("cy", "dee")
    table = await club.play(table_id, 2)
    if over:
        await club.Resign(ADA, table_id=table_id)
    calls = [
        club.GetView(stranger, table_id=table_id),
        club.GetView(stranger, table_id=table_id, at=1),
        club.GetView(stranger, table_id=table_id, after=table.version),
        club.ListEvents(stranger, table_id=table_id),
        club.SendMessage(stranger, table_id=table_id, emote="EMOTE_HELLO"),
        watch(club.node, stranger, table_id),
    ]
    assert [await refusal(call) for call in calls] == [UNSEEN] * len(calls)
    assert not (await club.GetView(ADA, table_id=table_id)).messages
    assert not hands(await club.GetView(BACKEND, table_id=table_id))


async def test_a_stream_of_the_waiting_room_ends_at_the_deal_and_a_repeated_request_shows_nothing(club, watch):
    table_id = await club.sealed("eve", "bob", start_mode="START_MODE_HOST")
    stream = await watch(club.node, EVE, table_id)
    await club.LeaveTable(EVE, table_id=table_id, request_id="again")
    await club.StartTable(BACKEND, table_id=table_id)
    assert await refusal(stream.next()) == UNSEEN
    assert await refusal(club.LeaveTable(EVE, table_id=table_id, request_id="again")) == UNSEEN


async def test_a_lone_player_gets_no_hint_and_cannot_win_by_letting_a_bot_play(club):
    table_id = await club.sealed("ada", game="patience")
    assert await refusal(club.GetHint(ADA, table_id=table_id)) == (403, "HINTS_ARE_OFF")
    assert (await club.read(table_id)).setup.forbids_help


async def test_nothing_that_a_player_or_a_webhook_is_told_holds_the_seed_or_the_key(club, watch):
    table_id = await club.sealed("ada", "bob")
    notices = await watch(club.node, ADA)
    await club.play(table_id, 3)
    table = await club.finish(table_id)
    told = [
        *[await club.GetView(ADA, table_id=table_id, at=at) for at in (1, table.version)],
        await club.ListEvents(ADA, table_id=table_id),
        await club.ListTables(ADA, mine=True),
        await results(club.node, "ada"),
        *await export(club.node, ADA),
        *notices.opened_with,
        await notices.next(),
    ]
    hooks = [message.body async for message in club.node.store.outbox.containing("webhooks", table_id.encode())]
    everything, seed = b"".join([*(each.SerializeToString() for each in told), *hooks]), table.setup.stored.seed
    assert hooks and told[0].commitment.encode() in everything
    for secret in seed, seed.hex().encode(), table.game.key, table.game.key.hex().encode(), KEY.encode():
        assert secret not in everything
    assert not (await club.ListTables(EVE)).tables


async def test_a_right_guess_at_the_key_deals_nothing_here_or_on_a_server_of_ones_own(club, tmp_path):
    commitment = (await club.GetView(ADA, table_id=await club.sealed("ada", "bob"))).commitment
    assert await refusal(club.sealed("eve", "bot", caller=EVE)) == (403, "DEAL_NEEDS_BACKEND")
    guessed = await club.CreateTable(EVE, game="pesten", practice={"seed": KEY})
    async with nodes_on(f"sqlite:///{tmp_path}/own.db", club.node.clock) as nodes:
        own = Club(await start(nodes))
        dealt = await own.GetView(EVE, table_id=await own.sealed("eve", "bot"))
    assert commitment not in (guessed.commitment, dealt.commitment)


async def test_a_key_has_one_time_of_revealing_even_long_afterwards(club):
    await club.sealed("ada", "bob")
    assert await refusal(club.sealed("cy", "dee", reveal_at=club.reveal_at - 1000)) == (409, "DEAL_KEY_IN_USE")
    club.node.clock.advance(100 * DAY)
    tomorrow = club.node.clock.now_ms() + DAY * 1000
    assert await refusal(club.sealed("cy", "dee", reveal_at=tomorrow)) == (409, "DEAL_KEY_IN_USE")
    assert await refusal(club.sealed("cy", "dee")) == (400, "INVALID_FIELD")


async def test_bots_choose_alike_after_the_same_moves_whatever_else_happened_at_the_table(club):
    first, second = await club.sealed("ada", "bot"), await club.sealed("", "bot")
    await club.substitute(second, 0, "bob")
    tables = [await club.play(table_id, 3) for table_id in (first, second)]
    assert tables[0].version != tables[1].version
    assert tables[0].bot_randomness(1).random() == tables[1].bot_randomness(1).random()


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"public": True}, "FIELDS_CONFLICT"),
        ({"hints": True}, "FIELDS_CONFLICT"),
        ({"practice": {}}, "FIELDS_CONFLICT"),
        ({"key": " "}, "MISSING_FIELD"),
        ({"key": "k" * 257}, "TOO_LARGE"),
        ({"reveal_at": 1}, "INVALID_FIELD"),
        ({"reveal_at": 10**14}, "INVALID_FIELD"),
    ],
)
async def test_a_deal_that_could_not_stay_sealed_is_refused_and_uses_nothing_up(club, fields, reason):
    assert (await refusal(club.sealed("ada", "bob", **fields)))[1] == reason
    assert await club.sealed("ada", "bob")


# Playing it twice


async def ways_to_another_table(club, name):
    caller, waiting = Caller(f"user:{name}"), await club.sealed("", "", start_mode="START_MODE_HOST")
    code = (await club.read(waiting)).setup.stored.invite_code
    playing = await club.sealed("bot", "bot")
    calls = [
        club.sealed(name, "bot"),
        club.sealed("bot", "bot", caller=caller._replace(backend=True)),  # to watch as its host
        club.JoinTable(caller, table_id=waiting, invite_code=code),
        club.substitute(waiting, 0, name),
        club.substitute(playing, 0, name),
    ]
    return {await refusal(call) for call in calls}


@pytest.mark.parametrize("way_out", ["stays", "leaves", "resigns", "is cleared", "is replaced", "is erased"])
async def test_whoever_was_dealt_in_gets_no_other_table(club, way_out):
    table_id = await club.sealed("ada", "bob")
    ways = {
        "stays": lambda: club.GetView(ADA, table_id=table_id),
        "leaves": lambda: club.LeaveTable(ADA, table_id=table_id),
        "resigns": lambda: club.Resign(ADA, table_id=table_id),
        "is cleared": lambda: club.LeaveTable(BACKEND, table_id=table_id, seat=0),
        "is replaced": lambda: club.substitute(table_id, 0, "cy"),
        "is erased": lambda: erase(club.node, ADA.player_id),
    }
    await ways[way_out]()
    club.node.clock.advance(MAKING_MS / 1000 + 1)
    assert await ways_to_another_table(club, "ada") == {PLAYED}


async def test_leaving_and_joining_again_goes_on_with_the_same_game(club):
    table_id = await club.sealed("ada", game="patience")
    before = await club.MakeMove(ADA, table_id=table_id, text="draw")
    await club.LeaveTable(ADA, table_id=table_id)
    assert (await club.JoinTable(ADA, table_id=table_id)).zones == before.zones


async def test_a_finished_table_outlasts_its_seal_so_that_the_record_can_be_had(nodes):
    club = Club(await start(nodes, finished_ttl=60))
    table_id = await club.sealed("ada", "bob")
    await club.Resign(ADA, table_id=table_id)
    club.node.clock.advance(HOUR - 1)
    await club.attend()
    assert await refusal(club.sealed("ada", "bot")) == PLAYED
    club.node.clock.advance(60)
    await club.attend()
    assert await club.verified(ADA, table_id)


async def test_a_replaced_player_is_no_spectator(club, watch):
    table_id = await club.sealed("ada", "bob")
    stream = await watch(club.node, ADA, table_id)
    await club.substitute(table_id, 0, "cy")
    assert await refusal(stream.next()) == await refusal(club.GetView(ADA, table_id=table_id, at=1)) == UNSEEN
    assert (await club.GetView(CY, table_id=table_id, at=1)).zones


async def test_a_user_has_had_the_deal_that_their_guest_had(club):
    table_id = await club.sealed(GUEST.player_id, "bob")
    await link(club, ADA)
    assert hands(await club.GetView(ADA, table_id=table_id))
    assert await ways_to_another_table(club, "ada") == {PLAYED}


async def test_a_user_who_had_the_deal_does_not_take_over_a_guests_table(club):
    await club.sealed("ada", "bob")
    guests = await club.sealed(GUEST.player_id, "cy", caller=GUEST._replace(backend=True))
    await link(club, ADA)
    assert await refusal(club.GetView(ADA, table_id=guests)) == UNSEEN
    assert 0 in (await club.read(guests)).setup.bots


async def test_whoever_got_up_before_the_deal_may_sit_elsewhere_but_not_come_back(club):
    first = await club.sealed("ada", "")
    assert await refusal(club.sealed("ada", "bot")) == PLAYED
    await club.LeaveTable(ADA, table_id=first)
    await club.sealed("ada", "bot")
    assert await refusal(club.JoinTable(ADA, table_id=first)) == PLAYED


async def test_a_refused_table_uses_up_nobodys_turn_and_a_retry_is_the_same_table(club):
    first = await club.sealed("eve", "bot", request_id="once")
    assert await refusal(club.sealed("ada", "eve")) == PLAYED
    assert await club.sealed("ada", "bob")
    club.node.clock.advance(HOUR)
    assert await club.sealed("eve", "bot", request_id="once") == first


async def test_a_table_that_was_never_stored_holds_its_players_for_a_minute(club):
    held = Held(club.node.store.tables, "commit")
    making = asyncio.create_task(club.sealed("ada", "bob"))
    await held.reached()
    assert await refusal(club.sealed("ada", "bot")) == PLAYED
    held.fail(StoreUnavailable("down"))
    with pytest.raises(StoreUnavailable):
        await making
    club.node.clock.advance(MAKING_MS / 1000 + 1)
    assert await club.sealed("ada", "bob")


async def test_joining_two_tables_at_once_on_two_nodes_gives_one(any_nodes):
    club, elsewhere = Club(await start(any_nodes)), Club(await start(any_nodes))
    first, second, eve = await club.sealed("ada", ""), await club.sealed("bob", ""), EVE._replace(backend=True)
    held = Held(club.node.store.tables, "commit")
    slow = asyncio.create_task(club.JoinTable(eve, table_id=first))
    await held.reached()
    assert hands(await elsewhere.JoinTable(eve, table_id=second))
    held.release()
    assert await refusal(slow) == PLAYED
    assert (await club.read(first)).waiting
