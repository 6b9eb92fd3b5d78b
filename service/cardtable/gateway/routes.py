"""The REST routes, as the schemas declare them."""

import re
from dataclasses import dataclass
from typing import Any

from google.protobuf.descriptor import FieldDescriptor, MethodDescriptor

from cardtable.v1 import routes_pb2, service_pb2

SERVICE = service_pb2.DESCRIPTOR.services_by_name["TableService"]
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Route:
    method: MethodDescriptor
    verb: str
    template: str
    in_path: tuple[FieldDescriptor, ...]
    elsewhere: tuple[FieldDescriptor, ...]
    """The fields that come from the body of a POST, or else from the query."""

    @property
    def name(self) -> str:
        return str(self.method.name)

    @property
    def has_body(self) -> bool:
        return self.verb == "POST"

    @property
    def streams(self) -> bool:
        return bool(self.method.server_streaming)

    def path(self, placeholder: str) -> str:
        """The path, with each field's JSON name put into `placeholder`, such as "<{}>"."""
        fields = self.method.input_type.fields_by_name
        return _PLACEHOLDER.sub(lambda found: placeholder.format(fields[found[1]].json_name), self.template)


def _route(method: Any) -> Route | None:
    declared = method.GetOptions().Extensions[routes_pb2.route]
    if not declared:
        return None
    verb, template = declared.split()
    in_path = tuple(method.input_type.fields_by_name[name] for name in _PLACEHOLDER.findall(template))
    return Route(method, verb, template, in_path, tuple(f for f in method.input_type.fields if f not in in_path))


ROUTES = tuple(filter(None, map(_route, SERVICE.methods)))
