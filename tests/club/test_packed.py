"""Sealed deals, substitutes and lessons read the same once their tables are packed, copied, or saved as records."""

import re

from google.protobuf.json_format import MessageToJson

from cardtable.identity.caller import Caller
from cardtable.store import open_store
from cardtable.store.copying import copy
from cardtable.tables.packed import read_past
from cardtable.v1.players_pb2 import LinkGuestRequest
from tests.cli.test_replay import replay
from tests.club.helpers import ADA, BOB, CY, EVE, HOUR, Club, hands
from tests.players.privacy import NAME, SUBJECT, ZEB, erase, export, start
from tests.support.dumps import found
from tests.support.in_process import BACKEND, DEAL, nodes_on
from tests.support.node_calls import refusal
from tests.support.packing import all_seen, an_hour_later

LONG = {"game": "manillen", "options": {"manillen": {"target": 1000}}}


async def pack(club, table_id):
    await an_hour_later(club)
    past = read_past((await club.read(table_id)).packed)
    assert len(past.thinned) == len(past.entries) and not past.has_cards


async def test_a_packed_table_stays_sealed_until_its_time(club):
    club.reveal_at += 2 * HOUR * 1000
    tables = [await club.sealed(*(f"{name}{n}" for name in ("ada", "bob", "cy", "dee")), **LONG) for n in ("", 2)]
    for table_id in tables:
        await club.play(table_id, 70)
        await club.finish(table_id)
    before = await all_seen(club, table_id := tables[0], [ADA])
    await pack(club, table_id)
    assert await all_seen(club, table_id, [ADA]) == before
    for call in club.GetRecord, club.Rematch:
        assert await refusal(call(ADA, table_id=table_id)) == (403, "DEAL_IS_SEALED")
    for call in club.GetView, club.ListEvents:
        assert await refusal(call(EVE, table_id=table_id)) == (403, "NO_SPECTATORS")
    assert await refusal(club.sealed("ada", "", "", "", **LONG)) == (409, "DEAL_ALREADY_PLAYED")

    club.node.clock.advance(2 * HOUR)
    records = [MessageToJson(await club.verified(BACKEND, each)) for each in tables]
    assert (await club.GetView(EVE, table_id=table_id)).digest == before[0].digest
    first, second = (re.findall(r"Hand (.*)", replay(record))[: 2 * 4] for record in records)
    assert len(first) == 2 * 4 and first == second
    assert (await club.Rematch(ADA, table_id=table_id)).commitment != before[0].commitment


async def test_a_packed_table_keeps_who_played_what_through_a_link_and_an_erasure(any_nodes):
    club, guest = Club(await start(any_nodes)), Caller("guest:wanderer")
    table_id = await club.table(guest.player_id, "bob", "cy", "dee", **LONG)
    for moves, who, name in (20, SUBJECT, NAME), (45, "bot", ""), (0, "eve", "Eve"):
        await club.play(table_id, moves)
        await club.substitute(table_id, 0, who, display_name=name)
    await club.finish(table_id)

    async def seen():
        exported = [page.tables for each in (guest, ZEB, EVE) for page in await export(club.node, each)]
        return await all_seen(club, table_id, [EVE, ZEB]), exported

    before, digest = await seen(), (await club.verified(BOB, table_id)).digest
    await pack(club, table_id)
    assert await seen() == before
    assert await refusal(club.substitute(table_id, 1, "ada")) == (409, "ALREADY_FINISHED")
    assert f"Eve takes over from {NAME}" in replay(MessageToJson(await club.verified(BOB, table_id)))

    await club.node.linking.link(ADA._replace(backend=True), LinkGuestRequest(guest_id=guest.player_id))
    [[exported]] = [page.tables for page in await export(club.node, ADA)]
    assert exported.moves and exported.moves == before[1][0][0].moves
    assert await erase(club.node) and not found(any_nodes.url, SUBJECT, NAME)
    record = await club.verified(BACKEND, table_id)
    assert (record.digest, [old.player_id[:7] for old in record.replaced]) == (digest, ["user:ad", "erased:", ""])
    assert NAME not in replay(MessageToJson(record)) + str(await all_seen(club, table_id, [EVE]))


async def test_a_packed_lesson_has_its_first_moves(club):
    table_id = await club.table("ada", "bob", practice=DEAL | {"moves": [{"text": "play 5H"}, {"text": "play 6H"}]})
    await club.play(table_id, 1)
    await club.finish(table_id)
    before = await all_seen(club, table_id, [ADA])
    await pack(club, table_id)
    assert await all_seen(club, table_id, [ADA]) == before
    assert re.search(r"plays 5♥(.*\n)+.*plays 6♥(.*\n)+ +1  \d", replay(MessageToJson(before[2])))


async def test_a_copy_there_and_back_has_the_packed_tables_and_knows_who_had_which_deal(club, nodes, tmp_path):
    club.reveal_at += 2 * HOUR * 1000
    await club.play(table_id := await club.sealed("ada", "bob"), 5)
    await club.finish(table_id)
    await pack(club, table_id)
    before, dealt = await all_seen(club, table_id, [ADA]), hands(await club.GetView(ADA, table_id=table_id, at=1))
    await copy(open_store(nodes.url), open_store(url := f"sqlite:///{tmp_path}/copy.db"))
    await copy(open_store(url), open_store(url := f"{nodes.url}/1"))

    async with nodes_on(url, club.node.clock) as others:
        moved = Club(await start(others))
        moved.reveal_at = club.reveal_at
        assert await all_seen(moved, table_id, [ADA]) == before
        assert await refusal(moved.sealed("ada", "cy")) == (409, "DEAL_ALREADY_PLAYED")
        assert await refusal(moved.sealed("cy", "eve", reveal_at=club.reveal_at - 1)) == (409, "DEAL_KEY_IN_USE")
        assert hands(await moved.GetView(CY, table_id=await moved.sealed("cy", "eve"))) == dealt
        assert [table.table_id for page in await export(moved.node, ADA) for table in page.tables] == [table_id]
        club.node.clock.advance(2 * HOUR)
        await moved.Rematch(ADA, table_id=table_id)
        assert (await moved.verified(ADA, table_id)).digest == before[0].digest
