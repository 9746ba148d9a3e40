"""The commands that measure and train bots."""

import json
import os
import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import click

from spite_tui.bots.engine import OUTSIDE, EngineError
from spite_tui.bots.engine.protocol import serve
from spite_tui.bots.levels import ARENA_LEVELS
from spite_tui.cli.options import (
    RulePairs,
    complete_bot,
    json_option,
    preset_option,
    rule_option,
    table_rules,
)
from spite_tui.cli.progress import progress
from spite_tui.lab import LabError
from spite_tui.lab.arena.matches import Fixture, play
from spite_tui.lab.arena.report import in_words, report
from spite_tui.rules.house_rules import SEAT_COUNTS
from spite_tui.signals import exit_on_signals

_jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    default=os.cpu_count() or 1,
    metavar="N",
    help="Cores.  [default: all]",
)


def _contestants(
    _context: click.Context, _argument: click.Parameter, names: tuple[str, ...]
) -> tuple[str, ...]:
    if len(names) not in SEAT_COUNTS:
        raise click.UsageError(f"The arena takes two to four contestants, not {len(names)}.")
    return tuple(map(_contestant, names))


def _contestant(name: str) -> str:
    if name.startswith(OUTSIDE) and name.removeprefix(OUTSIDE).strip():
        return name
    if name.casefold() not in ARENA_LEVELS:
        raise click.BadParameter(
            f"{name!r} is not one of {', '.join(ARENA_LEVELS)} or {OUTSIDE}COMMAND"
        )
    return name.casefold()


def _need_numba() -> None:
    if find_spec("numba") is None:
        raise LabError("This needs numba. In a clone: pip install '.[train]'")


@click.command()
@click.argument("level", type=click.Choice(list(ARENA_LEVELS), case_sensitive=False))
def engine(level: str) -> None:
    """Speak the engine protocol on standard input and output."""
    try:
        for answer in serve(level, sys.stdin.buffer):
            click.echo(answer)
    except EngineError as error:
        raise LabError(str(error)) from error


@click.command()
@click.argument(
    "names",
    metavar="A B [C [D]]",
    nargs=-1,
    required=True,
    callback=_contestants,
    shell_complete=complete_bot,
)
@click.option(
    "--deals",
    type=click.IntRange(1),
    default=100,
    show_default=True,
    metavar="N",
    help="A game a seat each.",
)
@click.option("--seed", default="0", show_default=True, help="Any text; it picks the deals.")
@_jobs_option
@preset_option
@rule_option
@click.option(
    "--compiled", is_flag=True, help="Compile the levels with numba: the same moves, sooner."
)
@click.option("--save", type=Path, metavar="DIR", help="Write every game there as a record.")
@json_option
def arena(
    names: tuple[str, ...],
    *,
    deals: int,
    seed: str,
    jobs: int,
    preset: str,
    changes: RulePairs,
    compiled: bool,
    save: Path | None,
    as_json: bool,
) -> None:
    """Match two to four bots. Each is a level, hoarder, or cmd:COMMAND for an engine."""
    fixture = Fixture(
        names=names,
        deals=deals,
        seed=ascii(seed)[1:-1],
        rules=table_rules(preset, changes, len(names)),
        compiled=compiled,
        save_in=save,
    )
    if compiled:
        _need_numba()
    exit_on_signals()
    results = []
    with progress("Deals", deals) as advance_to, closing(play(fixture, jobs)) as coming:
        for result in coming:
            results.append(result)
            advance_to(len(results), "")
    figures = report(names, results)
    click.echo(json.dumps(figures) if as_json else in_words(figures))


@click.command()
@click.option(
    "--games",
    type=click.IntRange(1),
    default=260_000,
    show_default=True,
    metavar="N",
    help="To learn from.",
)
@click.option(
    "--deals",
    type=click.IntRange(0),
    metavar="N",
    help="To tune on afterwards.  [default: a quarter of the games]",
)
@click.option("--seed", type=click.IntRange(0, 2**32), default=1, show_default=True, metavar="N")
@click.option(
    "--folder",
    type=Path,
    default="training",
    show_default=True,
    help="For the checkpoint and the weights.",
)
@_jobs_option
def train(games: int, deals: int | None, seed: int, folder: Path, jobs: int) -> None:
    """Train master's network from nothing, by its own games. Run it again to resume."""
    _need_numba()
    from spite_tui.lab.training import run

    if deals is None:
        deals = games // 4
    exit_on_signals()
    try:
        with progress("Games", games) as advance_to:
            for played, error in run.train(folder, games, seed, jobs):
                advance_to(played, f"error {error:.3f}")
                if not sys.stderr.isatty():
                    click.echo(f"{played} games, error {error:.3f}", err=True)
        with progress("Tuning", deals) as advance_to:
            for played in run.tune(folder, deals, seed, jobs):
                advance_to(played, "")
                if not sys.stderr.isatty():
                    click.echo(f"{played} deals of tuning", err=True)
    except OSError as error:
        raise LabError(f"{error.filename or folder}: {error.strerror}") from error
    click.echo(f"The weights are in {folder / run.WEIGHTS}.")
