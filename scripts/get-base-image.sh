#!/bin/sh
# Puts a stand-in for python:3.13-slim in .tools/base-image: the same Debian, with Debian's own Python 3.13.
# It needs root and debootstrap, but no registry of images. Quick when it is there.
set -eu

base="$(cd "$(dirname "$0")/.." && pwd)/.tools/base-image"
[ -d "$base" ] && exit

echo "Making a base image, in $base"
rm -rf "$base.unfinished"
mkdir -p "$base.unfinished"
debootstrap --variant=minbase --include=python3,python3-venv,python-is-python3,ca-certificates trixie "$base.unfinished" >/dev/null
rm "$base.unfinished"/var/cache/apt/archives/*.deb
mv "$base.unfinished" "$base"
