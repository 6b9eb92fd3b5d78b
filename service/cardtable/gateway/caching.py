"""Replies that travel compressed, and replies that a client may keep."""

import gzip
from functools import lru_cache

from flask import Response, request

_SMALLEST = 1400  # bytes; less fits in one packet as it is
_compress_once = lru_cache(64)(gzip.compress)


def compressed(response: Response, *, recurs: bool = False) -> Response:
    """Never for a secret beside what others write, such as a hand and chat: the length would give the secret away."""
    response.vary.add("Accept-Encoding")
    if len(body := response.get_data()) >= _SMALLEST and request.accept_encodings["gzip"]:
        response.data = _compress_once(body) if recurs else gzip.compress(body, compresslevel=1)
        response.content_encoding = "gzip"
    return response


def cacheable(response: Response, cache_control: str) -> Response:
    """For what is the same for every caller."""
    response.headers["Cache-Control"] = cache_control
    response.add_etag(overwrite=True, weak=True)  # by content, so that all gateways agree
    compressed(response, recurs=True).make_conditional(request)
    del response.date  # the server adds its own
    return response
