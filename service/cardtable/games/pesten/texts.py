"""What Pesten says to its players. `locale/` has the translations."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cardtable.engine import (
    Badge,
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

if TYPE_CHECKING:
    from cardtable.games.pesten.rules import Pesten

LAST_CARD = Fact("last-card", "{player} has one card left.", cry="Last card!")
CAUGHT = Fact(
    "caught",
    Text(
        "{player} forgot to say “last card”. That costs {number} card.",
        "{player} forgot to say “last card”. That costs {number} cards.",
        by="number",
    ),
    cry="Caught!",
)
FALSE_CALL = Fact(
    "false-call",
    Text(
        "{player} has more than one card. The false call costs {number} card.",
        "{player} has more than one card. The false call costs {number} cards.",
        by="number",
    ),
)
OUT_ON_SPECIAL = Fact(
    "out-on-special",
    Text(
        "{player} may not go out on a special card. That costs {number} card.",
        "{player} may not go out on a special card. That costs {number} cards.",
        by="number",
    ),
)
SKIPPED = Fact("skipped", "{player} misses a turn.", cry="Skipped")
REVERSED = Fact("reversed", "Play changes direction.")
WENT_OUT = Fact("went-out", "{player} has no cards left.", cry="Out!")
BLOCKED = Fact("blocked", "Nobody can play or draw, so the round ends.")
MOVE_LIMIT = Fact("move-limit", "The round has reached its limit of moves.")

DRAWS = Text("{player} draws {count} card.", "{player} draws {count} cards.")
DRAWS_SEEN = Text("{player} draws {moved}.")
PASSES_ON = Text(
    "{player:seat} passes {count} card to {other:seat}.", "{player:seat} passes {count} cards to {other:seat}."
)
PASSES_ON_SEEN = Text("{player:seat} passes {moved} to {other:seat}.")
TURNED_UP = Text("{moved} is turned up.")
NEW_STOCK = Text("The discards are shuffled into a new draw pile.")
ROUND_OVER = Text("Round {round} is over. Each card left in hand is a penalty point: {points}.")
POINTS = Text("{player:seat} {points:+}")
FEWEST_CARDS = Text("The fewest cards left in hand decide.")
FIRST_OUT = Text("Whoever is first to have no cards wins.")

WHICH_TO_GIVE = Text("Choose a card to pass to {other:seat}.")
PLAY_THE_DRAWN_CARD = Text("You have drawn {card}. Play it, or pass.")
KEEP_THE_DRAWN_CARD = Text("You have drawn {card}, and can't play it. Pass.")
ANSWER_OR_DRAW = Text("Answer the penalty, or draw {count} card.", "Answer the penalty, or draw {count} cards.")
DRAW_THE_PENALTY = Text("You must draw {count} card.", "You must draw {count} cards.")
PLAY_A_QUEEN = Text("Play a queen, or draw until you have one.")
NOT_OUT_ON_SPECIAL = Text(
    "Going out on a special card costs {count} card. You may draw instead.",
    "Going out on a special card costs {count} cards. You may draw instead.",
)
NOTHING_FITS, DRAW_ONE = Text("You have no card that fits."), Text("You have no card that fits. Draw one.")
PLAY_AGAIN = Text("Play again: {suit}, or the same rank.")
PLAY_A_MATCH = Text("Play {suit}, or the same rank.")
PLAY_ANY = Text("Any card may go on the joker.")

SUIT = Text("Suit: {suit}")
PENALTY = Text("Penalty: {count} card", "Penalty: {count} cards")
QUEEN = Text("A queen must follow")
CLOCKWISE, ANTICLOCKWISE = Text("↻ Clockwise"), Text("↺ Anticlockwise")
ROUND = Text("Round {round} of {rounds}")
ANNOUNCED = Text("Last card")


class PestenNarrator(Narrator["Pesten"]):
    languages = ("en", "nl", "ru")
    how_to_play = (
        "Be the first to get rid of your cards. Play a card of the top card's suit or rank; jacks and jokers fit on "
        "anything. If nothing fits, draw a card, and then play it or pass.",
        "After a 2 the next player draws two cards, and after a joker five, and their turn is over. They may add a 2 "
        "or a joker of their own instead, and the next player faces the sum.",
        "After a 7 you play again. An 8 skips the next player, and an ace changes the direction. With a jack you name "
        "the suit that must follow.",
        "Say “last card” when you have one left, or anyone may catch you before the next card is played. Being caught "
        "costs two cards. So does a false call, and so does going out on a special card: a 2, 7, 8, jack, ace or "
        "joker.",
    )
    look = Look(no_dealer=True, emblem=parse_cards("2S JH JOKER"))
    moves = {
        "play CARDS": MoveText(
            "Play {cards}", "{player} plays {cards}.", when={"one special": "Go out on {cards} (costs penalty cards)"}
        ),
        "play CARDS SUIT": MoveText(
            "Play {cards} and ask for {suit}",
            "{player} plays {cards} and asks for {suit}.",
            cry="{suit}!",
            when={"one special": "Go out on {cards} and ask for {suit} (costs penalty cards)"},
        ),
        "play CARDS last": MoveText(
            "Play {cards}: last card!",
            "{player} plays {cards} and says “last card”.",
            when={"many": "Play {cards}: last card! (too early, costs penalty cards)"},
        ),
        "play CARDS SUIT last": MoveText(
            "Play {cards} and ask for {suit}: last card!",
            "{player} plays {cards}, asks for {suit} and says “last card”.",
            when={"many": "Play {cards} and ask for {suit}: last card! (too early, costs penalty cards)"},
        ),
        "call last-card": MoveText(
            "Last card!",
            "{player} says “last card”.",
            when=dict.fromkeys(("two", "many"), "Last card! (too early, costs penalty cards)"),
        ),
        "catch NUMBER": MoveText("Catch {other}!", "{player} catches {other}."),
        "draw": MoveText("Draw", DRAWS, seen=DRAWS_SEEN),
        "give CARDS": MoveText("Pass on {cards}", "{player} chooses {cards} to pass on."),
        "give": MoveText("Pass on a card", "{player} chooses a card to pass on."),
    }
    zones = {"stock": "draw pile", "gift": "cards to pass on"}
    options = {
        "decks": "packs",
        "hand_size": "cards each",
        "rounds": "rounds",
        "max_moves": "most moves in a round",
        "king": "the king",
        "king.OFF": "a plain card",
        "king.AGAIN": "play again",
        "king.REVERSE": "changes the direction",
        "five": "the 5",
        "five.OFF": "a plain card",
        "five.AGAIN": "play again, or pass",
        "five.DEMAND_QUEEN": "demands a queen",
        "ten": "the 10",
        "ten.OFF": "a plain card",
        "ten.PASS_ONE": "all pass a card on",
        "ten.PASS_HAND": "all pass their hand on",
        "ten.REVEAL": "the next hand is shown",
        "jack": "the jack",
        "jack.OFF": "fits on anything",
        "jack.SAME_SUIT": "must fit",
        "jack.SAME_SUIT_MUST_CHANGE": "must fit and change the suit",
        "jack_rescue": "a jack cancels a penalty",
        "ace_bounce": "an ace sends a penalty back",
        "poker_joker": "poker joker",
        "jump_in": "jumping in",
        "no_play_after_draw": "drawing ends the turn",
        "penalty_cards": "cards for a foul",
        "draw_at_will": "you may always draw",
        "auto_last_card": "the table says “last card”",
    }
    presets = {"simple": "simple", "family": "family", "heavy": "heavy"}

    def question(self, game: "Pesten", seat: int) -> Words:
        if game.givers:
            return WHICH_TO_GIVE(other=game.after(seat))
        can_play = game.can(seat, "play")
        if game.drawn:
            return (PLAY_THE_DRAWN_CARD if can_play else KEEP_THE_DRAWN_CARD)(card=game.drawn_card())
        if game.penalty:
            return (ANSWER_OR_DRAW if can_play else DRAW_THE_PENALTY)(count=game.penalty)
        if game.queen_demanded:
            return PLAY_A_QUEEN
        if game.held(seat) == 1 and any(move.verb == "play" and game.is_foul(seat, move) for move in game.moves(seat)):
            return NOT_OUT_ON_SPECIAL(count=game.options.penalty_cards)
        if not can_play:
            return NOTHING_FITS if game.can(seat, "pass") else DRAW_ONE
        return (PLAY_AGAIN if game.again else PLAY_A_MATCH)(suit=game.suit) if game.suit else PLAY_ANY

    def missing(self, game: "Pesten", seat: int) -> Move | None:
        return None if game.givers or game.drawn or game.queen_demanded else Move("draw")

    def situation(self, game: "Pesten", seat: int) -> str:
        """What the seat holds decides which moves are fouls."""
        held = game.held(seat)
        if held > 1:
            return "two" if held == 2 else "many"
        return "one special" if any(card.rank in game.effects for card in game.hands[seat].cards) else ""

    def badges(self, game: "Pesten") -> Iterator[Badge]:
        if game.suit:
            yield Badge(SUIT(suit=game.suit), suit=game.suit)
        if game.penalty:
            yield Badge(PENALTY(count=game.penalty), urgent=True)
        if game.queen_demanded:
            yield Badge(QUEEN, urgent=True)
        if len(game.seats) > 2:
            yield Badge(CLOCKWISE if game.direction > 0 else ANTICLOCKWISE)
        if game.options.rounds > 1:
            yield Badge(ROUND(round=game.round, rounds=game.options.rounds))
        for seat in game.announced:
            if game.held(seat):
                yield Badge(ANNOUNCED, seat)

    def ending(self, game: "Pesten") -> Words:
        return FIRST_OUT if game.options.rounds == 1 and 0 in game.scores else FEWEST_CARDS

    def tell_transfer(self, transfer: Transfer, step: Step) -> Words | None:
        source, target, count, moved, new_round = transfer
        if new_round:
            return TURNED_UP(moved=moved) if target.name == "discard" else None
        if source.name == "gift":
            text = PASSES_ON_SEEN if moved else PASSES_ON
            return text(player=source.seat, other=target.seat, count=count, moved=moved)
        if source.name == "stock" and step.move and step.move.verb != "draw":  # the cards for a foul
            return (DRAWS_SEEN if moved else DRAWS)(player=Player(target.seat or 0), count=count, moved=moved)
        return NEW_STOCK if target.name == "stock" else None

    def tell_round(self, line: RoundScored) -> Words:
        points = [POINTS(player=seat, points=points) for seat, points in enumerate(line.points) if points]
        return ROUND_OVER(round=line.round, points=points)
