"""No command fails where the terminal is not UTF-8."""

import io
import os
import subprocess
import sys

import pytest

from cardtable.cli import main
from tests.support.nodes import COMMAND

RUNS = [
    "--help",
    *(f"{name} --help" for name in main.list_commands(None)),
    "games",
    "games pesten --language ru",
    "games пенёк♥",
    "simulate zwartepieten --games 1 --seed ♥",
    "verify ♥.json",
]


def written(monkeypatch, arguments, encoding):
    """The exit status, and all that the command wrote to a terminal with this encoding."""
    terminal = io.TextIOWrapper(io.BytesIO(), encoding=encoding, write_through=True)
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr(sys, "stdout", terminal)
        patch.setattr(sys, "stderr", terminal)
        main(arguments.split(), prog_name="cardtable")
    return ended.value.code, terminal.buffer.getvalue().decode().splitlines()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("arguments", RUNS)
def test_a_command_writes_what_it_does_in_utf_8(monkeypatch, arguments, encoding):
    (status, lines), (usual_status, usual_lines) = (
        written(monkeypatch, arguments, each) for each in (encoding, "utf-8")
    )
    assert (status, lines[:-1]) == (usual_status, usual_lines[:-1])  # the last line of a simulation has its time
    assert lines


def test_the_c_locale_without_pythons_own_remedies():
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "2–8" in subprocess.run([*COMMAND, "games"], env=env, capture_output=True, check=True).stdout.decode()
