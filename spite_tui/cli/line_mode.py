"""Line mode on this process's own input and output."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator
from functools import partial

import click

from spite_tui.plain.lines import lines_of
from spite_tui.plain.session import play_by_lines
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.play.thinking import in_background
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import Settings


def typed_lines() -> AsyncIterator[str]:
    """Standard input. It is read unbuffered, since a thread left waiting in a buffered read stops Python's exit."""
    return lines_of(lambda: in_background(lambda _: os.read(sys.stdin.fileno(), 4096) if sys.stdin else b""))


def play_in_line_mode(games: SavedGames, settings: Settings, record: Record) -> None:
    table = Table(record, games)
    asyncio.run(_play(table, settings))
    check_saved(table)
    saved = f"Saved as game {table.record.id}."
    click.echo(saved if table.finished_game() else f"{saved} To go on: spite resume {table.record.id} --plain")


def check_saved(table: Table) -> None:
    if table.unsaved_because:
        raise click.ClickException(f"The last moves could not be saved: {table.unsaved_because}")


async def play_at(table: Table, settings: Settings) -> bool:
    """Someone else runs the table."""
    return await play_by_lines(
        table.sit_at_keyboard(),
        typed_lines(),
        click.echo,
        keys=settings.keys,
        confirm_discards=settings.confirm_discards,
        ring=partial(click.echo, "\a", nl=False, err=True),
    )


async def _play(table: Table, settings: Settings) -> None:
    session = play_at(table, settings)
    # `asyncio.run` cancels whichever is left.
    done, _ = await asyncio.wait(
        [asyncio.create_task(session), asyncio.create_task(table.run())], return_when=asyncio.FIRST_COMPLETED
    )
    done.pop().result()
