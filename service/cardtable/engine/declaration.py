"""Checks what a game's class declares, and its empty table, before any card is dealt."""

import dataclasses
import inspect
import re
from collections.abc import Mapping
from enum import Enum
from functools import cache
from typing import get_args, get_type_hints

import msgspec

from cardtable.engine.cards import PACK_OF_52, Card
from cardtable.engine.game import Game, cards_by_number, options_type, variables
from cardtable.engine.mistakes import RuleError
from cardtable.engine.narrator import Narrator
from cardtable.engine.options import Choice, Options, Preset, specs
from cardtable.engine.policy import named_policy
from cardtable.engine.schema import describe
from cardtable.engine.secrets import Secret
from cardtable.engine.snapshot import clone
from cardtable.engine.tricks import TrickGame
from cardtable.engine.zones import Zone
from cardtable.texts import Refusal

_REQUIRED = {"id": str, "name": str, "min_seats": int, "max_seats": int, "forms": object}
_CALLED_BY_THE_ENGINE = (
    "__init__", "lay_out", "pack", "deal", "candidates", "why_not", "apply", "asked", "question", "is_optional",
    "is_foul", "complete", "route", "details", "team_of", "standings", "next_round", "finish", "start", "waiting_for",
    "moves", "legal_moves", "required_moves", "judge", "play", "perform",
)  # fmt: skip


@cache
def check_declaration(rules: type[Game]) -> None:
    """Raises a `RuleError` for a mistake that it knows, and whatever the game's own code raises."""
    _require(isinstance(rules, type) and issubclass(rules, Game), "it is not a subclass of cardtable.engine.Game")
    _check_attributes(rules)
    _check_methods(rules)
    _check_variables(rules)
    _require("options" not in vars(rules), "write `options: YourOptions`, with a colon and no value")
    _check_options(options_type(rules))
    _check_presets(rules)
    if rules.bot_policy:
        named_policy(rules)
    _check_table(rules)
    describe(rules)


def _require(holds: object, mistake: str) -> None:
    if not holds:
        raise RuleError(mistake)


def _check_attributes(rules: type[Game]) -> None:
    for name, kind in _REQUIRED.items():
        _require(hasattr(rules, name), f"the class must set `{name}`")
        _require(isinstance(getattr(rules, name), kind), f"`{name}` must be of type {kind.__name__}")
    well_formed = re.fullmatch(r"[a-z][a-z0-9-]{0,39}", rules.id) and rules.id != "custom"
    _require(well_formed, "its id must be lower-case letters, digits and dashes")
    _require(1 <= rules.min_seats <= rules.max_seats, "`min_seats` must be from 1 to `max_seats`")
    is_a_narrator = isinstance(rules.narrator, type) and issubclass(rules.narrator, Narrator)
    _require(is_a_narrator, "`narrator` must be a subclass of Narrator, uncalled")
    for name in ("forms", "aliases"):
        _require(not isinstance(getattr(rules, name), str), f'`{name}` must be a tuple. Mind the comma in ("one",)')


def _check_methods(rules: type[Game]) -> None:
    missing = ", ".join(f"`{name}`" for name in sorted(rules.__abstractmethods__))
    _require(not missing, f"the class must define {missing}")
    for name in _CALLED_BY_THE_ENGINE:
        usual = inspect.signature(getattr(Game, name)).parameters.values()
        keywords = {each.name: None for each in usual if each.kind is each.KEYWORD_ONLY}
        try:
            inspect.signature(getattr(rules, name)).bind(*[None] * (len(usual) - len(keywords)), **keywords)
        except TypeError:
            call = f"{name}({', '.join(each.name for each in usual)})"
            raise RuleError(f"the engine calls `{call}`, so give `{name}` those parameters or another name") from None


def _check_variables(rules: type[Game]) -> None:
    for name, hint in variables(rules).items():
        is_a_slot = inspect.ismemberdescriptor(getattr(Game, name, None))
        retyped = name in ("last_round", "outcome") and hint != variables(Game)[name]
        hides_a_method = any(_is_a_method(vars(base).get(name)) for base in rules.__mro__[1:])
        taken = is_a_slot or retyped or hides_a_method
        _require(not taken, f"the engine has its own `{name}`, so give the variable another name")
        laid_out = any(kind in (Zone, Secret) for kind in (hint, *get_args(hint)))
        _require(not laid_out, f"`{name}` holds zones or secrets, which are not variables, so don't annotate it")


def _is_a_method(attribute: object) -> bool:
    return inspect.isroutine(attribute) or isinstance(attribute, property)


