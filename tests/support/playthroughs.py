"""A whole game as text."""

from random import Random

from cardtable.engine.events import FactDeclared, Moved, MoveMade, RoundScored, Shown, TrickWon
from cardtable.engine.game import cards_by_number
from cardtable.testing import Example
from cardtable.testing.suite import random_move


def playthrough(rules, seats=0, seed="playthrough", **options):
    """A seeded random game as readable text, with every card in sight. Keep it, and a changed rule shows as a diff."""
    game, rng = Example(rules, seats=seats, seed=seed, **options).game, Random(seed)
    lines = [f"{rules.name}, {len(game.seats)} seats, {game.options.plain()}", *_story(game)]
    while game.in_play:
        seat, move = random_move(game, rng)
        lines.append(f"{seat}: {move}    (of {len(game.moves(seat))} moves)")
        game.play(seat, move)
        lines += _story(game)
    reason, ranks, winners, _ = game.outcome
    return "\n".join([*lines, f"{reason.name}: winners {list(winners)}, ranks {list(ranks)}, scores {game.scores}", ""])


def _story(game):
    lines = [_tell(game, event) for event in game.events if not isinstance(event, MoveMade)]
    game.events.clear()
    return (f"    {line}" for line in lines if line)


def _tell(game, event):
    cards = " ".join(cards_by_number(type(game))[card].name for card in getattr(event, "cards", b""))
    match event:
        case Moved():
            return f"{event.source} > {event.target}: {cards}"
        case Shown():
            return f"{event.zone} shows {cards}"
        case TrickWon():
            return f"trick to {event.seat}"
        case RoundScored():
            return f"round {event.round}: {list(event.points)}, totals {list(event.totals)}"
        case FactDeclared():
            parts = {name: getattr(event, name) for name in ("seat", "other_seat", "suit", "number")}
            parts |= event.numbers
            values = [f"{name}={value}" for name, value in parts.items() if value is not None]
            return " ".join(filter(None, [f"[{event.name}]", *values, cards, event.word]))
    return ""
