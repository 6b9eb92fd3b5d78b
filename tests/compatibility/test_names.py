"""Format 1 stored names as they were typed. They are shown clean, and a record keeps what its digest covers."""

import pytest

from cardtable.identity.caller import Caller
from cardtable.runtime.clock import Clock
from tests.compatibility.stored import FIXTURES, filled, read_json
from tests.support.in_process import BACKEND, nodes_on
from tests.support.node_calls import NodeCalls

STORIES = FIXTURES / "format-1" / "stories"
TYPED = {"Person-0": "\u202eAda B", "Person-1": "\u200b \u200b "}
"""Each has as many bytes as the name that it replaces."""
SHOWN = ["Ada B", "Player 1", "Person-2"]


@pytest.fixture
async def api(tmp_path):
    url = filled("sqlite", STORIES, tmp_path, None)
    stored = (path := tmp_path / "tables.sqlite").read_bytes()
    for name, typed in TYPED.items():
        stored = stored.replace(name.encode(), typed.encode())
    path.write_bytes(stored)
    async with nodes_on(url, Clock()) as nodes:
        yield NodeCalls(await nodes.start())


def table_of(story):
    return read_json(STORIES / "sqlite-seen.json")[story]["tableId"]


def names(seats):
    return [seat.display_name for seat in seats]


@pytest.mark.parametrize("story", ["left and come back to", "ended in play"])
async def test_views_events_and_lists_show_clean_names(api, story):
    table_id = table_of(story)
    now, first = await api.GetView(BACKEND, table_id=table_id), await api.GetView(BACKEND, table_id=table_id, at=1)
    events = (await api.ListEvents(BACKEND, table_id=table_id, page_size=1)).events
    rows = (await api.ListTables(Caller("user:person-0"), mine=True)).tables
    assert names(now.seats) == names(first.seats) == SHOWN
    assert names(event.seat_changed for event in events if event.HasField("seat_changed")) == SHOWN
    assert [names(row.seats) for row in rows if row.table_id == table_id] == [SHOWN]


async def test_only_a_record_that_was_already_sealed_keeps_the_typed_names(api):
    finished, in_play = table_of("ended in play"), table_of("left and come back to")
    assert names((await api.GetRecord(BACKEND, table_id=finished)).seats)[:2] == list(TYPED.values())
    for table_id in in_play, (await api.Rematch(BACKEND, table_id=finished)).table_id:
        await api.EndTable(Caller("user:person-0"), table_id=table_id)
        assert names((await api.GetRecord(BACKEND, table_id=table_id)).seats) == SHOWN
