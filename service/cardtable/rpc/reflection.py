"""Server reflection, v1 and the v1alpha that older tools ask for."""

from importlib.resources import files

import grpc
from google.protobuf import descriptor_pool, text_format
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
    pool.Add(_as_v1(FileDescriptorProto.FromString(reflection_pb2.DESCRIPTOR.serialized_pb)))
    names = [service.full_name for service in service_pb2.DESCRIPTOR.services_by_name.values()]
    both = [reflection.SERVICE_NAME, _v1(reflection.SERVICE_NAME)]
    handler = grpc.stream_stream_rpc_method_handler(
        reflection.aio.ReflectionServicer([*names, health.SERVICE_NAME, *both], pool).ServerReflectionInfo,
        reflection_pb2.ServerReflectionRequest.FromString,
        reflection_pb2.ServerReflectionResponse.SerializeToString,
    )
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(name, {"ServerReflectionInfo": handler}) for name in both]
    )


def _as_v1(schema: FileDescriptorProto) -> FileDescriptorProto:
    """grpcio-reflection has only v1alpha, from which v1 differs in nothing but its name."""
    schema.ClearField("options")
    schema.name = "grpc/reflection/v1/reflection.proto"
    return text_format.Parse(_v1(text_format.MessageToString(schema)), FileDescriptorProto())


def _v1(text: str) -> str:
    return text.replace("v1alpha", "v1")
