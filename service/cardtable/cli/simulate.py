"""`cardtable simulate`: bots play each other, with no server."""

import json
import secrets
import sys
import time
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from cardtable.bots.levels import FIXED_BUDGET
from cardtable.bots.sampling import Budget
from cardtable.cli import game_flags
from cardtable.cli.ranges import NumberRange
from cardtable.games.registry import find_game, load_failures
from cardtable.simulation.jobs import in_parallel
from cardtable.simulation.players import CannotPlay
from cardtable.simulation.tournament import Simulation, Tally
from cardtable.texts import Refusal

INTERRUPTED = 130
MOST_JOBS = 256


@click.command("simulate")
@click.argument("game")
@click.option("--games", type=click.IntRange(1), default=100, show_default=True, help="How many games to play.")
@click.option("--seats", type=int, help="Default: one for each of --bots if the game allows, or its usual number.")
@click.option("--seed", help="Any text. The same seed gives the same result. Default: a random one.")
@game_flags.house_rules
@game_flags.preset
@click.option(
    "--bots",
    metavar="A,B,…",
    multiple=True,
    help="easy, normal, strong, greedy (Patience) or your own module:function. The list repeats round the table.",
)
@click.option(
    "--think",
    metavar="SECONDS",
    type=NumberRange(0, 60, "seconds", min_open=True),
    help=f"Time for each move of `strong`. Default: {FIXED_BUDGET.playouts} playouts, which repeat exactly.",
)
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), default=1, help="Processes to play in. Default: 1.")
@click.option(
    "--records",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write each game's record to this folder, which must be new or empty.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(games: int, jobs: int, records: Path | None, as_json: bool, **given: Any) -> None:
    """Let bots play GAME, and compare their win rates."""
    for failure in load_failures():
        click.echo(failure, err=True)
    try:
        with redirect_stdout(sys.stderr):  # what a user's bot prints must not spoil the result
            set_up = _settings(records=records is not None, **given)
            simulation = set_up()
            seconds = _run(simulation, set_up, games, min(jobs, games), records)
    except OSError as error:
        raise click.ClickException(f"The run failed: {error}") from None
    except (Refusal, CannotPlay) as error:
        raise click.ClickException(str(error)) from None
    except UnicodeEncodeError:
        raise click.UsageError("An argument is not valid UTF-8.") from None
    if as_json:
        click.echo(json.dumps(_summary(simulation, seconds)))
    else:
        _report(simulation, seconds)
    if simulation.games < games:
        sys.exit(INTERRUPTED)


def _settings(
    game: str,
    seats: int | None,
    seed: str | None,
    options: dict[str, Any],
    preset: str,
    bots: tuple[str, ...],
    think: float | None,
    records: bool,
) -> Callable[[], Simulation]:
    rules = find_game(game)
    names = [name.strip() for listed in bots for name in listed.split(",") if name.strip()]
    if seats is None:
        seats = len(names) if rules.min_seats <= len(names) <= rules.max_seats else rules.default_seats()
    resolved = rules.resolve_options(seats, options, preset)
    if resolved.endless:
        raise CannotPlay("With these options a game goes on until its host ends it. Choose options that end it.")
    seed = secrets.token_hex(4) if seed is None else seed
    budget = FIXED_BUDGET if think is None else Budget(seconds=think)
    return partial(Simulation, rules, seats, resolved, names or ["normal"] * seats, seed, budget, records)


def _run(simulation: Simulation, set_up: Callable[[], Simulation], games: int, jobs: int, folder: Path | None) -> float:
    """Ctrl-C stops early, and keeps the games that were finished."""
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise CannotPlay(f"The folder {folder} is not empty. Name a new one for --records.")
    console, began = Console(stderr=True), time.perf_counter()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    results = in_parallel(set_up, games, jobs) if jobs > 1 else (simulation.play(number) for number in range(games))
    try:
        with (
            closing(results),
            Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar,
        ):
            for played in bar.track(results, games, description="Playing"):
                if folder:
                    name = f"{simulation.games:0{len(str(games - 1))}}.json"
                    (folder / name).write_text(f"{played.record}\n", encoding="utf-8")
                simulation.count(played)
    except KeyboardInterrupt:
        click.echo(f"Stopped after {simulation.games} of {games} games.", err=True)
    return time.perf_counter() - began


def _summary(simulation: Simulation, seconds: float) -> dict[str, Any]:
    tallies = simulation.tallies
    return {
        "game": simulation.rules.id,
        "seats": simulation.seats,
        "seed": simulation.seed,
        "games": simulation.games,
        "moves": simulation.moves,
        "seconds": round(seconds, 6),
        "bots": [tally.name for tally in tallies],
        "wins": [tally.wins for tally in tallies],
        "played": [tally.played for tally in tallies],
        "intervals": [[round(end, 4) for end in tally.interval()] for tally in tallies],
        "meanScores": [round(tally.mean_score, 3) for tally in tallies],
    }


def _report(simulation: Simulation, seconds: float) -> None:
    table = Table(box=None, pad_edge=False)
    table.add_column("Bot", overflow="fold")
    for heading in ("Games", "Wins", "Win rate", "95% interval", "Mean score"):
        table.add_column(heading, justify="right")
    for tally in simulation.tallies:
        table.add_row(*_row(tally))
    console = Console(markup=False, emoji=False, highlight=False)
    seats = "1 seat" if simulation.seats == 1 else f"{simulation.seats} seats"
    games = "1 game" if simulation.games == 1 else f"{simulation.games:,} games"
    console.print(f"{simulation.rules.name}, {seats}, seed {simulation.seed}", style="bold")
    console.print(table)
    console.print(f"{games} and {simulation.moves:,} moves in {seconds:.1f} s")


def _row(tally: Tally) -> list[str]:
    if not tally.played:
        return [tally.name, "0", "0", "-", "-", "-"]
    low, high = tally.interval()
    rates = f"{tally.wins / tally.played:.1%}", f"{low:.1%} – {high:.1%}"
    return [tally.name, f"{tally.played:,}", f"{tally.wins:,}", *rates, f"{tally.mean_score:.1f}"]
