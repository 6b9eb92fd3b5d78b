"""The conformance suite: seeded random games at every seat count and with every option, checked as they go."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from itertools import product
from random import Random
from typing import Any, NamedTuple
from unittest.mock import patch

from google.protobuf import json_format

from cardtable.engine import Game, Move, Refusal
from cardtable.engine.declaration import check_declaration, check_ranks
from cardtable.engine.game import options_type
from cardtable.engine.mistakes import explain
from cardtable.engine.options import OptionSpec, specs
from cardtable.engine.ranges import random_choice
from cardtable.engine.schema import options_message, plain_options
from cardtable.engine.shuffle import commitment, deal_key
from cardtable.engine.snapshot import clone, load, save
from cardtable.records.digest import RECORD_FORMAT, chained, digest_of
from cardtable.records.replay import BadRecord, is_shown_out, result_of
from cardtable.records.seals import new_seals
from cardtable.records.verification import verify
from cardtable.testing import checks, secrecy, texts
from cardtable.testing.answers import check_answers
from cardtable.testing.bots import check_bot
from cardtable.testing.violation import Violation, require
from cardtable.v1.events_pb2 import SEAT_STATE_OUT, SEAT_STATE_TAKEN
from cardtable.v1.records_pb2 import Record

MOST_MOVES = 200_000
INTERRUPTIONS = 0.1
"""How often a random game makes any move of any seat, fouls too, instead of one that play waits for."""
_OPENING = 12
_MOST_DEALS_IN_A_ROUND = 200
_MOVES_FOR_KINDS = 200
_VIEWERS_AT_ONCE = 9


class Case(NamedTuple):
    """One random game. `check_case` plays it the same way every time."""

    seats: int
    options: dict[str, Any]
    seed: int
    began_under: int | None = None


def check_game(rules: type[Game], *, whole: bool = False) -> int:
    """Raise `Violation` unless a game passes a sample of the suite, or the `whole`. Returns the moves played."""
    with _explained(rules.__name__):
        check_declaration(rules)
        chosen = cases(rules, whole=whole)
    for case in chosen:
        with _explained(f"{rules.id}, {case}"):
            _check_kinds(_set_up(rules, case), Random(case.seed))
    moves = sum(check_case(rules, case, looks=30 if whole else 4) for case in chosen)
    for case in chosen if rules.bot_policy else ():
        with _explained(f"{rules.id}, {case}"):
            check_bot(_set_up(rules, case), Random(case.seed))
    return moves


def cases(rules: type[Game], *, whole: bool = False) -> list[Case]:
    """Every seat count, every option and preset, and random mixes. `whole` has each option at each seat count."""
    rng = Random(rules.id)
    counts = range(rules.min_seats, rules.max_seats + 1)
    settings = {spec.name: _other_values(spec) for spec in specs(options_type(rules))}
    singles = [{name: value} for name, values in settings.items() for value in values]
    singles += [dict(preset.options) for preset in rules.presets.values()]
    mixes = [
        {name: rng.choice(values) for name, values in settings.items() if values and rng.random() < 0.5}
        for _ in range(40 if whole else 6)
    ]

    def playable(options: dict[str, Any]) -> list[int]:
        return [seats for seats in counts if _fits(rules, seats, options)]

    if whole:
        chosen = [
            (seats, options) for seats, options in product(counts, [{}, *singles]) if _fits(rules, seats, options)
        ]
    else:
        chosen = [(seats, {}) for seats in counts if seats <= _VIEWERS_AT_ONCE or seats == rules.max_seats]
        mixes += singles
    chosen += [(rng.choice(fit[:_VIEWERS_AT_ONCE]), options) for options in mixes if (fit := playable(options))]
    present = [Case(seats, options, seed) for seed, (seats, options) in enumerate(chosen)]
    sample = present if whole else [present[0], present[-1]]
    return present + [case._replace(began_under=version) for version in rules.older_versions for case in sample]


def check_case(rules: type[Game], case: Case, *, looks: int = 4) -> int:
    """Play one game. Cards and storage are checked at every move.

    The rest is checked at one move of each kind, and at `looks` more.
    """
    with _explained(f"{rules.id}, {case}"):
        return _check_case(rules, case, looks)


@contextmanager
def _explained(subject: str) -> Iterator[None]:
    """Whatever goes wrong inside becomes a `Violation`, with a note of where."""
    try:
        yield
    except Violation as error:
        error.add_note(f"in {subject}")
        raise
    except Exception as error:
        violation = Violation(explain(error))
        violation.add_note(f"in {subject}")
        raise violation from error


def _set_up(rules: type[Game], case: Case) -> Game:
    return rules.set_up(case.seats, rules.resolve_options(case.seats, case.options), case.began_under)


def _check_kinds(game: Game, rng: Random) -> None:
    """Play with `check_answers` at every move. It comes first, since the other checks take its findings for granted."""
    check_ranks(game)
    try:
        game.start(rng.randbytes(32))
    except Refusal as refusal:
        raise Violation(f"`deal` raised {refusal.reason} for an ordinary deal to {len(game.seats)} seats") from refusal
    for _ in range(_MOVES_FOR_KINDS):
        check_answers(game)
        if not game.in_play:
            return
        seat = rng.choice(game.waiting_for() or game.seats)
        moves = game.required_moves(seat)
        require(moves, f"seat {seat} is waited for, but has no move")
        move = game.judge(seat, rng.choice(moves))
        game.events.clear()
        try:
            game.perform(seat, move)
        except Refusal as refusal:
            raise Violation(f"`apply` raised {refusal.reason}, but only `why_not` may refuse a move") from refusal


def random_move(game: Game, rng: Random) -> tuple[int, Move]:
    if rng.random() < INTERRUPTIONS:
        seat = rng.choice(game.seats)
        if moves := [move for move in game.moves(seat) if move.verb != "resign" or rng.random() < 0.02]:
            return seat, random_choice(moves, rng)
    require(game.waiting_for(), "a game in play must wait for a seat")
    seat = rng.choice(game.waiting_for())
    moves = game.required_moves(seat)
    require(moves, f"seat {seat} is waited for, but has no move")
    return seat, random_choice(moves, rng)


def _check_case(rules: type[Game], case: Case, looks: int) -> int:
    rng = Random(f"{rules.id} {case.seed}")
    texts.check_declared_texts(rules)
    options = rules.resolve_options(case.seats, case.options)
    sent = plain_options(rules, options_message(rules, options.plain()))
    require(rules.resolve_options(case.seats, sent) == options, "the options change on their way through the schema")
    seed = rng.randbytes(32)
    empty = checks.check_storage(rules.set_up(case.seats, options, case.began_under))
    game = clone(empty)
    game.start(deal_key(seed))
    for seat in _viewers(game, rng):
        checks.check_events(empty, game, seat)
    texts.check_texts(game, game.waiting_for()[0] if game.waiting_for() else None)
    for seat in (None, case.seed % case.seats):
        secrecy.check_deal(empty, game.key, seat, Random(case.seed))

    finished = clone(game)
    with _deals_checked(finished):
        moves = list(_play_out(finished, rng))
    inspected = _moves_to_inspect(moves, looks, rng)
    for number, (seat, move, _) in enumerate(moves):
        if number in inspected:
            _inspect(checks.check_storage(game), seat, move, rng)
        game = load(rules, case.seats, options, save(game))
        game.play(seat, move)
    checks.check_cards(game)
    checks.check_waiting(game)
    checks.check_result(game)
    require(save(checks.check_storage(game)) == save(finished), "being stored at every move changed the game")
    for viewer in _viewers(game, rng):
        secrecy.check_snapshot(game, viewer, rng)
    _check_record(game, seed, [(seat, move) for seat, move, _ in moves])
    return len(moves)


@contextmanager
def _deals_checked(game: Game) -> Iterator[None]:
    """Rules may call `deal` to redo a deal. If they call it for a new round, `round` stands still."""
    deals: Counter[int] = Counter()

    def deal() -> None:
        deals[game.round] += 1
        is_scored = game.last_round is not None and game.last_round.round == game.round
        is_a_redeal = not is_scored and deals[game.round] <= _MOST_DEALS_IN_A_ROUND
        require(is_a_redeal, f"round {game.round} is dealt again; begin a new round with `next_round()`, not `deal()`")
        type(game).deal(game)

    with patch.object(game, "deal", deal):
        yield


def _play_out(game: Game, rng: Random) -> Iterator[tuple[int, Move, object]]:
    """Yields each move with a key for its kind: its form, the kinds of its events, and whether play went on."""
    for _ in range(MOST_MOVES):
        if not game.in_play:
            return
        seat, move = random_move(game, rng)
        game.events.clear()
        checks.play_listed(game, seat, move)
        checks.check_cards(game)
        kinds = frozenset(getattr(event, "name", type(event).__name__) for event in game.events)
        yield seat, move, (move.form, kinds, game.in_play)
    raise Violation(
        f"the game did not end within {MOST_MOVES} moves; the rules must call `finish`, also in random play"
    )


def _moves_to_inspect(moves: list[tuple[int, Move, object]], looks: int, rng: Random) -> set[int]:
    """One step of each kind, so that rare ones are not missed; some of the opening; and more at random."""
    numbers = rng.sample(range(len(moves)), len(moves))
    one_of_each = {moves[number][2]: number for number in numbers}
    return {*one_of_each.values(), *rng.sample(range(_OPENING), 2), *numbers[:looks]}


def _inspect(game: Game, mover: int, move: Move, rng: Random) -> None:
    checks.check_waiting(game)
    after = clone(game)
    after.play(mover, move)
    for seat in {mover, rng.choice(game.seats)}:
        checks.check_moves(game, seat, rng)
    texts.check_texts(game, mover)
    for viewer in (mover, None):
        texts.check_texts(after, viewer)
    for viewer in dict.fromkeys((*_viewers(game, rng), mover)):  # where a set has None differs between Pythons
        checks.check_events(game, after, viewer)
        secrecy.check_snapshot(game, viewer, rng)
        secrecy.check_step(game, viewer, mover, move, rng)


def _viewers(game: Game, rng: Random) -> list[int | None]:
    """A spectator and every seat; at a very large table, a changing few."""
    return [None, *(game.seats if len(game.seats) <= _VIEWERS_AT_ONCE else rng.sample(game.seats, 4))]


def record_of(game: Game, seed: bytes, moves: list[tuple[int, Move]]) -> Record:
    """The record of a finished game between bots."""
    rules, chain = type(game), b""
    record = Record(
        format=RECORD_FORMAT,
        game=rules.id,
        rules_version=game.began_under,
        options=options_message(rules, game.options.plain()),
        seed=seed.hex(),
        commitment=commitment(seed),
        seals=new_seals(len(game.seats)),
        seats=[{"bot": True, "score": game.scores[seat], "team": game.team_of(seat)} for seat in game.seats],
    )
    record.result.CopyFrom(result_of(game, record))
    for number, listed in enumerate(record.seats):
        listed.state = SEAT_STATE_OUT if is_shown_out(game, number, record.result) else SEAT_STATE_TAKEN
    for seat, move in moves:
        record.moves.add(seat=seat, text=str(move))
        chain = chained(chain, seat, str(move), False)
    record.digest = digest_of(rules, record, chain)
    return record


def _check_record(game: Game, seed: bytes, moves: list[tuple[int, Move]]) -> None:
    rules, record = type(game), record_of(game, seed, moves)
    try:
        replayed = verify(rules, json_format.Parse(json_format.MessageToJson(record), Record())).game
    except BadRecord as error:
        raise Violation(f"the record does not replay: {error}") from None
    require(save(replayed) == save(game), "the record replays to another end")


def _other_values(spec: OptionSpec) -> list[Any]:
    """Values to try beside the default. A number that may be 0 can mean "no limit", so that is left out."""
    if spec.type is bool:
        return [value for value in (True, False) if value is not spec.default]
    if spec.type is int:
        low, usual = spec.low or 1, spec.low if spec.default is None else spec.default
        values = {low, min(spec.high, low + 2)} | ({spec.high} if spec.high <= 30 else set())
        values = {value for value in values if value in spec.numbers}
        return sorted(values - {usual} if spec.default is not None else values)
    if issubclass(spec.type, Enum):
        return [choice.name for choice in spec.type if choice is not spec.default]
    parts = {part.name: _other_values(part) for part in specs(spec.type)}
    return [{name: values[end] for name, values in parts.items() if values} for end in (0, -1)]


def _fits(rules: type[Game], seats: int, options: dict[str, Any]) -> bool:
    try:
        rules.resolve_options(seats, options)
    except Refusal:
        return False
    return True
