"""What the terminal draws, tells and reads."""

import itertools
import random
import re

import pytest

from cardtable.cli import words
from cardtable.cli.language import wording_for
from cardtable.cli.play import board, narration
from cardtable.cli.play.commands import Mistyped, read_command
from cardtable.cli.play.menu import Menu, plainly
from cardtable.cli.play.status import status
from cardtable.cli.play.text import Names
from cardtable.client import Client
from cardtable.games.registry import all_games, find_game
from cardtable.v1.chat_pb2 import Emote
from cardtable.v1.games_pb2 import Game
from cardtable.v1.views_pb2 import View
from cardtable.views.game_texts import described
from tests.support.games import SHORT

WIDTH = 60
ENGLISH, DUTCH = wording_for("en"), wording_for("nl")


def plain(rows):
    return "\n".join(row.plain for row in rows)


def offering(*texts):
    """Each is a move's text, or its text and its label with a | between them."""
    return View(legal_moves=[{"text": text.split("|")[0], "label": text.split("|")[-1]} for text in texts])


def menu_of(*texts, game=None):
    menu = Menu(game or Game(), ENGLISH)
    menu.offer(offering(*texts), keep_numbers=False)
    return menu


@pytest.mark.sampled(4)
@pytest.mark.parametrize(
    ("game_id", "language"), list(zip([rules.id for rules in all_games()], itertools.cycle(["nl", "ru", "en"])))
)
def test_every_view_is_drawn_within_the_width_and_each_label_can_be_typed(node, game_id, language):
    with Client(node.target, texts=True, language=language) as client:
        game, rng, wording = client.game(game_id), random.Random(0), wording_for(language)
        table = client.create_table(
            game_id, bots=game.default_seats - 1, bot_delay=0, bot_level="easy", options=SHORT.get(game_id)
        )
        menu, labels = Menu(game, wording), {each.card: each.label for each in game.cards}
        for view in table.updates():
            names = Names(view, game, wording)
            rows, told = board.draw(names, WIDTH), plain(narration.tell(view.events))
            hand = [card for zone in view.zones if zone.id == "hand-0" for card in zone.cards]
            assert max(row.cell_len for row in rows) <= WIDTH
            assert all(labels[card] in plain(rows) for card in hand)
            assert all(event.sentence in told for event in view.events)
            if table.my_turn:
                assert view.headline in plain(status(names, 0))
                menu.offer(view, keep_numbers=False)
                entry = rng.choice(menu.entries()).plain
                move = next(move for move in view.legal_moves if move.text == menu.read(entry.split(")")[0]))
                assert move.label in entry and read_command(move.label, wording, menu) is None
                assert menu.read(move.label) == move.text or f"({move.text})" in entry
                assert find_game(game_id).read_move(menu.read(move.text)) == find_game(game_id).read_move(move.text)
                table.try_move(move)
        assert plain(narration.outcome(names)).startswith(view.headline)


@pytest.mark.parametrize(("badge", "heading"), [("Round 2 of 3", "Round 2 of 3"), ("Trump", "round 2 · Trump")])
def test_the_heading_names_the_round_once(badge, heading):
    view = View(status="STATUS_PLAYING", round=2, seats=[{}], badges=[{"text": badge}])
    assert board.draw(Names(view, Game(name="Whist"), ENGLISH), WIDTH)[0].plain == f"Whist · {heading}"


def test_no_text_from_a_server_can_act_as_an_escape():
    evil = "\x1b[2J\x9b\r\n\u202e[red]"
    view = View(
        status="STATUS_PLAYING",
        seats=[{"display_name": evil}],
        zones=[{"label": evil, "count": 2, "cards": [128, 129]}],
        events=[{"sentence": evil}],
        messages=[{"display_name": evil, "text": evil}],
        headline=evil,
        badges=[{"text": evil}, {"text": evil, "seat": 0}],
    )
    game = Game(name=evil, custom_cards=[{"card": 128, "name": evil}], cards=[{"card": 129, "label": evil}])
    names = Names(view, game, ENGLISH)
    rows = [
        *board.draw(names, 200),
        *status(names, 0),
        *narration.tell(view.events),
        narration.quote(names, view.messages[0]),
        *narration.outcome(names),
        *menu_of(evil).entries(),
    ]
    assert all(row.plain.isprintable() for row in rows)
    assert "[red]" in rows[0].plain


