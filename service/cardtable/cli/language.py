"""`--language` and `--translations`, for the commands that speak to players."""

import os
import re
from pathlib import Path

import click

from cardtable.cli import words
from cardtable.texts import Wording, pick_language
from cardtable.texts.catalogue import BadCatalogue, add_translations

_LOCALE = re.compile(r"([a-z]{2,3}(?:[-_][a-z0-9]{2,8})*)(?:[.@].*)?", re.IGNORECASE | re.ASCII)
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order


def wording_for(wishes: str) -> Wording:
    """The terminal's own words. A server may know more languages, so it gets the wishes as they are."""
    return Wording(pick_language(wishes), (words.CATALOGUE,))


def _wishes(context: click.Context, parameter: click.Parameter, given: str | None) -> str:
    """The flag's or the locale's languages, as Accept-Language."""
    setting = given or next(filter(None, map(os.environ.get, _VARIABLES)), "")
    tags = [found[1].replace("_", "-") for each in setting.split(":") if (found := _LOCALE.fullmatch(each.strip()))]
    if given and not tags:
        raise click.BadParameter(f"{given!r} is not a language's code, such as en, nl or ru.")
    return ",".join(tags)


def _add(context: click.Context, parameter: click.Parameter, folder: Path | None) -> None:
    try:
        if folder:
            add_translations(folder)
    except BadCatalogue as error:
        raise click.ClickException(str(error)) from None


flag = click.option("--language", metavar="CODE", callback=_wishes, help="en, nl or ru. Default: your locale's.")
translations = click.option(
    "--translations",
    type=click.Path(file_okay=False, exists=True, path_type=Path),
    callback=_add,
    expose_value=False,
    help="A folder of PO files with more languages, as `cardtable translate` writes it.",
)
