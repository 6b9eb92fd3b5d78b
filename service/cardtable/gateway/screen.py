"""Checks a connection's bytes before the server gets them.

uvicorn's httptools protocol buffers headers, trailers and pipelined requests without limit, and loses the body of a
request that offers an upgrade. Its h11 protocol does neither, but costs a fifth more CPU a move than parsing twice.
"""

import re

import httptools

from cardtable.gateway.reasons import INVALID_HTTP
from cardtable.texts.reasons import TOO_LARGE

LONGEST_HEAD = 64 * 1024
MOST_PIPELINED = 32
PLAY_PATH = "/v1/play"

_TO_WEBSOCKET = re.compile(rb"^upgrade:[ \t]*websocket\s*$", re.IGNORECASE | re.MULTILINE)
_UPGRADE_HEADER = re.compile(rb"^upgrade:.*\n", re.IGNORECASE | re.MULTILINE)


class Screen:
    """The methods named `on_…` are the parser's callbacks."""

    def __init__(self) -> None:
        self.unanswered = 0
        """Goes up with each request. Whoever answers one lowers it."""
        self._parser = self._new_parser()
        self._held = bytearray()  # a head is held back until it is whole, so that it can still be changed
        self._in_head = False
        self._upgraded = False
        self._url = b""
        self._header_bytes = 0  # since a head or a piece of body last ended

    def feed(self, data: bytes) -> bytes:
        """Returns what the server may have now. Raises a Refusal, after which the connection must be closed."""
        if self._upgraded:  # and yet the server has not taken the socket over
            raise INVALID_HTTP()
        self._held += data
        self._header_bytes += len(data)
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            end_of_head = len(self._held) - len(data) + upgrade.args[0]
            self._upgraded = self._opens_a_websocket(head := bytes(self._held[:end_of_head]))
            return head if self._upgraded else self._without_upgrade(end_of_head)
        except httptools.HttpParserError:
            raise INVALID_HTTP() from None
        if self._header_bytes > LONGEST_HEAD:
            raise TOO_LARGE(field="headers", limit=f"{LONGEST_HEAD} B")
        if self._in_head:
            return b""
        passed, self._held = bytes(self._held), bytearray()
        return passed

    def close(self) -> None:
        """Frees the buffers now. They are in a reference cycle, and the garbage collector runs seldom."""
        del self._parser, self._held

    def on_message_begin(self) -> None:
        self._in_head, self._url = True, b""

    def on_url(self, piece: bytes) -> None:
        self._url += piece

    def on_header(self, name: bytes, value: bytes) -> None:
        if not self._in_head:  # the server would add a trailer to the headers, after a proxy's X-Forwarded-For
            raise INVALID_HTTP()

    def on_headers_complete(self) -> None:
        httptools.parse_url(self._url).path.decode("ascii")  # raises where the server would refuse in plain text
        self._in_head, self._header_bytes = False, 0
        self.unanswered += 1

    def on_body(self, _: bytes) -> None:
        self._header_bytes = 0

    def _new_parser(self) -> httptools.HttpRequestParser:
        parser = httptools.HttpRequestParser(self)
        parser.set_dangerous_leniencies(lenient_data_after_close=True)  # the server ignores such data too
        return parser

    def _opens_a_websocket(self, head: bytes) -> bool:
        is_play = httptools.parse_url(self._url).path == PLAY_PATH.encode() and self._parser.get_method() == b"GET"
        return is_play and self.unanswered == 1 and bool(_TO_WEBSOCKET.search(head))

    def _without_upgrade(self, end_of_head: int) -> bytes:
        """Java's client and `curl --http2` offer h2c. Starts over on their request, as if they had not."""
        head, offers = _UPGRADE_HEADER.subn(b"", self._held[:end_of_head])
        if not offers or self.unanswered > 1:  # CONNECT, or an offer behind a request that the parser has passed
            raise INVALID_HTTP()
        request = head + self._held[end_of_head:]
        self._parser, self._held = self._new_parser(), bytearray()
        self.unanswered -= 1
        return self.feed(request)
