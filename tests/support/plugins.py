"""Plug-in packages for tests."""

from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "thirty-one"


def lay_down(folder, module, source, **entry_points):
    """Write one module and its entry points into a folder, as an installer would."""
    (folder / f"{module}.py").write_text(source, encoding="utf-8")
    about = folder / f"{module}-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.0\n")
    lines = [f"{name} = {module}:{target}" for name, target in entry_points.items()]
    (about / "entry_points.txt").write_text("\n".join(["[cardtable.games]", *lines]))
