"""One version of a table in one language. What its viewers share is put into words once."""

from functools import lru_cache
from typing import Self
from weakref import WeakKeyDictionary

from cardtable.engine.vocabulary import GameWording, seat_words
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table
from cardtable.texts import Wording, Words
from cardtable.v1.views_pb2 import View
from cardtable.views import headline
from cardtable.views.scene import Sight
from cardtable.views.shared_texts import SharedTexts
from cardtable.views.texts import GameTexts

_EVENTS_KEPT = 16
_texts: WeakKeyDictionary[Setup, dict[str, GameTexts]] = WeakKeyDictionary()


class VersionTexts:
    """Its methods call the game's narrator, so they belong inside the table's guard."""

    __slots__ = ("_badges", "_events", "_headlines", "_sights", "_texts")

    def __init__(self, table: Table, language: str) -> None:
        self._texts = texts_of(table.setup, language)
        self._badges = self._texts.badges(headline.badges(self._texts.vocabulary, table.game))
        self._headlines: dict[int | None, bytes] = {}
        self._sights: dict[int | None, Sight] = {}
        self._events: dict[bytes, bytes] = {}

    @classmethod
    def of(cls, table: Table, language: str) -> Self:
        texts: Self = table.memo.get(key := "texts " + language) or table.memo.setdefault(key, cls(table, language))
        return texts

    def sight(self, table: Table, seat: int | None, plain: Sight) -> Sight:
        """With its labels, the headline and the badges."""
        if seat not in self._sights:
            game, texts = table.game, self._texts
            asked = seat if seat in game.waiting_for() else None
            if asked not in self._headlines:
                self._headlines[asked] = texts.headline(self._headline(table, asked))
            self._sights[seat] = texts.sight(game, seat, plain, self._badges, self._headlines[asked])
        return self._sights[seat]

    def events(self, piece: bytes) -> bytes:
        if len(self._events) > _EVENTS_KEPT:
            self._events.clear()
        return self._events.get(piece) or self._events.setdefault(piece, self._texts.events(piece))

    def _headline(self, table: Table, seat: int | None) -> list[Words]:
        setup, vocabulary = table.setup, self._texts.vocabulary
        if setup.result:
            return headline.at_the_end(vocabulary, table.game, setup.result)
        if not setup.playable:
            return [headline.RULES_ARE_GONE]
        if table.waiting:
            return headline.before_the_start(len(setup.free_seats))
        return [headline.PAUSED] if setup.stored.paused else headline.in_play(vocabulary, table.game, seat)


def texts_of(setup: Setup, language: str) -> GameTexts:
    known = _texts.get(setup) or _texts.setdefault(setup, {})
    if language not in known:
        known[language] = SharedTexts(setup.rules, GameWording(setup.rules, language, setup.names))
    return known[language]


@lru_cache(4096)
def with_seat_names(people: bytes, language: str) -> bytes:
    """The piece that has the seats, with "Bot 1" and "Player 2" translated."""
    view, say = View.FromString(people), Wording(language).say
    for number, seat in enumerate(view.seats):
        seat.display_name = say(seat_words(seat.display_name, number))
    return view.SerializeToString(deterministic=True)
