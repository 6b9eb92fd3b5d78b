"""What earlier releases stored must open, show its history, and play on."""

from random import Random

import pytest

from cardtable.cli.verify import read_record
from cardtable.games.registry import all_games, find_game
from cardtable.records.verification import verify
from cardtable.tables.table import TABLE_FORMAT
from tests.compatibility.stored import FIXTURES, STORES, node_on, person, play_one_move, read_json, seen_at
from tests.support.rest import at
from tests.support.sampling import sized

SETS = sorted(FIXTURES.iterdir())
ALLOWED_SINCE = {("format-1", "redis", "zenuwen"): ", move TH pile-2 pile-4"}
"""Moves that a corrected ruling has added to a stored position."""
PLAYED_OUT = sized({"pesten", "zwartepieten"}, whole={rules.id for rules in all_games()})


def holds(data):
    record = read_record(data)
    return verify(find_game(record.game), record).game.outcome


def test_the_present_format_and_every_game_have_fixtures():
    present = [each for each in SETS if each.name.startswith(f"format-{TABLE_FORMAT}")]
    assert {path.stem for each in present for path in each.glob("records/*")} == {rules.id for rules in all_games()}


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/records/*")), ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_stored_record_verifies(path):
    assert holds(path.read_bytes())


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("fixtures", SETS, ids=lambda path: path.name)
def test_stored_tables_open_remember_their_requests_and_are_played_to_the_end(fixtures, store, tmp_path, subtests):
    with node_on(store, tmp_path, restoring=fixtures) as node:
        for number, (game, table) in enumerate(read_json(fixtures / f"{store}-seen.json").items()):
            with subtests.test(game):
                player = person(node, table["seat"])
                table["seen"]["legalMoves"] += ALLOWED_SINCE.get((fixtures.name, store, game), "")
                assert seen_at(player, table, table["version"]) == table["seen"]
                assert player.view(table, at=1)["version"] == 1
                listed = player.ok("GET", "/v1/tables", mine=True, game=game)["tables"]
                assert table["tableId"] in [each["tableId"] for each in listed]

                assert player.ok("POST", at(table, "moves"), table["request"])["events"] == []

                rng = Random(game)
                assert play_one_move(node, table, rng)
                if game not in PLAYED_OUT or [*STORES][number % len(STORES)] != store:  # on only one of the stores
                    continue
                while play_one_move(node, table, rng):
                    pass
                assert player.view(table)["result"]["reason"] != "END_REASON_RULES_FAILED"
                assert holds(player.send("GET", at(table, "record")).content)
