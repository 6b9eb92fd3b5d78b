"""Words and cards for the screen. Whatever comes from outside passes through `safe`, and is never read as markup."""

import re
import unicodedata
from collections.abc import Iterable

from rich.text import Text

from cardtable.client import card_name
from cardtable.texts import Wording, Words
from cardtable.v1.games_pb2 import Game
from cardtable.v1.views_pb2 import View

_RED_CARD, _BLACK_CARD = re.compile(r"\w*[♦♥]"), re.compile(r"\w*[♣♠]")
_UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")  # escapes, line breaks, and marks that turn the rest of a line around
_JOINERS = "\u200c\u200d"  # part of Persian names and of emoji


def safe(text: str) -> str:
    return "".join(" " if unicodedata.category(c) in _UNSAFE and c not in _JOINERS else c for c in text)


def line(text: str, style: str = "") -> Text:
    return Text(safe(text), style=style)


def join(parts: Iterable[Text], separator: str = " ") -> Text:
    return Text(separator).join(part for part in parts if part)


def with_suits(words: str, style: str = "") -> Text:
    """The server's words, with the cards in them coloured. Black suits take the terminal's own colour."""
    text = line(words, style)
    text.highlight_regex(_RED_CARD, "bold red")
    text.highlight_regex(_BLACK_CARD, "bold")
    return text


class Names:
    """What to call the seats and cards of one view, and the terminal's own words in the player's language."""

    def __init__(self, view: View, game: Game, wording: Wording) -> None:
        self.view = view
        self.game = game
        self.wording = wording
        self.me = view.seat if view.HasField("seat") else None
        self._cards: dict[int, str] = {each.card: each.label for each in game.cards}

    def say(self, words: Words, style: str = "") -> Text:
        return line(self.wording.say(words), style)

    def seat(self, number: int) -> Text:
        return line(self.view.seats[number].display_name, "bold green" if number == self.me else "cyan")

    def card(self, card: int) -> Text:
        text = with_suits(self._cards.get(card) or card_name(card, self.game))
        return text if text.spans else line(text.plain, "bold magenta")

    def cards(self, cards: Iterable[int]) -> Text:
        return join(map(self.card, cards))
