"""What one caller or address may use is bounded, and others don't pay for it."""

import logging
from collections import Counter

import pytest

from cardtable.client import AsyncClient, LimitExceeded
from cardtable.rpc import outcomes, play_budget
from cardtable.rpc.play_budget import ADDRESS_BYTES, CALLER_BYTES, LEAST_BYTES, AddressUse, PlayBudget
from cardtable.rpc.quotas import HOUR_MS
from cardtable.runtime import logs
from cardtable.texts import Refusal
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.grpc_calls import headers, outcome
from tests.support.in_process import ADA, eventually, move, pesten
from tests.support.nodes import BACKEND_KEY
from tests.support.peers import until

SCHOOL, HOME = "192.0.2.1", "192.0.2.2"
FULL_LABELS = {f"{n:064}": "x" * 256 for n in range(32)}


def new_guest(served, address):
    return served.stub.CreatePlayer(pb.CreatePlayerRequest(), metadata=headers(address=address))


def new_table(served, token, address, **fields):
    return served.stub.CreateTable(pb.CreateTableRequest(game="pesten", **fields), metadata=headers(token, address))


async def test_an_address_makes_only_so_many_guests_in_an_hour(serve, clock):
    served = await serve(guests_per_hour=2)
    assert [await outcome(new_guest(served, SCHOOL)) for _ in range(3)] == ["OK", "OK", "TOO_MANY_NEW_GUESTS"]
    assert await outcome(new_guest(served, HOME)) == "OK"
    assert await served.stub.CreatePlayer(pb.CreatePlayerRequest(), metadata=headers(BACKEND_KEY, SCHOOL))
    clock.advance(HOUR_MS / 1000)
    assert await outcome(new_guest(served, SCHOOL)) == "OK"


async def test_new_guests_share_their_addresss_tables_and_large_ones_count_as_several(serve, scratch_redis):
    served = await serve(tables_per_hour=8)

    async def made(address, **fields):
        return await outcome(new_table(served, (await new_guest(served, address)).token, address, **fields))

    assert [await made(SCHOOL, labels=FULL_LABELS) for _ in range(3)] == ["OK", "OK", "TOO_MANY_NEW_TABLES"]
    assert [await made(HOME) for _ in range(9)] == 8 * ["OK"] + ["TOO_MANY_NEW_TABLES"]
    assert await outcome(new_table(served, BACKEND_KEY, SCHOOL)) == "OK"


async def test_every_way_to_make_a_table_counts_and_a_retry_or_a_refusal_does_not(serve):
    served = await serve(tables_per_hour=3)
    token = (await new_guest(served, HOME)).token
    own = headers(token, HOME)
    first, *_ = [await new_table(served, token, HOME, bots=1, request_id="r") for _ in range(3)]
    assert await outcome(new_table(served, token, HOME, seats=999)) != "OK"
    await served.stub.EndTable(pb.EndTableRequest(table_id=first.table_id), metadata=own)
    await served.stub.Rematch(pb.RematchRequest(table_id=first.table_id), metadata=own)
    await served.stub.FindTable(pb.FindTableRequest(game="pesten"), metadata=own)
    assert (
        await outcome(served.stub.FindTable(pb.FindTableRequest(game="toepen"), metadata=own)) == "TOO_MANY_NEW_TABLES"
    )


async def test_an_addresss_quota_is_for_all_nodes_together(serve):
    first, second = await serve(tables_per_hour=4), await serve(tables_per_hour=4)
    token = (await new_guest(first, SCHOOL)).token
    for served in first, first, first, second:
        await new_table(served, token, SCHOOL)
        await served.admission.new_tables.share()

    async def refused():
        return await outcome(new_table(second, token, SCHOOL, seats=999)) == "TOO_MANY_NEW_TABLES"

    await eventually(refused)


