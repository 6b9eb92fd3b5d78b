"""What a browser opens: the web table, the API reference and the OpenAPI document."""

import gzip
import hashlib
import mimetypes
import os
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from flask import Blueprint, Response, abort, render_template, request
from markupsafe import Markup, escape
from werkzeug.security import safe_join

from cardtable.gateway.openapi import document

WEB = Path(__file__).parent / "web"
_TEMPLATES = Path(__file__).parent / "templates"
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
_TYPES = mimetypes.MimeTypes()  # Python's own table: the system's may call a script plain text
_TYPES.add_type("text/javascript", ".js")

pages = Blueprint("pages", __name__)


class _Page(NamedTuple):
    mimetype: str
    plain: bytes
    gzipped: bytes
    etag: str

    @classmethod
    def of(cls, mimetype: str, content: bytes) -> "_Page":
        return cls(mimetype, content, gzip.compress(content, 6, mtime=0), hashlib.sha256(content).hexdigest()[:20])


@pages.get("/")
@pages.get("/index.html")
def index() -> Response:
    return _send(_file(WEB, "index.html"))


@pages.get("/assets/<path:name>")
def asset(name: str) -> Response:
    return _send(_file(WEB / "assets", name))


@pages.get("/openapi.json")
def openapi() -> Response:
    return _send(_openapi())


@pages.get("/docs")
def docs() -> Response:
    return _send(_docs())


@pages.get("/docs/style.css")
def docs_style() -> Response:
    return _send(_file(_TEMPLATES, "docs.css"))


@pages.app_template_filter()
def prose(comment: str) -> Markup:
    """A schema's comment as HTML. Backticks are all the Markdown that they use."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(comment))).replace("\n\n", "<br><br>"))


@pages.app_template_filter()
def indented(example: object) -> str:
    return msgspec.json.format(msgspec.json.encode(example)).decode()


@cache
def _openapi() -> _Page:
    return _Page.of("application/json", indented(document()).encode())


@cache
def _docs() -> _Page:
    return _Page.of("text/html", render_template("docs.html", api=document()).encode())


def _file(folder: Path, name: str) -> _Page:
    path = safe_join(str(folder), name)
    if path is None or not os.path.isfile(path):
        abort(404)
    return _load(path, os.stat(path).st_mtime_ns)


@lru_cache(256)
def _load(path: str, _modified: int) -> _Page:
    return _Page.of(_TYPES.guess_type(path)[0] or "application/octet-stream", Path(path).read_bytes())


def _send(page: _Page) -> Response:
    """Browsers keep a page, and ask each time whether it still holds: an upgrade shows at once."""
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding", "Content-Security-Policy": _POLICY}
    response = Response(page.plain, mimetype=page.mimetype, headers=headers)
    response.set_etag(page.etag, weak=True)
    if request.if_none_match.contains_weak(page.etag):
        response.status_code = 304
        response.set_data(b"")
        del response.headers["Content-Length"]
    elif request.accept_encodings["gzip"] and len(page.gzipped) < len(page.plain):
        response.set_data(page.gzipped)
        response.content_encoding = "gzip"
    return response
