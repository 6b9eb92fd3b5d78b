"""The lines that scroll by: the server's sentences, what people say, and how the game ended."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from cardtable.cli import words
from cardtable.cli.play.text import Names, line, with_suits
from cardtable.v1.chat_pb2 import ChatMessage
from cardtable.v1.events_pb2 import Event


def tell(events: Iterable[Event]) -> Iterator[Text]:
    """What comes of a move is indented under it."""
    for event in events:
        if event.sentence:
            indent = "" if event.HasField("move_made") else "  "
            yield with_suits(indent + event.sentence, "bold" if event.HasField("round_scored") else "")


def quote(names: Names, message: ChatMessage) -> Text:
    """It has a mark of its own, so that nobody can pass a message off as a line of the game."""
    said = names.say(words.EMOTES[message.emote], "italic") if message.emote in words.EMOTES else line(message.text)
    return Text.assemble(("» ", "dim"), line(message.display_name, "cyan"), ": ", said)


def outcome(names: Names) -> Iterator[Text]:
    yield with_suits(names.view.headline, "bold")
    for place in names.view.result.ranking:
        yield Text.assemble(f"  {place.rank}. ", names.seat(place.seat), (f"  {place.score}", "yellow"))
