import json
import multiprocessing
import sys

import pytest
from click.testing import CliRunner

from cardtable.cli import verify
from cardtable.cli.simulate import command
from cardtable.games.registry import BUILT_IN
from cardtable.simulation.tournament import Tally
from cardtable.v1.events_pb2 import STATUS_FINISHED


def run(line):
    return CliRunner().invoke(command, line.split(), catch_exceptions=False)


def result_of(line):
    done = run(f"{line} --json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout) | {"seconds": None}


@pytest.fixture
def own_bot(tmp_path, monkeypatch):
    """Writes the module `mine` in the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield (tmp_path / "mine.py").write_text
    sys.modules.pop("mine", None)


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_game_is_played_to_its_end(game):
    done = json.loads(run(f"{game} --games 2 --seed 1 --bots normal,easy --json").stdout)
    assert (done["games"], len(done["wins"])) == (2, 2)
    assert done["moves"] > 10
    assert done["seconds"] > 0
    assert game == "patience" or sum(done["wins"]) >= 2


def test_the_same_seed_gives_the_same_result_also_with_a_strong_bot():
    line = "slabberjan --games 2 --bots strong,easy,normal --preset quick --seed"
    assert result_of(f"{line} a") == result_of(f"{line} a")
    assert result_of(f"{line} a")["moves"] != result_of(f"{line} b")["moves"]


def test_a_run_without_a_seed_names_the_one_that_repeats_it():
    first = result_of("pesten --games 3")
    assert result_of(f"pesten --games 3 --seed {first['seed']}") == first


def test_equal_bots_that_leave_nothing_to_chance_win_equally_often_because_seats_rotate_over_the_same_deals():
    done = result_of("presidenten --games 12 --preset quick --seed 1")
    assert done["wins"] == [3, 3, 3, 3]


def test_two_bots_make_two_teams_in_manillen_and_two_seats_in_pesten():
    teams = result_of("manillen --games 6 --bots normal,easy --option target=30 --seed 1")
    assert (teams["seats"], sum(teams["wins"])) == (4, 6)
    assert result_of("pesten --games 1 --bots normal,easy")["seats"] == 2


def test_patience_bots_take_turns_at_the_same_deals():
    done = result_of("solitaire --games 12 --bots greedy,Greedy --seed 1")
    assert done["played"] == [6, 6]
    assert 0 < done["wins"][0] == done["wins"][1] < 6


def test_the_table_gives_win_rates_with_intervals():
    lines = run("presidenten --games 4 --preset quick --seed 1").stdout.splitlines()
    assert lines[0] == "Presidenten, 4 seats, seed 1"
    assert lines[2].split() == ["normal", "4", "1", "25.0%", "4.6%", "–", "69.9%", "1.5"]


def test_the_interval_is_wilsons():
    assert Tally("", played=263, wins=81).interval() == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998


def test_strong_can_be_given_time_instead_of_playouts():
    assert result_of("slabberjan --games 1 --bots strong,easy --preset quick --think 0.005")["games"] == 1


@pytest.mark.parametrize("name", ["mine:play", "./mine.py:play"])
@pytest.mark.parametrize("answer", ["move", "move.text", "move.action", "move.text.upper()"])
def test_a_users_bot_returns_a_move_in_any_form_and_may_print_and_use_random(own_bot, name, answer):
    own_bot(f"import random\ndef play(view):\n print('hm'); move = random.choice(view.legal_moves); return {answer}")
    line = f"pesten --games 2 --seed 1 --bots {name},normal"
    assert result_of(line) == result_of(line)


def test_a_users_bot_sees_its_own_hand_only_and_every_event_once(own_bot):
    own_bot("views = []\ndef play(view):\n views.append(view); return view.legal_moves[0]")
    result_of("pesten --games 1 --seed 1 --bots mine:play,easy --option king=again")
    views = sys.modules["mine"].views
    for view in views:
        assert [zone.id for zone in view.zones if zone.cards] == ["discard", "hand-0"]
        assert (view.seat, view.game, len(view.seats), list(view.waiting_for)) == (0, "pesten", 2, [0])
        assert view.options.pesten.king
    versions = [event.version for view in views for event in view.events if event.HasField("move_made")]
    assert versions == list(range(2, views[-1].version + 1))


def test_ctrl_c_keeps_the_games_that_were_finished(own_bot):
    own_bot("deals = []\ndef play(view):\n deals.extend(e for e in view.events[:1] if e.version == 1)\n"
            " if len(deals) == 3: raise KeyboardInterrupt\n return view.legal_moves[0]")  # fmt: skip
    done = run("pesten --bots mine:play,easy --seed 1 --json")
    assert (done.exit_code, json.loads(done.stdout)["games"]) == (130, 2)


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("def play(view):\n return 1 / 0", "failed: ZeroDivisionError: division by zero (mine.py, line 2)"),
        ("def play(view): pass", "returned nothing"),
        ("def play(view): return 3", "returned a value of type int"),
        ("def play(view): return 'bid 3'", "was refused"),
        ("def play(view: pass", "could not be loaded: SyntaxError"),
        ("def other(view): pass", "has no attribute 'play'"),
        ("play = 3", "is not a function"),
    ],
)
def test_a_fault_in_a_users_bot_is_named_in_one_line(own_bot, source, says):
    own_bot(source)
    done = run("pesten --bots mine:play,easy")
    assert (done.exit_code, done.stderr.count("\n")) == (1, 1)
    assert says in done.stderr


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("poker", "There is no game “poker”"),
        ("pesten --seats 9", "9"),
        ("pesten --seats 0", "0"),
        ("pesten --option kink=again", "kink"),
        ("pesten --option handSize=many", "many"),
        ("pesten --preset wild", "wild"),
        ("pesten --bots clever", "There is no bot “clever”"),
        ("pesten --bots greedy", "only Patience"),
        ("pesten --bots nowhere:play", "No module named 'nowhere'"),
        ("pesten --games 0", "--games"),
        ("pesten --jobs 0", "--jobs"),
        ("pesten --think nan", "--think"),
    ],
)
def test_bad_input_is_named(line, says):
    done = run(line)
    assert done.exit_code
    assert not done.stdout
    assert says in done.stderr.splitlines()[-1]


def test_a_game_that_never_ends_is_given_up(monkeypatch):
    monkeypatch.setattr("cardtable.simulation.tournament.LONGEST_GAME", 500)
    assert "had not ended after 500 moves" in run("presidenten --option rounds=100 --bots easy").stderr


def test_endless_options_are_refused_before_any_move(monkeypatch):
    monkeypatch.delattr("cardtable.simulation.tournament.Simulation.play")
    done = run("presidenten --option rounds=0")
    assert done.exit_code == 1 and "until its host ends it" in done.stderr


def test_jobs_give_the_result_of_one_process_also_for_a_users_bot_that_prints_and_uses_random(own_bot):
    own_bot("import random\ndef play(view):\n print('hm'); return random.choice(view.legal_moves)")
    line = "slabberjan --games 9 --seed 1 --preset quick --bots mine:play,normal"
    assert result_of(f"{line} --jobs 2") == result_of(line)


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("body", "says"), [("return 1 / 0", "ZeroDivisionError"), ("os._exit(1)", "has died")])
def test_a_fault_in_a_job_is_named_in_one_line_and_leaves_no_process(own_bot, body, says):
    own_bot(f"import os\ndef play(view): {body}")
    before, done = set(multiprocessing.active_children()), run("pesten --bots mine:play,easy --jobs 2")
    assert (done.exit_code, done.stderr.count("\n")) == (1, 1) and says in done.stderr
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.parametrize(
    "line", ["pesten --preset family", "manillen --option target=10", "patience --option maxMoves=40"]
)
def test_each_game_gets_a_record_that_verifies(tmp_path, line):
    done = result_of(f"{line} --games 2 --seed a --bots normal,easy --records {tmp_path}/new/run")
    paths = sorted((tmp_path / "new/run").iterdir())
    records = [json.loads(path.read_text()) for path in paths]
    assert [path.name for path in paths] == ["0.json", "1.json"]
    assert sum(len(record["moves"]) for record in records) == done["moves"]
    assert [record["seats"][0]["displayName"] for record in records] == ["normal", "easy"]
    assert {record["practice"]["seed"] for record in records} == {"a-0"}
    for path in paths:
        assert "The record holds" in CliRunner().invoke(verify.command, [str(path)]).output


def test_records_overwrite_nothing(tmp_path):
    (tmp_path / "0.json").write_text("mine")
    for folder, says in (
        (tmp_path, "not empty"),
        (tmp_path / "0.json", "is a file"),
        (tmp_path / "0.json/a", "Not a dir"),
    ):
        done = run(f"pesten --games 1 --records {folder}")
        assert done.exit_code and says in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_users_bot_is_shown_each_final_view_with_the_last_events_but_never_asked_to_move_in_it(own_bot):
    own_bot("ends = []\non_game_over = ends.append\ndef play(view): return view.legal_moves[0]")
    done = result_of("pesten --games 4 --seed 1 --bots mine:play,easy")
    ends = sys.modules["mine"].ends
    assert [(view.seat, view.status) for view in ends] == [(0, STATUS_FINISHED), (1, STATUS_FINISHED)] * 2
    assert sum(view.seat in view.result.winners for view in ends) == done["wins"][0]
    assert all(view.events[-1].version == view.version and not view.legal_moves for view in ends)
