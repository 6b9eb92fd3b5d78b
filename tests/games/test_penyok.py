"""Penyok, rule by rule."""

from random import Random

import pytest

from cardtable.engine import EndReason, Refusal
from cardtable.engine.cards import PACK_OF_36
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.moves import parse_cards
from cardtable.games.penyok.rules import Penyok
from cardtable.games.registry import find_game
from cardtable.testing import Example

LOW_TO_HIGH = "6789JQKTA"


def table(*hands, stock="6H", **options):
    """Hearts are trump, unless the stock says otherwise."""
    return Example(Penyok, *hands, stock=stock, **options)


def position(*hands, stumps=(), pile="", **options):
    """Late in a round, with hearts trump and the stock gone. The cards not named lie under `pile`."""
    example = table(seats=len(hands), **options)
    game = example.game
    for zone in game.zones[1:]:
        zone.move_all(game.stock)
    game.shuffle(game.stock)
    for zone, cards in [*zip(game.hands, hands, strict=True), *zip(game.stumps, stumps, strict=False)]:
        game.stock.move_each(parse_cards(cards), zone)
    on_top = parse_cards(pile)
    game.stock.move_each([*(card for card in game.stock if card not in on_top), *on_top], game.pile)
    game.events.clear()
    return example


def details(example):
    return example.view(None).details.penyok


def counts(example):
    return {zone.id: zone.count for zone in example.view(None).zones}


def cards_told(example, viewer):
    events = example.view(viewer).events
    return {card for e in events for part in (e.cards_moved, e.cards_shown, e.fact_declared) for card in part.cards}


@pytest.mark.parametrize("name", ["Пенёк", "пенек", "Пень"])
def test_it_answers_to_its_russian_names(name):
    assert find_game(name) is Penyok


def test_each_seat_gets_a_stump_of_two_and_a_hand_of_four_and_the_dealers_left_starts():
    example = table(seats=2, stock="")
    assert counts(example) == {"stock": 24, "pile": 0, "hand-0": 4, "hand-1": 4, "stump-0": 2, "stump-1": 2}
    assert example.moves(0) == {f"play {card}" for card in example.hand(0).split()}


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_nobody_sees_a_stump_not_even_its_owner(viewer):
    example = table(seats=2)
    assert example.sees(viewer, "stump-0") == ""
    assert not cards_told(example, viewer) & set(example.game.stumps[0])
    assert Knowledge.of(example.game, viewer).zones["stump-0"].cards == bytes(2)


@pytest.mark.parametrize("viewer", [0, None])
def test_the_trump_card_lies_face_up_under_the_stock(viewer):
    example = table(seats=3, stock="QD")
    stock = example.view(viewer).zones[0]
    assert (stock.count, list(stock.cards), stock.positions) == (18, parse_cards("QD"), [0])
    assert (details(example).trump, details(example).trump_card) == (2, *parse_cards("QD"))


def test_the_trump_card_is_drawn_last_in_everyones_sight():
    spare = " ".join(card.name for card in PACK_OF_36 if card.name not in ("6C", "6H", "7H"))
    example = table("6C", " ".join(spare.split()[4:]), stock="6H 7H").play("play 6C")
    assert (example.hand(0), counts(example)["stock"]) == ("6H 7H", 0)
    assert cards_told(example, None) == set(parse_cards("6C 6H"))
    assert details(example).trump_card == parse_cards("6H")[0]


def test_practice_hands_must_leave_the_stumps_and_a_trump_card():
    with pytest.raises(Refusal, match="practice hands"):
        table("6C", " ".join(card.name for card in PACK_OF_36[5:]), stock="")


def test_the_worked_example_of_the_source():
    example = position("9C 7C", "KC 6S 8C", "7D 8D", pile="JD QD KD").play("play 9C", "play KC", "play 6S")
    assert (example.moves(2), details(example).penalty) == ({"take"}, 6)
    example.play("take")
    assert set(example.hand(2).split()) == {"7D", "8D", "6S", "KC", "9C", "KD", "QD", "JD"}
    assert example.moves(2) == {f"play {card}" for card in example.hand(2).split()}


def test_a_short_pile_is_taken_whole():
    example = table("9C 7C 8C 6C", "KC 6S JC QC", "7D 8D 9D JD").play("play 9C", "play KC", "play 6S", "take")
    assert (example.hand(2), counts(example)["pile"]) == ("9C KC 7D 8D 9D JD 6S", 0)


def test_the_nine_of_clubs_falls_to_a_higher_club_or_any_trump():
    example = table("9C", "8C TC AC 7H AS").play("play 9C")
    assert example.moves() == {"play TC", "play AC", "play 7H"}
    assert example.refused("play AS") == example.refused("play 8C") == "CARD_DOES_NOT_BEAT"


