"""The commands that measure and train bots."""

import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from spite_tui.cli.options import LEVEL, Changes, json_option, rule_option, table_rules
from spite_tui.lab import OUTSIDE, LabError

SHIPPED_GAMES = 325_000
_jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), default=os.cpu_count() or 1, metavar="N", help="Cores.  [default: all]"
)


def _contestant(context: click.Context, argument: click.Parameter, name: str) -> str:
    if name.startswith(OUTSIDE) and name.removeprefix(OUTSIDE).strip():
        return name
    if name.casefold() not in LEVEL.choices:
        raise click.BadParameter(f"{name!r} is not one of {', '.join(LEVEL.choices)} or {OUTSIDE}COMMAND")
    return LEVEL.convert(name, argument, context)


def _need_numba() -> None:
    if find_spec("numba") is None:
        raise LabError("This needs numba. In a clone: pip install '.[train]'")


@click.command()
@click.argument("level", type=LEVEL)
def engine(level: str) -> None:
    """Speak the engine protocol on standard input and output."""
    from spite_tui.lab.protocol import serve

    for answer in serve(level, sys.stdin.buffer):
        click.echo(answer)


@click.command()
@click.argument("a", callback=_contestant)
@click.argument("b", callback=_contestant)
@click.option("--deals", type=click.IntRange(1), default=100, show_default=True, metavar="N", help="Two games each.")
@click.option("--seed", default="0", show_default=True, help="Any text; it picks the deals.")
@_jobs_option
@rule_option
@click.option("--compiled", is_flag=True, help="Compile the levels with numba: the same moves, sooner.")
@json_option
def arena(a: str, b: str, *, deals: int, seed: str, jobs: int, changes: Changes, compiled: bool, as_json: bool) -> None:
    """Match two bots. A and B are levels, or cmd:COMMAND for an outside engine."""
    from spite_tui.cli.progress import progress
    from spite_tui.lab.arena import Fixture, Tally, play

    if compiled:
        _need_numba()
    tally = Tally(Fixture((a, b), deals, ascii(seed)[1:-1], table_rules("standard", changes, 2), compiled=compiled))
    with progress("Deals", deals) as advance_to:
        for result in play(tally.fixture, jobs):
            tally.results.append(result)
            advance_to(len(tally.results), "")
    report = tally.report()
    click.echo(json.dumps(report) if as_json else _in_words(report))


def _in_words(report: dict[str, Any]) -> str:
    low, high = report["interval"]
    lines = [
        "{a} against {b}: {deals} deals, each from both seats".format(**report),
        "wins {wins}, draws {draws}, losses {losses}".format(**report),
        f"score {report['score']:.3f}, 95% interval {low:.3f} to {high:.3f}",
    ]
    timing = "{mean_ms:.2f} ms a decision, 99% within {p99_ms:.1f}, longest {max_ms:.1f}; {per_game_ms:.0f} ms a game"
    return "\n".join(lines + [f"{report[who]}: {timing.format(**report['time'][who])}" for who in "ab"])


@click.command()
@click.option("--games", type=click.IntRange(1), default=SHIPPED_GAMES, show_default=True, metavar="N")
@click.option("--seed", type=click.IntRange(0, 2**32), default=1, show_default=True, metavar="N")
@click.option("--folder", type=Path, default="training", show_default=True, help="For the checkpoint and the weights.")
@_jobs_option
def train(games: int, seed: int, folder: Path, jobs: int) -> None:
    """Train master's evaluator by self-play. Run it again to resume."""
    _need_numba()
    from spite_tui.cli.progress import progress
    from spite_tui.lab import training

    try:
        with progress("Games", games) as advance_to:
            for played, error in training.train(folder, games, seed, jobs):
                advance_to(played, f"error {error:.3f}")
                if not sys.stderr.isatty():
                    click.echo(f"{played} games, error {error:.3f}", err=True)
    except OSError as error:
        raise LabError(f"{error.filename or folder}: {error.strerror}") from error
    click.echo(f"The weights are in {folder / 'master.npz'}.")
