"""What Slabberjan says to its players. `locale/` has the translations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from cardtable.engine import (
    Badge,
    Card,
    Fact,
    Look,
    Move,
    MoveText,
    Narrator,
    Player,
    RoundScored,
    Step,
    Text,
    Transfer,
    Words,
    parse_cards,
)
from cardtable.games.slabberjan.details import Cause

if TYPE_CHECKING:
    from cardtable.games.slabberjan.rules import Slabberjan

DEALS_FIRST = Fact("deals-first", "{player} has drawn the highest piece, and deals first.")
MATADOR_ANSWERS = {
    "HERBERG": Fact(
        "herberg", "{player} keeps the Herberg, and {other} must go past.", cry="Have a drink, and go past!"
    ),
    "POESJE": Fact("poesje", "{player} keeps the Poesje, which undoes every swap of this round.", cry="Miaow!"),
    "VOGEL": Fact("vogel", "{player} keeps the Vogel, and {other} may ask no further.", cry="Stand for the bird!"),
    "KAP-AF": Fact("kap-af", "{player} keeps Kap-af, which ends the swapping at once.", cry="Kap af!"),
}
RIT_OVER_RIT = Fact("rit-over-rit", "{player} and {other} have swapped Jan Rit for Jan Rit.", cry="Rit over Rit!")
DEBTS = {
    Cause.LOWEST: Fact("owes-lowest", "{player} owes a cent for the lowest piece: {cards}."),
    Cause.JAN_RIT: Fact("owes-jan-rit", "{player} owes a cent for Jan Rit."),
    Cause.TAKEN_ALONG: Fact(
        "owes-taken-along", "Jan Rit takes one along: {player} owes a cent for the next lowest piece, {cards}."
    ),
    Cause.KAP_AF: Fact("owes-kap-af", "{player} owes a cent for asking Kap-af."),
    Cause.VOGEL: Fact("owes-vogel", "{player} owes a cent for asking the Vogel."),
    Cause.HERBERG: Fact("owes-herberg", "{player} owes a cent for asking a Herberg."),
}
NOBODY_LEFT = Fact("nobody-left", "That would leave nobody in the game.")
VOID = Fact("void", "The round doesn't count, and the same dealer deals again.")
PAYS = Fact("pays", Text("{player} pays {number} cent.", "{player} pays {number} cents.", by="number"))
ON_CREDIT = Fact("on-credit", "{player} has no cents left, and plays on credit.")
OUT_OF_CENTS = Fact("out-of-cents", "{player} has no cents left, and gets no credit.")
WINS_POT = Fact(
    "wins-pot", Text("{player} takes the pot: {number} cent.", "{player} takes the pot: {number} cents.", by="number")
)

KEEP_OR_SWAP = Text("Will you keep your piece, or swap with {neighbour:seat}?")
KEEP_OR_DRAW = Text("You dealt, so you go last. Will you keep your piece, or draw another from the bag?")
POT, CREDIT = Text("Pot: {count} cent", "Pot: {count} cents"), Text("On credit")
OWES = Text("Owes {count} cent", "Owes {count} cents")
SWAP, SWAP_SEEN = Text("{player} and {other} swap."), Text("{player} and {other} swap: {given} for {got}.")
PUTS_ASIDE, DRAWN = Text("{player} puts a piece aside: {cards}."), Text("Out of the bag comes: {cards}.")
HOLDS, ROUND_OVER = Text("{player} has {cards}."), Text("Round {round} is over.")
LAST_ONE_IN, MOST_CENTS = Text("Everybody else has run out of cents."), Text("The most cents decide.")


class SlabberjanNarrator(Narrator["Slabberjan"]):
    languages = ("en", "nl", "ru")
    how_to_play = (
        "Everyone stakes four cents, and each round gets one piece from the bag. From low to high: Jan Rit, Smoel (the "
        "mug), Pispot, Wittebrood (the blank), the numbers 0 to 12, and the matadors: Herberg (the inn), Poesje (the "
        "cat), Vogel (the bird) and Kap-af (the rider).",
        "In turn, pass to keep your piece, or swap it with your neighbour on the left. The dealer goes last, and may "
        "draw another from the bag instead. Then all pieces are shown, and the lowest pays a cent to the pot. Jan Rit "
        "always takes one along: the next lowest pays too.",
        "A matador is never given up. Ask a Herberg, and you go on to the next player. The Poesje undoes every swap of "
        "the round. The Vogel leaves you with your own piece. Kap-af costs you a cent, and ends the swapping. If Jan "
        "Rit is swapped for Jan Rit, the round doesn't count.",
        "The first player to run out of cents plays on credit, until having to pay again. Anyone else without cents is "
        "out. The last player left takes the pot.",
    )
    look = Look(pieces=True, coins=True, emblem=parse_cards("JAN-RIT VOGEL POESJE"))
    moves = {
        "swap": MoveText("Swap", "{player} asks for a swap.", cry="Swap!"),
        "draw": MoveText("Draw from the bag", "{player} draws from the bag."),
    }
    zones = {"bag": "bag", "aside": "put aside", "hand": "piece"}
    cards = {f"PIECE-{number}": str(number) for number in range(13)} | {
        "JAN-RIT": "Jan Rit",
        "SMOEL": "Smoel",
        "PISPOT": "Pispot",
        "WITTEBROOD": "Wittebrood",
        "HERBERG": "Herberg",
        "POESJE": "Poesje",
        "VOGEL": "Vogel",
        "KAP-AF": "Kap-af",
    }
    options = {
        "cents": "cents each",
        "pispot_below_smoel": "Pispot below Smoel",
        "vogel_ends_round": "the Vogel ends the round",
        "vogel_costs": "the Vogel costs a cent",
        "herberg_costs": "the Herberg costs a cent",
        "credit_for_all": "credit for all",
        "max_rounds": "most rounds",
    }
    presets = {"quick": "quick", "costly": "costly", "gentle": "gentle"}

    def question(self, game: "Slabberjan", seat: int) -> Words:
        if game.why_not(seat, _exchange_for(game, seat)):
            return super().question(game, seat)
        return KEEP_OR_DRAW if seat == game.dealer else KEEP_OR_SWAP(neighbour=game.left_of(seat))

    def missing(self, game: "Slabberjan", seat: int) -> Move:
        return _exchange_for(game, seat)

    def badges(self, game: "Slabberjan") -> Iterator[Badge]:
        if game.in_play:
            yield Badge(POT(count=game.pot))
            yield from (Badge(CREDIT, seat, urgent=True) for seat in game.on_credit())
            for seat, cents in Counter(debt.seat for debt in game.debts).items():
                yield Badge(OWES(count=cents), seat)

    def tell_transfer(self, transfer: Transfer, step: Step) -> Words | None:
        source, target = transfer.source, transfer.target
        if transfer.new_round:
            return None
        if target.name == "aside":
            return PUTS_ASIDE(player=Player(source.seat or 0), cards=transfer.cards)
        if source.seat is None or target.seat is None:
            return DRAWN(cards=transfer.cards) if transfer.cards else None
        # A swap is two transfers in a row, and is told with the first.
        for there, back in zip(step.transfers[::2], step.transfers[1::2], strict=False):
            if there is transfer:
                text = SWAP_SEEN if there.cards and back.cards else SWAP
                return text(player=Player(source.seat), other=Player(target.seat), given=there.cards, got=back.cards)
        return None

    def tell_shown(self, seat: int | None, cards: Sequence[Card]) -> Words:
        """Whoever swaps a piece for its twin sees it again, though nobody shows it."""
        return HOLDS(player=Player(seat or 0), cards=cards)

    def tell_round(self, line: RoundScored) -> Words:
        return ROUND_OVER(round=line.round)

    def ending(self, game: "Slabberjan") -> Words:
        return LAST_ONE_IN if len(game.out) == len(game.seats) - 1 else MOST_CENTS


def _exchange_for(game: "Slabberjan", seat: int) -> Move:
    return Move("draw" if seat == game.dealer else "swap")
