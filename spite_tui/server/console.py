"""Holding a table with no full screen: headless, or with the host playing in line mode."""

import asyncio
import gc
import sys
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from spite_tui.play.background import in_background
from spite_tui.server.announcements import news, opening_json, opening_lines
from spite_tui.server.hosted_table import LINKS_ARE_OFF, HostedTable, ShowSeat
from spite_tui.server.output import Output, queued_output
from spite_tui.server.signals import on_stop_signal
from spite_tui.server.terminal import PARTING
from spite_tui.storage.settings import SPEEDS, Settings
from spite_tui.words.names import printable

# A bot's thought, a hint or a review then holds up other people's keys for no longer than this.
_SWITCH_INTERVAL = 0.0005


class ConsoleHost:
    """Runs a hosted table from a plain terminal or a pipe.

    It prints the invitations, and serves until the host stops.
    """

    def __init__(self, hosted: HostedTable, full_screen: ShowSeat) -> None:
        self._hosted = hosted
        self._full_screen = full_screen
        self._as_json = False
        self._signalled = asyncio.Event()

    def hold_headless(self, *, as_json: bool) -> None:
        self._as_json = as_json
        speed = self._hosted.speed or Settings().speed
        self._hosted.table.grace = SPEEDS[speed].after_discard
        self._hold(self._print_news, option="--headless")

    def hold_while(self, host_plays: Callable[[], Coroutine[Any, Any, object]]) -> None:
        self._hold(host_plays, option="--plain")

    async def hold_from_menu(self, host_plays: Callable[[], Awaitable[object]]) -> None:
        """For line mode's menu, which has the loop and the signals, and runs the table."""
        with queued_output() as output:
            serving = asyncio.create_task(self._hosted.serve(self._full_screen))
            try:
                self._print_opening()
                await host_plays()
            finally:
                self._hosted.close()
                await serving
            await in_background(lambda _: output.wait_until_written())

    def _hold(self, occupation: Callable[[], Coroutine[Any, Any, object]], *, option: str) -> None:
        gc.freeze()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        with queued_output() as output:
            try:
                asyncio.run(self._serve(occupation, output))
                if not self._as_json:
                    again = f"spite resume {self._hosted.table.record.id} {option}"
                    print(f"The table is closed. To open it again: {again}")
            finally:
                output.wait_until_written(PARTING if self._signalled.is_set() else None)

    async def _serve(
        self, occupation: Callable[[], Coroutine[Any, Any, object]], output: Output
    ) -> None:
        hosted = self._hosted
        with on_stop_signal(self._signalled.set):
            self._print_opening()
            serving = asyncio.create_task(hosted.serve(self._full_screen))
            checking = asyncio.create_task(_check_written(output))
            running = asyncio.create_task(hosted.table.run())
            occupied = asyncio.create_task(occupation())
            stopped = asyncio.create_task(self._signalled.wait())
            tasks = [serving, checking, running, occupied, stopped]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            # The host leaves first, and so does not hear that the guests have left.
            occupied.cancel()
            await asyncio.wait([occupied])
            hosted.close()
            await serving
        done.pop().result()

    def _print_opening(self) -> None:
        if self._as_json:
            print(opening_json(self._hosted))
        else:
            print("\n".join(opening_lines(self._hosted)))
        for warning in self._hosted.warnings:
            print(f"spite: {warning}", file=sys.stderr)
        if LINKS_ARE_OFF in self._hosted.warnings:
            print("spite: `spite resume --web` opens it to them.", file=sys.stderr)

    async def _print_news(self) -> None:
        table = self._hosted.table
        onlooker = table.sit(None)
        onlooker.take_updates()
        was_saved = True
        paused_because = None
        while True:
            if table.unsaved_because and was_saved:
                print(
                    f"spite: the game is not being saved: {table.unsaved_because}", file=sys.stderr
                )
            was_saved = not table.unsaved_because
            await onlooker.wait()
            for update in onlooker.take_updates():
                if line := news(update, table.record.id, as_json=self._as_json):
                    print(line)
                if update.paused_because and update.paused_because != paused_because:
                    print(f"spite: {printable(update.paused_because)}", file=sys.stderr)
                paused_because = update.paused_because


async def _check_written(output: Output) -> None:
    """Fail if the invitations could not be printed. Later output may go unread."""
    await in_background(lambda _: output.wait_until_written())
    if output.failure:
        raise output.failure
    await asyncio.Event().wait()
