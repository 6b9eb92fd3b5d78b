"""What Toepen says to its players. `locale/` has the translations."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from cardtable.engine import Badge, Card, Fact, Look, Move, MoveText, Player, Step, Text, Transfer, Words, parse_cards
from cardtable.engine.tricks import TrickNarrator
from cardtable.games.toepen.details import Ending, Phase

if TYPE_CHECKING:
    from cardtable.games.toepen.rules import Toepen

RAISED = Fact("raised", "The stake is now {number}.")
FOLDED = Fact("folded", Text("That costs {number} point.", "That costs {number} points.", by="number"))
PELT = Fact("pelt", "{player} is on pelt, one point from going out. The stake starts at {number}.", cry="On pelt!")
TRUE_WASH = Fact(
    "true-wash",
    Text(
        "The wash is true, so {other} gets {number} point for checking.",
        "The wash is true, so {other} gets {number} points for checking.",
        by="number",
    ),
)
FALSE_WASH = Fact(
    "false-wash",
    Text(
        "The wash is false. {player} gets {number} point, and plays with an open hand.",
        "The wash is false. {player} gets {number} points, and plays with an open hand.",
        by="number",
    ),
)
FOUR_OF_A_KIND = Fact("four-of-a-kind", "{player} has four of a kind: {cards}.")
FALSE_CHANCE = Fact("false-chance", "{player} called a chance without three of a kind, and is disqualified: {cards}.")
NOBODYS_TRICK = Fact("nobodys-trick", "Nobody takes the trick, since nobody who still plays has followed suit.")
OUT = Fact("out", Text("{player} ends on {number} point.", "{player} ends on {number} points.", by="number"))
ROUND_ENDINGS = {
    Ending.LAST_TRICK: Fact("last-trick", "{player} wins the round with the last trick. The stake was {number}."),
    Ending.NO_WINNER: Fact(
        "no-winner", "Nobody who stayed took the last trick, so they all lose. The stake was {number}."
    ),
    Ending.ALL_FOLDED: Fact("all-folded", "{player} wins the round, since all the others have folded."),
    Ending.CLAIM: Fact("claim-wins", "{player} wins the round with the best four of a kind. Losing costs {number}."),
}

OFFER_BLIND = Text("You have the most points. Will you toep blind, before anyone looks? The stake would be {stake}.")
RAISES = {
    Phase.ANSWER: Text("{raiser:seat} has toeped: the stake is {stake}."),
    Phase.BLIND_ANSWER: Text("{raiser:seat} has toeped blind: the stake is {stake}."),
    Phase.PELT: Text("Somebody is on pelt: the stake is {stake}."),
}
STAY_OR_FOLD = Text(
    "{raised} Will you stay, or fold for {count} point?", "{raised} Will you stay, or fold for {count} points?"
)
OFFER_WASH = Text(
    "Will you call a wash, and get a new hand? White is four pictures, and dirty is three with a 7. A lie that is "
    "checked costs {count} point.",
    "Will you call a wash, and get a new hand? White is four pictures, and dirty is three with a 7. A lie that is "
    "checked costs {count} points.",
)
OFFER_CHECK = Text(
    "{washer:seat} calls a wash. Will you check it? Whoever is wrong gets {count} point.",
    "{washer:seat} calls a wash. Will you check it? Whoever is wrong gets {count} points.",
)
OFFER_CLAIM = Text(
    "Do you hold four of a kind, or three for a chance of a toep? Whoever lies about a chance is disqualified."
)
PLAY_UNSEEN = Text("You folded on a blind toep, so play a card unseen.")

STAKE, LIMIT = Text("Stake: {stake}"), Text("Out at {points}")
HAS_FOLDED, HAS_TOEPED = Text("Folded: {cost:+}"), Text("Toeped")
ON_PELT, DISQUALIFIED = Text("On pelt"), Text("Disqualified")
NEW_HAND, NEW_HAND_SEEN = Text("{player} gets four new cards."), Text("{player} gets four new cards: {cards}.")
HOLDS, TOP_OF_STOCK = Text("{player} holds {cards}."), Text("The top card of the stock is {cards}.")
LAST_ONE_IN = Text("Everybody else has reached the limit of {points}.")
FEWEST_POINTS = Text("The last players all reached the limit of {points}, so the fewest points decide.")
CHEATS_LOSE = Text("Disqualified for a false chance of a toep: {seats:seat and}.")


class ToepenNarrator(TrickNarrator["Toepen"]):
    languages = ("en", "nl", "ru")
    how_to_play = (
        "Everyone gets four cards, and only the last trick counts. Follow suit if you can. There are no trumps, so the "
        "highest card of the suit led takes the trick. From high to low: 10, 9, 8, 7, ace, king, queen, jack.",
        "Points are bad. Whoever takes the last trick gets none, and everyone else gets the stake, which starts at 1.",
        "You may toep at any moment of play, which raises the stake by 1. Each of the others then stays, folds or "
        "toeps again. If you fold you get the stake as it was before, and play your cards out with nothing to win. You "
        "can't toep twice in a row.",
        "With 15 points you are out, and the last player left wins. You can't fold if that would put you out, or toep "
        "again for more points than you have left.",
    )
    look = Look(unseen_zones=("stock",), emblem=parse_cards("8C 9D TS"))
    moves = {
        "play NUMBER": MoveText(
            "Play card {position}", "{player} plays a card unseen.", seen="{player} plays {moved} unseen."
        ),
        "toep": MoveText("Toep", "{player} toeps.", cry="Toep!", when={"ANSWER": "Toep again"}),
        "blind-toep": MoveText("Toep blind", "{player} toeps blind.", cry="Blind toep!"),
        "stay": MoveText("Stay", "{player} stays.", cry="I'm in"),
        "fold": MoveText("Fold", "{player} folds.", cry="I fold"),
        "pass": MoveText(
            "Nothing to call",
            "{player} says nothing.",
            when={"BLIND_OFFER": "Look at my cards", "WASH": "Keep my hand", "CHECK": "Believe it"},
        ),
        "wash white": MoveText("White wash", "{player} calls a white wash.", cry="White wash!"),
        "wash dirty": MoveText("Dirty wash", "{player} calls a dirty wash.", cry="Dirty wash!"),
        "check": MoveText("Check the wash", "{player} checks the wash.", cry="Show me!"),
        "claim toep": MoveText("Four of a kind", "{player} calls four of a kind.", cry="Four of a kind!"),
        "claim chance": MoveText(
            "Chance of a toep",
            "{player} calls a chance of a toep, and looks at the top of the stock.",
            cry="Chance of a toep!",
            when={"no chance": "Lie about a chance, and be disqualified"},
        ),
    }
    zones = {"played": "cards played", "wash": "wash"}
    options = {
        "max_points": "out at",
        "hand_size": "cards in a hand",
        "fold_leaves_round": "a fold ends your round",
        "end_when_all_fold": "stop when all fold",
        "blind_toep": "blind toep",
        "blind_stake": "stake of a blind toep",
        "wash": "white and dirty wash",
        "wash_again": "wash more than once",
        "wash_penalty": "penalty for a wash",
        "pelt": "on pelt",
        "pelt_stake": "stake on pelt",
        "four_of_a_kind": "four of a kind",
        "claim_points": "points for four of a kind",
        "anti_line": "against always folding",
        "anti_line.OFF": "no rule",
        "anti_line.TWO_FOLDS": "two folds at most",
        "anti_line.THIRD_FOLD_COSTS": "a third fold costs more",
    }
    presets = {"cafe": "café", "short": "short", "all-extras": "all extras"}

    def question(self, game: "Toepen", seat: int) -> Words:
        if game.phase in RAISES:
            raised = RAISES[game.phase](raiser=game.raiser, stake=game.stake)
            return raised if game.why_not_fold(seat) else STAY_OR_FOLD(raised=raised, count=game.fold_cost(seat))
        match game.phase:
            case Phase.BLIND_OFFER:
                return OFFER_BLIND(stake=game.options.blind_stake)
            case Phase.WASH:
                return OFFER_WASH(count=game.options.wash_penalty)
            case Phase.CHECK:
                return OFFER_CHECK(washer=game.to_wash[0], count=game.options.wash_penalty)
            case Phase.CLAIM:
                return OFFER_CLAIM
        return PLAY_UNSEEN if game.folded_blind(seat) else super().question(game, seat)

    def missing(self, game: "Toepen", seat: int) -> Move | None:
        if game.phase in RAISES and game.why_not_fold(seat):
            return Move("fold")
        return Move("toep") if game.phase is Phase.ANSWER else None

    def situation(self, game: "Toepen", seat: int) -> str:
        is_asked_to_claim = game.phase is Phase.CLAIM and seat in game.asked()
        return "no chance" if is_asked_to_claim and not game.has_a_chance(seat) else game.phase.name

    def badges(self, game: "Toepen") -> Iterator[Badge]:
        if game.in_play:
            yield Badge(STAKE(stake=game.stake), urgent=game.stake > 1)
            yield from (Badge(ON_PELT, seat, urgent=True) for seat in game.on_pelt)
            yield from (Badge(HAS_FOLDED(cost=fold.cost), seat) for seat, fold in sorted(game.folds.items()))
            if game.raiser is not None:
                yield Badge(HAS_TOEPED, game.raiser)
        yield Badge(LIMIT(points=game.options.max_points))
        yield from (Badge(DISQUALIFIED, seat) for seat in game.disqualified)

    def tell_transfer(self, transfer: Transfer, step: Step) -> Words | None:
        if transfer.new_round or transfer.source.name != "stock":
            return None
        return (NEW_HAND_SEEN if transfer.cards else NEW_HAND)(
            player=Player(transfer.target.seat or 0), cards=transfer.cards
        )

    def tell_shown(self, seat: int | None, cards: Sequence[Card]) -> Words:
        """After the question of a blind toep, a hand is opened to its owner alone."""
        return TOP_OF_STOCK(cards=cards) if seat is None else HOLDS(player=Player(seat), cards=cards)

    def ending(self, game: "Toepen") -> Words:
        if game.disqualified:
            return CHEATS_LOSE(seats=game.disqualified)
        all_went_out = len(game.out_in_round) == len(game.seats)
        return (FEWEST_POINTS if all_went_out else LAST_ONE_IN)(points=game.options.max_points)
