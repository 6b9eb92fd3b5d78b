from thirty_one import ThirtyOne

from cardtable.testing import check_game


def test_it_keeps_every_promise():
    check_game(ThirtyOne)
