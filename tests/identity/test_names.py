"""A name is cleaned wherever it enters."""

import pytest

from cardtable.identity.caller import MAX_NAME, Caller
from tests.support.credentials import APP, signed
from tests.support.in_process import pesten

SECRET = "s" * 64
FAMILY = "👨\u200d👩\u200d👧"
NAMES = [("\u200b", ""), ("A\u202eda", "Ada"), (FAMILY, FAMILY), ("\u200b" * MAX_NAME + "Ada", "Ada")]


@pytest.mark.parametrize(("typed", "shown"), NAMES, ids=range(len(NAMES)))
async def test_a_name_in_a_seat_plan(nodes, typed, shown):
    node = await nodes.start()
    table_id = await pesten(node, seat_plan=[{"player_id": "ada", "display_name": typed}, {"player_id": "bob"}])
    assert (await node.repository.read(table_id)).setup.seat_name(0) == (shown or "Player 0")


@pytest.mark.parametrize(("typed", "shown"), NAMES, ids=range(len(NAMES)))
async def test_a_name_of_a_guest_or_in_a_claim(start_identity, typed, shown):
    identity = await start_identity(jwt_secret=SECRET, **APP, guests=True)
    assert identity.create_guest(typed).display_name == (shown or "Guest")
    assert identity.renew(Caller("guest:a", "Before"), typed).display_name == (shown or "Before")
    assert identity.authenticate(identity._guest("guest:a", typed).token).display_name == (shown or "Guest")
    assert identity.authenticate(signed(SECRET, "HS256", name=typed, nickname="Nick")).display_name == (shown or "Nick")


async def test_a_claim_is_cut_between_emoji_and_hides_no_address(start_identity):
    identity = await start_identity(jwt_secret=SECRET, **APP)
    assert identity.authenticate(signed(SECRET, "HS256", name="A" * 61 + FAMILY)).display_name == "A" * 61
    assert identity.authenticate(signed(SECRET, "HS256", name="+32 470\u200b123456")).display_name == ""
