"""Server reflection."""

from importlib.resources import files

import grpc
from google.protobuf import descriptor_pool
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from google.rpc import error_details_pb2
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2

from cardtable.v1 import service_pb2


def enable_reflection(server: grpc.aio.Server) -> None:
    """From the compiled schemas: the generated modules leave out fields' JSON names, which grpcurl prints by."""
    schemas = FileDescriptorSet.FromString((files("cardtable.v1") / "schema.binpb").read_bytes())
    ours = {file.name: file for file in schemas.file}
    pool, added = descriptor_pool.DescriptorPool(), set()

    def add(name: str) -> None:
        if name not in added:
            added.add(name)
            file = ours.get(name) or FileDescriptorProto.FromString(
                descriptor_pool.Default().FindFileByName(name).serialized_pb
            )
            for dependency in file.dependency:
                add(dependency)
            pool.Add(file)

    for module in (service_pb2, health_pb2, reflection_pb2, error_details_pb2):
        add(module.DESCRIPTOR.name)
    names = [service.full_name for service in service_pb2.DESCRIPTOR.services_by_name.values()]
    reflection.enable_server_reflection([*names, health.SERVICE_NAME, reflection.SERVICE_NAME], server, pool)
