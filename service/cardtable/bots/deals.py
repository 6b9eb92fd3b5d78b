"""Imagined deals for a search, each about as often as it explains what the other seats did."""

from itertools import groupby
from random import Random
from typing import Any, cast

from cardtable.bots.hindsight import FIRST_SLOT, Decision, decisions
from cardtable.engine import Card, Game
from cardtable.engine.game import cards_by_number
from cardtable.engine.knowledge import UNKNOWN, Knowledge, deal_unseen
from cardtable.engine.mistakes import RuleError
from cardtable.engine.policy import Policy
from cardtable.engine.recall import Past

FIRST_SWEEPS = 8
"""Rounds of exchanges before the first deal is used. One more comes between any two deals."""


class LikelyDeals:
    """A Metropolis chain. It exchanges unknown cards between two zones, and asks the policy how likely the others'
    moves are then. An exchange that makes them less likely is kept only with that ratio as its chance.
    """

    def __init__(self, policy: Policy[Any], knowledge: Knowledge, past: Past, rng: Random) -> None:
        self._policy, self._knowledge, self._rng = policy, knowledge, rng
        self._decisions = decisions(knowledge, past, rng)
        if not self._decisions:
            return
        places = [name for name, zone in knowledge.zones.items() for _ in range(zone.cards.count(UNKNOWN))]
        self._slots = range(FIRST_SLOT, FIRST_SLOT + len(places))
        self._zone_of = dict(zip(self._slots, places, strict=True))
        self._slots_of = {name: list(slots) for name, slots in groupby(self._slots, self._zone_of.__getitem__)}
        self._ruled_out = {name: int.from_bytes(knowledge.zones[name].ruled_out) for name in self._slots_of}
        self._seen_in: dict[int, list[int]] = {slot: [] for slot in self._slots}
        for number, decision in enumerate(self._decisions):
            for slot in decision.slots:
                self._seen_in[slot].append(number)
        self._telling = [name for name, slots in self._slots_of.items() if any(map(self._seen_in.get, slots))]
        self._free = [s for s in self._slots if not self._seen_in[s] and not self._ruled_out[self._zone_of[s]]]

        card = cards_by_number(knowledge.rules)
        dealt = deal_unseen(list(knowledge.unseen), [self._ruled_out[name] for name in places], rng)
        self._lookup = cast(list[Card], [card.get(number) for number in (*range(FIRST_SLOT), *dealt)])
        self._judged: dict[tuple[Decision, bytes], float] = {}
        self._chances = [self._chance(decision) for decision in self._decisions]
        for _ in range(FIRST_SWEEPS - 1):
            self._sweep()

    def next(self) -> Game:
        if not self._decisions:
            return self._knowledge.imagine(self._rng)
        self._sweep()
        self._shuffle(self._free)
        return self._knowledge.with_unseen(self._lookup[FIRST_SLOT:], self._rng)

    def _sweep(self) -> None:
        for name in self._telling:
            self._try_exchange(name, self._zone_of[self._rng.choice(self._slots)])

    def _try_exchange(self, one: str, other: str) -> None:
        """Deal some cards of two zones anew, of those that may lie in either."""
        rng, lookup, barred = self._rng, self._lookup, self._ruled_out[one] | self._ruled_out[other]
        pools = [
            [s for s in self._slots_of[name] if not barred >> lookup[s] & 1] for name in dict.fromkeys((one, other))
        ]
        size = rng.randint(1, len(pools[0]) + 1)
        slots = [slot for pool in pools for slot in rng.sample(pool, min(size, len(pool)))]
        before = self._shuffle(slots)
        moved = (slot for slot, card in zip(slots, before, strict=True) if lookup[slot] != card)
        if not self._accept(sorted({number for slot in moved for number in self._seen_in[slot]})):
            for slot, card in zip(slots, before, strict=True):
                lookup[slot] = card

    def _shuffle(self, slots: list[int]) -> list[Card]:
        """Returns the cards as they lay."""
        before = [self._lookup[slot] for slot in slots]
        for slot, card in zip(slots, self._rng.sample(before, len(before)), strict=True):
            self._lookup[slot] = card
        return before

    def _accept(self, changed: list[int]) -> bool:
        """No chance is above 1, so most bad exchanges are known before all their decisions have been judged."""
        needed, chances = self._rng.random(), []
        for number in changed:
            needed *= self._chances[number]
        for number in changed:
            chances.append(chance := self._chance(self._decisions[number]))
            if (needed := needed / chance) > 1:
                return False
        for number, chance in zip(changed, chances, strict=True):
            self._chances[number] = chance
        return True

    def _chance(self, decision: Decision) -> float:
        key = decision, bytes(map(self._lookup.__getitem__, decision.slots))
        if (chance := self._judged.get(key)) is None:
            game = decision.position(self._lookup)
            chance = self._judged[key] = self._policy.likelihood(game, decision.seat, decision.move, self._rng)
            if not 0 < chance <= 1:
                raise RuleError(f"the bot's `likelihood` gave {chance}, which is not above 0 and up to 1")
        return chance
