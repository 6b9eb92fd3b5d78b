"""Putting texts into one language."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from cardtable.texts.catalogue import COMMON, Catalogue, Translation, read_translations
from cardtable.texts.text import Phrase, Text, Words, parts_of

_LONGEST_VALUE = 300  # a message may quote its caller, but not at any length
CONJUNCTIONS = {"and": Text("{most} and {last}"), "or": Text("{most} or {last}")}


class Wording:
    """One language, looked up in some catalogues, then in the common one, and failing that left in English.

    A placeholder may have hints, as in `{waiting_for:seat and}`: what kind of value it is, and the word that ends a
    list. A subclass gives each kind its name in `name`.
    """

    def __init__(self, language: str, catalogues: tuple[Catalogue, ...] = ()) -> None:
        self.language = language
        self.translations = _merged(language, (*catalogues, COMMON))

    def say(self, words: Words) -> str:
        if isinstance(words, str):
            return words
        text, values = words if isinstance(words, Phrase) else (words, {})
        said = ""
        for plain, name, hint in parts_of(self.template(text, values[text.by] if text.plural else 1)):
            said += plain if name is None else plain + self._fill(values[name], hint, values)
        return said

    def template(self, text: Text, count: int) -> str:
        if found := self.translations.get(text.en):
            return found.forms[min(found.form_for(abs(count)), len(found.forms) - 1)]
        return text.translations.get(self.language) or (text.en if abs(count) == 1 else text.plural)

    def translate(self, english: str) -> str:
        """For plain words with no placeholders, such as a description."""
        return english and self.template(Text(english), 1)

    def name(self, value: Any, kind: str, values: Mapping[str, Any]) -> str:
        """One value of a placeholder. `values` are all those of its text."""
        if type(value) is int and kind == "+":
            return f"{value:+}".replace("-", "−") if value else "0"
        return self.say(value) if isinstance(value, Phrase | Text) else quoted(value)

    def separator(self, items: Sequence[object]) -> str:
        return ", "

    def _fill(self, value: object, hint: str, values: Mapping[str, Any]) -> str:
        if type(value) not in (list, tuple):  # a phrase or a move is a tuple too, but one thing
            return self.name(value, hint.partition(" ")[0], values)
        assert isinstance(value, Sequence)
        names = [self.name(item, hint.partition(" ")[0], values) for item in value]
        conjunction = CONJUNCTIONS.get(hint.rpartition(" ")[2])
        if conjunction and len(names) > 1:
            return self.template(conjunction, 1).format(most=", ".join(names[:-1]), last=names[-1])
        return self.separator(value).join(names)


def quoted(value: object) -> str:
    text = str(value).encode(errors="replace").decode()
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"


@cache
def _merged(language: str, catalogues: tuple[Catalogue, ...]) -> dict[str, Translation]:
    files = [path for catalogue in catalogues for path in catalogue.files(language)]
    return {english: found for path in reversed(files) for english, found in read_translations(path).items()}
