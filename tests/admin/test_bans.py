"""Bans and sign-outs, on nodes that share a store."""

import asyncio

import pytest

from cardtable.identity import audit
from cardtable.store import ShardDown, StoreUnavailable
from cardtable.store.redis.moderation import HOME
from cardtable.texts import Refusal
from cardtable.v1.events_pb2 import SEAT_STATE_EMPTY, SEAT_STATE_LEFT, SEAT_STATE_TAKEN
from tests.admin.helpers import Api, origin
from tests.players.helpers import leaderboard, outcome
from tests.support.in_process import Held, nodes_on
from tests.support.node_calls import refusal
from tests.support.nodes import BACKEND_KEY
from tests.support.redis import RedisCluster

DAY = 86_400


async def test_a_ban_holds_on_every_node_and_on_one_that_starts_with_another_secret(start):
    first, second = await start(secrets=("a" * 32,)), await start(secrets=("a" * 32,))
    ada, bob = first.user("ada"), first.user("bob")
    assert second.verdict(ada) == "OK"
    access = await first.BanPlayer(playerId="ada", reason="Cheats")
    assert (access.player_id, access.ban.reason, access.ban.HasField("end_time")) == ("user:ada", "Cheats", False)
    await second.identity.gate.refresh()
    for api in first, second, await start(secrets=("b" * 32,)):
        assert (api.verdict(ada), api.verdict(bob)) == ("PLAYER_BANNED", "OK")
        assert (api.verdict(BACKEND_KEY, "ada"), api.verdict(BACKEND_KEY)) == ("PLAYER_BANNED", "OK")
        assert await api.GetAccess(playerId="user:ada") == access

    assert not (await second.UnbanPlayer(playerId="ada")).HasField("ban")
    await first.identity.gate.refresh()
    assert (first.verdict(ada), second.verdict(ada)) == ("OK", "OK")
    assert await first.acts() == ["BAN", "UNBAN"]


async def test_a_ban_with_an_end_says_when_and_ends_by_itself(api):
    ada = api.user("ada")
    await api.BanPlayer(playerId="ada", duration="60s")
    with pytest.raises(Refusal) as refused:
        api.admission.admit(origin(ada))
    assert str(refused.value) == "You are banned from this server until 2027-01-15T08:01:00Z."
    api.clock.advance(59.999)
    assert api.verdict(ada) == "PLAYER_BANNED"
    api.clock.advance(0.001)
    assert (api.verdict(ada), (await api.GetAccess(playerId="ada")).HasField("ban")) == ("OK", False)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"duration": "0s"}, "INVALID_FIELD"),
        ({"duration": "-5s"}, "INVALID_FIELD"),
        ({"endTime": "2020-01-01T00:00:00Z"}, "INVALID_FIELD"),
        ({"endTime": "9999-01-01T00:00:00Z"}, "INVALID_FIELD"),
        ({"endTime": "2030-01-01T00:00:00Z", "duration": "5s"}, "FIELDS_CONFLICT"),
        ({"reason": "x" * 201}, "TOO_LARGE"),
        ({"requestId": "x" * 129}, "TOO_LARGE"),
        ({"playerId": " "}, "INVALID_FIELD"),
        ({"playerId": "me"}, "INVALID_FIELD"),
    ],
)
async def test_a_ban_that_makes_no_sense_changes_nothing(api, fields, reason):
    assert (await refusal(api.BanPlayer(**{"playerId": "ada"} | fields)))[1] == reason
    assert (api.verdict(api.user("ada")), await api.acts()) == ("OK", [])


async def test_a_retry_is_one_act_even_after_a_lost_reply_or_an_unban(start):
    api = await start()
    held = Held(api.node.store.moderation, "commit", "after")
    lost = asyncio.ensure_future(api.BanPlayer(playerId="ada", duration="60s", requestId="1"))
    await held.reached()
    held.fail(StoreUnavailable())
    with pytest.raises(StoreUnavailable):
        await lost
    api.clock.advance(1)
    await api.BanPlayer(playerId="ada", duration="60s", requestId="1")
    assert api.verdict(api.user("ada")) == "PLAYER_BANNED"
    await api.UnbanPlayer(playerId="ada")
    await api.UnbanPlayer(playerId="ada")
    assert not (await api.BanPlayer(playerId="ada", duration="60s", requestId="1")).HasField("ban")
    assert await refusal(api.BanPlayer(playerId="ada", requestId="1")) == (409, "REQUEST_ID_REUSED")
    await asyncio.gather(*(api.BanPlayer(playerId="ada") for _ in range(3)))
    assert await api.acts() == ["BAN", "UNBAN", "BAN"]


