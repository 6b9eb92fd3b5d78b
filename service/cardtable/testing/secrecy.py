"""The two secrecy tests: a viewer can't tell the real game from one in which what it does not know differs."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import zip_longest
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from cardtable.engine import Card, Game, Move, Refusal, Zone
from cardtable.engine.audience import viewer
from cardtable.engine.game import cards_by_number
from cardtable.engine.knowledge import Knowledge, deal_unseen
from cardtable.engine.ranges import as_listed, random_choice
from cardtable.engine.snapshot import clone
from cardtable.testing.checks import answer, play_listed, probes, view_of
from cardtable.testing.texts import view_with_texts
from cardtable.testing.violation import Violation, require
from cardtable.v1.events_pb2 import Event
from cardtable.views.scene import Scene


def other_world(game: Game, seat: int | None, rng: Random, *, most: int | None = None) -> Game:
    """A copy in which the cards and secrets that this viewer does not know have changed.

    With `most`, no more than so many of the cards have, and only some of the secrets.
    """
    twin, me = clone(game), viewer(seat)
    places = [(zone, n) for zone in twin.zones for n, known in enumerate(zone.known) if not known & me]
    if most is not None and most < len(places):
        places = rng.sample(places, most)
    dealt = deal_unseen([zone.cards[n] for zone, n in places], [zone.ruled_out for zone, _ in places], rng)
    for (zone, n), card in zip(places, dealt, strict=True):
        zone.cards[n] = cards_by_number(type(game))[card]
    for secret in twin.all_secrets:
        if secret.state and not secret.state.audience & me and (most is None or rng.random() < 0.5):
            secret.state = replace(secret.state, value=rng.choice(secret.state.among))
    return twin


def check_snapshot(game: Game, seat: int | None, rng: Random) -> None:
    twin = other_world(game, seat, rng)
    _require_alike(game, twin, seat, "now")
    if seat is not None:
        imagined = Knowledge.of(game, seat).imagine(rng)
        require(Scene(imagined).seen_from(seat) == Scene(game).seen_from(seat), f"seat {seat} imagines another view")
        for move in (*probes(game, seat, rng), *_guesses(game)):
            same = _verdict(game, seat, move) == _verdict(twin, seat, move)
            require(same, f"the answer to seat {seat}'s `{move}` depends on {_hidden(game)} that it can't see")


def check_step(game: Game, seat: int | None, mover: int, move: Move, rng: Random) -> bool:
    """Returns whether a world was found to compare with: one where the move shows the same cards and facts."""
    real = clone(game)
    real.play(mover, move)
    seen = view_of(real, seat).events
    choice_is_hidden = len(seen[0].move_made.text) < len(str(move))
    compared = False
    for most in (None, 12, 4):  # with fewer cards exchanged, the move is likelier to show the same ones
        twin = other_world(game, seat, rng, most=most)
        same_kind = [other for other in twin.moves(mover) if other.form == move.form]
        twins_move = random_choice(same_kind, rng) if choice_is_hidden and same_kind else move
        if not as_listed(twins_move, same_kind):
            continue
        play_listed(twin, mover, twins_move)
        compared |= _compare_if_told_the_same(real, twin, seat, f"`{move}`")
    if real.round > game.round:
        _check_shuffle(game, lambda world: world.play(mover, move), seat, rng)
    return compared


def check_deal(undealt: Game, key: bytes, seat: int | None, rng: Random) -> bool:
    """What `check_step` does for a move, for the first deal."""
    return _check_shuffle(undealt, lambda world: world.start(key), seat, rng)


def _check_shuffle(game: Game, deal: Callable[[Game], object], seat: int | None, rng: Random) -> bool:
    """Compares a deal with one from another shuffle, in which only cards that the viewer won't see are exchanged."""
    real = clone(game)
    deal(real)
    me, copies = viewer(seat), Counter(real.pack())
    known = {card for zone in real.zones for card, mask in zip(zone.cards, zone.known, strict=True) if mask & me}
    unknown = sorted(copies.keys() - known)
    compared = False
    for most in (len(unknown), 12, 4):
        chosen = sorted(rng.sample(unknown, min(most, len(unknown))), key=copies.__getitem__)
        # Sorted by copies, since a card may be exchanged only for one that the pack holds equally often.
        exchanged = sorted(rng.sample(chosen, len(chosen)), key=copies.__getitem__)
        twin = _dealt_with(dict(zip(chosen, exchanged, strict=True)), game, deal)
        compared |= _compare_if_told_the_same(real, twin, seat, "the deal")
    return compared


def _dealt_with(exchanges: dict[Card, Card], game: Game, deal: Callable[[Game], object]) -> Game:
    twin, pack_size = clone(game), len(list(game.pack()))

    def shuffle(zone: Zone) -> None:
        type(twin).shuffle(twin, zone)
        if len(zone) == pack_size:
            zone.cards = [exchanges.get(card, card) for card in zone.cards]

    with patch.object(twin, "shuffle", shuffle):
        deal(twin)
    return twin


def _compare_if_told_the_same(real: Game, twin: Game, seat: int | None, step: str) -> bool:
    seen, also_seen = view_of(real, seat).events, view_of(twin, seat).events
    if [told for e in seen if (told := _told(e))] != [told for e in also_seen if (told := _told(e))]:
        return False
    for event, other in zip_longest(seen, also_seen):
        if event != other:
            kind = (event or other).ListFields()[-1][0].name
            leak = f"viewer {seat}'s events for {step} depend on {_hidden(real)} that it can't see"
            raise Violation(f"{leak}; the first to differ is `{kind}`")
    _require_alike(real, twin, seat, f"after {step}")
    return True


def _told(event: Event) -> object:
    """The cards or the fact that an event shows."""
    if event.HasField("fact_declared"):
        return event.fact_declared
    return list(event.cards_moved.cards) or list(event.cards_shown.cards)


def _require_alike(game: Game, twin: Game, seat: int | None, when: str) -> None:
    one, other = view_with_texts(game, seat), view_with_texts(twin, seat)
    del one.events[:], other.events[:]  # the callers compare those, and a sentence is made from them alone
    if one != other:
        parts = [f.name for f in one.DESCRIPTOR.fields if getattr(one, f.name) != getattr(other, f.name)]
        require(False, f"viewer {seat}'s {parts} {when} leak {_hidden(game)} that it can't see")
    public = [(each.question(), each.outcome, each.in_play and list(each.standings())) for each in (game, twin)]
    hidden, known, also_known = _hidden(game), Knowledge.of(game, seat), Knowledge.of(twin, seat)
    require(public[0] == public[1], f"the prompt or the standings {when} leak {hidden} that viewer {seat} can't see")
    require(known.secrets == also_known.secrets, f"`among` {when} tells a bot in seat {seat} more than it could know")
    require(known == also_known, f"a variable {when} leaks {hidden} to a bot in seat {seat}; all variables are public")


def _hidden(game: Game) -> str:
    return "cards or secrets" if game.all_secrets else "cards"


def _guesses(game: Game) -> Iterator[Move]:
    """Moves that happen to name a secret number, which random probes would seldom do."""
    numbers = [secret.value for secret in game.all_secrets if type(secret.value) is int]
    for form in map(game.read_move, game.forms if numbers else ()):
        if form.number is not None:
            yield from (form._replace(number=number) for number in numbers)


def _verdict(game: Game, seat: int, move: Move) -> object:
    verdict = answer(game, seat, move)
    return verdict.to_error() if isinstance(verdict, Refusal) else verdict
