"""The arithmetic of ratings, with no store."""

from random import Random

from cardtable.players.model import MEETING_HALF_LIFE_MS, OPPONENTS_KEPT, Profile
from cardtable.players.ratings import PROVISIONAL_GAMES, Entrant, Rating, rate

LUCK = 200
NEW = Rating()


def changes(entrants, meetings=()):
    return [rate(entrants, seat, LUCK, meetings).shown - each.rating.shown for seat, each in enumerate(entrants)]


def test_a_new_rating_is_provisional_for_twenty_games():
    rating, flags = NEW, []
    for _ in range(PROVISIONAL_GAMES):
        rating = rate([Entrant(rating, 0, 1), Entrant(NEW, 1, 2)], 0, LUCK)
        flags.append(rating.provisional)
    assert flags == [True] * 19 + [False]
    assert NEW.shown == 1000


def test_a_win_never_lowers_the_number_and_leaving_never_raises_it():
    rng = Random(1)
    for _ in range(300):
        entrants = []
        for seat in range(rng.randint(2, 6)):
            rating, rank, left = (
                Rating(rng.uniform(500, 2500), rng.uniform(20, 200)),
                rng.randint(1, 3),
                rng.random() < 0.2,
            )
            entrants.append(Entrant(rating, seat, rank, won=rank == 1 and not left, left=left))
        for entrant, change in zip(entrants, changes(entrants), strict=True):
            assert change >= 0 or not entrant.won
            assert change <= 0 or not entrant.left


def test_partners_win_and_lose_together():
    north, east, south, west = changes([Entrant(NEW, seat % 2, 1 + 2 * (seat % 2)) for seat in range(4)])
    assert north == south > 0 > east == west


def test_a_leaver_loses_whatever_the_cards_say_and_their_partner_is_spared():
    entrants = [Entrant(NEW, 0, 1, left=True), Entrant(NEW, 1, 3), Entrant(NEW, 0, 1), Entrant(NEW, 1, 3)]
    leaver, east, _, west = changes(entrants)
    assert leaver < 0 < east == west
    assert rate(entrants, 2, LUCK) == NEW


def test_a_full_table_moves_a_rating_no_more_than_three_duels():
    duel, full = (changes([Entrant(NEW, seat, seat + 1) for seat in range(seats)])[0] for seats in (2, 42))
    assert duel < full < 3 * duel


def test_meeting_again_counts_for_less_but_leaving_costs_the_same():
    won = [Entrant(NEW, 0, 1), Entrant(NEW, 1, 2)]
    gains = [changes(won, [meetings])[0] for meetings in (0, 1, 5, 40)]
    assert gains[0] > gains[1] > gains[2] > gains[3] == 0
    left = [Entrant(NEW, 0, 1, left=True), Entrant(NEW, 1, 2)]
    assert changes(left, [40])[0] == changes(left)[0] < 0


def test_meetings_fade_and_are_bounded():
    profile = Profile([b"own"], 0)
    assert [profile.meet([b"bob"], 0) for _ in range(4)] == [[0], [1], [2], [3]]
    assert profile.meet([b"bob", b"cat"], MEETING_HALF_LIFE_MS) == [2, 0]
    profile.meet([bytes([n]) for n in range(100)], MEETING_HALF_LIFE_MS)
    assert len(profile.meetings) == OPPONENTS_KEPT
