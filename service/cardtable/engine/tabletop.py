"""What every game has and can do: seats, zones, secrets, shuffling and dealing, facts, scores and a result."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, IntEnum
from typing import Any, NamedTuple

from cardtable.engine.audience import EVERYONE, NOBODY, Audience, viewer
from cardtable.engine.cards import Card, Suit
from cardtable.engine.events import Event, FactDeclared, RoundScored, TrickWon
from cardtable.engine.mistakes import RuleError
from cardtable.engine.reasons import CARDS_NOT_IN_PACK, UNPLAYABLE_DEAL
from cardtable.engine.secrets import Secret
from cardtable.engine.shuffle import shuffled
from cardtable.engine.telling import Fact
from cardtable.engine.zones import Layout, Zone


class _Owner(Enum):
    OWNER = 0


OWNER = _Owner.OWNER
"""As `seen_by`: each zone's own seat."""


class EndReason(IntEnum):
    COMPLETED = 1
    STALEMATE = 2
    LIMIT_REACHED = 3
    RESIGNED = 4
    FORFEIT = 5
    ENDED_BY_HOST = 6
    RULES_FAILED = 7
    ABANDONED = 8


class Outcome(NamedTuple):
    reason: EndReason
    ranks: tuple[int, ...]
    """Each seat's rank, from 1."""
    winners: tuple[int, ...]
    notes: tuple[str, ...] = ()


def ranks_of(keys: Sequence[Any]) -> list[int]:
    """The lowest key ranks first. Equal keys share a rank, and the next ones are skipped: 1, 2, 2, 4."""
    return [1 + sum(other < key for other in keys) for key in keys]


class Arrangement(NamedTuple):
    """A practice table's first deal: hands by seat, and then the next cards off the pack."""

    hands: Sequence[Sequence[Card]] = ()
    stock: Sequence[Card] = ()


