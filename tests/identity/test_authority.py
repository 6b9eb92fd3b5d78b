import random
import re
import sqlite3
import time
from contextlib import closing

import pytest

from cardtable.identity import authority, seals
from cardtable.identity.caller import Caller
from cardtable.texts import Refusal
from tests.support.credentials import APP, signed, ticket_verdict, verdict
from tests.support.peers import sqlite_store, until

KEY = "k" * 64
OLD, NEW = "o" * 32, "n" * 32
DAY = 86400
ROLLOUT = seals.ROLLOUT_MS // 1000


async def test_a_guest_is_known_to_every_node_of_the_store_and_to_no_other(start_identity, tmp_path):
    guest = (await start_identity()).create_guest("Ада")
    assert re.fullmatch(r"guest:[\w-]{16}", guest.player_id)
    assert (await start_identity()).authenticate(guest.token)[:3] == (guest.player_id, "Ада", False)
    async with sqlite_store(tmp_path / "other.db") as other:
        assert verdict(await start_identity(other), guest.token) == "401 TOKEN_INVALID"


async def test_a_guest_without_a_name_is_called_guest(start_identity):
    assert (await start_identity()).create_guest("  ").display_name == "Guest"


async def test_nodes_agree_again_after_the_store_lost_their_secret(start_identity, tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.identity.authority.AGREE_SECONDS", 0.02)
    old = await start_identity()
    early = old.create_guest("Early")
    async with sqlite_store(tmp_path / "emptied.db") as emptied:
        new = await start_identity(emptied)
        late = new.create_guest("Late")
        old._seals._values = emptied.values
        await until(lambda: verdict(new, early.token) == early.player_id and verdict(old, late.token) == late.player_id)
        assert verdict(old, early.token) == early.player_id


async def test_the_first_secret_signs_and_all_verify(start_identity):
    before, during, after = [await start_identity(secrets=secrets) for secrets in ((OLD,), (NEW, OLD), (NEW,))]
    guest = before.create_guest("Ada")
    renewed = during.renew(during.authenticate(guest.token), "")
    assert verdict(after, guest.token) == "401 TOKEN_INVALID"
    assert after.authenticate(renewed.token)[:3] == (guest.player_id, "Ada", False)


async def test_guests_keep_their_tokens_when_a_secret_is_first_set(start_identity, tmp_path, clock):
    without = await start_identity()
    guest = without.create_guest("Ada")
    identity = await start_identity(secrets=(NEW,))
    during_the_rollout = identity.renew(identity.authenticate(guest.token), "")
    assert verdict(without, during_the_rollout.token) == guest.player_id
    clock.skip(ROLLOUT)
    renewed = identity.renew(identity.authenticate(guest.token), "")
    assert verdict(without, renewed.token) == "401 TOKEN_INVALID"
    async with sqlite_store(tmp_path / "other.db") as other:
        assert verdict(await start_identity(other, secrets=(NEW,)), renewed.token) == guest.player_id


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_backups_key_is_worthless_once_its_honest_tokens_have_expired(start_identity, clock, restarted):
    forger = await start_identity(guest_ttl=3650 * DAY)
    forged = forger.create_guest("Eve")
    await forger.stop()
    identity = await start_identity(secrets=(NEW,))
    clock.skip(29 * DAY)
    if restarted:
        identity = await start_identity(secrets=(NEW,))
    assert verdict(identity, forged.token) == forged.player_id
    clock.skip(DAY + ROLLOUT)
    assert verdict(identity, forged.token) == "401 TOKEN_EXPIRED"
    for settings in {"secrets": (NEW,)}, {}:
        assert verdict(await start_identity(**settings), forged.token) == "401 TOKEN_INVALID"


async def test_a_short_guest_ttl_ends_the_stored_key_early(start_identity, clock):
    token = (await start_identity()).create_guest("Eve").token
    await start_identity(secrets=(NEW,))
    await start_identity(secrets=(NEW,), guest_ttl=1)
    clock.skip(2)
    assert verdict(await start_identity(secrets=(NEW,)), token) == "401 TOKEN_INVALID"


async def test_a_secret_that_was_tried_and_taken_away_does_not_shorten_the_next_change(start_identity, clock):
    await start_identity(secrets=(OLD,))
    without = await start_identity()
    clock.skip(100 * DAY)
    guest = without.create_guest("Ada")
    assert verdict(await start_identity(secrets=(NEW,)), guest.token) == guest.player_id


async def test_a_guest_token_never_stands_for_a_user(start_identity):
    identity = await start_identity()
    assert verdict(identity, identity._guest("user:ada", "Ada").token) == "401 TOKEN_INVALID"


@pytest.mark.parametrize(
    ("settings", "admitted"),
    [
        ({}, True),
        ({"backend_keys": (KEY,)}, True),
        ({"jwt_secret": KEY}, False),
        ({"jwt_secret": KEY, "guests": True}, True),
    ],
)
async def test_an_app_with_a_sign_in_has_guests_only_if_it_asks(start_identity, settings, admitted):
    guest = (await start_identity()).create_guest("Ada")
    assert verdict(await start_identity(**settings), guest.token) == (
        guest.player_id if admitted else "401 GUEST_TOKEN_REFUSED"
    )


async def test_a_remembered_token_still_expires_and_a_renewed_one_outlives_it(start_identity, clock):
    identity = await start_identity()
    guest = identity.create_guest("Ada")
    assert guest.expire_time.ToSeconds() == pytest.approx(time.time() + 30 * DAY, abs=60)
    clock.skip(29 * DAY)
    renewed = identity.renew(identity.authenticate(guest.token), "Lady Ada")
    clock.skip(DAY)
    assert verdict(identity, guest.token) == "401 TOKEN_EXPIRED"
    assert identity.authenticate(renewed.token)[:3] == (guest.player_id, "Lady Ada", False)


@pytest.mark.parametrize("caller", [Caller("user:ada"), Caller("guest:abc", "", True)])
async def test_only_a_guest_in_person_can_renew(start_identity, caller):
    with pytest.raises(Refusal, match="guest's own"):
        (await start_identity()).renew(caller, "")


async def test_with_guests_off_none_are_made_and_old_tokens_and_tickets_stop_working(start_identity):
    before, after = await start_identity(), await start_identity(guests=False, backend_keys=(KEY,))
    token = before.create_guest("Ada").token
    ticket = (await before.ticket(before.authenticate(token))).ticket
    assert verdict(after, token) == await ticket_verdict(after, ticket) == "401 GUEST_TOKEN_REFUSED"
    with pytest.raises(Refusal, match="does not admit guests"):
        after.create_guest("Bob")


async def test_a_ticket_opens_streams_on_any_node_for_a_minute_and_does_nothing_else(start_identity, clock):
    ticket, other = (await (await start_identity()).ticket(Caller("user:ada", "Ada"))).ticket, await start_identity()
    assert re.fullmatch(r"ctt_[\w.-]+", ticket)
    assert await other.redeem(ticket) == Caller("user:ada", "Ada")
    assert verdict(other, ticket) == "401 TICKET_ONLY_FOR_STREAMS"
    assert verdict(other, ticket.replace("ctt_", "ctg_", 1)) == "401 TOKEN_INVALID"
    clock.skip(60)
    assert await ticket_verdict(other, ticket) == "401 TICKET_EXPIRED"


async def test_neither_a_ticket_nor_its_stream_outlives_the_token(start_identity, clock):
    identity = await start_identity(guest_ttl=10)
    guest = identity.create_guest("Ada")
    ticket = await identity.ticket(identity.authenticate(guest.token))
    assert ticket.expire_time == guest.expire_time
    assert (await identity.redeem(ticket.ticket)).expires_ms == guest.expire_time.ToMilliseconds()
    clock.skip(10)
    assert await ticket_verdict(identity, ticket.ticket) == "401 TICKET_EXPIRED"


@pytest.mark.parametrize("secrets", [(), (NEW,)], ids=["stored key", "same secret"])
async def test_a_server_on_a_copy_of_the_store_gives_no_way_into_the_live_one(start_identity, tmp_path, secrets):
    live = await start_identity(secrets=secrets)
    guest = live.create_guest("Ada")
    with closing(sqlite3.connect(tmp_path / "store.db")) as database:
        database.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
    async with sqlite_store(tmp_path / "backup.db") as restored:
        staging = await start_identity(restored, secrets=secrets, backend_keys=(KEY,))
        assert verdict(staging, guest.token) == guest.player_id  # as an honest restore needs
        for player_id in "user:ada", guest.player_id:
            ticket = (await staging.ticket(staging.authenticate(KEY, player_id))).ticket
            assert await ticket_verdict(staging, ticket) == player_id
            assert await ticket_verdict(live, ticket) == "401 TICKET_EXPIRED"
        with pytest.raises(Refusal, match="guest's own"):
            staging.renew(staging.authenticate(KEY, guest.player_id), "")
        await staging.stop()


async def test_a_backends_ticket_stands_for_the_player_alone(start_identity):
    identity = await start_identity(backend_keys=(KEY,))
    ticket = (await identity.ticket(identity.authenticate(KEY, "ada"))).ticket
    assert await identity.redeem(ticket) == Caller("user:ada")
    assert await ticket_verdict(identity, ticket, "bob") == "403 NOT_A_BACKEND"


@pytest.mark.parametrize(
    ("named", "player_id"), [("", "backend"), ("ada", "user:ada"), ("user:ada", "user:ada"), ("guest:x", "guest:x")]
)
async def test_a_backend_acts_for_whoever_it_names(start_identity, named, player_id):
    identity = await start_identity(backend_keys=(OLD, KEY))
    assert identity.authenticate(KEY, named) == Caller(player_id, "", True, key_id="2519b49b")
    assert verdict(identity, KEY[:-1], named) == "401 TOKEN_INVALID"


async def test_nobody_else_may_name_a_player(start_identity):
    identity = await start_identity()
    assert verdict(identity, identity.create_guest("Ada").token, "bob") == "403 NOT_A_BACKEND"
    assert verdict(identity, "", "bob") == "401 TOKEN_MISSING"


async def test_memory_for_tokens_is_bounded_and_forgotten_ones_still_work(start_identity, monkeypatch):
    monkeypatch.setattr(authority, "MOST_REMEMBERED", 5)
    identity = await start_identity()
    for guest in [identity.create_guest("") for _ in range(20)] * 2:
        assert verdict(identity, guest.token) == guest.player_id
    assert len(identity._remembered) == 5


async def test_every_damaged_credential_gets_401(start_identity):
    identity, chance = await start_identity(jwt_secret=KEY, guests=True, **APP), random.Random(1)
    ticket = (await identity.ticket(Caller("user:ada"))).ticket
    whole = [identity.create_guest("Ada").token, ticket, signed(KEY, "HS256")]
    damaged = ["ctg_", "ctt_.", "..", "e30.e30.", "W10.W10.W10", "eyJhbGciOltdfQ.e30.", "x" * 10**6]
    for token in whole * 500:
        at = chance.randrange(len(token) - 1)
        damaged += [token[:at], token[:at] + chance.choice(["A", ".", "=", " ", "\0", "é", "\ud800"]) + token[at + 1 :]]
    damaged = [token for token in damaged if token not in whole]
    assert {verdict(identity, token)[:3] for token in damaged} == {"401"}
    assert {(await ticket_verdict(identity, token))[:3] for token in damaged} == {"401"}


async def test_a_guests_token_names_them_for_a_link_while_it_lasts_though_guests_are_turned_off(start_identity, clock):
    guest = (await start_identity(guest_ttl=60)).create_guest("Gus")
    closed = await start_identity(guests=False, backend_keys=(KEY,))
    assert closed.guest_behind(guest.token) == guest.player_id
    clock.skip(61)
    with pytest.raises(Refusal):
        closed.guest_behind(guest.token)
