"""Writing PO files for translators."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import write_po

from cardtable.texts.catalogue import COMMON, BadCatalogue, Catalogue, read_messages, read_translations
from cardtable.texts.text import Text, parts_of


class _Catalog(Catalog):
    """Without dates and addresses, so that a file changes only when its texts do."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [each for each in super().mime_headers if each[0] in ("Language", "Plural-Forms", "Content-Type")]


def needs_translation(text: Text) -> bool:
    """False for one that is only placeholders and signs."""
    return any(letter.isalpha() for words, _, _ in parts_of(text.en) for letter in words)


def write_catalogue(path: Path, catalogue: Catalogue, texts: Iterable[Text]) -> int:
    """Write these texts with the translations that the file has, or that we ship. Returns how many have none."""
    language = path.stem
    try:
        messages = _Catalog(Locale.parse(language), header_comment=f"# The texts of {catalogue.name}.", fuzzy=False)
    except (UnknownLocaleError, ValueError):
        raise BadCatalogue(f"{language!r} is not a language's code, such as de or pt_BR.") from None
    sources = [each for each in (catalogue.folder / path.name, path) if each.is_file()]
    known = {_english(message.id): message for source in sources for message in read_messages(source) if message.id}
    for text in {text.en: text for text in texts if needs_translation(text)}.values():
        old = known.get(text.en)
        fits = old is not None and old.pluralizable == bool(text.plural)
        empty = ("",) * messages.num_plurals if text.plural else text.translations.get(language, "")
        new = messages.add((text.en, text.plural) if text.plural else text.en, old.string if old and fits else empty)
        new.flags, new.user_comments = ({"fuzzy"} & old.flags, old.user_comments) if old and fits else (set(), [])
    for shared in COMMON.files(language) if catalogue != COMMON else ():  # a game may reword a common text
        for english in read_translations(shared).keys() & known.keys():
            if english not in messages:
                messages.add(known[english].id, known[english].string).flags = set()
    written = BytesIO()
    write_po(written, messages, width=120, no_location=True, sort_output=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(written.getvalue().rstrip() + b"\n")
    return sum(message.fuzzy or not (message.string and all(message.string)) for message in messages if message.id)


def _english(message_id: str | list[str] | tuple[str, ...]) -> str:
    return message_id if isinstance(message_id, str) else message_id[0]
