"""The games: those in this package, and those that other packages add through the entry point `cardtable.games`."""

from cardtable.games.registry import all_games, find_game, load_failures

__all__ = ["all_games", "find_game", "load_failures"]
