"""Plug-in packages for tests."""

import os
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "thirty-one"
KLAVERJASSEN = EXAMPLE.with_name("klaverjassen")


def install(folder, package):
    """Build a package and install it into a folder, as its author would."""
    command = ["pip", "install", "--quiet", "--no-deps", "--python", sys.executable, "--target", folder, package]
    subprocess.run([sys.executable, "-m", "uv", *command], check=True)


def run(environment, *command):
    """The output of a command that must succeed, given the variables with which it finds the plug-ins."""
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_own_tests(environment, package, *flags):
    """A package's own tests need none of this project's pytest plug-ins, which are slow to load."""
    bare = environment | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return run(bare, sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", package, *flags)


def lay_down(folder, module, source, **entry_points):
    """Write one module and its entry points into a folder, as an installer would."""
    (folder / f"{module}.py").write_text(source, encoding="utf-8")
    about = folder / f"{module}-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.0\n")
    lines = [f"{name} = {module}:{target}" for name, target in entry_points.items()]
    (about / "entry_points.txt").write_text("\n".join(["[cardtable.games]", *lines]))
