"""The long runs' results, as lines of JSON that runs append to: `python -m tests.faults.results FILE` sums them."""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

import msgspec

from tests.benchmarks.measure import print_table
from tests.faults.checker import KINDS, Finding

FINDINGS_SHOWN, MEMORY_SAMPLES = 5, 10


class Plan(msgspec.Struct, tag=True):
    """Written before a run starts, so that one which never ends is missed."""

    name: str
    store: str
    seed: int
    moves: int
    faults: int
    tables: int
    seconds: float
    only: tuple[str, ...]
    flags: tuple[str, ...]


class Injected(msgspec.Struct, tag=True):
    """A fault, and how things stood when the next was due."""

    name: str
    fault: str
    seconds: int
    moves: int
    slowest_move: float
    resident_mb: list[int]
    """Of the service nodes, and then of the gateways."""


class Ended(msgspec.Struct, tag=True):
    name: str
    server: str
    figures: dict[str, int]
    findings: list[Finding]


def append(path, line):
    with path.open("ab", buffering=0) as file:
        file.write(msgspec.json.encode(line) + b"\n")


def print_totals(path):
    """Returns whether every run has ended, and with no finding. Only those that have ended are summed."""
    plans, ended, injected = {}, {}, defaultdict(list)
    for line in msgspec.json.Decoder(Plan | Injected | Ended).decode_lines(path.read_bytes()):
        if isinstance(line, Injected):
            injected[line.name].append(line)
        else:
            (plans if isinstance(line, Plan) else ended)[line.name] = line
    if ended:
        _print_sums(plans, ended, injected)
        _print_faults(plans, ended, injected)
    _print_memory([lines for name, lines in injected.items() if plans[name].store != "sqlite"])
    for name in plans:
        if name not in ended:
            print(f"{name} has not ended, after {len(injected[name])} faults")
        for finding in ended[name].findings[:FINDINGS_SHOWN] if name in ended else ():
            print(name, *finding, sep=": ")
    return len(ended) == len(plans) and not any(run.findings for run in ended.values())


def _print_sums(plans, ended, injected):
    columns, total = defaultdict(Counter), Counter()
    for name, run in ended.items():
        found = Counter(finding.kind for finding in run.findings)
        figures = {"Runs": 1, "Faults": len(injected[name])} | run.figures | {k.capitalize(): found[k] for k in KINDS}
        columns[f"{plans[name].store}, {run.server}"].update(figures)
        total.update(figures)
    columns = dict(sorted(columns.items())) | {"In all": total}
    print_table(["", *columns], [[row, *(f"{column[row]:,}" for column in columns.values())] for row in total])
    print()


def _print_faults(plans, ended, injected):
    slowest = defaultdict(list)
    for line in (line for name in ended for line in injected[name]):
        slowest[line.fault, plans[line.name].store if "split" in line.fault else ""].append(line.slowest_move)
    rows = [[" ".join(fault), len(times), median(times), max(times)] for fault, times in sorted(slowest.items())]
    print_table(["Fault", "Times", "Slowest move in s, median", "At most"], rows)
    print()


def _print_memory(runs):
    """Of the nodes that lived through the longest run."""
    if lines := max(runs, key=lambda lines: lines[-1].moves, default=None):
        lines = lines[:: -max(len(lines) // MEMORY_SAMPLES, 1)][::-1]
        rows = [[f"{line.moves:,}", line.resident_mb[0], line.resident_mb[-2]] for line in lines]
        print_table([f"Moves in {lines[0].name}", "First service node, MB", "First gateway, MB"], rows)
        print()


if __name__ == "__main__":
    sys.exit(not print_totals(Path(sys.argv[1])))
