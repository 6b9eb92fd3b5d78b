"""What Penyok says to its players. `locale/` has the translations."""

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
from cardtable.engine.tricks import trump_badge

if TYPE_CHECKING:
    from cardtable.games.penyok.rules import Penyok

RANKS = "23456789JQKTA"

TRUMP = Fact("trump", "{cards} is turned up. Trump: {suit}.")
FAILS_TO_BEAT = Fact("fails-to-beat", "{cards} doesn't beat the top card, so {player} keeps it.")
WENT_OUT = Fact("went-out", "{player} has no cards left, and takes place {number}.", cry="I'm out!")
OUT_OF_TURNS = Fact("out-of-turns", "The turns have run out, so the fewest cards decide.")
PEN = Fact(
    "pen",
    Text(
        "{player} is left with {number} card, and is the loser, the “pen”.",
        "{player} is left with {number} cards, and is the loser, the “pen”.",
        by="number",
    ),
)

LAY = Text("Lay any card for the next player to beat.")
LAY_BLIND = Text("Lay a card of your stump, unseen, for the next player to beat.")
BEAT = Text("Beat {card}.")
BEAT_OR_TAKE = Text("Beat {card}, or take {count} card.", "Beat {card}, or take {count} cards.")
BEAT_BLIND = Text(
    "Try to beat {card} with a card of your stump, unseen. If it fails, you take {count} card.",
    "Try to beat {card} with a card of your stump, unseen. If it fails, you take {count} cards.",
)
MUST_TAKE = Text("You can't beat {card}. Take {count} card.", "You can't beat {card}. Take {count} cards.")
PENALTY = Text("Penalty: {count} card", "Penalty: {count} cards")
ROUND, PLACE, LOSER = Text("Round {round} of {rounds}"), Text("Place {place}"), Text("Pen")
TAKES = Text("{player} takes {count} card from the pile.", "{player} takes {count} cards from the pile.")
DRAWS = Text("{player} draws {count} card.", "{player} draws {count} cards.")
PICKS_UP = Text("{player} picks up the stump.")
GAINS = {
    "pile": (
        TAKES,
        Text(
            "{player} takes {count} card from the pile: {moved}.",
            "{player} takes {count} cards from the pile: {moved}.",
        ),
    ),
    "stock": (DRAWS, Text("{player} draws {moved}.")),
    "stump": (PICKS_UP, Text("{player} picks up the stump: {moved}.")),
}
"""By the zone that they come from: cards that a hand gains, unseen and seen."""
ROUND_WON = Text("Round {round} goes to {winners:seat and}.")
FIRST_OUT = Text("Whoever is first out of cards wins. The loser, the “pen”, is {pen:seat}.")
FEWEST_CARDS = Text("The fewest cards decide. The loser, the “pen”, is {pen:seat}.")
MOST_ROUNDS = Text("The most rounds won decide. The last round's loser, the “pen”, is {pen:seat}.")


class PenyokNarrator(Narrator["Penyok"]):
    languages = ("en", "nl", "ru")
    how_to_play = (
        "Everyone gets four cards in hand, and two face down: the stump. One card is turned up to show trump. From low "
        "to high the cards go 6, 7, 8, 9, jack, queen, king, 10, ace.",
        "Beat the top card of the pile with a higher card of its suit, or with a trump if it is none. Then lay any "
        "card for the next player to beat, and draw back up to four.",
        "If you can't beat it, take cards from the pile: as many as its number, or 2 for a jack, 3 for a queen, 4 for "
        "a king and 11 for an ace. Then lay any card.",
        "When the stock and your hand are both empty, you pick up your stump. The first player out of cards wins. The "
        "last one left with cards is the loser, the “pen”.",
    )
    ranks = RANKS
    look = Look(no_dealer=True, emblem=parse_cards("6C TC QD"))
    moves = {
        "play CARDS": MoveText("Lay {cards}", "{player} plays {cards}.", when={"beat": "Beat with {cards}"}),
        "play NUMBER": MoveText(
            "Stump card {position}",
            "{player} plays from the stump, unseen.",
            seen="{player} plays from the stump, unseen: {moved}.",
        ),
        "take": MoveText("Take", TAKES, seen=GAINS["pile"][1], cry="I take"),
    }
    zones = {"pile": "pile", "stump": "stump"}
    options = {
        "hand_size": "cards in a hand",
        "stump_size": "cards in a stump",
        "full_deck": "52 cards",
        "take_from": "take from",
        "take_from.TOP": "the top",
        "take_from.BOTTOM": "the bottom",
        "take_at_will": "take at will",
        "penalties": "penalties",
        "two": "2",
        "three": "3",
        "four": "4",
        "five": "5",
        "six": "6",
        "seven": "7",
        "eight": "8",
        "nine": "9",
        "ten": "10",
        "jack": "jack",
        "queen": "queen",
        "king": "king",
        "ace": "ace",
        "blind_stump": "blind stump",
        "stop_at_first_out": "stop at the first out",
        "rounds": "rounds",
        "max_turns": "most turns",
    }
    presets = {"quick": "quick", "blind": "blind", "match": "match"}

    def question(self, game: "Penyok", seat: int) -> Words:
        is_blind = not game.hands[seat].cards
        if not game.must_beat:
            return LAY_BLIND if is_blind else LAY
        if is_blind:
            text = BEAT_BLIND
        elif game.can(seat, "play"):
            text = BEAT_OR_TAKE if game.options.take_at_will else BEAT
        else:
            text = MUST_TAKE
        return text(card=game.pile.top, count=game.penalty())

    def missing(self, game: "Penyok", seat: int) -> Move | None:
        return Move("take") if game.must_beat and game.hands[seat].cards else None

    def situation(self, game: "Penyok", seat: int) -> str:
        return "beat" if game.must_beat else ""

    def badges(self, game: "Penyok") -> Iterator[Badge]:
        yield trump_badge(game.trump_card.suit)
        if game.must_beat:
            yield Badge(PENALTY(count=game.penalty()))
        if game.options.rounds > 1:
            yield Badge(ROUND(round=game.round, rounds=game.options.rounds))
        yield from (Badge(PLACE(place=place), seat) for place, seat in enumerate(game.finished, 1))
        if game.last_ending and not game.in_play:
            yield Badge(LOSER, game.last_ending.pen)

    def tell_transfer(self, transfer: Transfer, step: Step) -> Words | None:
        source, target = transfer.source.name, transfer.target
        told_by_a_fact = source == "stump" and FAILS_TO_BEAT.name in step.facts
        if transfer.new_round or target.name != "hand" or told_by_a_fact or step.move == Move("take"):
            return None
        unseen, seen = GAINS[source]
        return (seen if transfer.cards else unseen)(
            player=Player(target.seat or 0), count=transfer.size, moved=transfer.cards
        )

    def tell_shown(self, seat: int | None, cards: Sequence[Card]) -> None:
        """A fact tells of each card that is turned up."""

    def tell_round(self, line: RoundScored) -> Words:
        return ROUND_WON(round=line.round, winners=line.winners)

    def ending(self, game: "Penyok") -> Words | None:
        text = MOST_ROUNDS if game.options.rounds > 1 else FIRST_OUT if game.finished else FEWEST_CARDS
        return text(pen=game.last_ending.pen) if game.last_ending else None
