"""Turns plain Python values into the schemas' messages, and back."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, Literal, NamedTuple
from uuid import uuid4

from google.protobuf.duration_pb2 import Duration

from cardtable.v1.actions_pb2 import Action
from cardtable.v1.cards_pb2 import Card
from cardtable.v1.events_pb2 import STATUS_FINISHED
from cardtable.v1.games_pb2 import Game, GameOptions
from cardtable.v1.service_pb2 import Hint, PlannedSeat
from cardtable.v1.views_pb2 import BotLevel, LegalMove, View

Level = Literal["easy", "normal", "strong"]
Seconds = float | timedelta
Move = str | LegalMove | Hint | Action


class Bot(NamedTuple):
    """A bot's place in a seat plan."""

    level: Level = "normal"


def card_name(card: int, game: Game | None = None) -> str:
    """A card as moves write it: `7H`, `JOKER`, `JAN-RIT`. Only its game knows the name of a plug-in's card."""
    if known := Card.DESCRIPTOR.values_by_number.get(card):
        return str(known.name).removeprefix("CARD_").replace("_", "-")
    return next((own.name for own in (game.custom_cards if game else ()) if own.card == card), f"#{card}")


def is_finished(view: View) -> bool:
    return view.status == STATUS_FINISHED


def is_my_turn(view: View) -> bool:
    return view.HasField("seat") and view.seat in view.waiting_for and bool(view.legal_moves)


def new_request_id() -> str:
    return uuid4().hex


def duration(seconds: Seconds | None) -> Duration | None:
    if seconds is None:
        return None
    message = Duration()
    message.FromTimedelta(seconds if isinstance(seconds, timedelta) else timedelta(seconds=seconds))
    return message


def choice(enum: Any, word: str | None) -> str | None:
    """The full name of an enum's value, from its last word: `BOT_LEVEL_STRONG` from "strong"."""
    if word is None:
        return None
    prefix = enum.Name(0).removesuffix("UNSPECIFIED")
    names = {name.removeprefix(prefix).lower(): name for name, number in enum.items() if number}
    name = names.get(str(word).upper().removeprefix(prefix).lower())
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
