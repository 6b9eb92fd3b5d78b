"""A practice table that begins after a list of moves."""

import pytest

from cardtable.games.pesten import Pesten
from cardtable.games.registry import all_games
from cardtable.records.replay import BadRecord
from cardtable.records.verification import verify
from cardtable.texts import Refusal
from tests.club.helpers import ADA, BOB, hands
from tests.support.in_process import BACKEND, DEAL
from tests.support.node_calls import refusal

OPENING = [{"text": "play 5H"}, {"seat": 1, "text": "PLAY   6h"}]


@pytest.mark.sampled(4)
@pytest.mark.parametrize("rules", all_games(), ids=lambda rules: rules.id)
async def test_a_records_moves_less_the_last_take_that_move_back(club, rules):
    names, first = ["ada", *(f"other{n}" for n in range(1, rules.default_seats()))], {"seed": "a lesson"}
    played = await club.table(*names, game=rules.id, practice=first)
    version = (await club.play(played, 3)).version
    await club.EndTable(BACKEND, table_id=played)
    moves = (await club.GetRecord(ADA, table_id=played)).moves

    again = await club.table(*names, game=rules.id, practice=first | {"moves": moves[:-1]})
    then = await club.GetView(ADA, table_id=played, at=version - 1)
    now = await club.GetView(ADA._replace(language="nl"), table_id=again, at=1)
    assert [zone.cards for zone in now.zones] == [zone.cards for zone in then.zones]
    assert now.details == then.details
    told = (await club.ListEvents(ADA._replace(language="nl"), table_id=played, page_size=version - 1)).events
    assert [(each.sentence, each.cry) for each in now.events] == [(each.sentence, each.cry) for each in told]
    assert [bool(event.sentence) for event in now.events if event.HasField("move_made")] == [True, True]
    await club.play(again, 1)
    await club.EndTable(BACKEND, table_id=again)
    record = await club.verified(ADA, again)
    assert (len(record.practice.moves), len(record.moves)) == (2, 1)


async def test_neither_entropy_nor_a_rematch_changes_the_position_and_the_digest_covers_it(club):
    table_id = await club.table("ada", "", practice=DEAL | {"moves": OPENING})
    await club.JoinTable(BOB._replace(backend=True), table_id=table_id, entropy="a web page always sends some")
    began = await club.read(table_id)
    assert len(hands(await club.GetView(ADA, table_id=table_id))[0]) == 3
    await club.Resign(ADA, table_id=table_id)
    rematch = await club.read((await club.Rematch(ADA, table_id=table_id)).table_id)
    assert rematch.saved.encoded == began.saved.encoded
    record = await club.verified(ADA, table_id)
    del record.practice.moves[-1]
    with pytest.raises(BadRecord):
        verify(Pesten, record)


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ([*OPENING, {"text": "play 4C"}], "practice.moves[2], “play 4C”. "),
        ([{"seat": 1, "text": "play 6H"}], "turn"),
        ([{"seat": -1, "text": "draw"}], "one of the table's seats"),
        ([{"text": ""}], "practice.moves[0]"),
        ([{"text": "x" * 5000}], "practice.moves[0]"),
    ],
)
async def test_a_move_that_cannot_be_made_is_named_when_the_table_is_asked_for(club, moves, told):
    with pytest.raises(Refusal) as caught:
        await club.table("ada", "", practice=DEAL | {"moves": moves})
    error = caught.value.to_error()
    assert (error.code, error.reason, error.metadata["index"]) == (400, "UNPLAYABLE_MOVES", str(len(moves) - 1))
    assert told in error.message and caught.value.to_error("ru").message != error.message


async def test_the_moves_must_leave_something_to_play_and_are_limited(club):
    assert await refusal(club.table("ada", game="patience", practice={"moves": [{"text": "resign"}]})) == (
        400,
        "UNPLAYABLE_MOVES",
    )
    assert await club.table("ada", game="patience", practice={"moves": [{"text": "draw"}] * 20})
    too_many = {"moves": [{"text": "draw"}] * 1001}
    assert await refusal(club.table("ada", game="patience", practice=too_many)) == (413, "TOO_LARGE")
