"""The lines between the board and the menu: the view's headline, the clock, and what the player can type now."""

from collections.abc import Iterator
from datetime import timedelta

from babel.dates import format_timedelta
from rich.text import Text

from cardtable.cli import words
from cardtable.cli.play.text import Names, with_suits
from cardtable.client.values import is_finished, is_my_turn
from cardtable.texts import Words
from cardtable.v1.events_pb2 import STATUS_WAITING


def status(names: Names, age: float) -> Iterator[Text]:
    """`age` is the seconds since the view came."""
    view = names.view
    if is_finished(view):
        return
    yield with_suits(view.headline, "bold green" if is_my_turn(view) else "")
    if view.HasField("deadline"):
        left = max(view.deadline.ToDatetime() - view.server_time.ToDatetime() - timedelta(seconds=age), timedelta())
        time = format_timedelta(left, threshold=2, format="short", locale=names.wording.language)
        yield names.say(words.TIME_LEFT(time=time), "yellow")
    yield names.say(_advice(names), "dim")


def _advice(names: Names) -> Words:
    view = names.view
    if view.rules_changed:
        return words.HOW_TO_END
    if names.me is None:
        return ""
    seat = view.seats[names.me]
    is_host = seat.player_id == view.host_id
    if seat.unconfirmed or seat.away:
        return words.HOW_TO_ACCEPT if seat.unconfirmed else words.HOW_TO_RETURN
    if is_host and view.paused:
        return words.HOW_TO_RESUME
    if is_host and view.status == STATUS_WAITING and not view.rated:
        return words.HOW_TO_START
    return words.HOW_TO_MOVE if is_my_turn(view) else ""
