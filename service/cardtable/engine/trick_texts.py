"""The texts that the trick games share."""

from typing import TYPE_CHECKING, TypeVar

from cardtable.engine.cards import Suit
from cardtable.engine.narrator import Narrator
from cardtable.engine.telling import Badge, Fact, MoveText
from cardtable.texts import Text, Words

if TYPE_CHECKING:
    from cardtable.engine.tricks import TrickGame

G = TypeVar("G", bound="TrickGame")

TRUMP = Fact("trump", "")
_TRUMP, _NO_TRUMP = Text("Trump: {suit}"), Text("No trump")
_LEAD, _PLAY = Text("You lead. Play a card."), Text("Play a card. The suit led is {suit}.")


def trump_badge(suit: Suit) -> Badge:
    return Badge(_TRUMP(suit=suit) if suit else _NO_TRUMP, suit=suit)


class TrickNarrator(Narrator[G]):
    moves = {
        "play": MoveText("Play my card", "{player} plays a card unseen.", seen="{player} plays {moved} unseen."),
        "trump SUIT": MoveText(_TRUMP, "{player} makes {suit} trump.", cry=_TRUMP),
        "trump none": MoveText(_NO_TRUMP, "{player} chooses no trump.", cry=_NO_TRUMP),
    }
    zones = {"trick": "trick", "taken": "tricks taken"}

    def question(self, game: G, seat: int) -> Words:
        return _PLAY(suit=game.suit_led) if game.suit_led else _LEAD
