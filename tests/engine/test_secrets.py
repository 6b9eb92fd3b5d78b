"""A secret that is not a card is kept from views, events, move texts, refusals and bots."""

from random import Random

import pytest

from cardtable.bots import Level, choose
from cardtable.cli.play import board
from cardtable.cli.play.text import Names
from cardtable.engine import SUITS, Knowledge, Move, Suit, only, reasons
from cardtable.engine.mistakes import RuleError
from cardtable.engine.schema import describe
from cardtable.engine.snapshot import clone, load, save
from cardtable.simulation.tournament import Simulation
from cardtable.tables.log import Entry, read_entries
from cardtable.testing import Example, Violation, check_game
from cardtable.testing.checks import play_listed
from cardtable.testing.texts import view_with_texts
from cardtable.texts import Wording
from cardtable.v1.views_pb2 import Secret
from tests.support.sealed_bids import CHIPS, SealedBids


def after(*moves):
    return Example(SealedBids, seats=3, stock="AS").play(*moves)


def test_a_bid_is_in_its_own_seats_view_and_the_others_see_only_that_it_was_made():
    table = after("1: bid 17")
    assert list(table.view(1).secrets) == [Secret(name="bid", seat=1, number=17)]
    assert table.view(1).events[0].move_made.text == "bid 17"
    for viewer in (0, 2, None):
        view = table.view(viewer)
        assert list(view.secrets) == [Secret(name="bid", seat=1)]
        assert (view.events[0].move_made.text, table.facts(viewer)) == ("bid", ["sealed"])
        assert view == after("1: bid 3").view(viewer)


def test_the_log_keeps_the_whole_move_and_who_may_read_it():
    events = after("1: bid 17").game.events
    (entry,) = read_entries(1, [Entry(2, b"", events).encode()])
    assert (entry.events, entry.move.text) == (events, "bid 17")


def test_revealed_bids_are_told_as_facts_though_the_next_round_has_cleared_them():
    view = after("1: bid 0", "0: bid 5", "2: bid 9").view(None)
    facts = [event.fact_declared for event in view.events if event.fact_declared.name == "bid"]
    assert [(fact.seat, fact.number) for fact in facts] == [(0, 5), (1, 0), (2, 9)]
    assert (list(view.secrets), view.round, list(view.last_round.points)) == ([], 2, [0, 0, 5])


def test_a_secret_may_be_revealed_to_one_seat_until_it_is_sealed_anew():
    table = after("1: bid 17")
    bid = table.game.bids[1]
    assert bid.reveal(only(2)) == 17
    assert [table.view(viewer).secrets[0].number for viewer in (0, 1, 2, None)] == [0, 17, 17, 0]
    assert ["bid" in table.facts(viewer) for viewer in (0, 2, None)] == [False, True, False]
    bid.seal(4, among=[4, 8])
    assert [table.view(viewer).secrets[0].number for viewer in (1, 2)] == [4, 0]


@pytest.mark.parametrize(
    ("value", "among", "shown"),
    [
        (0, range(10**9, -1, -5), {"number": 0}),
        ("rock", ["rock", "paper"], {"word": "rock"}),
        (Suit.HEARTS, SUITS, {"suit": "SUIT_HEARTS"}),
    ],
)
def test_a_number_a_word_or_a_suit_is_stored_shown_and_imagined(value, among, shown):
    table = after()
    game = table.game
    game.bids[0].seal(value, among)
    for copy in (load(SealedBids, 3, game.options, save(game)), clone(game)):
        assert (copy.bids[0].value, type(copy.bids[0].value), copy.bids[1].value) == (value, type(value), None)
    assert list(table.view(0).secrets) == [Secret(name="bid", seat=0, **shown)]
    imagined = {Knowledge.of(game, 1).imagine(Random(seed)).bids[0].value for seed in range(20)}
    assert len(imagined) > 1 and all(type(each) is type(value) and each in among for each in imagined)


def test_a_bot_knows_its_own_bid_and_plays_the_same_whatever_another_bid():
    low, high = (after("2: bid 7", f"1: bid {bid}").game for bid in (1, 29))
    assert Knowledge.of(low, 0) == Knowledge.of(high, 0)
    assert Knowledge.of(low, 1) != Knowledge.of(high, 1)
    assert {Knowledge.of(low, 2).imagine(Random(seed)).bids[2].value for seed in range(9)} == {7}
    assert len({choose(Knowledge.of(game, 0), Level.STRONG, Random(1)) for game in (low, high)}) == 1


