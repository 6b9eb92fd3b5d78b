"""A game's texts, gathered from its narrator and its modules, and found by what they name."""

import inspect
import re
import sys
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from cardtable.engine.card_names import SUIT_NAMES, card_name, card_sign, rank_name
from cardtable.engine.cards import SUITS, Card, Rank, Suit
from cardtable.engine.moves import Move
from cardtable.engine.narrator import Narrator
from cardtable.engine.options import json_name
from cardtable.engine.ranges import CardChoice, NumberRange
from cardtable.engine.telling import Fact, MoveText, Place, Player
from cardtable.texts import Catalogue, Phrase, Text, Wording, Words
from cardtable.texts.text import declared_in

if TYPE_CHECKING:
    from cardtable.engine.game import Game

TABLES = ("zones", "options", "presets", "notes", "cards", "secrets")
UNTITLED = Text("{name}")
"""Stands in for a text that a game lacks, with the best that its id gives."""
PLAYER, BOT = Text("Player {number}"), Text("Bot {number}")
_ANY_CARDS = Text("{count} card", "{count} cards")
_TRUTHS = {"true": Text("on"), "false": Text("off")}
_SETTING = Text("{option} ({value})")
_SUITS = {str(suit): suit for suit in SUITS}


class Vocabulary:
    def __init__(self, rules: "type[Game]") -> None:
        self.narrator: Narrator[Any] = rules.narrator()
        self.moves: Mapping[str, MoveText] = self._inherited("moves")
        self.tables = {name: {key: Text(en) for key, en in self._inherited(name).items()} for name in TABLES}
        self.modules = list(dict.fromkeys(module for base in rules.__mro__ for module in modules_of(base)))
        declared = (each for module in reversed(self.modules) for each in declared_in(module))
        self.facts = {fact.name: fact for fact in declared if isinstance(fact, Fact)}
        self.catalogues = tuple(catalogue_of(base) for base in rules.__mro__ if "id" in vars(base))

    def _inherited(self, table: str) -> dict[str, Any]:
        return dict(ChainMap(*(vars(base).get(table, {}) for base in type(self.narrator).__mro__)))

    def title(self, table: str, key: str) -> Words:
        return self.tables[table].get(key) or untitled(key.rpartition(".")[2])

    def move(self, move: Move) -> MoveText | None:
        parts = {"CARDS": move.cards, "SUIT": move.suit, "NUMBER": move.number is not None}
        form = " ".join([move.verb, *(name for name, present in parts.items() if present)])
        return self.moves.get(" ".join([form, *move.words])) or self.moves.get(form + " WORD" * len(move.words))

    def move_values(self, move: Move, source: str = "", target: str = "") -> dict[str, object]:
        number = move.number or 0
        return {
            "cards": _ANY_CARDS(count=len(move.cards)) if isinstance(move, CardChoice) else move.cards,
            "suit": move.suit,
            "number": f"{move.numbers[0]}–{move.numbers[-1]}" if isinstance(move, NumberRange) else number,
            "position": number + 1,
            "other": Player(number),
            "pile": self.place(move.words[-1] if move.words else ""),
            "source": self.place(source),
            "target": self.place(target),
        }

    def label(self, move: Move, source: str = "", target: str = "", situation: str = "") -> Phrase:
        words = self.move(move)
        if label := words and words.when.get(situation, words.label):
            return Phrase(label, self.move_values(move, source, target))
        values = self.move_values(move)
        cards = [values["cards"]] if isinstance(move, CardChoice) else move.cards
        parts = [move.verb.replace("-", " "), *cards, move.suit or "", "" if move.number is None else values["number"]]
        return UNTITLED(name=Spaced(part for part in (*parts, *move.words) if part != ""))

    def place(self, zone_id: str) -> Place:
        """A zone's id ends in its seat's number, unless that number belongs to its name."""
        name, _, last = zone_id.rpartition("-")
        has_seat = name and last.isdecimal() and not self._zone_text(zone_id)
        return Place(name, int(last)) if has_seat else Place(zone_id)

    def zone(self, name: str, zone_id: str = "") -> Words:
        """A text for its id comes first, so that a game can number a zone of which each seat has one."""
        return self._zone_text(zone_id) or self._zone_text(name) or untitled(name)

    def _zone_text(self, name: str) -> Words | None:
        zones, (stem, _, last) = self.tables["zones"], name.rpartition("-")
        if last.isdecimal() and (text := zones.get(f"{stem}-NUMBER")):
            return text(number=int(last) + 1)
        if last in _SUITS and (text := zones.get(f"{stem}-SUIT")):
            return text(suit=_SUITS[last])
        return zones.get(name)

    def option(self, name: str) -> Words:
        """By its name in Python or in JSON. `name=value` is a setting of it."""
        name, is_a_setting, value = name.partition("=")
        keys = (key for key in self.tables["options"] if json_name(key) == json_name(name.rpartition(".")[2]))
        label = self.title("options", next(keys, name))
        return _SETTING(option=label, value=self.choice(name, value)) if is_a_setting else label

    def choice(self, option: str, value: str) -> Words:
        """A value that the option does not have stays as it was given."""
        wanted = f"{json_name(option)}.{json_name(value.lower())}".lower()
        labels = (label for key, label in self.tables["options"].items() if json_name(key).lower() == wanted)
        return next(labels, _TRUTHS.get(value.lower(), value))


