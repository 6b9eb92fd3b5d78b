"""Whether a game's methods give the kinds of value that the engine takes. If not, it would fail far from the cause."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from cardtable.engine import Card, EndReason, Game, Move, Refusal, Suit, Zone
from cardtable.engine.audience import SPECTATORS
from cardtable.engine.declaration import laid_out_names
from cardtable.engine.events import Event, FactDeclared, MoveMade, Shown
from cardtable.engine.game import checked_refusal, forms_of, variables
from cardtable.engine.moves import NUMBERS
from cardtable.engine.schema import details_message
from cardtable.engine.tricks import PLAYS, TrickGame
from cardtable.testing.checks import check_cards
from cardtable.testing.violation import Violation, require

_read_event = msgspec.msgpack.Decoder(Event).decode


def check_answers(game: Game) -> None:
    """For a game as the deal or a move has left it, with its events."""
    _check_attributes(game)
    check_cards(game)
    _check_events(game)
    _check_standing(game)
    details = game.details()
    require(details is None or isinstance(details, Mapping), "`details` must return a dict")
    try:
        details_message(game)
    except (TypeError, ValueError) as error:
        raise Violation(f"`details` has a value that can't be sent: {error}") from error
    if not game.in_play:
        return
    asked = game.asked()
    require(isinstance(asked, Iterable), f"`asked` must return a list of seats, not {asked!r}")
    require(all(seat in game.seats for seat in asked), f"play waits for {list(asked)}, but there is no such seat")
    for seat in asked:
        candidates = game.candidates(seat)
        require(isinstance(candidates, Iterable), f"`candidates` must return moves, not {candidates!r}")
        moves = list(candidates)
        for move in moves:
            _check_candidate(game, seat, move)
        if isinstance(game, TrickGame):
            _check_duties(game, seat, moves)


def _check_attributes(game: Game) -> None:
    """A game that is loaded has only its variables and what `lay_out` makes."""
    rules = type(game)
    laid_out = rules(len(game.seats), game.options, game.began_under)
    require(len(game.zones) == len(laid_out.zones), "a zone was made outside `lay_out`")
    require(len(game.all_secrets) == len(laid_out.all_secrets), "a secret was made outside `lay_out`")
    for name in laid_out_names(laid_out) - laid_out_names(game):
        raise Violation(f"`lay_out` keeps zones or secrets in `{name}`, so give the variable another name")
    for name in vars(game).keys() - variables(rules).keys():
        kept = hasattr(laid_out, name)
        require(kept, f"`{name}` does not survive being stored; annotate it in the class, with its true type")


def _check_duties(game: TrickGame, seat: int, candidates: list[Move]) -> None:
    """The candidates leave out the cards that break a duty, so their refusals are asked for here."""
    plays = [PLAYS[card] for card in game.hands[seat]]
    for play in plays if any(play in candidates for play in plays) else ():
        if refusal := game.why_not(seat, play):
            checked_refusal(type(game), refusal)


def _check_events(game: Game) -> None:
    audiences = {f"`seen_by` of the zone {zone.id}": zone.audience for zone in game.zones}
    audiences |= {f"`seen_by` of the secret {secret.id}": secret.usual_audience for secret in game.all_secrets}
    audiences |= {f"`to` in `show` on {event.zone}": event.seen_by for event in game.events if type(event) is Shown}
    for fact in (event for event in game.events if type(event) is FactDeclared):
        audiences[f"`to` of the fact {fact.name}"] = fact.told_to
        try:
            _read_event(msgspec.msgpack.encode(fact, enc_hook=int))
        except (msgspec.ValidationError, TypeError):
            raise Violation(f"`declare` takes text for a name or word, and ints for the rest, not {fact}") from None
    for made in (event for event in game.events if type(event) is MoveMade and event.sealed):
        verb = made.text.partition(" ")[0]
        is_secret = any(secret.value == verb for secret in game.all_secrets)
        require(not is_secret, f"everyone is told a move's verb, so make the secret a word of the move: `pick {verb}`")
    for place, audience in audiences.items():
        well_formed = type(audience) is int and audience % 2 == 0 and audience != SPECTATORS
        require(well_formed, f"{place} is {audience!r}, which is no audience: write EVERYONE or only(seat)")


def _check_standing(game: Game) -> None:
    whole = all(isinstance(score, int) and int(score) in NUMBERS for score in game.scores)
    one_each = len(game.scores) == len(game.seats)
    require(whole and one_each, f"`scores` needs a 32-bit int for each seat, not {game.scores}")
    require(len(game.standings()) == len(game.seats), "`standings` must return a key for each seat")
    require(all(isinstance(game.team_of(seat), int | None) for seat in game.seats), "`team_of` must return an int")
    if outcome := game.outcome:
        require(outcome.reason in list(EndReason), f"`finish` takes an EndReason, not {outcome.reason!r}")
        require(set(outcome.winners) <= set(game.seats), f"the winners {outcome.winners} are not all seats")


def _check_candidate(game: Game, seat: int, move: Move) -> None:
    require(isinstance(move, Move), f"`candidates` gave {move!r}, which is not a Move")
    typed = _is_tuple_of(move.cards, Card) and _is_tuple_of(move.words, str) and isinstance(move.suit, Suit)
    example = 'Move("verb", (card,), suit=suit, number=2, words=("word",))'
    require(typed and isinstance(move.number, int | None), f"{move!r} has a part of the wrong type. Write {example}")
    try:
        refusal = game.why_not(seat, move)
    except Refusal as raised:
        raise Violation(f"`why_not` must return {raised.reason}, not raise it") from raised
    if refusal is not None:
        checked_refusal(type(game), refusal)
        return
    plain = "its verb and words must be lower-case, without spaces or underscores, and no word a card, suit or number"
    require(game.read_move(str(move)) == move, f"the text of `{move}` reads as another move: {plain}")
    require(move.form in forms_of(type(game)), f"`forms` needs an example with the same verb and parts as `{move}`")
    require(isinstance(game.complete(seat, move), Move), "`complete` must return a Move")
    route = game.route(seat, move)
    well_formed = isinstance(route, Sequence) and [isinstance(end, Zone | None) for end in route] == [True, True]
    require(well_formed, f"`route` must return two zones, or None for either, but for `{move}` it gave {route!r}")


def _is_tuple_of(value: object, kind: type) -> bool:
    return isinstance(value, tuple) and all(isinstance(item, kind) for item in value)
