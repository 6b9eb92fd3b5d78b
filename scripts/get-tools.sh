#!/bin/sh
# Puts the programs that the tests marked `tools` need in .tools/bin. Quick when they are there.
set -eu

# From conda-forge. One program a line, as PROGRAM or PROGRAM:PACKAGE.
wanted='
grpcurl
docker-compose
kubectl:kubernetes-client
kube-apiserver:kubernetes-server
etcd
actionlint
'

tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
manager=$(command -v micromamba || command -v mamba || command -v conda || true)
mkdir -p "$tools/bin"

for entry in $wanted; do
    program=${entry%%:*}
    [ -x "$tools/bin/$program" ] && continue
    if [ -z "$manager" ]; then
        echo "Getting $program takes micromamba, mamba or conda. Install one, or link $program into $tools/bin." >&2
        exit 1
    fi
    echo "Getting $program, into $tools"
    # An environment each, so that one program's libraries never hold back another's.
    rm -rf "${tools:?}/conda/$program"
    "$manager" create --yes --quiet --prefix "$tools/conda/$program" --override-channels --channel conda-forge "${entry#*:}"
    ln -sf "../conda/$program/bin/$program" "$tools/bin/$program"
done

# From PyPI, and kept apart: one holds back the server's libraries, and one has a plug-in that slows every pytest.
for entry in openapi-python-client==0.29.1 schemathesis==4.32.5; do
    program=${entry%%==*}
    [ -x "$tools/bin/$program" ] && continue
    echo "Getting $program, into $tools"
    UV_TOOL_DIR="$tools/uv" UV_TOOL_BIN_DIR="$tools/bin" "${UV:-$tools/../.venv/bin/uv}" tool install --quiet --force "$entry"
done
