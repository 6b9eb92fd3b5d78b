"""`cardtable play`, as a process: from a pipe and at a terminal."""

import os
import pty
import re
import signal
import subprocess
import threading
from contextlib import contextmanager, suppress

import pytest
from click.testing import CliRunner

from cardtable.cli.play import command
from cardtable.client import Client
from tests.support.nodes import COMMAND, Node
from tests.support.plugins import EXAMPLE, lay_down
from tests.support.redis import wait_until

DEAL = {"hands": ["KH 4H 9C", "TH 6D 6C"], "stock": "5H"}
FIRST_MOVES = "1\n" * 2000
DRAWN = re.compile("^Guest", re.MULTILINE)
"""Only the line of a move begins with a name."""


class Session:
    """A running command, and all that it has written."""

    def __init__(self, process, keys, screen):
        self.process, self._keys, self._written = process, keys, b""
        self._reader = threading.Thread(target=self._read, args=[screen], daemon=True)
        self._reader.start()

    def _read(self, screen):
        with suppress(OSError):
            while data := os.read(screen, 65536):
                self._written += data

    @property
    def raw(self):
        return self._written.decode(errors="replace")

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", self.raw)

    def type(self, text):
        os.write(self._keys, text.encode())

    def sees(self, text):
        wait_until(lambda: text in self.text or not self._reader.is_alive(), text)
        assert text in self.text

    def ends(self):
        status = self.process.wait(120)
        self._reader.join(30)
        assert (status, "Traceback" in self.text) == (0, False), self.text
        return self.text


@pytest.fixture
def play(tmp_path):
    @contextmanager
    def play(*arguments, terminal=False, **variables):
        env = os.environ | {"XDG_DATA_HOME": str(tmp_path), "TERM": "xterm", "LANGUAGE": "en"} | variables
        if terminal:
            keys, stdin = screen, stdout = pty.openpty()
        else:
            (stdin, keys), (screen, stdout) = os.pipe(), os.pipe()
        with subprocess.Popen(
            [*COMMAND, "play", *arguments], stdin=stdin, stdout=stdout, stderr=stdout, env=env
        ) as child:
            for end in {stdin, stdout}:
                os.close(end)
            try:
                yield Session(child, keys, screen)
            finally:
                child.kill()
                for end in {keys, screen}:
                    os.close(end)

    return play


@pytest.fixture
def table(node):
    """Ada hosts, and is first to move once somebody joins."""
    with Client(node.target, name="[red]Ada\u202e:smile:") as client:
        yield client.create_table("pesten", practice=DEAL)


def test_with_no_server_it_plays_a_plug_in_on_its_own(play, tmp_path):
    lay_down(tmp_path, "thirty_one", (EXAMPLE / "thirty_one.py").read_text(), thirty_one="ThirtyOne")
    with play("thirty-one", "--bots", "1", PYTHONPATH=str(tmp_path), PYTHONIOENCODING="ascii") as session:
        session.type(FIRST_MOVES)
        said = session.ends()
    assert re.search(r"Guest.* discards? \w+[♣♦♥♠]\.\n", said) and "The game is over." in said


def test_a_table_whose_game_is_gone_says_so_and_its_host_can_end_it(play, tmp_path):
    lay_down(tmp_path, "thirty_one", (EXAMPLE / "thirty_one.py").read_text(), thirty_one="ThirtyOne")
    with Node(tmp_path, env={"PYTHONPATH": str(tmp_path)}) as node:
        with Client(node.target) as ada:
            table = ada.create_table("thirty-one", seats=2, bots=1)
        node.kill()
        (tmp_path / "thirty_one.py").unlink()
        node.start()
        way_back = ("--server", node.target, "--join", table.id, "--token", ada.token)
        with play(*way_back) as session:
            session.type(FIRST_MOVES)
            said = session.ends()
        assert "the server no longer has its rules" in said and "Waiting for" not in said
        with play(*way_back) as session:
            session.type("end\n")
            session.sees("The host has ended the game.")


def test_games_go_on_over_grpc_and_rest_when_the_server_is_killed_and_restarted(play, tmp_path):
    game = ("manillen", "--option", "target=20", "--bot-level", "easy", "--server")
    with Node(tmp_path) as node, play(*game, node.target) as one, play(*game, node.url) as other:
        for session in (one, other):
            session.type("1\n")
            session.sees("\nGuest ")
        node.kill()
        for session in (one, other):
            session.type(FIRST_MOVES)
            session.sees("Trying again")
        node.start()
        for session in (one, other):
            said = session.ends()
            assert "The game is over." in said and "✗" not in said
            assert (
                said.count("Guest plays")
                == said.count("takes the trick")
                == 8 * len(re.findall(r"Round \d+ (?:is over|goes to)", said))
            )


def test_a_player_follows_a_link_is_refused_in_their_language_and_comes_back(play, node, table):
    with play(f"{node.url}/#/table/{table.id}/{table.view.invite_code}", "--name", "Bob", LANGUAGE="nl") as session:
        next(table.turns())
        table.move("play 4H")
        session.type("play as\n99\nquit\n")
        said = session.ends()
    assert "[red]Ada:smile: speelt 4♥." in said
    assert "✗ Je hebt A♠ niet in je hand." in said and "✗ Geen zet heeft nummer 99." in said
    with play(*said.splitlines()[-1].split()[2:]) as session:
        session.type("10h\n")
        session.sees("Bob plays 10♥.")
        session.process.send_signal(signal.SIGINT)
        assert "Your seat is kept" in session.ends()


