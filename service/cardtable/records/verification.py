"""Checks a record against its own moves and against what a player kept, and says what that leaves unchecked."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardtable.engine.game import Game
from cardtable.engine.shuffle import commitment, deal_key, seed_from_text
from cardtable.records.digest import RECORD_FORMAT, digest_of
from cardtable.records.entropy import giver_of, people_in, unconfirmed_entropy
from cardtable.records.replay import (
    ENDS_WITHOUT_WINNER,
    BadRecord,
    deal_again,
    draw_seats,
    holder,
    is_imposed,
    is_shown_out,
    notes_on_seats,
    replay,
    result_of,
    wrongly_helped,
)
from cardtable.v1.events_pb2 import SEAT_STATE_LEFT, SEAT_STATE_OUT, SEAT_STATE_TAKEN
from cardtable.v1.records_pb2 import Record
from cardtable.v1.views_pb2 import Result


class Kept(NamedTuple):
    """What a player kept from the game. Whatever is left out is reported as not checked."""

    commitment: str | None = None
    entropy: Sequence[str] = ()
    digest: str | None = None


NOTHING_KEPT = Kept()


class Verdict(NamedTuple):
    """Of a record that holds. The lists are of sentences for people."""

    game: Game
    """Replayed to its end."""
    checked: list[str]
    unchecked: list[str]
    claims: list[str]
    """What the record says, for a player to compare with what they saw."""


def verify(rules: type[Game], record: Record, kept: Kept = NOTHING_KEPT) -> Verdict:
    """Raises `BadRecord` at the first place that does not hold."""
    _check_heading(rules, record)
    for name, value in (("commitment", kept.commitment), ("digest", kept.digest)):
        if value is not None and value.strip().lower() != getattr(record, name):
            raise BadRecord(f"{name}: the record has another than the one that you kept.")
    game, chain = replay(rules, record)
    _check_seats(record, game)
    _check_seals(record)
    _check_replaced(record)
    unconfirmed = unconfirmed_entropy(record, kept.entropy)
    replayed = result_of(game, record)
    _check_result(record, replayed)
    if not record.erased and digest_of(rules, record, chain) != record.digest:
        raise BadRecord("digest: it is not that of this record, so a move, a time, a name or an option was altered.")

    deal_doubts = list(_doubts_about_the_deal(record, kept, unconfirmed))
    checked = ["Every move is legal on the deal that the record's seed and entropy give."]
    if kept.commitment is not None:
        checked.append("The seed is the one behind your commitment.")
    if not deal_doubts:
        checked.append("You named all the entropy, so the server could not pick this deal, unless it could guess that.")
    if kept.digest is not None and not record.erased:
        checked.append("This is the record behind your digest.")
    unchecked = [*deal_doubts, *_doubts_about_the_end(record, replayed), *_beyond_the_digest(record, kept)]
    return Verdict(game, checked, unchecked, list(_claims(rules, record, kept)))


# What must hold


def _check_heading(rules: type[Game], record: Record) -> None:
    if not 1 <= record.format <= RECORD_FORMAT:
        raise BadRecord(f"format: this release reads formats up to {RECORD_FORMAT}, not {record.format}.")
    if record.format == 1:
        for field, _ in record.ListFields():
            if field.number > Record.LABELS_FIELD_NUMBER and field.name != "erased":
                raise BadRecord(f"{field.json_name}: format 1 has no such field.")
        if any(move.HasField("time") for move in record.moves):
            raise BadRecord("moves: format 1 has no times.")
        if any(seat.unconfirmed or seat.away or seat.bot_played or seat.connected for seat in record.seats):
            raise BadRecord("seats: format 1 has no unconfirmed, away, botPlayed or connected.")
        if record.practice.moves:
            raise BadRecord("practice.moves: format 1 has no such field.")
    elif record.erased:
        raise BadRecord("erased: only format 1 has this field.")
    for index, move in enumerate(record.moves):
        if move.HasField("time") and (move.time.nanos or move.time.seconds <= 0):
            raise BadRecord(f"moves[{index}].time: it must be a whole second after 1970.")
    try:
        seed = bytes.fromhex(record.seed)
    except ValueError:
        raise BadRecord("seed: it is not hex text.") from None
    if commitment(seed) != record.commitment:
        raise BadRecord("seed: its hash is not the commitment.")
    if record.HasField("reveal_time") and (record.entropy or record.HasField("practice")):
        raise BadRecord("revealTime: a shared deal has neither entropy nor a practice deal.")
    if record.practice.seed and seed_from_text(record.practice.seed) != seed:
        raise BadRecord("practice.seed: its hash is not the seed.")


def _check_seats(record: Record, game: Game) -> None:
    """A server that had lost the game's rules could end a table, or migrate it, without knowing its teams."""
    untold = (_imposed(record) or record.format == 1) and not any(seat.HasField("team") for seat in record.seats)
    movers = {(move.seat, move.by_bot) for move in record.moves}
    for number, seat in enumerate(record.seats):
        out = is_shown_out(game, number, record.result) or number in record.forfeits
        if record.format == 1 and seat.state == SEAT_STATE_OUT:  # its release showed a winner as out too
            out |= number in game.out
        holds = {
            "team": untold or (seat.team if seat.HasField("team") else None) == game.team_of(number),
            "score": seat.score == game.scores[number],
            "state": seat.state in ((SEAT_STATE_OUT,) if out else (SEAT_STATE_TAKEN, SEAT_STATE_LEFT)),
            "unconfirmed": not seat.unconfirmed or (number, False) not in movers,
            "botPlayed": not seat.bot_played or (number, True) in movers,
        }
        for name, true in holds.items():
            if not true:
                raise BadRecord(f"seats[{number}].{name}: the replay gives another.")
        if seat.bot == bool(seat.player_id):
            raise BadRecord(f"seats[{number}]: a seat has either a bot or a player's id.")