class Tabletop:
    """The part of `Game` that rule modules call."""

    # CPython finds methods more slowly on an object whose dict nears 30 names. Slots stay out of that count.
    __slots__ = ("__dict__", "all_secrets", "arrangement", "events", "key", "seats", "shares_deal", "zones")

    round: int = 0
    dealer: int = 0
    turn: int = 0
    scores: list[int]
    out: list[int]
    """Seats that are out of the game, in the order in which they went. Turns and deals pass them by."""
    last_round: RoundScored | None = None
    outcome: Outcome | None = None
    shuffles: int = 0

    def __init__(self, seats: int) -> None:
        self.seats = range(seats)
        self.zones: list[Zone] = []
        self.all_secrets: list[Secret] = []
        self.events: list[Event] = []
        self.key = b""
        self.shares_deal = False
        """Other tables have this key, and must get the same cards in each round however they played the others."""
        self.arrangement: Arrangement | None = None

    # Zones

    def zone(
        self,
        name: str,
        seen_by: Audience = NOBODY,
        layout: Layout = Layout.STACK,
        *,
        seat: int | None = None,
        shows_top: int = 0,
        trick: bool = False,
    ) -> Zone:
        """Lay out a zone. The pack starts in the first one.

        `shows_top` is for a squared-up pile of cards that everyone saw go by. A `trick` notes who played each card.
        """
        if type(seen_by) is not int:
            raise _no_audience(f"the zone {name}", seen_by)
        zone = Zone(self.events, name, seat, layout, seen_by, shows_top, trick)
        self.zones.append(zone)
        return zone

    def zone_per_seat(self, name: str, seen_by: Audience | _Owner = OWNER, layout: Layout = Layout.FAN) -> list[Zone]:
        return [
            self.zone(name, viewer(seat) if seen_by is OWNER else seen_by, layout, seat=seat) for seat in self.seats
        ]

    # Secrets that are not cards

    def secret(self, name: str, seen_by: Audience = NOBODY, *, seat: int | None = None) -> Secret:
        """Lay out a place for a secret number, word or suit."""
        if type(seen_by) is not int:
            raise _no_audience(f"the secret {name}", seen_by)
        self.all_secrets.append(Secret(self.events, name, seat, seen_by))
        return self.all_secrets[-1]

    def secret_per_seat(self, name: str, seen_by: Audience | _Owner = OWNER) -> list[Secret]:
        return [self.secret(name, viewer(seat) if seen_by is OWNER else seen_by, seat=seat) for seat in self.seats]

    # Seats

    def clockwise_from(self, seat: int) -> list[int]:
        """The seats that are still in, beginning with this one if it is."""
        out = set(self.out)
        return [other for other in (*self.seats[seat:], *self.seats[:seat]) if other not in out]

    def left_of(self, seat: int) -> int:
        """The next seat that is still in."""
        for _ in self.seats:
            seat = (seat + 1) % len(self.seats)
            if seat not in self.out:
                break
        return seat

    # Shuffling and dealing

    def shuffle(self, zone: Zone) -> None:
        """Shuffle from the table's seed. The result does not depend on how the cards lay."""
        zone.reorder(shuffled(sorted(zone.cards), self.key, self.shuffles))
        self.shuffles += 1

    def shuffle_pack(self) -> None:
        """Gather every card in the first zone, give each zone back its usual audience, and shuffle."""
        pack = self.zones[0]
        for zone in self.zones[1:]:
            zone.move_all(pack)
            zone.audience = zone.usual_audience
        self.shuffle(pack)
        if self.arrangement:
            self._bring_to_top(self.arrangement.stock)

    def deal_hands(self, hands: Sequence[Zone], size: int | None = None) -> None:
        """Deal a packet from the first zone to each seat that is in, from the dealer's left.

        With no size, all cards are shared out, and the first seats get the odd ones. A practice table's first deal
        gives the arranged hands instead, whatever their size.
        """
        pack, order = self.zones[0], self.clockwise_from(self.left_of(self.dealer))
        if self.shares_deal:
            order = self._shared_order(size)
        arranged = self.arrangement or Arrangement()
        given = dict(enumerate(arranged.hands))
        others = [seat for seat in order if seat not in given]
        each, odd = divmod(len(pack) - sum(map(len, given.values())) - len(arranged.stock), len(others) or 1)
        sizes = {seat: each + (place < odd) if size is None else size for place, seat in enumerate(others)}
        if self.arrangement:
            self._arrange(order, given, sizes)
        for seat in order:
            pack.deal(len(given[seat]) if seat in given else sizes[seat], hands[seat])

    def _shared_order(self, size: int | None) -> list[int]:
        """Who deals and who is out follow from play, so neither may decide which seat gets which packet.

        Round 1 begins at seat 0, and each round one further. The packet of a seat that is out goes under the pack.
        """
        pack, first = self.zones[0].cards, (self.round - 1) % len(self.seats)
        order = [*self.seats[first:], *self.seats[:first]]
        if size and size * len(order) <= len(pack):
            packets = {seat: [pack.pop() for _ in range(size)] for seat in order}
            pack[:0] = [card for seat in order if seat in self.out for card in packets[seat]]
            pack += reversed([card for seat in order if seat not in self.out for card in packets[seat]])
        return [seat for seat in order if seat not in self.out]

    def _arrange(self, order: list[int], given: dict[int, Sequence[Card]], sizes: dict[int, int]) -> None:
        stock = self.arrangement.stock if self.arrangement else ()
        self.arrangement = None
        named = [*(card for hand in given.values() for card in hand), *stock]
        self._bring_to_top(named)
        spare = self.zones[0].cards[: len(self.zones[0]) - len(named)]
        if sum(sizes.values()) > len(spare) or 0 in sizes.values() or not all(given.values()):
            raise UNPLAYABLE_DEAL()
        hands = [given.get(seat) or [spare.pop() for _ in range(sizes[seat])] for seat in order]
        self._bring_to_top([*(card for hand in hands for card in hand), *stock])

    def _bring_to_top(self, cards: Sequence[Card]) -> None:
        pack = self.zones[0].cards
        if missing := Counter(cards) - Counter(pack):
            raise CARDS_NOT_IN_PACK(cards=list(missing))
        for card in cards:
            pack.remove(card)
        pack.extend(reversed(cards))

    # Telling

    def declare(
        self,
        fact: Fact | str,
        seat: int | None = None,
        *,
        other_seat: int | None = None,
        suit: Suit | None = None,
        number: int | None = None,
        cards: Iterable[Card] = (),
        word: str = "",
        numbers: Mapping[str, int] | None = None,
        to: Audience = EVERYONE,
    ) -> None:
        """Tell an audience something that the rules announce or give away: a `Fact`, or the name of one."""
        name, suit_number = fact.name if isinstance(fact, Fact) else fact, None if suit is None else int(suit)
        parts = seat, other_seat, suit_number, number, bytes(cards), word, tuple((numbers or {}).items())
        self.events.append(FactDeclared(name, to, *parts))

    def declare_trick(self, winner: int, trick: Zone) -> None:
        """Say who took an open trick, before its cards are moved away."""
        self.events.append(TrickWon(winner, bytes(trick.cards), tuple(trick.played_by or ())))

    def score_round(self, points: Sequence[int], winners: Iterable[int] = ()) -> None:
        """Add each seat's points to its score, as a line of the score sheet."""
        whole = not isinstance(points, Mapping) and all(isinstance(gain, int) for gain in points)
        if not whole or len(points) != len(self.seats):
            raise RuleError("`score_round` takes a list with a whole number for each seat")
        self.scores = [score + gain for score, gain in zip(self.scores, points, strict=True)]
        self.last_round = RoundScored(self.round, tuple(points), tuple(self.scores), tuple(winners))
        self.events.append(self.last_round)

    def standings(self) -> Sequence[Any]:
        """For each seat a key that sorts the better seats first. It must use only what everyone knows."""
        raise NotImplementedError

    def finish(
        self,
        reason: EndReason = EndReason.COMPLETED,
        *,
        standings: Sequence[Any] | None = None,
        winners: Iterable[int] | None = None,
        notes: Iterable[str] = (),
    ) -> None:
        """End the game. Unless told otherwise, seats rank by `standings()`, ties share, and the first rank wins."""
        ranks = tuple(ranks_of(self.standings() if standings is None else standings))
        best = (seat for seat in self.seats if ranks[seat] == 1)
        self.outcome = Outcome(reason, ranks, tuple(best if winners is None else winners), tuple(notes))


def _no_audience(place: str, seen_by: object) -> RuleError:
    return RuleError(f"`seen_by` of {place} is {seen_by!r}: write NOBODY, EVERYONE or only(seat)")
