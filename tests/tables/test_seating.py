"""Making tables, and who sits where."""

from collections import Counter

import pytest

from tests.support.nodes import Node
from tests.support.rest import FINISHED, Player, at, required, zone
from tests.support.tables import at_once, finished, two_people


def test_the_short_form_seats_the_caller_first_and_bots_last(node):
    view = Player(node.url, "Ada").create(seats=4, bots=2)
    assert [(seat["displayName"], seat["bot"]) for seat in view["seats"]] == [
        ("Ada", False),
        ("", False),
        ("Bot 2", True),
        ("Bot 3", True),
    ]
    assert (view["status"], view["version"], view["seat"], view["hints"]) == ("STATUS_WAITING", 1, 0, False)


def test_options_override_the_preset_which_overrides_the_defaults(node):
    options = Player(node.url).create("PESTEN", preset="Family", options={"pesten": {"king": "off"}})["options"][
        "pesten"
    ]
    assert (options["king"], options["five"], options["handSize"]) == ("KING_OFF", "FIVE_AGAIN", 7)


@pytest.mark.parametrize(
    ("fields", "refusal", "named"),
    [
        ({"game": "poker"}, (404, "UNKNOWN_GAME"), "poker"),
        ({"game": ""}, (400, "MISSING_FIELD"), "game"),
        ({"seats": 9}, (400, "WRONG_SEAT_COUNT"), "9"),
        ({"seats": 0}, (400, "WRONG_SEAT_COUNT"), "0"),
        ({"seats": 2, "bots": 3}, (400, "INVALID_FIELD"), "bots"),
        ({"preset": "wild"}, (400, "UNKNOWN_PRESET"), "wild"),
        ({"options": {"toepen": {}}}, (400, "INVALID_FIELD"), "toepen"),
        ({"options": {"pesten": {"handSize": 0}}}, (400, "INVALID_OPTION"), "handSize"),
        ({"options": {"pesten": {"jumpIn": True, "decks": 1}}}, (400, "OPTIONS_CONFLICT"), "jumpIn"),
        ({"practice": {"hands": ["7H", "7H"]}}, (400, "CARDS_NOT_IN_PACK"), "7H"),
        ({"practice": {"hands": ["7X", "7H"]}}, (400, "UNKNOWN_CARD"), "7X"),
        ({"practice": {}, "public": True}, (400, "FIELDS_CONFLICT"), "public"),
        (
            {"game": "president", "public": True, "options": {"presidenten": {"rounds": 0}}},
            (400, "FIELDS_CONFLICT"),
            "endless",
        ),
        ({"seats": 3, "seatPlan": [{}, {}]}, (400, "FIELDS_CONFLICT"), "seatPlan"),
        ({"seatPlan": [{"playerId": "a"}, {"playerId": "a"}]}, (400, "INVALID_FIELD"), "seatPlan[1]"),
        ({"botDelay": "-1s"}, (400, "INVALID_FIELD"), "botDelay"),
        ({"labels": {str(n): "" for n in range(33)}}, (413, "TOO_LARGE"), "labels"),
        ({"labels": {str(n): "🂡" * 256 for n in range(10)}}, (413, "TOO_LARGE"), "10240 B"),
    ],
)
def test_a_table_that_cannot_be_made_is_refused_with_its_cause(node, fields, refusal, named):
    ada = Player(node.url)
    reply = ada.send("POST", "/v1/tables", {"game": "pesten", **fields})
    assert (reply.status_code, reply.json()["error"]["reason"]) == refusal
    assert any(named in value for value in reply.json()["error"]["metadata"].values())
    assert ada.ok("GET", "/v1/tables", mine=True)["tables"] == []


def test_a_practice_seed_gives_the_same_deal_every_time(node):
    ada = Player(node.url)
    deals = [zone(ada.create(seats=2, bots=1, practice={"seed": seed}), "hand-0") for seed in ("a", "a", "b")]
    assert deals[0] == deals[1] != deals[2]


def test_copies_of_a_request_make_one_table(two_nodes):
    ada = Player(two_nodes[0].url)
    copies = [Player(two_nodes[number % 2].url, token=ada.token) for number in range(10)]
    assert len({view["tableId"] for view in at_once(lambda copy: copy.create(requestId="once"), copies)}) == 1
    assert ada.refused("POST", "/v1/tables", {"game": "toepen", "requestId": "once"}) == (409, "REQUEST_ID_REUSED")
    assert len(ada.ok("GET", "/v1/tables", mine=True)["tables"]) == 1


def test_a_private_table_takes_its_invite_code_in_any_case(node):
    table, bob = Player(node.url).create(seats=3), Player(node.url)
    assert bob.refused("POST", at(table, "seats"), {}) == (403, "WRONG_INVITE_CODE")
    assert bob.refused("POST", at(table, "seats"), {"inviteCode": "пенёк"}) == (403, "WRONG_INVITE_CODE")
    assert bob.join(table, inviteCode=f" {table['inviteCode'].lower()} ")["seat"] == 1


