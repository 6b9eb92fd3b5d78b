"""What Zwartepieten says to its players. `locale/` has the translations."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardtable.engine import Badge, Fact, Look, MoveText, Narrator, Step, Text, Transfer, Words, parse_cards

if TYPE_CHECKING:
    from cardtable.games.zwartepieten.rules import Zwartepieten

SAFE = Fact("safe", "{player} has no cards left, and is safe.", cry="Out!")
ZWARTEPIET = Fact("zwartepiet", "{player} is the zwartepiet.")

DRAWS = Text("{player:seat} draws a card from {other:seat}.")
DRAWS_SEEN = Text("{player:seat} draws {moved} from {other:seat}.")
LAYS_DOWN = Text("{player:seat} lays down {count} pair: {moved}.", "{player:seat} lays down {count} pairs: {moved}.")
LOSES = Text("{player:seat} is left with the jack of spades, and loses.")

WHICH_CARD = Text("Draw one card unseen from {other:seat}.")
IS_SAFE, IS_ZWARTEPIET = Text("Safe"), Text("Zwartepiet")


class ZwartepietenNarrator(Narrator["Zwartepieten"]):
    languages = ("en", "nl", "ru")
    how_to_play = (
        "Don't be left with the zwartepiet, the jack of spades. The jack of clubs is taken out, and the other cards, "
        "from the 7 up, are all dealt.",
        "Two cards of the same rank and colour are a pair, such as the two red 9s. Your pairs are laid down for you. "
        "In your turn, draw one card unseen from the player on your right.",
        "Once you have no cards left, you are safe. The jack of spades has no partner, and whoever is left with it "
        "loses.",
    )
    look = Look(unseen_zones=("stock",), sort_by_rank=True, no_dealer=True, emblem=parse_cards("7D 7H JS"))
    moves = {"draw NUMBER": MoveText("Draw card {position}", "")}
    zones = {"pairs": "pairs"}
    options = {"full_deck": "full pack"}
    presets = {"long": "long"}

    def question(self, game: "Zwartepieten", seat: int) -> Words:
        return WHICH_CARD(other=game.neighbour())

    def badges(self, game: "Zwartepieten") -> Iterator[Badge]:
        for seat in game.out:
            yield Badge(IS_SAFE, seat)
        if game.is_decided():
            yield Badge(IS_ZWARTEPIET, game.turn, urgent=True)

    def ending(self, game: "Zwartepieten") -> Words:
        return LOSES(player=game.turn)

    def tell_move(self, step: Step) -> Words:
        drawn = step.transfers[0]
        return (DRAWS_SEEN if drawn.cards else DRAWS)(player=step.seat, other=drawn.source.seat, moved=drawn.cards)

    def tell_transfer(self, transfer: Transfer, step: Step) -> Words | None:
        if transfer.target.name != "pairs":
            return None
        return LAYS_DOWN(player=transfer.target.seat, count=transfer.size // 2, moved=transfer.cards)
