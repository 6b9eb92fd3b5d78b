"""Ports that stay a test's own while nothing listens on them: before a server starts, and after it is killed.

A port that the system picks can go to the next socket of any process. These lie below that range.
"""

import socket
import threading

HOST = "127.0.0.1"
BLOCKS = range(10_000, 32_000, 100)


def _bound(kind, port):
    sock = socket.socket(type=kind)
    try:
        sock.bind((HOST, port))
    except OSError:
        sock.close()
        return None
    return sock


def _own_ports(claims):
    """Test processes share out the blocks: whoever holds a block's first UDP port has all its TCP ports."""
    for first in BLOCKS:
        if claim := _bound(socket.SOCK_DGRAM, first):
            claims.append(claim)
            for port in range(first, first + BLOCKS.step):
                if probe := _bound(socket.SOCK_STREAM, port):
                    probe.close()
                    yield port


_ports, _lock = _own_ports([]), threading.Lock()


def free_port():
    with _lock:
        return next(_ports)