def test_joining_again_keeps_the_seat_or_moves_to_a_named_one(node):
    table, bob = Player(node.url).create(seats=4), Player(node.url)
    first = bob.join(table)
    assert bob.join(table)["version"] == first["version"]
    assert bob.refused("POST", at(table, "seats"), {"seat": 0}) == (409, "SEAT_TAKEN")
    assert bob.refused("POST", at(table, "seats"), {"seat": 4}) == (400, "INVALID_FIELD")
    moved = bob.join(table, seat=3)
    assert (moved["seat"], moved["seats"][1]["state"]) == (3, "SEAT_STATE_EMPTY")


def test_twenty_players_racing_for_two_seats_fill_exactly_two(two_nodes):
    table = Player(two_nodes[0].url).create(seats=3)
    players = [Player(two_nodes[number % 2].url) for number in range(20)]
    replies = at_once(
        lambda player: player.send("POST", at(table, "seats"), {"inviteCode": table["inviteCode"]}), players
    )
    assert Counter(reply.status_code for reply in replies) == {200: 2, 409: 18}
    seated = {seat["playerId"] for seat in players[0].view(table)["seats"][1:]}
    assert seated == {player.id for player, reply in zip(players, replies, strict=True) if reply.status_code == 200}


def test_only_the_host_starts_and_bots_fill_the_gaps(node):
    ada, bob = Player(node.url), Player(node.url)
    table = ada.create(seats=4, startMode="host")
    bob.join(table, seat=2)
    assert bob.refused("POST", at(table, "start")) == (403, "NOT_HOST")
    assert [seat["bot"] for seat in ada.ok("POST", at(table, "start"))["seats"]] == [False, True, False, True]
    assert ada.refused("POST", at(table, "start")) == (409, "ALREADY_STARTED")


def test_shuffled_seats_keep_everyone_and_show_each_their_own_hand(node):
    ada = Player(node.url)
    views = [
        ada.create(seats=4, bots=3, shuffleSeats=True, botDelay="60s", practice={"seed": str(n)}) for n in range(8)
    ]
    assert len({view["seat"] for view in views}) > 1
    for view in views:
        assert view["seats"][view["seat"]]["playerId"] == ada.id
        assert [z["seat"] for z in view["zones"] if z["name"] == "hand" and z["cards"]] == [view["seat"]]


def test_entropy_changes_the_deal_but_not_the_commitment(node):
    ada = Player(node.url)
    tables = [ada.create(seats=2, bots=1, startMode="host", practice={"seed": "s"}) for _ in range(2)]
    started = [ada.ok("POST", at(table, "start"), {"entropy": text}) for table, text in zip(tables, "ab", strict=True)]
    assert zone(started[0], "hand-0") != zone(started[1], "hand-0")
    assert started[0]["commitment"] == tables[0]["commitment"]
    assert ada.refused("POST", at(tables[0], "seats"), {"entropy": "late"}) == (409, "ALREADY_STARTED")


def test_the_host_clears_a_seat_only_before_the_start(node):
    ada, bob = Player(node.url), Player(node.url)
    table = ada.create(seats=3)
    bob.join(table)
    assert bob.refused("DELETE", at(table, "seats/0")) == (403, "NOT_YOUR_SEAT")
    assert ada.ok("DELETE", at(table, "seats/1"))["seats"][1]["state"] == "SEAT_STATE_EMPTY"
    ada.ok("POST", at(table, "start"))
    assert ada.refused("DELETE", at(table, "seats/1")) == (403, "NOT_YOUR_SEAT")


def test_a_bot_plays_for_one_who_left_until_they_join_again(node):
    ada, bob, view = two_people(node)
    gone = ada.ok("DELETE", at(view, "seats/0"))
    assert (gone["role"], gone["seats"][0]["state"], zone(gone, "hand-0")["cards"]) == (
        "ROLE_SPECTATOR",
        "SEAT_STATE_LEFT",
        [],
    )
    bob.until(view, required)
    assert [e["moveMade"]["byBot"] for e in bob.view(view, after=0)["events"] if "moveMade" in e] == [True]
    assert Player(node.url).refused("POST", at(view, "seats"), {"inviteCode": view["inviteCode"]}) == (
        409,
        "TABLE_FULL",
    )
    assert len(zone(ada.ok("POST", at(view, "seats")), "hand-0")["cards"]) == 2


def test_one_whose_seat_was_taken_sees_nothing_of_that_hand(two_nodes):
    ada, eve = Player(two_nodes[0].url), Player(two_nodes[1].url)
    request = {"seats": 2, "requestId": "mine", "practice": {"hands": ["5H 9H", "6H KH"], "stock": "3H"}}
    table = eve.create(**request)
    with eve.stream(at(table, "updates")) as updates:
        assert next(updates)["seat"] == 0
        eve.ok("DELETE", at(table, "seats/0"))
        assert ada.join(table)["seat"] == 0
        started = Player(ada.url).join(table)
        seen = [next(updates)]
        while seen[-1]["version"] < started["version"]:
            seen.append(next(updates))
    seen += [eve.create(**request), eve.view(table, after=0), eve.view(table, at=started["version"])]
    assert all(view["role"] == "ROLE_SPECTATOR" for view in seen)
    assert "CARD_9H" not in str([seen, eve.ok("GET", at(table, "events"))])


