"""`cardtable replay` tells a saved record."""

import json
import re
from random import Random

import pytest
from click.testing import CliRunner
from google.protobuf.json_format import MessageToJson

from cardtable.cli.replay import command
from cardtable.games.pesten import Pesten
from cardtable.games.registry import all_games
from cardtable.views.retelling import Retelling
from tests.compatibility.stored import FIXTURES
from tests.support.in_process import ADA, BACKEND, BOB, move, pesten
from tests.support.node_calls import NodeCalls
from tests.support.packing import guests, played
from tests.support.records import played as random_record
from tests.support.records import with_new_digest

RELEASED = FIXTURES / "format-1" / "records"


def replay(record, *flags, status=0):
    result = CliRunner().invoke(
        command, ["-", "--language", "en", *map(str, flags)], input=record, catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result.output


@pytest.fixture
async def short_game(nodes, clock):
    """Bob draws the queen of clubs, and Ada wins on the next day."""
    api = NodeCalls(await nodes.start())
    plan = [{"player_id": "ada", "display_name": "Ada"}, {"player_id": "bob", "display_name": "Bob"}]
    deal = {"hands": ["5H 9H", "6S KS 2C"], "stock": "3H QC QD"}
    table_id = await pesten(api.node, caller=BACKEND, seat_plan=plan, practice=deal)
    for caller, text, seconds in (ADA, "play 5H last", 7), (BOB, "draw", 60), (BOB, "pass", 1), (ADA, "play 9H", 86400):
        clock.advance(seconds)
        await move(api.node, table_id, caller, text)
    return MessageToJson(await api.GetRecord(ADA, table_id=table_id))


def test_each_move_is_told_with_its_time_and_then_the_result(short_game):
    told = replay(short_game)
    assert told.startswith("Play began at 2027-01-15 08:00:00 UTC.\n")
    assert re.search(r"^ +1  08:00:07  Ada .*5♥.*\n(.*\n)* +2  08:01:07  Bob .*Q♣", told, re.MULTILINE)
    assert re.search(r"\n2027-01-16\n +4  08:01:08  Ada .*9♥", told)
    assert "Ada wins." in told and told.endswith("Play ended at 2027-01-16 08:01:08 UTC.\n")


def test_a_seat_sees_only_its_own_cards_and_the_telling_stops_at_any_move(short_game):
    def cards(*flags):
        return set(re.findall(r"\w+[♣♦♥♠]", replay(short_game, *flags)))

    assert cards("--at", 0, "--seat", 0) == {"3♥", "5♥", "9♥"}
    assert cards("--at", 2, "--seat", 0) == {"3♥", "5♥", "9♥"}
    assert cards("--at", 2, "--seat", 1) == {"3♥", "5♥", "6♠", "K♠", "2♣", "Q♣"}
    assert cards("--at", 1) == {"3♥", "5♥", "9♥", "6♠", "K♠", "2♣"}
    assert replay(short_game, "--at", 1).endswith("Waiting for Bob.\n")


@pytest.mark.parametrize(("language", "words"), [("nl", ["Het spel begon", "Ada wint"]), ("ru", ["Начало игры", "Д♣"])])
def test_it_speaks_the_players_language(short_game, language, words):
    told = replay(short_game, "--language", language)
    assert [each for each in words if each not in told] == []


@pytest.mark.parametrize(("number", "rules"), list(enumerate(all_games())), ids=lambda each: getattr(each, "id", ""))
def test_a_record_of_release_0_1_is_told_to_its_end(number, rules):
    record = (RELEASED / f"{rules.id}.json").read_text()
    flags = ["--language", ("en", "nl", "ru")[number % 3], *["--seat", 0] * (number % 2)]
    numbers = re.findall(r"^ *(\d+) {12}\S", told := replay(record, *flags), re.MULTILINE)
    assert list(map(int, numbers)) == list(range(1, len(json.loads(record)["moves"]) + 1))
    assert "UTC" not in told and "\n  1. " in told


@pytest.mark.parametrize("rules", all_games(), ids=lambda rules: rules.id)
async def test_a_seat_is_shown_what_the_server_showed_it(nodes, rules):
    api = NodeCalls(await nodes.start())
    people = guests(rules.default_seats(), Random(1))
    table_id = await played(api, people, 6, game=rules.id)
    retelling = Retelling(rules, await api.GetRecord(people[0], table_id=table_id), 0, "nl")
    for _ in range(3):
        retelling.step()
    served = await api.GetView(people[0]._replace(language="nl"), table_id=table_id, at=4)
    assert retelling.view().zones == served.zones
    assert [event.sentence for event in retelling.events()] == [event.sentence for event in served.events]


def test_substitutes_and_a_bots_help_are_named_and_names_stay_text():
    record = random_record(Pesten, 6, people=[0])
    record.seats[0].display_name, record.moves[0].by_bot = "[red]Cas\x1b[2J", True
    record.replaced.add(seat=0, player_id="user:ada", display_name="Ada", until_move=1)
    retelling = Retelling(Pesten, record, None, "en")
    assert [retelling.holder(0, move).display_name for move in (0, 1)] == ["Ada", "[red]Cas\x1b[2J"]
    del record.replaced[:]
    told = replay(MessageToJson(with_new_digest(Pesten, record)))
    assert "[red]Cas" in told and "\x1b" not in told and told.count("(by a bot)") == 1


def test_bad_input_is_refused_with_its_cause(short_game):
    assert "seats 0 to 1" in replay(short_game, "--seat", 2, status=2)
    assert "has 4 moves" in replay(short_game, "--at", 5, status=2)
    assert "can't be read" in replay(short_game[:-9], status=1)
    assert "a time" in replay(short_game.replace("08:00:07", "08:00:08"), status=1)
