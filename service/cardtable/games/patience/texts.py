"""What Patience says to its player. `locale/` has the translations."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardtable.engine import (
    PACK_OF_52,
    Badge,
    Look,
    Move,
    MoveText,
    Narrator,
    Step,
    TableShape,
    Text,
    Words,
    parse_cards,
)

if TYPE_CHECKING:
    from cardtable.games.patience.rules import Patience

DRAWS = Text("{player} draws {count} card.", "{player} draws {count} cards.")
TURNS_OVER = Text("{player:seat} turns the waste over, to go through the stock again.")
SOLVED = Text("All the cards are on the foundations.")
UNSOLVED = Text("The patience has not come out. Cards on the foundations: {home} of {cards}.")

MOVE_OR_DRAW = Text("Move a card, or draw from the stock.")
MOVE_OR_TURN_OVER = Text("Move a card, or turn the waste over.")
MOVE = Text("Move a card.")
UNDO_OR_RESIGN = Text("No card can move. Take a move back, or give up.")

HOME = Text("Foundations: {home} of {cards}")
TRIP = Text("Trip through the stock: {trip} of {trips}")
MOVES_MADE = Text("{count} move", "{count} moves")


class PatienceNarrator(Narrator["Patience"]):
    languages = ("en", "nl", "ru")
    how_to_play = (
        "Bring all the cards to the four foundations, each in one suit from ace to king.",
        "In the seven columns, build down in alternating colours: a red 9 goes on a black 10. Any face-up card may "
        "move, with the cards that lie on it. A face-down card turns up when it comes free. Only a king goes to an "
        "empty column.",
        "Draw from the stock onto the waste, whose top card you may play. When the stock is empty, turn the waste "
        "over. Not every deal comes out: the game ends when no move can help.",
        "A card to a foundation scores 10 points. A card from the waste to a column scores 5, and so does a card that "
        "turns up in a column. Taking a card off a foundation costs 15, and turning the waste over costs 100, or 20 if "
        "you draw three at a time.",
    )
    ranks = "A23456789TJQK"
    look = Look(TableShape.TABLEAU, no_dealer=True, emblem=parse_cards("KS QH JC"))
    moves = {
        **dict.fromkeys(
            ("move CARDS WORD", "move CARDS WORD WORD"),
            MoveText(
                "{cards} to {pile}", "{player} moves {cards} to {pile}.", seen="{player} moves {moved} to {pile}."
            ),
        ),
        "draw": MoveText("Draw", DRAWS, seen="{player} draws {moved}.", when={"empty stock": "Turn the waste over"}),
        "undo": MoveText("Undo", "{player} takes a move back."),
        "resign": MoveText("Give up", "{player} gives up."),
    }
    zones = {
        "stock": "stock",
        "waste": "waste",
        "column-NUMBER": "column {number}",
        "foundation-SUIT": "{suit} foundation",
    }
    options = {
        "draw_count": "cards in a draw",
        "max_passes": "trips through the stock",
        "scoring": "scoring",
        "scoring.STANDARD": "standard",
        "scoring.VEGAS": "Vegas",
        "allow_undo": "taking moves back",
        "max_moves": "most moves",
    }
    presets = {"relaxed": "relaxed", "draw-three": "draw three", "vegas": "Vegas"}
    notes = {"undo": "Moves were taken back."}

    def question(self, game: "Patience", seat: int) -> Words:
        if game.can_draw():
            return MOVE_OR_DRAW if game.stock.cards else MOVE_OR_TURN_OVER
        return MOVE if game.can(seat, "move") else UNDO_OR_RESIGN

    def missing(self, game: "Patience", seat: int) -> Move:
        return Move("draw")

    def situation(self, game: "Patience", seat: int) -> str:
        return "" if game.stock.cards else "empty stock"

    def badges(self, game: "Patience") -> Iterator[Badge]:
        yield Badge(HOME(home=game.cards_home(), cards=len(PACK_OF_52)))
        if trips := game.options.max_passes:
            yield Badge(TRIP(trip=game.passes, trips=trips), urgent=game.passes == trips)
        yield Badge(MOVES_MADE(count=game.moves_made))

    def ending(self, game: "Patience") -> Words:
        home = game.cards_home()
        return SOLVED if home == len(PACK_OF_52) else UNSOLVED(home=home, cards=len(PACK_OF_52))

    def tell_move(self, step: Step) -> Words | None:
        turned_over = step.move == Move("draw") and step.transfers[0].target.name == "stock"
        return TURNS_OVER(player=step.seat) if turned_over else None
