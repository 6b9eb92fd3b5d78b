"""The package works outside the checkout, with only the dependencies that it declares."""

import re
import subprocess
import sys

import pytest

from tests.support.nodes import Node
from tests.support.programs import ROOT
from tests.support.rest import Player


def uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, arguments)], check=True)


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


@pytest.mark.sampled("wheel")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_server_plays_a_game(tmp_path, source):
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git checkout")
    uv("venv", "--python", sys.executable, tmp_path / "env")
    uv("pip", "install", "--python", tmp_path / "env/bin/python", package)
    with Node(tmp_path / "elsewhere", command=[str(tmp_path / "env/bin/cardtable")]) as node:
        ada = Player(node.url)
        assert ada.play_out(ada.create(seats=3, bots=2))["result"]["winners"]
        assert [ada.send("GET", page).status_code for page in ("/", "/docs", "/openapi.json")] == [200] * 3
        russian = ada.ok("GET", "/v1/games/pesten", headers={"Accept-Language": "ru"}, texts="true")
        assert re.search("[а-я]", str(russian["howToPlay"]))
    (installed,) = tmp_path.glob("env/lib/*/site-packages/cardtable")
    if source == "wheel":  # git has only what is committed
        assert files_in(installed) == files_in(ROOT / "service/cardtable") | files_in(ROOT / "clients/python/cardtable")
