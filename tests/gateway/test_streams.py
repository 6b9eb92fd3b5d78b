"""Server-sent events."""

import asyncio
import socket
import threading
from unittest.mock import Mock

import pytest

from cardtable.client.backlog import Backlog
from cardtable.gateway import json_out, streams
from cardtable.gateway import watching as watching_module
from cardtable.runtime.load import CallQueue, Overloaded
from cardtable.texts.reasons import UNAVAILABLE
from cardtable.v1.service_pb2 import NOTICE_KIND_HEARTBEAT, NOTICE_KIND_YOUR_TURN, Error, Notice
from cardtable.v1.service_pb2 import WatchTableRequest as Watch
from cardtable.v1.views_pb2 import ROLE_SPECTATOR, View
from tests.gateway.rig import reason

UPDATES = "/v1/tables/t/updates"
NOT_FOUND = Error(code=404, status="NOT_FOUND", reason="NO_SUCH_TABLE")


def view(version, **fields):
    return View(version=version, stamp=f"a{version}", events=[{"version": version}], **fields)


async def watching(rig, path=UPDATES, **options):
    """A stream that has had version 1."""
    opening = rig.listen(path, **options)
    home, command = await rig.command()
    home.reply(command, view=view(1))
    events = await opening
    assert (await events.next())[0] == "1-a1"
    return events, home, command


async def test_each_view_is_an_event_with_its_version_and_stamp(rig):
    events, home, command = await watching(await rig.start())
    for version in (2, 3):
        home.reply(command, view=view(version))
    assert [(await events.next())[0] for _ in range(2)] == ["2-a2", "3-a3"]
    assert events.response.headers["content-type"].startswith("text/event-stream")


async def test_spectators_share_one_encoding_of_a_view(rig):
    await rig.start()
    crowd = [await watching(rig) for _ in range(20)]
    encoded = json_out._spectators_json.cache_info().misses
    for _, home, command in crowd:
        home.reply(command, view=view(2, role=ROLE_SPECTATOR, table_id="crowded"))
    for events, _, _ in crowd:
        assert (await events.next())[1]["tableId"] == "crowded"
    assert json_out._spectators_json.cache_info().misses == encoded + 1


async def test_spectators_share_one_encoding_of_a_compact_update(rig):
    await rig.start()
    crowd = [await watching(rig, f"{UPDATES}?compact=true") for _ in range(5)]
    for events, home, command in crowd:
        home.reply(command, view=view(2, role=ROLE_SPECTATOR, table_id="t"))
        await events.next()
    encoded = json_out._spectators_json.cache_info().misses
    for sequence, (events, home, command) in enumerate(crowd):
        home.reply(command, view=View(version=3, stamp="a3", elapsed=10, sequence=sequence))
        assert await events.next() == ("3-a3", {"version": 3, "stamp": "a3", "elapsed": 10, "sequence": sequence})
    assert json_out._spectators_json.cache_info().misses == encoded + 1


@pytest.mark.parametrize(("last_id", "after", "stamp"), [("", 2, "q"), ("7-beef", 7, "beef"), ("7", 7, "")])
async def test_last_event_id_beats_after(rig, last_id, after, stamp):
    _, _, command = await watching(await rig.start(), f"{UPDATES}?after=2&stamp=q", headers={"Last-Event-ID": last_id})
    assert command.watch_table == Watch(table_id="t", after=after, stamp=stamp)


@pytest.mark.parametrize(("in_query", "in_header", "after"), [("7-beef", "", 7), ("7-beef", "9-f00d", 9), ("", "", 2)])
async def test_a_polyfill_resumes_by_the_query(rig, in_query, in_header, after):
    path = f"{UPDATES}?after=2&lastEventId={in_query}"
    _, _, command = await watching(await rig.start(), path, headers={"Last-Event-ID": in_header})
    assert command.watch_table.after == after


@pytest.mark.parametrize("cause", ["UNAVAILABLE", "OVERLOADED"])
async def test_an_event_source_is_told_to_come_back_and_a_program_gets_the_status(rig, monkeypatch, cause):
    await rig.start(0, services=("127.0.0.1:1",))
    if cause == "OVERLOADED":
        monkeypatch.setattr(CallQueue, "turn", Mock(side_effect=Overloaded))
    accept = {"Accept": "text/event-stream"}
    events = await rig.listen(UPDATES, headers=accept)
    assert (events.response.status_code, events.response.headers["content-type"]) == (200, "text/event-stream")
    assert [await anext(events.lines) for _ in range(2)] == ["retry: 1000", "event: unavailable"]
    assert (await events.next())[1]["error"]["reason"] == cause and await events.next() is None
    assert reason(await rig.http.get(UPDATES, headers=accept | {"Authorization": "Bearer t"})) == (503, cause)