def test_a_terminal_shows_what_others_do_while_a_move_is_half_typed(play, node, table):
    with play(
        "--server", node.target, "--join", table.id, "--invite", table.view.invite_code, terminal=True
    ) as session:
        session.sees("Waiting for [red]Ada")
        session.type("play 1")
        table.move("play 4H")
        session.sees("a number, a move")
        session.type("0♥\r")
        session.sees("Guest plays 10♥.")
        session.type("\x03")
        session.ends()
    assert "\x1b[1;31m10♥" in session.raw


def test_a_host_talks_pauses_and_resigns_in_russian_from_a_pipe(play, node):
    flags = "chinees-poepen", "--server", node.target, "--chat", "text", "--language", "ru_RU.UTF-8"
    with play(*flags) as session:
        session.type("сказать [red]привет\nэмоция удачи\nПауза\n/resume\nтаймер 5m\nотказаться\nсдаться\n")
        said = session.ends()
    assert "» Гость: [red]привет\n" in said and said.count("» Гость: Удачи!") == 1
    assert "Игра на паузе." in said and "300 секунд" in said and "Гость сдаётся." in said
    assert said.count("✗") == 1 and set(re.findall("[a-z]+", said, re.IGNORECASE)) == {"red"}


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("answer", "outcome"), [("accept", "Bob is at the table."), ("decline", "was abandoned")])
def test_a_terminal_shows_who_is_there_and_takes_an_answer_to_a_seat(play, node, answer, outcome):
    with Client(node.target) as client:
        ada, bob = client.guest("Ada"), client.guest("Bob")
        table = ada.create_table("pesten", seat_plan=[ada.player_id, bob.player_id], practice=DEAL)
        with play("--server", node.url, "--join", table.id, "--token", bob.token, terminal=True) as session:
            for shown in ("offline", "unconfirmed", "`decline`"):
                session.sees(shown)
            updates = table.updates()
            next(updates)
            table.emote("hello")
            session.sees("online")
            session.sees("» Ada: Hello!")
            session.type(f"{answer}\r")
            session.sees(outcome)


def test_a_seeker_waits_at_their_pace_in_their_pool_and_gets_up_when_they_go(play, node):
    wishes = {"seats": 3, "turn_timeout": 120, "pool": "terminal", "rated": True}
    with Client(node.target) as ada:
        table = ada.find_table("pesten", **wishes)
        updates = table.updates()
        next(updates)  # with no stream open, Ada would lose her seat if the terminal were slow to start
        flags = "--seats", "3", "--turn-timeout", "2m", "--pool", "terminal", "--rated"
        with play("pesten", "--server", node.url, *flags, terminal=True) as session:
            session.sees("Waiting for 1 more player.")
            session.type("quit\r")
            assert "no longer looking" in session.ends()
        assert [seat.player_id for seat in table.refresh().seats if seat.player_id] == [ada.player_id]


@pytest.mark.sampled(1)
@pytest.mark.parametrize("address", ["127.0.0.1:{}", "http://127.0.0.1:{}/docs#top"])
def test_a_web_address_will_do_and_the_end_of_input_ends_the_command(node, tmp_path, address):
    arguments, env = (
        ["play", "patience", "--server", address.format(node.http_port)],
        os.environ | {"XDG_DATA_HOME": str(tmp_path)},
    )
    done = subprocess.run([*COMMAND, *arguments], input="draw", capture_output=True, text=True, env=env)
    assert (done.returncode, done.stderr) == (0, "") and len(DRAWN.findall(done.stdout)) == 1
    assert [path.stat().st_mode & 0o777 for path in tmp_path.glob("cardtable/guests/*")] == [0o600]


def test_piped_lines_may_come_from_a_windows_editor_and_bytes_that_are_no_text_are_only_a_refused_move(node, tmp_path):
    typed, env = b"\xef\xbb\xbfdraw\r\n\xff\r\ndraw\r\n", os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    command = [*COMMAND, "play", "patience", "--server", node.target]
    said = subprocess.run(command, input=typed, stdout=subprocess.PIPE, env=env, check=True).stdout.decode()
    assert (len(DRAWN.findall(said)), said.count("✗")) == (2, 1)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("", "Name a game"),
        ("--join t", "--join needs the --server"),
        ("pesten --invite c", "--invite needs"),
        ("--server localhost:1 --join t --bots 0", "--bots is for a new table"),
        ("pesten --server ftp://localhost", "is no address"),
        ("pesten --server http://localhost:99999", "is no address"),
        ("pesten --bot-delay nan", "not a number"),
        ("pesten --rated", "needs the --server"),
        ("pesten --server localhost:1 --match --bots 0", "--bots can't go with quick match"),
        ("--server localhost:1 --join t --pool club", "--pool is for a new table"),
        ("pesten --turn-timeout soon", "is not a time"),
        ("pesten --language Nederlands", "not a language's code"),
    ],
)
def test_flags_that_make_no_sense_are_refused(arguments, complaint):
    done = CliRunner().invoke(command, arguments.split())
    assert done.exit_code == 2 and complaint in done.stderr
