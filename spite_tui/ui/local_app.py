"""The app at this machine: a profile's menus and tables, and hosting."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from textual.driver import Driver

from spite_tui.play.table import Table
from spite_tui.profile.profile import Profile
from spite_tui.storage.settings import Settings
from spite_tui.ui.flows.hosting import Hosting
from spite_tui.ui.flows.seating import Seating
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.terminal.colours import Depth
from spite_tui.ui.workers import in_worker

if TYPE_CHECKING:
    from spite_tui.profile.puzzles import PuzzleTable
    from spite_tui.server.hosted_table import HostedTable
    from spite_tui.ui.flows.menus import Menus
    from spite_tui.ui.guest.app import GuestScreens


class LocalApp(SeatApp):
    """It opens at the start menu, unless it is given a table of the profile's to open at.

    That is a `table`, a `hosted` one that already listens, or a `puzzle`. With `choose_puzzles`,
    the sets of puzzles lie over the menu.
    """

    def __init__(
        self,
        profile: Profile,
        *,
        table: Table | None = None,
        hosted: "HostedTable | None" = None,
        puzzle: "PuzzleTable | None" = None,
        choose_puzzles: bool = False,
        depth: Depth = "truecolor",
        driver: type[Driver] | None = None,
    ) -> None:
        super().__init__(profile.settings, depth=depth, driver=driver)
        self.profile = profile
        self.hosting = Hosting(self, _guest_screens)
        self.seating = Seating(self, profile, self.hosting)
        self._first_table = table
        self._first_hosted = hosted
        self._first_puzzle = puzzle
        self._choose_puzzles = choose_puzzles
        profile.changes.subscribe(lambda: self.use_settings(profile.settings))

    @cached_property
    def menus(self) -> "Menus":
        # A table opens sooner without the menus and their widgets.
        from spite_tui.ui.flows.menus import Menus

        return Menus(self.seating)

    def on_mount(self) -> None:
        in_worker(self, self.profile.run)
        if self._first_table:
            # While an app is mounting, Textual draws its screen and throws the frame away.
            self.call_later(
                self.seating.sit, self._first_table, lambda: self.menus.games.surroundings()
            )
        elif self._first_hosted:
            self.start_flow(partial(self.menus.games.host, self._first_hosted))
        elif self._first_puzzle:
            self.menus.exercises.set_puzzle(self._first_puzzle)
        else:
            self.menus.show()
            if self._choose_puzzles:
                self.start_flow(self.menus.puzzles)

    def change_settings(self, changes: Mapping[str, Any]) -> Settings:
        """They take effect even if they cannot be saved, which raises BadFileError."""
        return self.profile.preferences.change(changes)

    def action_suspend_process(self) -> None:
        if self.hosting.hosted:
            self.notify("Suspending would stop the table for your guests too.", markup=False)
        else:
            super().action_suspend_process()

    def on_exit_app(self) -> None:
        """Guests are told first, since the process does not outlast a closed terminal for long."""
        self.hosting.stop()


def _guest_screens(hosted: "HostedTable") -> "GuestScreens":
    # They bring the server, which is slow to import.
    from spite_tui.ui.guest.app import GuestScreens

    return GuestScreens(hosted.speed)
