#!/usr/bin/env bash
# A server for CARDTABLE_TEST_REDIS whose clock is up to 20 s ahead, by another amount at each start. It needs Debian's
# faketime, and valkey-server on the PATH: Debian's redis-server does not start under libfaketime.
FAKETIME=+$((RANDOM % 21)) FAKETIME_DONT_FAKE_MONOTONIC=1 \
  LD_PRELOAD='/usr/$LIB/faketime/libfaketime.so.1' exec valkey-server "$@"
