"""What Klaverjassen says to its players. `cardtable translate nl --game klaverjassen` updates `locale/nl.po`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardtable.engine import Badge, Fact, Look, Text, Words, parse_cards
from cardtable.engine.tricks import TrickNarrator, trump_badge

if TYPE_CHECKING:
    from klaverjassen.rules import Klaverjassen

HAS_STUK = Fact("stuk", "The king and queen of trumps fall together: stuk.", cry="Stuk!")
HAS_ROEM = Fact("roem", "{player} gets {number} roem.", cry="{number} roem!")
HAS_PIT = Fact("pit", "{player} and {other} take every trick: a pit, for {number} roem.", cry="Pit!")
COUNTED = Fact(
    "card-points",
    Text(
        "{player} and {other} have {points} card points and {roem} roem, in {tricks} trick.",
        "{player} and {other} have {points} card points and {roem} roem, in {tricks} tricks.",
        by="tricks",
    ),
)
NAT = Fact("nat", "{player} and {other} made trump, and have no more than the others. They are nat, and lose it all.")

NAME_TRUMP = Text("Name the trump suit. With your partner you must then take more points than the other pair.")
ROUND, MAKER = Text("Round {round} of {rounds}"), Text("Made trump")
TAKEN, TAKEN_AND_ROEM = Text("Card points: {points}"), Text("Card points: {points} + {roem} roem")
WON, TIED = Text("The higher score decides: {most} to {least}."), Text("Both pairs end on {most}.")


class KlaverjassenNarrator(TrickNarrator["Klaverjassen"]):
    languages = ("en", "nl")
    how_to_play = (
        "You play with the person opposite you, and everyone gets eight cards. The player on the dealer's left names "
        "trump and leads. The highest trump takes the trick, or else the highest card of the suit led.",
        "From high to low, with their points, the trumps go: jack (20), 9 (14), ace (11), 10 (10), king (4), queen "
        "(3), 8, 7. The other suits go: ace (11), 10 (10), king (4), queen (3), jack (2), 9, 8, 7. The last trick is "
        "worth 10 more, which makes 162.",
        "Follow suit if you can, and otherwise trump. Whenever you play a trump, it must be higher than those in the "
        "trick if you can manage that. By the Amsterdam rules you need not trump your partner's card, and you play a "
        "lower trump on another suit only if you have nothing else.",
        "Roem is a bonus for whoever takes a trick: 20 for a run of three in one suit, 50 for a run of four, and 20 "
        "for stuk, the king and queen of trumps. Four aces, kings, queens or 10s give 100, and four jacks 200. Taking "
        "every trick, a pit, gives 100.",
        "The pair that made trump needs more points than the other, roem included. If it fails it is nat, and all "
        "the points go to the other pair. The higher score wins after sixteen rounds.",
    )
    look = Look(unseen_zones=("stock", "taken"), emblem=parse_cards("AC 9C JC"))
    options = {
        "city": "style of play",
        "city.ROTTERDAM": "Rotterdam",
        "city.AMSTERDAM": "Amsterdam",
        "rounds": "rounds",
    }
    presets = {"amsterdam": "Amsterdam"}

    def question(self, game: "Klaverjassen", seat: int) -> Words:
        return super().question(game, seat) if game.trump else NAME_TRUMP

    def badges(self, game: "Klaverjassen") -> Iterator[Badge]:
        if game.trump:
            yield trump_badge(game.trump)
            yield Badge(MAKER, game.maker)
            for seat in game.seats:
                points, roem = game.card_points[game.team_of(seat)], game.roem_points[game.team_of(seat)]
                yield Badge((TAKEN_AND_ROEM if roem else TAKEN)(points=points, roem=roem), seat)
        yield Badge(ROUND(round=game.round, rounds=game.options.rounds))

    def ending(self, game: "Klaverjassen") -> Words:
        most, least = max(game.scores), min(game.scores)
        return (WON if most > least else TIED)(most=most, least=least)
