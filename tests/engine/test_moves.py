"""Move text, as it is printed and as people type it, and moves as the schema's actions."""

import pytest
from google.protobuf.json_format import MessageToDict, ParseDict
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.engine import Move, Refusal, Suit, custom_card
from cardtable.engine.actions import from_action, to_action
from cardtable.engine.cards import BY_NAME
from cardtable.engine.game import cards_by_number
from cardtable.engine.moves import NotAMove, parse_cards, parse_move
from cardtable.games.pesten.rules import Pesten
from cardtable.games.registry import all_games, find_game
from cardtable.testing import Example
from cardtable.texts import languages
from cardtable.v1.actions_pb2 import Action
from tests.support.sampling import sized
from tests.support.sound_game import Sound

TYPED = {
    "play TH": [
        "play 10h", "PLAY 10♥", "  play   th ", "play\tTH\r\n", "\ufeffplay\u00a0TH", "play 10♥\ufe0f", "play ♥10",
        "play 10 ♡", "Play the 10 of hearts.", "play CARD_TH", "“play TH”", "ｐｌａｙ １０Ｈ", "play 10Н", "рlау 10h",
    ],
    "play KC": ["play КС", "play К♣", "play ♣к", "play king of clubs"],
    "play QS": ["play Д♠"],
    "play JS hearts": ["play js h", "play J♠ ♥", "play JS, Heart", "play JS harten", "play В♠ черви", "play hearts JS"],
    "play 5D last": ["play 5d LAST!"],
    "play 5H 5S": ["play 5h,5s", "play 5♥ + 5♠"],
    "play JOKER": ["play joker", "play the Joker"],
    "give JAN-RIT": ["give jan_rit"],
    "call last-card": ["Call last_card", "call last–card"],
    "catch 2": ["catch 02"],
    "draw": ["DRAW", "draw a card"],
    "trump clubs": ["trump ♣", "trump трефы"],
}  # fmt: skip


@pytest.mark.parametrize(("typed", "printed"), [(each, text) for text, ways in TYPED.items() for each in ways])
def test_what_people_type_is_read(typed, printed):
    assert str(parse_move(typed)) == printed


@pytest.mark.parametrize(
    ("game", "typed", "printed"),
    [
        ("pesten", "play 5D last card", "play 5D last"),
        ("pesten", "play 5D last-card", "play 5D last"),
        ("pesten", "call last card", "call last-card"),
        ("pesten", "catch seat 2", "catch 2"),
        ("toepen", "blind toep", "blind-toep"),
        ("patience", "move 9h to column 3", "move 9H column-3"),
        ("patience", "move 9H column3", "move 9H column-3"),
        ("zenuwen", "slap center 0", "slap centre-0"),
        ("zenuwen", "play 7h pile 2 center-1", "play 7H pile-2 centre-1"),
    ],
)
def test_a_game_reads_other_spellings_of_its_own_words(game, typed, printed):
    assert str(find_game(game).read_move(typed)) == printed


class ManyVerbs(Sound):
    forms = ("discard 7H", "meld 7H 8H", "bid hearts 7", "bid 1nt", "take", "pick card", "pick", "put 7H on top")


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        *((each.replace("play", "discard").replace("Play", "Discard"), "discard TH") for each in TYPED["play TH"][:10]),
        ("discard 7 of hearts", "discard 7H"), ("discard 7 hearts", "discard 7H"), ("discard ace of s", "discard AS"),
        ("meld the 7 of hearts, 8 of hearts", "meld 7H 8H"), ("take a card", "take"),
        ("meld 7H and the 8 of hearts", "meld 7H 8H"),
        ("bid 7 hearts", "bid hearts 7"), ("bid 2nt", "bid 2nt"), ("pick card", "pick card"),
        ("put 7H on top", "put 7H on top"),
    ],
)  # fmt: skip
def test_any_verb_is_read_alike_and_the_games_forms_settle_what_could_be_read_two_ways(typed, printed):
    assert str(ManyVerbs.read_move(typed.replace("PLAY", "DISCARD"))) == printed


def test_a_card_that_does_not_exist_is_named_after_any_verb():
    with pytest.raises(Refusal, match="“1X” is not a card"):
        ManyVerbs.read_move("discard 1x")


@pytest.mark.parametrize("card", ["1H", "11S", "7X", "ZH", "Т♥"])
def test_a_card_that_does_not_exist_or_could_be_two_cards_is_named(card):
    """The last is a Cyrillic Т, which looks like our ten and is the Russian ace."""
    with pytest.raises(Refusal, match="is not a card"):
        Pesten.read_move(f"play {card}")


