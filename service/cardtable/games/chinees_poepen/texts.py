"""What Chinees poepen says to its players. `locale/` has the translations."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardtable.engine import HIGHEST_SCORE, Badge, Fact, Look, Move, MoveText, Text, Words, parse_cards
from cardtable.engine.tricks import TrickNarrator, trump_badge
from cardtable.games.chinees_poepen.details import Phase

if TYPE_CHECKING:
    from cardtable.games.chinees_poepen.rules import ChineesPoepen

BID_MADE = Fact(
    "bid-made", Text("{player} takes {bid} trick, as bid.", "{player} takes {bid} tricks, as bid.", by="bid")
)
BID_MISSED = Fact("bid-missed", "{player} bid {bid}, but takes {tricks}.")

HOW_MANY = Text("How many tricks will you take?")
HOW_MANY_BLIND = Text("You see every card but your own. Will you take the trick?")
NAME_TRUMP = Text("You bid most. Name the trump suit.")
PLAY_BLIND = Text("Play your card unseen.")
ROUND = Text("Round {round} of {rounds}")
BID_SO_FAR = Text("Bid: {total} of {tricks}")
TAKEN = Text("Tricks: {tricks} of {bid}")


class ChineesPoepenNarrator(TrickNarrator["ChineesPoepen"]):
    languages = ("en", "nl", "ru")
    how_to_play = (
        "Each round you bid how many tricks you will take. The hands grow from one card to eight, and shrink again. "
        "With one card each, you see everybody's card but your own.",
        "From three cards on, the last bidder may not make the bids add up to the number of tricks. The highest bidder "
        "names trump, except in the middle round, which has none.",
        "Follow suit if you can; otherwise play any card. The highest trump takes the trick, or else the highest card "
        "of the suit led. The ace is high.",
        "An exact bid scores 10 points, and 2 for each trick. Otherwise you lose 2 for each trick that you are off. "
        "The highest total wins.",
    )
    look = Look(unseen_zones=("stock", "taken"), emblem=parse_cards("3D QS AC"))
    moves = {"bid NUMBER": MoveText("Bid {number}", "{player} bids {number}.", cry="{number}")}
    options = {
        "max_cards": "largest hand",
        "flemish": "no middle round",
        "lowest_rank": "lowest card",
        "first_lead": "first lead",
        "first_lead.LEFT_OF_DEALER": "left of the dealer",
        "first_lead.HIGHEST_BIDDER": "the highest bidder",
        "bid_points": "points for a right bid",
        "trick_points": "points for each trick",
        "miss_penalty": "penalty for each trick off",
    }
    presets = {"flemish": "Flemish", "short": "short"}

    def question(self, game: "ChineesPoepen", seat: int) -> Words:
        if game.phase is Phase.BID:
            return HOW_MANY_BLIND if game.blind else HOW_MANY
        if game.phase is Phase.TRUMP:
            return NAME_TRUMP
        return PLAY_BLIND if game.blind else super().question(game, seat)

    def missing(self, game: "ChineesPoepen", seat: int) -> Move | None:
        forbidden = game.forbidden_bid()
        return None if forbidden is None else Move("bid", number=forbidden)

    def badges(self, game: "ChineesPoepen") -> Iterator[Badge]:
        if game.phase is Phase.PLAY or not game.rounds[game.round - 1].has_trump:
            yield trump_badge(game.trump)
        yield Badge(BID_SO_FAR(total=sum(bid.tricks for bid in game.bids), tricks=game.hand_size))
        yield Badge(ROUND(round=game.round, rounds=len(game.rounds)))
        for bid in game.bids:
            yield Badge(TAKEN(tricks=game.tricks[bid.seat], bid=bid.tricks), bid.seat)

    def ending(self, game: "ChineesPoepen") -> Words:
        return HIGHEST_SCORE
