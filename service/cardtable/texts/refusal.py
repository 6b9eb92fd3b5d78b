"""What a refusal is, and how it is put into words."""

from enum import Enum
from functools import lru_cache

from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from cardtable.v1.service_pb2 import Error

LANGUAGES = ("en", "nl", "ru")
_LONGEST_VALUE = 300  # a message may quote its caller, but not at any length
_reasons: list["Reason"] = []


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


class Reason:
    """A rule that can be broken. Call it with the values that its messages name to get a `Refusal`."""

    def __init__(self, name: str, kind: Kind = Kind.AGAINST_THE_RULES, *, en: str, nl: str = "", ru: str = "") -> None:
        self.name = name
        self.kind = kind
        self.messages = {"en": en, "nl": nl or en, "ru": ru or en}
        _reasons.append(self)

    def __call__(self, **values: object) -> "Refusal":
        return Refusal(self, values)

    def __repr__(self) -> str:
        return self.name


class Refusal(Exception):
    """A request that was turned down and changed nothing. A value with an `in_language` method is translated."""

    def __init__(self, reason: Reason, values: dict[str, object]) -> None:
        self.reason = reason
        self.values = values

    def __str__(self) -> str:
        return self.message()

    def message(self, language: str = "en") -> str:
        return self.reason.messages[language].format_map({k: _text(v, language) for k, v in self.values.items()})

    def to_error(self, accept_language: str = "") -> Error:
        return Error(
            code=self.reason.kind.http,
            status=self.reason.kind.grpc,
            reason=self.reason.name,
            message=self.message(pick_language(accept_language)),
            metadata={name: _text(value, "en") for name, value in self.values.items()},
        )


def all_reasons() -> list[Reason]:
    """The reasons of every module that has been imported."""
    return list(_reasons)


@lru_cache(256)
def pick_language(accept_language: str) -> str:
    """The best of our languages for an Accept-Language header."""
    wishes = parse_accept_header(accept_language.lower(), LanguageAccept)
    by_weight = sorted(wishes, key=lambda wish: -wish[1])
    return next(
        (tag[:2] for tag, weight in by_weight if weight and tag[:2] in LANGUAGES and not tag[2:3].isalpha()), "en"
    )


def _text(value: object, language: str) -> str:
    if hasattr(value, "in_language"):  # first, since a move is also a tuple
        text: str = value.in_language(language)
    elif isinstance(value, list | tuple):
        text = ", ".join(_text(item, language) for item in value)
    else:
        text = str(value)
    text = text.encode(errors="replace").decode()
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"
