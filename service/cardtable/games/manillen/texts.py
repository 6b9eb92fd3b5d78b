"""What Manillen says to its players. `locale/` has the translations."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardtable.engine import HIGHEST_SCORE, Badge, Fact, Look, MoveText, RoundScored, Text, Words, parse_cards
from cardtable.engine.tricks import TrickNarrator, trump_badge
from cardtable.games.manillen.details import Phase

if TYPE_CHECKING:
    from cardtable.games.manillen.rules import Manillen

COUNTS = Text("The round counts {number} time.", "The round counts {number} times.", by="number")
DOUBLED, MULTIPLIED = Fact("doubled", COUNTS), Fact("multiplied", COUNTS)
CARD_POINTS = Fact(
    "card-points",
    Text(
        "{player} and {other} have {points} of the 60 card points, in {tricks} trick.",
        "{player} and {other} have {points} of the 60 card points, in {tricks} tricks.",
        by="tricks",
    ),
)

NAME_TRUMP = Text("You dealt. Name the trump suit, or play without trump.")
DOUBLE = Text("Will you double, so that the round counts twice as much?")
REDOUBLE = Text("The other pair has doubled. Will you double again?")
MULTIPLIER, TARGET = Text("Counts ×{number}"), Text("Game to {target}")
PAIRS_POINTS = Text("Card points: {points}")
ROUND_WON = Text(
    "Round {round} goes to {winners:seat and}, who score {count} point for what they have above 30.",
    "Round {round} goes to {winners:seat and}, who score {count} points for what they have above 30.",
)
ROUND_TIED = Text("Round {round} is over. Neither pair has more than 30, so nobody scores.")
TARGET_REACHED = Text("They are the first to reach {target}, and win by {most} to {least}.")


class ManillenNarrator(TrickNarrator["Manillen"]):
    languages = ("en", "nl", "ru")
    how_to_play = (
        "You play with the person opposite you. Everyone gets eight cards, and the dealer names trump, or chooses to "
        "play without. The player on the dealer's left leads, and after that whoever took the trick.",
        "The 10, called the manille, is the highest card. Then come ace, king, queen, jack, 9, 8 and 7. The highest "
        "trump takes the trick, or else the highest card of the suit led.",
        "Follow suit if you can. While an opponent holds the trick you must beat that card if you can, and trump if "
        "you can't follow. While your partner holds it, you need not. You may play a lower trump on a trumped trick "
        "only if you have nothing else.",
        "A 10 is worth 5 card points, an ace 4, a king 3, a queen 2 and a jack 1, which makes 60. The pair with more "
        "than 30 scores what it has above 30. The first pair to reach 101 wins.",
    )
    look = Look(unseen_zones=("stock", "taken"), emblem=parse_cards("KH AH TH"))
    moves = {"double": MoveText("Double", "{player} doubles.", cry="Double!", when={"doubled": "Double again"})}
    options = {
        "target": "points to win",
        "max_rounds": "most rounds",
        "must_trump_partner": "trump your partner too",
        "no_trump_doubles": "no trump counts twice",
        "doubling": "doubling",
        "tie_doubles_next": "double after a tie",
    }
    presets = {"cafe": "café", "short": "short"}

    def question(self, game: "Manillen", seat: int) -> Words:
        if game.phase is Phase.DOUBLE:
            return REDOUBLE if game.doubled_by else DOUBLE
        return NAME_TRUMP if game.phase is Phase.TRUMP else super().question(game, seat)

    def situation(self, game: "Manillen", seat: int) -> str:
        return "doubled" if game.phase is Phase.DOUBLE and game.doubled_by else ""

    def badges(self, game: "Manillen") -> Iterator[Badge]:
        if game.phase is not Phase.TRUMP:
            yield trump_badge(game.trump)
        if (multiplier := game.multiplier()) > 1:
            yield Badge(MULTIPLIER(number=multiplier), urgent=True)
        yield Badge(TARGET(target=game.options.target))
        for seat in game.seats if game.phase is Phase.PLAY else ():
            yield Badge(PAIRS_POINTS(points=game.card_points[game.team_of(seat)]), seat)

    def tell_round(self, line: RoundScored) -> Words:
        return (ROUND_WON if line.winners else ROUND_TIED)(
            round=line.round, winners=line.winners, count=max(line.points)
        )

    def ending(self, game: "Manillen") -> Words:
        most, target = max(game.scores), game.options.target
        return TARGET_REACHED(target=target, most=most, least=min(game.scores)) if most >= target else HIGHEST_SCORE
