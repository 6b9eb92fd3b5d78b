"""Secrets that are not cards, such as a sealed bid: what they are, and who knows them.

As with zones, rules change them only through these methods, and the engine builds views, events and bots' knowledge
from who knows what.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from cardtable.engine.audience import EVERYONE, Audience
from cardtable.engine.cards import Suit
from cardtable.engine.events import Event, FactDeclared, Sealed
from cardtable.engine.mistakes import RuleError
from cardtable.engine.moves import NUMBERS

Value = int | str | Suit


class SecretState(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A secret that is sealed, as it is stored. All but its value is known to everyone."""

    value: int | str | None
    """None in the knowledge of a seat that does not know it."""
    audience: Audience
    listed: tuple[int | str, ...] = ()
    span: tuple[int, int, int] = (0, 0, 1)
    """The start, stop and step of a range, which is too long to be `listed`."""
    is_suit: bool = False

    @property
    def among(self) -> Sequence[int | str]:
        """The values that it could have."""
        return self.listed or range(*self.span)


class Secret:
    """A place for one number, word or suit. Everyone knows whether it is sealed, and only its audience with what."""

    __slots__ = ("events", "id", "name", "seat", "state", "usual_audience")

    def __init__(self, events: list[Event], name: str, seat: int | None, audience: Audience) -> None:
        self.id = name if seat is None else f"{name}-{seat}"
        self.name = name
        self.seat = seat
        self.usual_audience = audience
        self.events = events
        self.state: SecretState | None = None

    def __repr__(self) -> str:
        return f"Secret({self.id})"

    @property
    def is_sealed(self) -> bool:
        return self.state is not None

    @property
    def value(self) -> Any:
        """None until it is sealed."""
        if self.state is None:
            return None
        return Suit(int(self.state.value or 0)) if self.state.is_suit else self.state.value

    def seal(self, value: Value | None, among: Sequence[Value]) -> None:
        """Keep a value. `among` has all that it could be as far as others can tell: bots imagine one of those.

        Those who don't see this secret are told only the verb of the move that seals it.
        """
        kinds = set(map(type, among[:1] if isinstance(among, range) else among))
        if kinds not in ({int}, {str}, {Suit}) or isinstance(among, str):
            raise RuleError(f"`among` of the secret {self.id} must be a range, or a list of ints, of words or of suits")
        if type(value) not in kinds or value not in among or (type(value) is int and value not in NUMBERS):
            raise RuleError(f"the secret {self.id} is sealed with a value that is not in `among`, or is too large")
        state = SecretState(value, self.usual_audience, is_suit=kinds == {Suit})
        if isinstance(among, range):
            self.state = replace(state, span=(among.start, among.stop, among.step))
        else:
            self.state = replace(state, listed=tuple(among))
        self.events.append(Sealed(self.name, self.seat, self.usual_audience))

    def reveal(self, to: Audience = EVERYONE) -> Any:
        """Tell an audience the value, as a fact with the secret's name, and return it. They see it from now on."""
        if self.state is None:
            raise RuleError(f"the secret {self.id} is not sealed, so it can't be revealed")
        self.state = replace(self.state, audience=self.state.audience | to)
        self.events.append(FactDeclared(self.name, to, self.seat, **self.sight(to)))
        return self.value

    def clear(self) -> None:
        """Empty it, and tell nobody what it was."""
        self.state = None

    def sight(self, viewer: Audience) -> dict[str, Any]:
        """The value under its name in a view and in a fact, if this viewer sees it."""
        if self.state is None or not self.state.audience & viewer:
            return {}
        value = self.state.value
        return {"word": value} if isinstance(value, str) else {"suit" if self.state.is_suit else "number": value}
