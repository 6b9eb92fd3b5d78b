"""The examples in the last release's manual, against this node: `python -m tests.compatibility.released_manual`."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from tests.compatibility import release
from tests.support.nodes import BACKEND_KEY, COMMAND, Node
from tests.support.programs import TOOLS, output
from tests.test_docs import programs, run

ITS_COMMAND = 'COMMAND = [sys.executable, "-m", "cardtable.cli"]'


def pass_with_present_clients(folder):
    passed = True
    with Node(mkdtemp(dir=folder), "--backend-key", BACKEND_KEY) as node:
        for page in [folder / "README.md", *sorted(folder.glob("docs/**/*.md"))]:
            for language, program in programs(page).items():
                done = run(language, program, Path(mkdtemp(dir=folder)), node)
                print(page.name, language, f"fails:\n{done.stderr[-1000:]}" if done.returncode else "runs", flush=True)
                passed &= not done.returncode
    return passed


def pass_with_released_clients(folder):
    """The release's own test of its manual runs in its own environment. Only the node that it starts is ours."""
    output("make", ".venv/installed-dev", "node_modules/installed", cwd=folder)
    (folder / ".tools").symlink_to(TOOLS.parent)
    nodes = folder / "tests/support/nodes.py"
    assert ITS_COMMAND in nodes.read_text()
    nodes.write_text(nodes.read_text().replace(ITS_COMMAND, f"COMMAND = {COMMAND!r}"))
    return not subprocess.run([".venv/bin/pytest", "-q", "tests/test_docs.py", "-k", "examples"], cwd=folder).returncode


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        unpacked = release.unpack(Path(name))
        sys.exit(not pass_with_present_clients(unpacked) & pass_with_released_clients(unpacked))
