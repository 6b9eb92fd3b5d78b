"""A game's state as bytes, and copies of it.

Variables, zones and secrets are stored by name, so a later release may add any; a new variable needs a default.
"""

from collections.abc import Iterable
from copy import copy
from functools import cache, partial
from operator import attrgetter
from typing import Any, TypeVar

import msgspec

from cardtable.engine.game import Game, cards_by_number, variables
from cardtable.engine.options import Options
from cardtable.engine.secrets import SecretState

G = TypeVar("G", bound=Game)


class ZoneState(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    cards: bytes
    known: list[int]
    audience: int
    played_by: list[int] | None = None
    ruled_out: bytes = b""


class _Snapshot(msgspec.Struct, array_like=True, omit_defaults=True, gc=False):
    key: bytes
    variables: bytes
    zones: dict[str, ZoneState]
    secrets: dict[str, SecretState] = {}
    shares_deal: bool = False


_encode = msgspec.msgpack.Encoder(enc_hook=int).encode  # the only type that needs the hook is Card
_decode = msgspec.msgpack.Decoder(_Snapshot).decode


def save(game: Game) -> bytes:
    zones = {
        zone.id: ZoneState(bytes(zone.cards), zone.known, zone.audience, zone.played_by, bits_as_bytes(zone.ruled_out))
        for zone in game.zones
        if zone.cards or zone.audience != zone.usual_audience
    }
    return _encode(_Snapshot(game.key, save_variables(game), zones, sealed_secrets(game), game.shares_deal))


def load(rules: type[G], seats: int, options: Options, data: bytes) -> G:
    snapshot = _decode(data)
    game = assemble(rules, seats, options, snapshot.key, snapshot.variables, snapshot.zones.items())
    game.shares_deal = snapshot.shares_deal
    return with_secrets(game, snapshot.secrets)


def load_without_cards(rules: type[G], seats: int, options: Options, data: bytes) -> G:
    """Only those variables that these rules have, which need not be the rules that saved the game."""
    return _without_cards(rules, seats, options, b"", _decode(data).variables)


def clone(game: G) -> G:
    """An independent copy, with no events. It has the key, so it foresees every shuffle: never give one to a bot."""
    twin = _without_cards(type(game), len(game.seats), game.options, game.key, save_variables(game))
    for zone, original in zip(twin.zones, game.zones, strict=True):
        zone.cards, zone.known = original.cards[:], original.known[:]
        zone.audience, zone.ruled_out = original.audience, original.ruled_out
        if original.played_by:
            zone.played_by = original.played_by[:]
    twin.shares_deal = game.shares_deal
    return with_secrets(twin, sealed_secrets(game))


def assemble(
    rules: type[G], seats: int, options: Options, key: bytes, values: bytes, zones: Iterable[tuple[str, ZoneState]]
) -> G:
    game = _without_cards(rules, seats, options, key, values)
    by_id, card = {zone.id: zone for zone in game.zones}, cards_by_number(rules).__getitem__
    for zone_id, state in zones:
        zone = by_id[zone_id]
        zone.cards, zone.known, zone.audience = list(map(card, state.cards)), state.known[:], state.audience
        zone.played_by, zone.ruled_out = copy(state.played_by), int.from_bytes(state.ruled_out)
    return game


def sealed_secrets(game: Game) -> dict[str, SecretState]:
    return {secret.id: secret.state for secret in game.all_secrets if secret.state} if game.all_secrets else {}


def with_secrets(game: G, states: dict[str, SecretState]) -> G:
    if states:
        by_id = {secret.id: secret for secret in game.all_secrets}
        for secret_id, state in states.items():
            by_id[secret_id].state = state
    return game


def bits_as_bytes(bits: int) -> bytes:
    return bits.to_bytes((bits.bit_length() + 7) // 8) if bits else b""


def save_variables(game: Game) -> bytes:
    codec = _codec(type(game))
    try:
        values = codec.read(game)
    except AttributeError:  # before the first deal, variables without a default have no value
        values = [getattr(game, name, msgspec.UNSET) for name in codec.names]
    return _encode(codec.struct(*values))


def with_variables(data: bytes, **values: object) -> bytes:
    """A snapshot with these variables set, and all else as it was. It needs no rules."""
    snapshot = _decode(data)
    snapshot.variables = _encode(msgspec.msgpack.decode(snapshot.variables, type=dict[str, msgspec.Raw]) | values)
    return _encode(snapshot)


def _without_cards(rules: type[G], seats: int, options: Options, key: bytes, data: bytes) -> G:
    values = msgspec.structs.asdict(_codec(rules).decode(data))
    game = rules(seats, options, values["began_under"])
    game.key = key
    game.__dict__.update(values if values["round"] else {k: v for k, v in values.items() if v is not msgspec.UNSET})
    return game


class _VariableCodec:
    def __init__(self, rules: type[Game]) -> None:
        cards = cards_by_number(rules)
        self.names = tuple(variables(rules))
        self.read: Any = attrgetter(*self.names)
        fields = [
            (name, hint, msgspec.field(default_factory=partial(copy, getattr(rules, name, msgspec.UNSET))))
            for name, hint in variables(rules).items()
        ]
        self.struct = msgspec.defstruct("Variables", fields, gc=False)
        self.decode = msgspec.msgpack.Decoder(self.struct, dec_hook=lambda _, number: cards[number]).decode


_codec = cache(_VariableCodec)
