"""What Zenuwen says to its players. `locale/` has the translations."""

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
    RoundScored,
    Step,
    TableShape,
    Text,
    Transfer,
    Words,
    parse_cards,
)
from cardtable.games.zenuwen.details import Stage

if TYPE_CHECKING:
    from cardtable.games.zenuwen.rules import Zenuwen

CLEARED = Fact("cleared", "{player} has cleared their piles, and wins the round.", cry="Out!")
TAKES_PILE = Fact(
    "takes-pile", Text("{player} gets {pile}: {number} card.", "{player} gets {pile}: {number} cards.", by="number")
)
CENTRE_SHARED = Fact("centre-shared", "The stocks are empty, so the centre piles are shuffled and shared out.")
BLOCKED = Fact("blocked", "Nobody can play, so the round has no winner. Everyone takes their own centre pile.")

PLAYS, STACKS = Text("{player} plays {cards} on {pile}."), Text("{player} moves {cards} to {pile}.")
TURNS_UP = Text("{player:seat} turns up {cards}.")
FLIPS = Text("{player:seat} flips {moved} onto {pile}.")
GETS_THE_SPARE = Text(
    "{player:seat} also gets the {count} card that was set aside.",
    "{player:seat} also gets the {count} cards that were set aside.",
)
ROUND_OVER = Text("Round {round} is over. Cards left: {totals}.")
TOTAL = Text("{player:seat} {total}")
NO_CARDS_LEFT = Text("Whoever is first to have no cards at all wins.")
FEWEST_CARDS = Text("After the last round, the fewest cards decide.")

GET_READY = Text("Say when you are ready. The first cards are flipped once everyone is.")
PLAY = Text("Quick: play a card one rank higher or lower on a centre pile.")
STACK_OR_FLIP = Text("Nothing fits in the centre. Move a card on your own piles, or ask for a flip.")
ASK_FOR_A_FLIP = Text("Nothing fits in the centre. Ask for a flip.")
STACK_WHILE_WAITING = Text("You are ready for the flip. Meanwhile you may move a card on your own piles.")
SLAP = Text("Quick: slap the smallest centre pile!")

ROUND, SLAP_NOW = Text("Round {round}"), Text("Slap!")
CARDS_LEFT = Text("{count} card left", "{count} cards left")
READY, CAN_WIN = Text("Ready"), Text("Can win the game this round")


class ZenuwenNarrator(Narrator["Zenuwen"]):
    languages = ("en", "nl", "ru")
    how_to_play = (
        "There are no turns: be quick. You have five piles, each with its top card face up, and a stock. When everyone "
        "is ready, each flips a card from their stock to start a centre pile.",
        "Play your top cards on any centre pile, one rank higher or lower. Suits don't matter, and the ace lies "
        "between the king and the 2. To uncover a card, you may move a top card onto the same rank, or to an empty "
        "place. If nothing fits, ask for a flip: it comes when everyone has asked.",
        "When somebody has cleared their piles, everyone slaps a centre pile, so go for the smallest. With that pile "
        "and the cards that you still have, you lay out the next round.",
        "You win the game by clearing your piles in a round that you began with no stock.",
    )
    look = Look(TableShape.FACING, no_dealer=True, emblem=parse_cards("4C 5H 6S"))
    moves = {
        "play CARDS WORD": MoveText("{cards} to {pile}", PLAYS),
        "move CARDS WORD": MoveText("{cards} to {pile}", STACKS),
        "play CARDS WORD WORD": MoveText("{cards} from {source} to {pile}", PLAYS),
        "move CARDS WORD WORD": MoveText("{cards} from {source} to {pile}", STACKS),
        "flip": MoveText("Flip", "{player} is ready for a flip.", when={"starting": "Ready"}),
        "slap WORD": MoveText("Slap {pile}", "{player} slaps {pile}.", cry="Slap!"),
    }
    zones = {
        "stock": "stock",
        "aside": "cards set aside",
        "centre-NUMBER": "centre pile {number}",
        "pile-NUMBER": "pile {number}",
    }
    options = {
        "decks": "packs",
        "piles": "piles each",
        "max_rounds": "most rounds",
        "spare_to_winner": "spare cards go to the winner",
    }
    presets = {"quick": "quick"}

    def question(self, game: "Zenuwen", seat: int) -> Words:
        if game.stage is Stage.SLAPPING:
            return SLAP
        if seat in game.ready:
            return STACK_WHILE_WAITING
        if game.stage is Stage.STARTING:
            return GET_READY
        return PLAY if game.can(seat, "play") else STACK_OR_FLIP if game.can(seat, "move") else ASK_FOR_A_FLIP

    def missing(self, game: "Zenuwen", seat: int) -> Move | None:
        return Move("flip") if game.stage is Stage.PLAYING and seat not in game.ready else None

    def situation(self, game: "Zenuwen", seat: int) -> str:
        return "starting" if game.stage is Stage.STARTING else ""

    def badges(self, game: "Zenuwen") -> Iterator[Badge]:
        yield Badge(ROUND(round=game.round))
        if game.in_play and game.stage is Stage.SLAPPING:
            yield Badge(SLAP_NOW, urgent=True)
        for seat, count in enumerate(game.cards_left()):
            yield Badge(CARDS_LEFT(count=count), seat)
            if seat in game.ready:
                yield Badge(READY, seat)
            if game.in_play and game.can_win(seat):
                yield Badge(CAN_WIN, seat, urgent=True)

    def ending(self, game: "Zenuwen") -> Words:
        return FEWEST_CARDS if all(game.cards_left()) else NO_CARDS_LEFT

    def tell_transfer(self, transfer: Transfer, step: Step) -> Words | None:
        source, target, count, moved, new_round = transfer
        if source.name == "stock" and target.name.startswith("centre"):
            return FLIPS(player=source.seat, moved=moved, pile=target)
        return GETS_THE_SPARE(player=target.seat, count=count) if source.name == "aside" and not new_round else None

    def tell_shown(self, seat: int | None, cards: Sequence[Card]) -> Words:
        return TURNS_UP(player=seat, cards=cards)

    def tell_round(self, line: RoundScored) -> Words:
        totals = [TOTAL(player=seat, total=total) for seat, total in enumerate(line.totals)]
        return ROUND_OVER(round=line.round, totals=totals)
