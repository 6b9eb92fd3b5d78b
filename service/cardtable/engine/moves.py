"""A move, and its one line of text: a verb, then cards, a suit, a number and words, each if there is one."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardtable.engine.cards import BY_NAME, Card, Suit
from cardtable.engine.mistakes import RuleError
from cardtable.engine.reasons import UNKNOWN_CARD


class Move(NamedTuple):
    """`Move("play", (card,))`, `Move("bid", number=2)`, `Move("trump", suit=Suit.HEARTS)`, `Move("pass")`."""

    verb: str
    cards: tuple[Card, ...] = ()
    suit: Suit = Suit.NONE
    number: int | None = None
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        number = () if self.number is None else (self.number,)
        return " ".join(map(str, (self.verb, *self.cards, *([self.suit] if self.suit else ()), *number, *self.words)))

    @property
    def card(self) -> Card:
        try:
            return self.cards[0]
        except IndexError:
            raise RuleError(f"`{self.verb}` has no cards, so look at a move's verb before its `card`") from None

    @property
    def form(self) -> tuple[str, int, bool, bool, int]:
        """Its verb and which parts it has. Two cards or more count as two, so that sets of any size have one form."""
        return self.verb, min(len(self.cards), 2), bool(self.suit), self.number is not None, len(self.words)


class NotAMove(ValueError):
    """The text does not follow the grammar of moves."""


_TYPED_SUITS = {
    Suit.CLUBS: "clubs club c klaveren трефы",
    Suit.DIAMONDS: "diamonds diamond d ruiten бубны",
    Suit.HEARTS: "hearts heart h harten черви червы",
    Suit.SPADES: "spades spade s schoppen пики",
}
_SUIT_WORDS = {word: suit for suit, words in _TYPED_SUITS.items() for word in words.split()}
_RANK_WORDS = {"10": "t", "jack": "j", "queen": "q", "king": "k", "ace": "a"}
_SUIT_SIGNS = str.maketrans("♣♧♦♢♥♡♠♤‐‑‒–—−_,;+", "ccddhhss-------   ", "\ufe0e\ufe0f\ufeff\u200b\"'“”‘’")
_CYRILLIC = str.maketrans("аскнеорхувд", "ackheopxyjq")  # look-alikes, в(алет) and д(ама). Т is ambiguous
_PART_CYRILLIC = re.compile(r"(?<!\S)(?:(?=\S*[а-я])\S*[a-z0-9♣♧♦♢♥♡♠♤]\S*|[аквд][сн](?!\S))")
_RANK = r"(10|[2-9tjqka]|jack|queen|king|ace)"
_SIGN_FIRST = re.compile(rf"(?<!\S)([♣♧♦♢♥♡♠♤])\ufe0f?{_RANK}(?!\w)")
_SPELT_OUT = re.compile(rf"(?<!\S){_RANK}(?: of)? ?(clubs?|diamonds?|hearts?|spades?|[cdhs])(?!\S)")
_ARTICLE = re.compile(r"^(\S+)(?: a)? card$")
_FILLER = re.compile(r" (?:(?:to|on)(?!\S)|(?:the|and)(?= ))")
_LOOKS_LIKE_A_CARD = re.compile(r"\d+[^\W\d]+|[^\W\d][cdhs]|[tjqka]\w")
NUMBERS = range(-(2**31), 2**31)
"""The numbers that a move can hold, as its `Action` does."""


def parse_move(
    text: str,
    custom_cards: Sequence[Card] = (),
    spellings: Mapping[str, str] | None = None,
    forms: Collection[Move] = (),
) -> Move:
    """Read a move as people type it: in any case, with any spacing, and with `10h`, `10♥` or `TH` for a card.

    Text is read both word for word and as a phrase, and the reading that is most like the game's `forms` wins. That
    tells `bid 7 hearts`, a number and a suit, from `discard 7 hearts`, a card.
    """
    line = _spelt(text, spellings)
    readings = []
    for reading in (line, _as_a_phrase(line)) if forms else (_as_a_phrase(line),):
        with suppress(NotAMove):
            readings.append(_word_for_word(reading, custom_cards))
    if not readings:
        raise NotAMove
    known_forms, known_words = {form.form for form in forms}, {word for form in forms for word in form.words}
    move = min(readings, key=lambda each: (each.form not in known_forms, len(set(each.words) - known_words)))
    if move.form not in known_forms and any(form.cards and form.verb == move.verb for form in forms):
        for word in filter(_LOOKS_LIKE_A_CARD.fullmatch, move.words):
            raise UNKNOWN_CARD(card=word.upper())
    return move


def parse_form(text: str, custom_cards: Sequence[Card] = (), spellings: Mapping[str, str] | None = None) -> Move:
    """Read one of a game's `forms`, which are written word for word."""
    return _word_for_word(_spelt(text, spellings), custom_cards)


def parse_cards(text: str, custom_cards: Sequence[Card] = ()) -> list[Card]:
    """Read a list of cards, such as `7H 10♠, joker`."""
    cards = []
    for token in _join_cards(_tidy(text)).split():
        card = _card(token, custom_cards)
        if card is None:
            raise UNKNOWN_CARD(card=token.upper())
        cards.append(card)
    return cards


def _spelt(text: str, spellings: Mapping[str, str] | None) -> str:
    line = _tidy(text).rstrip(".! ")
    for pattern, replacement in (spellings or {}).items():
        line = re.sub(pattern, replacement, line)
    return line


def _word_for_word(line: str, custom_cards: Sequence[Card]) -> Move:
    if not line.strip():
        raise NotAMove
    verb, *tokens = line.split()
    cards, suits, numbers, words = [], [], [], []
    for token in tokens:
        if card := _card(token, custom_cards):
            cards.append(card)
        elif token in _SUIT_WORDS:
            suits.append(_SUIT_WORDS[token])
        elif re.fullmatch(r"-?[0-9]{1,10}", token) and int(token) in NUMBERS:
            numbers.append(int(token))
        else:
            words.append(token)
    if len(suits) > 1 or len(numbers) > 1:
        raise NotAMove
    return Move(verb, tuple(cards), suits[0] if suits else Suit.NONE, numbers[0] if numbers else None, tuple(words))


def _as_a_phrase(line: str) -> str:
    """`move the 7 of hearts to column-3` becomes `move 7h column-3`, and `draw a card` becomes `draw`."""
    return _FILLER.sub("", _join_cards(_ARTICLE.sub(r"\1", line)))


def _tidy(text: str) -> str:
    line = unicodedata.normalize("NFKC", text).lower()
    if not line.isascii():
        line = _PART_CYRILLIC.sub(lambda word: word[0].translate(_CYRILLIC), line)
    line = _SIGN_FIRST.sub(r"\2\1", line)
    return " ".join(line.translate(_SUIT_SIGNS).split())


def _join_cards(line: str) -> str:
    return _SPELT_OUT.sub(lambda found: _RANK_WORDS.get(found[1], found[1]) + found[2][0], line)


def _card(token: str, custom_cards: Sequence[Card]) -> Card | None:
    name = re.sub(r"^10(?=.$)", "T", token.upper().removeprefix("CARD-"))
    return next((card for card in custom_cards if card.name.replace("_", "-") == name), BY_NAME.get(name))
