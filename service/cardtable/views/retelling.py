"""A record as the views that one seat had of it, with their texts. It needs no table and no server."""

from collections.abc import Iterator

from msgspec.structs import replace

from cardtable.engine import Game, snapshot
from cardtable.engine import events as ev
from cardtable.engine.audience import EVERYONE, NOBODY, Audience
from cardtable.engine.tabletop import EndReason
from cardtable.engine.vocabulary import GameWording, seat_words
from cardtable.records.replay import deal_again, impose_end, is_shown_out
from cardtable.tables.setup import shown_name, teams_of
from cardtable.texts import Words
from cardtable.v1.events_pb2 import SEAT_STATE_OUT, STATUS_FINISHED, STATUS_PLAYING, Event
from cardtable.v1.records_pb2 import Record, Replaced
from cardtable.v1.views_pb2 import Seat, View
from cardtable.views import headline
from cardtable.views.events import EventPieces
from cardtable.views.scene import Scene
from cardtable.views.texts import GameTexts


class Retelling:
    """Steps through a record that has been verified. With no seat, it shows all that any seat saw."""

    def __init__(self, rules: type[Game], record: Record, seat: int | None, language: str) -> None:
        self.game = deal_again(rules, record)
        self.moves_made = 0
        self._rules = rules
        self._record = record
        self._seat = seat
        self._language = language
        self._texts = self._new_texts()

    @property
    def is_over(self) -> bool:
        return self.moves_made == len(self._record.moves)

    def holder(self, seat: int, move: int) -> Replaced | Seat:
        """Whoever held a seat at the move with this index."""
        earlier = (old for old in self._record.replaced if old.seat == seat and move < old.until_move)
        return next(earlier, None) or self._record.seats[seat]

    def name(self, seat: int, move: int) -> Words:
        holder = self.holder(seat, move)
        return seat_words(shown_name(holder.display_name, seat, not holder.player_id), seat)

    def step(self) -> None:
        if any(old.until_move == self.moves_made for old in self._record.replaced):
            self._texts = self._new_texts()
        move = self._record.moves[self.moves_made]
        self.game.events.clear()
        self.game.play(move.seat, move.text)
        self.moves_made += 1

    def events(self) -> Iterator[Event]:
        """Those of the last move, or before the first of the deal."""
        events = self.game.events if self._seat is not None else list(map(_told_to_all, self.game.events))
        yield from View.FromString(self._texts.events(EventPieces(self._rules, 0, events).seen_from(self._seat))).events

    def view(self) -> View:
        record, game, texts, seat = self._record, snapshot.clone(self.game), self._new_texts(), self._seat
        result = record.result if self.is_over else None
        if result and game.outcome is None:
            impose_end(game, EndReason(result.reason))
        vocabulary, teams = texts.vocabulary, teams_of(game)
        said = headline.at_the_end(vocabulary, game, result) if result else headline.in_play(vocabulary, game, None)
        badges = texts.badges(headline.badges(vocabulary, game))
        if seat is None:
            _lay_open(game)
        view = View.FromString(texts.sight(game, seat, Scene(game).sight(seat), badges, texts.headline(said)).joined())
        status = STATUS_FINISHED if result else STATUS_PLAYING
        view.MergeFrom(View(status=status, seat=seat, result=result, practice=record.HasField("practice")))
        for number in game.seats:
            is_out = record.seats[number].state == SEAT_STATE_OUT if result else is_shown_out(game, number, None)
            view.seats.add(
                display_name=texts.wording.say(self.name(number, self.moves_made)),
                score=game.scores[number],
                team=teams.get(number),
                state=SEAT_STATE_OUT if is_out else None,
            )
        return view

    def _new_texts(self) -> GameTexts:
        names = [self.name(seat, self.moves_made) for seat in self.game.seats]
        return GameTexts(self._rules, GameWording(self._rules, self._language, names))


def _widened(audience: Audience) -> Audience:
    """What nobody saw, such as the stock, stays hidden."""
    return audience if audience == NOBODY else audience | EVERYONE


def _told_to_all(event: ev.Event) -> ev.Event:
    match event:
        case ev.MoveMade():
            return replace(event, parts_seen_by=EVERYONE)
        case ev.Moved():
            return replace(event, seen_by=_widened(event.seen_by), stay_seen_by=_widened(event.stay_seen_by))
        case ev.Shown():
            return replace(event, seen_by=_widened(event.seen_by))
        case ev.FactDeclared():
            return replace(event, told_to=_widened(event.told_to))
    return event


def _lay_open(game: Game) -> None:
    for zone in game.zones:
        zone.audience = EVERYONE if zone.name == "hand" else _widened(zone.audience)
    for secret in game.all_secrets:
        if secret.state:
            secret.state = replace(secret.state, audience=EVERYONE)
