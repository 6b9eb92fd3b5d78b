import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.gateway.json_in import read_query, read_request
from cardtable.gateway.routes import ROUTES
from cardtable.gateway.scalars import read_time
from cardtable.texts import Refusal, languages
from cardtable.v1 import cards_pb2 as cards
from cardtable.v1.games.pesten_pb2 import PestenOptions
from cardtable.v1.service_pb2 import GetViewRequest, ListTablesRequest

BY_NAME = {route.name: route for route in ROUTES}


def read(name, body=b"", query=""):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    return read_request(BY_NAME[name], {"tableId": "t", "game": "g", "seat": "0"}, read_query(query.encode()), body)


def refused(*args, **kwargs):
    with pytest.raises(Refusal) as caught:
        read(*args, **kwargs)
    return caught.value.to_error()


def pesten(**options):
    return {"options": {"pesten": options}}


def test_snake_case_means_the_same_as_camel_case():
    snake = read("CreateTable", {"shuffle_seats": True, **pesten(jack_rescue=False)})
    assert snake == read("CreateTable", {"shuffleSeats": True, **pesten(jackRescue=False)})
    assert snake.shuffle_seats and snake.options.pesten.HasField("jack_rescue")


@pytest.mark.parametrize("spelling", ["JACK_SAME_SUIT", "same-suit", "Same_Suit", "sameSuit", "same suit", 2])
def test_an_enum_value_needs_neither_its_prefix_nor_its_case(spelling):
    assert read("CreateTable", pesten(jack=spelling)).options.pesten.jack == PestenOptions.JACK_SAME_SUIT


@pytest.mark.parametrize("spelling", ["CARD_TH", "th", "10H", "10♥", "10♥️", "card_10h"])
def test_a_ten_is_written_as_people_write_it(spelling):
    play = read("MakeMove", {"action": {"play": {"cards": [spelling], "suit": "hearts"}}}).action.play
    assert (list(play.cards), play.suit) == ([cards.CARD_TH], cards.SUIT_HEARTS)


def test_a_plug_ins_card_is_a_number():
    assert read("MakeMove", {"action": {"play": {"cards": [130]}}}).action.play.cards == [130]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_body_may_come_in_any_unicode_encoding(encoding):
    assert read("CreatePlayer", '{"displayName": "Пётр"}\r\n'.encode(encoding)).display_name == "Пётр"


@pytest.mark.parametrize("body", [b"", b" \r\n", b"\xef\xbb\xbf", b'{"displayName": null}'])
def test_an_empty_body_and_null_mean_absent(body):
    assert read("CreatePlayer", body).ByteSize() == 0


@pytest.mark.parametrize(
    ("written", "milliseconds"),
    [("0s", 0), (0, 0), ("1.5s", 1500), (0.1, 100), ("2", 2000), ("250ms", 250), ("2m", 120000)],
)
def test_a_duration_is_text_or_a_number_of_seconds(written, milliseconds):
    request = read("CreateTable", {"botDelay": written})
    assert request.HasField("bot_delay") and request.bot_delay.ToNanoseconds() == milliseconds * 10**6


@pytest.mark.parametrize("key", ["chinees-poepen", "chinees_poepen", "chineesPoepen"])
def test_a_game_with_a_hyphen_keys_its_options_by_its_id(key):
    assert read("CreateTable", {"game": key, "options": {key: {}}}).options.WhichOneof("game") == "chinees_poepen"


@pytest.mark.parametrize("key", ["custom", "high-card"])
def test_a_plug_ins_options_are_keyed_by_its_id_or_by_custom(key):
    request = read("CreateTable", {"game": "High-Card", "options": {key: {"rounds": 3, "extra": {"on": [True]}}}})
    assert request.options.custom["rounds"] == 3 and request.options.custom["extra"]["on"][0] is True


def test_a_verb_without_fields_is_still_chosen():
    assert read("MakeMove", {"action": {"pass": {}}}).action.WhichOneof("verb") == "pass"


def test_a_whole_number_may_have_quotes_or_a_point():
    request = read("CreateTable", b'{"seats": "4", "bots": 3.0}')
    assert (request.seats, request.bots) == (4, 3)


