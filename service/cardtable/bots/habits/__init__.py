"""Each game's rules of thumb, one module a game."""

from typing import Any

from cardtable.bots.habits.base import Habits
from cardtable.bots.habits.chinees_poepen import ChineesPoepenHabits
from cardtable.bots.habits.manillen import ManillenHabits
from cardtable.bots.habits.patience import PatienceHabits
from cardtable.bots.habits.penyok import PenyokHabits
from cardtable.bots.habits.pesten import PestenHabits
from cardtable.bots.habits.presidenten import PresidentenHabits
from cardtable.bots.habits.slabberjan import SlabberjanHabits
from cardtable.bots.habits.toepen import ToepenHabits
from cardtable.bots.habits.zenuwen import ZenuwenHabits
from cardtable.bots.habits.zwartepieten import ZwartepietenHabits
from cardtable.engine import Game

__all__ = ["Habits", "habits_of"]

_GENERIC: Habits[Game] = Habits()
_BY_ID: dict[str, Habits[Any]] = {
    "pesten": PestenHabits(),
    "toepen": ToepenHabits(),
    "manillen": ManillenHabits(),
    "chinees-poepen": ChineesPoepenHabits(),
    "presidenten": PresidentenHabits(),
    "zwartepieten": ZwartepietenHabits(),
    "patience": PatienceHabits(),
    "zenuwen": ZenuwenHabits(),
    "penyok": PenyokHabits(),
    "slabberjan": SlabberjanHabits(),
}


def habits_of(rules: type[Game]) -> Habits[Any]:
    """By id, since a plug-in that extends a built-in game may have changed the rules that its habits rely on."""
    return _BY_ID.get(rules.id, _GENERIC)
