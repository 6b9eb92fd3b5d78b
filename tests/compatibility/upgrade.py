"""The upgrade from the last release, under the fault harness's load: `python -m tests.compatibility.upgrade`."""

import asyncio
import json
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measure import print_table
from tests.compatibility import release
from tests.faults.checker import Finding
from tests.faults.deployment import deployed, start_together
from tests.faults.trial import Trial
from tests.support.nodes import COMMAND, Node
from tests.support.peers import MockServer
from tests.support.rest import at
from tests.support.tables import at_once, two_people

SECRET = "whsec_" + b64encode(bytes(32)).decode()
TURN_SECONDS, TIMED_TABLES = 8, 5
PATIENCE_SECONDS = 120


@dataclass
class Upgrade:
    """With `one_left`, a service node of the release runs on to the end, and clients go on calling it."""

    kind: str
    old_command: list
    one_left: bool
    findings: list[Finding] = field(default_factory=list)

    async def run(self, moves, tables_at_once):
        """The webhooks' receiver is down until the upgrade, so all of the release's messages are pending then."""
        async with MockServer() as self._receiver:
            self._receiver.status = 500
            return await asyncio.to_thread(
                self._run, Trial([self._upgrade], 1, moves, tables_at_once, PATIENCE_SECONDS, released=True)
            )

    def _run(self, trial):
        flags = ["--webhook-url", self._receiver.url, "--webhook-secret", SECRET]
        with deployed(self.kind, self.old_command, flags) as deployment:
            outcome = trial.run(deployment)
            self._check_webhooks(outcome.tables)
        outcome.findings += self.findings
        return outcome

    def _upgrade(self, deployment, rng):
        nodes = deployment.services[: -1 if self.one_left else None] + deployment.gateways
        timed = [] if self.one_left else at_once(_timed_table, deployment.gateways[:1] * TIMED_TABLES)
        overdue = time.monotonic() + TURN_SECONDS * bool(timed)
        with ThreadPoolExecutor(len(nodes)) as pool:
            list(pool.map(Node.stop, nodes))
        time.sleep(max(overdue - time.monotonic(), 0))
        for node in nodes:
            node.command = COMMAND
        self.refused_calls, self._receiver.status = len(self._receiver.calls), 200
        start_together(nodes)
        time.sleep(2 * bool(timed))  # for the new nodes to claim what is overdue
        for ada, _, table in timed:
            while (
                reply := ada.send("POST", at(table, "moves"), {"text": "play 5H", "requestId": "1"})
            ).is_server_error:
                time.sleep(0.1)
            if not reply.is_success:
                self.findings.append(Finding("forfeited", table["tableId"], reply.text))

    def _check_webhooks(self, tables):
        missing = {(table.table_id, kind) for table in tables for kind in ("table.started", "table.finished")}
        give_up = time.monotonic() + PATIENCE_SECONDS
        while missing and time.monotonic() < give_up:
            time.sleep(0.5)
            for call in self._receiver.calls[self.refused_calls :]:
                message = json.loads(call.body)
                missing.discard((message["data"]["tableId"], message["type"]))
        self.findings += [Finding("webhook lost", *each) for each in missing]


def _timed_table(gateway):
    return two_people(gateway, turnTimeout=f"{TURN_SECONDS}s", onTimeout="ON_TIMEOUT_FORFEIT")


def main():
    rows = []
    with TemporaryDirectory() as folder:
        old_command = release.command(release.unpack(Path(folder)))
        for kind in ("single", "sqlite"):
            for one_left in (False, True):
                upgrade = Upgrade(kind, old_command, one_left)
                outcome = asyncio.run(upgrade.run(moves=4000, tables_at_once=30))
                for finding in outcome.findings[:10]:
                    print(*finding, sep=": ")
                counts = outcome.tally.acknowledged, len(outcome.tables), upgrade.refused_calls, len(outcome.findings)
                rows.append([kind, int(one_left), *counts])
    print_table(["Store", "Old nodes left", "Moves", "Tables", "Webhook calls refused before", "Findings"], rows)
    raise SystemExit(any(row[-1] for row in rows))


if __name__ == "__main__":
    main()
