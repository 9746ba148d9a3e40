"""Line mode on this process's own input and output."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from spite_tui.cli.console import local_console, watching_for_quit_keys
from spite_tui.line_mode.console import Console
from spite_tui.line_mode.menu.sessions import Sessions, sit
from spite_tui.line_mode.narrator import GREETING
from spite_tui.line_mode.occasion import Occasion
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.profile.profile import Profile
from spite_tui.signals import exit_on_signals
from spite_tui.storage.folders import reviews_folder
from spite_tui.storage.settings import Settings

if TYPE_CHECKING:
    from spite_tui.profile.puzzles import PuzzleTable


def play_in_line_mode(profile: Profile, record: Record) -> None:
    async def play(console: Console) -> None:
        console.say(GREETING)
        table = await Sessions(profile, console).game(record)
        profile.tables.save_all()
        saved = f"Saved as game {table.record.id}."
        if not table.finished_game():
            saved += f" To go on: spite resume {table.record.id} --plain"
        console.say(saved)

    asyncio.run(at_console(profile, play))


def solve_in_line_mode(profile: Profile, puzzle: "PuzzleTable") -> None:
    async def solve(console: Console) -> None:
        console.say(GREETING)
        await Sessions(profile, console).puzzles(puzzle)

    asyncio.run(at_console(profile, solve))


async def at_console(profile: Profile, front_end: Callable[[Console], Awaitable[None]]) -> None:
    """Run the profile for as long as the front end lasts, and raise the failure of either."""
    # Or an engine that is stuck would outlive us.
    exit_on_signals()
    with local_console() as console:
        tasks = [asyncio.create_task(profile.run()), asyncio.ensure_future(front_end(console))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        done.pop().result()


async def play_at(table: Table, settings: Settings) -> None:
    """The host's own seat. Someone else runs the table."""
    with local_console() as console:
        console.say(GREETING)
        await sit_as_host(settings, console, table)


async def sit_as_host(settings: Settings, console: Console, table: Table) -> None:
    occasion = Occasion(
        reviews_folder=reviews_folder(),
        deal_next_game=table.deal_next_game,
        help="As the host, type deal after a game to go on without waiting for the others.",
    )
    client = table.sit_at_keyboard()
    with watching_for_quit_keys(console) as was_pressed:
        try:
            await sit(client, console, settings, occasion)
        finally:
            if was_pressed():
                client.withdraw_request()
