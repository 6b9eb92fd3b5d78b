"""Finds every English text, by the catalogue that translates it."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

import cardtable
from cardtable.engine.tricks import TrickGame
from cardtable.engine.vocabulary import catalogue_of
from cardtable.games.registry import all_games
from cardtable.testing.texts import own_texts
from cardtable.texts import Catalogue, Text
from cardtable.texts.catalogue import COMMON
from cardtable.texts.text import declared_in


def english_texts() -> dict[Catalogue, list[Text]]:
    """A module's texts belong to the common catalogue, unless it is a game's or its package has a `CATALOGUE`."""
    found: dict[Catalogue, list[Text]] = {COMMON: [text for base in TrickGame.__mro__ for text in own_texts(base)]}
    for module in _modules():
        catalogue = getattr(import_module(module.__package__ or module.__name__), "CATALOGUE", COMMON)
        found.setdefault(catalogue, []).extend(each for each in declared_in(module) if isinstance(each, Text))
    found |= {catalogue_of(rules): own_texts(rules) for rules in all_games()}
    common = {text.en for text in found[COMMON]}
    return {each: [text for text in texts if each == COMMON or text.en not in common] for each, texts in found.items()}


def _modules() -> Iterator[ModuleType]:
    for module in pkgutil.walk_packages(cardtable.__path__, "cardtable."):
        is_a_game = module.name.startswith("cardtable.games.") and module.name != "cardtable.games.registry"
        if not is_a_game and not module.name.endswith("__main__"):
            yield import_module(module.name)
