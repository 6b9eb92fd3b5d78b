"""Limits by address, on real servers. Callers differ by the loopback address that they call from."""

from collections import Counter

import grpc
import httpx
import pytest

from cardtable.runtime.addresses import Proxies, subscriber
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.nodes import BACKEND_KEY, Node

BURST = 1
SLOW = ["--rate-limit", 0.001]  # one call, and no second one while a test lasts
LIMITED = "RATE_LIMITED"


@pytest.mark.parametrize(
    ("trusted", "peer", "header", "counted"),
    [
        ([], "192.0.2.1:80", "192.0.2.9", "192.0.2.1"),
        (["10.0.0.0/8"], "192.0.2.1:80", "192.0.2.9", "192.0.2.1"),
        (["10.0.0.0/8"], "10.0.0.1:80", "", "10.0.0.1"),
        (["10.0.0.0/8"], "[::ffff:10.0.0.1]:80", "192.0.2.9, 192.0.2.1:5, 10.0.0.2", "192.0.2.1"),
        (["10.0.0.0/8"], "10.0.0.1", "10.0.0.3", "10.0.0.3"),
        (["*"], "10.0.0.1", "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (["::1"], "[::1]:80", "2001:db8::1:2", "2001:db8::/64"),
        (["*"], "10.0.0.1", "unknown", "unknown"),
    ],
)
def test_the_caller_is_the_last_address_that_is_no_trusted_proxy(trusted, peer, header, counted):
    assert subscriber(Proxies(trusted).client(peer, header)) == counted


def test_a_mistyped_proxy_is_refused():
    with pytest.raises(ValueError, match=r"--trusted-proxy.*10\.0\.0/8"):
        Proxies(["10.0.0/8"])


@pytest.mark.parametrize("proxy", ["::ffff:10.0.0.1", "::ffff:10.0.0.0/104", "0.0.0.0", "::", "224.0.0.1"])
def test_a_proxy_that_no_peer_could_be_is_refused(proxy):
    with pytest.raises(ValueError, match=r"--trusted-proxy.*can never match"):
        Proxies([proxy])


def test_a_network_of_all_addresses_is_a_proxy():
    assert Proxies(["0.0.0.0/0"]).trusts("10.0.0.1") and Proxies(["::/0"]).trusts("::1")


def rest(node, source, token="", **headers):
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    with httpx.Client(transport=httpx.HTTPTransport(local_address=source, verify=False), timeout=60) as http:
        reply = http.get(f"{node.url}/v1/tables/absent", headers=headers)
    return reply.json()["error"]["reason"]


def play(node, commands, forwarded_for=""):
    """How often each reason is given to commands that ask for a table that is not there."""
    asked = [pb.Command(id=n, get_view={"table_id": "absent"}, **each) for n, each in enumerate(commands, 1)]
    metadata = [("x-forwarded-for", forwarded_for)] if forwarded_for else []
    with grpc.insecure_channel(node.target) as channel:
        responses = TableServiceStub(channel).Play(
            iter([pb.PlayRequest(commands=asked)]), metadata=metadata, timeout=60
        )
        return Counter(reply.error.reason for response in responses for reply in response.replies)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Node(tmp_path_factory.mktemp("addresses"), *SLOW, "--backend-key", BACKEND_KEY) as running:
        yield running


def test_wrong_tokens_count_against_the_real_address_whatever_it_claims(server):
    guesses = [{"token": f"guess-{n}", "address": f"192.0.2.{n}"} for n in range(200)]
    assert play(server, guesses) == {"TOKEN_INVALID": BURST, LIMITED: 200 - BURST}
    assert play(server, [{"token": BACKEND_KEY}], "192.0.2.1") == {LIMITED: 1}
    assert rest(server, "127.0.0.1", BACKEND_KEY) == LIMITED
    assert rest(server, "127.0.0.2", BACKEND_KEY) == "TABLE_NOT_FOUND"


def test_a_spectator_cannot_claim_another_address(server):
    assert play(server, [{"address": f"192.0.2.{n}"} for n in range(5)]) == {"TABLE_NOT_FOUND": 1, LIMITED: 4}
    with grpc.insecure_channel(server.target) as channel, pytest.raises(grpc.RpcError) as refused:
        TableServiceStub(channel).ListGames(pb.ListGamesRequest(), metadata=[("x-forwarded-for", "192.0.2.9")])
    assert refused.value.code() is grpc.StatusCode.RESOURCE_EXHAUSTED


def test_the_gateway_in_the_same_process_is_believed_with_no_flag(server):
    assert [rest(server, f"127.0.0.{n}") for n in (3, 4, 3)] == ["TABLE_NOT_FOUND", "TABLE_NOT_FOUND", LIMITED]
    assert rest(server, "127.0.0.4", **{"X-Forwarded-For": "192.0.2.1"}) == LIMITED


def test_a_guest_plays_on_beside_someone_who_guesses(server):
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.5", verify=False)) as http:
        token = http.post(f"{server.url}/v1/players", json={}).json()["token"]
    verdicts = [rest(server, "127.0.0.5", each) for each in ("wrong", "wrong", "ctg_wrong", token)]
    assert verdicts == ["TOKEN_INVALID", LIMITED, LIMITED, "TABLE_NOT_FOUND"]


def test_a_trusted_gateway_names_callers_but_a_caller_behind_a_trusted_balancer_does_not(tmp_path):
    claims = [{"address": f"192.0.2.{n}"} for n in range(3)]
    with Node(tmp_path, *SLOW, "--trusted-proxy", "127.0.0.1", tier="service") as service:
        assert play(service, claims) == {"TABLE_NOT_FOUND": 3}
        assert play(service, [{"address": f"198.51.100.{n}"} for n in range(3)], "203.0.113.1")[LIMITED] == 2
        assert play(service, [{}], "203.0.113.2") == {"TABLE_NOT_FOUND": 1}
