"""The Makefile's set-up, on a laptop whose Pythons are not all that they should be."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.programs import ROOT

OLD_PYTHON = f"""#!/bin/sh
[ "$1" = -c ] && exec {sys.executable} -c "import sys; sys.version_info = (3, 9, 6); $2"
echo "The old Python was used: $*" >&2
exit 1
"""


def lay(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


@pytest.fixture
def laptop(tmp_path):
    """A checkout, and a PATH on which `python3` is 3.9."""
    folder = tmp_path / "My Projects"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    shutil.copy(ROOT / "Makefile", folder)
    lay(folder / "bin/python3", OLD_PYTHON)
    for program in "make", "sh", "ls":
        (folder / "bin" / program).symlink_to(shutil.which(program))
    return folder


def set_up(laptop, *settings):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "PYTHON"))}
    command = ["make", ".venv/pyvenv.cfg", *settings]
    return subprocess.run(command, cwd=laptop, env=env | {"PATH": str(laptop / "bin")}, capture_output=True, text=True)


@pytest.mark.parametrize("settings", [(), ("PYTHON=python3",), ("PYTHON=no-such-python",)])
def test_an_old_python_is_refused_and_leaves_nothing_behind(laptop, settings):
    done = set_up(laptop, *settings)
    assert done.returncode and "Python 3.11 or later" in done.stderr
    assert not (laptop / ".venv").exists()


def test_what_an_old_python_left_is_replaced_once_with_the_help_of_a_newer_one(laptop):
    for name in "bin/python", "bin/uv", "pyvenv.cfg", "installed":
        lay(laptop / ".venv" / name, OLD_PYTHON)
    (laptop / "bin/python3.12").symlink_to(os.path.realpath(sys.executable))
    done = set_up(laptop)
    assert done.returncode == 0, done.stderr
    assert not (laptop / ".venv/installed").exists()
    assert subprocess.run([laptop / ".venv/bin/uv", "--version"], capture_output=True).stdout.startswith(b"uv ")
    (laptop / ".venv/installed").touch()
    assert set_up(laptop).returncode == 0 and (laptop / ".venv/installed").exists()


def test_a_folder_that_is_no_environment_is_not_emptied(laptop):
    lay(laptop / ".venv/notes.txt", "Mine")
    assert "not a virtual environment" in set_up(laptop, f"PYTHON={sys.executable}").stderr
    assert (laptop / ".venv/notes.txt").exists()
