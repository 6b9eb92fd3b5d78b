"""Whole games with no server: `LocalGame` for programs, and the parts of `cardtable simulate`."""

from cardtable.simulation.local_game import LocalGame
from cardtable.texts import Refusal

__all__ = ["LocalGame", "Refusal"]
