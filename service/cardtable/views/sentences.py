"""Events as sentences. They are made from what the viewer was told, after the cards are hidden, and never stored."""

from collections.abc import Sequence
from itertools import pairwise

from cardtable.engine import Card, Game, Move, Suit
from cardtable.engine.events import RoundScored
from cardtable.engine.game import cards_by_number
from cardtable.engine.telling import Player, Step, Transfer
from cardtable.engine.vocabulary import GameWording, Spaced, seat_words, untitled
from cardtable.texts import Phrase, Text, Words
from cardtable.v1 import events_pb2 as pb

_TIMED_OUT = Text("{player} is out of time, so a bot makes the move. {move}")
_UNTITLED_MOVE = Text("{player}: {move}.")
_TRICK = Text("{player} takes the trick: {cards}.")
_SEALED = Text("Sealed: {secret}.")
_SEALED_BY = Text("{player} keeps a secret: {secret}.")
_REMATCH = Text("A rematch is ready.")
_STATUSES = {pb.STATUS_PLAYING: Text("The game begins."), pb.STATUS_FINISHED: Text("The game is over.")}
_SEAT_STATES = {
    pb.SEAT_STATE_EMPTY: Text("A seat is free."),
    pb.SEAT_STATE_TAKEN: Text("{player} is at the table."),
    pb.SEAT_STATE_LEFT: Text("{player} has left, and a bot plays on."),
    pb.SEAT_STATE_OUT: Text("{player} is out of the game."),
}
_INVITED, _RESIGNS = Text("A seat is kept for {player}."), Text("{player} resigns.")
_AWAY = Text("{player} is away, and a bot plays meanwhile.")
_PAUSED, _RESUMED = Text("The host pauses the game."), Text("The game goes on.")
_TIMER = Text("A move may now take {count} second.", "A move may now take {count} seconds.")
_NO_TIMER = Text("A move may now take any time.")

Told = tuple[Words | None, Words | None]
"""A sentence and a cry."""