def _check_seals(record: Record) -> None:
    if record.format > 1 and len(record.seals) != len(record.seats):
        raise BadRecord("seals: each seat must have one entry.")
    for number, seals in enumerate(record.seals):
        if seals.display_name.HasField("hash") and record.seats[number].display_name:
            raise BadRecord(f"seats[{number}].displayName: a name without its salt must be empty.")
    if not record.label_seals.keys() <= record.labels.keys():
        raise BadRecord("labelSeals: each must be of a label.")


def _check_replaced(record: Record) -> None:
    last = 0, 0
    for index, old in enumerate(record.replaced):
        if (old.seat, old.until_move) < last or old.seat >= len(record.seats) or old.until_move > len(record.moves):
            raise BadRecord(f"replaced[{index}]: it is out of order, or there is no such seat or move.")
        if bool(old.bot_level) == bool(old.player_id):
            raise BadRecord(f"replaced[{index}]: it has either a bot's level or a player's id.")
        if old.seals.display_name.HasField("hash") and old.display_name:
            raise BadRecord(f"replaced[{index}].displayName: a name without its salt must be empty.")
        last = old.seat, old.until_move
    for index, move in enumerate(record.moves) if record.replaced else ():
        if not move.by_bot and not holder(record, move.seat, index):
            raise BadRecord(f"moves[{index}].byBot: a bot held seat {move.seat} then.")


def _check_result(record: Record, replayed: Result) -> None:
    """Another release may rank an imposed ending otherwise, so there only what any ranking shares must hold.

    Such an ending may lack the game's own notes too: format 1 left them out, as does a server without the rules.
    """
    result, parts = record.result, ["winners", "ranking", "reason", "notes"]
    if _imposed(record):
        parts = ["reason"] if is_imposed(record) and result.notes == notes_on_seats(record) else ["reason", "notes"]
    for part in parts:
        if getattr(result, part) != getattr(replayed, part):
            raise BadRecord(f"result.{part}: the moves give another result, won by seats {list(replayed.winners)}.")
    if _unranked(result) != _unranked(replayed):
        raise BadRecord("result.ranking: it must have each seat once, with its player and its score.")
    seats = () if int(result.reason) in ENDS_WITHOUT_WINNER else range(len(record.seats))
    may_win = set(seats) - {*record.forfeits, *wrongly_helped(record)}
    if impossible := set(result.winners) - may_win:
        raise BadRecord(f"result.winners: seat {min(impossible)} can't have won.")


