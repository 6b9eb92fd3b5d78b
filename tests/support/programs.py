"""Running other programs."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools/bin"
"""Where scripts/get-tools.sh puts them."""


def output(*command, **more):
    """What a command prints. It has to succeed."""
    done = subprocess.run(command, capture_output=True, text=True, **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