class Spaced(tuple[object, ...]):
    """Values that a text shows one after another, with only a space between them."""


class GameWording(Wording):
    """Names a game's cards, suits, moves, zones and seats by their types.

    Codes are named by a hint: `seat`, `zone`, `game`, `option`, and `choice` for a value of the text's `option`. A card
    with the hint `name` is spelt out.
    """

    def __init__(self, rules: "type[Game]", language: str, names: Sequence[Words] = ()) -> None:
        self.vocabulary = vocabulary_of(rules)
        self.names = names
        super().__init__(language, self.vocabulary.catalogues)

    def name(self, value: Any, kind: str, values: Mapping[str, Any]) -> str:
        words = self._words(value, kind, values)
        return super().name(value, kind, values) if words is None else self.say(words)

    def _words(self, value: Any, kind: str, values: Mapping[str, Any]) -> Words | None:
        vocabulary = self.vocabulary
        match value:
            case Card() if value.suit and value.rank and value.name not in vocabulary.tables["cards"]:
                return card_name(value) if kind == "name" else card_sign(value)
            case Card():
                return vocabulary.title("cards", value.name)
            case Suit():
                return SUIT_NAMES[value]
            case Rank():
                return rank_name(value)
            case int() if kind == "seat" or type(value) is Player:
                return self.names[value] if value in range(len(self.names)) else PLAYER(number=int(value))
            case Place():
                return vocabulary.zone(value.name)
            case Move():
                return vocabulary.label(value)
            case Spaced():
                return " ".join(self.name(part, "", values) for part in value)
            case str() if kind == "zone":
                return vocabulary.zone(vocabulary.place(value).name)
            case str() if kind == "game":
                return self.translate(value)
            case str() if kind == "option":
                return vocabulary.option(value)
            case str() if kind == "choice":
                return vocabulary.choice(values["option"], value)
        return None

    def separator(self, items: Sequence[object]) -> str:
        return " " if all(isinstance(item, Card) and item.suit for item in items) else ", "

    def title(self, words: Words) -> str:
        """As a label or a sentence begins. Only for words that never begin with a person's name."""
        said = self.say(words)
        return said[:1].upper() + said[1:]


@cache
def vocabulary_of(rules: "type[Game]") -> Vocabulary:
    return Vocabulary(rules)


def seat_words(display_name: str, number: int) -> Words:
    """A seat with no name of its own is called by its number, in the reader's language."""
    usual = {text.en.format(number=number): text(number=number) for text in (BOT, PLAYER)}
    return usual.get(display_name, display_name)


def untitled(name: str) -> Phrase:
    return UNTITLED(name=" ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", name).lower().split()))


def catalogue_of(rules: "type[Game]") -> Catalogue:
    module = inspect.getmodule(vars(rules).get("narrator", rules))
    return Catalogue(rules.id, Path(getattr(module, "__file__", None) or ".").resolve().with_name("locale"))


def modules_of(rules: type) -> Iterator[ModuleType]:
    """Where a class may declare texts: its module, its narrator's, and those of their package that they import."""
    for owner in (rules, vars(rules).get("narrator")):
        if owner and (module := sys.modules.get(owner.__module__)) and module.__name__ not in ("builtins", "abc"):
            yield module
            imported = (value for value in vars(module).values() if isinstance(value, ModuleType))
            yield from (each for each in imported if module.__package__ and each.__package__ == module.__package__)
