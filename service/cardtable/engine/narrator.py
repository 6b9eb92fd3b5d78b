"""The base class of a game's texts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from cardtable.engine.cards import Card
from cardtable.engine.events import RoundScored
from cardtable.engine.moves import Move
from cardtable.engine.telling import Badge, Look, MoveText, Player, Step, Transfer
from cardtable.texts import Text, Words

if TYPE_CHECKING:
    from cardtable.engine.game import Game

G = TypeVar("G", bound="Game")

YOUR_TURN = Text("It is your turn.")
HIGHEST_SCORE, LOWEST_SCORE = Text("The highest score decides."), Text("The lowest score decides.")
_ROUND_OVER = Text("Round {round} is over: {changes}.")
_NO_CHANGE = Text("Round {round} is over, and the scores stay as they were.")
_CHANGE = Text("{player} {points:+}")
_SHOWS, _SEEN = Text("{player} shows {cards}."), Text("Turned up: {cards}.")


class Narrator(Generic[G]):
    """A game's words. Tables and texts are in English, and `locale/LANGUAGE.po` beside the module translates them.

    A subclass's tables add to those that it inherits. What a method says must rest on nothing that its viewer can't
    see; the conformance suite checks that, as it does for `why_not`.
    """

    languages: ClassVar[Sequence[str]] = ("en",)
    """The conformance suite fails a game that lacks a text in one of these."""
    how_to_play: ClassVar[Sequence[str]] = ()
    """The usual rules, in a few short paragraphs."""
    ranks: ClassVar[str] = ""
    """Lowest first. Without it, a trick game's `order`, or the ace high."""
    look: ClassVar[Look] = Look()
    moves: ClassVar[Mapping[str, MoveText]] = {
        "play CARDS": MoveText("Play {cards}", "{player} plays {cards}."),
        "pass": MoveText("Pass", "{player} passes.", cry="Pass"),
    }
    """By form: the verb, `CARDS`, `SUIT` and `NUMBER` where the move has them, and its words, or `WORD` for each.

    A move whose parts are hidden from a viewer has the form of what is left, such as a bare `give`.
    """
    zones: ClassVar[Mapping[str, str]] = {"stock": "stock", "hand": "hand", "discard": "discard pile"}
    """By name, as they stand in a sentence. `column-NUMBER` and `home-SUIT` stand for all such, with that value."""
    options: ClassVar[Mapping[str, str]] = {}
    """By name, in a group too, and each choice by `name.CHOICE`."""
    presets: ClassVar[Mapping[str, str]] = {}
    notes: ClassVar[Mapping[str, str]] = {}
    """A sentence for each note that `finish` may be given."""
    cards: ClassVar[Mapping[str, str]] = {"JOKER": "joker"}
    """Those that are no rank of a suit, by their names in moves."""
    secrets: ClassVar[Mapping[str, str]] = {}

    def question(self, game: G, seat: int) -> Words:
        """What is asked of a seat that play waits for."""
        return YOUR_TURN

    def missing(self, game: G, seat: int) -> Move | None:
        """A move that this seat will look for in vain. The headline then gives the rules' own refusal of it."""
        return None

    def situation(self, game: G, seat: int) -> str:
        """Picks a label from a move's `when`, where one move means different things."""
        return ""

    def badges(self, game: G) -> Iterable[Badge]:
        """What to keep in sight during play."""
        return ()

    def ending(self, game: G) -> Words | None:
        """Why the game ended so, and who lost if it has a loser. It follows the sentence that names the winners."""
        return None

    def tell_move(self, step: Step) -> Words | None:
        """A sentence for the step's move, in place of the one in `moves`."""
        return None

    def tell_transfer(self, transfer: Transfer, step: Step) -> Words | None:
        """A sentence for cards that moved, where neither the move nor a fact says enough."""
        return None

    def tell_shown(self, seat: int | None, cards: Sequence[Card]) -> Words | None:
        """A sentence for cards that the viewer gets to see where they lie: with a seat, or in the middle."""
        return _SEEN(cards=cards) if seat is None else _SHOWS(player=Player(seat), cards=cards)

    def tell_round(self, line: RoundScored) -> Words:
        """A line of the score sheet. Facts that the rules declare before it say why."""
        changes = [_CHANGE(player=Player(seat), points=points) for seat, points in enumerate(line.points) if points]
        return (_ROUND_OVER if changes else _NO_CHANGE)(round=line.round, changes=changes)
