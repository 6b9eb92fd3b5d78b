"""The fast path of `GameTexts`. What tables say alike is worded once, with gaps for the names of the players."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cache
from typing import Any, TypeVar

from cardtable.engine import Card, Game
from cardtable.engine.telling import Badge, Player
from cardtable.engine.vocabulary import GameWording
from cardtable.runtime.wire import PIECES_KEPT, framed
from cardtable.texts import Phrase, Text, Words
from cardtable.v1.views_pb2 import View
from cardtable.views.texts import GameTexts

T = TypeVar("T")
_PLAIN = Text, int, str, Card
_GAP = re.compile("\0([0-9]+)\0")


class SharedTexts(GameTexts):
    """Says what `GameTexts` says. Nothing that it shares with other tables names a person."""

    def __init__(self, rules: type[Game], wording: GameWording) -> None:
        super().__init__(rules, wording)
        self._said = _said_in(rules, wording.language)
        self._names = [wording.name(Player(seat), "", {}) for seat in range(rules.max_seats)]

    def events(self, piece: bytes) -> bytes:
        view, said = View.FromString(piece), self._said
        for event in view.events:
            event.version = 0
            event.ClearField("time")
            if event.HasField("cards_moved"):  # no sentence tells of positions, and they seldom recur
                event.cards_moved.from_position = event.cards_moved.to_position = 0
        told = said.events.get(key := view.SerializeToString())
        if told is None:
            if any(event.HasField("seat_changed") or event.HasField("table_changed") for event in view.events):
                return super().events(piece)
            worded = enumerate(View.FromString(said.nameless.events(key)).events)
            told = [(at, _format(each.sentence), _format(each.cry)) for at, each in worded if each.sentence or each.cry]
            _keep(said.events, key, told)
        view = View.FromString(piece)
        for at, sentence, cry in told:
            event = view.events[at]
            if sentence:
                event.sentence = sentence.format(*self._names)
            if cry:
                event.cry = cry.format(*self._names)
        return view.SerializeToString(deterministic=True)

    def headline(self, sentences: Iterable[Words]) -> bytes:
        said, sentences = self._said, list(sentences)
        line = said.headlines.get(key := _key(sentences))
        if line is None:
            line = _keep(said.headlines, key, _format(" ".join(map(said.nameless.wording.say, sentences))))
        return framed(View.HEADLINE_FIELD_NUMBER, line.format(*self._names).encode())

    def badges(self, badges: Iterable[Badge]) -> bytes:
        said, pieces = self._said, []
        for badge in badges:
            piece = said.badges.get(key := (_key(badge.words), badge[1:]))
            if piece is None:
                has_a_name = _GAP.search(said.nameless.wording.say(badge.words))
                piece = _keep(said.badges, key, b"" if has_a_name else said.nameless.badges([badge]))
            pieces.append(piece or super().badges([badge]))
        return b"".join(pieces)

    def zones(self, pieces: Iterable[bytes]) -> list[bytes]:
        known, label = self._said.zones, super().zones
        return [known.get(piece) or _keep(known, piece, *label([piece])) for piece in pieces]

    def moves(self, pieces: Iterable[bytes], situation: str) -> list[bytes]:
        known = self._said.moves[situation]
        return [known.get(piece) or self._new_move(piece, situation) for piece in pieces]

    def _new_move(self, piece: bytes, situation: str) -> bytes:
        [labelled] = super().moves([piece], situation)
        names_nobody = [labelled] == self._said.nameless.moves([piece], situation)
        return _keep(self._said.moves[situation], piece, labelled) if names_nobody else labelled

    def _zone_label(self, name: str, zone_id: str) -> str:
        known = self._said.zone_labels
        return known.get(zone_id) or _keep(known, zone_id, super()._zone_label(name, zone_id))


class _Said:
    """What has been said of one game in one language. Events and headlines are format strings for the seats' names."""

    def __init__(self, rules: type[Game], language: str) -> None:
        gaps = [f"\0{seat}\0" for seat in range(rules.max_seats)]
        self.nameless = GameTexts(rules, GameWording(rules, language, gaps))
        self.events: dict[Hashable, list[tuple[int, str, str]]] = {}
        self.headlines: dict[Hashable, str] = {}
        self.badges: dict[Hashable, bytes] = {}
        """Empty for one that names a player."""
        self.zones: dict[Hashable, bytes] = {}
        self.zone_labels: dict[Hashable, str] = {}
        self.moves: defaultdict[str, dict[Hashable, bytes]] = defaultdict(dict)
        """By the narrator's situation."""


_said_in = cache(_Said)


def _keep(known: dict[Hashable, T], key: Hashable, value: T) -> T:
    if len(known) >= PIECES_KEPT // 4:
        known.clear()
    return known.setdefault(key, value)


def _format(with_gaps: str) -> str:
    return _GAP.sub(r"{\1}", with_gaps.replace("{", "{{").replace("}", "}}"))


def _key(value: Any) -> Hashable:
    """Equal only for values that read the same. Types count, since a seat, a suit and a number can all equal 1."""
    kind = type(value)
    if kind is Phrase:
        return value.text, *value.values, *map(_key, value.values.values())
    if kind is list or kind is tuple:
        return kind, *map(_key, value)
    return (kind, value) if isinstance(value, _PLAIN) else object()
