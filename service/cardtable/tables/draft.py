"""The next version of a table while it is being made. Nothing here is real until the repository commits it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from cardtable import bots
from cardtable.engine import EndReason, Move, snapshot
from cardtable.engine.events import Event, MoveMade, SeatChanged, TableChanged
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.shuffle import deal_key
from cardtable.records.digest import chained, chained_time, digest_of
from cardtable.records.opening import begin
from cardtable.records.replay import draw_seats, impose_end, result_of, side_of
from cardtable.records.seals import new_seal, new_seals
from cardtable.store import OutboxMessage
from cardtable.tables.desertion import leavers
from cardtable.tables.log import (
    CHECKPOINT_EVERY,
    TICK_MS,
    Change,
    ControlsSet,
    Dealt,
    Ended,
    Entry,
    Forfeited,
    RematchMade,
    SeatsSet,
)
from cardtable.tables.record import record_heading
from cardtable.tables.settings import PACKED_AFTER_MS, TableSettings
from cardtable.tables.setup import Setup, set_controls, teams_of
from cardtable.tables.table import SavedGame, Table
from cardtable.v1.events_pb2 import STATUS_FINISHED, STATUS_PLAYING
from cardtable.v1.storage_pb2 import StoredSeat, StoredSetup
from cardtable.v1.views_pb2 import START_MODE_HOST

STAMP_BYTES = 6
HUMAN_PAUSE_MS = 1000
"""However quick the table's bots are, they give people this long before they speak out of turn."""
CATCHING_MS = 3000
"""How long bots leave people to mend a slip, or to catch one. Bots with no delay leave none."""
_EXPIRY_STEPS = 10_000  # expiry is rounded up to this share of the idle time, so most moves leave the due index alone


class Rewritten(NamedTuple):
    """A table's past with one player's id in place of another's."""

    old_id: str
    entries: Sequence[Entry]


