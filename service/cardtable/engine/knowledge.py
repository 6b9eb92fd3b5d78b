"""What one seat knows, as a value with no seed and nothing hidden from it, and the deals that agree with that."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Self

from msgspec.structs import replace

from cardtable.engine.audience import EVERYONE, FACE_UP, SPECTATORS, Audience, viewer
from cardtable.engine.game import Game
from cardtable.engine.options import Options
from cardtable.engine.secrets import SecretState
from cardtable.engine.snapshot import ZoneState, assemble, bits_as_bytes, save_variables, sealed_secrets, with_secrets
from cardtable.engine.zones import Zone

UNKNOWN = 0


@dataclass(frozen=True)
class Knowledge:
    """All that a bot is given. It can be compared, and sent to another process."""

    rules: type[Game]
    options: Options
    seats: int
    seat: int | None
    variables: bytes
    zones: dict[str, ZoneState]
    """With `UNKNOWN` for each card that the seat neither sees nor remembers."""
    unseen: bytes
    """The cards that lie in those places, sorted: the pack less the cards that the seat knows."""
    secrets: dict[str, SecretState]
    """Those that are sealed, with no value where the seat does not see it."""

    @classmethod
    def of(cls, game: Game, seat: int | None) -> Self:
        me = viewer(seat)
        zones = {zone.id: _as_known(zone, me) for zone in game.zones}
        unseen = [c for zone in game.zones for c, known in zip(zone.cards, zone.known, strict=True) if not known & me]
        secrets = {
            name: state if state.audience & me else replace(state, value=None)
            for name, state in sealed_secrets(game).items()
        }
        variables = save_variables(game)
        return cls(type(game), game.options, len(game.seats), seat, variables, zones, bytes(sorted(unseen)), secrets)

    def imagine(self, rng: Random) -> Game:
        """A game that this seat could not tell from the real one, with shuffles of its own to come."""
        places = [int.from_bytes(z.ruled_out) for z in self.zones.values() for _ in range(z.cards.count(UNKNOWN))]
        return self.with_unseen(deal_unseen(list(self.unseen), places, rng), rng)

    def with_unseen(self, cards: Iterable[int], rng: Random) -> Game:
        """An imagined game that has these cards in the unknown places, zone by zone."""
        dealt = iter(cards)
        zones = (
            (name, ZoneState(bytes([c or next(dealt) for c in z.cards]), z.known, z.audience, z.played_by, z.ruled_out))
            for name, z in self.zones.items()
        )
        secrets = {
            name: replace(state, value=rng.choice(state.among)) if state.value is None else state
            for name, state in self.secrets.items()
        }
        game = assemble(self.rules, self.seats, self.options, rng.randbytes(32), self.variables, zones)
        return with_secrets(game, secrets)


def deal_unseen(cards: list[int], ruled_out: list[int], rng: Random) -> list[int]:
    """A random card for each place, never one that is ruled out there. Every such deal can come up."""
    rng.shuffle(cards)
    picky = [place for place, excluded in enumerate(ruled_out) if excluded]
    if not picky:
        return cards
    holder: dict[int, int] = {}  # index of a card -> its place

    def seat(place: int, tried: set[int]) -> bool:
        """Give this place a free card, or one whose holder can be given another."""
        allowed = [index for index, card in enumerate(cards) if not ruled_out[place] >> card & 1]
        for index in sorted(allowed, key=holder.__contains__):
            if index not in tried:
                tried.add(index)
                if index not in holder or seat(holder[index], tried):
                    holder[index] = place
                    return True
        return False

    rng.shuffle(picky)
    if not all(seat(place, set()) for place in picky):
        raise ValueError("The game has ruled out a card where it lies.")
    chosen = {place: cards[index] for index, place in holder.items()}
    rest = [card for index, card in enumerate(cards) if index not in holder]
    rng.shuffle(rest)
    return [chosen.get(place) or rest.pop() for place in range(len(ruled_out))]


def _as_known(zone: Zone, me: Audience) -> ZoneState:
    """A zone as one viewer knows it. What others privately remember is left out: it tells which card went where."""
    slots = [
        (int(card), FACE_UP if known == FACE_UP else EVERYONE if known & SPECTATORS else zone.audience | me)
        if known & me
        else (UNKNOWN, zone.audience)
        for card, known in zip(zone.cards, zone.known, strict=True)
    ]
    if zone.fan and not zone.audience & me:
        slots.sort(reverse=True)
    played_by = None if zone.played_by is None else zone.played_by[:]
    cards, masks = bytes([card for card, _ in slots]), [known for _, known in slots]
    return ZoneState(cards, masks, zone.audience, played_by, bits_as_bytes(zone.ruled_out))
