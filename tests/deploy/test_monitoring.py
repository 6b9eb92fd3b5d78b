"""The alerts and the dashboard, against what a node exports before anything has happened to it."""

import json
import re
from functools import partial

import httpx
import pytest

from tests.support.balancers import answers, program
from tests.support.nodes import Node
from tests.support.ports import HOST, free_port
from tests.support.programs import ROOT, output
from tests.support.redis import wait_until

pytestmark = pytest.mark.tools
ALERTS, DASHBOARD = (ROOT / "deploy/monitoring" / name for name in ("alerts.yaml", "dashboard.json"))
CASES = ROOT / "tests/deploy/alerts.yaml"
SELECTOR = re.compile(r"\b(?:cardtable|process)_\w+(?:\{.*?\})?")


@pytest.fixture(scope="module")
def query(tmp_path_factory):
    """Asks a real Prometheus, which scrapes a new node."""
    folder, address = tmp_path_factory.mktemp("prometheus"), f"{HOST}:{free_port()}"

    def ask(expression, **when):
        for variable, value in ("$job", ".*"), ("$__rate_interval", "5m"), ("$__range", "1h"):
            expression = expression.replace(variable, value)
        params = {"query": expression, **when}
        reply = httpx.get(f"http://{address}/api/v1/query", params=params, trust_env=False, timeout=60)
        assert reply.status_code == 200, f"{expression}: {reply.text}"
        return reply.json()["data"]["result"]

    with Node(folder) as node:
        job = {"job_name": "cards", "static_configs": [{"targets": [f"{HOST}:{node.http_port}"]}]}
        config = {"global": {"scrape_interval": "1s"}, "rule_files": [str(ALERTS)], "scrape_configs": [job]}
        (folder / "config.json").write_text(json.dumps(config))
        line = f"prometheus --config.file config.json --storage.tsdb.path data --web.listen-address {address}"
        with program(folder, line):
            wait_until(lambda: answers(f"http://{address}/-/ready"), "Prometheus")
            found = wait_until(lambda: ask("rate(cardtable_commits_total[5m]) and on() up == 1"), "two scrapes")
            yield partial(ask, time=found[0]["value"][0])  # a later scrape that timed out would hide every series


def test_each_alert_fires_when_it_should_and_not_on_a_good_day():
    output("promtool", "test", "rules", CASES)
    names = set(re.findall(r"- alert: (\w+)", ALERTS.read_text()))
    assert names == set(re.findall(r'alertname="(\w+)"', CASES.read_text()))


@pytest.mark.parametrize("path", [ALERTS, DASHBOARD], ids=lambda path: path.name)
def test_every_series_that_is_named_exists_from_the_start(query, path):
    selectors = set(SELECTOR.findall(path.read_text().replace('\\"', '"')))
    assert selectors and [each for each in selectors if not query(each)] == []


def test_every_query_of_the_dashboard_has_something_to_show(query):
    queries = [target["expr"] for panel in json.loads(DASHBOARD.read_text())["panels"] for target in panel["targets"]]
    assert queries and [each for each in queries if not (SELECTOR.search(each) and query(each))] == []


def test_every_metric_of_ours_is_on_the_dashboard_or_in_an_alert(query):
    names = {series["metric"]["__name__"] for series in query('{__name__=~"cardtable_.+"}')}
    used = ALERTS.read_text() + DASHBOARD.read_text()
    assert names and {name for name in names if re.sub("_(sum|count)$", "", name) not in used} == set()
