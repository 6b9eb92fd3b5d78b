"""What the tests' servers have in common as processes: a start, signals, and children."""

import signal
from pathlib import Path
from typing import NamedTuple

from tests.support.ports import HOST


class Machine(NamedTuple):
    """Where a server runs: the address that it listens on, and the words that start a command there."""

    host: str = HOST
    prefix: tuple[str, ...] = ()


LOOPBACK = Machine()


def children(pid):
    return [int(child) for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]


def family(pid):
    """A process, and then all that descend from it."""
    return [pid, *(member for child in children(pid) for member in family(child))]


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class Running:
    """Starts on entry, and leaves no process behind even if that fails."""

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_):
        self.kill()


class Server(Running):
    """One process, which `start` puts in `process`."""

    process = None

    @property
    def pid(self):
        return self.process.pid

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        if self.process is None:
            return None
        self.process.send_signal(how)
        self.thaw()
        return self.process.wait(60)

    def kill(self):
        """As `kill -9`."""
        return self.stop(signal.SIGKILL)

    def restart(self):
        self.kill()
        return self.start()

    def freeze(self):
        """Stop answering while connections stay open, as a hung machine does."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)
