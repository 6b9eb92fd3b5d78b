"""People join, leave, vanish, return, pause and resign in any order. CARDTABLE_WHOLE=1 tries many more orders."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from hypothesis.stateful import run_state_machine_as_test as run_machine

from cardtable.tables import clocks, commands
from cardtable.tables.settings import DAY
from cardtable.v1.events_pb2 import SEAT_STATE_EMPTY, SEAT_STATE_TAKEN, STATUS_FINISHED, STATUS_PLAYING, STATUS_WAITING
from cardtable.v1.service_pb2 import MakeMoveRequest, StartTableRequest
from cardtable.v1.views_pb2 import END_REASON_ABANDONED, END_REASON_FORFEIT, END_REASON_RULES_FAILED
from tests.live.watching import watchers_on
from tests.support.clock import FakeClock
from tests.support.deals import seed_deals
from tests.support.in_process import BACKEND, nodes_on
from tests.support.sampling import sized
from tests.tables.life import CALLERS, PEOPLE, STEP_SECONDS, Life
from tests.tables.people import ending

ADA = PEOPLE[0]
LIVES = sized(50, whole=3000)
IDLE_DAYS = 2
SLACK_MS = 2 * STEP_SECONDS * 1000
"""Time passes in steps: one to come due, and one for what follows from that."""
SEEKER_MS, PLAYER_MS = 30_000 + SLACK_MS, 40_000 + SLACK_MS
HANDS = ["5H 9H", "6H 4H", "QH", "9S 3S"]
"""Pesten that is soon over."""

people = st.sampled_from(PEOPLE)
hosts_or_others = st.none() | people
"""None stands for whoever is the host."""
games = st.sampled_from([("pesten", 3), ("pesten", 2), ("toepen", 3), ("zenuwen", 2), ("manillen", 4)])
patience = st.sampled_from([None, 20, 60])
terms = st.fixed_dictionaries(
    {
        "start_mode": st.sampled_from(["START_MODE_HOST", "START_MODE_AUTO"]),
        "on_timeout": st.sampled_from(["ON_TIMEOUT_FORFEIT", "ON_TIMEOUT_BOT"]),
        "turn_timeout": st.sampled_from([10, 120, 0, DAY]).map(lambda seconds: {"seconds": seconds}),
        "public": st.booleans(),
        "minds_absence": st.booleans(),
    }
)


def while_it_is(*statuses):
    return precondition(lambda self: self.life.view.status in statuses)


waiting, playing, unfinished = (
    while_it_is(STATUS_WAITING),
    while_it_is(STATUS_PLAYING),
    while_it_is(STATUS_WAITING, STATUS_PLAYING),
)


class TableLife(RuleBasedStateMachine):
    def __init__(self, redis, endings):
        super().__init__()
        redis.client().flushall()
        seed_deals("each example alike")
        self.endings, self.verified = endings, None
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.run = self.runner.run
        self.life = self.run(self.start_node(redis.url))

    async def start_node(self, url):
        nodes = await self.stack.enter_async_context(nodes_on(url, FakeClock()))
        node = await nodes.start(idle_ttl=IDLE_DAYS * DAY, finished_ttl=100 * DAY)
        return Life(node, await self.stack.enter_async_context(watchers_on()))

    def teardown(self):
        with self.runner:
            self.run(self.stack.aclose())

    def call(self, name, caller, **fields):
        return self.run(self.life.call(name, caller or CALLERS.get(self.life.view.host_id, ADA), **fields))

    # How a table comes about

    @initialize(
        maker=st.sampled_from([ADA, ADA, ADA, BACKEND, None]),
        game=games,
        terms=terms,
        plan=st.permutations([*PEOPLE, "bot", "free", "free"]),
        maker_sits=st.sampled_from([True, True, False]),
        bots_after=patience,
        online=st.sets(people),
    )
    def make(self, maker, game, terms, plan, maker_sits, bots_after, online):
        life, (name, seats) = self.life, game
        self.game = {"game": name, "seats": seats}
        if maker is None:
            view = self.run(life.api.FindTable(ADA, **self.game, **wish_for_bots(bots_after)))
            self.run(life.begin(view, [ADA.player_id], {"public": True, "matched": True}))
            life.seekers.add(ADA.player_id)
            self.note_wish(ADA, bots_after)
        else:
            plan = [ADA, *(each for each in plan if each is not ADA)] if maker_sits else plan
            fields = terms | {"game": name, "seat_plan": [planned(each) for each in plan[:seats]]}
            if not terms["public"]:
                fields["practice"] = {"seed": "life", "hands": HANDS[:seats] * (name == "pesten")}
                fields["practice"]["stock"] = "3H" * (name == "pesten")
            view = self.run(life.api.CreateTable(maker, **fields))
            given = [seat.player_id for seat in view.seats] if maker.backend else []
            self.run(life.begin(view, [maker.player_id, *given], terms))
        life.seen[(maker or ADA).player_id] = life.now
        for person in sorted(online):
            self.run(life.come_back(person))

    @while_it_is(STATUS_FINISHED)
    @rule(asker=st.sampled_from([*PEOPLE, BACKEND]))
    def rematch(self, asker):
        given = list(self.life.seated) if asker.backend else []
        if view := self.call("Rematch", asker):
            self.run(self.life.begin(view, [asker.player_id, *given], self.life.terms | {"matched": False}))

    # What people do

    @unfinished
    @rule(person=people)
    def join(self, person):
        if self.call("JoinTable", person, invite_code=self.life.table.setup.stored.invite_code):
            assert person.player_id not in self.life.removed
            self.life.agreed.add(person.player_id)

    @precondition(lambda self: self.life.table.lobby_entry)
    @rule(person=people, bots_after=patience)
    def seek(self, person, bots_after):
        life, sat_there = self.life, person.player_id in self.life.seated
        view = self.call("FindTable", person, **self.game, **wish_for_bots(bots_after))
        if view.table_id != life.table_id:
            self.run(life.api.LeaveTable(person, table_id=view.table_id))
            return
        life.agreed.add(person.player_id)
        if not sat_there:
            life.seekers.add(person.player_id)
        self.note_wish(person, bots_after)

    def note_wish(self, person, bots_after):
        if bots_after:
            wishes, at = self.life.bots_at, self.life.now + bots_after * 1000
            wishes[person.player_id] = min(wishes.get(person.player_id, at), at)

    @unfinished
    @rule(person=hosts_or_others)
    def leave(self, person):
        self.call("LeaveTable", person)

    @waiting
    @rule(caller=hosts_or_others, seat=st.integers(0, 2))
    def clear_seat(self, caller, seat):
        before = self.life.view
        if self.call("LeaveTable", caller, seat=seat):
            self.life.removed |= {before.seats[seat].player_id} - {caller.player_id if caller else before.host_id}

    @unfinished
    @rule(person=people)
    def vanish_or_come_back(self, person):
        life = self.life
        self.run(life.vanish(person) if person.player_id in life.streams else life.come_back(person))

    @waiting
    @rule(caller=hosts_or_others)
    def start(self, caller):
        self.call("StartTable", caller)

    @playing
    @rule(caller=hosts_or_others, name=st.sampled_from(["PauseTable", "PauseTable", "ResumeTable", "EndTable"]))
    def use_the_hosts_say(self, caller, name):
        self.call(name, caller)

    @playing
    @rule(caller=hosts_or_others, seconds=st.sampled_from([0, 10, 120, DAY]))
    def set_timer(self, caller, seconds):
        self.call("SetTimer", caller, turn_timeout={"seconds": seconds})

    @playing
    @rule(person=hosts_or_others)
    def resign(self, person):
        self.call("Resign", person)

    @playing
    @rule(turns=st.sampled_from([1, 2, 12]))
    def move(self, turns):
        life = self.life
        for _ in range(turns):
            for seat in [seat for seat in life.view.waiting_for if life.view.seats[seat].player_id in life.holders][:1]:
                person = CALLERS[life.view.seats[seat].player_id]
                assert self.call("MakeMove", person, text=str(life.table.game.required_moves(seat)[0]))
                life.agreed.add(person.player_id)

    # Time

    @unfinished
    @rule(seconds=st.sampled_from([5, 15, 65]))
    def wait(self, seconds):
        for _ in range(seconds // STEP_SECONDS):
            self.run(self.life.step())
            self.check()
            if self.life.view.status == STATUS_FINISHED:
                return

    @unfinished
    @rule(really=st.integers(0, 3))
    def nobody_acts_ever_again(self, really):
        if really == 3:
            self.run(self.life.step(IDLE_DAYS * DAY + 3600))
            self.run(
                self.life.step(IDLE_DAYS * DAY + 3600)
            )  # if bots filled the table meanwhile, its idle time began anew
            assert self.life.view.status == STATUS_FINISHED

    # What must hold

    @invariant()
    def check(self):
        life = self.life
        assert {player_id for player_id, seat in life.seated.items() if seat.unconfirmed} == life.unconfirmed
        no_waiting_room_is_stranded(life)
        play_waits_for_somebody_who_can_act(life)
        no_unconfirmed_seat_wins_or_loses_on_time(life)
        if life.table.dealt and life.table.finished and self.verified != life.table_id:
            self.verified = life.table_id
            self.endings[self.run(ending(life.api, life.table_id))[0], bool(life.unconfirmed)] += 1


def planned(wish):
    return {} if wish == "free" else {"bot_level": "BOT_LEVEL_EASY"} if wish == "bot" else {"player_id": wish.player_id}


def wish_for_bots(seconds):
    return {"fill_with_bots_after": {"seconds": seconds}} if seconds else {}


def is_slow(life):
    return life.view.turn_timeout.seconds > 600


def somebody_has_the_hosts_say(life, command):
    """It lies with one who chose to be there, or with a host who never sat, or else with any who hold a seat."""
    host = life.view.host_id
    if life.holders and not (life.view.rematch_of and host in life.holders & life.unconfirmed):
        assert host in (life.holders & life.agreed or life.holders) or (host and host not in life.sat)
        assert life.could(partial(command, CALLERS[host]))


def start(caller, draft):
    commands.start(caller, StartTableRequest(), draft)


def no_waiting_room_is_stranded(life):
    view, waits = life.view, life.view.status == STATUS_WAITING
    full = all(seat.state != SEAT_STATE_EMPTY for seat in view.seats)
    guests = life.seated.keys() & life.agreed - {view.host_id}
    held_up = waits and full and life.terms["public"] and view.host_id in life.seated and guests
    held_up_ms = life.lasted_ms("held up by", held_up and view.host_id)
    if not waits:
        return
    assert not full or life.terms["start_mode"] == "START_MODE_HOST"
    somebody_has_the_hosts_say(life, start)
    if view.host_id in life.unconfirmed:
        assert all(life.could(partial(start, CALLERS[guest])) for guest in guests)
    if life.terms.get("matched"):
        assert view.host_id in (life.seated or [""])
        assert life.table.setup.stored.fill_at == min(life.bots_at.values(), default=0)
        assert not 0 < life.table.setup.stored.fill_at < life.now
    if not is_slow(life):
        assert all(life.gone_ms(seeker) <= SEEKER_MS for seeker in life.seekers)
        assert min(held_up_ms, life.gone_ms(view.host_id)) <= SEEKER_MS


def play_waits_for_somebody_who_can_act(life):
    view, in_play = life.view, life.view.status == STATUS_PLAYING
    people = {n: seat for n, seat in enumerate(view.seats) if seat.state == SEAT_STATE_TAKEN and seat.player_id}
    awaited = {number: seat for number, seat in people.items() if number in view.waiting_for and not seat.away}
    still_ms = life.lasted_ms("version", view.version)
    if not in_play:
        return
    if view.paused:
        assert not view.waiting_for
        somebody_has_the_hosts_say(life, clocks.resume)
        return
    assert view.waiting_for
    if awaited.keys() != set(view.waiting_for):
        assert still_ms <= SLACK_MS, "a bot does not move"
    forfeits = life.terms.get("on_timeout") == "ON_TIMEOUT_FORFEIT"
    minds_absence = (life.terms["public"] or life.terms["minds_absence"]) and not forfeits and not is_slow(life)
    for number, seat in awaited.items():
        request = MakeMoveRequest(text=str(life.table.game.required_moves(number)[0]))
        assert life.could(partial(commands.move, CALLERS[seat.player_id], request))
        if view.turn_timeout.seconds:
            assert still_ms <= view.turn_timeout.seconds * 1000 + SLACK_MS, "a clock does not run out"
        if minds_absence and seat.player_id in life.agreed:
            assert min(still_ms, life.gone_ms(seat.player_id)) <= PLAYER_MS, "play waits for a ghost"


def no_unconfirmed_seat_wins_or_loses_on_time(life):
    view, stored = life.view, life.table.setup.stored
    assert view.result.reason != END_REASON_RULES_FAILED
    if view.result.reason == END_REASON_ABANDONED:
        assert not view.result.winners and {place.rank for place in view.result.ranking} == {1}
    if not life.unconfirmed:
        assert "unconfirmed" not in view.result.notes
        return
    assert view.result.reason != END_REASON_FORFEIT and stored.forfeits == stored.resigned
    assert not any(life.seated[player_id].bot_played for player_id in life.unconfirmed & life.holders)
    assert not life.unconfirmed & {view.seats[seat].player_id for seat in stored.forfeits}
    assert view.status != STATUS_FINISHED or "unconfirmed" in view.result.notes


@pytest.mark.timeout(sized(300, whole=3600))
def test_a_tables_whole_life(scratch_redis):
    """Hypothesis draws on the constants of all loaded modules, so the lives differ with what else is collected."""
    endings, wanted = Counter(), {("ABANDONED", True), ("ABANDONED", False), ("RESIGNED", False)}
    for lives in LIVES, 5 * LIVES:
        run_machine(
            partial(TableLife, scratch_redis, endings),
            settings=settings(
                max_examples=lives,
                stateful_step_count=25,
                derandomize=True,
                database=None,
                deadline=None,
                report_multiple_bugs=False,
                suppress_health_check=list(HealthCheck),
            ),
        )
        if wanted <= set(endings):
            break
    assert wanted <= set(endings), "too few lives got far"
