"""What a game declares its texts with, and what its narrator is given to tell of."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from cardtable.engine.cards import Card, Suit
from cardtable.engine.moves import Move
from cardtable.texts import Text, Words
from cardtable.texts.text import Declaration


class Fact(Declaration):
    """Something that the rules announce, for `declare`: its stable name, and its line in the log.

    The sentence may name `player`, `other`, `suit`, `number`, `cards`, `word`, `pile` (the word as a zone) and each of
    the fact's `numbers`. It is empty if the move has said it all. `cry` is what the fact's seat would say aloud.
    """

    def __init__(self, name: str, sentence: Text | str, *, cry: Text | str = "") -> None:
        self.name = name
        self.sentence, self.cry = _text(sentence), _text(cry)


class MoveText(Declaration):
    """The words for one form of move: on its button, and in the log.

    Both may name `cards`, `suit`, `number`, `position` (the number counted from 1), `other` (the number as a seat),
    `pile` (its last word as a zone), and `source` and `target`. The sentence may also name `player`, and `count` for
    the cards that moved. A viewer who saw them is told `seen` instead, if there is one, which names them as `moved`.
    `when` has other labels, by the narrator's `situation`. `cry` is what the player would say aloud.
    """

    def __init__(
        self,
        label: Text | str,
        sentence: Text | str,
        *,
        seen: Text | str = "",
        cry: Text | str = "",
        when: Mapping[str, Text | str] | None = None,
    ) -> None:
        self.label, self.sentence, self.seen, self.cry = _text(label), _text(sentence), _text(seen), _text(cry)
        self.when = {situation: _text(other) for situation, other in (when or {}).items()}


class Badge(NamedTuple):
    """A few words on the table, or on a seat. Everyone sees them."""

    words: Words
    seat: int | None = None
    suit: Suit = Suit.NONE
    urgent: bool = False


class TableShape(IntEnum):
    ROUND = 1
    TABLEAU = 2
    FACING = 3


class Look(NamedTuple):
    """Hints for drawing a game, as `Look` in the schemas describes them."""

    shape: TableShape = TableShape.ROUND
    unseen_zones: Sequence[str] = ()
    sort_by_rank: bool = False
    pieces: bool = False
    coins: bool = False
    no_dealer: bool = False
    emblem: Sequence[Card] = ()


class Player(int):
    """A seat's number, which a text shows as the name of whoever sits there."""


class Place(NamedTuple):
    """A zone, which a text shows as its label."""

    name: str
    seat: int | None = None


class Transfer(NamedTuple):
    """Cards that moved, as one viewer saw it."""

    source: Place
    target: Place
    size: int
    cards: Sequence[Card]
    """Empty if the viewer did not see them."""
    new_round: bool
    """It belongs to the deal of a round, or to what follows on that deal."""


class Step(NamedTuple):
    """What one version of a table brought, as one viewer saw it."""

    seat: int | None
    move: Move | None
    transfers: Sequence[Transfer]
    facts: Sequence[str]


def _text(given: Text | str) -> Text | None:
    return given if isinstance(given, Text) else Text(given) if given else None
