"""Line mode on this process's own input and output."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from functools import partial

import click

from spite_tui.line_mode.lines import lines_of
from spite_tui.line_mode.narrator import GREETING
from spite_tui.line_mode.session import play_by_lines
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.play.thinking import in_background
from spite_tui.profile.answers import Refused
from spite_tui.profile.profile import Profile
from spite_tui.storage.settings import Settings


def typed_lines() -> AsyncIterator[str]:
    """Standard input. It is read unbuffered, since a thread left waiting in a buffered read stops Python's exit."""
    return lines_of(
        lambda: in_background(lambda _: os.read(sys.stdin.fileno(), 4096) if sys.stdin else b"")
    )


def play_in_line_mode(profile: Profile, record: Record) -> None:
    table = profile.tables.open(record)
    asyncio.run(_play(table, profile.settings))
    profile.tables.save_all()
    saved = f"Saved as game {table.record.id}."
    click.echo(
        saved
        if table.finished_game()
        else f"{saved} To go on: spite resume {table.record.id} --plain"
    )


def solve_in_line_mode(profile: Profile, in_set: str | None) -> None:
    asyncio.run(_solve(profile, in_set))


async def _solve(profile: Profile, in_set: str | None) -> None:
    click.echo(GREETING)
    lines = typed_lines()
    puzzle = profile.puzzles.start(in_set)
    while not isinstance(puzzle, Refused):
        wants_more = await _play(puzzle.table, profile.settings, lines)
        profile.tables.leave(puzzle.table)
        if puzzle.solved is not None:
            missed = "" if profile.puzzles.is_solved(puzzle) else "That one will come back. "
            click.echo(f"{missed}Puzzles: {profile.puzzles.book().score(in_set)}.")
        if not wants_more:
            return
        puzzle = profile.puzzles.next(puzzle)


async def play_at(
    table: Table, settings: Settings, lines: AsyncIterator[str] | None = None
) -> bool:
    """Someone else runs the table. Returns whether the player asked for the next exercise."""
    return await play_by_lines(
        table.sit_at_keyboard(),
        lines or typed_lines(),
        click.echo,
        keys=settings.keys,
        confirm_discards=settings.confirm_discards,
        ring=partial(click.echo, "\a", nl=False, err=True),
    )


async def _play(table: Table, settings: Settings, lines: AsyncIterator[str] | None = None) -> bool:
    session, running = (
        asyncio.create_task(play_at(table, settings, lines)),
        asyncio.create_task(table.run()),
    )
    try:
        done, _ = await asyncio.wait([session, running], return_when=asyncio.FIRST_COMPLETED)
        return bool(done.pop().result())
    finally:
        session.cancel()
        running.cancel()
