"""Refusals in three languages."""

import importlib
import re
from collections import defaultdict
from pathlib import Path

import pytest

from cardtable import texts
from cardtable.engine import Refusal, reasons
from cardtable.games.pesten import Pesten
from cardtable.games.pesten import refusals as no
from cardtable.testing import Example
from cardtable.texts import Reason, pick_language


def declared_reasons():
    """Those of the service's own modules, whatever else the test run has imported."""
    root = Path(texts.__file__).parents[2]
    sources = [path for path in root.rglob("*.py") if "= Reason(" in path.read_text(encoding="utf-8")]
    modules = [importlib.import_module(".".join(path.relative_to(root).with_suffix("").parts)) for path in sources]
    return {value for module in modules for value in vars(module).values() if isinstance(value, Reason)}


def test_a_reason_has_a_name_in_capitals():
    declared = declared_reasons()
    assert {no.MUST_PLAY, reasons.TOO_LATE} <= declared
    assert [reason for reason in declared if not re.fullmatch("[A-Z][A-Z0-9_]+", reason.name)] == []


def test_one_reason_has_one_status():
    kinds = defaultdict(set)
    for reason in declared_reasons():
        kinds[reason.name].add(reason.kind)
    assert {name: found for name, found in kinds.items() if len(found) > 1} == {}


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"), ("nl", "nl"), ("NL-be", "nl"), ("ru-RU,ru;q=0.9,en;q=0.8", "ru"), ("de, nl;q=0.5, en;q=0.4", "nl"),
        ("en;q=0.1, ru", "ru"), ("nl;q=0", "en"), ("rue", "en"), ("*", "en"), ("ru_RU.UTF-8", "ru"), (";;q=,x", "en"),
    ],
)  # fmt: skip
def test_the_language_follows_accept_language(header, language):
    assert pick_language(header) == language


def test_the_message_is_translated_and_the_metadata_is_not():
    with pytest.raises(Refusal) as refused:
        Example(Pesten, "KD 9H", "6H KH", stock="5H").game.play(0, "play KD")
    error = refused.value.to_error("nl")
    assert (error.code, error.status, error.reason) == (400, "FAILED_PRECONDITION", "CARD_DOES_NOT_FIT")
    assert error.message.startswith("H♦ past niet op 5♥.")
    assert dict(error.metadata) == {"card": "KD", "top": "5H", "suit": "hearts", "penalty": "0"}


def test_a_plug_in_with_no_catalogue_translates_its_reason_in_place():
    reason = Reason("NO_NINES", en="No nines.", nl="Geen negens.")
    assert [reason().message(language) for language in ("en", "nl", "ru")] == ["No nines.", "Geen negens.", "No nines."]


@pytest.mark.parametrize(
    ("sent", "quoted"),
    [("{card}", "{card}"), ("\ud800", "?"), ("x" * 9999, "x" * 300 + "…")],
    ids=["braces", "surrogate", "long"],
)
def test_a_callers_text_is_quoted_as_text_and_not_at_any_length(sent, quoted):
    assert reasons.UNKNOWN_CARD(card=sent).to_error().message.startswith(f"“{quoted}” is not a card.")
