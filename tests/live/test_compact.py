"""Compact updates give the same views as whole ones."""

import subprocess

import pytest

from cardtable.client.compact import Expander, WrongBase, is_update
from cardtable.games.registry import BUILT_IN, find_game
from cardtable.gateway.json_out import to_json
from cardtable.views import builder, compact, headline
from tests.live.eventful_game import eventful_game
from tests.support.costs import play_on, seated
from tests.support.in_process import ADA, BOB, move, pesten
from tests.support.programs import ROOT


def check_rebuilt(heard):
    expander = Expander()
    for message, whole in heard:
        assert expander.expand(message) == whole


@pytest.mark.sampled(4)
@pytest.mark.parametrize("game", BUILT_IN)
async def test_each_viewer_rebuilds_every_view(nodes, scratch_redis, watch, game):
    viewers = await eventful_game(await nodes.start(), scratch_redis, watch, find_game(game))
    for heard in viewers:
        check_rebuilt(heard)
        assert sum(is_update(message) for message, _ in heard) > len(heard) / 2
        assert any(whole.reset for _, whole in heard)


@pytest.mark.sampled(4)
@pytest.mark.node
@pytest.mark.parametrize("game", BUILT_IN)
async def test_typescript_rebuilds_every_view_from_json(nodes, scratch_redis, watch, game):
    viewers = await eventful_game(await nodes.start(), scratch_redis, watch, find_game(game))
    pairs = (b",".join(b"[%b,%b]" % (to_json(sent), to_json(whole)) for sent, whole in heard) for heard in viewers)
    script = ROOT / "clients/typescript/test/live/expand.js"
    done = subprocess.run(["node", script], input=b"[[%b]]" % b"],[".join(pairs), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert int(done.stdout) == sum(map(len, viewers))


async def test_a_stream_that_forgets_its_moves_spells_them_out_again(nodes, scratch_redis, watch, monkeypatch):
    monkeypatch.setattr(compact, "MOVES_REMEMBERED", 2)
    for heard in await eventful_game(await nodes.start(), scratch_redis, watch, find_game("pesten")):
        check_rebuilt(heard)


async def test_an_update_holds_only_what_changed_for_its_viewer(nodes, watch):
    table_id = await pesten(node := await nodes.start())
    ada = await watch(node, ADA, table_id, compact=True)
    await move(node, table_id, ADA, "play 5H")
    update = await ada.next()
    fields = {field.name for field, _ in update.ListFields()}
    assert fields == {
        "version",
        "stamp",
        "sequence",
        "events",
        "zones",
        "waiting_for",
        "fouls",
        "cleared",
    }
    assert (update.cleared, [zone.id for zone in update.zones]) == (["legalMoves"], ["discard", "hand-0"])
    await move(node, table_id, BOB, "play 6H")
    _, bobs_hand = (await ada.next()).zones
    assert bobs_hand == type(bobs_hand)(id="hand-1", count=3)


async def test_an_update_dates_its_events_only_if_its_own_time_does_not(nodes, watch):
    table_id = await pesten(node := await nodes.start())
    ada = await watch(node, ADA, table_id, compact=True)
    dated = []
    for player, text, late in ((ADA, "play 5H", 0), (BOB, "play 6H", 1)):
        await move(node, table_id, player, text)
        node.clock.advance(late)
        dated.append((await ada.next()).events[0].HasField("time"))
    assert dated == [False, True]


async def test_an_update_fits_only_the_message_before_it_on_its_own_stream(nodes, watch, monkeypatch):
    starts = [100, 200]
    monkeypatch.setattr(compact, "randrange", lambda _: starts.pop())
    table_id = await pesten(node := await nodes.start())
    ada, bob = await watch(node, ADA, table_id, compact=True), await watch(node, BOB, table_id, compact=True)
    await move(node, table_id, ADA, "play 5H")
    first, bobs = await ada.next(), await bob.next()
    await move(node, table_id, BOB, "play 6H")
    second = await ada.next()
    for *before, wrong in ([first], [ada.first, second], [ada.first, bobs], [ada.first, first, first]):
        expander = Expander()
        for message in before:
            expander.expand(message)
        with pytest.raises(WrongBase):
            expander.expand(wrong)


async def test_a_narrator_that_fails_for_a_while_leaves_no_stale_words(nodes, watch, monkeypatch):
    table_id = await pesten(node := await nodes.start())
    streams = [await watch(node, ADA._replace(language="en"), table_id, compact=compact) for compact in (True, False)]
    heard = [[stream.first for stream in streams]]
    with monkeypatch.context() as broken:
        broken.setattr(headline, "in_play", None)
        await move(node, table_id, ADA, "play 5H")
        heard.append([stream.take()[0] for stream in streams])
    await move(node, table_id, BOB, "play 6H")
    heard.append([stream.take()[0] for stream in streams])
    assert [bool(whole.headline) for _, whole in heard] == [True, False, True]
    check_rebuilt(heard)


async def test_an_update_that_would_be_too_large_is_a_reset_that_the_next_builds_on(nodes, watch, monkeypatch):
    monkeypatch.setattr(builder, "LARGEST_VIEW", 5000)
    table = await seated(node := await nodes.start())
    streams = [await watch(node, ADA, table.setup.id, compact=compact) for compact in (True, False)]
    heard = [[stream.first for stream in streams]]
    for version in (200, 201):
        table = await play_on(node, table, version)
        heard.append([stream.take()[0] for stream in streams])
    assert [(is_update(message), message.reset) for message, _ in heard[1:]] == [(False, True), (True, False)]
    check_rebuilt(heard)
