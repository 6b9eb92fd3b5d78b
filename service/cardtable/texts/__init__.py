"""Texts for people, their translations, and refusals. Every layer speaks in these. Games keep their own words."""

from cardtable.texts.catalogue import Catalogue, languages, pick_language
from cardtable.texts.refusal import Kind, Reason, Refusal, all_reasons
from cardtable.texts.text import Phrase, Text, Words
from cardtable.texts.wording import Wording

__all__ = [
    "Catalogue", "Kind", "Phrase", "Reason", "Refusal", "Text", "Wording", "Words",
    "all_reasons", "languages", "pick_language",
]  # fmt: skip
