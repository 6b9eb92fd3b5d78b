"""Every field of a record is covered by its digest or checked by its replay, and an id or a name can be taken out."""

import json
import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict, MessageToJson
from google.protobuf.message import Message

from cardtable.cli.verify import read_record
from cardtable.engine import Options
from cardtable.engine.shuffle import seed_from_text
from cardtable.games.manillen.rules import Manillen
from cardtable.games.pesten.rules import Pesten
from cardtable.games.registry import all_games
from cardtable.records.replay import BadRecord
from cardtable.records.seals import new_seals, withhold_id
from cardtable.records.verification import Kept, verify
from cardtable.v1.views_pb2 import BOT_LEVEL_EASY
from tests.support.records import as_format_1, erase_name, played, with_new_digest
from tests.support.rest import Player, at
from tests.support.sound_game import Sound

MANUAL = (Path(__file__).parents[2] / "docs" / "fair-deals.md").read_text()
RELEASED = Path(__file__).parents[1] / "compatibility" / "fixtures" / "format-1" / "records"


@dataclass(frozen=True)
class PlugInOptions(Options):
    stake: int = 5


class PlugIn(Sound):
    """Its options are JSON, where a built-in game's have a message."""

    options: PlugInOptions


def full(rules):
    """A short game's record, with an element in each list of messages, so that `alterations` reaches their fields."""
    record = played(rules, 3, people=[0], entropy=["mine"], givers=[{"seat": 0}], seed=seed_from_text("text"))
    record.table_id, record.practice.seed, record.labels["league"], record.shuffle_seats = "table", "text", "één", True
    record.label_seals["league"].salt = "00ff"
    for number, time in enumerate([record.start_time, *(move.time for move in record.moves[1:]), record.end_time]):
        time.FromSeconds(1_800_000_000 + number)
    for seat in record.seats[1:]:
        seat.bot_level = BOT_LEVEL_EASY
    for move in record.moves:
        move.by_bot = move.seat > 0
    old = {"player_id": "user:old", "display_name": "Old", "until_move": 1, "time": record.start_time}
    record.replaced.add(seat=0, seals=new_seals(1)[0], **old)
    record.result.notes.append("substituted")
    return with_new_digest(rules, record)


def alterations(message):
    """Copies of a message that each differ from it in one field, at any depth, with that field's name."""
    for field in message.DESCRIPTOR.fields:
        value, present = getattr(message, field.name), field in dict(message.ListFields())
        values = [(field.full_name, None)] if present and value else []
        if field.message_type and field.message_type.GetOptions().map_entry:
            assert value or message.format == 1, f"Give {field.full_name} an entry in `full`."
            for key, item in value.items():
                values.append((field.full_name, {**value, f"{key}0": item}))
                values += [(name, {**value, key: other}) for name, other in _others(field, item)]
        elif field.is_repeated:
            blank = {field.TYPE_MESSAGE: {}, field.TYPE_STRING: "7H"}.get(field.type, 0)
            values.append((field.full_name, [*value, blank]))
            for index in {0, len(value) - 1} if value else ():
                for name, other in _others(field, value[index]):
                    values.append((name, [*value[:index], other, *value[index + 1 :]]))
        elif field.message_type and not present:
            values.append((field.full_name, type(value)()))
        else:
            values += _others(field, value)
        for name, other in values:
            copy = deepcopy(message)
            copy.ClearField(field.name)
            copy.MergeFrom(type(message)(**{field.name: other}))
            yield name, copy


def _others(field, value):
    if isinstance(value, Message):
        return list(alterations(value))
    if field.enum_type:
        return [(field.full_name, number) for number in field.enum_type.values_by_number if number != value]
    if isinstance(value, bool):
        return [(field.full_name, not value)]
    return [(field.full_name, value + ("0" if isinstance(value, str) else 1))]


def unnoticed(rules, record):
    """The fields in which a change gets past someone who kept the digest."""
    kept, passed = Kept(digest=record.digest), set()
    verify(rules, record, kept)
    for name, altered in alterations(record):
        assert altered != record, name
        with suppress(BadRecord):
            verify(rules, altered, kept)
            passed.add(name.removeprefix("cardtable.v1."))
    return passed


@pytest.mark.sampled(4)
@pytest.mark.parametrize("rules", [*all_games(), PlugIn], ids=lambda rules: rules.id)
def test_a_change_to_any_field_fails(rules):
    record = full(rules)
    assert all(getattr(record, field.name) for field in record.DESCRIPTOR.fields if field.message_type), "see `full`"
    assert unnoticed(rules, record) == set()


def test_a_stand_in_does_not_open_any_other_field_to_change():
    record = full(Manillen)
    withhold_id(record, 0, "player:stand-in")
    erase_name(record, 0)
    assert unnoticed(Manillen, record) == set()  # the stand-in itself can change, but only in the ranking too


