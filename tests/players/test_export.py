import asyncio

import pytest

from cardtable.identity.caller import Caller
from cardtable.players import export as exporting
from cardtable.tables import history
from cardtable.v1.admin_pb2 import AUDIT_ACTION_EXPORT
from cardtable.v1.privacy_pb2 import ExportPlayerRequest
from tests.players.helpers import outcome, play_out
from tests.players.privacy import (
    ADA,
    GUEST,
    NAME,
    SUBJECT,
    WORDS,
    ZEB,
    export,
    live_a_life,
    play_as_guest,
    start,
    with_ada,
)
from tests.support.in_process import BACKEND
from tests.support.node_calls import refusal


async def test_an_export_has_all_of_the_player_and_no_secret_of_anyone_else(any_nodes):
    node = await start(any_nodes)
    ids = await live_a_life(node)
    del ids["removed since"]
    [page] = await export(node, BACKEND, SUBJECT)
    by_id = {table.table_id: table for table in page.tables}
    assert by_id.keys() == set(ids.values())
    tables = {story: by_id[table_id] for story, table_id in ids.items()}

    assert (page.profile.display_name, page.profile.games[0].played, len(page.results)) == (NAME, 2, 2)
    assert [(entry.action, entry.key_id) for entry in page.audit_entries] == [(AUDIT_ACTION_EXPORT, "")]
    assert (tables["left"].display_names, tables["left"].HasField("seat")) == ([NAME], False)
    assert tables["removed from"].removed and tables["hosted"].host and tables["waiting"].entropy == ["dice"]
    assert [message.text for message in tables["watched"].messages] == [WORDS]
    assert tables["in play"].HasField("last_seen_time")
    assert dict(tables["labelled"].labels) == {"referee": ZEB.player_id}
    assert [story for story, table in tables.items() if table.moves] == ["finished"]
    assert {move.seat for move in tables["finished"].moves} == {0}

    secrets = [(await node.repository.read(table_id)).setup.stored.invite_code for table_id in ids.values()]
    assert not [text for text in (ADA.player_id, "north", *secrets) if text.encode() in page.SerializeToString()]


async def test_a_users_export_has_the_tables_of_their_guests(any_nodes):
    node = await start(any_nodes)
    taken_over, both = await play_as_guest(node)
    [page] = await export(node)
    assert (page.guest_ids, [result.table_id for result in page.results]) == ([GUEST.player_id], [taken_over])
    names = {table.table_id: set(table.display_names) for table in page.tables}
    assert names == {taken_over: {GUEST.display_name}, both: {GUEST.display_name, NAME}}


@pytest.mark.sampled(1)
async def test_pages_join_to_the_whole(any_nodes, monkeypatch):
    node = await start(any_nodes)
    finished = [await play_out(node, await with_ada(node)) for _ in range(2)]
    others = await asyncio.gather(*(with_ada(node) for _ in range(5)))
    for _ in range(3):
        await node.results.handle(outcome(node, SUBJECT, "ada"))
        await node.identity.audit.note(BACKEND, AUDIT_ACTION_EXPORT, ZEB.player_id)
    for name in "TABLES_PER_PAGE", "VERSIONS_PER_PAGE", "MOST_ROWS":
        monkeypatch.setattr(exporting, name, 2)
    pages = await export(node)
    assert max(max(len(page.tables), len(page.results), len(page.audit_entries)) for page in pages) == 2
    assert len({result.table_id for page in pages for result in page.results}) == 5
    assert [sum(len(getattr(page, part)) for page in pages) for part in ("results", "audit_entries")] == [5, 3]
    tables = [table for page in pages for table in page.tables]
    assert {table.table_id for table in tables} == {table.setup.id for table in (*finished, *others)}
    for table in finished:
        moves = [move for each in tables if each.table_id == table.setup.id for move in each.moves]
        assert moves == [move for move in (await history.record(node.repository, table)).moves if move.seat == 0]


async def test_it_is_for_the_player_and_the_backend_alone(any_nodes):
    node = await start(any_nodes)
    for caller in ADA, Caller(ADA.player_id, backend=True):
        assert await refusal(export(node, caller, SUBJECT)) == (403, "NOT_YOUR_DATA")
    [page] = await export(node, ZEB, SUBJECT)
    assert (page.profile.player_id, len(page.tables)) == (ZEB.player_id, 0)


@pytest.mark.parametrize("token", ["x", "r", "rx", "a1", "t-", "t../-0", "t-5", "tabc-99999999999", "r1-abc\n"])
async def test_a_made_up_page_token_is_refused(any_nodes, token):
    request = ExportPlayerRequest(player_id="me", page_token=token)
    assert await refusal((await start(any_nodes)).exports.page(ZEB, request)) == (400, "INVALID_FIELD")
