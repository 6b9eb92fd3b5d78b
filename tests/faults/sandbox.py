"""What needs root: a second machine whose link can be cut, and a disk that can fill.

Both are made inside the namespaces that `UNSHARE` gives a run, so they touch nothing else and go when the run ends.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

from tests.support.processes import Machine
from tests.support.programs import output
from tests.support.redis import wait_until

UNSHARE = ["unshare", "--net", "--mount", "--pid", "--mount-proc", "--kill-child"]
NEAR, FAR = "10.0.0.1", "10.0.0.2"
DISK_SIZE, LAST_BYTES = "4g", 64 * 1024


def is_possible():
    return os.geteuid() == 0 and all(map(shutil.which, ["unshare", "nsenter", "ip", "nft"]))


def is_entered():
    """Whether `UNSHARE` started this process, which is then the first of its namespace and has no network."""
    return os.getpid() == 1 and len(output("ip", "-oneline", "link", "show", "up").splitlines()) == 0


class Network:
    """This process's machine, `near`, and another, `far`, with a virtual cable between them."""

    def __init__(self):
        holder = subprocess.Popen(["unshare", "--net", "sleep", "infinity"])
        namespace = f"/proc/{holder.pid}/ns/net"
        wait_until(lambda: os.readlink(namespace) != os.readlink("/proc/self/ns/net"), "a network namespace")
        self.near, self.far = Machine(NEAR), Machine(FAR, ("nsenter", f"--net={namespace}"))
        output("ip", "link", "add", "cable", "type", "veth", "peer", "name", "cable", "netns", str(holder.pid))
        for machine in (self.near, self.far):
            steps = f"link set lo up\naddress add {machine.host}/24 dev cable\nlink set cable up\n"
            output(*machine.prefix, "ip", "-batch", "-", input=steps)

    @contextmanager
    def split(self, but_port):
        """Packets vanish both ways, except those of one port of the far machine."""
        ends = {self.near: "sport", self.far: "dport"}
        for machine, port in ends.items():  # dropped on arrival, since a sender would get an error at once
            chain = f"type filter hook input priority 0; iifname cable tcp {port} != {but_port} drop;"
            output(*machine.prefix, "nft", f"table ip split {{ chain arriving {{ {chain} }}; }}")
        try:
            yield
        finally:
            for machine in ends:
                output(*machine.prefix, "nft", "delete table ip split")


class Disk:
    """A file system in memory, at a new folder."""

    def __init__(self, folder):
        self._folder = folder

    def __enter__(self):
        self._folder.mkdir()
        output("mount", "--types", "tmpfs", "--options", f"size={DISK_SIZE}", "disk", self._folder)
        return self

    def __exit__(self, *_):
        output("umount", "--lazy", self._folder)

    @contextmanager
    def nearly_full(self):
        wait_until(lambda: self._resize(shutil.disk_usage(self._folder).used + LAST_BYTES), "the disk to shrink")
        try:
            yield
        finally:
            assert self._resize(DISK_SIZE)

    def _resize(self, size):
        """It fails if the files are larger by now."""
        command = ["mount", "--options", f"remount,size={size}", self._folder]
        return subprocess.run(command, capture_output=True).returncode == 0
