import json
import subprocess
import sys

import pytest

from cardtable.runtime import logs

PROGRAM = r"""
import asyncio, logging, sys, threading, httpx
from cardtable.runtime import logs

logs.configure("INFO", sys.argv[1])
log = logging.getLogger("test")
log.debug("too fine")
log.info("Refused %s", "a\nb\r\x1b[2J\u2028\ud800", extra={"table": 'x\ny" reason="z', "level": "forged", "seat": 2})

def deal(card="CARD_7H"):
    try:
        {}[card]
    except KeyError as error:
        raise ValueError(card) from error

try:
    deal()
except ValueError as error:
    log.exception("Failed: %s", error, extra={"error": error})
log.info("Miscounted %s %s", "CARD_7H")

async def main():
    async def forgotten():
        deal()
    asyncio.get_running_loop().call_soon(deal, "CARD_7H")
    asyncio.create_task(forgotten())
    closed = {"message": "Fatal error on SSL protocol", "exception": RuntimeError("the handler is closed")}
    asyncio.get_running_loop().call_exception_handler(closed)  # no line
    await asyncio.sleep(0)

asyncio.run(main())
httpx.Client(transport=httpx.MockTransport(lambda request: httpx.Response(200))).get("http://a.example/CARD_7H")
thread = threading.Thread(target=deal)
thread.start(), thread.join()
deal()
"""
MESSAGES = [
    "Refused a\nb\r\x1b[2J\u2028\ud800",
    "Failed: ValueError",
    "Miscounted %s %s",
    "Exception in callback deal",
    "Task exception was never retrieved",
    "An exception was not caught",
    "An exception was not caught",
]


@pytest.fixture(scope="module")
def written():
    def run(format):
        return subprocess.run([sys.executable, "-c", PROGRAM, format], capture_output=True, encoding="utf-8").stderr

    return {format: run(format) for format in logs.FORMATS}


@pytest.fixture
def records(written):
    return [json.loads(line) for line in written["json"].splitlines()]


@pytest.mark.parametrize("format", logs.FORMATS)
def test_each_record_is_one_printable_line(written, format):
    assert [line.isprintable() for line in written[format].splitlines()] == [True] * len(MESSAGES)


@pytest.mark.parametrize("format", logs.FORMATS)
def test_no_exception_message_local_or_url_is_written(written, format):
    assert "ValueError" in written[format]
    assert "CARD_7H" not in written[format]


def test_json_keeps_text_and_extra_fields_whole_and_its_own_fields_safe(records):
    assert [record["message"] for record in records] == MESSAGES
    assert [records[0][name] for name in ("level", "table", "seat")] == ["info", 'x\ny" reason="z', 2]


def test_text_quotes_a_value_that_could_pass_for_another_field(written):
    assert r' table="x\ny\" reason=\"z" ' in written["text"]


def test_an_exception_is_told_by_its_type_frames_and_causes(records):
    failure = records[1]
    assert (failure["exception"], failure["causes"][0]["exception"]) == ("ValueError", "KeyError")
    assert [frame.split(" in ")[1] for frame in failure["stack"]] == ["<module>", "deal"]


@pytest.mark.parametrize(
    ("level", "format", "flag"), [("loud", "json", "--log-level"), ("info", "xml", "--log-format")]
)
def test_an_unknown_level_or_format_is_refused(level, format, flag):
    with pytest.raises(ValueError, match=flag):
        logs.configure(level, format)
