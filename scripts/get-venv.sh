#!/bin/sh
# Makes sure that the folder $1 is a virtual environment of Python 3.11 or later, with uv in it. Quick when it is.
# PYTHON names the interpreter to use.
set -eu

venv=$1

# Prints nothing for a Python that is too old or does not run.
version() {
    "$1" -c 'import sys; print("%d.%d" % sys.version_info[:2] if sys.version_info >= (3, 11) else "")' 2>/dev/null || true
}

fail() {
    echo "$*" >&2
    exit 1
}

find_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        [ -z "$(version "$python")" ] || { echo "$python" && return; }
    done
    fail "Cardtable needs Python 3.11 or later, and none is on the PATH. Install one, or add PYTHON=/path/to/python."
}

present=$(version "$venv/bin/python")
wanted=$present
if [ -n "${PYTHON:-}" ]; then
    wanted=$(version "$PYTHON")
    [ -n "$wanted" ] || fail "PYTHON names $PYTHON, which is not Python 3.11 or later."
fi

if [ -z "$present" ] || [ "$present" != "$wanted" ]; then
    python=${PYTHON:-$(find_python)}
    if [ -e "$venv" ] && [ ! -f "$venv/pyvenv.cfg" ] && [ -n "$(ls -A "$venv")" ]; then
        fail "$venv is not a virtual environment. Move it out of the way."
    fi
    echo "Making $venv with Python $(version "$python")"
    "$python" -m venv --clear --without-pip "$venv"
fi

if [ ! -x "$venv/bin/uv" ]; then
    "$venv/bin/python" -m ensurepip >/dev/null || fail "This Python can't install pip. On Debian and Ubuntu: apt install python3-venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check uv
fi
