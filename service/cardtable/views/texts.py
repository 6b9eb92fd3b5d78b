"""Adds the words for people to the encoded pieces of a view. Labels and sentences come from those pieces alone."""

from collections.abc import Iterable

from cardtable.engine import Game, Move
from cardtable.engine.game import cards_by_number
from cardtable.engine.ranges import CardChoice, NumberRange
from cardtable.engine.telling import Badge
from cardtable.engine.vocabulary import GameWording
from cardtable.runtime.wire import framed
from cardtable.texts import Words
from cardtable.v1.views_pb2 import LegalMove, View
from cardtable.views.headline import secret_badges
from cardtable.views.scene import Sight
from cardtable.views.sentences import Sentences


class GameTexts:
    """For one game and the names at its table, in one language."""

    def __init__(self, rules: type[Game], wording: GameWording) -> None:
        self.wording = wording
        self.vocabulary = wording.vocabulary
        self._rules = rules
        self._sentences = Sentences(rules, wording)

    def events(self, piece: bytes) -> bytes:
        """`piece` has the events of one version."""
        view = View.FromString(piece)
        self._sentences.add_to(list(view.events))
        return view.SerializeToString(deterministic=True)

    def sight(self, game: Game, seat: int | None, plain: Sight, badges: bytes, headline: bytes) -> Sight:
        """With its labels and these words, and the badges of the secrets as that viewer knows them."""
        legal, fouls = plain.legal_moves, plain.fouls
        if (legal or fouls) and seat is not None:
            situation = self.vocabulary.narrator.situation(game, seat)
            legal, fouls = legal and self.moves(legal, situation), fouls and self.moves(fouls, situation)
        if game.all_secrets:
            badges = self.badges(secret_badges(self.vocabulary, game, seat)) + badges
        zones = self.zones(plain.zones)
        return Sight(plain.labels, zones, plain.zones, legal, fouls, [*plain.fields, badges, headline])

    def headline(self, sentences: Iterable[Words]) -> bytes:
        return framed(View.HEADLINE_FIELD_NUMBER, " ".join(map(self.wording.say, sentences)).encode())

    def badges(self, badges: Iterable[Badge]) -> bytes:
        say, view = self.wording.say, View()
        for words, seat, suit, urgent in badges:
            view.badges.add(text=say(words), seat=seat, suit=suit or None, urgent=urgent)
        return view.SerializeToString()

    def zones(self, pieces: Iterable[bytes]) -> list[bytes]:
        views = list(map(View.FromString, pieces))
        for view in views:
            for zone in view.zones:
                zone.label = self._zone_label(zone.name, zone.id)
        return [view.SerializeToString() for view in views]

    def moves(self, pieces: Iterable[bytes], situation: str) -> list[bytes]:
        views = list(map(View.FromString, pieces))
        for view in views:
            for entry in (*view.legal_moves, *view.fouls):
                label = self.vocabulary.label(self._move(entry), getattr(entry, "from"), entry.to, situation)
                entry.label = self.wording.title(label)
        return [view.SerializeToString(deterministic=True) for view in views]

    def _zone_label(self, name: str, zone_id: str) -> str:
        return self.wording.title(self.vocabulary.zone(name, zone_id))

    def _move(self, entry: LegalMove) -> Move:
        move, numbers, choice = self._rules.read_move(entry.text), entry.number_range, entry.card_choice
        if numbers.step:
            return NumberRange.of(move, range(numbers.min, numbers.max + 1, numbers.step))
        pool = [cards_by_number(self._rules)[card] for card in choice.cards]
        return CardChoice.of(move, pool, choice.count) if pool else move
