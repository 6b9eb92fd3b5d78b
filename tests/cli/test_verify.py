"""What `cardtable verify` says, and its reader under a fuzzer. What that lets through is fuzzed in tests/records."""

import json
import re
import resource
import subprocess
from contextlib import suppress
from copy import deepcopy

import pytest
from click.testing import CliRunner
from google.protobuf.json_format import MessageToJson
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardtable.cli.verify import command, read_record
from cardtable.games.pesten.rules import Pesten
from cardtable.records.replay import BadRecord
from cardtable.records.seals import withhold_id
from cardtable.records.verification import verify
from tests.support.nodes import COMMAND
from tests.support.records import altered, as_format_1, erase_name, paths, played, recorded, with_new_digest
from tests.support.sampling import sized

SEEDED = settings(max_examples=sized(100, whole=300), derandomize=True, deadline=None, database=None)
TEXT = st.text(st.characters(), max_size=6) | st.sampled_from(["\ud800", "NaN", "1e999", "pesten", "custom", "seat"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.just(10**400),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]

pytestmark = pytest.mark.filterwarnings("ignore:Bool value:FutureWarning")


def sound():
    return recorded(Pesten, 4) | {"labels": {"room": "one"}}


def read_and_verify(data):
    with suppress(BadRecord):
        verify(Pesten, read_record(data))


def said(record, *, without=()):
    """The exit code and the output, for a player who gave the entropy "mine" and kept all but `without`."""
    kept = {"--commitment": record.commitment, "--entropy": "mine", "--digest": record.digest}
    flags = [word for flag, value in kept.items() if flag not in without for word in (flag, value)]
    done = CliRunner().invoke(command, ["-", *flags], input=MessageToJson(record))
    return done.exit_code, done.output


def alone():
    return played(Pesten, people=[0], entropy=["mine"], givers=[{"seat": 0}])


def test_a_file_of_3_gb_is_refused_under_a_cap_on_memory_and_time(tmp_path):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    with (path := tmp_path / "huge.json").open("wb") as sparse:
        sparse.truncate(3 << 30)
    done = subprocess.run([*COMMAND, "verify", path], capture_output=True, text=True, preexec_fn=cap)
    assert done.returncode == 1 and "too large" in done.stderr and "Traceback" not in done.stderr


def test_a_small_file_of_millions_of_values_is_refused_unparsed():
    with pytest.raises(BadRecord, match="too large"):
        read_record(b'{"moves": [' + b"{}," * 1_000_000 + b"{}]}")


def test_a_full_check_says_that_the_server_could_not_pick_the_deal():
    status, output = said(alone())
    assert status == 0 and output.startswith("The record holds: pesten, ") and "Not checked" not in output
    assert "the server could not pick this deal" in output
    assert "The last word on the deal was from seat 0, and you named that piece." in output


@pytest.mark.parametrize(
    "without", [["--commitment"], ["--entropy"], ["--digest"], ["--commitment", "--entropy", "--digest"]], ids=" ".join
)
def test_each_flag_that_is_left_out_is_named_as_not_checked(without):
    status, output = said(alone(), without=without)
    assert status == 0 and output.startswith("The record holds, as far as it was checked: ")
    assert re.findall(r"Give (--\w+)", output.partition("Not checked:")[2]) == without
    assert ("could not pick" in output) == (without == ["--digest"])


def test_a_lone_players_record_with_more_entropy_after_theirs_fails():
    record = played(Pesten, people=[0], entropy=["mine", "try 5999"], givers=[{"seat": 0}, {"host": True}])
    for each in record, as_format_1(Pesten, deepcopy(record)):
        status, output = said(each)
        assert status == 1 and "entropy[1]: " in output and "the server could have picked the deal" in output


def test_another_players_entropy_is_not_vouched_for_and_the_last_word_is_named():
    status, output = said(played(Pesten, people=[0, 2], entropy=["mine", "hers"], givers=[{"seat": 0}, {"seat": 2}]))
    assert status == 0 and "could not pick" not in output
    assert "The entropy from seat 2." in output and "The last word on the deal was from seat 2." in output


def test_a_practice_deal_is_never_vouched_for():
    record = alone()
    record.practice.SetInParent()
    status, output = said(with_new_digest(Pesten, record))
    assert status == 0 and "practice table" in output and "could not pick" not in output


def test_withheld_ids_and_erased_names_are_named_as_not_checked():
    record = played(Pesten, people=[0, 1, 2], entropy=["mine"], givers=[{"seat": 0}])
    withhold_id(record, 1, "player:one")
    withhold_id(record, 2, "player:two")
    erase_name(record, 2)
    status, output = said(record)
    assert status == 0 and "The id of seat 1, seat 2: " in output and "The name of seat 2: " in output


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_record_is_read_in_any_encoding(encoding):
    assert read_record(json.dumps(sound()).encode(encoding)).seed == sound()["seed"]


def test_a_field_that_is_given_twice_is_refused():
    with pytest.raises(BadRecord, match="seed is given twice"):
        read_record(b'{"seed": "00", "game": "pesten", "seed": "11"}')
    with pytest.raises(BadRecord, match="given twice, in two spellings"):
        read_record(b'{"seats": [{"displayName": "Eve", "display_name": "Ada"}]}')


@SEEDED
@given(st.binary(max_size=30))
@example(b"[" * 100_000)
@example(b'{"format": ' + b"9" * 5000 + b"}")
@example(b'{"options": {"custom": ' + b'{"a":' * 300 + b"1" + b"}" * 302)
def test_any_bytes_fail_as_a_bad_record_and_in_no_other_way(data):
    with pytest.raises(BadRecord):
        verify(Pesten, read_record(data))


@SEEDED
@given(st.data())
def test_damaged_text_fails_as_a_bad_record_or_not_at_all(data):
    text = json.dumps(sound()).encode(data.draw(st.sampled_from(ENCODINGS)))
    start, length = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 8))
    read_and_verify(text[:start] + data.draw(st.binary(max_size=4)) + text[start + length :])


@SEEDED
@given(st.data())
def test_any_value_in_any_field_fails_as_a_bad_record_or_not_at_all(data):
    path = data.draw(st.sampled_from([*paths(sound()), ("practice",), ("options", "custom")]))
    read_and_verify(json.dumps(altered(sound(), path, data.draw(JSON))).encode())
