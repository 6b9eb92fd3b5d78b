"""A game's description in a person's language."""

from collections.abc import Iterable
from functools import cache

from cardtable.engine import JOKER, PACK_OF_52, Game
from cardtable.engine.game import options_type
from cardtable.engine.options import OptionSpec, specs
from cardtable.engine.schema import describe
from cardtable.engine.vocabulary import GameWording
from cardtable.texts import Text
from cardtable.v1 import games_pb2 as pb

_SIGN, _NAME = Text("{card}"), Text("{card:name}")


@cache
def described(rules: type[Game], language: str) -> pb.Game:
    """With no language, it has no `texts`."""
    return with_texts(rules, GameWording(rules, language)) if language else describe(rules)


def with_texts(rules: type[Game], wording: GameWording) -> pb.Game:
    game, vocabulary, translate = describe(rules), wording.vocabulary, wording.translate
    game.name, game.summary = translate(game.name), translate(game.summary)
    game.how_to_play = "\n\n".join(map(translate, vocabulary.narrator.how_to_play)) or game.summary
    _label_options(game.options, specs(options_type(rules)), wording)
    for preset in game.presets:
        preset.label = wording.title(vocabulary.title("presets", preset.id))
        preset.description = translate(preset.description)
    pack = set(rules.set_up(rules.default_seats()).pack())
    usual = (*PACK_OF_52, JOKER) if pack & set(PACK_OF_52) else ()  # since options may add any of these
    for card in sorted({*pack, *usual, *rules.custom_cards}):
        game.cards.add(card=card, label=wording.say(_SIGN(card=card)), name=wording.say(_NAME(card=card)))
    return game


def _label_options(infos: Iterable[pb.OptionInfo], declared: Iterable[OptionSpec], wording: GameWording) -> None:
    for info, spec in zip(infos, declared, strict=True):
        info.label = wording.title(wording.vocabulary.title("options", spec.name))
        info.description = wording.translate(info.description)
        for choice, member in zip(info.choices, spec.type if info.choices else (), strict=True):
            choice.label = wording.title(wording.vocabulary.title("options", f"{spec.name}.{member.name}"))
            choice.description = wording.translate(choice.description)
        if info.parts:
            _label_options(info.parts, specs(spec.type), wording)