def _check_options(options: type[Options]) -> None:
    title = getattr(options, "__name__", options)
    _require(isinstance(options, type) and issubclass(options, Options), f"{title} must extend Options")
    fields = {field.name: field for field in dataclasses.fields(options)}
    declared = (name for name, value in vars(options).items() if isinstance(value, dataclasses.Field))
    decorated = "__dataclass_fields__" in vars(options) or not [*declared, *inspect.get_annotations(options)]
    _require(decorated, f"{title} needs the decorator @dataclass(frozen=True)")
    for name, field in fields.items():
        has_default = field.default is not dataclasses.MISSING or field.default_factory is not dataclasses.MISSING
        _require(has_default, f"the option `{name}` needs a default")
        kind = get_type_hints(options)[name]
        usable = kind in (bool, int) or (isinstance(kind, type) and issubclass(kind, Enum | Options))
        _require(usable, f"the option `{name}` must be a bool, an int, an Enum or a group of Options")
        if issubclass(kind, Options):
            _check_options(kind)
        for choice in kind if issubclass(kind, Choice) else ():
            example = f'{choice.name} = {choice.value}, "What it does."'
            _require(choice.help, f"each choice of the option `{name}` needs a description: {example}")
    for spec in specs(options):
        _require(
            spec.step > 0 and spec.low <= spec.high, f"the limits and step of the option `{spec.name}` allow no value"
        )
        if spec.type is int and spec.default is not None and spec.default not in spec.numbers:
            limits = f"{spec.low}–{spec.high}; set them with option(default, low, high)"
            raise RuleError(f"the default of the option `{spec.name}` is outside its limits of {limits}")


def _check_presets(rules: type[Game]) -> None:
    for name, preset in rules.presets.items():
        is_a_preset = isinstance(preset, Preset) and isinstance(preset.options, Mapping)
        _require(is_a_preset, f"the preset {name} must be a Preset(description, options), with its options in a dict")
        try:
            options_type(rules)().updated(preset.options)
        except Refusal as refusal:
            raise RuleError(f"the preset {name} is refused: {refusal}") from None


def laid_out_names(game: Game) -> set[str]:
    """The attributes that hold a zone or a secret, or a list of them."""
    held = {name: value if isinstance(value, list) else [value] for name, value in vars(game).items()}
    return {name for name, items in held.items() if any(isinstance(item, Zone | Secret) for item in items)}


def check_ranks(game: Game) -> None:
    """A trick game's orders must have each rank of its pack, unless the game compares cards in its own way."""
    rules = type(game)
    if issubclass(rules, TrickGame) and (rules.beats, rules.order_of) == (TrickGame.beats, TrickGame.order_of):
        ranks = {card.rank for card in game.pack() if card in PACK_OF_52}
        for name, order in ("order", rules.order), ("trump_order", rules.trump_order or rules.order):
            _require(isinstance(order, Mapping), f'`{name}` must be made by `rank_order`: rank_order("789TJQKA")')
            missing = "".join(map(str, sorted(ranks - set(order))))
            _require(not missing, f"`{name}` lacks ranks that the pack has: {missing}")


def _check_table(rules: type[Game]) -> None:
    seats = rules.default_seats()
    options = rules.resolve_options(seats)
    _require(isinstance(options, Options), "`settle` must return the options")
    empty = rules(seats, options, rules.rules_version)
    _require(empty.zones, "`lay_out` must make a zone, for the pack to start in")
    for kind, ids in ("zones", [z.id for z in empty.zones]), ("secrets", [s.id for s in empty.all_secrets]):
        _require(len(set(ids)) == len(ids), f"two {kind} have the id {max(ids, key=ids.count, default='')}")
    pack = empty.pack()
    _require(pack is not None, "`pack` must return the cards")
    for card in pack:
        _require(isinstance(card, Card), f"`pack` has {card!r}, which is not a Card; `parse_cards` reads names")
        _require(card in cards_by_number(rules), f"`pack` has {card!r}, which `custom_cards` lacks")
    for name in laid_out_names(empty) & variables(rules).keys():
        raise RuleError(f"`lay_out` keeps zones or secrets in `{name}`, so give the variable another name")
    check_ranks(empty)
    # CPython looks attributes up faster if a class's first instance had them all. In Pesten that is a tenth of a step.
    for name in variables(rules):
        setattr(empty, name, None)
    try:
        clone(rules.set_up(seats, options))
    except msgspec.ValidationError as error:
        raise RuleError(f"a variable's default does not fit its annotation, or can't be stored: {error}") from None