async def test_play_streams_are_limited_for_each_connection_and_address_but_not_for_a_backend(serve):
    served, kept = await serve(max_streams=2, trusted=()), []

    async def opened(stub, token=""):
        kept.append(stub.Play(metadata=headers(token)))
        return await outcome(kept[-1].read())

    stubs = [TableServiceStub(served.connect()) for _ in range(5)]
    assert [await opened(stubs[0]) for _ in range(2)] == ["OK", "TOO_MANY_STREAMS"]
    assert [await opened(stub) for stub in stubs[1:]] == ["OK", "OK", "OK", "TOO_MANY_STREAMS"]
    kept[0].cancel()
    await until(lambda: served.admission._streams["play@127.0.0.1"] == 3)
    assert [await opened(stubs[4]), await opened(stubs[4], BACKEND_KEY)] == ["OK", "OK"]


async def test_the_python_client_names_the_limit_on_play_streams(serve):
    served = await serve(max_streams=1, trusted=())
    table_id = await pesten(served.node)
    async with AsyncClient(served.target) as one, AsyncClient(served.target) as two, AsyncClient(served.target) as last:
        await one.table(table_id)
        await two.table(table_id)
        with pytest.raises(LimitExceeded) as refused:
            await last.table(table_id)
    assert (refused.value.reason, refused.value.metadata["limit"]) == ("TOO_MANY_STREAMS", "2")


async def test_new_guests_do_not_multiply_an_addresss_watches(serve):
    served = await serve(max_streams=1)
    watch, play = {"table_id": await pesten(served.node)}, served.play()
    guests = [(SCHOOL, (await new_guest(served, SCHOOL)).token) for _ in range(11)]
    for number, (address, token) in enumerate([*guests, (HOME, guests[-1][1])]):
        await play.send({"id": number, "token": token, "address": address, "watch_table": watch})
        assert await play.answers(1) == {number: "TOO_MANY_STREAMS" if number == 10 else "view"}


async def test_a_request_that_stays_open_must_be_small(serve):
    served = await serve()
    padded, play = {"table_id": await pesten(served.node), "after": 1, "stamp": "x" * 2000}, served.play()
    await play.send({"id": 1, "watch_table": padded}, {"id": 2, "get_view": padded})
    assert await play.answers(2) == {1: "TOO_LARGE", 2: "TOO_LARGE"}
    assert await outcome(served.stub.GetView(pb.GetViewRequest(**padded))) == "TOO_LARGE"
    assert await outcome(served.stub.WatchTable(pb.WatchTableRequest(**padded)).read()) == "TOO_LARGE"


async def test_on_a_shared_stream_one_callers_unread_views_cost_no_other_caller_theirs(serve, monkeypatch):
    monkeypatch.setattr(play_budget, "CALLER_BYTES", 1)
    served = await serve()
    table_id, play = await pesten(served.node), served.play()
    poll = {"table_id": table_id, "after": (await served.node.repository.read(table_id)).version}
    polls = [{"id": number, "address": SCHOOL if number < 20 else HOME, "get_view": poll} for number in range(21)]
    await play.send(*polls)
    await until(lambda: served.admission._streams.total() == 21)
    await play.send({"id": 21, "address": HOME, "get_view": {"table_id": table_id}})
    await play.answers(1)
    await move(served.node, table_id, ADA, "play 5H")
    answers = await play.answers(21)
    assert answers.pop(20) == "view"
    assert set(answers.values()) == {"view", "TOO_MUCH_UNREAD"}


