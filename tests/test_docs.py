"""The README and the manual: their examples run, and their links lead somewhere."""

import os
import re
import subprocess
import sys
from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

import pytest

from tests.support.manual import tokens
from tests.support.nodes import BACKEND_KEY, Node
from tests.support.programs import ROOT

PAGES = [
    *(ROOT / name for name in ("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md")),
    *sorted((ROOT / "docs").rglob("*.md")),
]
EXAMPLE_PAGES = sorted(ROOT.glob("examples/*/README.md"))
LANGUAGES = ("sh", "python", "js")


def programs(page):
    """Each language's blocks as one program, in which every line has the number that it has on the page."""
    lines = defaultdict(list)
    for token in tokens(page):
        if token.type == "fence" and (language := token.info.strip()) in LANGUAGES:
            lines[language] += [""] * (token.map[0] + 1 - len(lines[language])) + token.content.splitlines()
    return {language: "\n".join(program) + "\n" for language, program in lines.items()}


def examples():
    for page in PAGES:
        for language, program in programs(page).items():
            marks = [pytest.mark.node] * (language == "js") + [pytest.mark.tools] * ("grpcurl " in program)
            yield pytest.param(language, program, id=f"{page.relative_to(ROOT)}-{language}", marks=marks)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """As a reader starts it: with only a backend key, and with none of other tests' tables."""
    with Node(tmp_path_factory.mktemp("docs"), "--backend-key", BACKEND_KEY) as node:
        yield node


def run(language, program, folder, server):
    """`js` runs in the repository's root, where it finds the client. The rest runs in a folder that may be littered."""
    program = program.replace("localhost:8080", f"127.0.0.1:{server.http_port}")
    program = program.replace("localhost:50051", server.target)
    script = folder / f"example.{'py' if language == 'python' else language}"
    script.write_text(program)
    command = {
        "sh": ["bash", "-e", script],
        "python": [sys.executable, script],
        "js": ["node", "--experimental-websocket", "--input-type=module", "--eval", program],
    }[language]
    for name in ("clients", "examples", "proto"):
        (folder / name).symlink_to(ROOT / name)
    path = os.pathsep.join([str(Path(sys.executable).parent), str(ROOT / ".tools/bin"), os.environ["PATH"]])
    settings = {"PATH": path, "XDG_DATA_HOME": str(folder), "CARDTABLE_URL": server.url}
    settings["CARDTABLE_BACKEND_KEY"] = BACKEND_KEY
    return subprocess.run(
        command,
        cwd=ROOT if language == "js" else folder,
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=200,
    )


@pytest.mark.parametrize(("language", "program"), list(examples()))
def test_a_pages_examples_run_in_order(language, program, tmp_path, server):
    done = run(language, program, tmp_path, server)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]


@cache
def anchors(page):
    """As GitHub makes them from the headings."""
    found, parsed = set(), tokens(page)
    for opening, heading in pairwise(parsed):
        if opening.type == "heading_open":
            text = "".join(part.content for part in heading.children)
            slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            found.add(next(name for n in range(len(parsed)) if (name := f"{slug}-{n}" if n else slug) not in found))
    return found


def broken_links(page):
    parts = (part for token in tokens(page) for part in token.children or ())
    for link in filter(None, (part.attrs.get("href") or part.attrs.get("src") for part in parts)):
        if not re.match(r"[a-z]+:", link):
            path, _, anchor = unquote(link).partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
                yield link


@pytest.mark.parametrize("page", PAGES + EXAMPLE_PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_relative_links_resolve(page):
    assert list(broken_links(page)) == []


def test_a_missing_page_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `Play` stream\n[a](#the-play-stream) [b](#nope) [c](page.md)\n\n|x|\n|-|\n|![d](gone.png)|\n"
    )
    assert list(broken_links(page)) == ["#nope", "gone.png"]
