"""What Presidenten says to its players. `locale/` has the translations."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardtable.engine import (
    HIGHEST_SCORE,
    Badge,
    Fact,
    Look,
    Move,
    MoveText,
    Narrator,
    RoundScored,
    Step,
    Text,
    Transfer,
    Words,
    parse_cards,
)
from cardtable.games.presidenten.details import Title

if TYPE_CHECKING:
    from cardtable.games.presidenten.rules import Presidenten

MOST_THREES = Fact("most-threes", "{player} has the most 3s, and leads.")
WENT_OUT = Fact("went-out", "{player} is out, in place {number}.", cry="Out!")

HANDS_OVER = Text(
    "{player:seat} must give {other:seat} their best card.",
    "{player:seat} must give {other:seat} their {count} best cards.",
)
HANDS_OVER_SEEN = Text(
    "{player:seat} must give {other:seat} their best card: {moved}.",
    "{player:seat} must give {other:seat} their best cards: {moved}.",
)
GIVES_BACK = Text(
    "{player:seat} gives {count} card back to {other:seat}.", "{player:seat} gives {count} cards back to {other:seat}."
)
GIVES_BACK_SEEN = Text("{player:seat} gives {moved} back to {other:seat}.")
ROUND_OVER = Text(
    "Round {round} is over: {first:seat} is president, and {last:seat} is the strontje. "
    "Each scores a point for every player who finished behind them: {points}."
)
POINTS = Text("{player:seat} {points:+}")

WHICH_TO_GIVE = Text(
    "Choose {count} card to give back to {other:seat}.", "Choose {count} cards to give back to {other:seat}."
)
LEAD = Text("Lead one card, or several of one rank.")
BEAT_OR_PASS = Text("Beat {cards} with a higher card, or pass.", "Beat {cards} with {count} higher cards, or pass.")
CANNOT_BEAT = Text("You can't beat {cards}. Pass.")

ROUND, ROUND_OF = Text("Round {round}"), Text("Round {round} of {rounds}")
PASSED, PLACE = Text("Passed"), Text("Out: place {place}")
TITLES = {
    Title.PRESIDENT: Text("President"),
    Title.VICE_PRESIDENT: Text("Vice-president"),
    Title.CITIZEN: Text("Citizen"),
    Title.SLAVE: Text("Slave"),
    Title.STRONTJE: Text("Strontje"),
}


class PresidentenNarrator(Narrator["Presidenten"]):
    languages = ("en", "nl", "ru")
    how_to_play = (
        "Be the first to get rid of your cards. Suits don't matter. The 3 is lowest, and above the ace comes the 2, "
        "which can also stand in for any rank in a set.",
        "Lead one card, or a set of one rank. The next player plays as many cards of a higher rank, or passes and is "
        "out of this trick. When all others have passed, whoever played last takes the trick and leads. The player "
        "with the most 3s leads first.",
        "The first player out is president, and the last is the strontje. After the next deal the strontje gives the "
        "president their two best cards, gets any two back, and leads. From four players on, the second and the second "
        "last are vice-president and slave, and swap one card.",
        "Each round you score a point for every player who finishes behind you. The highest total after five rounds "
        "wins.",
    )
    ranks = "3456789TJQKA2"
    look = Look(unseen_zones=("stock", "discard"), sort_by_rank=True, no_dealer=True, emblem=parse_cards("KC KS KD"))
    moves = dict.fromkeys(("give CARDS", "give"), MoveText("Give back {cards}", ""))
    zones = {"trick": "trick"}
    options = {
        "jokers": "jokers",
        "rounds": "rounds",
        "later_lead": "lead in later rounds",
        "later_lead.STRONTJE": "the strontje",
        "later_lead.PRESIDENT": "the president",
        "president_swap": "the president's swap",
        "vice_swap": "the vice-president's swap",
    }
    presets = {"quick": "quick", "jokers": "with jokers", "presidential": "presidential"}

    def question(self, game: "Presidenten", seat: int) -> Words:
        if owed := game.swaps.get(seat):
            return WHICH_TO_GIVE(count=owed.size, other=owed.to_seat)
        if game.to_beat is None:
            return LEAD
        cards = game.to_beat.cards
        return (BEAT_OR_PASS if game.can(seat, "play") else CANNOT_BEAT)(cards=cards, count=len(cards))

    def missing(self, game: "Presidenten", seat: int) -> Move | None:
        return None if game.swaps else Move("pass")

    def badges(self, game: "Presidenten") -> Iterator[Badge]:
        yield Badge((ROUND if game.options.endless else ROUND_OF)(round=game.round, rounds=game.options.rounds))
        for seat, title in enumerate(game.titles() if game.last_order else ()):
            yield Badge(TITLES[title], seat)
        for seat in game.passed:
            yield Badge(PASSED, seat)
        for place, seat in enumerate(game.finished, 1):
            yield Badge(PLACE(place=place), seat)

    def ending(self, game: "Presidenten") -> Words:
        return HIGHEST_SCORE

    def tell_transfer(self, transfer: Transfer, step: Step) -> Words | None:
        source, target, count, moved, new_round = transfer
        if not source.name == target.name == "hand":
            return None
        seen, unseen = (HANDS_OVER_SEEN, HANDS_OVER) if new_round else (GIVES_BACK_SEEN, GIVES_BACK)
        return (seen if moved else unseen)(player=source.seat, other=target.seat, count=count, moved=moved)

    def tell_round(self, line: RoundScored) -> Words:
        order = sorted(range(len(line.points)), key=line.points.__getitem__, reverse=True)
        points = [POINTS(player=seat, points=line.points[seat]) for seat in order]
        return ROUND_OVER(round=line.round, first=order[0], last=order[-1], points=points)
