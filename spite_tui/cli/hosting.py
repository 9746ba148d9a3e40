"""Opening a hosted table from the command line: on the full screen, in line mode, or with no seat at all."""

import asyncio
import gc
import json
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

import click

from spite_tui.cli.line_mode import play_at
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.play.updates import Cause
from spite_tui.profile.profile import Profile
from spite_tui.server.hosted_table import HostedTable
from spite_tui.storage.settings import SPEEDS, Settings
from spite_tui.words.news import headline


def announce(hosted: HostedTable, *, as_json: bool) -> None:
    game, invitations = hosted.table.record.id, hosted.invitations()
    if as_json:
        listed = [invitation.as_json() for invitation in invitations]
        click.echo(
            json.dumps(
                {
                    "game": game,
                    "port": hosted.port,
                    "fingerprint": hosted.fingerprint,
                    "invitations": listed,
                }
            )
        )
        return
    click.echo(f"Game {game} is open. Send each line in private: whoever has it gets the seat.")
    for place in hosted.where.places:
        click.echo(hosted.where.reach(place, only=True))
        for guest in hosted.invitations(place):
            click.echo(f"  {guest.name}: {guest.command}")
    click.echo(f"Their ssh should show: {hosted.fingerprint}")
    click.echo(
        f"To replace an invitation or resign an absent seat, see: spite guests {game} --help"
    )


def hold_headless(hosted: HostedTable, *, as_json: bool) -> None:
    """Until a signal to stop."""

    async def hold() -> None:
        announce(hosted, as_json=as_json)
        await _tell_of_games(hosted, as_json=as_json)

    hosted.table.grace = SPEEDS[hosted.speed or Settings().speed].after_discard
    _serve_during(hosted, hold)
    if not as_json:
        click.echo(
            f"The table is closed. To open it again: spite resume {hosted.table.record.id} --headless"
        )


def host_by_lines(hosted: HostedTable, settings: Settings) -> None:
    async def play() -> None:
        announce(hosted, as_json=False)
        await play_at(hosted.table, settings)

    _serve_during(hosted, play)
    click.echo(
        f"The table is closed. To open it again: spite resume {hosted.table.record.id} --plain"
    )


async def host_from_menu(
    profile: Profile, record: Record, sit: Callable[[Table], Awaitable[None]]
) -> None:
    """For line mode's menu, which runs the profile: listen for as long as the host sits there."""
    from spite_tui.ui.guest.app import GuestScreens

    hosted = HostedTable(record, profile.tables.open)
    profile.tables.run(hosted.table)
    serving = asyncio.create_task(hosted.serve(GuestScreens(hosted.speed)))
    try:
        announce(hosted, as_json=False)
        await sit(hosted.table)
    finally:
        hosted.close()
        await serving
        profile.tables.leave(hosted.table)


def _serve_during(hosted: HostedTable, sitting: Callable[[], Coroutine[Any, Any, None]]) -> None:
    from spite_tui.ui.guest.app import GuestScreens

    async def serve() -> None:
        serving = asyncio.create_task(hosted.serve(GuestScreens(hosted.speed)))
        tasks = [serving, asyncio.create_task(hosted.table.run()), asyncio.create_task(sitting())]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        hosted.close()
        await serving
        done.pop().result()

    with asyncio.Runner() as runner:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            # Windows has neither SIGHUP nor signal handlers on the loop. Under nohup, a hang-up stays ignored.
            with suppress(AttributeError, NotImplementedError):
                if name != "SIGHUP" or signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
                    runner.get_loop().add_signal_handler(getattr(signal, name), hosted.close)
        gc.freeze()
        # A bot's thought, a hint or a review then holds up other people's keys for a fraction of a millisecond.
        sys.setswitchinterval(0.0005)
        runner.run(serve())


async def _tell_of_games(hosted: HostedTable, *, as_json: bool) -> None:
    """A line for each result and each new deal, and no more, so that an unread pipe lasts a thousand games."""
    onlooker, unsaved = hosted.table.sit(None), None
    onlooker.take_updates()
    while True:
        await onlooker.wait()
        for update in onlooker.take_updates():
            game, outcome = hosted.table.record.id, update.view.outcome
            # The table goes on though nobody reads these.
            with suppress(OSError):
                if update.cause == Cause.OPENED:
                    click.echo(json.dumps({"game": game}) if as_json else f"Game {game} is dealt.")
                elif update.cause == Cause.MOVED and outcome:
                    result = {"game": game, "winner": outcome.winner, "points": outcome.points}
                    click.echo(
                        json.dumps(result)
                        if as_json
                        else f"Game {game}: {headline(outcome, update.voice)}."
                    )
                if update.unsaved_because and not unsaved:
                    click.echo(
                        f"spite: the game is not being saved: {update.unsaved_because}", err=True
                    )
            unsaved = update.unsaved_because