async def test_a_poll_for_notices_ends_at_the_first_that_was_not_seen(rig):
    await rig.start()
    sent = rig.send("GET", "/v1/players/me/updates?wait=25&seen=a-1,b-2&lastEventId=c0")
    home, command = await rig.command()
    assert command.watch_player.cursor == "c0"
    for table_id, version in (("a", 1), ("b", 2), ("b", 3)):
        home.reply(command, notice=Notice(kind=NOTICE_KIND_YOUR_TURN, table_id=table_id, version=version))
        await asyncio.sleep(0.02)
    assert (await sent).text.count("YOUR_TURN") == 3


async def test_a_poll_for_notices_ends_when_its_time_is_up(rig):
    await rig.start()
    sent = rig.send("GET", "/v1/players/me/updates?wait=0.05")
    home, command = await rig.command()
    home.reply(command, notice=Notice(kind=NOTICE_KIND_HEARTBEAT, cursor="c1"))
    assert "id: c1" in (await sent).text
    assert reason(await rig.http.get("/v1/players/me/updates?wait=soon")) == (400, "INVALID_FIELD")


async def test_a_stream_that_fails_at_once_is_a_plain_http_error(rig):
    await rig.start()
    sent = rig.send("GET", UPDATES)
    home, command = await rig.command()
    home.reply(command, error=NOT_FOUND)
    assert reason(await sent) == (404, "NO_SUCH_TABLE")
    assert reason(await rig.http.get(UPDATES, headers={"Last-Event-ID": "x"})) == (400, "INVALID_FIELD")


async def test_only_a_ticket_may_stand_in_a_url_and_only_for_a_stream(rig):
    _, _, command = await watching(await rig.start(), f"{UPDATES}?ticket=ctt_abc")
    assert command.token == "ctt_abc"
    for ticket in ("a-long-lived-token", ""):
        assert reason(await rig.http.get(f"{UPDATES}?ticket={ticket}")) == (401, "NOT_A_TICKET")
    assert reason(await rig.http.get("/v1/tables/t?ticket=ctt_abc")) == (400, "UNKNOWN_PARAMETER")


