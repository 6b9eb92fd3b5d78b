"""House rules: typed, frozen values with defaults and limits, read from plain data."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from enum import Enum, IntEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self, cast, get_type_hints

from cardtable.engine.mistakes import RuleError
from cardtable.engine.reasons import INVALID_OPTION, UNKNOWN_OPTION

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def option(default: Any, low: int = 0, high: int = 1000, *, step: int = 1, number: int = 0, help: str = "") -> Any:
    """An option with a description, and limits if it is an int. A default of None is left for `Options.settle`.

    An int goes up from `low` by `step`.

    `number` is the option's field number in the schema, which only a built-in game has.
    """
    metadata = {"low": low, "high": high, "step": step, "number": number, "help": help}
    return dataclasses.field(default=default, metadata=metadata)


class Choice(IntEnum):
    """An enum for options and details, whose values are described: `AGAIN = 2, "Play again."`.

    The numbers are sent and stored, so they never change. They start at 1, since 0 means unspecified in a schema.
    """

    help: str

    def __new__(cls, number: int, help: str = "") -> Self:
        if not isinstance(number, int):
            raise RuleError('a member of a `Choice` is a number and a description: AGAIN = 2, "Play again."')
        choice = int.__new__(cls, number)
        choice._value_, choice.help = number, help
        return choice


class OptionSpec(NamedTuple):
    name: str
    type: Any
    default: Any
    low: int = 0
    high: int = 1000
    number: int = 0
    help: str = ""
    step: int = 1

    @property
    def numbers(self) -> range:
        """The values that an int may take."""
        return range(self.low, self.high + 1, self.step)


class Preset(NamedTuple):
    """A usual way to play: a line that describes it, and the options that differ from the defaults."""

    description: str
    options: Mapping[str, Any]


@dataclasses.dataclass(frozen=True)
class Options:
    """Subclass this as a frozen dataclass. An option is a bool, an int, an Enum, or a group that is itself Options."""

    def settle(self, seats: int) -> Self:
        """Fill in the defaults that depend on other things, and raise a refusal for options that can't be played."""
        return self

    @property
    def endless(self) -> bool:
        """Whether play goes on until the host ends it."""
        return False

    def updated(self, given: Mapping[str, Any]) -> Self:
        """With these values, whose names and choices may be in any case and style, and may be text."""
        known = {_key(spec.name): spec for spec in specs(type(self))}
        changes = {}
        for name, value in given.items():
            spec = known.get(_key(name))
            if spec is None:
                raise UNKNOWN_OPTION(option=name, known=[json_name(spec.name) for spec in known.values()] or "-")
            if value is not None:
                changes[spec.name] = _read(spec, value, getattr(self, spec.name))
        return dataclasses.replace(self, **changes)

    def plain(self) -> dict[str, Any]:
        """As bools, ints, the names of choices, and dicts."""
        values = ((spec.name, getattr(self, spec.name)) for spec in specs(type(self)))
        return {name: _plain(value) for name, value in values if value is not None}


def _specs(options: type[Options]) -> tuple[OptionSpec, ...]:
    types, defaults = get_type_hints(options), options()
    return tuple(
        OptionSpec(field.name, types[field.name], getattr(defaults, field.name), **field.metadata)
        for field in dataclasses.fields(options)
    )


specs = cast(Callable[[type[Options]], tuple[OptionSpec, ...]], cache(_specs))


@lru_cache(1024)  # a plug-in's details are renamed for every view
def json_name(name: str) -> str:
    return re.sub(r"_(.)", lambda found: found[1].upper(), name)


def enum_prefix(name: str) -> str:
    """What the values of an enum begin with in a schema: `VERY_FAST` of `GamePace` is `GAME_PACE_VERY_FAST`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).upper() + "_"


def _key(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).lower()


def _plain(value: Any) -> Any:
    return value.name if isinstance(value, Enum) else value.plain() if isinstance(value, Options) else value


def _read(spec: OptionSpec, value: Any, present: Any) -> Any:
    if isinstance(value, float) and value.is_integer():  # as a `Struct` holds every number
        value = int(value)
    text = _key(value.name if isinstance(value, Enum) else str(value))
    expected: object
    if spec.type is bool:
        if text in _TRUTHS and not str(value).startswith("-"):
            return _TRUTHS[text]
        expected = ["true", "false"]
    elif spec.type is int:
        whole = re.fullmatch(r"\s*([-+]?[0-9]{1,10})(\.0*)?\s*", str(value))
        if whole and int(whole[1]) in spec.numbers:
            return int(whole[1])
        expected = f"{spec.low}–{spec.high}" if spec.step == 1 else list(spec.numbers)
    elif issubclass(spec.type, Enum):
        for choice in spec.type:
            if text in (_key(choice.name), _key(spec.type.__name__ + choice.name)):
                return choice
        expected = [choice.name.lower() for choice in spec.type]
    elif isinstance(value, Mapping):
        return present.updated(value)
    else:
        expected = "{" + ", ".join(json_name(part.name) for part in specs(spec.type)) + "}"
    raise INVALID_OPTION(option=json_name(spec.name), value=str(value), expected=expected)
