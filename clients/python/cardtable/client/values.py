"""Turns plain Python values into the schemas' messages, and back."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from copy import deepcopy
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

from google.protobuf.duration_pb2 import Duration

from cardtable.v1.actions_pb2 import Action
from cardtable.v1.cards_pb2 import Card
from cardtable.v1.events_pb2 import STATUS_FINISHED
from cardtable.v1.games_pb2 import Game, GameOptions
from cardtable.v1.records_pb2 import Practice
from cardtable.v1.service_pb2 import Deal, Hint, PlannedSeat
from cardtable.v1.views_pb2 import BotLevel, LegalMove, View

Level = Literal["easy", "normal", "strong"]
StatusName = Literal["waiting", "playing", "finished"]
EmoteName = Literal[
    "hello", "good-luck", "well-played", "thanks", "oops", "wow", "laugh", "thinking", "good-game", "bye"
]
Seconds = float | timedelta
Move = str | LegalMove | Hint | Action

NO_CURSOR = "none"
"""The cursor of a view that tells nothing of presence and messages."""


class Bot(NamedTuple):
    """A bot's place in a seat plan."""

    level: Level = "normal"


def card_name(card: int, game: Game | None = None) -> str:
    """A card as moves write it: `7H`, `JOKER`, `JAN-RIT`. Only its game knows the name of a plug-in's card."""
    if known := Card.DESCRIPTOR.values_by_number.get(card):
        return str(known.name).removeprefix("CARD_").replace("_", "-")
    return next((own.name for own in (game.custom_cards if game else ()) if own.card == card), f"#{card}")


def with_number(move: LegalMove, number: int) -> LegalMove:
    """The choice with this number, of a legal move that has a `number_range`."""
    numbers = move.number_range
    if not numbers.step or number not in range(numbers.min, numbers.max + 1, numbers.step):
        raise ValueError(f"“{move.text}” can't have the number {number!r}.")
    chosen, parts = _copy_of(move)
    field = next(field for field, _ in parts.ListFields() if field.type == field.TYPE_INT32)
    setattr(parts, field.name, number)
    chosen.text = re.sub(r"(?<= )-?[0-9]+(?!\S)", str(number), move.text)
    if move.label:
        chosen.label = re.sub(r"-?[0-9]+–-?[0-9]+", str(number), move.label)
    return chosen


def with_cards(move: LegalMove, cards: Iterable[int | str], game: Game | None = None) -> LegalMove:
    """The choice with these cards, of a legal move that has a `card_choice`. A plug-in's own cards need its `game`."""
    names = [card if isinstance(card, str) else card_name(card, game) for card in cards]
    pool = [card_name(card, game) for card in move.card_choice.cards]
    if not names or len(names) != move.card_choice.count or not Counter(names) <= Counter(pool):
        raise ValueError(f"“{move.text}” can't have the cards {' '.join(names)}.")
    chosen, parts = _copy_of(move)
    numbers = [move.card_choice.cards[pool.index(name)] for name in names]
    if hasattr(parts, "cards"):
        parts.cards[:] = numbers
    else:
        parts.card = numbers[0]
    verb, *rest = move.text.split()
    chosen.text = " ".join([verb, *names, *rest[len(names) :]])
    return chosen


def _copy_of(move: LegalMove) -> tuple[LegalMove, Any]:
    """A copy, and the message in its action that holds the move's parts."""
    chosen = deepcopy(move)
    return chosen, getattr(chosen.action, str(chosen.action.WhichOneof("verb")))


def is_offered(move: Move, legal: LegalMove) -> bool:
    """Whether the move is this legal move, or a choice that was made from it."""
    if isinstance(move, LegalMove) and (move.HasField("number_range") or move.HasField("card_choice")):
        return (move.number_range, move.card_choice) == (legal.number_range, legal.card_choice)
    return getattr(move, "text", move) in (legal.text, legal.action)


def is_finished(view: View) -> bool:
    return view.status == STATUS_FINISHED


def is_my_turn(view: View) -> bool:
    return view.HasField("seat") and view.seat in view.waiting_for and bool(view.legal_moves)


def was_moved(view: View) -> bool:
    """Quick match has given the viewer a seat at `next_table_id` instead."""
    return view.rated and not view.round and not view.HasField("seat") and bool(view.next_table_id)


def keep_presence(view: View, earlier: View) -> None:
    """Give a view that tells nothing of presence and messages those of an earlier view of its table."""
    if view.cursor == NO_CURSOR != earlier.cursor:
        view.cursor = earlier.cursor
        view.messages.extend(earlier.messages)
        connected = {seat.player_id for seat in earlier.seats if seat.connected}
        for seat in view.seats:
            seat.connected = seat.player_id in connected


def duration(seconds: Seconds | None) -> Duration | None:
    if seconds is None:
        return None
    message = Duration()
    message.FromTimedelta(seconds if isinstance(seconds, timedelta) else timedelta(seconds=seconds))
    return message


def choice(enum: Any, word: str | None) -> str | None:
    """The full name of an enum's value, from its last words: `EMOTE_GOOD_LUCK` from "good-luck"."""
    if word is None:
        return None
    prefix = enum.Name(0).removesuffix("UNSPECIFIED")
    names = {name.removeprefix(prefix).lower().replace("_", "-"): name for name, number in enum.items() if number}
    name = names.get(str(word).upper().removeprefix(prefix).lower().replace("_", "-"))
    if name is None:
        raise ValueError(f"{prefix.rstrip('_').lower()} can't be {word!r}. Expected: {', '.join(names)}.")
    return str(name)


def game_options(options: Mapping[str, Any] | GameOptions | None) -> GameOptions | None:
    """A dict goes as it is, by name, so that the server judges it and an old client can set a new option."""
    if options is None or isinstance(options, GameOptions):
        return options
    message = GameOptions()
    message.custom.update(_plain_dict(options))
    return message


def planned_seat(seat: str | Bot | PlannedSeat | None) -> PlannedSeat:
    if isinstance(seat, Bot):
        return PlannedSeat(bot_level=choice(BotLevel, seat.level))
    return seat if isinstance(seat, PlannedSeat) else PlannedSeat(player_id=seat)


def _plain_dict(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _plain_dict(value) if isinstance(value, Mapping) else value for name, value in options.items()}


def practice(given: Mapping[str, Any] | Practice | None) -> Mapping[str, Any] | Practice | None:
    """A move may be bare text, for the seat that play waits for."""
    if isinstance(given, Mapping) and "moves" in given:
        return {**given, "moves": [{"text": move} if isinstance(move, str) else move for move in given["moves"]]}
    return given


def deal(given: Mapping[str, Any] | Deal | None) -> Mapping[str, Any] | Deal | None:
    """A time without a zone is local. Protobuf would take it for UTC."""
    if isinstance(given, Mapping) and isinstance(time := given.get("reveal_time"), datetime):
        return {**given, "reveal_time": time.astimezone()}
    return given
