import json
import random

import pytest
from google.protobuf import json_format
from google.protobuf.message_factory import GetMessageClass

from cardtable.client.compact import is_update
from cardtable.gateway.json_out import to_json
from cardtable.gateway.routes import ROUTES
from cardtable.gateway.schema import INTEGER_RANGES, is_map, map_value
from cardtable.v1.service_pb2 import Error
from cardtable.v1.views_pb2 import View

TEXTS = ["", "Ada", 'a "quote"\n\\', "Пётр 🂡", "\u2028\x00</script>"]
FREE_FORM = [None, True, 3, 2.5, "x", [1, "a"], {"a": {"b": []}}]
REPLIES = {route.method.output_type for route in ROUTES} | {Error.DESCRIPTOR}


def scalar(field, rng):
    if field.enum_type:
        return rng.choice([*field.enum_type.values_by_number, 200])
    if field.type in INTEGER_RANGES:
        span = INTEGER_RANGES[field.type]
        return rng.choice([0, 1, 7, span[0], span[-1]])
    return rng.random() < 0.5 if field.type == field.TYPE_BOOL else rng.choice(TEXTS)


def fill(message, rng, depth=0):
    match message.DESCRIPTOR.full_name.removeprefix("google.protobuf."):
        case "Duration" | "Timestamp":
            message.FromNanoseconds(rng.choice([0, 10**9, 1_500_000_000, 1_798_000_000_123_456_000, 1]))
        case "Struct":
            message.update({"key": rng.choice(FREE_FORM)})
        case "Value":
            json_format.ParseDict(rng.choice(FREE_FORM), message)
        case _:
            message.SetInParent()
            fields = message.DESCRIPTOR.fields
            for field in rng.sample(list(fields), rng.randint(0, len(fields)) if depth < 5 else 0):
                fill_field(message, field, rng, depth + 1)
    return message


def fill_field(message, field, rng, depth):
    value = getattr(message, field.name)
    if is_map(field) and map_value(field).message_type:
        fill(value[rng.choice(TEXTS)], rng, depth)
    elif is_map(field):
        value[rng.choice(TEXTS)] = rng.randint(-9, 9) if field.name == "numbers" else rng.choice(TEXTS)
    elif field.is_repeated:
        for _ in range(rng.randint(1, 2)):
            fill(value.add(), rng, depth) if field.message_type else value.append(scalar(field, rng))
    elif field.message_type:
        fill(value, rng, depth)
    else:
        setattr(message, field.name, scalar(field, rng))


@pytest.mark.parametrize("descriptor", sorted(REPLIES, key=lambda kind: kind.name), ids=lambda kind: kind.name)
def test_every_reply_prints_as_json_format_prints_it(descriptor):
    rng = random.Random(1)
    for _ in range(100):
        message = fill(GetMessageClass(descriptor)(), rng)
        with_defaults = not (isinstance(message, View) and is_update(message))
        printed = json_format.MessageToJson(message, always_print_fields_with_no_presence=with_defaults)
        expected = json.loads(printed, parse_float=lambda text: json.loads(text.removesuffix(".0")))  # 3 for 3.0
        assert json.dumps(json.loads(to_json(message)), sort_keys=True) == json.dumps(expected, sort_keys=True)


def test_parts_of_two_types_with_the_same_bytes_are_not_mixed_up():
    view = json.loads(to_json(View(zones=[{"id": "x"}], seats=[{"player_id": "x"}])))
    assert (view["zones"][0]["id"], view["seats"][0]["playerId"]) == ("x", "x")


def test_json_is_one_line_so_that_a_name_cannot_forge_an_event():
    assert len(to_json(View(seats=[{"display_name": "a\r\n\r\ndata: {}"}])).splitlines()) == 1
