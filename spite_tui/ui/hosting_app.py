"""Hosting from the app: the table listens for as long as the host sits at it, and no longer."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import TYPE_CHECKING

from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.ui.dialogs import Confirm
from spite_tui.ui.saved_games_app import SavedGamesApp
from spite_tui.ui.workers import report_failure

if TYPE_CHECKING:
    from spite_tui.server.hosted_table import HostedTable
    from spite_tui.ui.dialogs import Item


class HostingApp(SavedGamesApp):
    hosted: "HostedTable | None" = None
    hosted_first: "HostedTable | None" = None  # a table to open at, which already listens
    # The last is for `hosted`, and the earlier ones are seeing their guests out.
    _serving: Sequence[asyncio.Task[None]] = ()

    def open_first(self) -> None:
        self.host(self.hosted_first) if self.hosted_first else super().open_first()

    def open_new_hosted_game(self) -> None:
        listen = self.telling_failure()(self._listen_for)
        self.start_flow(partial(self.choose_new_game, listen, hosting=True))

    async def choose_new_game(self, start: Callable[[Record], object], *, hosting: bool) -> None:
        """New game comes up again, as it was, if the player will not spoil an unfinished one."""
        from spite_tui.profile.background import Changes
        from spite_tui.profile.preferences import Preferences
        from spite_tui.profile.spoiling import ask_before_spoiling
        from spite_tui.ui.menus.draft import Draft
        from spite_tui.ui.menus.new_game import NewGameDialog

        preferences = Preferences(self.settings, self.change_settings, self.games, Changes())
        draft = Draft(preferences, hosting=hosting)
        while record := await self.push_screen_wait(NewGameDialog(draft)):
            asked = None
            with suppress(StoreError):
                asked = ask_before_spoiling(self.games, record.deal_code, "dealing them again", 0)
            if asked:
                question = Confirm(asked.title, asked.text, asked.decline, asked.accept, grave=True)
                if not await self.push_screen_wait(question):
                    continue
            start(record)
            return

    def open_hosted(self, record: Record) -> None:
        """A hosted game goes on only if the host agrees to listen."""
        from spite_tui.server.invitations import Invitations, question_before_listening

        said = question_before_listening(record.setup, Invitations.load(record.series_id))
        self.confirm(
            "Open the table again?",
            said,
            "Not now",
            "Open it to the guests",
            partial(self._listen_for, record),
        )

    def _listen_for(self, record: Record) -> None:
        from spite_tui.server.hosted_table import HostedTable

        self.host(HostedTable(record, self.table_for))

    def host(self, hosted: "HostedTable") -> None:
        from spite_tui.ui.guest.app import GuestScreens

        self.sit_at(hosted.table)
        self.hosted = hosted
        # In a context of its own, or Textual would take a guest's events for this app's.
        serving = asyncio.create_task(hosted.serve(GuestScreens(hosted.speed)), context=Context())
        serving.add_done_callback(partial(report_failure, self))
        self._serving = [*(task for task in self._serving if not task.done()), serving]
        self.open_invitations(waiting=True)

    def open_invitations(self, *, waiting: bool = False) -> None:
        from spite_tui.ui.menus.invitations import InvitationsDialog

        if self.hosted:
            self.push_screen(InvitationsDialog(self.hosted, waiting=waiting))

    def hosting_items(self) -> list["Item[str]"]:
        """For the menus at the table."""
        from spite_tui.ui.dialogs import Item

        return (
            [Item("invitations", "i", "Guests", "invitations, an absent seat")]
            if self.hosted
            else []
        )

    @property
    def can_play_on(self) -> bool:
        """It would close the table on the guests."""
        return not self.hosted

    def action_suspend_process(self) -> None:
        if self.hosted:
            self.tell("Not while you host", "Suspending would stop the table for your guests too.")
        else:
            super().action_suspend_process()

    def leave_table(self) -> None:
        self._stop_hosting()
        super().leave_table()

    def _stop_hosting(self) -> None:
        if self.hosted:
            self.hosted.close()
            self.hosted = None

    def on_exit_app(self) -> None:
        """Guests are told first, since the process does not outlast a closed terminal for long."""
        self._stop_hosting()

    async def see_guests_out(self) -> None:
        """For whoever runs the app to call, once it has ended."""
        self._stop_hosting()
        await asyncio.gather(*self._serving, return_exceptions=True)
