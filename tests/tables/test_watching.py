"""Following a table, and looking back."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

from tests.support.nodes import COMMAND, Node
from tests.support.redis import RedisServer
from tests.support.rest import FINISHED, Player, at, required
from tests.support.tables import finished, moves_in, two_people


def test_a_long_poll_answers_with_a_move_made_on_another_node(two_nodes):
    ada, bob, view = two_people(*two_nodes)
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(bob.view, view, after=view["version"], wait=60)
        ada.move(view, "play 5H")
        assert moves_in(poll.result()["events"]) == [(0, "play 5H")]


def test_a_long_poll_that_times_out_gives_the_same_view(any_node):
    ada, _, view = two_people(any_node)
    same = ada.view(view, after=view["version"], wait=0.05)
    assert (same["stamp"], same["events"], same["reset"]) == (view["stamp"], [], False)


def test_a_stream_resumes_on_another_node_with_the_events_that_it_missed(two_nodes):
    ada, bob, view = two_people(*two_nodes)
    ada.move(view, "play 5H")
    with bob.stream(at(view, "updates"), {"Last-Event-ID": f"{view['version']}-{view['stamp']}"}, after=0) as updates:
        assert moves_in(next(updates)["events"]) == [(0, "play 5H")]
        bob.move(view, "play 6H")
        assert moves_in(next(updates)["events"]) == [(1, "play 6H")]


def test_a_client_that_is_ahead_or_on_another_branch_is_told_to_reset(node):
    ada, _, view = two_people(node)
    assert ada.view(view, after=99)["reset"]
    assert ada.view(view, after=view["version"], stamp="00")["reset"]
    assert ada.view(view, after=1, stamp="00")["reset"]


def test_a_watcher_hears_of_a_rollback_and_of_a_move_whose_wake_up_was_lost(tmp_path):
    with RedisServer(tmp_path) as redis, Node(tmp_path, store=redis.url) as lone:
        ada, _, view = two_people(lone)
        client = redis.client()

        def copy():
            return {key: client.dump(key) for key in client.keys(f"*{view['tableId']}*")}

        def put_back(keys):  # as a failover would, and with no wake-up
            with client.pipeline() as together:
                for key, dump in keys.items():
                    together.restore(key, 0, dump, replace=True)
                together.execute()

        before = copy()
        ada.move(view, "play 5H")
        after = copy()
        with ada.stream(at(view, "updates")) as updates:
            next(updates)
            put_back(before)
            rolled_back = next(updates)
            assert (rolled_back["reset"], rolled_back["version"]) == (True, view["version"])
            put_back(after)
            assert moves_in(next(updates)["events"]) == [(0, "play 5H")]


def test_an_earlier_view_is_shown_as_it_was(any_node):
    ada, bob, view = two_people(any_node)
    moved = ada.move(view, "play 5H")
    bob.move(view, "play 6H")
    ada.ok("POST", at(view, "end"))
    for then in (view, moved):
        again = ada.view(view, at=then["version"])
        assert all(again[part] == then[part] for part in ("zones", "legalMoves", "seats", "status", "details", "stamp"))
    first = ada.view(view, at=1)
    assert (first["status"], first["seats"][1]["state"]) == ("STATUS_WAITING", "SEAT_STATE_EMPTY")
    assert ada.refused("GET", at(view), at=99) == (400, "INVALID_FIELD")


def test_history_comes_in_pages(any_node):
    ada = Player(any_node.url)
    end = ada.play_out(ada.create(seats=2, bots=1))
    events, token = [], ""
    while True:
        page = ada.ok("GET", at(end, "events"), pageSize=7, pageToken=token)
        events += page["events"]
        if not (token := page["nextPageToken"]):
            break
    assert events == ada.view(end, after=0)["events"]


def test_a_record_is_for_the_players_once_the_game_is_over(node, tmp_path):
    ada, _, playing = two_people(node)
    assert ada.refused("GET", at(playing, "record")) == (409, "NOT_FINISHED")
    _, bob, over = finished(node)
    assert ada.refused("GET", at(over, "record")) == (403, "NOT_SEATED")
    record = bob.send("GET", at(over, "record")).text

    def verify(text, *flags, encoding="utf-8"):
        (tmp_path / "record.json").write_text(text, encoding)
        done = subprocess.run([*COMMAND, "verify", tmp_path / "record.json", *flags], capture_output=True, text=True)
        return done.returncode, done.stderr

    assert verify(record, encoding="utf-16") == (0, "")
    for text, flags, place in [
        (record.replace("play 5H", "play 6H"), [], "moves[0]"),
        (record, ["--entropy", "mine"], "entropy"),
        (record, ["--digest", "00"], "digest"),
        (record[:-9], [], "can't be read"),
    ]:
        status, error = verify(text, *flags)
        assert status == 1 and place in error and error.count("\n") == 1


def test_a_hint_is_a_legal_move_where_hints_are_allowed(node):
    ada, _, view = two_people(node)
    assert ada.refused("GET", at(view, "hint")) == (403, "HINTS_ARE_OFF")
    alone = ada.create(seats=2, bots=1)
    assert ada.ok("GET", at(alone, "hint"))["text"] in required(alone)


def test_one_stream_tells_a_player_of_all_their_tables(two_nodes):
    ada, bob, waiting = two_people(*two_nodes)
    ada.url, bob.url = bob.url, ada.url
    with ada.stream("/v1/players/me/updates") as stream:
        news = ((n["kind"].removeprefix("NOTICE_KIND_"), n["tableId"]) for n in stream if n["tableId"])
        assert next(news) == ("YOUR_TURN", waiting["tableId"])
        table = bob.create(
            seatPlan=[{"playerId": ada.id}, {"playerId": bob.id}], practice={"hands": ["5H", "6H"], "stock": "3H"}
        )
        assert [next(news), next(news)] == [("STARTED", table["tableId"]), ("YOUR_TURN", table["tableId"])]
        assert ada.move(table, "play 5H")["status"] == FINISHED
        assert next(news) == ("FINISHED", table["tableId"])
        again = bob.ok("POST", at(table, "rematch"))
        expected = {("REMATCH", table["tableId"]), ("STARTED", again["tableId"])}
        assert {next(news) for _ in expected} == expected
        bob.move(again, "play 6H")  # he begins this time
        assert next(news) == ("FINISHED", again["tableId"])
