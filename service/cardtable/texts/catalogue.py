"""Translations: gettext PO files, one for each language of each part that has texts."""

import gettext
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.pofile import PoFileError, read_po
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from cardtable.texts.text import placeholders

ENGLISH = "en"
_operators: list[Path] = []


class BadCatalogue(ValueError):
    """A PO file that can't be used. The message names the file and the cause."""


class Translation(NamedTuple):
    forms: tuple[str, ...]
    form_for: Callable[[int], int]
    """Which of the plural forms goes with a number."""


class Catalogue(NamedTuple):
    """The translations of a game, or of another part of the product: `LANGUAGE.po` in a folder."""

    name: str
    folder: Path

    def files(self, language: str) -> list[Path]:
        """An operator's come first, so that they can also reword a language that we ship."""
        paths = (folder / f"{language}.po" for folder in (*(each / self.name for each in _operators), self.folder))
        return [path for path in paths if path.is_file()]


COMMON = Catalogue("cardtable", Path(__file__).with_name("locale"))
"""The texts that belong to no one game. A language is served if this catalogue has it."""


def add_translations(folder: Path) -> None:
    """Use an operator's `CATALOGUE/LANGUAGE.po` files. Call it before anything is put into words."""
    if not any(folder.glob("*/*.po")):
        raise BadCatalogue(f"{folder} has no file such as {COMMON.name}/de.po. `cardtable translate` writes them.")
    _operators.append(folder)
    languages.cache_clear()
    pick_language.cache_clear()
    for path in folder.glob("*/*.po"):
        read_translations(path)
        if path.stem not in languages():
            raise BadCatalogue(f"{path} would never be used, since there is no {COMMON.name}/{path.name} beside it.")


@cache
def languages() -> tuple[str, ...]:
    folders = COMMON.folder, *(each / COMMON.name for each in _operators)
    return tuple(dict.fromkeys([ENGLISH, *(path.stem for folder in folders for path in sorted(folder.glob("*.po")))]))


@lru_cache(256)
def pick_language(accept_language: str) -> str:
    """The best of our languages for an Accept-Language header, or for a locale such as `nl_BE.UTF-8`."""
    known = {language.lower().replace("_", "-"): language for language in languages()}
    wishes = parse_accept_header(accept_language.lower().replace("_", "-"), LanguageAccept)
    tags = (tag.partition(".")[0] for tag, weight in sorted(wishes, key=lambda wish: -wish[1]) if weight)
    return next((known[each] for tag in tags for each in (tag, tag.partition("-")[0]) if each in known), ENGLISH)


def read_messages(path: Path) -> Catalog:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return read_po(file, locale=path.stem, abort_invalid=True)
    except (PoFileError, ValueError, OSError) as error:
        raise BadCatalogue(f"{path} can't be read as a PO file in UTF-8: {error}") from None


@cache
def read_translations(path: Path) -> dict[str, Translation]:
    """By English text. As in gettext, an entry that is unfinished or marked fuzzy does not count."""
    messages, found, line = read_messages(path), {}, 1
    try:
        form_for = gettext.c2py(messages.plural_expr)
        for message in messages:
            english, forms, line = _forms(message.id), _forms(message.string or ""), message.lineno or 1
            if english[0] and all(forms) and not message.fuzzy:
                if unknown := placeholders(*forms) - placeholders(*english):
                    raise ValueError(f"the translation has {{{min(unknown)}}}, which the English text lacks")
                found[english[0]] = Translation(forms, form_for)
    except ValueError as error:
        raise BadCatalogue(f"{path}, line {line}: {error}") from None
    return found


def _forms(text: str | list[str] | tuple[str, ...]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)
