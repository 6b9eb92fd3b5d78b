"""The mistakes that a new author makes, each made in the tutorial's game, get a message that names them."""

import logging
import re
import sys
from importlib import import_module
from random import Random

import pytest

from cardtable.engine.declaration import check_declaration
from cardtable.engine.mistakes import RuleError
from cardtable.games import registry
from cardtable.simulation.players import CannotPlay
from cardtable.simulation.tournament import Simulation
from cardtable.tables.failures import RulesGuard
from cardtable.testing import Example, Violation, check_game
from cardtable.testing.bots import check_bot
from cardtable.texts import Refusal
from tests.support.plugins import EXAMPLE, KLAVERJASSEN, lay_down

SOURCE = (EXAMPLE / "thirty_one.py").read_text(encoding="utf-8")
VARIABLE, OPTION, KNOCK = "    turns: int = 0", "    max_turns: int", "self.knocker = seat"
METHOD, DISCARD = "    def end_turn", "self.hands[seat].move(move.card, self.pile)"

AT_LOAD = [
    ('    name = "Thirty-one"\n', "", "the class must set `name`"),
    ("= 2, 6", "= 6, 2", "`min_seats` must be from 1 to `max_seats`"),
    ('("draw", "take", "discard 7H", "knock")', '("draw")', "`forms` must be a tuple"),
    ('"discard 7H"', '"discard 1 2"', "each of `forms` must be a verb, with at most one suit and one number"),
    ("def apply(", "def carry_out(", "the class must define `apply`"),
    ("end_turn", "play", "the engine calls `play(self, seat, move, by_bot)`"),
    ("@dataclass(frozen=True)\n", "", "ThirtyOneOptions needs the decorator"),
    ("ThirtyOneOptions(Options)", "ThirtyOneOptions", "ThirtyOneOptions must extend Options"),
    ("options: ThirtyOneOptions", "options = ThirtyOneOptions", "write `options: YourOptions`"),
    (OPTION, f"    chips: int\n{OPTION}", "the option `chips` needs a default"),
    (OPTION, f"    mood: str = ''\n{OPTION}", "the option `mood` must be a bool, an int, an Enum or a group"),
    (OPTION, f"    chips: int = 5000\n{OPTION}", "`chips` is outside its limits of 0–1000"),
    (OPTION, f"    def settle(self, seats): pass\n{OPTION}", "`settle` must return the options"),
    (METHOD, f"    presets = {{'a': {{}}}}\n{METHOD}", "the preset a must be a Preset"),
    (METHOD, f"    presets = {{'a': engine.Preset('', {{'x': 1}})}}\n{METHOD}", "the preset a is refused: This game"),
    (VARIABLE, f"{VARIABLE}\n    hands: list[engine.Zone]", "`hands` holds zones"),
    (VARIABLE, f"{VARIABLE}\n    key: int = 0", "the engine has its own `key`"),
    (VARIABLE, f"{VARIABLE}\n    outcome: str = ''", "the engine has its own `outcome`"),
    (VARIABLE, f"{VARIABLE}\n    moves: int = 0", "the engine calls `moves(self, seat)`"),
    (VARIABLE, f"{VARIABLE}\n    can: bool = True", "the engine has its own `can`"),
    (VARIABLE, f"{VARIABLE}\n    pile: int = 0", "`lay_out` keeps zones or secrets in `pile`"),
    ("knocker: int | None", "knocker: int", "does not fit its annotation"),
    ('        self.stock = self.zone("stock")', "        return", "`lay_out` must make a zone"),
    ('"discard", EVERYONE', '"stock", EVERYONE', "two zones have the id stock"),
    ('"discard", EVERYONE', '"discard", engine.Layout.ROW', "`seen_by` of the zone discard is <Layout.ROW"),
    ("return PACK_OF_52", "PACK_OF_52", "`pack` must return the cards"),
    ("return PACK_OF_52", "return ['7H']", "`pack` has '7H', which is not a Card"),
    ("return PACK_OF_52", "return [engine.custom_card(130, 'wizard')]", "WIZARD, which `custom_cards` lacks"),
]
IN_PLAY = [
    ("= 2, 6", "= 2, 20", "`deal` raised UNPLAYABLE_DEAL for an ordinary deal to 20 seats"),
    ('"discard 7H"', '"discard"', "`forms` needs an example with the same verb and parts as `discard "),
    ("self.shuffle_pack()", "self.zone('extra'); self.shuffle_pack()", "a zone was made outside `lay_out`"),
    ("= self.left_of(seat),", "= seat + 1,", "play waits for [2], but there is no such seat"),
    (METHOD, f"    def asked(self): return self.turn\n{METHOD}", "`asked` must return a list of seats"),
    (METHOD, f"    def team_of(self, seat): return 'a'\n{METHOD}", "`team_of` must return an int"),
    (METHOD, f"    def standings(self): return [1]\n{METHOD}", "`standings` must return a key for each seat"),
    (METHOD, f"    def complete(self, seat, move): pass\n{METHOD}", "`complete` must return a Move"),
    ("return [DRAW,", "[DRAW,", "`candidates` must return moves, not None"),
    ("return [DRAW,", "return ['draw',", "`candidates` gave 'draw', which is not a Move"),
    ("(card,))", "card)", "has a part of the wrong type"),
    ('Move("knock")', 'Move("knock", 2)', "has a part of the wrong type"),
    ('"knock"', '"knock_now"', "`knock_now` reads as another move: its verb and words must be lower-case"),
    ("        return None\n", "        return False\n", "`why_not` gave a bool"),
    ("KNOCKED(seat=self.knocker)", "KNOCKED", "`why_not` gave a Reason"),
    ("KNOCKED(seat=self.knocker)", "KNOCKED()", "ALREADY_KNOCKED must be called with the value 'seat'"),
    ("return KNOCKED(", "raise KNOCKED(", "`why_not` must return ALREADY_KNOCKED, not raise it"),
    ("if seat != self.turn:", "if False:", "so `why_not` must refuse its `draw`"),
    ("must_discard and move.card", "move.card", "`draw` has no cards, so look at a move's verb before its `card` (m"),
    (", (None, None))", ")", "`route` must return two zones"),
    (DISCARD, "self.stock.move(move.card, self.pile)", "a card from stock that is not there (mine.py, line 74)"),
    (DISCARD, "self.pile.cards.append(self.hands[seat].cards.pop())", "was changed without its methods"),
    (KNOCK, "raise KNOCKED(seat=1)", "`apply` raised ALREADY_KNOCKED, but only `why_not` may refuse"),
    (KNOCK, "self.knocked = True", "`knocked` does not survive being stored; annotate it"),
    (KNOCK, "self.knocks += 1", "If `knocks` is a variable, annotate it in the class and give it a default (mine.py"),
    ("self.finish(reason)", "self.deal()", "round 1 is dealt again; begin a new round with `next_round()`"),
    ("self.show_down(EndReason.", "self.deal(); self.turns = 0; (EndReason.", "round 1 is dealt again"),
    ("hand.open_to(EVERYONE)", "pass", "that it can't see; the first to differ is `round_scored`"),
    (KNOCK, "assert seat > 9", "`assert seat > 9` does not hold (mine.py, line 71)"),
    (KNOCK, "self.hands[9]", "IndexError: list index out of range (mine.py, line 71)"),
    (KNOCK, "self.declare('knocked', 'me')", "`declare` takes text for a name or word, and ints for the rest"),
    (KNOCK, "self.declare('knocked', to=2)", "`to` of the fact knocked is 2, which is no audience"),
    (KNOCK, "self.hands[0].show(1)", "`to` in `show` on hand-0 is 1, which is no audience"),
    ("[worth(hand) for", "[worth(hand) / 2 for", "`score_round` takes a list with a whole number for each seat"),
    ("[worth(hand) for hand in self.hands]", "dict.fromkeys(self.seats, 5)", "`score_round` takes a list"),
    ("[worth(hand) for", "[10**10 for", "`scores` needs a 32-bit int for each seat"),
    ("self.finish(reason)", "self.finish('done')", "`finish` takes an EndReason, not 'done'"),
    ("self.finish(reason)", "self.finish(winners=[9])", "the winners (9,) are not all seats"),
    ('"turns_left"', '"top": self.pile.top, "turns_left"', "discard is empty, so it has no `top` (mine.py, line 93)"),
    ('"turns_left"', '"pile": self.pile, "turns_left"', "`details` has a value that can't be sent"),
    ('return {"knocker"', 'return [1] or {"knocker"', "`details` must return a dict"),
]