async def test_a_quiet_stream_has_comments_for_heartbeats(rig, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_EVERY", 0.02)
    events, _, _ = await watching(await rig.start())
    assert [await anext(events.lines) for _ in range(3)] == [": heartbeat", "", ": heartbeat"]


@pytest.mark.parametrize("fault", ["dies", "drains"])
async def test_a_watch_moves_to_another_node_without_the_client_noticing(rig, fault):
    events, home, command = await watching(await rig.start(2))
    await home.stop() if fault == "dies" else home.reply(command, error=UNAVAILABLE().to_error())
    other, again = await rig.command()
    assert other is not home and again.watch_table == Watch(table_id="t", after=1, stamp="a1")
    other.reply(again, view=View(version=1, stamp="a1"))
    other.reply(again, view=view(2))
    assert (await events.next())[0] == "2-a2"


async def test_a_watch_outlasts_a_restart_and_passes_on_a_reset(rig):
    events, home, _ = await watching(await rig.start())
    await home.stop()
    await rig.node(home.address)
    restarted, again = await rig.command()
    restarted.reply(again, view=View(version=1, stamp="other", reset=True))
    event_id, data = await events.next()
    assert (event_id, data["reset"]) == ("1-other", True)


async def test_a_stream_ends_when_the_outage_lasts(rig, monkeypatch):
    monkeypatch.setattr(watching_module, "OUTAGE", 0.1)
    events, home, _ = await watching(await rig.start())
    await home.stop()
    assert await events.next() is None


async def test_a_stream_ends_when_its_table_is_gone(rig):
    events, home, command = await watching(await rig.start())
    home.reply(command, error=NOT_FOUND)
    assert await events.next() is None


async def test_a_drain_ends_streams_cleanly(rig):
    events, _, _ = await watching(await rig.start())
    await rig.gateway.stop()
    assert await events.next() is None


async def test_a_players_stream_carries_notices(rig):
    await rig.start()
    opening = rig.listen("/v1/players/me/updates")
    home, command = await rig.command()
    for kind in (NOTICE_KIND_HEARTBEAT, NOTICE_KIND_HEARTBEAT, NOTICE_KIND_YOUR_TURN):
        home.reply(command, notice=Notice(kind=kind))
    events = await opening
    assert [(await events.next())[1]["kind"] for _ in range(2)] == ["NOTICE_KIND_HEARTBEAT", "NOTICE_KIND_YOUR_TURN"]


async def test_a_players_stream_resumes_on_another_node_from_its_last_cursor(rig):
    await rig.start(2)
    opening = rig.listen("/v1/players/me/updates", headers={"Last-Event-ID": "5"})
    home, command = await rig.command()
    home.reply(command, notice=Notice(kind=NOTICE_KIND_HEARTBEAT, cursor="6"))
    assert (command.watch_player.cursor, (await (await opening).next())[0]) == ("5", "6")
    await home.stop()
    assert (await rig.command())[1].watch_player.cursor == "6"


@pytest.mark.parametrize(("query", "next_id", "cursor"), [("", "2-a2", ""), ("?cursor=none", "1-a1", "3.0")])
async def test_presence_that_changed_during_a_break_is_sent_only_with_a_cursor(rig, query, next_id, cursor):
    opening = (await rig.start(2)).listen(UPDATES + query)
    home, command = await rig.command()
    home.reply(command, view=view(1, cursor="3.0"))
    await (events := await opening).next()
    await home.stop()
    other, again = await rig.command()
    for version in (1, 2):
        other.reply(again, view=view(version, cursor="1.0"))
    assert (again.watch_table.cursor, (await events.next())[0]) == (cursor, next_id)


async def test_streams_hold_no_thread_and_are_cancelled_when_their_clients_leave(rig):
    await rig.start()
    threads, writers, ids = threading.active_count(), [], set()
    for _ in range(100):
        reader, writer = await rig.connect()
        writer.write(b"GET /v1/tables/t/updates HTTP/1.1\r\nHost: x\r\n\r\n")
        home, command = await rig.command()
        home.reply(command, view=view(1))
        await reader.readuntil(b"data: ")
        writers.append(writer)
        ids.add(command.id)
    assert threading.active_count() <= threads
    for writer in writers:
        writer.close()
    assert {(await rig.command())[1].cancel for _ in writers} == ids


async def test_a_client_that_never_reads_is_dropped_and_holds_nobody_up(rig, monkeypatch):
    monkeypatch.setattr(streams, "MOST_MISSED_EVENTS", 5)
    events, home, lively = await watching(await rig.start())
    deaf = rig.enter_context(socket.create_connection(("127.0.0.1", rig.port)))
    deaf.sendall(b"GET /v1/tables/t/updates HTTP/1.1\r\nHost: x\r\n\r\n")
    _, stalled = await rig.command()
    for version in range(2, 500):
        home.reply(stalled, view=view(version, preset="x" * 500_000))
        home.reply(lively, view=view(version))
        assert (await events.next())[1]["version"] == version
        if not rig.commands.empty():
            break
    assert (await rig.command())[1].cancel == stalled.id


async def test_a_slow_client_gets_the_newest_view_with_every_event(rig):
    events, home, command = await watching(await rig.start())
    behind_them = rig.send("GET", "/v1/tables/t")
    _, look = await rig.command()
    for version in range(2, 41):
        home.reply(command, view=view(version, preset="x" * 300_000))
    home.reply(look, view=View())
    await behind_them
    views = []
    while not views or views[-1]["version"] < 40:
        views.append((await events.next())[1])
    assert len(views) < 39
    assert [event["version"] for each in views for event in each["events"]] == list(range(2, 41))


def test_a_reset_among_missed_views_is_kept_and_voids_the_events_before_it():
    backlog = Backlog(Watch())
    for missed in (view(5), view(3, reset=True), view(4)):
        backlog.add(missed)
    assert backlog.take() == View(version=4, stamp="a4", reset=True, events=[{"version": 3}, {"version": 4}])


async def test_compact_updates_pass_one_by_one_and_resume_from_the_last(rig):
    events, home, command = await watching(await rig.start(), f"{UPDATES}?compact=true")
    home.reply(command, view=View(version=1, stamp="a1", sequence=7, cursor="c", zones=[{"id": "stock"}]))
    home.reply(command, view=view(2, sequence=8))
    same_version = {"version": 1, "stamp": "a1", "zones": [{"id": "stock"}], "cursor": "c", "sequence": 7}
    assert await events.next() == ("1-a1", same_version)
    assert (await events.next())[0] == "2-a2"
    home.reply(command, error=Error(code=503, status="UNAVAILABLE", reason=UNAVAILABLE.name))
    home, command = await rig.command()
    assert command.watch_table == Watch(table_id="t", after=2, stamp="a2", compact=True)
    home.reply(command, view=View(table_id="t", version=2, stamp="a2", sequence=90))
    assert (await events.next())[1]["sequence"] == 90  # the next update builds on it


async def test_a_client_that_never_reads_its_compact_updates_is_dropped(rig):
    await rig.start()
    deaf = rig.enter_context(socket.create_connection(("127.0.0.1", rig.port)))
    deaf.sendall(b"GET /v1/tables/t/updates?compact=true HTTP/1.1\r\nHost: x\r\n\r\n")
    home, stalled = await rig.command()
    for version in range(1, 100):
        home.reply(stalled, view=view(version, sequence=version, preset="x" * 200_000))
    assert (await rig.command())[1].cancel == stalled.id
