"""Bring the Dutch and Russian PO files in step with the English texts in the code."""

from pathlib import Path

from cardtable.cli.catalogues import english_texts
from cardtable.texts.po_files import write_catalogue

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    for catalogue, texts in english_texts().items():
        for language in ("nl", "ru") if catalogue.folder.is_relative_to(ROOT / "service") else ():
            path = catalogue.folder / f"{language}.po"
            if missing := write_catalogue(path, catalogue, texts):
                print(f"{path.relative_to(ROOT)}: {missing} to translate")


if __name__ == "__main__":
    main()