def test_the_king_of_trumps_falls_only_to_the_ten_and_the_ace_of_trumps():
    assert table("KH", "QH TH AH AS").play("play KH").moves() == {"play TH", "play AH"}


@pytest.mark.parametrize("place", range(12))
def test_the_ten_ranks_between_king_and_ace_and_a_full_deck_adds_the_lowest(place):
    ranks = "2345" + LOW_TO_HIGH
    led = f"{ranks[place]}C"
    example = table(led, " ".join(f"{rank}C" for rank in ranks if rank != ranks[place]), full_deck=True)
    assert example.play(f"play {led}").moves() == {f"play {rank}C" for rank in ranks[place + 1 :]}


def test_whoever_beats_lays_any_card_and_only_then_draws_up_to_four():
    example = table("9C 7D 8D 9D", "KC 6S 7S 8S", stock="6H AD AS AC").play("play 9C")
    assert example.hand(0) == "7D 8D 9D AD"
    assert example.play("play KC").moves(1) == {"play 6S", "play 7S", "play 8S"}
    assert example.refused("take") == "NOTHING_TO_BEAT"
    assert example.play("play 6S").hand(1) == "AC 7S 8S AS"
    assert (example.waiting, details(example).to_beat, counts(example)["pile"]) == ([0], *parse_cards("6S"), 3)


@pytest.mark.parametrize(("left", "drawn"), [(5, 0), (4, 0), (3, 1), (2, 2), (1, 3), (0, 4)])
def test_a_seat_draws_what_it_lacks_and_leaves_its_stump_alone(left, drawn):
    example = table(" ".join(f"{rank}C" for rank in LOW_TO_HIGH[: left + 1]), "AS").play("play 6C")
    assert (counts(example)["hand-0"], counts(example)["stump-0"]) == (left + drawn, 2)


def test_a_practice_hand_that_runs_out_on_beating_draws_at_once():
    assert len(table("6C", "7C").play("play 6C", "play 7C").moves(1)) == 4


def test_a_seat_that_can_beat_may_take_only_with_take_at_will():
    assert table("9C", "KC").play("play 9C").refused("take") == "MUST_BEAT_NOT_TAKE"
    assert table("9C", "KC", take_at_will=True).play("play 9C").moves() == {"play KC", "take"}


@pytest.mark.parametrize(("at_will", "imagined"), [(False, False), (True, True)])
def test_a_forced_take_tells_bots_that_the_hand_has_no_trump(at_will, imagined):
    game = table("9C", "7D 8D 9D JD", take_at_will=at_will).play("play 9C", "take").game
    knowledge, rng = Knowledge.of(game, 0), Random(0)
    assert any(knowledge.imagine(rng).hands[1].holds(game.trump_card.suit) for _ in range(20)) == imagined


@pytest.mark.parametrize(
    ("rank", "worth"), list(zip("23456789TJQKA", [2, 3, 4, 5, 6, 7, 8, 9, 10, 2, 3, 4, 11], strict=True))
)
def test_the_top_card_says_how_many_to_take(rank, worth):
    example = position(f"{rank}C 6S", "7D", full_deck=True).play(f"play {rank}C", "take")
    assert counts(example)["hand-1"] == 1 + worth


def test_each_penalty_can_be_set_on_its_own():
    example = position("TC 6S", "7D", pile="AS", penalties={"ten": 2}).play("play TC", "take")
    assert (example.hand(1), example.game.options.penalties.nine) == ("TC 7D AS", 9)


def test_a_penalty_can_come_from_the_bottom():
    example = position("JC 6S", "7D", take_from="bottom")
    bottom = example.game.pile.cards[:2]
    example.play("play JC", "take")
    assert set(example.game.hands[1]) == {*bottom, *parse_cards("7D")}
    assert example.sees(None, "pile") == "JC"


def test_the_stump_is_picked_up_even_between_beating_and_laying_and_only_its_owner_sees_it():
    example = position("9C 7D", "KC", stumps=["", "6S AS"]).play("play 9C", "play KC")
    assert example.moves(1) == {"play 6S", "play AS"}
    assert cards_told(example, 0) == cards_told(example, None) == set(parse_cards("KC"))


def test_an_empty_hand_is_no_win_while_there_is_a_stump():
    example = position("9C", "KC", stumps=["6S AS"]).play("play 9C")
    assert (example.hand(0), details(example).finished) == ("6S AS", [])


def blind(stump, hand="9C 7D"):
    return position(hand, "", stumps=["7S", stump], pile="8S", blind_stump=True)


def test_a_blind_stump_is_played_by_position_and_its_seat_may_not_take():
    example = blind("6S KC").play("play 9C")
    assert (example.moves(), details(example).blind) == ({"play 0", "play 1"}, True)
    assert {example.refused(move) for move in ("take", "play KC", "play AC")} == {"MUST_PLAY_FROM_STUMP"}
    assert example.refused("play 2") == example.refused("play -1") == "NO_SUCH_POSITION"
    assert example.view(1) == blind("AH TD").play("play 9C").view(1)