@pytest.mark.parametrize(
    ("name", "body", "reason", "field"),
    [
        ("CreateTable", {"seets": 4}, "UNKNOWN_FIELD", "seets"),
        ("CreateTable", {"game": "pesten", "options": {"uno": {}}}, "UNKNOWN_FIELD", "options.uno"),
        ("CreateTable", pesten(queen="off"), "UNKNOWN_FIELD", "options.pesten.queen"),
        ("CreateTable", pesten(king="2"), "INVALID_FIELD", "options.pesten.king"),
        ("CreateTable", pesten(king=99), "INVALID_FIELD", "options.pesten.king"),
        ("CreateTable", pesten(king=True), "INVALID_FIELD", "options.pesten.king"),
        ("CreateTable", {"options": {"pesten": {}, "toepen": {}}}, "EXCLUSIVE_FIELDS", "options.toepen"),
        ("CreateTable", {"seats": True}, "INVALID_FIELD", "seats"),
        ("CreateTable", {"seats": 2.5}, "INVALID_FIELD", "seats"),
        ("CreateTable", {"seats": 2**31}, "INVALID_FIELD", "seats"),
        ("CreateTable", b'{"seats": NaN}', "INVALID_FIELD", "seats"),
        ("CreateTable", b'{"seats": 1e999}', "INVALID_FIELD", "seats"),
        ("CreateTable", b'{"seats": %b}' % (b"9" * 9000), "INVALID_FIELD", "seats"),
        ("CreateTable", {"public": "yes"}, "INVALID_FIELD", "public"),
        ("CreateTable", {"botDelay": "-1s"}, "INVALID_FIELD", "botDelay"),
        ("CreateTable", {"botDelay": 1e300}, "INVALID_FIELD", "botDelay"),
        ("CreateTable", {"labels": {"a": 1}}, "INVALID_FIELD", "labels.a"),
        ("CreateTable", {"labels": {"\ud800": "a"}}, "INVALID_FIELD", "labels"),
        ("CreateTable", {"seatPlan": [{}, {"botLevel": "wise"}]}, "INVALID_FIELD", "seatPlan[1].botLevel"),
        ("CreateTable", {"practice": {"hands": "7H"}}, "INVALID_FIELD", "practice.hands"),
        ("CreateTable", b'{"options": {"custom": {"a": [Infinity]}}}', "INVALID_FIELD", "options.custom.a[0]"),
        ("CreateTable", b'{"practice": {"seed": "a", "seed": "b"}}', "DUPLICATE_FIELD", "practice.seed"),
        ("CreateTable", {"botDelay": 1, "bot_delay": 2}, "DUPLICATE_FIELD", "bot_delay"),
        ("CreateTable", b"[" * 60000, "NESTED_TOO_DEEPLY", "body"),
        ("CreateTable", [], "INVALID_FIELD", "body"),
        ("CreatePlayer", {"displayName": "\udc00"}, "INVALID_FIELD", "displayName"),
        ("CreatePlayer", '{"displayName": "René"}'.encode("cp1252"), "INVALID_ENCODING", "body"),
        ("MakeMove", {"action": {"play": {"cards": ["2"]}}}, "INVALID_FIELD", "action.play.cards[0]"),
        ("MakeMove", {"text": "pass", "action": {}}, "EXCLUSIVE_FIELDS", "action"),
        ("MakeMove", {"tableId": "another"}, "INVALID_FIELD", "tableId"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_field(name, body, reason, field):
    error = refused(name, body)
    assert (error.code, error.reason, error.metadata["field"]) == (400, reason, field)


def test_a_refusal_says_what_is_allowed():
    assert "chinees-poepen" in refused("CreateTable", {"options": {"uno": {}}}).message
    assert "jackRescue" in refused("CreateTable", pesten(queen=1)).message
    assert '"off", "again", "reverse"' in refused("CreateTable", pesten(king="x")).message


def test_broken_json_is_located():
    error = refused("CreateTable", b'{\n  "game": pesten}')
    assert (error.reason, error.metadata["line"], error.metadata["column"]) == ("INVALID_JSON", "2", "11")


def test_free_form_options_stay_within_the_depth_that_protobuf_reads():
    def nested(levels):
        return b'{"options": {"custom": %b1%b}}' % (b'{"a":' * levels, b"}" * levels)

    request = read("CreateTable", nested(16))
    assert type(request).FromString(request.SerializeToString()) == request
    assert refused("CreateTable", nested(17)).reason == "NESTED_TOO_DEEPLY"


def test_the_query_fills_the_fields_of_a_get():
    assert read("GetView", query="after=0&wait=1.5") == GetViewRequest(table_id="t", after=0, wait=1.5)
    assert read("ListTables", query="game=&mine=&pageToken=") == ListTablesRequest()
    for query in ("mine", "mine=1", "mine=True"):
        assert read("ListTables", query=f"{query}&page_token=a%2Bb") == ListTablesRequest(mine=True, page_token="a+b")


@pytest.mark.parametrize(
    ("name", "query", "reason"),
    [
        ("GetView", "since=3", "UNKNOWN_PARAMETER"),
        ("GetView", "tableId=x", "UNKNOWN_PARAMETER"),
        ("MakeMove", "text=pass", "UNKNOWN_PARAMETER"),
        ("GetView", "after=-1", "INVALID_FIELD"),
        ("GetView", "wait=nan", "INVALID_FIELD"),
        ("GetView", "after=1&after=2", "DUPLICATE_FIELD"),
        ("GetView", "stamp=%ff", "INVALID_ENCODING"),
        ("ListTables", "mine=perhaps", "INVALID_FIELD"),
    ],
)
def test_a_bad_query_parameter_is_named(name, query, reason):
    error = refused(name, query=query)
    assert (error.reason, error.metadata["field"]) == (reason, query.partition("=")[0])


KEYS = st.sampled_from(["game", "seats", "options", "custom", "pesten", "king", "labels", "seatPlan", "botDelay", "g"])
ATOMS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=4) | KEYS
VALUES = st.recursive(ATOMS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2))


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(KEYS, VALUES, max_size=2) | st.binary(max_size=12))
def test_any_body_is_read_or_refused_in_every_language(body):
    try:
        request = read("CreateTable", body)
    except Refusal as refusal:
        assert all(refusal.to_error(language).code == 400 for language in languages())
    else:
        assert type(request).FromString(request.SerializeToString()) == request


@pytest.mark.parametrize("text", ["2031-05-09T21:00:00.5Z", "2031-05-09t23:00:00.500000000+02:00"])
def test_a_time_is_read_in_any_zone(text):
    assert read_time(text, "endTime").ToJsonString() == "2031-05-09T21:00:00.500Z"


@pytest.mark.parametrize(
    "value", ["2031-05-09T21:00:00", "2031-05-09", "0001-01-01T00:00:00+02:00", "", "\ud800", 5, ()]
)
def test_anything_but_a_time_with_a_zone_is_refused(value):
    with pytest.raises(Refusal, match="endTime"):
        read_time(value, "endTime")
