#!/usr/bin/env bash
# A server for CARDTABLE_TEST_REDIS whose clock is up to 10 s off, by another amount at each start. It needs Debian's
# faketime, and valkey-server on the PATH: Debian's redis-server does not start under libfaketime.
FAKETIME=$(printf '%+d' $((RANDOM % 21 - 10))) FAKETIME_DONT_FAKE_MONOTONIC=1 \
  LD_PRELOAD='/usr/$LIB/faketime/libfaketime.so.1' exec valkey-server "$@"
