"""The last release, from the repository's history. It runs on this checkout's dependencies."""

import subprocess
import sys

from tests.support.programs import ROOT, output

COMMIT = "e6993acd18237d3ea8d541f308294759e3bef367"


def is_in_history():
    return subprocess.run(["git", "cat-file", "-e", COMMIT], cwd=ROOT, capture_output=True).returncode == 0


def unpack(folder):
    folder.mkdir(exist_ok=True)
    output("git", "archive", "--output", folder / "release.tar", COMMIT, cwd=ROOT)
    output("tar", "-xf", "release.tar", cwd=folder)
    return folder


def command(folder):
    """Its `cardtable`."""
    return ["env", f"PYTHONPATH={folder}/service:{folder}/clients/python", sys.executable, "-m", "cardtable.cli"]