def _imposed(record: Record) -> bool:
    return bool(record.forfeits) or is_imposed(record)


def _unranked(result: Result) -> list[tuple[int, str, int]]:
    return sorted((place.seat, place.player_id, place.score) for place in result.ranking)


# What is left open


def _doubts_about_the_deal(record: Record, kept: Kept, unconfirmed: list[int]) -> Iterator[str]:
    """Each way in which somebody could have picked the deal."""
    if record.HasField("practice"):
        yield "The deal: it is a practice table, whose deal the host could arrange."
    if kept.commitment is None:
        yield "That the seed was fixed beforehand. Give --commitment."
    if record.HasField("reveal_time"):
        yield "That the server or its backend did not pick the deal: a shared deal takes no entropy."
    elif not record.entropy:
        yield "That the server did not pick the deal: nobody gave entropy."
    elif not kept.entropy:
        yield "That the server did not pick the deal. Give --entropy."
    elif unconfirmed:
        givers = "; ".join(dict.fromkeys(giver_of(record, index) for index in unconfirmed))
        yield (
            f"The entropy from {givers}. A server that wrote it, or had it written, could pick the deal. "
            "If you trust those who gave it, ask them for it and give it with --entropy too."
        )


def _doubts_about_the_end(record: Record, replayed: Result) -> Iterator[str]:
    if _imposed(record):
        yield "That a seat really forfeited, or the game was really stopped: no move shows it."
    if record.result != replayed:
        yield f"The ranking of this imposed ending. This release ranks it otherwise, won by {listed(replayed.winners)}."


def _beyond_the_digest(record: Record, kept: Kept) -> Iterator[str]:
    if record.erased:
        yield "The digest: in format 1 it covers ids and names, and one of those was erased or replaced."
    elif kept.digest is None:
        yield "That the record is unaltered, since anyone can work out a new digest. Give --digest."
    if record.format == 1:
        yield "Bots' levels, who left the game, a draw for seats and a practice seed's text, which format 1 leaves out."
    if ids := [number for number, seals in enumerate(record.seals) if seals.player_id.HasField("hash")]:
        yield f"The id of {listed(ids)}: the record has a stand-in."
    if names := [number for number, seals in enumerate(record.seals) if seals.display_name.HasField("hash")]:
        yield f"The name of {listed(names)}: it was erased."
    if hidden := sorted({old.seat for old in record.replaced if old.seals.player_id.HasField("hash")}):
        yield f"The id of someone who was replaced in {listed(hidden)}: the record has a stand-in."
    if keys := sorted(key for key, seal in record.label_seals.items() if seal.HasField("hash")):
        yield f"The value of the label {', '.join(map(repr, keys))}: the record has a stand-in."


def _claims(rules: type[Game], record: Record, kept: Kept) -> Iterator[str]:
    own = [index for index, text in enumerate(record.entropy) if text in kept.entropy]
    if record.entropy:
        last = len(record.entropy) - 1
        named = ", and you named that piece" if last in own else ""
        yield f"The last word on the deal was from {giver_of(record, last)}{named}."
    if record.HasField("reveal_time"):
        yield (
            f"The deal was sealed until {record.reveal_time.ToJsonString()}. Tables of this game, options and size "
            f"that have the commitment {record.commitment} were dealt the same cards."
        )
    for old in record.replaced:
        whom = "a person" if old.player_id else "a bot"
        yield f"A substitute took seat {old.seat} from {whom} after {old.until_move} of the moves."
    people = people_in(record)
    yield f"People sat in {listed(people)}." if people else "Only bots played."
    if record.shuffle_seats:
        before = draw_seats(range(len(record.seats)), deal_key(bytes.fromhex(record.seed), record.entropy))
        yield from (f"Seat {seat} was seat {before[seat]} before the draw for seats." for seat in people)
    for zone in deal_again(rules, record).zones:
        if zone.name == "hand" and zone.seat in people and zone:
            verb = "began with" if record.practice.moves else "was first dealt"
            yield f"Seat {zone.seat} {verb} {' '.join(card.name for card in sorted(zone))}."


def listed(seats: Iterable[int]) -> str:
    return ", ".join(f"seat {seat}" for seat in seats) or "nobody"