def test_each_seat_says_where_its_player_is():
    people = [{}, {"connected": True}, {"away": True}, {"unconfirmed": True}, {"state": "SEAT_STATE_LEFT"}]
    seats = [*({"player_id": "p", **person} for person in people), {"bot": True}]
    rows = board.draw(Names(View(status="STATUS_PLAYING", seat=0, seats=seats), Game(), ENGLISH), WIDTH)
    notes = [re.findall("[a-z]+", row.plain) for row in rows[1:]]
    assert notes == [["you"], ["online"], ["offline", "away"], ["offline", "unconfirmed"], ["left"], []]


def test_every_emote_has_words():
    assert sorted(words.EMOTES) == Emote.values()[1:]


@pytest.mark.parametrize("language", ["en", "nl", "ru"])
def test_each_command_has_a_name_of_its_own_and_the_advice_uses_those(language):
    wording = wording_for(language)
    names = {wording.say(name): key for key, (name, _) in words.COMMANDS.items()}
    assert [read_command(name, wording, menu_of())[0] for name in names] == list(words.COMMANDS)
    advice = " ".join(wording.say(text) for name, text in vars(words).items() if name.startswith("HOW_TO"))
    assert {plainly(word) for word in re.findall("`(.*?)`", advice)} <= names.keys()


def test_a_games_move_goes_before_a_command_of_its_name_unless_there_is_a_slash():
    menu = menu_of("fold|Opgeven", game=Game(moves=["pause", "fold"]))
    read = [read_command(typed, DUTCH, menu) for typed in ("pause", "opgeven", "/pause", "/Opgeven", "zeg  Hoi daar")]
    assert read == [None, None, ("pause", ""), ("resign", ""), ("say", "Hoi daar")]
    with pytest.raises(Mistyped):
        read_command("/fold", DUTCH, menu)


@pytest.mark.parametrize(
    ("language", "label", "typed", "meant"),
    [
        ("nl", "Speel V♥", "speel v♥", "play QH"),
        ("nl", "Speel V♥", "V♥\ufe0f", "play QH"),
        ("nl", "Speel V♥", "vh", "play QH"),
        ("nl", "Speel V♥", "Speel H♠", "play KS"),
        ("nl", "Speel V♥", "qh", "play qh"),
        ("ru", "Сыграть Д♥", "д♥", "play QH"),
        ("ru", "Сыграть Д♥", "сыграть т♠", "play AS"),
    ],
)
def test_a_move_can_be_typed_as_the_screen_writes_it(language, label, typed, meant):
    assert menu_of(f"play QH|{label}", game=described(find_game("pesten"), language)).read(typed) == meant


def test_a_number_keeps_its_meaning_while_the_player_chooses():
    menu = menu_of("play 7H", "play 8H")
    menu.offer(offering("play 2S", "play 8H"), keep_numbers=True)
    assert [entry.plain for entry in menu.entries()] == ["2) play 8H", "3) play 2S"]
    assert menu.read("1") == "play 7H"


def test_a_bid_is_its_own_number():
    assert [menu_of("bid 0", "bid 2").read(typed) for typed in "012"] == ["bid 0", None, "bid 2"]
    assert menu_of("take 0|Take card 1", "take 1|Take card 2").read("1") == "take 0"


@pytest.mark.parametrize(
    ("offered", "typed", "meant"),
    [
        ("play 7H", "7 of hearts", "play 7 of hearts"),
        ("trump clubs", "hearts", "trump hearts"),
        ("move 9H column-3", "9h column-3", "move 9h column-3"),
        ("play 7H", "draw", "draw"),
        ("give 7H", "play 7h", "play 7h"),
    ],
)
def test_a_verb_that_is_left_out_is_the_one_on_offer(offered, typed, meant):
    assert menu_of(offered).read(typed) == meant