def test_every_level_plays_it():
    simulation = Simulation(SealedBids, 3, SealedBids.resolve_options(3), ["easy", "normal", "strong"], "")
    simulation.count(simulation.play(simulation.games))
    assert simulation.moves == 6


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda bid: bid.seal(31, range(31)), "a value that is not in `among`"),
        (lambda bid: bid.seal(None, range(2**31)), "a value that is not in `among`"),
        (lambda bid: bid.seal(2**31, range(2**32)), "is too large"),
        (lambda bid: bid.seal(1.5, [1.5]), "must be a range, or a list of ints, of words or of suits"),
        (lambda bid: bid.seal(1, []), "must be a range"),
        (lambda bid: bid.reveal(), "bid-0 is not sealed"),
    ],
)
def test_a_mistake_is_named(use, message):
    with pytest.raises(RuleError, match=message):
        use(after().game.bids[0])


def test_the_terminal_shows_ones_own_bid_and_that_another_is_sealed():
    view = view_with_texts(after("1: bid 17", "0: bid 5").game, 1)
    view.MergeFrom(type(view)(seat=1, seats=[{"display_name": name, "state": "SEAT_STATE_TAKEN"} for name in "ABC"]))
    names = Names(view, describe(SealedBids), Wording("en"))
    shown = "\n".join(row.plain for row in board.draw(names, 60))
    assert "bid: ?" in shown and "bid: 17" in shown and "5" not in shown
    assert [event.sentence for event in view.events] == ["Player 0: bid.", "Player 0 keeps a secret: bid."]


def test_the_game_passes_the_suite():
    assert check_game(SealedBids) > 0


class ShowsTheBidsInItsDetails(SealedBids):
    def details(self):
        return {"bids": [bid.value for bid in self.bids]}


class ShowsWhoLeads(SealedBids):
    def details(self):
        return {"leader": max(self.seats, key=lambda seat: self.bids[seat].value or 0)}


class KeepsABidInAVariable(SealedBids):
    last_bid: int = 0

    def apply(self, seat, move):
        self.last_bid = move.number
        super().apply(seat, move)


class TakesTheBidOffTheScore(SealedBids):
    def apply(self, seat, move):
        self.scores[seat] -= move.number
        super().apply(seat, move)


class NamesTheBidInARefusal(SealedBids):
    def why_not(self, seat, move):
        if seat not in self.asked():
            return reasons.WRONG_MOMENT(move=move, expected=[bid.value for bid in self.bids])
        return None


class RefusesATie(SealedBids):
    def why_not(self, seat, move):
        if move.number and any(bid.value == move.number for bid in self.bids):
            return reasons.MOVE_NOT_OFFERED(move=move)
        return super().why_not(seat, move)


class ConfirmsAGuess(SealedBids):
    def why_not(self, seat, move):
        guessed = seat not in self.asked() and move.number > 9 and move.number == self.bids[seat - 1].value
        return reasons.TOO_LATE() if guessed else super().why_not(seat, move)


class OffersOnlyHigherBids(SealedBids):
    def candidates(self, seat):
        return self.any_number(Move("bid"), range(max(bid.value or 0 for bid in self.bids), CHIPS + 1))


class NarrowsWhatItCouldBe(SealedBids):
    def apply(self, seat, move):
        self.bids[seat].seal(move.number, among=range(move.number + 1))
        if not self.asked():
            self.settle([bid.reveal() for bid in self.bids])


class HasTheSecretForAVerb(SealedBids):
    forms = ("high", "low")

    def candidates(self, seat):
        return list(map(Move, self.forms))

    def apply(self, seat, move):
        self.bids[seat].seal(move.verb, among=self.forms)
        if not self.asked():
            self.finish()


LEAKS = {
    ShowsTheBidsInItsDetails: r"\['details'\] .* leak cards or secrets",
    ShowsWhoLeads: r"\['details'\] .* leak cards or secrets",
    KeepsABidInAVariable: r"a variable after `bid \d+` leaks cards or secrets to a bot",
    TakesTheBidOffTheScore: r"standings after `bid \d+` leak cards or secrets",
    NamesTheBidInARefusal: "the answer to seat .* depends on cards or secrets",
    RefusesATie: "the answer to seat .* depends on cards or secrets",
    ConfirmsAGuess: "the answer to seat .* depends on cards or secrets",
    OffersOnlyHigherBids: r"\['legal_moves'\] .* leak cards or secrets",
    NarrowsWhatItCouldBe: r"`among` after `bid \d+` tells a bot",
    HasTheSecretForAVerb: "everyone is told a move's verb",
}


@pytest.mark.parametrize("rules", LEAKS)
def test_the_suite_catches_a_twin_that(rules):
    with pytest.raises(Violation, match=LEAKS[rules]):
        check_game(rules)


def test_the_suite_catches_a_refused_choice_of_a_listed_range():
    game = Example(RefusesATie, seats=2).game
    game.play(0, Move("bid", number=10))
    with pytest.raises(Violation, match="is listed, by itself or in a range, but refused"):
        play_listed(game, 1, Move("bid", number=10))
