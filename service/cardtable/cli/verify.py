"""`cardtable verify`: replay a record offline."""

import json
from collections import Counter
from typing import BinaryIO

import click
from google.protobuf import json_format

from cardtable.engine import Game
from cardtable.games.registry import find_game
from cardtable.records.replay import BadRecord, OtherRules
from cardtable.records.verification import NOTHING_KEPT, Kept, Verdict, listed, verify
from cardtable.texts import Refusal
from cardtable.v1.records_pb2 import Record

# The largest record that a server gives out has about 400,000 moves. These leave room for its JSON to be indented.
MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_VALUES = 2_000_000


@click.command("verify")
@click.argument("record_file", metavar="RECORD.json", type=click.File("rb"))
@click.option("--commitment", help="The commitment that your first view showed.")
@click.option("--entropy", multiple=True, help="Entropy that you gave. Repeat it for each piece, in order.")
@click.option("--digest", help="The digest that your finished view showed.")
def command(record_file: BinaryIO, commitment: str | None, entropy: tuple[str, ...], digest: str | None) -> None:
    """Replay a record, and say what was and was not checked. Exit 0 only if all that was checked holds."""
    record, verdict = verified(record_file, Kept(commitment, entropy, digest))
    extent = ", as far as it was checked" if verdict.unchecked else ""
    outline = f"{verdict.game.id}, {len(record.moves)} moves, won by {listed(record.result.winners)}"
    click.echo(f"The record holds{extent}: {outline}.")
    for heading, lines in (
        ("Checked", verdict.checked),
        ("Not checked", verdict.unchecked),
        ("Compare with what you saw", verdict.claims),
    ):
        if lines:
            click.echo("\n  - ".join([f"{heading}:", *lines]))


def verified(record_file: BinaryIO, kept: Kept = NOTHING_KEPT) -> tuple[Record, Verdict]:
    try:
        record = read_record(record_file.read(MAX_FILE_BYTES + 1))
        return record, verify(_rules_of(record), record, kept)
    except (BadRecord, Refusal) as error:
        line = "".join(letter if letter.isprintable() else " " for letter in str(error))
        what = "is of other rules, so it can't be checked here" if isinstance(error, OtherRules) else "does not hold"
        raise click.ClickException(f"The record {what}. {line}") from None


def _rules_of(record: Record) -> type[Game]:
    try:
        return find_game(record.game)
    except Refusal as refusal:
        raise OtherRules(str(refusal)) from None


def read_record(data: bytes) -> Record:
    if len(data) > MAX_FILE_BYTES or sum(map(data.count, b",[{")) > MAX_VALUES:
        raise BadRecord(f"It is too large. The limits are {MAX_FILE_BYTES >> 20} MiB and {MAX_VALUES:,} values.")
    try:
        fields = json.loads(data, object_pairs_hook=_without_repeats)
        if not isinstance(fields, dict):
            raise ValueError("a record is a JSON object")
        record = json_format.ParseDict(fields, Record())
        # ParseDict takes both `displayName` and `display_name`, and keeps whichever comes last.
        backwards = json.loads(data, object_pairs_hook=lambda pairs: dict(reversed(pairs)))
        if json_format.ParseDict(backwards, Record()) != record:
            raise ValueError("a field is given twice, in two spellings")
        return record
    except Exception as error:  # ParseDict lets errors of many types through
        raise BadRecord(f"It can't be read: {(str(error) or repr(error)).splitlines()[0][:300]}") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """With a field given twice, we could verify one value while another program shows the other."""
    if repeated := [name for name, count in Counter(name for name, _ in pairs).items() if count > 1]:
        raise ValueError(f"the field {repeated[0]} is given twice")
    return dict(pairs)
