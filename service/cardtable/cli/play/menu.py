"""The numbered list of moves, and the reading of a move that the player types."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress

from rich.text import Text

from cardtable.cli import words
from cardtable.cli.play.text import join, line, with_suits
from cardtable.client import card_name
from cardtable.engine.moves import NotAMove, parse_move
from cardtable.texts import Refusal, Wording, Words
from cardtable.v1.games_pb2 import Game
from cardtable.v1.views_pb2 import LegalMove, View

_VERB_AND_NUMBER = re.compile(r"(\S+) (\d+)")
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "cdhs")


def plainly(typed: str) -> str:
    """Without what people leave out or add as they type: capitals, spacing, and most punctuation."""
    letters = unicodedata.normalize("NFKC", typed).casefold().replace("ё", "е").translate(_SUIT_LETTERS)
    return " ".join(re.findall(r"[\w-]+", letters))


class Menu:
    def __init__(self, game: Game, wording: Wording) -> None:
        self._wording = wording
        self._verbs = {_first_word(form) for form in game.moves}
        self._codes = {plainly(each.label): card_name(each.card, game) for each in game.cards}
        self._moves: list[LegalMove] = []
        self._fouls: list[LegalMove] = []
        self._numbers: dict[str, int] = {}

    def offer(self, view: View, *, keep_numbers: bool) -> None:
        """While the player may be choosing, a number must not come to mean another move."""
        self._moves, self._fouls = list(view.legal_moves), list(view.fouls)
        if not keep_numbers:
            self._numbers = _own_numbers(self._moves)
        for move in self._moves:
            self._numbers.setdefault(move.text, max(self._numbers.values(), default=0) + 1)

    def entries(self) -> list[Text]:
        """Moves that share a label are told apart by their text."""
        labels, entries = Counter(move.label for move in self._moves), []
        for move in sorted(self._moves, key=lambda move: self._numbers[move.text]):
            remark = self._wording.say(_other_choices(move)) or (f"({move.text})" if labels[move.label] > 1 else "")
            number = Text(f"{self._numbers[move.text]})", "yellow")
            entries.append(join([number, with_suits(move.label), line(remark, "dim")]))
        return entries

    def claims(self, typed: str) -> bool:
        """Whether a line is a move, though the terminal may have a command of that name."""
        return _first_word(typed) in self._verbs or bool(self._labelled(typed))

    def read(self, typed: str) -> str | None:
        """The move that a line means, or None for a number that is not on the menu. The server judges the rest."""
        if number := re.fullmatch(r"([0-9]{1,9})[.)]?", typed):
            return next((text for text, own in self._numbers.items() if own == int(number[1])), None)
        return self._labelled(typed) or self._with_verb(self._in_codes(typed))

    def _labelled(self, typed: str) -> str | None:
        moves = [move.text for move in (*self._moves, *self._fouls) if plainly(move.label) == plainly(typed)]
        return moves[0] if len(moves) == 1 else None

    def _in_codes(self, typed: str) -> str:
        """Cards and the verb may be typed as the screen has them: `speel V♥` means `play QH`."""
        first, *rest = [self._code_of(word) for word in typed.split()]
        verbs = {_first_word(move.text) for move in self._moves if _first_word(move.label) == plainly(first)}
        return " ".join([verbs.pop() if len(verbs) == 1 and plainly(first) not in self._verbs else first, *rest])

    def _code_of(self, word: str) -> str:
        """A number stays one, though a piece may be called by it."""
        return word if word.isdecimal() or plainly(word) in self._verbs else self._codes.get(plainly(word), word)

    def _with_verb(self, typed: str) -> str:
        """`7h` means `play 7h`, and `hearts` means `trump hearts`."""
        verbs = (_first_word(move.text) for move in self._moves if " " in move.text and not move.optional)
        verb = next(verbs, "play")
        for opening in (typed, typed.partition(" ")[0]):
            with suppress(NotAMove, Refusal):
                meant = parse_move(f"{verb} {opening}")
                if (meant.cards or meant.suit) and not meant.words:
                    return f"{verb} {typed}"
        return typed


def _first_word(text: str) -> str:
    return plainly(text).partition(" ")[0]


def _other_choices(move: LegalMove) -> Words:
    """A range's number on the menu makes its first choice, so the entry also tells how to type another."""
    verb, step = _first_word(move.text), move.number_range.step
    if move.HasField("card_choice"):
        return words.ANY_CARDS(verb=verb, count=move.card_choice.count)
    return (words.ANY_STEP if step > 1 else words.ANY_NUMBER)(verb=verb, step=step) if step else ""


def _own_numbers(moves: list[LegalMove]) -> dict[str, int]:
    """Where the choice is a number that its label shows, as for a bid, that is its number on the menu too."""
    if any(move.HasField("number_range") for move in moves):  # the next numbers would stand for other verbs
        return {}
    found = [(match, move) for move in moves if not move.optional and (match := _VERB_AND_NUMBER.fullmatch(move.text))]
    shown = all(match[2] in plainly(move.label).split() for match, move in found)
    one_verb = len({match[1] for match, _ in found}) == 1
    return {match[0]: int(match[2]) for match, _ in found} if shown and one_verb else {}
