"""The Python client when connections break and servers die."""

import random
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cardtable.client import Client, Unavailable
from cardtable.client.compact import is_update
from cardtable.client.over_grpc import GrpcTransport
from cardtable.client.session import Session
from cardtable.v1.service_pb2 import NOTICE_KIND_FINISHED, NOTICE_KIND_YOUR_TURN
from tests.support.nodes import Node
from tests.support.proxy import Proxy
from tests.support.tls import self_signed

DEAL = {"hands": ["KH 4H 9C", "3H 6D 6C"], "stock": "5H"}


@pytest.fixture
def proxy(node):
    with Proxy(node.grpc_port) as proxy:
        yield proxy


@pytest.fixture
def client(proxy):
    with Client(f"127.0.0.1:{proxy.port}") as client:
        yield client


def moves_made(table):
    return [event.move_made.text for event in table.events() if event.HasField("move_made")]


def test_a_game_goes_on_when_the_server_is_killed_and_restarted(tmp_path):
    with Node(tmp_path) as node, Client(node.target) as client, ThreadPoolExecutor() as pool:
        table = client.create_table("manillen", bots=3, bot_delay=0, bot_level="easy", options={"target": 35})
        rng, sent = random.Random(0), []
        for view in table.turns():
            if len(sent) == 3:
                node.kill()
                restart = pool.submit(node.start)
            sent.append(rng.choice(view.legal_moves).text)
            table.move(sent[-1])
        restart.result()
        assert [move.text for move in table.record().moves if move.seat == 0] == sent


def test_a_move_that_a_failover_undid_is_asked_for_again(tmp_path):
    with Node(tmp_path / "live") as node, Client(node.target) as client:
        table = client.create_table("pesten", bots=1, bot_delay=60, practice=DEAL)
        turns = table.turns()
        before = next(turns)
        node.freeze()
        shutil.copytree(node.folder, tmp_path / "replica")
        node.thaw()
        table.move("play 4H")
        node.kill()
        node.store = f"sqlite:///{tmp_path}/replica/cardtable.db"
        node.start()
        again = next(turns)
        assert (again.reset, again.version, table.hand) == (True, before.version, ["9C", "4H", "KH"])


def test_a_compact_update_that_goes_missing_costs_no_event(client, monkeypatch):
    lost, stream = [], GrpcTransport.stream

    async def lossy(*arguments):
        async for message in stream(*arguments):
            if is_update(message) and not lost:
                lost.append(message)
            else:
                yield message

    monkeypatch.setattr(GrpcTransport, "stream", lossy)
    table = client.create_table("pesten", bots=1, bot_delay=60, practice=DEAL, options={"king": "again"})
    views = table.updates()
    next(views)
    table.move("play KH")
    table.move("play 4H")
    told = []
    while "play 4H" not in told:
        told += [event.move_made.text for event in next(views).events if event.HasField("move_made")]
    assert (len(lost), told) == (1, ["play KH", "play 4H"])


def test_a_move_whose_reply_is_lost_is_made_once(client, proxy):
    table = client.create_table("pesten", bots=1, bot_delay=60, practice=DEAL, options={"king": "again"})
    table.refresh()
    proxy.lose_next_reply(b"play KH")
    table.move("play KH")
    assert (proxy.cuts, moves_made(table)) == (1, ["play KH"])


def test_a_table_whose_reply_is_lost_is_made_once(client, proxy):
    client.ticket()
    proxy.lose_next_reply(b"pesten")
    table = client.create_table("pesten")
    assert (proxy.cuts, [summary.table_id for summary in client.my_tables()]) == (1, [table.id])


def test_an_end_whose_reply_is_lost_is_no_error(client, proxy):
    table = client.create_table("pesten")
    proxy.lose_next_reply(table.id.encode())
    table.end()
    assert (proxy.cuts, table.finished) == (1, True)


def test_a_removal_that_is_sent_again_spares_the_friend_who_sat_down_meanwhile(node, client, proxy, monkeypatch):
    table = client.create_table("pesten", seats=3)
    with Client(node.target) as direct:
        direct.guest("Stranger").join_table(table.id, table.view.invite_code)
        friend, pause = direct.guest("Friend")._twin, Session._pause

        async def sit_down_in_the_pause(*arguments):
            await friend.join_table(table.id, table.view.invite_code, seat=1)
            await pause(*arguments)

        monkeypatch.setattr(Session, "_pause", sit_down_in_the_pause)
        proxy.lose_next_reply(table.id.encode())
        table.leave(1)
        assert (proxy.cuts, table.refresh().seats[1].display_name) == (1, "Friend")


def test_a_game_that_ends_while_the_notices_are_down_is_told_of(node, client, proxy, monkeypatch):
    table = client.create_table("pesten", bots=1, bot_delay=60, practice=DEAL)
    notices = client.notices()
    assert next(notices).kind == NOTICE_KIND_YOUR_TURN
    monkeypatch.setattr("cardtable.client.link.DEAD_AFTER", 1.5)
    table.refresh()  # the stream's next message brings the shorter patience into force
    proxy.silence_all()
    with Client(node.target, token=client.token) as direct:
        direct.table(table.id).end()
    notice = next(notices)
    assert (notice.kind, notice.table_id) == (NOTICE_KIND_FINISHED, table.id)


def test_a_silent_stream_is_replaced_and_misses_no_event(node, client, proxy, monkeypatch):
    monkeypatch.setattr("cardtable.client.link.DEAD_AFTER", 1.5)
    with Client(node.target) as direct:
        table = direct.create_table("pesten", bots=1, bot_delay=60, practice=DEAL)
        updates = client.table(table.id).updates()
        next(updates)
        proxy.silence_all()
        table.move("play 4H")
        assert next(updates).events[0].move_made.text == "play 4H"


def test_a_call_on_a_silent_connection_goes_again_on_a_new_one(client, proxy, monkeypatch):
    client.games()
    monkeypatch.setattr("cardtable.client.over_grpc.ANSWER_WITHIN", 1.5)
    proxy.silence_all()
    assert client.game("pesten").id == "pesten"


def test_an_address_that_never_answered_is_given_up_long_before_an_outage_would_be():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address, began = f"127.0.0.1:{deaf.getsockname()[1]}", time.monotonic()
        with Client(address, retry_for=200) as client, pytest.raises(Unavailable, match=address):
            client.games()
        assert time.monotonic() - began < 100


def test_tls_reaches_only_a_server_that_the_ca_vouches_for(tmp_path):
    cert, key = self_signed(tmp_path)
    with Node(tmp_path, "--tls-cert", cert, "--tls-key", key, tier="service") as node:
        with Client(f"grpcs://{node.target}", tls=cert) as client:
            assert client.create_table("patience").move("draw").events
        with (
            Client(f"grpcs://{node.target}", retry_for=0) as client,
            pytest.raises(Unavailable, match=r"(?i)handshake"),
        ):
            client.games()
