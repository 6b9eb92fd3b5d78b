"""`cardtable translate`."""

import re
from pathlib import Path

import click

from cardtable.cli.catalogues import english_texts
from cardtable.texts.catalogue import BadCatalogue
from cardtable.texts.po_files import write_catalogue


@click.command("translate")
@click.argument("language")
@click.option(
    "--into", type=click.Path(file_okay=False, path_type=Path), help="A folder for the servers' --translations."
)
@click.option("--game", "names", multiple=True, help="Only this game's. Without --into, in the game's own folder.")
def command(language: str, into: Path | None, names: tuple[str, ...]) -> None:
    """Write or refresh the PO files of a LANGUAGE, such as de or pt_BR. What is translated already is kept."""
    if not into and not names:
        raise click.UsageError("Give --into FOLDER to add a language to a server, or --game ID for a plug-in's own.")
    language = re.sub(r"[-_](.*)", lambda region: "_" + region[1].upper(), language.lower())
    texts = english_texts()
    known = {catalogue.name: catalogue for catalogue in texts}
    for name in set(names) - known.keys():
        raise click.UsageError(f"There is no game {name!r}. The catalogues are: {', '.join(known)}.")
    for catalogue in map(known.__getitem__, names or known):
        path = (into / catalogue.name if into else catalogue.folder) / f"{language}.po"
        try:
            missing = write_catalogue(path, catalogue, texts[catalogue])
        except (BadCatalogue, OSError) as error:
            raise click.ClickException(str(error)) from None
        click.echo(f"{path}: {missing} to translate")
