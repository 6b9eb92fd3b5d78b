"""Throughput as --workers grows: python -m tests.benchmarks.workers"""

import os
from functools import partial

from tests.benchmarks.measure import medians, print_table
from tests.benchmarks.moves import ours
from tests.benchmarks.over_play import OverPlay

if __name__ == "__main__":
    counts = [count for count in (1, 2, 4, 8, 16) if count <= os.cpu_count()]
    runs = [[ours(partial(OverPlay, streams=10), 3, 8, "--workers", n, tables=200) for n in counts] for _ in range(3)]
    results = [medians(each) for each in zip(*runs, strict=True)]
    rows = [
        [count, run["moves_per_s"], run["moves_per_s"] / results[0]["moves_per_s"], run["cpu_us"]]
        for count, run in zip(counts, results, strict=True)
    ]
    print_table(["Workers", "Moves/s", "× one worker", "µs a move"], rows)
