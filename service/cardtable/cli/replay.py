"""`cardtable replay`: tell a saved record move by move, offline."""

from collections.abc import Iterator
from typing import BinaryIO

import click
from google.protobuf.timestamp_pb2 import Timestamp
from rich.console import Console
from rich.text import Text

from cardtable.cli import language, words
from cardtable.cli.play import board, narration
from cardtable.cli.play.text import Names, line, with_suits
from cardtable.cli.verify import verified
from cardtable.engine import Game
from cardtable.texts import Wording, Words
from cardtable.v1.records_pb2 import Record
from cardtable.views.game_texts import described
from cardtable.views.retelling import Retelling

_MARGIN = len("1234  12:00:00  ")


@click.command("replay")
@click.argument("record_file", metavar="RECORD.json", type=click.File("rb"))
@click.option("--seat", type=click.IntRange(0), help="Show only what this seat saw. Default: all hands open.")
@click.option("--at", "last", metavar="MOVE", type=click.IntRange(0), help="Stop after this move; 0 is the deal.")
@language.flag
@language.translations
def command(record_file: BinaryIO, seat: int | None, last: int | None, **given: str) -> None:
    """Tell a saved game with its times, and show the table at each deal and where the telling stops."""
    record, verdict = verified(record_file)
    if seat is not None and seat >= len(record.seats):
        raise click.BadParameter(f"this record has the seats 0 to {len(record.seats) - 1}.", param_hint="--seat")
    if last is not None and last > len(record.moves):
        raise click.BadParameter(f"this record has {len(record.moves)} moves.", param_hint="--at")
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    story = _Story(type(verdict.game), record, seat, language.wording_for(given["language"]), console.width)
    for row in story.rows(len(record.moves) if last is None else last):
        console.print(row)


class _Story:
    def __init__(self, rules: type[Game], record: Record, seat: int | None, wording: Wording, width: int) -> None:
        self._record = record
        self._wording = wording
        self._width = width
        self._game = described(rules, wording.language)
        self._retelling = Retelling(rules, record, seat, wording.language)
        self._day = _day(record.start_time)

    def rows(self, last: int) -> Iterator[Text]:
        record, retelling, shown_round = self._record, self._retelling, 0
        if record.HasField("start_time"):
            yield self._say(words.BEGAN(time=_moment(record.start_time)))
        yield from self._told(Text())
        while retelling.moves_made < last:
            if retelling.game.round != shown_round:
                shown_round = retelling.game.round
                yield from self._table()
                yield Text()
            yield from self._substitutions()
            yield from self._move()
        yield from self._substitutions()
        yield from self._table()
        names = self._names()
        yield from narration.outcome(names) if retelling.is_over else [with_suits(names.view.headline)]
        if retelling.is_over and record.HasField("end_time"):
            yield self._say(words.ENDED(time=_moment(record.end_time)))

    def _move(self) -> Iterator[Text]:
        index, time = self._retelling.moves_made, ""
        move = self._record.moves[index]
        if move.HasField("time"):
            time = f"{move.time.ToDatetime():%H:%M:%S}"
            if _day(move.time) != self._day:
                self._day = _day(move.time)
                yield Text(self._day, "dim")
        self._retelling.step()
        rows = self._told(Text(f"{index + 1:4}  {time}", "dim"))
        if move.by_bot and self._retelling.holder(move.seat, index).player_id:
            rows[0] = Text.assemble(rows[0], " ", self._say(words.BY_A_BOT))
        yield from rows

    def _told(self, lead: Text) -> list[Text]:
        sentences = list(narration.tell(self._retelling.events())) or [Text()] * bool(lead)
        if lead and sentences[0].plain.startswith("  "):  # some moves are told only by what comes of them
            sentences[0] = sentences[0][2:]
        lead.pad_right(_MARGIN - len(lead))
        return [Text.assemble(" " * _MARGIN if number else lead, each) for number, each in enumerate(sentences)]

    def _substitutions(self) -> Iterator[Text]:
        index, name = self._retelling.moves_made, self._retelling.name
        for seat in sorted({old.seat for old in self._record.replaced if old.until_move == index}):
            yield self._say(words.SUBSTITUTED(new=name(seat, index), old=name(seat, index - 1)))

    def _table(self) -> list[Text]:
        return [Text(), *board.draw(self._names(), self._width)]

    def _names(self) -> Names:
        return Names(self._retelling.view(), self._game, self._wording)

    def _say(self, said: Words) -> Text:
        return line(self._wording.say(said), "dim")


def _day(time: Timestamp) -> str:
    return time.ToDatetime().date().isoformat()


def _moment(time: Timestamp) -> str:
    return f"{_day(time)} {time.ToDatetime():%H:%M:%S} UTC"
