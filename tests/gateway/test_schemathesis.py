"""Requests generated from /openapi.json, sound and unsound. CARDTABLE_FUZZ_EXAMPLES makes the run longer."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from cardtable.games.registry import all_games
from tests.support.nodes import Node
from tests.support.programs import TOOLS
from tests.support.tables import finished

SCHEMATHESIS = TOOLS / "schemathesis"
HOOKS = Path(__file__).with_name("schemathesis_hooks.py")
EXAMPLES = os.environ.get("CARDTABLE_FUZZ_EXAMPLES")
EFFORT = ["--max-examples", EXAMPLES] if EXAMPLES else ["--max-examples", "15", "--phases", "examples,fuzzing"]

pytestmark = [pytest.mark.tools, pytest.mark.timeout(0 if EXAMPLES else 600)]


def test_schemathesis_finds_no_server_error(tmp_path):
    with Node(tmp_path, "--rate-limit", 0, "--hint-rate-limit", 0, "--max-open-tables", 10**6) as node:
        ada, _, over = finished(node)
        playing = [ada.create(rules.id, bots=rules.default_seats() - 1, hints=False) for rules in all_games()]
        tables = [over, ada.create(seats=3), ada.create(seats=2, public=True), ada.create(seats=2, bots=1), *playing]
        arguments = [
            *("run", f"{node.url}/openapi.json", "--header", f"Authorization: Bearer {ada.token}"),
            *("--checks", "not_a_server_error", "--seed", "1", "--generation-database", "none"),
            *("--max-redirects", "0", "--request-timeout", "60", "--suppress-health-check", "all", *EFFORT),
        ]
        settings = {
            "SCHEMATHESIS_HOOKS": str(HOOKS),
            "TABLE_IDS": json.dumps([table["tableId"] for table in tables]),
            "GAMES": json.dumps([rules.id for rules in all_games()]),
        }
        run = subprocess.run([SCHEMATHESIS, *arguments], env=settings, cwd=tmp_path, capture_output=True, text=True)
        print(run.stdout, run.stderr)
        assert run.returncode == 0
        assert "Traceback" not in node.log
        assert any(ada.view(table)["version"] > table["version"] for table in tables), "it reached no real table"
