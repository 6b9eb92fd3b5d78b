"""How the conformance suite fails a game."""


class Violation(AssertionError):
    """A game broke a promise that every game makes."""


def require(holds: object, promise: str) -> None:
    if not holds:
        raise Violation(promise)