# Klaverjassen as one module, which has no catalogue beside it and so claims only English.
TRICK_SOURCE = re.sub(
    r"from klaverjassen\..*|languages = .*",
    "pass",
    "".join((KLAVERJASSEN / "klaverjassen" / name).read_text(encoding="utf-8") for name in ("texts.py", "rules.py")),
)
DUTY, REPLY = "Duty(trumps, MUST_TRUMP)", "max(plays, key=gain)"
IN_A_TRICK_GAME = [
    ('"789JQKTA"', '"789JQK10A"', "`rank_order` takes each rank once, as one of the signs 23456789TJQKA"),
    ('"789JQKTA"', '"789JQKTAA"', "`rank_order` takes each rank once"),
    ('"789JQKTA"', '"789JQKA"', "`order` lacks ranks that the pack has: T"),
    ('"78QKTA9J"', '"78QKTA"', "`trump_order` lacks ranks that the pack has: 9J"),
    ('rank_order("789JQKTA")', '"789JQKTA"', "`order` must be made by `rank_order`"),
    ("return engine.PACK_OF_32", "return engine.pack_from(Rank(6 + (self.options.rounds > 1)))", "the pack has: 6"),
    ("AMSTERDAM = 2,", "AMSTERDAM = 2  #", 'the option `city` needs a description: AMSTERDAM = 2, "What it does."'),
    ("AMSTERDAM = 2,", "AMSTERDAM =", "a member of a `Choice` is a number and a description"),
    (DUTY, "Duty(trumps, MUST_TRUMP())", "a `Duty` takes the Reason itself, uncalled"),
    ("so you must trump.", "so trump with {suit}.", "MUST_TRUMP must be called with the value 'suit'"),
    ("if not self.trick.cards:", "if False:", "the trick is empty, so it has no `winning_play`"),
    ("super().award_trick(winner)", "pass", "`award_trick` must call `super().award_trick(winner)`"),
    ("    roem_points: list", "    trick: int = 0\n    roem_points: list", "zones or secrets in `trick`, so give"),
    ("self.name_trump(seat, move.suit)", "self.trick = 1", "zones or secrets in `trick`, so give"),
]
IN_A_BOT = [
    (f"{REPLY}.card", "the bot's `choose` gave [7-9TJQKA][CDHS], which is not a Move"),
    (f"str({REPLY})", "the bot's `choose` gave 'play ..', which is not a Move"),
    ("Move('play', (game.trick.top,))", "the bot's `choose` gave `play "),
]


