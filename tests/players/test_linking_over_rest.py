"""Who may link a guest, and what becomes of the guest's token."""

import pytest

from tests.support.credentials import APP_FLAGS, JWT_SECRET, signed
from tests.support.nodes import BACKEND_KEY, Node
from tests.support.rest import Player, at

LINK = "/v1/players/me/link"
FLAGS = ["--jwt-secret", JWT_SECRET, *APP_FLAGS, "--backend-key", BACKEND_KEY]


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with Node(tmp_path_factory.mktemp("node"), *FLAGS, "--guests") as node:
        yield node.url


def signed_in(url, subject):
    return Player(url, token=signed(JWT_SECRET, "HS256", sub=subject, name=subject.title()))


def test_a_guest_signs_in_plays_on_and_their_token_stops(url):
    guest, ada = Player(url, "Gus"), signed_in(url, "ada")
    view = guest.create("pesten", seats=2, bots=1, options={"pesten": {"handSize": 2}})
    with guest.stream(at(view, "updates")) as updates:
        next(updates)
        for _ in range(2):
            profile = ada.ok("POST", LINK, {"guestToken": f"{guest.token}\n"})
            assert (profile["playerId"], profile["displayName"]) == ("user:ada", "Ada")
        list(updates)  # the stream ends
    assert guest.refused("GET", at(view)) == guest.refused("POST", "/v1/players/me/token", {}) == (401, "SIGNED_OUT")
    assert signed_in(url, "bob").refused("POST", LINK, {"guestToken": guest.token}) == (409, "GUEST_ALREADY_LINKED")
    assert ada.play_out(ada.view(view))["result"]["reason"] == "END_REASON_COMPLETED"


def test_only_the_backend_links_a_guest_who_was_signed_out_and_the_audit_log_says_so(url):
    guest, cat, backend = Player(url), signed_in(url, "cat"), Player(url, token=BACKEND_KEY)
    view = guest.create("pesten")
    backend.ok("POST", f"/v1/players/{guest.id}/sign-out", {})
    assert cat.refused("POST", LINK, {"guestToken": guest.token}) == (403, "GUEST_TOKEN_INVALID")
    for _ in range(2):
        Player(url, token=BACKEND_KEY, acting_for="cat").ok("POST", LINK, {"guestId": guest.id})
    assert cat.view(view)["seat"] == 0
    entries = backend.ok("GET", "/v1/admin/audit-log", playerId="cat")["entries"]
    assert [entry["action"] for entry in entries] == ["AUDIT_ACTION_LINK"]


def test_a_bad_request_is_refused_and_leaves_the_guest_alone(url):
    guest, dan = Player(url), signed_in(url, "dan")
    backend, for_dan = Player(url, token=BACKEND_KEY), Player(url, token=BACKEND_KEY, acting_for="dan")
    ticket = guest.ok("POST", "/v1/tickets", {})["ticket"]
    not_guests_tokens = [guest.token[:-2], ticket, dan.token, BACKEND_KEY, guest.id, "é", " ", "x" * 9000]
    for caller, body, refusal in [
        (Player(url, token=""), {"guestToken": guest.token}, (401, "TOKEN_MISSING")),
        (Player(url), {"guestToken": guest.token}, (403, "NOT_A_USER")),
        (backend, {"guestId": guest.id}, (403, "NOT_A_USER")),
        (dan, {"guestId": guest.id}, (403, "NOT_A_BACKEND")),
        (dan, {}, (400, "MISSING_FIELD")),
        (for_dan, {"guestId": guest.id, "guestToken": guest.token}, (400, "FIELDS_CONFLICT")),
        *((for_dan, {"guestId": text}, (400, "INVALID_FIELD")) for text in ("user:ada", "ada", "guest:")),
        *((dan, {"guestToken": text}, (403, "GUEST_TOKEN_INVALID")) for text in not_guests_tokens),
    ]:
        assert caller.refused("POST", LINK, body) == refusal
    assert guest.ok("GET", "/v1/players/me")["playerId"] == guest.id
