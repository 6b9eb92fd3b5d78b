#!/bin/sh
# Makes sure that the tests have Redis 7 or later. If there is none, puts Debian's or conda-forge's in .tools/redis.
set -eu

tools="$(cd "$(dirname "$0")/.." && pwd)/.tools/redis"
own="$tools/bin/redis-server"

recent() {
    major=$("$1" --version 2>/dev/null | sed -n 's/.* v=\([0-9]*\)\..*/\1/p')
    [ "${major:-0}" -ge 7 ]
}

# Unpacked, never installed: that needs no root, and starts no system service.
from_debian() (
    command -v apt-get >/dev/null || return 1
    work="$tools/apt"
    mkdir -p "$work/lists/partial" "$work/cache/archives/partial" "$tools/bin" && cd "$work" || return 1
    set -- -qq -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o Debug::NoLocking=1 \
        -o "APT::Sandbox::User=$(id -un)"
    apt-get "$@" update || return 1
    missing=$(apt-get "$@" --simulate --no-install-recommends install redis-tools | awk '/^Inst/ { print $2 }')
    # shellcheck disable=SC2086
    apt-get "$@" download redis-server redis-tools $missing || return 1
    for package in ./*.deb; do dpkg-deb --extract "$package" "$tools/debian" || return 1; done
    cd "$tools" && rm -rf "$work"
    cat >"$own" <<'WRAPPER'
#!/bin/sh
root="$(dirname "$0")/../debian"
for folder in "$root"/usr/lib/*-linux-* "$root"/lib/*-linux-*; do
    export LD_LIBRARY_PATH="$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
exec "$root/usr/bin/redis-server" "$@"
WRAPPER
    chmod +x "$own" && recent "$own"
)

from_conda_forge() {
    for manager in micromamba mamba conda; do
        command -v "$manager" >/dev/null || continue
        rm -rf "$tools"
        "$manager" create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge 'redis-server>=7' &&
            recent "$own" && return
    done
    return 1
}

if [ -n "${CARDTABLE_TEST_REDIS:-}" ]; then
    recent "$CARDTABLE_TEST_REDIS" && exit
    echo "CARDTABLE_TEST_REDIS names $CARDTABLE_TEST_REDIS, which is not a Redis 7 or later." >&2
    exit 1
fi

if recent redis-server || recent valkey-server || recent "$own"; then
    exit
fi

echo "Getting Redis for the tests, into $tools"
if ! from_debian && ! from_conda_forge; then
    echo "The tests need Redis 7 or later, or Valkey. Install one (brew install redis, dnf install valkey," >&2
    echo "apt install redis-server), or set CARDTABLE_TEST_REDIS to its server program." >&2
    exit 1
fi
