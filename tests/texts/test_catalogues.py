"""The PO files that we ship, and those that an operator adds."""

import re

import pytest
from click.testing import CliRunner

from cardtable.cli import main
from cardtable.cli.catalogues import english_texts
from cardtable.texts.catalogue import BadCatalogue, read_translations
from cardtable.texts.po_files import write_catalogue
from tests.support.nodes import Node
from tests.support.programs import ROOT
from tests.support.rest import Player, at

SHIPPED = {each: texts for each, texts in english_texts().items() if each.folder.is_relative_to(ROOT / "service")}
HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n\n'


@pytest.mark.parametrize("language", ["nl", "ru"])
@pytest.mark.parametrize("catalogue", SHIPPED, ids=[each.name for each in SHIPPED])
def test_a_shipped_catalogue_is_whole_and_in_step_with_the_code(catalogue, language, tmp_path):
    shipped, fresh = catalogue.folder / f"{language}.po", tmp_path / f"{language}.po"
    missing = write_catalogue(fresh, catalogue, SHIPPED[catalogue])
    assert fresh.read_bytes() == shipped.read_bytes(), "run `make generate`"
    assert missing == 0


@pytest.mark.parametrize(
    "saved", [lambda text: text.encode("utf-8-sig"), lambda text: text.replace("\n", "\r\n").encode()]
)
def test_a_file_as_windows_saves_it_reads_the_same(saved, tmp_path):
    (path := tmp_path / "de.po").write_bytes(saved(HEADER + 'msgid "Pass"\nmsgstr "Weiter – später"\n'))
    assert read_translations(path)["Pass"].forms == ("Weiter – später",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'msgid "{player} passes."\nmsgstr "{spieler} passt."\n', "line 1: the translation has {spieler}"),
        (b'msgid "{player} passes."\nmsgstr "{player.__class__} passt."\n', "{player.__class__}"),
        (b'msgid "{player} passes."\nmsgstr "{player passt."\n', "line 1"),
        ('msgid "Pass"\nmsgstr "später"\n'.encode("latin-1"), "UTF-8"),
        (b'msgid "Pass"\nweiter\n', "can't be read as a PO file"),
    ],
)
def test_a_broken_file_is_refused_by_name(content, cause, tmp_path):
    (path := tmp_path / "de.po").write_bytes(content)
    with pytest.raises(BadCatalogue, match=f"de.po.*{re.escape(cause)}"):
        read_translations(path)


def test_an_operator_adds_a_language_without_touching_code(tmp_path):
    folder = tmp_path / "translations"
    translate = ["translate", "DE", "--into", str(folder), "--game", "cardtable", "--game", "chinees-poepen"]
    assert CliRunner().invoke(main, translate).exit_code == 0
    for name, english, german in ("cardtable", "hand", "Blatt"), ("chinees-poepen", "Bid {number}", "{number} ansagen"):
        path = folder / name / "de.po"
        entry = f'msgid "{english}"\nmsgstr "'
        path.write_text(path.read_text(encoding="utf-8").replace(entry, entry + german), encoding="utf-8")
    assert CliRunner().invoke(main, translate).exit_code == 0

    with Node(tmp_path, "--translations", str(folder)) as node:
        ada = Player(node.url)
        table = ada.create(game="chinees-poepen", seats=3, bots=2)
        view = ada.ok("GET", at(table) + "?texts=true", headers={"Accept-Language": "de-AT, nl;q=0.5"})
    assert [move["label"] for move in view["legalMoves"]] == ["0 ansagen", "1 ansagen"]
    assert [zone["label"] for zone in view["zones"]][:2] == ["Stock", "Blatt"]
