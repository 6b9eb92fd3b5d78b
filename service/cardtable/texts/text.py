"""A text for people. It is declared in English, and catalogues translate it."""

from collections.abc import Iterator, Mapping
from functools import cache
from string import Formatter
from types import ModuleType
from typing import Any, NamedTuple


class Text:
    """`Text("{player} passes.")`, or with a plural `Text("{count} card", "{count} cards")`.

    Declare it at the top level of a module, where `cardtable translate` finds it, and call it with its values.
    `by` names the value that picks the plural form.
    """

    def __init__(self, en: str, plural: str = "", *, by: str = "count") -> None:
        self.en = en
        self.plural = plural
        self.by = by
        self.translations: Mapping[str, str] = {}
        """By language, for a text that no catalogue has."""

    def __call__(self, **values: object) -> "Phrase":
        return Phrase(self, values)

    def __repr__(self) -> str:
        return repr(self.en)


class Declaration:
    """Has texts among its attributes, where `declared_in` finds them."""


class Phrase(NamedTuple):
    """A text with its values, not yet in any language."""

    text: Text
    values: Mapping[str, Any]


Words = Phrase | Text | str
"""Something to say: a phrase, a text that has no values, or a person's own words, which stay as they are."""


@cache
def parts_of(template: str) -> list[tuple[str, str | None, str]]:
    """Each stretch of plain words, with the name and the hint of the placeholder that follows it, if one does."""
    return [(words, name, hint or "") for words, name, hint, _ in Formatter().parse(template)]


def placeholders(*templates: str) -> set[str]:
    return {name for template in templates for _, name, _ in parts_of(template) if name is not None}


def declared_in(holder: object, depth: int = 4) -> Iterator[object]:
    """A module's top-level values, and what is in its tables and tuples, of which some are texts."""
    yield holder
    if isinstance(holder, ModuleType | Declaration):
        holder = {name: value for name, value in vars(holder).items() if not name.startswith("__")}
    if depth and isinstance(holder, dict | list | tuple):
        for item in holder.values() if isinstance(holder, dict) else holder:
            if not isinstance(item, ModuleType):
                yield from declared_in(item, depth - 1)
