"""What a refusal is, and how it is put into words."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import ClassVar

from cardtable.texts.catalogue import ENGLISH, pick_language
from cardtable.texts.text import Declaration, Phrase, Text, Words
from cardtable.texts.wording import Wording, quoted
from cardtable.v1.service_pb2 import Error


class Kind(Enum):
    """A class of refusals: its HTTP status and its gRPC code."""

    UNREADABLE = 400, "INVALID_ARGUMENT"
    AGAINST_THE_RULES = 400, "FAILED_PRECONDITION"
    UNAUTHENTICATED = 401, "UNAUTHENTICATED"
    FORBIDDEN = 403, "PERMISSION_DENIED"
    NOT_FOUND = 404, "NOT_FOUND"
    WRONG_METHOD = 405, "UNIMPLEMENTED"
    CONFLICT = 409, "ABORTED"
    TOO_LARGE = 413, "RESOURCE_EXHAUSTED"
    TOO_MANY = 429, "RESOURCE_EXHAUSTED"
    INTERNAL = 500, "INTERNAL"
    UNAVAILABLE = 503, "UNAVAILABLE"

    def __init__(self, http: int, grpc: str) -> None:
        self.http = http
        self.grpc = grpc


ABOUT_PLAY = (Kind.UNREADABLE, Kind.AGAINST_THE_RULES, Kind.FORBIDDEN, Kind.NOT_FOUND, Kind.CONFLICT)
"""Such refusals of moves are counted nowhere: on a quiet server, a count would tell what a player holds."""


class Reason(Declaration):
    """A rule that can be broken. Call it with the values that its message names to get a `Refusal`.

    A plug-in that has no catalogue may give translations by language: `nl="…"`.
    """

    declared: ClassVar[list["Reason"]] = []
    """Not at the module's top level, where every game's reasons would count as common texts."""

    def __init__(
        self,
        name: str,
        kind: Kind = Kind.AGAINST_THE_RULES,
        *,
        en: str,
        plural: str = "",
        by: str = "count",
        **more: str,
    ) -> None:
        self.name = name
        self.kind = kind
        self.text = Text(en, plural, by=by)
        self.text.translations = more
        self.declared.append(self)

    def __call__(self, **values: object) -> "Refusal":
        return Refusal(self, values)

    def __repr__(self) -> str:
        return self.name


class Refusal(Exception):
    """A request that was turned down and changed nothing. Its message is for people, and its values for programs.

    Each layer that it passes through adds what it knows for the message: the game its `wording`, and the table its
    `names`.
    """

    wording: Callable[[str, Sequence[Words]], Wording] | None = None
    names: Sequence[Words] = ()
    """Of the seats."""
    instead: Phrase | None = None
    """A message that helps more, in this case, than the reason's own."""

    def __init__(self, reason: Reason, values: dict[str, object]) -> None:
        self.reason = reason
        self.values = values

    def __str__(self) -> str:
        return self.message()

    @property
    def phrase(self) -> Phrase:
        return self.instead or Phrase(self.reason.text, self.values)

    def message(self, language: str = ENGLISH) -> str:
        return (self.wording(language, self.names) if self.wording else Wording(language)).say(self.phrase)

    def to_error(self, accept_language: str = "") -> Error:
        return Error(
            code=self.reason.kind.http,
            status=self.reason.kind.grpc,
            reason=self.reason.name,
            message=self.message(pick_language(accept_language)),
            metadata={name: _code(value) for name, value in self.values.items()},
        )


def all_reasons() -> list[Reason]:
    """The reasons of every module that has been imported."""
    return list(Reason.declared)


def _code(value: object) -> str:
    """A value as a program knows it: a card by its code, and a seat by its number."""
    if isinstance(value, Phrase | Text):
        return Wording(ENGLISH).say(value)
    if type(value) in (list, tuple):
        assert isinstance(value, Sequence)
        return quoted(", ".join(map(_code, value)))
    return quoted(value)
