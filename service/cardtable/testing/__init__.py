"""Test a game: the conformance suite that any game must pass, and practice deals for examples."""

from cardtable.testing.checks import Violation
from cardtable.testing.examples import Example, playthrough
from cardtable.testing.suite import Case, cases, check_case, check_game

__all__ = ["Case", "Example", "Violation", "cases", "check_case", "check_game", "playthrough"]