def test_an_address_over_its_bytes_holds_up_only_the_streams_that_are_not_read():
    address = AddressUse()
    deaf, reading = PlayBudget(address, paced=True), PlayBudget(address, paced=True)
    deaf.hold(CALLER_BYTES, "ada")
    deaf.check("ada")
    for guest in range(ADDRESS_BYTES // CALLER_BYTES):
        deaf.hold(CALLER_BYTES, f"guest {guest}")
    reading.hold(LEAST_BYTES, "bob")
    reading.check("bob")
    assert (deaf.full, reading.full, reading.message_bytes) == (True, False, LEAST_BYTES)
    with pytest.raises(Refusal):
        deaf.check("ada")
    deaf.close()
    deaf.hold(1000)
    assert address.unsent == LEAST_BYTES


async def test_what_is_refused_before_it_is_understood_is_charged_to_its_sender(serve):
    served = await serve(rate_limit=1)
    play, garbled = served.play(), served.connect().unary_unary("/cardtable.v1.TableService/GetView")
    await play.send(*({"id": number, "address": SCHOOL} for number in range(10)), {"id": 10, "address": HOME})
    answers = await play.answers(11)
    assert answers.pop(10) == "INVALID_FIELD"
    assert Counter(answers.values()) == {"INVALID_FIELD": 4, "RATE_LIMITED": 6}
    verdicts = [await outcome(garbled(b"\xff", metadata=headers(address="192.0.2.3"))) for _ in range(5)]
    assert verdicts == 4 * ["UNREADABLE_MESSAGE"] + ["RATE_LIMITED"]
    raw_play = served.connect().stream_stream("/cardtable.v1.TableService/Play")
    for _ in range(4):
        stream = raw_play(metadata=headers(address="192.0.2.4"))
        await stream.read()
        await stream.write(b"\xff")
        assert await outcome(stream.read()) == "UNREADABLE_MESSAGE"
    assert await outcome(new_guest(served, "192.0.2.4")) == "RATE_LIMITED"


@pytest.mark.parametrize("waste", [[{"id": 1}], [{"id": 1, "cancel": 7}], []])
async def test_a_stream_that_wastes_commands_is_read_slowly_and_its_neighbour_is_not(serve, monkeypatch, waste):
    monkeypatch.setattr("cardtable.runtime.waste.WASTED_PER_SECOND", 0.001)
    served = await serve(trusted=())
    table_id, wasteful, neighbour = await pesten(served.node), served.play(), served.play()
    await wasteful.send(*waste)
    await wasteful.send(
        {"id": 2, "token": BACKEND_KEY, "player": "ada", "make_move": {"table_id": table_id, "text": "play 9H"}}
    )
    await until(lambda: any(use.waste.paid_at for use in served.admission._playing.values()))
    await neighbour.send(
        {"id": 1, "token": BACKEND_KEY, "player": "ada", "make_move": {"table_id": table_id, "text": "play 5H"}}
    )
    assert await neighbour.answers(1) == {1: "view"}


async def test_a_flood_of_refusals_is_counted_whole_but_logged_in_part(serve, caplog, monkeypatch, clock):
    monkeypatch.setattr(logs, "monotonic", clock.elapsed)
    caplog.set_level(logging.INFO, outcomes.log.name)
    play, counter = (await serve()).play(), outcomes.FAILURES.labels("Play", "INVALID_FIELD")
    before = counter._value.get()
    await play.send(*({"id": number} for number in range(500)), {"id": 500, "watch_player": {}})
    await play.answers(501)
    assert counter._value.get() - before == 500
    logged = Counter(record.reason for record in caplog.records if record.message == "Refused")
    assert logged == {"INVALID_FIELD": outcomes.LINES_PER_SECOND, "TOKEN_MISSING": 1}


async def test_a_read_that_does_not_wait_is_no_stream(serve):
    served = await serve(max_streams=1)
    table_id, play = await pesten(served.node), served.play(headers((await new_guest(served, HOME)).token, HOME))
    await play.send(pb.Command(id=1, watch_table={"table_id": table_id}))
    assert await play.answers(1) == {1: "view"}
    reads = {2: {}, 3: {"at": 1}, 4: {"after": 1, "wait": 0}, 5: {"after": 1}}
    await play.send(*(pb.Command(id=number, get_view={"table_id": table_id, **read}) for number, read in reads.items()))
    assert await play.answers(4) == {2: "view", 3: "view", 4: "view", 5: "TOO_MANY_STREAMS"}


async def test_the_log_has_the_cause_when_the_store_refuses_a_call(serve, scratch_redis, caplog):
    served = await serve()
    token = (await new_guest(served, HOME)).token
    scratch_redis.client().execute_command("ACL", "SETUSER", "default", "-@list")
    try:
        assert await outcome(new_table(served, token, HOME)) == "UNAVAILABLE"
    finally:
        scratch_redis.client().execute_command("ACL", "SETUSER", "default", "+@all")
    assert "The store failed a call: Redis at" in caplog.text
