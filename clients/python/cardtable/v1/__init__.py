"""The messages and stubs of the API. The `_pb2` modules and `schema.binpb` are generated from `proto/`."""