async def test_a_sign_out_refuses_tokens_of_its_own_second_and_admits_one_made_after_the_reply(start):
    api = await start()
    api.clock.advance(0.4)
    old = api.user("ada")
    ticket = (await api.CreateTicket(old)).ticket
    await api.sign_out(playerId="ada", requestId="1")
    new = api.user("ada")
    assert (api.verdict(old), api.verdict(new), api.verdict(BACKEND_KEY, "ada")) == ("SIGNED_OUT", "OK", "OK")
    assert await refusal(api.admission.admit_watcher(origin(ticket), needs_token=True)) == (401, "SIGNED_OUT")
    assert await api.admission.admit_watcher(origin((await api.CreateTicket(new)).ticket), needs_token=True)
    await api.sign_out(playerId="ada", requestId="1")
    assert ((await start()).verdict(old), api.verdict(new), await api.acts()) == ("SIGNED_OUT", "OK", ["SIGN_OUT"])


async def test_a_token_that_does_not_show_a_later_sign_in_is_refused(api):
    then = api.clock.now_ms() // 1000
    await api.sign_out(playerId="ada")
    assert api.verdict(api.user("ada", auth_time=then)) == "SIGNED_OUT"
    for issued in None, "now", then * 1000:
        assert api.verdict(api.user("ada", iat=issued)) == "TOKEN_CLAIM_REFUSED"
        assert api.verdict(api.user("bob", iat=issued)) == "OK"


async def test_a_guest_can_not_outrun_a_sign_out_by_renewing_on_a_node_that_has_yet_to_hear(start):
    first, second = await start(), await start()
    guest = first.identity.create_guest("Ada")
    await first.sign_out(playerId=guest.player_id)
    first.clock.advance(2)
    renewed = await second.RenewToken(guest.token)
    await first.UnbanPlayer(playerId=guest.player_id)
    first.clock.advance(30 * DAY - 1)
    await first.identity.restrictions.tidy()
    assert first.verdict(renewed.token) == (await start()).verdict(renewed.token) == "SIGNED_OUT"


async def test_records_go_when_they_have_run_out_and_a_lasting_ban_stays(start):
    api = await start()
    await api.BanPlayer(playerId="ada")
    await api.BanPlayer(playerId="bob", duration="60s")
    await api.sign_out(playerId="guest:x")
    await api.sign_out(playerId="cy")
    for days, left in (30, 4), (2, 2), (336, 1):
        api.clock.advance(days * DAY)
        await api.identity.restrictions.tidy()
        assert len(await api.node.store.moderation.changes(0, 9)) == len(api.identity.gate._limits) == left
    assert api.verdict(api.user("ada")) == "PLAYER_BANNED"


async def test_a_node_learns_all_bans_however_many_pages_they_take(start, monkeypatch):
    monkeypatch.setattr("cardtable.identity.gate._CHANGES_AT_ONCE", 2)
    first = await start()
    for name in "abcde":
        await first.BanPlayer(playerId=name)
    second = await start()
    assert [second.verdict(second.user(name)) for name in "abcdef"] == ["PLAYER_BANNED"] * 5 + ["OK"]


async def test_a_node_does_not_start_without_the_bans_and_keeps_them_through_an_outage(api, monkeypatch):
    async def down(*_, **__):
        raise StoreUnavailable("down")

    await api.BanPlayer(playerId="ada")
    monkeypatch.setattr(api.node.store.moderation, "changes", down)
    with pytest.raises(StoreUnavailable):
        await api.identity.start()
    assert (api.verdict(api.user("ada")), api.verdict(api.user("bob"))) == ("PLAYER_BANNED", "OK")


async def test_a_ban_after_the_store_has_lost_writes_still_reaches_the_others(nodes, scratch_redis):
    first, second = await Api.start(nodes), await Api.start(nodes)
    for name in "abc":
        await first.BanPlayer(playerId=name)
    await second.identity.gate.refresh()
    scratch_redis.client().flushall()
    first.clock.advance(1)
    await first.BanPlayer(playerId="d")
    await second.identity.gate.refresh()
    assert second.verdict(second.user("d")) == "PLAYER_BANNED"


