"""Bots can't cheat, and their imagination agrees with what they saw."""

from collections import Counter, defaultdict
from random import Random

import pytest

from cardtable.bots import Budget, Level
from cardtable.bots.deals import LikelyDeals
from cardtable.bots.policies import policy_of
from cardtable.engine.audience import viewer
from cardtable.engine.knowledge import Knowledge
from cardtable.games.registry import BUILT_IN, find_game
from cardtable.simulation.players import Bot, play
from cardtable.testing.secrecy import other_world
from tests.support.bots import Remembering, new_game, positions

every_game = pytest.mark.parametrize("rules", [*map(find_game, BUILT_IN)], ids=BUILT_IN)


def layout(game):
    return tuple(tuple(sorted(zone.cards) if zone.fan else zone.cards) for zone in game.zones)


@pytest.mark.sampled(12)
@every_game
@pytest.mark.parametrize("level", Level)
def test_a_choice_is_the_same_when_unseen_cards_are_exchanged(rules, level):
    bot, exchanged = Bot(level, Budget(playouts=50)), 0
    for number, game in enumerate(positions(new_game(rules), 6)):
        seat = game.waiting_for()[0]
        twin = other_world(game, seat, Random(number))
        twin.key = b"other shuffles to come"
        exchanged += layout(twin) != layout(game)
        assert bot.choose(game, seat, Random(number)) == bot.choose(twin, seat, Random(number))
    assert exchanged


@every_game
def test_a_heuristic_does_not_peek_at_the_deal_that_it_plays_in(rules):
    for number, game in enumerate(positions(new_game(rules), 60)):
        seat, policy = game.waiting_for()[0], policy_of(rules)
        twin = other_world(game, seat, Random(number))
        assert policy.choose(game, seat, Random(number)) == policy.choose(twin, seat, Random(number))


@every_game
def test_nothing_that_a_bot_knows_excludes_the_true_deal(rules):
    for game in positions(new_game(rules), 40, Level.EASY):
        for seat in game.seats:
            knowledge, hidden = Knowledge.of(game, seat), Counter()
            for zone in game.zones:
                state = knowledge.zones[zone.id]
                assert len(state.cards) == len(zone)
                assert zone.fan or all(known in (0, card) for known, card in zip(state.cards, zone, strict=True))
                unknown = Counter(zone.cards) - Counter(state.cards)
                assert unknown.total() == state.cards.count(0)
                assert not any(int.from_bytes(state.ruled_out) >> card & 1 for card in unknown)
                hidden += unknown
            assert hidden == Counter(knowledge.unseen)


@pytest.mark.parametrize("name", ["manillen", "penyok", "zwartepieten", "presidenten", "patience"])
def test_the_true_deal_does_come_up_once_few_cards_are_unseen(name):
    rules, rng = find_game(name), Random(1)
    late = (
        (game, seat)
        for seed in range(40)
        for game in positions(new_game(rules, str(seed)), 200, within=200)
        for seat in game.seats
        if 3 <= len(Knowledge.of(game, seat).unseen) <= 4
    )
    game, seat = next(late)
    knowledge = Knowledge.of(game, seat)
    assert any(layout(knowledge.imagine(rng)) == layout(game) for _ in range(1000))


@pytest.mark.parametrize("name", ["toepen", "manillen", "chinees-poepen"])
def test_no_imagined_deal_gives_a_seat_a_suit_that_it_failed_to_follow(name):
    rules, rng, checked = find_game(name), Random(1), 0
    game, lacks, led, this_round = new_game(rules), defaultdict(set), None, 1
    bot = Remembering(Level.EASY)
    for (mover, move), _ in zip(play(game, [bot] * 4, "voids"), range(120), strict=False):
        if led and move.cards and move.card.suit is not led:
            lacks[mover].add(led)
        if game.round != this_round:
            lacks, this_round = defaultdict(set), game.round
        led, seat = game.suit_led, game.turn
        if lacks:
            knowledge = Knowledge.of(game, seat)
            imagined = LikelyDeals(policy_of(rules), knowledge, bot.past(knowledge), rng).next()
            assert not any(imagined.hands[other].holds(suit) for other, suits in lacks.items() for suit in suits)
            checked += 1
    assert checked > 20


def test_the_cards_that_a_bot_passed_stay_where_it_saw_them_go():
    game = new_game(find_game("presidenten"))
    seat, gift = next((seat, move) for seat, move in play(game, [Bot(Level.NORMAL)] * 4, "") if move.verb == "give")
    taker = next(hand for hand in game.hands if gift.card in hand)
    assert not taker.audience & viewer(seat)
    for number in range(20):
        imagined = Knowledge.of(game, seat).imagine(Random(number))
        assert set(gift.cards) <= set(imagined.hands[taker.seat])
