"""Guests in their seats: one connection for each, which the next one replaces."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from spite_tui.play.client import Client
from spite_tui.server.by_lines import seat_by_lines
from spite_tui.server.link import COME_BACK, PARTING, Link
from spite_tui.server.private_files import keep_failure

# Shows a seat's table in the guest's terminal, until they quit or the link ends.
FullScreen = Callable[[Link, Client, int], Coroutine[Any, Any, None]]


class Visit(NamedTuple):
    link: Link
    client: Client
    code: str


class Seating:
    def __init__(self, sit: Callable[[int], Client], full_screen: FullScreen) -> None:
        self._sit, self._full_screen = sit, full_screen
        self.visits: dict[int, Visit] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def admit(self, seat: int, link: Link, code: str) -> None:
        if earlier := self.visits.get(seat):
            earlier.link.end("A newer connection with your invitation has taken your seat.")
        visit = self.visits[seat] = Visit(link, self._sit(seat), code)
        task = asyncio.create_task(self._attend(seat, visit))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def all_gone(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=PARTING)

    async def _attend(self, seat: int, visit: Visit) -> None:
        """Whatever goes wrong in here ends this connection, and nothing else."""
        link, client, _ = visit
        front_end = asyncio.create_task(
            self._full_screen(link, client, seat) if link.window else seat_by_lines(link, client)
        )
        ended = asyncio.create_task(link.ended.wait())
        await asyncio.wait([front_end, ended], return_when=asyncio.FIRST_COMPLETED)
        # At once, so that nothing still queued is played for someone who has gone.
        client.leave()
        if self.visits.get(seat) is visit:
            del self.visits[seat]
        # An app closes itself, in good order.
        if not link.window:
            front_end.cancel()
        await asyncio.wait([front_end])
        if failure := None if front_end.cancelled() else front_end.exception():
            keep_failure(failure)
            link.end(f"Your screen failed, but the game is safe.{COME_BACK}")
        link.end(f"You have left the table.{COME_BACK}", 0)
