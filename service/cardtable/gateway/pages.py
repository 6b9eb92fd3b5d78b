"""What a browser opens: the web table, the API reference and the OpenAPI document."""

import json
import mimetypes
import re
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, redirect, render_template, send_from_directory
from markupsafe import Markup, escape
from werkzeug import Response as BaseResponse

from cardtable.gateway.caching import cacheable
from cardtable.gateway.openapi import document

WEB = Path(__file__).parent / "web"
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
mimetypes.add_type("text/javascript", ".js")  # the system's table may call a script plain text

pages = Blueprint("pages", __name__)


@pages.get("/")
@pages.get("/index.html")
def index() -> Response:
    return send_from_directory(WEB, "index.html", conditional=False)


@pages.get("/assets/<path:name>")
def asset(name: str) -> Response:
    return send_from_directory(WEB / "assets", name, conditional=False)


@pages.get("/docs/style.css")
def docs_style() -> Response:
    return send_from_directory("templates", "docs.css", conditional=False)


@pages.get("/openapi.json")
@cache
def openapi() -> tuple[str, dict[str, str]]:
    return indented(document()), {"Content-Type": "application/json"}


@pages.get("/docs")
@cache
def docs() -> str:
    return render_template("docs.html", api=document())


@pages.get("/docs/")
def docs_as_a_folder() -> BaseResponse:
    """Links are relative, so that they work under a path prefix, and so each page has one place."""
    return redirect("../docs")


@pages.app_template_filter()
def prose(comment: str) -> Markup:
    """A schema's comment as HTML. Backticks are all the Markdown that they use."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(comment))).replace("\n\n", "<br><br>"))


@pages.app_template_filter()
def indented(example: object) -> str:
    return json.dumps(example, indent=2, ensure_ascii=False)


@pages.after_request
def _compress_and_revalidate(response: Response) -> Response:
    """Browsers keep a page, and ask each time whether it still holds: an upgrade shows at once."""
    if response.status_code == 200:
        with response:  # reads a file's content, and closes the file
            response.make_sequence()
        response.headers["Content-Security-Policy"] = _POLICY
        return cacheable(response, "no-cache")
    return response
