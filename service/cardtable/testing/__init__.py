"""Test a game: the conformance suite that any game must pass, and practice deals for examples."""

from cardtable.testing.examples import Example
from cardtable.testing.suite import check_game
from cardtable.testing.violation import Violation

__all__ = ["Example", "Violation", "check_game"]
