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
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import Settings


def typed_lines() -> AsyncIterator[str]:
    """Standard input. It is read unbuffered, since a thread left waiting in a buffered read stops Python's exit."""
    return lines_of(
        lambda: in_background(lambda _: os.read(sys.stdin.fileno(), 4096) if sys.stdin else b"")
    )


def play_in_line_mode(games: SavedGames, settings: Settings, record: Record) -> None:
    table = Table(record, games)
    asyncio.run(_play(table, settings))
    check_saved(table)
    saved = f"Saved as game {table.record.id}."
    click.echo(
        saved
        if table.finished_game()
        else f"{saved} To go on: spite resume {table.record.id} --plain"
    )


def check_saved(table: Table) -> None:
    if table.unsaved_because:
        raise click.ClickException(f"The last moves could not be saved: {table.unsaved_because}")


def solve_in_line_mode(games: SavedGames, settings: Settings, in_set: str | None) -> None:
    asyncio.run(_solve(games, settings, in_set))


async def _solve(games: SavedGames, settings: Settings, in_set: str | None) -> None:
    from spite_tui.coach.puzzles.attempt import Attempt
    from spite_tui.coach.puzzles.book import Book

    click.echo(GREETING)
    lines, wants_more = typed_lines(), True
    while wants_more and (entry := Book(games.puzzles.all()).next(in_set)):
        attempt = Attempt(entry.puzzle, entry.title)
        table = Table(Record(attempt.setup, practice=True), exercise=attempt)
        try:
            wants_more = await _play(table, settings, lines)
        finally:
            if attempt.solved is not None:
                solved = attempt.solved and not table.record.hints
                games.puzzles.note_attempt(entry.puzzle.text, solved=solved)
                score = Book(games.puzzles.all()).score(in_set)
                click.echo(f"{'' if solved else 'That one will come back. '}Puzzles: {score}.")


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
