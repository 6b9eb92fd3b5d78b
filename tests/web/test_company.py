"""Tables with other people: invitations, secrecy, spectators, and coming back."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.nodes import Node
from tests.support.plugins import EXAMPLE, lay_down
from tests.support.rest import Player
from tests.web.browsing import DESKTOP

pytestmark = pytest.mark.node

HOSTILE = "<img src=x onerror=alert(1)>"

# Copies all that the page receives, streams included, which Playwright itself can't read while they are open.
WIRETAP = """
window.traffic = '';
window.WebSocket = class extends WebSocket {
  constructor(...address) {
    super(...address);
    this.addEventListener('message', ({data}) => window.traffic += data);
  }
};
const realFetch = window.fetch;
window.fetch = async (...request) => {
  const response = await realFetch(...request);
  if (response.url.includes('/v1/games')) return response;  // it names every card, and they are nobody's
  const sink = new WritableStream({write(text) { window.traffic += text; }});
  response.clone().body.pipeThrough(new TextDecoderStream()).pipeTo(sink).catch(() => {});
  return response;
};"""


def table_for_two(host, guest, hands, **fields):
    view = host.api.create("pesten", seats=2, practice={"hands": hands, "stock": "5H"}, **fields)
    guest.api.join(view)
    host.visit(view)
    return guest.visit(view)


def test_friends_meet_by_link_pick_teams_and_play_by_the_hosts_rules(visitor):
    ada, bob = visitor("Ada"), visitor("")
    ada.open().get_by_role("link", name="Manillen").click()
    ada.page.get_by_role("radio", name="Friends").check()
    ada.page.get_by_label("Variant").select_option("short")
    ada.page.get_by_text("House rules").click()
    expect(ada.page.get_by_label("Points to win")).to_have_value("61")
    ada.page.get_by_label("Doubling").check()
    ada.button("Make the table").click()
    expect(ada.button("Invite the others")).to_be_in_viewport()
    ada.button("Invite the others").click()
    expect(ada.page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)

    bob.page.goto(ada.page.get_by_label("Invitation link").input_value())
    ada.button("Close").click()
    expect(bob.page.locator(".rules li")).to_have_text(["Points to win: 61", "Doubling"])
    bob.page.get_by_label("Your name").fill("Bob")
    bob.button("Sit here").first.click()
    expect(ada.page.locator(".seat-list li").nth(1)).to_contain_text("Bob")
    bob.page.locator(".seat-list li").nth(2).get_by_role("button").click()
    expect(ada.page.locator(".seat-list li").nth(2)).to_contain_text("Bob")
    ada.button("Start the game").click()
    expect(bob.page.get_by_role("group", name="Ada", exact=True)).to_contain_text("partner")


def test_a_quick_match_joins_a_listed_table_which_then_is_ones_own(ada, node):
    Player(node.url, "Bob").ok("POST", "/v1/matches", {"game": "zenuwen"})
    expect(ada.open().get_by_role("region", name="Open tables")).to_contain_text("Bob")
    ada.open("new/zenuwen").get_by_role("radio", name="Anyone").check()
    ada.button("Find a match").click()
    expect(ada.page.get_by_role("timer").first).to_be_visible()
    expect(ada.open().get_by_role("region", name="Your tables")).to_contain_text("Bob, Ada")


def test_each_sees_the_others_moves_and_no_page_or_traffic_holds_the_others_cards(visitor):
    ada, bob, eve = visitor("Ada"), visitor("Bob"), visitor("Eve")
    for each in (ada, bob, eve):
        each.page.add_init_script(WIRETAP)
    eve.visit(table_for_two(ada, bob, ["4H QS 9S TS", "6H KD 3C QC"]))
    ada.tap("4H")
    expect(bob.card("4H", "discard")).to_be_visible()
    bob.tap("6H", "hand-1")
    for each in (ada, eve):
        expect(each.card("6H", "discard")).to_be_visible()
    expect(eve.page.locator("button.card")).to_have_count(0)

    def known_to(each):
        each.button("Score and log").click()
        each.page.get_by_role("radio", name="API").check()
        text = each.page.content() + each.page.evaluate("traffic")
        return set(re.findall(r"(?:CARD_|play )([2-9TJQKA][CDHS])\b", text)) - {"5H", "4H", "6H"}

    assert [known_to(ada), known_to(bob), known_to(eve)] == [{"QS", "9S", "TS"}, {"KD", "3C", "QC"}, set()]


def test_a_hostile_name_stays_text_everywhere(visitor):
    ada, mallory = visitor(size=DESKTOP), visitor(HOSTILE)

    def shown_in(place):
        expect(ada.page.locator(place)).to_contain_text(HOSTILE)
        expect(ada.page.locator("img")).to_have_count(0)

    view = ada.api.create("pesten", seats=2, startMode="HOST", practice={"hands": ["4H 9S 9C", "6H"], "stock": "5H"})
    mallory.api.join(view)
    ada.open()
    row = f".table-list a[href$='{view['tableId']}']"
    shown_in(row)
    ada.page.locator(row).click()
    shown_in(".seat-list")
    ada.button("Start the game").click()
    ada.tap("4H")
    shown_in(".prompt")
    mallory.api.move(view, "play 6H")
    for place in (".opposite", ".outcome", ".score-sheet"):
        shown_in(place)
    ada.page.get_by_role("radio", name="Log").check()
    shown_in(".log")


def test_forgetting_the_last_card_gives_the_other_a_catch_button(visitor):
    ada, bob = visitor("Ada"), visitor("Bob")
    table_for_two(ada, bob, ["4H QS", "6H KD 3C"])
    ada.tap("4H")
    bob.button("Catch Ada!").click()
    expect(ada.page.locator("[data-zone='hand-0'] .card")).to_have_count(3)


def test_a_rematch_brings_both_to_one_new_table(visitor):
    ada, bob = visitor("Ada"), visitor("Bob")
    view = table_for_two(ada, bob, ["4H", "6H KD"])
    ada.tap("4H")
    ada.button("Play again").click()
    bob.button("Join the rematch").click()
    for each in (ada, bob):
        expect(each.page).to_have_url(re.compile(ada.api.view(view)["nextTableId"]))


def test_a_player_who_left_takes_the_seat_back(visitor):
    ada, bob = visitor("Ada"), visitor("Bob")
    table_for_two(ada, bob, ["4H QS 9S", "6H KD"])
    bob.button("Menu").click()
    bob.button("Leave the table").click()
    bob.button("Leave the table").click()
    expect(ada.page.get_by_role("group", name="Bob", exact=True)).to_contain_text("away")
    bob.page.wait_for_url(re.compile("#/$"))
    bob.page.go_back()
    bob.button("Take my seat back").click()
    expect(bob.card("KD", "hand-1")).to_be_visible()


def test_a_reload_a_sleeping_phone_and_a_server_restart_come_back_to_the_same_seat(visitor, tmp_path):
    with Node(tmp_path) as node:
        ada, bob = visitor("Ada", node.url), visitor("Bob", node.url)
        view = table_for_two(ada, bob, ["4H 3H QS 9S", "6H 9H KD QC"])
        bob.page.reload()
        expect(bob.card("6H", "hand-1")).to_be_visible()

        bob.context.set_offline(True)
        ada.api.move(view, "play 4H")
        bob.context.set_offline(False)
        expect(bob.card("4H", "discard")).to_be_visible()

        node.kill()
        expect(bob.page.get_by_text("No connection")).to_be_visible()
        bob.tap("6H", "hand-1")  # waits for the server, and is applied once
        node.start()
        expect(ada.card("6H", "discard")).to_be_visible()
        expect(bob.page.get_by_text("No connection")).to_be_hidden()
        ada.tap("3H")
        expect(bob.card("3H", "discard")).to_be_visible()


def test_a_table_whose_rules_have_changed_says_so_and_only_its_host_can_end_it(visitor, tmp_path):
    source = (EXAMPLE / "thirty_one.py").read_text()
    lay_down(tmp_path, "thirty_one", source, thirty_one="ThirtyOne")
    with Node(tmp_path, env={"PYTHONPATH": str(tmp_path)}) as node:
        ada, bob = visitor("Ada", node.url), visitor("Bob", node.url)
        view = bob.api.join(ada.api.create("thirty-one", seats=2))
        node.kill()
        (tmp_path / "thirty_one.py").write_text(source + "    rules_version = 2\n")
        node.start()
        for each in (ada, bob):
            each.open(f"table/{view['tableId']}")
            expect(each.page.get_by_text("rules that the server no longer has")).to_be_visible()
        expect(bob.button("End the game")).to_be_hidden()
        ada.button("End the game").click()
        ada.page.get_by_role("dialog").get_by_role("button", name="End the game").click()
        expect(bob.page.get_by_role("heading", name="Game over")).to_be_visible()
        expect(bob.page.get_by_role("link", name="Replay")).to_be_hidden()
        bob.photograph("rules-changed")


def test_a_move_that_a_failover_undid_before_the_stream_saw_it_goes_back_to_the_hand(visitor, tmp_path):
    with Node(tmp_path / "survivor") as node:
        ada, bob = visitor("Ada", node.url), visitor("Bob", node.url)
        ada.do_without_websockets()
        table_for_two(ada, bob, ["4H 3H QS 9S", "6H 9H KD QC"])
        node.freeze()
        shutil.copytree(node.folder, tmp_path / "doomed")
        node.thaw()
        with Node(tmp_path / "doomed") as doomed:

            def divert(route):
                route.fulfill(response=route.fetch(url=route.request.url.replace(node.url, doomed.url)))

            ada.page.route("**/moves", divert, times=1)
            was_on_the_pile = ada.look_out_for("[data-zone='discard'] [data-card='CARD_4H']")
            ada.tap("4H")
            was_on_the_pile()
        expect(ada.card("4H", "hand-0")).to_be_visible()
        ada.tap("3H")
        expect(bob.card("3H", "discard")).to_be_visible()