def test_format_1_leaves_open_only_what_its_verdict_names():
    record = as_format_1(Manillen, full(Manillen))
    assert unnoticed(Manillen, record) == {"Seat.bot_level", "Seat.state", "Practice.seed", "Record.erased"}
    assert any(line.startswith("Bots' levels, who left") for line in verify(Manillen, record).unchecked)


def test_swapped_teams_fail_in_both_formats():
    for record in full(Manillen), read_record((RELEASED / "manillen.json").read_bytes()):
        record.seats[0].team, record.seats[1].team = record.seats[1].team, record.seats[0].team
        with pytest.raises(BadRecord, match=r"^seats\[0\].team: "):
            verify(Manillen, record, Kept(digest=record.digest))


def digest_by_the_manual(record):
    chain = times = b""
    for move in record["moves"]:
        if "time" in move:
            times = sha256(times + b"%d" % (datetime.fromisoformat(move["time"]).timestamp() * 1000)).digest()
            record["moveTimes"] = times.hex()
        chain = sha256(chain + f"{move['seat']} {int(move.get('byBot', 0))} {move['text']}".encode()).digest()
    replaced = [(old, old.pop("seals")) for old in record.get("replaced", ())]
    for seat, seals in [*zip(record["seats"], record.pop("seals"), strict=True), *replaced]:
        for name, seal in seals.items():
            salted = sha256(seal.get("salt", "").encode()).digest() + seat.get(name, "").encode()
            seat[name] = seal.get("hash") or sha256(salted).hexdigest()
    for key, seal in record.pop("labelSeals", {}).items():
        salted = sha256(seal.get("salt", "").encode()).digest() + record["labels"][key].encode()
        record["labels"][key] = seal.get("hash") or sha256(salted).hexdigest()
    for place in record["result"]["ranking"]:
        place.pop("playerId", None)
    del record["digest"]
    text = json.dumps(record | {"moves": chain.hex()}, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return sha256(text.encode()).hexdigest()


@pytest.mark.parametrize("rules", [Pesten, PlugIn], ids=lambda rules: rules.id)
def test_the_digest_is_the_one_that_the_manual_states(rules):
    record = full(rules)
    withhold_id(record, 0, "player:stand-in")
    fields = json.loads(MessageToJson(record), parse_float=lambda text: int(float(text)))
    assert digest_by_the_manual(fields) == record.digest


def test_the_manuals_salted_hash_is_right():
    record = full(Pesten)
    salt, name, expected = re.search(r"salt `(\w+)`, the name `(.+?)` has the hash\s+`(\w+)`", MANUAL).groups()
    record.seals[0].display_name.salt, record.seats[0].display_name = salt, name
    erase_name(record, 0)
    assert record.seals[0].display_name.hash == expected


def test_a_real_record_verifies_for_every_player_with_the_others_ids_withheld_and_a_name_erased(node):
    players = [Player(node.url, name) for name in ("Ada L.", "Bob M.", "Cas N.")]
    table = players[0].create("manillen", bots=1, botDelay="60s", labels={"league": "north"})
    for player in players[1:]:
        player.join(table)
    kept = Kept(table["commitment"], (), players[0].ok("POST", at(table, "end"))["digest"])
    whole = read_record(players[0].send("GET", at(table, "record")).content)
    for own in range(len(players)):
        record, others = deepcopy(whole), {0, 1, 2} - {own}
        for seat in {*others, 3}:
            withhold_id(record, seat, f"player:{seat}")
            withhold_id(record, seat, f"player:{seat}-again")
        erase_name(record, 1)
        text = MessageToJson(record)
        verify(Manillen, read_record(text.encode()), kept)
        gone = ["Bob M.", whole.seals[1].display_name.salt]
        gone += [secret for seat in others for secret in (players[seat].id, whole.seals[seat].player_id.salt)]
        assert players[own].id in text and [secret for secret in gone if secret in text] == []


def test_no_salt_is_used_twice_even_in_a_rematch_with_the_same_seed(node):
    ada = Player(node.url)
    first = ada.create(seats=2, bots=1, botDelay="60s", practice={"seed": "same"})
    ada.ok("POST", at(first, "end"))
    second = ada.ok("POST", at(first, "rematch"))
    ada.ok("POST", at(second, "end"))
    records = [ada.ok("GET", at(table, "record")) for table in (first, second)]
    salts = [seal["salt"] for record in records for seals in record["seals"] for seal in seals.values()]
    assert len(set(salts)) == len(salts) == 8


def test_a_record_of_format_1_keeps_its_real_ids():
    record = read_record((RELEASED / "manillen.json").read_bytes())
    before = MessageToDict(record)
    withhold_id(record, 0, "player:stand-in")
    assert MessageToDict(record) == before
