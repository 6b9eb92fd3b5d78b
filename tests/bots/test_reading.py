"""`strong` reads the others' moves, and learns from them only what its seat saw."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from cardtable.bots import Level
from cardtable.bots.deals import LikelyDeals
from cardtable.bots.hindsight import FIRST_SLOT, decisions
from cardtable.bots.policies import policy_of
from cardtable.bots.search import reads_the_past
from cardtable.engine import SUITS, Knowledge, Rank, Refusal, Suit
from cardtable.engine.game import cards_by_number
from cardtable.engine.recall import Memory
from cardtable.engine.snapshot import clone
from cardtable.games.chinees_poepen import ChineesPoepen
from cardtable.games.manillen import Manillen
from cardtable.games.penyok import Penyok
from cardtable.games.pesten import Pesten
from cardtable.games.presidenten import Presidenten
from cardtable.games.registry import BUILT_IN, find_game
from cardtable.games.slabberjan import Slabberjan
from cardtable.games.toepen import Toepen
from cardtable.simulation.players import play
from cardtable.testing import Example
from cardtable.testing.secrecy import other_world
from tests.support.bots import Remembering, new_game

READERS = [rules for rules in map(find_game, BUILT_IN) if reads_the_past(rules)]
every_game = pytest.mark.parametrize("rules", READERS, ids=lambda rules: rules.id)


def seen_from(seat, game, moves):
    """The seat's knowledge and past after these moves."""
    memory = Memory()
    memory.note(Knowledge.of(game, seat), ())
    for move in moves:
        game.events.clear()
        game.play(game.waiting_for()[0], move)
        memory.note(Knowledge.of(game, seat), game.events)
    return (knowledge := Knowledge.of(game, seat)), memory.leading_to(knowledge)


def shares(table, moves, test):
    """How often the next seat's imagined deals pass a test: without the past, and with it."""
    rules, later = type(table.game), clone(table.game)
    for move in moves:
        later.play(later.waiting_for()[0], move)
    knowledge, past = seen_from(later.waiting_for()[0], clone(table.game), moves)
    chains = (LikelyDeals(policy_of(rules), knowledge, recalled, Random(1)) for recalled in ((), past))
    return [sum(bool(test(chain.next())) for _ in range(600)) / 600 for chain in chains]


def count(hand, suit=None, rank=None):
    return sum(card.suit is suit or card.rank is rank for card in hand)


TELLING_MOVES = {
    "a trump is long": (Example(Manillen), ["trump hearts"], lambda game: count(game.hands[3], Suit.HEARTS) >= 3),
    "a high bid has a long suit": (
        Example(ChineesPoepen, "AH AS KH QH KS", "2C 3D 4D 5H 6S", "4C 5D 7S 8S 9S"),
        ["bid 4"],
        lambda game: max(count(game.hands[0], suit) for suit in SUITS) >= 3,
    ),
    "a toep has tens": (
        Example(Toepen, "TH TS 9H 9S", "JH JS QD JC"),
        ["toep"],
        lambda game: count(game.hands[0], rank=Rank.TEN) >= 2,
    ),
    "a draw lacks the suit": (
        Example(Pesten, "3C 4C 6D", "KD 9D 3S", stock="5H 9S"),
        ["draw", "pass"],
        lambda game: count(game.hands[0], Suit.HEARTS) == 0,
    ),
    "a lead is the lowest card": (
        Example(Presidenten, "6H KS AS", "9C TC JC", "7D 8D 9D"),
        ["play 6H"],
        lambda game: all(card.rank > Rank.SIX for card in game.hands[0]),
    ),
    "a card that is laid is the weakest": (
        Example(Penyok, "9H QS TS AS", "QH AH 6S KD", stock="9S"),
        ["play 9H"],
        lambda game: not any(card.rank < Rank.NINE and card.suit is not Suit.SPADES for card in game.hands[0]),
    ),
    "a piece that is kept is high": (
        Example(Slabberjan, "PIECE-9", "PIECE-3"),
        ["pass"],
        lambda game: game.order.index(game.hands[0].top) > 7,
    ),
}