def test_a_blind_card_that_beats_is_followed_by_a_blind_lay():
    example = blind("6S KC").play("play 9C", "play 1")
    assert (example.sees(None, "pile"), example.moves(1)) == ("KC", {"play 0"})
    assert example.play("play 0").game.outcome.winners == (1,)


def test_a_blind_card_that_fails_is_shown_and_kept_with_the_penalty_and_the_stump_closes():
    example = blind("6S KC", "JC 7D").play("play JC", "play 0")
    assert example.facts() == ["fails-to-beat"]
    assert cards_told(example, None) >= set(parse_cards("6S"))
    assert not cards_told(example, 1) & set(parse_cards("KC"))
    assert example.moves(1) == {"play 6S", "play JC", "play 8S"}
    assert example.refused("play 0") == "STUMP_IS_CLOSED"


def test_nobody_plays_by_position_without_the_option():
    assert table(seats=2).refused("play 0") == "OPTION_IS_OFF"


def test_after_a_seat_goes_out_by_laying_the_next_must_beat():
    assert position("9C", "KC 6S", "7D").play("play 9C").moves(1) == {"play KC"}


def test_after_a_seat_goes_out_by_beating_the_next_lays_freely():
    assert position("9C 6S", "KC", "7D 8D").play("play 9C", "play KC").moves(2) == {"play 7D", "play 8D"}


def test_the_first_out_wins_and_play_goes_on_until_the_pen_is_left():
    example = position("9C 6S", "KC", "7D 8D").play("play 9C", "play KC", "play 7D", "take", "play 6S")
    assert (example.waiting, details(example).finished) == ([2], [1])
    example = position("9C 6S", "KC", "7D").play("play 9C", "play KC", "play 7D")
    assert example.game.outcome[:3] == (EndReason.COMPLETED, (3, 1, 2), (1,))
    assert (details(example).last_ending.pen, example.facts()) == (0, ["went-out", "pen"])


def test_stop_at_first_out_ranks_the_rest_by_fewest_cards_stump_included():
    example = position("9C", "KC", "7D 8D", stumps=["", "6S 7S"], stop_at_first_out=True).play("play 9C")
    assert example.game.outcome.ranks == (1, 3, 2)


def test_the_loser_deals_next_and_a_client_can_still_show_how_the_round_ended():
    example = position("9C", "KC 6S 7S", "7D", rounds=2, stop_at_first_out=True).play("play 9C")
    view, ending = example.view(None), details(example).last_ending
    assert (view.round, view.dealer, example.waiting, view.last_round.points) == (2, 1, [2], [1, 0, 0])
    assert (ending.places, ending.cards_left, [ending.top_card]) == ([1, 3, 2], [0, 3, 1], parse_cards("9C"))


def test_the_most_round_wins_take_the_match():
    game, rng = table(seats=3, rounds=3, max_turns=60).game, Random(0)
    while game.in_play:
        game.play(game.turn, rng.choice(game.moves(game.turn)))
    assert game.round == 3
    assert list(game.outcome.winners) == [seat for seat in game.seats if game.scores[seat] == max(game.scores)]


def test_seats_that_pass_a_card_back_and_forth_are_stopped_after_1000_turns():
    game = table("AH 6C 7C 8C", "6D 7D 8D 9D JD QD").game
    game.play(0, "play AH")
    while game.in_play:
        game.play(game.turn, "take")
        game.play(game.turn, "play AH")
    assert (game.turns, game.outcome.reason, game.outcome.ranks) == (1000, EndReason.LIMIT_REACHED, (1, 2))


@pytest.mark.parametrize(
    ("seats", "options", "hand", "stump", "stock"),
    [(5, {}, 4, 2, 6), (6, {}, 3, 2, 6), (6, {"stump_size": 1}, 4, 1, 6), (6, {"full_deck": True}, 4, 2, 16)],
)
def test_six_seats_play_with_a_smaller_hand_a_smaller_stump_or_a_full_deck(seats, options, hand, stump, stock):
    dealt = counts(table(seats=seats, **options))
    assert (dealt["hand-0"], dealt["stump-0"], dealt["stock"]) == (hand, stump, stock)


def test_six_usual_hands_would_leave_no_trump_card():
    with pytest.raises(Refusal, match=r"6 players: cards in a hand \(4\), cards in a stump \(2\) and 52 cards \(off\)"):
        table(seats=6, hand_size=4)


def test_a_hand_is_at_least_one_card_to_beat_with_and_one_to_lay():
    with pytest.raises(Refusal, match="“cards in a hand” can't be 1"):
        table(seats=2, hand_size=1)