class Sentences:
    def __init__(self, rules: type[Game], wording: GameWording) -> None:
        self._rules = rules
        self._wording = wording
        self._vocabulary = wording.vocabulary
        self._narrator = wording.vocabulary.narrator
        self._card = cards_by_number(rules)

    def add_to(self, events: Sequence[pb.Event]) -> None:
        """Give the events of one version their sentences and cries. A lesson's deal comes with several moves."""
        kinds = [event.WhichOneof("kind") for event in events]
        starts = [at for at, kind in enumerate(kinds) if at == 0 or kind == "move_made"]
        for start, end in pairwise([*starts, len(kinds)]):
            self._add_to_step(events[start:end], kinds[start:end])

    def _add_to_step(self, events: Sequence[pb.Event], kinds: Sequence[str]) -> None:
        step = self._step(events, kinds)
        transfers = iter(step.transfers)
        for event, kind in zip(events, kinds, strict=True):
            if kind == "cards_moved":
                sentence, cry = self._narrator.tell_transfer(next(transfers), step), None
            else:
                sentence, cry = self._tell(getattr(event, kind), step)
            if sentence:
                event.sentence = self._wording.say(sentence)
            if cry:
                event.cry = self._wording.title(cry)

    def _step(self, events: Sequence[pb.Event], kinds: Sequence[str]) -> Step:
        seat, move, transfers, facts, place = None, None, [], [], self._vocabulary.place
        new_round = "move_made" not in kinds
        for event, kind in zip(events, kinds, strict=True):
            if kind == "move_made":
                seat, move = event.move_made.seat, self._rules.read_move(event.move_made.text)
            elif kind == "cards_moved":
                moved = event.cards_moved
                ends = place(getattr(moved, "from")), place(moved.to)
                transfers.append(Transfer(*ends, moved.count, self._cards(moved.cards), new_round))
            elif kind == "fact_declared":
                facts.append(event.fact_declared.name)
            elif kind == "round_scored":
                new_round = True
        return Step(seat, move, transfers, facts)

    def _tell(self, event: object, step: Step) -> Told:
        match event:
            case pb.MoveMade() if step.move:
                sentence, cry = self._move(step.move, step)
                return _TIMED_OUT(player=Player(event.seat), move=sentence or "") if event.timed_out else sentence, cry
            case pb.FactDeclared():
                return self._fact(event)
            case pb.TrickWon():
                return _TRICK(player=Player(event.seat), cards=self._cards(event.cards)), None
            case pb.RoundScored():
                line = RoundScored(event.round, tuple(event.points), tuple(event.totals), tuple(event.winners))
                return self._narrator.tell_round(line), None
            case pb.CardsShown() if event.cards:
                seat = self._vocabulary.place(event.zone).seat
                return self._narrator.tell_shown(seat, self._cards(event.cards)), None
            case pb.SeatChanged():
                event.display_name = self._wording.say(seat_words(event.display_name, event.seat))
                return _seat_text(event)(player=event.display_name), None
            case pb.ClockChanged() if event.HasField("paused"):
                return _PAUSED if event.paused else _RESUMED, None
            case pb.ClockChanged():
                seconds = event.turn_timeout.ToSeconds()
                return _TIMER(count=seconds) if event.turn_timeout.ByteSize() else _NO_TIMER, None
            case pb.TableChanged():
                return _REMATCH if event.next_table_id else _STATUSES.get(event.status), None
        return None, None

    def _move(self, move: Move, step: Step) -> Told:
        words, player = self._vocabulary.move(move), Player(step.seat or 0)
        if words is None:
            return self._narrator.tell_move(step) or _UNTITLED_MOVE(player=player, move=move), None
        own = _own_transfers(step)
        moved = [card for transfer in own for card in transfer.cards]
        values = self._vocabulary.move_values(move)
        values |= {"player": player, "moved": moved, "count": len(move.cards) or sum(each.size for each in own)}
        if own:
            values |= {"source": own[0].source, "target": own[0].target}
        text = words.seen if moved and words.seen else words.sentence
        return self._narrator.tell_move(step) or (text and Phrase(text, values)), words.cry and Phrase(
            words.cry, values
        )

    def _fact(self, told: pb.FactDeclared) -> Told:
        values = {
            "player": Player(told.seat),
            "other": Player(told.other_seat),
            "suit": Suit(told.suit),
            "number": told.number,
            "cards": self._cards(told.cards),
            "word": told.word,
            "pile": self._vocabulary.place(told.word),
            **told.numbers,
        }
        if fact := self._vocabulary.facts.get(told.name):
            return fact.sentence and Phrase(fact.sentence, values), fact.cry and Phrase(fact.cry, values)
        if told.name == "sealed":
            text = _SEALED_BY if told.HasField("seat") else _SEALED
            return text(player=values["player"], secret=self._vocabulary.title("secrets", told.word)), None
        names = {"seat": "player", "other_seat": "other", "suit": "suit", "number": "number"}
        given = [values[name] for field, name in names.items() if told.HasField(field)]
        heading = self._wording.title(untitled(told.name))
        parts = Spaced(part for part in (*given, *self._cards(told.cards), told.word) if part != "")
        return _UNTITLED_MOVE(player=heading, move=parts) if parts else f"{heading}.", None

    def _cards(self, numbers: Sequence[int]) -> list[Card]:
        """A table whose rules are gone may have cards that nothing names any more."""
        return [self._card[number] for number in numbers if number in self._card]


def _seat_text(event: pb.SeatChanged) -> Text:
    if event.state == pb.SEAT_STATE_TAKEN and (event.away or event.unconfirmed):
        return _AWAY if event.away else _INVITED
    return _RESIGNS if event.resigned else _SEAT_STATES[event.state]


def _own_transfers(step: Step) -> list[Transfer]:
    """The cards that the move itself took or laid. A draw comes in two parts if the stock is refilled between them."""
    before_the_deal = [each for each in step.transfers if not each.new_round]
    first = [each for each in before_the_deal if step.seat in (each.source.seat, each.target.seat)] or before_the_deal
    return [each for each in before_the_deal if each[:2] == first[0][:2]]
