"""How a table's seats, deal and result follow from its seed and moves, at the table and in a replay."""

from collections.abc import Iterable
from typing import TypeVar

from cardtable.engine.game import Game
from cardtable.engine.reasons import (
    CARDS_NOT_IN_PACK,
    UNKNOWN_CARD,
    UNKNOWN_OPTION,
    UNPLAYABLE_DEAL,
    UNPLAYABLE_MOVES,
    WRONG_SEAT_COUNT,
)
from cardtable.engine.schema import plain_options
from cardtable.engine.shuffle import shuffled
from cardtable.engine.tabletop import EndReason, ranks_of
from cardtable.records.digest import chained
from cardtable.records.opening import begin
from cardtable.texts import Refusal
from cardtable.v1.records_pb2 import Record, RecordedMove, Replaced
from cardtable.v1.storage_pb2 import StoredSetup
from cardtable.v1.views_pb2 import Result

T = TypeVar("T")
ENDS_WITHOUT_WINNER = (EndReason.RULES_FAILED, EndReason.ABANDONED)
IMPOSED_ENDS = (EndReason.FORFEIT, EndReason.ENDED_BY_HOST, *ENDS_WITHOUT_WINNER)
_SEAT_DRAW = 2**32 - 1  # the number of a shuffle that no game reaches
_PLACES = {WRONG_SEAT_COUNT: "seats"} | dict.fromkeys(
    (UNKNOWN_CARD, CARDS_NOT_IN_PACK, UNPLAYABLE_DEAL, UNPLAYABLE_MOVES), "practice"
)


class BadRecord(Exception):
    """A record does not hold. The text names the place."""


class OtherRules(BadRecord):
    """A record is of a version or has an option that this release lacks, so it may be honest but can't be checked."""


def draw_seats(occupants: Iterable[T], key: bytes) -> list[T]:
    """Who sits where at a table that shuffles its seats."""
    return shuffled(occupants, key, _SEAT_DRAW)


def replaced_at(table: Record | StoredSetup) -> list[Replaced]:
    """Those who gave way to a substitute during play, by seat and then in order."""
    return list(table.replaced) if isinstance(table, Record) else [old for seat in table.seats for old in seat.replaced]


def holder(table: Record | StoredSetup, seat: int, move: int) -> str:
    """The id of the person who held a seat at the move with this index. Empty for a bot."""
    earlier = (old.player_id for old in replaced_at(table) if old.seat == seat and move < old.until_move)
    return next(earlier, table.seats[seat].player_id)


def impose_end(game: Game, reason: EndReason) -> None:
    """End a game from outside its rules. It has no winner if it never began, or if a lone seat had yet to solve it."""
    notes = game.result_notes() if game.round and reason is not EndReason.RULES_FAILED else ()
    if game.round and len(game.seats) > 1 and reason not in ENDS_WITHOUT_WINNER:
        game.finish(reason, notes=notes)
    else:
        game.finish(reason, standings=[0] * len(game.seats), winners=(), notes=notes)


def is_imposed(record: Record) -> bool:
    """Whether the record's ending came from outside the rules. A game may also have a move of its own to resign."""
    reason = int(record.result.reason)
    return reason in IMPOSED_ENDS or (reason == EndReason.RESIGNED and bool(record.forfeits))


def side_of(game: Game, seat: int) -> tuple[str, int]:
    team = game.team_of(seat)
    return ("seat", seat) if team is None else ("team", team)


def is_shown_out(game: Game, seat: int, result: Result | None) -> bool:
    """A seat that went out can still win, as when all who outlasted it cheated or forfeited. A winner is not out."""
    return seat in game.out and (result is None or seat not in result.winners)