@pytest.fixture
def written_with(tmp_path, monkeypatch):
    def written_with(right, wrong, source=SOURCE, name="ThirtyOne"):
        assert right in source
        lay_down(tmp_path, "mine", source.replace(right, wrong), mine=name)
        monkeypatch.syspath_prepend(tmp_path)
        return getattr(import_module("mine"), name)

    yield written_with
    sys.modules.pop("mine", None)
    registry._load.cache_clear()


@pytest.mark.parametrize(("right", "wrong", "message"), AT_LOAD, ids=[row[2] for row in AT_LOAD])
def test_at_load(written_with, right, wrong, message):
    with pytest.raises(RuleError, match=re.escape(message)):
        check_declaration(written_with(right, wrong))


@pytest.mark.sampled(14)
@pytest.mark.parametrize(("right", "wrong", "message"), [AT_LOAD[0], *IN_PLAY], ids=range(len(IN_PLAY) + 1))
def test_in_the_suite(written_with, right, wrong, message):
    with pytest.raises(Violation, match=re.escape(message)):
        check_game(written_with(right, wrong))


@pytest.mark.parametrize(("right", "wrong", "message"), IN_A_TRICK_GAME, ids=range(len(IN_A_TRICK_GAME)))
def test_in_a_trick_game(written_with, right, wrong, message):
    two_rounds = TRICK_SOURCE.replace("option(16, 1, 64,", "option(2, 1, 2,")
    with pytest.raises((RuleError, Violation), match=re.escape(message)):  # a RuleError comes from the import
        check_game(written_with(right, wrong, two_rounds, "Klaverjassen"))


