"""Hosting from the app: the table listens for as long as the host sits at it, and no longer.

The server is imported only when a table is hosted, since it is slow to import.
"""

import asyncio
from collections.abc import Callable
from contextvars import Context
from functools import partial
from typing import TYPE_CHECKING

from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.terminal.stalls import skip_frames_while_stalled
from spite_tui.ui.workers import in_worker, report_failure

if TYPE_CHECKING:
    from spite_tui.server.hosted_table import HostedTable, ShowSeat


class Hosting:
    """`guest_screens` gives what a table's guests are shown."""

    def __init__(self, app: SeatApp, guest_screens: Callable[["HostedTable"], "ShowSeat"]) -> None:
        self._guest_screens = guest_screens
        self._app = app
        self.hosted: HostedTable | None = None
        # That of `hosted`, and those of earlier tables that are seeing their guests out.
        self._serving: set[asyncio.Task[None]] = set()

    async def listen_for(
        self, record: Record, open_table: Callable[[Record], Table]
    ) -> "HostedTable | None":
        """None if the host thinks better of it. Raises HostError."""
        by_link = await self._ask_whether_by_link(record)
        if by_link is None:
            return None
        from spite_tui.server.hosted_table import HostedTable
        from spite_tui.server.options import ListenOptions

        # The same table may have been closed a moment ago, and still hold its port.
        await self.see_guests_out()
        return HostedTable(record, open_table, ListenOptions(web=by_link))

    async def _ask_whether_by_link(self, record: Record) -> bool | None:
        """A saved game that never had links goes on by ssh, unasked."""
        from spite_tui.server.invitations import Invitations
        from spite_tui.ui.dialogs.choices import Choose
        from spite_tui.ui.dialogs.menu import Item

        kept = Invitations.load(record)
        if kept.codes and not kept.web_port:
            return False
        ways = [
            Item(True, "l", "By link", "any phone or browser on your network"),
            Item(False, "s", "By ssh", "a terminal, and encrypted"),
        ]
        return await self._app.push_screen_wait(Choose("How will your guests come?", "", ways))

    def serve(self, hosted: "HostedTable") -> None:
        self.hosted = hosted
        # In a context of its own, or Textual would take a guest's events for this app's.
        serving = asyncio.create_task(hosted.serve(self._guest_screens(hosted)), context=Context())
        self._serving.add(serving)
        skipping = in_worker(self._app, partial(skip_frames_while_stalled, self._app))
        serving.add_done_callback(lambda _: skipping.cancel())
        serving.add_done_callback(self._serving.discard)
        serving.add_done_callback(partial(report_failure, self._app))

    async def show_guests(self, *, waiting: bool = False) -> None:
        from spite_tui.ui.menus.invitations import InvitationsDialog

        if self.hosted:
            ascii_only = self._app.settings.ascii_cards
            dialog = InvitationsDialog(self.hosted, waiting=waiting, ascii_only=ascii_only)
            await self._app.push_screen_wait(dialog)

    def stop(self) -> None:
        if self.hosted:
            self.hosted.close()
            self.hosted = None

    async def see_guests_out(self) -> None:
        self.stop()
        await asyncio.gather(*self._serving, return_exceptions=True)
