"""The conformance suite fails a game that lacks a text in a language that it claims, or whose texts leak a card."""

from dataclasses import dataclass

import pytest

from cardtable.engine import Badge, Text, option
from cardtable.games.chinees_poepen import ChineesPoepen
from cardtable.games.chinees_poepen.options import ChineesPoepenOptions
from cardtable.games.chinees_poepen.texts import ChineesPoepenNarrator
from cardtable.testing import Violation
from cardtable.testing.checks import view_of
from cardtable.testing.suite import Case, check_case
from cardtable.testing.texts import view_with_texts

CASE = Case(3, {"max_cards": 2}, 0)
TOP_OF_THE_STOCK = Text("{card}")


@dataclass(frozen=True)
class MoreOptions(ChineesPoepenOptions):
    side_bets: bool = option(False)


def variant(narrator=None, **body):
    own = {} if narrator is None else {"narrator": type("Narrator", (ChineesPoepenNarrator,), narrator)}
    named = {"id": "variant", "__doc__": ChineesPoepen.__doc__, "__module__": __name__}
    return type("Variant", (ChineesPoepen,), named | own | body)


def with_a_kitty(game):
    ChineesPoepen.lay_out(game)
    game.zone("kitty")


def with_a_rumour(game):
    ChineesPoepen.deal(game)
    game.declare("side-bet", 1, number=3)


def test_a_variant_that_adds_nothing_has_every_text():
    assert check_case(variant({}), CASE) > 0


@pytest.mark.parametrize(
    ("narrator", "body", "complaint"),
    [
        ({}, {"forms": (*ChineesPoepen.forms, "knock")}, "no text for the move `knock`"),
        ({}, {"lay_out": with_a_kitty}, "no text for `kitty`"),
        ({}, {"deal": with_a_rumour}, "no text for `side bet`"),
        ({}, {"__annotations__": {"options": MoreOptions}}, "no text for `side bets`"),
        ({"ending": lambda self, game: None}, {}, "no text for this ending: COMPLETED"),
        ({"zones": {"kitty": "kitty"}}, {"lay_out": with_a_kitty}, "'kitty' has no translation into nl"),
        ({"languages": ("en", "de")}, {}, "no translation into de"),
        ({"question": lambda self, game, seat: TOP_OF_THE_STOCK}, {}, "names 'card', which it is not given"),
        (
            {"badges": lambda self, game: [Badge(TOP_OF_THE_STOCK(card=game.stock.top))]},
            {},
            r"\['badges'\] .* leak cards",
        ),
        (
            {"question": lambda self, game, seat: TOP_OF_THE_STOCK(card=game.stock.top)},
            {},
            r"\['headline'\] .* leak cards",
        ),
    ],
    ids=["move", "zone", "fact", "option", "ending", "translation", "language", "value", "badge", "headline"],
)
def test_the_suite_names_what_is_missing_or_leaks(narrator, body, complaint):
    with pytest.raises(Violation, match=complaint):
        check_case(variant(narrator, **body), CASE)


def test_a_game_that_claims_no_language_passes_and_is_called_by_its_ids():
    rules = variant(lay_out=with_a_kitty, deal=with_a_rumour)
    assert check_case(rules, CASE) > 0
    game = rules.set_up(3)
    game.start(b"key")
    view = view_with_texts(game, 0)
    assert (view.zones[-1].label, view.events[-1].sentence) == ("Kitty", "Side bet: Player 1 3.")


def test_texts_add_words_and_change_nothing_else():
    game = ChineesPoepen.set_up(4)
    game.start(b"key")
    game.play(0, "bid 1")
    for seat in (None, 0, 1):
        view = view_with_texts(game, seat)
        for parts, fields in (view.zones, ["label"]), (view.legal_moves, ["label"]), (view.events, ["sentence", "cry"]):
            for part in parts:
                for field in fields:
                    part.ClearField(field)
        view.ClearField("headline")
        view.ClearField("badges")
        assert view == view_of(game, seat)
