"""Random playouts on one core, beside RLCard and OpenSpiel: python -m tests.benchmarks.engine

A step lists the legal moves, chooses one and applies it. Dealing is timed but not counted.
"""

import subprocess
import sys
import time
from random import Random

from cardtable.games.registry import find_game
from cardtable.simulation.tournament import Simulation
from tests.benchmarks.measure import PEERS, medians, print_table, run_peer
from tests.support.programs import ROOT

SECONDS, RUNS = 0.3, 9
"""Many short runs in turn, so that a slow moment of the machine does not fall on one side."""
PEER_ENVIRONMENT = ROOT / ".tools" / "peer-engines"


def steps_per_second(rules, seats):
    rng, options, steps, began = Random(1), rules.resolve_options(seats), 0, time.process_time()
    while (elapsed := time.process_time() - began) < SECONDS:
        game = rules.set_up(seats, options)
        game.start(rng.randbytes(32))
        while waiting := game.waiting_for():
            game.apply(waiting[0], rng.choice(game.legal_moves(waiting[0])))
            steps += 1
    return steps / elapsed


def simulated_per_second(rules, seats):
    """The games of `cardtable simulate pesten --bots easy`."""
    simulation, began = Simulation(rules, seats, rules.resolve_options(seats), ["easy"], "1"), time.process_time()
    while (elapsed := time.process_time() - began) < SECONDS:
        simulation.count(simulation.play(simulation.games))
    return simulation.moves / elapsed


def peer_python():
    python, uv = PEER_ENVIRONMENT / "bin" / "python", [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--allow-existing", "--python", sys.executable, PEER_ENVIRONMENT], check=True)
    wanted = ["open_spiel==2.0.2", "rlcard==1.2.0", "pip", "setuptools"]
    subprocess.run([*uv, "pip", "install", "--python", python, *wanted], check=True)
    return python


def one_run(python):
    peers = run_peer(python, PEERS / "engines.py", SECONDS)
    theirs = {name: float(peers[name]["steps_per_s"]) for name in ("rlcard/uno", "open_spiel/crazy_eights")}
    pesten = find_game("pesten")
    return {"cardtable/pesten": steps_per_second(pesten, 4), "simulate": simulated_per_second(pesten, 4), **theirs}


if __name__ == "__main__":
    python = peer_python()
    speeds = medians([one_run(python) for _ in range(RUNS)])
    rows = [
        [name, speed, speeds["cardtable/pesten"] / speed, speeds["simulate"] / speed] for name, speed in speeds.items()
    ]
    print_table(["Engine", "Steps/s", "Pesten is × this", "`simulate` is × this"], rows)