@pytest.mark.parametrize(("wrong", "message"), IN_A_BOT, ids=range(len(IN_A_BOT)))
def test_in_a_bot_that_goes_wrong_only_after_its_first_move(written_with, wrong, message):
    rules = written_with(REPLY, wrong, TRICK_SOURCE, "Klaverjassen")
    with pytest.raises(Violation, match=message):
        check_bot(rules.set_up(4), Random(0))


def test_a_duty_takes_a_list_of_cards(written_with):
    rules = written_with(DUTY, "Duty(list(trumps), MUST_TRUMP)", TRICK_SOURCE, "Klaverjassen")
    table = Example(rules, "KC 7D", "TH 8D", "7H AS", "9D TD").play("trump hearts", "play KC", "play TH")
    assert (table.moves(), table.refused("play AS")) == ({"play 7H"}, "MUST_TRUMP")


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_a_simulation_blames_the_bot_for_giving_a_card(written_with, level):
    rules = written_with(REPLY, f"{REPLY}.card", TRICK_SOURCE, "Klaverjassen")
    with pytest.raises(CannotPlay, match="the bot's `choose` gave a Card"):
        Simulation(rules, 4, rules.resolve_options(4), [level], "").play(0)


def test_the_servers_list_of_failures_has_the_message_and_the_line(written_with):
    written_with('"discard", EVERYONE', '"discard", True')
    registry._load.cache_clear()
    (failure,) = registry.load_failures()
    assert failure.endswith("discard is True: write NOBODY, EVERYONE or only(seat) (mine.py, line 35)")


def test_in_an_example(written_with):
    with pytest.raises(Violation, match="`route` must return two zones"):
        Example(written_with(", (None, None))", ")"))


def test_in_a_simulation(written_with):
    rules = written_with(KNOCK, "self.hands[9]")
    with pytest.raises(CannotPlay, match=r"of thirty-one failed: IndexError: .* \(mine.py, line 71\)"):
        Simulation(rules, 2, rules.resolve_options(2), ["easy"], "").play(0)


def test_a_simulation_names_a_move_of_the_games_bot_that_is_refused(written_with):
    bot = "\n    bot_policy = 'Bot'\nclass Bot(engine.Policy):\n    def choose(self, game, seat, rng): return DRAW"
    rules = written_with("self.turns}", "self.turns}" + bot)
    with pytest.raises(CannotPlay, match="A bot chose “draw”, which thirty-one refuses: You can't do that now"):
        Simulation(rules, 2, rules.resolve_options(2), ["normal"], "").play(0)


def test_at_a_table_the_log_names_it(written_with, caplog):
    game = written_with("NOT_YOUR_TURN(waiting_for=self.turn)", "NOT_YOUR_TURN()").set_up(2)
    game.start(b"")
    with pytest.raises(Refusal, match="failed with RuleError"), RulesGuard(game.id, "table", may_refuse=True):
        game.play(1, "draw")
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert record.mistake == "NOT_YOUR_TURN must be called with the value 'waiting_for', which its message names"
