"""A built-in game uses nothing that a plug-in can't: only what the manual documents for one."""

import ast
import re
from collections import namedtuple
from importlib import import_module
from pathlib import Path

import pytest

import cardtable.games
from cardtable import engine
from cardtable.engine import tricks
from cardtable.games.registry import BUILT_IN
from tests.support.programs import ROOT

PAGE = (ROOT / "docs/plugins.md").read_text(encoding="utf-8")
REFERENCE = PAGE.partition("\n## Reference\n")[2]
TEXTS = PAGE.partition("\n## A game's own texts\n")[2].partition("\n## ")[0]
IN_CODE = {word for code in re.findall(r"`([^`\n]+)`", REFERENCE + TEXTS) for word in re.findall(r"\w+", code)}
MODULES = set(re.findall(r"[Ff]rom `(cardtable\.engine[\w.]*)`", REFERENCE))


class Bare(tricks.TrickGame):
    pack = deal = candidates = why_not = apply = None


def members():
    """The names on what the engine hands to a game or its bot."""
    game = Bare(2, engine.Options(), 1)
    things = [game, game.stock, game.options, engine.Policy, engine.Move, engine.JOKER, tricks.Duty]
    names = {name for thing in things for name in dir(thing)} | set(engine.Knowledge.__annotations__)
    return {*names, *dir(engine.reasons)} - {*dir(int), *dir(namedtuple("Plain", ""))}


def undocumented(source, own_package):
    """What a module imports, reads or overrides of Cardtable's that the page does not have."""
    closed = {name for name in members() - IN_CODE if not name.startswith("__")}
    nodes = list(ast.walk(ast.parse(source)))
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    closed -= defined - {*dir(Bare), *dir(engine.Policy)}  # its own methods, which may share a name with a zone's
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith("cardtable"))
        elif isinstance(node, ast.ImportFrom) and (node.level or node.module.startswith("cardtable")):
            public = import_module(node.module).__all__ if node.module in MODULES else ()
            if not f"{node.module}.".startswith(f"{own_package}."):
                yield from (f"{node.module}.{alias.name}" for alias in node.names if alias.name not in public)
        elif isinstance(node, ast.Attribute) and node.attr in closed:
            yield node.attr
        elif isinstance(node, ast.FunctionDef) and node.name in closed:
            yield node.name


@pytest.mark.parametrize("module", sorted(MODULES))
def test_the_page_has_every_public_name(module):
    assert set(import_module(module).__all__) - IN_CODE == set()


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_built_in_game_uses_only_what_the_page_documents(game):
    files = list((Path(cardtable.games.__file__).parent / game).glob("*.py"))
    used = {
        f"{file.name}: {name}"
        for file in files
        for name in undocumented(file.read_text(encoding="utf-8"), f"cardtable.games.{game}")
    }
    assert files and used == set()


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("from cardtable.engine.cards import JOKER", "cardtable.engine.cards.JOKER"),
        ("from cardtable.engine import snapshot", "cardtable.engine.snapshot"),
        ("from cardtable.games.toepen import Toepen", "cardtable.games.toepen.Toepen"),
        ("import cardtable.bots", "cardtable.bots"),
        ("self.stock.reorder(cards)", "reorder"),
        ("def perform(self): ...", "perform"),
    ],
)
def test_anything_else_is_noticed(source, found):
    assert list(undocumented(source, "cardtable.games.pesten")) == [found]