async def test_a_node_that_starts_without_the_bans_shard_knows_them_from_the_spare_copy(tmp_path, clock):
    with RedisCluster(tmp_path) as cluster:
        async with nodes_on(cluster.url, clock) as nodes:
            await (await Api.start(nodes)).BanPlayer(playerId="ada")
            cluster.owner(HOME.slot).kill()
            late = await Api.start(nodes)
            assert (late.verdict(late.user("ada")), late.verdict(late.user("bob"))) == ("PLAYER_BANNED", "OK")
            with pytest.raises(ShardDown):
                await late.UnbanPlayer(playerId="ada")


async def test_a_ban_frees_a_seat_in_a_lobby_and_leaves_one_in_play_to_a_bot_until_it_is_lifted(api):
    lobby, playing = await api.table("ada", ""), await api.table("ada", "bob")
    await api.BanPlayer(playerId="ada")
    assert (await api.GetView(tableId=lobby)).seats[0].state == SEAT_STATE_EMPTY
    assert [seat.state for seat in (await api.GetView(tableId=playing)).seats] == [SEAT_STATE_LEFT, SEAT_STATE_TAKEN]
    await api.UnbanPlayer(playerId="ada")
    assert (await api.JoinTable(api.user("ada"), tableId=playing)).seats[0].state == SEAT_STATE_TAKEN


async def test_a_banned_player_is_off_the_leaderboard_until_the_ban_is_over(api):
    async def board():
        return [(entry.rank, entry.display_name) for entry in (await leaderboard(api.node)).entries]

    await api.node.results.handle(outcome(api.node, "ada", "bob"))
    await api.BanPlayer(playerId="ada")
    assert await board() == [(1, "Bob")]
    await api.node.results.handle(outcome(api.node, "ada", "bob"))  # a game that was still going
    assert await board() == [(1, "Bob")]
    await api.UnbanPlayer(playerId="ada")
    assert await board() == [(1, "Ada"), (2, "Bob")]
    await api.BanPlayer(playerId="ada", duration="60s")
    assert await board() == [(2, "Bob")]
    api.clock.advance(60)
    assert await board() == [(1, "Ada"), (2, "Bob")]


async def test_a_banned_player_uses_up_nobody_elses_calls(nodes):
    api = await Api.start(nodes, rate_limit=1)
    await api.BanPlayer(playerId="ada")
    assert {api.verdict(BACKEND_KEY, "ada") for _ in range(9)} == {"PLAYER_BANNED", "RATE_LIMITED"}
    assert api.verdict(BACKEND_KEY, "bob") == "OK"


async def test_no_id_is_stored_and_an_erasure_can_drop_the_reasons(start):
    api = await start()
    guest, stored = "guest:Ab-3_x", api.node.store.moderation
    ada, other = (api.identity.opaque_ids.hash_of(player_id) for player_id in ("user:ada|a b", guest))
    access = await api.BanPlayer(playerId="ada|a b", reason=f"Lovelace\n(user:ada|a b) plays with {guest}.")
    assert access.ban.reason == f"Lovelace (#{ada}) plays with #{other}."
    await api.identity.restrictions.forget_reasons("user:ada|a b")
    raw = repr([await stored.changes(0, 9), await stored.rows("", None, 9)])
    assert [word in raw for word in (ada, "ada|", "Lovelace", guest)] == [True, False, False, False]
    assert (api.verdict(api.user("ada|a b")), await api.acts(playerId="ada|a b")) == ("PLAYER_BANNED", ["BAN"])


async def test_the_audit_log_pages_and_keeps_to_its_bound_and_its_retention(start, monkeypatch):
    async def reasons(**fields):
        page = await api.ListAuditEntries(pageSize=2, **fields)
        rest = page.next_page_token and await reasons(**fields | {"pageToken": page.next_page_token})
        return "".join(entry.reason for entry in page.entries) + rest

    api = await start()
    for number in range(7):
        await api.BanPlayer(playerId="ada" if number % 2 else "bob", reason=str(number))
        api.clock.advance(DAY if number == 4 else 0)
    assert (await reasons(), await reasons(playerId="ada"), await reasons(playerId="cy")) == ("6543210", "531", "")
    assert await refusal(api.ListAuditEntries(pageToken="7")) == (400, "INVALID_FIELD")
    monkeypatch.setattr(audit, "MOST_KEPT", 5)
    await api.identity.restrictions.tidy()
    assert (await reasons(), await reasons(playerId="ada")) == ("65432", "53")
    api.clock.advance(364.5 * DAY)
    await api.identity.restrictions.tidy()
    assert await reasons() == "65"