class Draft:
    """All that a view shows is changed by `play` and `apply` alone. Both are logged, and history replays both."""

    outbox: Sequence[tuple[OutboxMessage, int]] = ()
    """Messages that a command adds to its commit, beside those that the consumers derive from the change."""

    def __init__(self, before: Table, now: int) -> None:
        self.before = before
        self.now = now
        self.time = now - now % TICK_MS
        """As events and records tell it."""
        self.setup = before.setup
        self.game = before.saved.take()
        self.mover: int | None = None
        self.forced = False
        """Commit even if nothing has changed."""
        self.rewritten: Rewritten | None = None
        self._guard = before.setup.judging_guard
        self._changes: list[Change] = []
        self._chain, self._time_chain = before.chain, before.time_chain
        self._answered = self._new_question = False
        self._waited: Sequence[int] = ()

    def play(self, seat: int, move: Move | str, *, by_bot: bool = False) -> None:
        game = self.game
        with self._guard:
            move = game.judge(seat, move)
            self.mover, self._answered = seat, not game.is_optional(seat, move)
            asked = game.round, game.question()
            game.perform(seat, move, by_bot=by_bot)
            self._new_question = game.in_play and (game.round, game.question()) != asked
        made = game.events[0]  # a move comes first in its version
        assert isinstance(made, MoveMade)
        if by_bot and seat not in self.setup.bots:
            game.events[0] = replace(made, timed_out=True)
        self._chain = chained(self._chain, seat, made.text, by_bot)
        self._time_chain = chained_time(self._time_chain, self.time)

    def apply(self, change: Change) -> None:
        self._changes.append(change)
        match change:
            case SeatsSet(seats):
                with self.editing() as stored:
                    for number, seat in seats.items():
                        stored.seats[number].ParseFromString(seat)
            case Dealt():
                self.game.events.append(TableChanged(STATUS_PLAYING))
                self._new_question = True
                with self._guard:
                    begin(self.game, self.setup.stored)
            case Forfeited(number, resigned, tied):
                with self.editing() as stored:
                    stored.forfeits.append(number)
                    stored.seats[number].away = False
                    if resigned:
                        stored.resigned.append(number)
                    if tied:
                        stored.tied_forfeits.append(number)
            case ControlsSet():
                with self.editing() as stored:
                    set_controls(stored, change)
            case Ended(reason):
                with self.editing() as stored:
                    stored.paused = False
                with self._guard:
                    impose_end(self.game, reason)
            case RematchMade(table_id):
                with self.editing() as stored:
                    stored.next_table_id = table_id
                self.game.events.append(TableChanged(STATUS_FINISHED, table_id))

    def replay(self, entry: Entry) -> list[Event]:
        """Make an entry's move or changes again, and give their events. A refusal now is a fault of the rules."""
        with self.setup.guard:
            if move := entry.move:
                self.play(move.seat, move.text, by_bot=move.by_bot)
            for change in entry.changes:
                self.apply(change)
        events = self.game.events[:]
        self.game.events.clear()
        return events

    @contextmanager
    def editing(self) -> Iterator[StoredSetup]:
        """Change the setup. Each seat that differs afterwards gets its event."""
        old, stored = self.setup, self.setup.copy()
        yield stored
        self.setup = Setup(stored, playable=old.playable)
        for number in self.game.seats:
            if (occupant := _occupant(self.setup, number)) != _occupant(old, number):
                self.game.events.append(occupant)

    # Steps that commands and the scheduler share

    def set_seats(self, seats: Mapping[int, StoredSeat]) -> None:
        old = self.setup.stored.seats
        if differing := {number: seat.SerializeToString() for number, seat in seats.items() if seat != old[number]}:
            self.apply(SeatsSet(differing))

    def start(self) -> None:
        """Fill the empty seats with bots, and deal."""
        self.setup.check_playable()
        self.drop_leavers_entropy()
        stored = self.setup.stored
        bot = StoredSeat(bot_level=stored.bot_level)
        seats = [bot if number in self.setup.free_seats else seat for number, seat in enumerate(stored.seats)]
        if stored.shuffle_seats:
            seats = draw_seats(seats, deal_key(stored.seed, stored.entropy))
        self.set_seats(dict(enumerate(seats)))
        with self.editing() as stored:
            stored.started_at = self.time
        self.apply(Dealt())

    def drop_leavers_entropy(self) -> None:
        """Nobody at the table could vouch for it, so it would look like a server's attempt to pick the deal."""
        people = self.setup.people
        if not people.issuperset(self.setup.stored.entropy_from):
            with self.editing() as stored:
                for index in reversed(range(len(stored.entropy))):
                    if stored.entropy_from[index] not in people:
                        del stored.entropy[index], stored.entropy_from[index]

    def uncount_leavers(self) -> None:
        """The table no longer counts towards the limit of anyone who has ceased to be one of its people."""
        with self.editing() as stored:
            stored.counted_for[:] = [each for each in stored.counted_for if each in self.setup.people]

    def start_if_full(self) -> None:
        if not self.setup.free_seats and self.setup.stored.start_mode != START_MODE_HOST:
            self.start()

    def forfeit(self, seats: Sequence[int], reason: EndReason = EndReason.FORFEIT) -> None:
        """These seats give up together. The game goes on only if two sides and a person are left."""
        for seat in seats:
            self.apply(Forfeited(seat, resigned=reason is EndReason.RESIGNED, tied=seat != seats[0]))
        with self._guard:
            sides = [side_of(self.game, other) for other in self.game.seats]
        gone = {sides[other] for other in self.setup.stored.forfeits}
        playing = [other for other, side in enumerate(sides) if side not in gone and other not in self.game.out]
        if len({sides[other] for other in playing}) < 2 or not any(self.setup.player_ids[other] for other in playing):
            self.apply(Ended(reason))

    def abandon(self) -> None:
        """End the table with no winner and no loser."""
        self.apply(Ended(EndReason.ABANDONED))

    def set_controls(self, **changed: object) -> None:
        self.apply(replace(self.setup.controls, **changed))

    def set_clocks(self, waited: Sequence[int], *, ask_anew: bool = False) -> None:
        """Set each running clock as if play had waited so many milliseconds for its seat."""
        self._waited, self._new_question = waited, ask_anew

    # Making the version

    @property
    def changed(self) -> bool:
        return bool(self.game.events or self._changes or self.forced) or self.setup.encoded != self.before.setup.encoded

    def seal(self, settings: TableSettings, by_person: bool) -> tuple[Table, Entry]:
        before, game, version = self.before, self.game, self.before.version + 1
        if self.setup is not before.setup and before.dealt and not before.finished:
            self._note_leavers()
        if game.outcome and not before.finished:
            self._store_result()
        kept = None if self.setup.playable else self._game_as_stored()
        with self.setup.guard:
            saved = SavedGame(self.setup, kept or snapshot.save(game), game)
            prompts, asked_at = self._ask(version)
        table = Table(
            setup=self.setup,
            saved=saved,
            dealt=game.round > 0,
            prompts=prompts,
            asked_at=asked_at,
            speaks_at=(0,) * len(prompts),
            version=version,
            stamp=os.urandom(STAMP_BYTES),
            chain=self._chain,
            time_chain=self._time_chain,
            expires_at=self._expiry(settings, by_person),
            touched=version if by_person else before.touched,
            credited_until=before.credited_until,
            mover=self.mover,
            moved_at=before.moved_at if self.mover is None else self.now,
            packs_at=self.now + PACKED_AFTER_MS if game.outcome and not before.packed else 0,
        )
        if self.setup.bots and game.in_play and not self.setup.paused:
            table = replace(table, speaks_at=tuple(self._speaks_at(table, seat) for seat in game.seats), memo={})
            if self.mover is not None and game.can_be_caught(self.mover):
                table = self._leaving_time_to_catch(table)
        checkpoint = None if version % CHECKPOINT_EVERY else table.checkpoint()
        entry = Entry(version, table.stamp, game.events[:], tuple(self._changes), checkpoint, self.time)
        game.events.clear()
        return table, entry

    def _game_as_stored(self) -> bytes:
        """Without its rules a table can only be ended. Its cards and variables stay, for a node that has the rules."""
        if self.game.outcome is None:
            self.setup.check_playable()
        return snapshot.with_variables(self.before.saved.encoded, outcome=self.game.outcome)

    def _note_leavers(self) -> None:
        with self.setup.guard:
            seats = leavers(self.before.setup, self.setup, self.game)
        if seats != self.setup.stored.leavers:
            with self.editing() as stored:
                stored.leavers[:] = seats

    def _store_result(self) -> None:
        with self.editing() as stored:
            stored.forbids_help, stored.ended_at = self.setup.forbids_help, self.time
            with self.setup.guard:
                stored.result.CopyFrom(result_of(self.game, stored))
                stored.teams.update(teams_of(self.game))
            stored.seals.extend(new_seals(len(stored.seats)))
            for key in stored.labels:
                stored.label_seals[key].CopyFrom(new_seal())
            heading = record_heading(Setup(stored), self.game)
            stored.digest = digest_of(self.setup.rules, heading, self._chain, self._time_chain)
        self.game.events.append(TableChanged(STATUS_FINISHED))

    def _expiry(self, settings: TableSettings, by_person: bool) -> int:
        before, waiting = self.before, not self.game.round
        if self.game.outcome:
            kept_from = max(self.now, self.setup.reveal_at)  # a sealed table's record can't be fetched sooner
            return before.expires_at if before.finished else kept_from + int(settings.finished_ttl * 1000)
        if not by_person and waiting == before.waiting:
            return before.expires_at
        idle = int(settings.idle_ttl * 1000)
        if waiting and self.setup.stored.public:
            return self.now + min(idle, lobby_ms(self.setup.turn_timeout))
        step = idle // _EXPIRY_STEPS + 1
        return ceil((self.now + idle) / step) * step

    def _ask(self, version: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Give each seat that is asked something new a prompt and a fresh clock. Others' moves reset neither."""
        before, game = self.before, self.game
        prompts, asked_at = list(before.prompts), [0] * len(game.seats)
        for seat in () if self.setup.paused else game.waiting_for():
            moved = seat == self.mover and (self._answered or seat in self.setup.bots)
            anew = self._new_question or moved or not before.asked_at[seat]
            asked_at[seat] = self.now if anew else before.asked_at[seat]
            if self._waited:
                asked_at[seat] = self.now - self._waited[seat]
            if self._new_question or (anew and not (game.race and before.prompts[seat])):
                prompts[seat] = version
        return tuple(prompts), tuple(asked_at)

    def _speaks_at(self, table: Table, seat: int) -> int:
        """When a bot will speak out of turn. One that already meant to keeps its time, whatever others do."""
        if seat not in self.setup.bots or table.asked_at[seat] or interjection(table, seat) is None:
            return 0
        planned = self.before.speaks_at[seat] if seat != self.mover else 0
        return planned or self.now + max(table.bot_pause(seat), HUMAN_PAUSE_MS)

    def _leaving_time_to_catch(self, table: Table) -> Table:
        """Hold back every bot, also the one on turn, since its card would end the chance."""
        setup, until = self.setup, self.now + CATCHING_MS
        if not (setup.attended and setup.bot_delay):
            return table
        asked_at = tuple(
            max(at, until - setup.bot_delay) if at and seat in setup.bots else at
            for seat, at in enumerate(table.asked_at)
        )
        return replace(
            table, asked_at=asked_at, speaks_at=tuple(at and max(at, until) for at in table.speaks_at), memo={}
        )


def lobby_ms(turn_timeout_ms: int) -> int:
    """How long after the last action a public table that has not started is abandoned, unless its idle time is less.

    A slow game has fewer seekers, and they don't sit and wait: at a move a day, the table stays for a week.
    """
    return max(3600_000, 7 * turn_timeout_ms)


def interjection(table: Table, seat: int) -> Move | None:
    """What a bot that is not being asked wants to say at this version. Every node gets the same answer."""
    with table.setup.guard:
        if not table.game.legal_moves(seat):
            return None
        return bots.interject(Knowledge.of(table.game, seat), table.bot_level(seat), table.bot_randomness(seat))


def _occupant(setup: Setup, number: int) -> SeatChanged:
    seat = setup.stored.seats[number]
    who = seat.player_id, setup.seat_name(number), bool(seat.bot_level)
    resigned = number in setup.stored.resigned
    return SeatChanged(number, setup.seat_state(number), *who, seat.unconfirmed, seat.away, resigned)
