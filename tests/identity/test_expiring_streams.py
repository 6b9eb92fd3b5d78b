"""Whatever is open ends when its token expires. Both tiers run in this process, on a clock that the test moves."""

import asyncio
import socket
import time
from types import SimpleNamespace

import grpc
import httpx
import pytest
from prometheus_client import REGISTRY

from cardtable.client import AsyncClient, Unauthenticated
from cardtable.gateway import Gateway, GatewaySettings
from cardtable.identity import IdentitySettings
from cardtable.identity.reasons import TOKEN_EXPIRED
from cardtable.rpc import ServiceSettings, running, server
from cardtable.rpc.servicer import Servicer
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.clock import FakeClock
from tests.support.credentials import APP, JWT_SECRET, signed
from tests.support.peers import until

LIFE = 20  # seconds; less than a long poll waits


def open_streams():
    return REGISTRY.get_sample_value("cardtable_watchers")


class Rig:
    def __init__(self, target, stub, http, clock):
        self.target, self.stub, self.http, self.clock = target, stub, http, clock
        self.token = signed(JWT_SECRET, "HS256", exp=clock.now_ms() / 1000 + LIFE)
        self.metadata = [("authorization", f"Bearer {self.token}")]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    async def expire(self, streams):
        """Waits until this many streams are open, which outlast all but the token's last moment."""
        await until(lambda: open_streams() == streams)
        self.clock.advance(LIFE - 1)
        await self.stub.ListGames(pb.ListGamesRequest(), metadata=self.metadata)
        assert open_streams() == streams
        self.clock.advance(1)


@pytest.fixture
async def rig(tmp_path, monkeypatch):
    clock = FakeClock()
    clock.advance(int(time.time()) + 3600 - clock.now_ms() // 1000)  # PyJWT reads the real time, and must not object
    monkeypatch.setattr(server, "Clock", lambda: clock)
    identity = IdentitySettings(jwt_secret=JWT_SECRET, guests=True, guest_ttl=LIFE, **APP)
    async with running(ServiceSettings(f"sqlite:///{tmp_path}/db", grpc_port=0, identity=identity)) as service:
        target, sock = f"127.0.0.1:{service.port}", socket.create_server(("127.0.0.1", 0))
        gateway, url = Gateway(GatewaySettings((target,))), f"http://127.0.0.1:{sock.getsockname()[1]}"
        await gateway.start(sock)
        async with (
            grpc.aio.insecure_channel(target) as channel,
            httpx.AsyncClient(base_url=url, timeout=60, trust_env=False) as http,
        ):
            rig = Rig(target, TableServiceStub(channel), http, clock)
            rig.view = await rig.stub.CreateTable(pb.CreateTableRequest(game="pesten"), metadata=rig.metadata)
            yield rig
        await gateway.stop()


async def test_grpc_watches_and_long_polls_end(rig):
    async def ending(call):
        with pytest.raises(grpc.RpcError) as ended:
            await call if isinstance(call, grpc.aio.UnaryUnaryCall) else [message async for message in call]
        return ended.value.code().name, ended.value.details()

    table_id = rig.view.table_id
    endings = asyncio.gather(
        ending(rig.stub.WatchTable(pb.WatchTableRequest(table_id=table_id), metadata=rig.metadata)),
        ending(rig.stub.WatchPlayer(pb.WatchPlayerRequest(), metadata=rig.metadata)),
        ending(rig.stub.GetView(pb.GetViewRequest(table_id=table_id, after=rig.view.version), metadata=rig.metadata)),
    )
    await rig.expire(3)
    assert await endings == [("UNAUTHENTICATED", str(TOKEN_EXPIRED()))] * 3


@pytest.mark.parametrize("write", [1, 2])
async def test_a_grpc_watch_is_told_also_if_its_token_expires_during_a_write(rig, monkeypatch, write):
    relay, written = Servicer._relay, []

    def relay_with_expiry(servicer, watch, news, context):
        def expire_and_write(message):
            written.append(message)
            rig.clock.advance(LIFE if len(written) == write else 0)
            return context.write(message)

        return relay(servicer, watch, news, SimpleNamespace(write=expire_and_write))

    monkeypatch.setattr(Servicer, "_relay", relay_with_expiry)
    table_id = rig.view.table_id
    call = rig.stub.WatchTable(pb.WatchTableRequest(table_id=table_id), metadata=rig.metadata, timeout=30)
    with pytest.raises(grpc.RpcError) as ended:
        async for view in call:
            if write > 1 and view.version == rig.view.version:
                await rig.stub.StartTable(pb.StartTableRequest(table_id=table_id), metadata=rig.metadata)
    assert (ended.value.details(), len(written)) == (str(TOKEN_EXPIRED()), write)


async def test_on_a_play_stream_only_that_tokens_commands_end(rig):
    table = {"table_id": rig.view.table_id}
    fresh = signed(JWT_SECRET, "HS256", exp=rig.clock.now_ms() / 1000 + 600)
    commands = [
        pb.Command(id=1, token=rig.token, watch_table=table),
        pb.Command(id=2, token=rig.token, watch_player={}),
        pb.Command(id=3, token=rig.token, get_view=table | {"after": rig.view.version}),
        pb.Command(id=4, token=fresh, watch_table=table),
    ]
    call = rig.stub.Play()
    await call.write(pb.PlayRequest(commands=commands))
    await rig.expire(4)
    errors, hearers = {}, []
    while len(errors) < 3:
        errors |= {reply.id: reply.error.reason for reply in (await call.read()).replies if reply.HasField("error")}
    assert errors == dict.fromkeys([1, 2, 3], "TOKEN_EXPIRED")
    bob = [("authorization", f"Bearer {signed(JWT_SECRET, 'HS256', sub='bob', exp=2**33)}")]
    await rig.stub.JoinTable(pb.JoinTableRequest(invite_code=rig.view.invite_code, **table), metadata=bob)
    while not hearers:
        hearers = [reply.id for reply in (await call.read()).replies if reply.view.version > rig.view.version]
    assert hearers == [4]


async def test_server_sent_events_and_long_polls_end_also_with_a_ticket(rig):
    path = f"/v1/tables/{rig.view.table_id}"
    ticket = {"ticket": (await rig.http.post("/v1/tickets", headers=rig.headers)).json()["ticket"]}
    replies = asyncio.gather(
        rig.http.get(f"{path}/updates", headers=rig.headers),
        rig.http.get(f"{path}/updates", params=ticket),
        rig.http.get(path, params={"after": rig.view.version}, headers=rig.headers),
    )
    await rig.expire(3)
    *streams, poll = await replies
    assert [(stream.status_code, stream.text.count("data:")) for stream in streams] == [(200, 1)] * 2
    assert poll.json()["error"]["reason"] == "TOKEN_EXPIRED"
    assert (await rig.http.get(f"{path}/updates", params=ticket)).status_code == 401


async def test_the_clients_watch_goes_on_only_with_a_renewed_token(rig):
    async with AsyncClient(rig.target, name="Ada") as ada:
        table = await ada.create_table("pesten")
        updates = table.updates()
        await anext(updates)
        await until(lambda: open_streams() == 1)
        rig.clock.advance(LIFE / 2)
        await ada.renew_token()
        rig.clock.advance(LIFE / 2)
        await (await ada.guest("Bob")).join_table(table.id, table.view.invite_code)
        assert (await anext(updates)).version > 1
        rig.clock.advance(LIFE / 2)
        with pytest.raises(Unauthenticated, match="expired"):
            await anext(updates)