def test_a_repeated_move_shows_no_hand_to_one_who_has_left(node):
    ada, _, view = two_people(node)
    ada.move(view, "play 5H", requestId="r")
    ada.ok("DELETE", at(view, "seats/0"))
    assert "CARD_9H" not in str(ada.move(view, "play 5H", requestId="r"))


def test_the_host_ends_a_table_unless_it_is_public(node):
    ada, bob, view = two_people(node)
    assert bob.refused("POST", at(view, "end")) == (403, "NOT_HOST")
    ended = ada.ok("POST", at(view, "end"))
    assert (ended["status"], ended["result"]["reason"]) == (FINISHED, "END_REASON_ENDED_BY_HOST")
    assert ada.ok("POST", at(ada.create(), "end"))["result"]["winners"] == []
    assert ada.refused("POST", at(ada.create("manillen", public=True), "end")) == (403, "TABLE_IS_PUBLIC")


def test_everyone_who_asks_for_a_rematch_gets_the_same_table(two_nodes):
    ada, bob, over = finished(*two_nodes)
    assert Player(ada.url).refused("POST", at(over, "rematch")) == (403, "NOT_SEATED")
    mine, yours = at_once(lambda player: player.ok("POST", at(over, "rematch")), [ada, bob])
    assert mine["tableId"] == yours["tableId"] == bob.view(over)["nextTableId"] != over["tableId"]
    assert (mine["status"], mine["seat"], yours["seat"]) == ("STATUS_PLAYING", 0, 1)
    assert mine["commitment"] != over["commitment"]
    assert ada.refused("POST", at(mine, "rematch")) == (409, "NOT_FINISHED")


def test_forty_strangers_at_once_fill_ten_tables(two_nodes):
    players = [Player(two_nodes[number % 2].url) for number in range(40)]
    views = at_once(lambda player: player.ok("POST", "/v1/matches", {"game": "penyok", "seats": 4}), players)
    assert sorted(Counter(view["tableId"] for view in views).values()) == [4] * 10
    assert {players[0].view(view)["status"] for view in views} == {"STATUS_PLAYING"}


def test_a_match_is_found_once_and_bots_come_when_patience_ends(any_node):
    ada, request = Player(any_node.url), {"game": "toepen", "seats": 7, "fillWithBotsAfter": "0.3s", "requestId": "f"}
    table = ada.ok("POST", "/v1/matches", request)
    assert table["turnTimeout"] == "60s"
    started = ada.until(table, lambda view: view["status"] == "STATUS_PLAYING")
    assert sum(seat["bot"] for seat in started["seats"]) == 6
    assert ada.ok("POST", "/v1/matches", request)["tableId"] == table["tableId"]
    assert ada.ok("POST", "/v1/matches", request | {"requestId": "g"})["tableId"] != table["tableId"]


def test_lists_come_in_pages_and_show_only_what_fits(any_node):
    ada, bob = Player(any_node.url), Player(any_node.url)
    public = [ada.create("zwartepieten", seats=7, bots=5, public=True) for _ in range(5)]
    private = ada.create(seats=2, bots=1)
    bob.join(public.pop())

    def everything(player, **query):
        page = {"nextPageToken": ""}
        while page := player.ok("GET", "/v1/tables", pageSize=2, pageToken=page["nextPageToken"], **query):
            yield from page["tables"]
            if not page["nextPageToken"]:
                return

    listed = [
        table["tableId"]
        for table in everything(Player(ada.url, token=""), game="swartepit")
        if table["hostId"] == ada.id
    ]
    assert sorted(listed) == sorted(table["tableId"] for table in public)
    assert len(list(everything(ada, mine=True))) == 6
    assert [(t["tableId"], t["myTurn"]) for t in everything(ada, mine=True, game="pesten")] == [
        (private["tableId"], True)
    ]
    assert ada.refused("GET", "/v1/tables", pageToken="?!") == (400, "INVALID_FIELD")


def test_limits_refuse_with_a_time_to_wait(tmp_path):
    with Node(tmp_path, "--max-open-tables", 2, "--max-streams", 1, "--hint-rate-limit", 0.2) as strict:
        ada = Player(strict.url)
        first, second = ada.create(seats=2, bots=1), ada.create()
        reply = ada.send("POST", "/v1/tables", {"game": "pesten"})
        assert (reply.status_code, reply.headers["Retry-After"]) == (429, "60")
        ada.ok("POST", at(second, "end"))
        ada.create()
        with ada.stream(at(first, "updates")) as updates:
            next(updates)
            assert ada.refused("GET", at(first, "updates")) == (429, "TOO_MANY_STREAMS")
        hints = [ada.send("GET", at(first, "hint")).status_code for _ in range(6)]
        assert hints[0] == 200 and 429 in hints
