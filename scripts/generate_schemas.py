"""Compile the protobuf schemas into the Python client's package. With --check, fail if the committed code differs."""

import sys
import tempfile
from importlib.resources import files
from pathlib import Path

from grpc_tools import protoc

ROOT = Path(__file__).resolve().parent.parent
SCHEMAS = ROOT / "proto"
TARGET = ROOT / "clients" / "python"


def compile_into(folder: Path) -> None:
    sources = sorted(str(path) for path in SCHEMAS.rglob("*.proto"))
    common = ["protoc", f"-I{SCHEMAS}", f"-I{files('grpc_tools') / '_proto'}"]
    commented = [f"--descriptor_set_out={folder}/cardtable/v1/schema.binpb", "--include_source_info"]
    (folder / "cardtable" / "v1").mkdir(parents=True)
    for arguments in (
        [f"--python_out={folder}", f"--pyi_out={folder}", *commented, *sources],
        [f"--grpc_python_out={folder}", str(SCHEMAS / "cardtable" / "v1" / "service.proto")],
    ):
        if protoc.main([*common, *arguments]):
            sys.exit("The schemas do not compile.")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        compile_into(Path(scratch))
        made = {TARGET / p.relative_to(scratch): p.read_bytes() for p in Path(scratch).rglob("*") if p.is_file()}
    stale = [path for path, content in made.items() if not path.exists() or path.read_bytes() != content]
    if "--check" in sys.argv and stale:
        sys.exit(f"Run `make generate`. Out of date: {', '.join(path.name for path in stale)}")
    for path in stale:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(made[path])


if __name__ == "__main__":
    main()
