"""Lengths of time as people type them, in a flag or at the terminal's prompt."""

import re
from datetime import timedelta
from typing import Any

import click

DAY = 86400
_DURATION = re.compile(r"([0-9]{1,9}(?:\.[0-9]*)?)\s*([smhd]?)")
_SECONDS_IN = {"": 1, "s": 1, "m": 60, "h": 3600, "d": DAY}


def read_duration(typed: str) -> float | None:
    """The seconds in `90`, `90s`, `5m`, `2h` or `1d`."""
    if not (found := _DURATION.fullmatch(typed.strip().lower())):
        return None
    seconds = float(found[1]) * _SECONDS_IN[found[2]]
    return seconds if seconds < timedelta.max.total_seconds() else None


class Seconds(click.ParamType):  # type: ignore[type-arg]
    name = "time"

    def __init__(self, *, may_be_zero: bool = False) -> None:
        self._may_be_zero = may_be_zero

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        seconds = read_duration(str(value))
        if seconds is None or not (seconds or self._may_be_zero):
            self.fail(f"{value!r} is not a time such as 90s, 15m, 12h or 7d.", param, ctx)
        return seconds


class KeepAlive(Seconds):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        if not 1 <= (seconds := super().convert(value, param, ctx)) <= DAY:
            self.fail(f"{value!r} is not between 1s and 1d.", param, ctx)
        return seconds