@pytest.mark.parametrize("text", ["", " . ", "play JS hearts clubs", "catch 1 2", "dance", "play", "play 3H 4H"])
def test_text_that_is_no_move_of_the_game_is_answered_with_examples(text):
    tapped = text == "play 3H 4H"
    with pytest.raises(Refusal, match="Your choices: Play 9♣, " if tapped else "Moves look like this: play 7H, "):
        Example(Pesten).game.judge(0, text)


def test_long_text_is_refused_unread():
    with pytest.raises(Refusal) as caught:
        Pesten.read_move("draw" + " " * 10_000_000)
    assert caught.value.reason.name == "TOO_LARGE"


def test_every_card_reads_back_from_its_name():
    assert parse_cards(" ".join(BY_NAME)) == list(BY_NAME.values())


def test_a_plug_ins_own_words_and_cards_are_left_as_they_are():
    wizard = custom_card(128, "old_wizard")
    assert parse_move("Ход old-wizard сор", [wizard]) == Move("ход", (wizard,), words=("сор",))


@pytest.mark.parametrize(("number", "name"), [(127, "wizard"), (256, "wizard"), (128, "old wizard")])
def test_a_custom_card_needs_a_reserved_number_and_a_one_word_name(number, name):
    with pytest.raises(ValueError, match="from 128 to 255 and a one-word name"):
        custom_card(number, name)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("play JS hearts last", {"play": {"cards": ["CARD_JS"], "suit": "SUIT_HEARTS", "last": True}}),
        ("play 0", {"play": {"position": 0}}),
        ("catch 0", {"catch": {"seat": 0}}),
        ("blind-toep", {"blindToep": {}}),
        ("trump none", {"trump": {"none": True}}),
        ("call last-card", {"call": {"kind": "last-card"}}),
        ("move 9H column-3", {"move": {"card": "CARD_9H", "to": "column-3"}}),
        ("move 9H pile-1 pile-2", {"move": {"card": "CARD_9H", "from": "pile-1", "to": "pile-2"}}),
        ("knock", {"custom": {"verb": "knock"}}),
        ("bid spades 3 doubled", {"custom": {"verb": "bid", "suit": "SUIT_SPADES", "number": 3, "words": ["doubled"]}}),
    ],
)
def test_a_move_is_the_same_as_text_and_as_an_action(text, action):
    assert MessageToDict(to_action(parse_move(text))) == action
    assert str(from_action(ParseDict(action, Action()), cards_by_number(Pesten))) == text


@pytest.mark.parametrize("action", [{}, {"trump": {"suit": 9}}, {"move": {"card": "CARD_9H", "from": "pile-1"}}])
def test_an_action_that_says_no_whole_move_is_not_guessed_at(action):
    with pytest.raises(NotAMove):
        from_action(ParseDict(action, Action()), cards_by_number(Pesten))


def test_an_action_with_an_unknown_card_number_is_refused():
    with pytest.raises(Refusal, match="“200” is not a card"):
        from_action(Action(play={"cards": [200]}), cards_by_number(Pesten))


WORDS = sorted({word for rules in all_games() for form in rules.forms for word in form.split()})
ODD_WORDS = ["-1", "999999999", "²", "٣", "İ", "ß", "{card}", "\ud800", "\0", "♥", "10", "of", "pile-99", "column-"]
PARTS = st.sampled_from([*WORDS, *ODD_WORDS, *map(str, Suit)]) | st.text(max_size=4)
FORMS = st.sampled_from(sorted({form for rules in all_games() for form in rules.forms}))
NEAR_MISSES = st.builds(lambda form, part: f"{form.rpartition(' ')[0] or form} {part}", FORMS, PARTS)
GAMES = [Example(rules).game for rules in all_games()]


@settings(max_examples=sized(120, whole=600), derandomize=True, deadline=None, database=None)
@given(st.text(max_size=30) | st.lists(PARTS, max_size=5).map(" ".join) | NEAR_MISSES)
def test_any_text_is_a_listed_move_or_a_refusal_that_can_be_sent(text):
    for game in GAMES:
        seat = game.waiting_for()[0]
        try:
            assert game.judge(seat, text) in game.moves(seat)
        except Refusal as refusal:
            assert all(refusal.to_error(language).SerializeToString() for language in languages())