def result_of(game: Game, table: Record | StoredSetup) -> Result:
    """A finished game's result, given who sat at the table and what became of them."""
    assert game.outcome is not None
    reason, ranks, winners, notes = game.outcome
    if reason is not EndReason.ABANDONED and (demotions := _demotions(game, table)):
        demoted = [demotions.get(side_of(game, seat), 0) for seat in game.seats]
        keys = [(demoted[seat], 0 if demoted[seat] else ranks[seat]) for seat in game.seats]
        ranks = tuple(ranks_of(keys))
        best = tuple(seat for seat in game.seats if ranks[seat] == 1 and not demoted[seat] and winners)
        winners = tuple(seat for seat in winners if not demoted[seat]) or best
    ranking = [
        {"seat": seat, "player_id": table.seats[seat].player_id, "rank": ranks[seat], "score": game.scores[seat]}
        for seat in sorted(game.seats, key=ranks.__getitem__)
    ]
    all_notes = [*notes, *notes_on_seats(table)]
    return Result(winners=winners, ranking=ranking, reason=f"END_REASON_{reason.name}", notes=all_notes)


def notes_on_seats(table: Record | StoredSetup) -> list[str]:
    applies = {
        "unconfirmed": any(seat.unconfirmed for seat in table.seats),
        "bot-played": any(seat.bot_played for seat in table.seats),
        "substituted": bool(replaced_at(table)),
    }
    return [note for note, true in applies.items() if true]


def wrongly_helped(table: Record | StoredSetup) -> list[int]:
    """The seats for which a bot played at a table that forbids such help."""
    return [number for number in range(len(table.seats)) if table.forbids_help and table.seats[number].bot_played]


def _demotions(game: Game, table: Record | StoredSetup) -> dict[tuple[str, int], int]:
    """The sides that rank behind all others, each with how far. The first to forfeit is furthest."""
    demotions: dict[tuple[str, int], int] = {}
    depth = len(table.forfeits) + 2
    for seat in table.forfeits:
        if seat not in table.tied_forfeits:
            depth -= 1
        demotions.setdefault(side_of(game, seat), depth)
    return {side_of(game, seat): 1 for seat in wrongly_helped(table)} | demotions


def deal_again(rules: type[Game], record: Record) -> Game:
    """The record's game just after its first deal, and any moves that a practice table began with."""
    seats = len(record.seats)
    options = rules.resolve_options(seats, plain_options(rules, record.options))
    game = rules.set_up(seats, options, record.rules_version)
    begin(game, record)
    return game


def replay(rules: type[Game], record: Record) -> tuple[Game, bytes]:
    """The record's finished game, and the hash of its moves. Raises `BadRecord` if they don't lead to an end."""
    if record.rules_version not in (versions := list(rules.playable_versions())):
        raise OtherRules(f"rulesVersion: this release plays the versions {versions}, not {record.rules_version}.")
    if record.HasField("first_dealer") and record.first_dealer not in range(len(record.seats)):
        raise BadRecord("firstDealer: there is no such seat.")
    try:
        game = deal_again(rules, record)
    except Refusal as refusal:
        if refusal.reason is UNKNOWN_OPTION:
            raise OtherRules(f"options: {refusal}") from None
        raise BadRecord(f"{_PLACES.get(refusal.reason, 'options')}: {refusal}") from None
    chain = _play(game, record.moves)
    if not set(record.forfeits) <= set(game.seats):
        raise BadRecord("forfeits: there is no such seat.")
    if is_imposed(record) and game.outcome is None:
        impose_end(game, EndReason(record.result.reason))
    if game.outcome is None:
        raise BadRecord(f"moves: the game is not over after the last of the {len(record.moves)} moves.")
    return game, chain


def _play(game: Game, moves: Iterable[RecordedMove]) -> bytes:
    chain = b""
    for index, move in enumerate(moves):
        try:
            if move.seat not in game.seats:
                raise BadRecord(f"moves[{index}]: there is no seat {move.seat}.")
            game.play(move.seat, move.text)
        except Refusal as refusal:
            raise BadRecord(f"moves[{index}], {move.text[:60]!r} by seat {move.seat}: {refusal}") from None
        game.events.clear()
        chain = chained(chain, move.seat, move.text, move.by_bot)
    return chain
