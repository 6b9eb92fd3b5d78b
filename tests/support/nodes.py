"""Real `cardtable` processes on loopback."""

import os
import re
import selectors
import signal
import subprocess
import sys
from pathlib import Path

from tests.support.ports import free_port
from tests.support.processes import LOOPBACK, Server

COMMAND = [sys.executable, "-m", "cardtable.cli"]
BACKEND_KEY = "a-backend-key-for-the-tests-0123456789"
ANY_PORTS = "--http-port", 0, "--grpc-port", 0
START_SECONDS = 90


class Node(Server):
    """`with Node(folder, "--idle-ttl", "2s") as node:` runs `cardtable serve`, on SQLite in that folder by default.

    `tier` may be "service" or "gateway". After `kill()` or `stop()`, `start()` brings it back on the same ports.
    """

    def __init__(self, folder, *flags, store=None, tier="serve", env=None, command=COMMAND, machine=LOOPBACK):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.store = store or f"sqlite:///{self.folder / 'cardtable.db'}"
        self.tier, self.flags, self.command = tier, [str(flag) for flag in flags], command
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("CARDTABLE_")} | (env or {})
        self.log_path = self.folder / f"{tier}-{id(self):x}.log"
        self.machine, self.http_port, self.grpc_port = machine, free_port(), free_port()

    @property
    def url(self):
        return f"http://{self.machine.host}:{self.http_port}"

    @property
    def target(self):
        return f"{self.machine.host}:{self.grpc_port}"

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        arguments = [*self.machine.prefix, *self.command, self.tier]
        if self.machine != LOOPBACK:
            arguments += ["--host", self.machine.host]
        if self.tier != "service":
            arguments += ["--http-port", str(self.http_port)]
        if self.tier != "gateway":
            arguments += ["--grpc-port", str(self.grpc_port), *(["--store", self.store] if self.store else [])]
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [*arguments, *self.flags],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                env=self.env,
                cwd=self.folder,
                text=True,
            )
        with selectors.DefaultSelector() as waiting:
            waiting.register(self.process.stdout, selectors.EVENT_READ)
            line = self.process.stdout.readline() if waiting.select(START_SECONDS) else ""
        if "Cardtable serves" not in line:
            self.kill()
            raise RuntimeError(f"The node did not start:\n{self.log}")
        if found := re.search(r"http://\S+:(\d+)", line):
            self.http_port = int(found[1])
        if found := re.search(r"gRPC on \S+:(\d+)", line):
            self.grpc_port = int(found[1])
        return self

    def stop(self, how=signal.SIGTERM):
        status = super().stop(how)
        if self.process:
            self.process.stdout.close()
        return status
