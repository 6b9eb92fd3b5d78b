"""A game has words for all that it does, in each language that it claims."""

from collections.abc import Sequence
from functools import cache

from cardtable.engine import Game, Options, Refusal
from cardtable.engine.game import options_type
from cardtable.engine.options import OptionSpec, specs
from cardtable.engine.schema import describe
from cardtable.engine.vocabulary import TABLES, UNTITLED, GameWording, modules_of, vocabulary_of
from cardtable.records.replay import result_of
from cardtable.testing.violation import Violation, require
from cardtable.texts import Phrase, Text, Words
from cardtable.texts.catalogue import ENGLISH
from cardtable.texts.po_files import needs_translation
from cardtable.texts.text import declared_in
from cardtable.v1.records_pb2 import Record
from cardtable.v1.views_pb2 import View
from cardtable.views import headline
from cardtable.views.events import EventPieces
from cardtable.views.game_texts import with_texts
from cardtable.views.scene import Scene
from cardtable.views.shared_texts import SharedTexts
from cardtable.views.texts import GameTexts


class _Strict(GameWording):
    """Raises where a reader would get a stand-in: an id for want of a text, or English for want of a translation."""

    def say(self, words: Words) -> str:
        if isinstance(words, Phrase) and words.text is UNTITLED:
            raise Violation(f"the narrator has no text for `{GameWording.name(self, words.values['name'], '', {})}`")
        try:
            return super().say(words)
        except KeyError as missing:
            raise Violation(
                f"the text {getattr(words, 'text', words)} names {missing}, which it is not given"
            ) from None

    def template(self, text: Text, count: int) -> str:
        translated = self.language == ENGLISH or text.en in self.translations or self.language in text.translations
        require(translated or not needs_translation(text), f"the text {text} has no translation into {self.language}")
        return super().template(text, count)


def claimed_languages(rules: type[Game]) -> Sequence[str]:
    """A variant that has no narrator of its own claims none, since it may add things that its parent's lacks."""
    return rules.narrator.languages if "narrator" in vars(rules) else ()


def view_with_texts(game: Game, seat: int | None, wording: GameWording | None = None) -> View:
    """The game's part of a view, with the game's events so far. In English, unless a wording is given."""
    rules, vocabulary = type(game), vocabulary_of(type(game))
    texts = GameTexts(rules, wording) if wording else _in_english(rules)
    badges = texts.badges(headline.badges(vocabulary, game))
    pieces = [
        texts.sight(game, seat, Scene(game).sight(seat), badges, headline=b"").joined(),
        texts.events(EventPieces(rules, 1, game.events).seen_from(seat)),
    ]
    if game.outcome:
        result = result_of(game, Record(seats=[{"bot": True}] * len(game.seats)))
        pieces.append(texts.headline(headline.at_the_end(vocabulary, game, result)))
    elif game.round:
        pieces.append(texts.headline(headline.in_play(vocabulary, game, seat)))
    return View.FromString(b"".join(pieces))


@cache
def _in_english(rules: type[Game]) -> SharedTexts:
    return SharedTexts(rules, GameWording(rules, ENGLISH))


@cache
def check_declared_texts(rules: type[Game]) -> None:
    for language in claimed_languages(rules):
        wording = _Strict(rules, language)
        require(rules.narrator.how_to_play, "the narrator has no `how_to_play`")
        with_texts(rules, wording)
        for text in own_texts(rules):
            wording.template(text, 1)
        for form in rules.forms:
            require(wording.vocabulary.move(rules.read_move(form)), f"the narrator has no text for the move `{form}`")


def check_texts(game: Game, seat: int | None) -> None:
    """This viewer's view can be put into words, with the events that led to it."""
    rules, outcome = type(game), game.outcome
    for language in claimed_languages(rules):
        view_with_texts(game, seat, _Strict(rules, language))
        if outcome and outcome.reason in headline.BY_THE_RULES:
            explained = vocabulary_of(rules).narrator.ending(game)
            require(explained, f"the narrator's `ending` has no text for this ending: {outcome.reason.name}")


def check_refusal(rules: type[Game], refusal: Refusal) -> None:
    require(refusal.message(), f"{refusal.reason} lacks a message")
    for language in claimed_languages(rules):
        wording = _Strict(rules, language)
        wording.template(refusal.phrase.text, 1)
        GameWording(rules, language).say(refusal.phrase)  # it may quote a move or a pile that does not exist


def own_texts(rules: type) -> list[Text]:
    """All that a class declares, and its catalogue translates. What it inherits is left to its parent's."""
    narrator = vars(vars(rules).get("narrator", object))
    declared = (each for holder in (*modules_of(rules), narrator.get("moves")) for each in declared_in(holder))
    plain = [*narrator.get("how_to_play", ()), *(en for table in TABLES for en in narrator.get(table, {}).values())]
    if "id" in vars(rules):
        game = describe(rules)
        plain += [game.name, game.summary, *(each.description for each in game.presets)]
        plain += _descriptions(specs(options_type(rules)))
    return [*(each for each in declared if isinstance(each, Text)), *map(Text, filter(None, plain))]


def _descriptions(options: Sequence[OptionSpec]) -> list[str]:
    found = []
    for spec in options:
        found += [
            spec.help,
            *(getattr(choice, "help", "") for choice in getattr(spec.type, "__members__", {}).values()),
        ]
        found += _descriptions(specs(spec.type)) if issubclass(spec.type, Options) else []
    return found
