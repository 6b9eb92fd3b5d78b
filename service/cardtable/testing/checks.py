"""What must hold for one state of a game, and for one move."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from cardtable.engine import SUITS, Game, Move, Refusal, Secret, Zone
from cardtable.engine.actions import from_action, to_action
from cardtable.engine.cards import as_bits
from cardtable.engine.game import cards_by_number
from cardtable.engine.ranges import MoveRange, as_listed, some_choices
from cardtable.engine.snapshot import clone, load, save
from cardtable.testing.mirror import Mirror
from cardtable.testing.texts import check_refusal
from cardtable.testing.violation import Violation, require
from cardtable.v1.views_pb2 import View
from cardtable.views.events import EventPieces
from cardtable.views.scene import Scene


def view_of(game: Game, seat: int | None) -> View:
    """The game's part of a view, with the game's events so far."""
    return View.FromString(Scene(game).seen_from(seat) + EventPieces(type(game), 1, game.events).seen_from(seat))


def check_cards(game: Game) -> None:
    cards = [card for zone in game.zones for card in zone.cards]
    if sorted(cards) != sorted(game.pack()):
        on_table, pack = Counter(cards), Counter(game.pack())
        raise Violation(f"cards were lost {list(pack - on_table)} or made {list(on_table - pack)}")
    for zone in game.zones:
        if len(zone.known) != len(zone.cards):
            raise Violation(f"{zone.id} was changed without its methods")
        if zone.ruled_out and zone.ruled_out & as_bits(zone.cards):
            raise Violation(f"{zone.id} holds a card that was ruled out")


def check_storage(game: Game) -> Game:
    """Returns the game as it comes back from the store."""
    loaded = load(type(game), len(game.seats), game.options, save(game))
    for name in ("key", "zones", "all_secrets", *vars(game)):
        value, back = getattr(game, name), getattr(loaded, name, None)
        same = back is value or _comparable(back) == _comparable(value)
        require(same, f"`{name}` does not survive being stored; annotate it in the class, with its true type")
    return loaded


def _comparable(value: object) -> object:
    if isinstance(value, Zone):
        return [getattr(value, name) for name in Zone.__slots__ if name != "events"]
    if isinstance(value, Secret):
        return value.id, value.state
    if isinstance(value, list | tuple):
        return type(value), [_comparable(item) for item in value]
    if isinstance(value, dict):
        return {key: _comparable(item) for key, item in value.items()}
    return type(value), value


def check_waiting(game: Game) -> None:
    waiting = game.waiting_for()
    require(bool(waiting) == game.in_play, "a game in play must wait for a seat")
    for seat in game.seats:
        asked = bool(game.required_moves(seat))
        require(asked == (seat in waiting), f"seat {seat} must have a move that is not optional just when it is asked")


def check_result(game: Game) -> None:
    assert game.outcome is not None
    ranks, winners = game.outcome.ranks, set(game.outcome.winners)
    require(len(ranks) == len(game.seats) and winners <= set(game.seats), "the result must be of the game's seats")
    for loser in set(game.seats) - winners:
        require(all(ranks[seat] <= ranks[loser] for seat in winners), f"seat {loser} ranks above a winner")


def check_moves(game: Game, seat: int, rng: Random) -> None:
    """Listed moves are accepted, in every way of sending them, and others are refused with no change."""
    before, listed = save(game), game.moves(seat)
    require(len(set(listed)) == len(listed), f"seat {seat} is offered a move twice")
    playing = game.in_play and seat not in game.out
    fair = [move for move in listed if not game.is_foul(seat, move)]
    judged = [move for move in game.candidates(seat) if game.why_not(seat, move) is None] if playing else []
    if unasked := [move for move in judged if move not in listed and seat not in game.waiting_for()]:
        raise Violation(f"play does not wait for seat {seat}, so `why_not` must refuse its `{unasked[0]}`")
    in_step = listed == judged and game.legal_moves(seat) == fair
    require(in_step, f"seat {seat}'s `moves` or `legal_moves` differ from what `why_not` allows")
    _check_ranges(game, seat, rng)
    ranges = [move for move in listed if isinstance(move, MoveRange)]

    def is_listed(move: Move) -> bool:
        return move in listed or as_listed(move, ranges) is not None

    choices = list(some_choices(listed, rng))
    for move in choices:
        require(game.read_move(str(move)) == move, f"the text of `{move}` reads as another move")
        require(from_action(to_action(move), cards_by_number(type(game))) == move, f"`{move}` changes as an action")
    for move in rng.sample(choices, min(len(choices), 4)):
        trial = clone(game)
        play_listed(trial, seat, move._replace(cards=move.cards[::-1]))
        check_cards(trial)
    for move in probes(game, seat, rng):
        verdict = answer(game, seat, move)
        if isinstance(verdict, Refusal):
            require(not is_listed(move), f"`{move}` is listed but refused")
            check_refusal(type(game), verdict)
        else:
            require(is_listed(verdict), f"`{move}` is accepted but not listed")
    require(save(game) == before, "judging or listing moves changed the game")


def _check_ranges(game: Game, seat: int, rng: Random) -> None:
    """A range is judged by its first choice. Small ones are checked too, since other options may make them large."""
    twin = clone(game)
    vars(twin)["most_listed"] = 1

    def standing(move: Move) -> object:
        allowed = game.why_not(seat, move) is None
        return allowed and (game.is_optional(seat, move), game.is_foul(seat, move), game.route(seat, move))

    for entry in twin.candidates(seat) if game.moves(seat) or seat in game.waiting_for() else ():
        for move in [*entry.sample(rng), entry.pick(rng)] if isinstance(entry, MoveRange) else ():
            alike = standing(move) == standing(entry)
            require(
                alike, f"`{entry}` and `{move}` are in one range, so the rules must allow and route both or neither"
            )


def answer(game: Game, seat: int, move: Move) -> Move | Refusal:
    try:
        return game.judge(seat, move)
    except Refusal as refusal:
        return refusal


def play_listed(game: Game, seat: int, move: Move) -> None:
    verdict = answer(game, seat, move)
    if isinstance(verdict, Refusal):
        raise Violation(f"`{move}` is listed, by itself or in a range, but refused")
    game.perform(seat, verdict)


def probes(game: Game, seat: int, rng: Random) -> Iterable[Move]:
    """Mostly illegal moves to try: each form, and some seats' real moves, with their parts changed at random."""
    pack = sorted(game.pack())
    near = [card for zone in game.zones if zone.seat == seat for card in zone] or pack
    real = [move for other in {seat, *game.waiting_for()[:2]} for move in some_choices(game.moves(other), rng)]
    models = [*map(game.read_move, game.forms), *rng.sample(real, min(len(real), 6))]
    words = sorted({"x-9", *(word for move in models for word in move.words), *(zone.name for zone in game.zones)})
    for model in models:
        yield model
        if model != Move(model.verb):
            yield Move(
                model.verb,
                tuple(rng.choice(rng.choice((near, pack))) for _ in model.cards),
                model.suit and rng.choice(SUITS),
                None if model.number is None else rng.randint(-1, 9),
                tuple(rng.choice((word, rng.choice(words))) for word in model.words),
            )


def check_events(before: Game, after: Game, seat: int | None) -> None:
    earlier = Scene(before)
    earlier.seen_from(seat)
    require(earlier.follow(after).seen_from(seat) == Scene(after).seen_from(seat), "a view kept a piece that is stale")
    mirror, now = Mirror(view_of(before, seat).zones), view_of(after, seat)
    try:
        mirror.follow(now.events)
    except (ValueError, IndexError) as error:
        raise Violation(f"viewer {seat} can't follow the events: {error!r}") from None
    wrong = [name for name, slots in Mirror(now.zones).slots.items() if slots != mirror.slots[name]]
    require(not wrong, f"for viewer {seat}, the old zones plus the events do not give the new {wrong}")
