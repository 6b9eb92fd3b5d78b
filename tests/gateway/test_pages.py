"""The OpenAPI document, the reference and the web table's files."""

import json
import re
from urllib.parse import urljoin

from openapi_spec_validator import OpenAPIV30SpecValidator

from cardtable.gateway import examples, pages
from cardtable.gateway.json_in import read_request
from cardtable.gateway.openapi import document
from cardtable.gateway.routes import ROUTES
from cardtable.rpc.handlers import OPEN_TO_ALL
from tests.gateway.schemas import check


async def test_the_served_document_is_valid_openapi_with_every_route(rig):
    served = (await (await rig.start()).http.get("/openapi.json")).json()
    OpenAPIV30SpecValidator(served).validate()
    assert urljoin("http://proxy/cards/openapi.json", served["servers"][0]["url"]) == "http://proxy/cards/"
    ids = {operation["operationId"].lower() for path in served["paths"].values() for operation in path.values()}
    assert ids == {route.name.lower() for route in ROUTES}
    assert served["paths"]["/v1/tables/{tableId}/moves"]["post"]["description"] == "Makes a move."


def test_the_document_asks_for_a_token_just_where_the_service_does():
    operations = [operation for path in document()["paths"].values() for operation in path.values()]
    without_token = {each["operationId"].lower() for each in operations if {} in (each["security"] or [{}])}
    assert without_token == {name.lower() for name in OPEN_TO_ALL}


def test_what_the_server_sends_may_gain_fields():
    schemas = document()["components"]["schemas"]
    closed = {name for name, each in schemas.items() if "properties" in each and not each.get("additionalProperties")}
    assert "CreateTableRequest" in closed and not closed & {"View", "Event", "Action", "Options", "Game", "ErrorReply"}


def test_the_examples_fit_their_schemas_and_the_gateway_reads_them():
    routes = {route.name: route for route in ROUTES}
    for name, example in examples.REQUESTS.items():
        check(f"{name}Request", example)
        assert read_request(routes[name], {"tableId": "t"}, {}, json.dumps(example).encode()).ByteSize()
    for name, example in examples.REPLIES.items():
        check(name, example)
    for example in examples.ERRORS.values():
        check("ErrorReply", example)


async def test_the_reference_links_only_to_itself_and_to_this_server(rig):
    await rig.start()
    page = (await rig.http.get("/docs")).text
    links = set(re.findall(r'(?:href|src)="([^"]*)"', page))
    assert {"#makeMove", "#View"} <= links
    assert {link[1:] for link in links if link.startswith("#")} <= set(re.findall(r'id="([^"]*)"', page))
    elsewhere = {urljoin("http://proxy/cards/docs", link) for link in links - {"data:,"} if not link.startswith("#")}
    assert elsewhere == {f"http://proxy/cards/{path}" for path in ("", "docs/style.css", "openapi.json")}
    assert urljoin("http://proxy/cards/docs/", (await rig.http.get("/docs/")).headers["location"]).endswith(
        "/cards/docs"
    )
    assert (await rig.http.get("/docs/style.css")).headers["content-type"].startswith("text/css")


async def test_the_web_tables_files_are_compressed_revalidated_and_fenced_in(rig, tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "WEB", tmp_path)
    (tmp_path / "assets").mkdir()
    (tmp_path / "index.html").write_text("<p>table")
    (tmp_path / "assets" / "app.js").write_text("play();" * 300)
    await rig.start()
    index, script = await rig.http.get("/?table=t"), await rig.http.get("/assets/app.js")
    assert index.text == "<p>table" and "default-src 'self'" in index.headers["content-security-policy"]
    assert (await rig.http.get("/index.html")).text == index.text
    assert (script.text, script.headers["content-encoding"]) == ("play();" * 300, "gzip")
    assert script.headers["content-type"].startswith("text/javascript")
    assert (await rig.http.get("/assets/app.js", headers={"If-None-Match": script.headers["etag"]})).status_code == 304
    assert "content-encoding" not in (await rig.http.get("/assets/app.js", headers={"Accept-Encoding": ""})).headers