@pytest.mark.parametrize("name", TELLING_MOVES)
def test_imagined_deals_explain_that(name):
    without, with_the_past = shares(*TELLING_MOVES[name])
    assert with_the_past > without + 0.1
    assert with_the_past < 1  # people bluff


@every_game
def test_the_past_is_the_same_when_unseen_cards_were_exchanged(rules):
    compared = 0
    for seed in range(12):
        game = new_game(rules, str(seed))
        moves = [move for _, move in islice(play(clone(game), [Remembering(Level.EASY)] * len(game.seats), ""), 4)]
        twin = other_world(game, 1, Random(seed), most=4)
        try:
            real, other = seen_from(1, game, moves), seen_from(1, twin, moves)
        except Refusal:  # a card that was played has been exchanged
            continue
        if real[0] == other[0] and [each.before for each in real[1]] == [each.before for each in other[1]]:
            assert real[1] == other[1]
            compared += bool(real[1]) and [zone.cards for zone in game.zones] != [zone.cards for zone in twin.zones]
    assert compared


@pytest.mark.sampled(3)
@every_game
def test_each_earlier_position_has_the_whole_pack_and_all_that_the_seat_knew_then(rules):
    checked, card = 0, cards_by_number(rules)
    for preset in ("", *rules.presets):
        game, bot = rules.set_up(4, rules.resolve_options(4, {}, preset)), Remembering()
        game.start(b"key")
        for _ in islice(play(game, [bot] * 4, ""), 2, 60, 7):
            knowledge = Knowledge.of(game, 0)
            past, lookup = bot.past(knowledge), [card.get(n) for n in (*range(FIRST_SLOT), *knowledge.unseen)]
            for decision in decisions(knowledge, past, Random(0)):
                position = decision.position(lookup)
                assert Counter(c for zone in position.zones for c in zone) == Counter(game.pack())
                assert any(agrees(position, each.before) for each in past if each.mover == decision.seat)
                checked += 1
    assert checked > 5


def agrees(position, knowledge):
    pairs = [(zone.cards, knowledge.zones[zone.id].cards) for zone in position.zones]
    return all(len(cards) == len(known) and Counter(filter(None, known)) <= Counter(cards) for cards, known in pairs)


def test_a_swap_that_the_seat_did_not_see_is_taken_back():
    knowledge, past = seen_from(3, Example(Slabberjan, "SMOEL", "PIECE-9", "PIECE-1", "PIECE-2").game, ["swap", "pass"])
    swapping, passing = decisions(knowledge, past, Random(0))
    assert set(swapping.slots) < set(passing.slots) and len(passing.slots) == 2
    lookup = [cards_by_number(Slabberjan).get(n) for n in (*range(FIRST_SLOT), *knowledge.unseen)]
    assert swapping.position(lookup).hands[0].cards == passing.position(lookup).hands[1].cards


def test_a_past_that_led_elsewhere_is_not_used():
    game, bot = new_game(Manillen), Remembering()
    list(islice(play(game, [bot] * 4, ""), 3))
    assert len(bot.past(Knowledge.of(game, 0))) == 3
    assert not bot.past(Knowledge.of(new_game(Manillen, "other"), 0))


def test_the_chain_gives_deals_as_often_as_weighing_random_ones_does():
    table, moves, test = TELLING_MOVES["a high bid has a long suit"]
    knowledge, past = seen_from(1, clone(table.game), moves)
    policy, rng, (bid,) = policy_of(ChineesPoepen), Random(1), decisions(knowledge, past, Random(0))
    weights, cards = Counter(), cards_by_number(ChineesPoepen)
    for _ in range(2000):
        lookup = [cards.get(n) for n in (*range(FIRST_SLOT), *rng.sample(knowledge.unseen, len(knowledge.unseen)))]
        position = bid.position(lookup)
        weights[test(position)] += policy.likelihood(position, bid.seat, bid.move, rng)
    chain = LikelyDeals(policy, knowledge, past, rng)
    share = sum(test(chain.next()) for _ in range(2000)) / 2000
    assert share == pytest.approx(weights[True] / weights.total(), abs=0.06)
