"""The table at which a profile's player sits."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from spite_tui.play.table import Table
from spite_tui.profile.profile import Profile
from spite_tui.storage.settings import SPEEDS
from spite_tui.ui.flows.hosting import Hosting
from spite_tui.ui.flows.seat import sit_down
from spite_tui.ui.seat_app import SeatApp

if TYPE_CHECKING:
    from spite_tui.ui.flows.surroundings import Surroundings


class Seating:
    """One table at a time. With no `hosting`, none has guests."""

    def __init__(self, app: SeatApp, profile: Profile, hosting: Hosting | None = None) -> None:
        self.app = app
        self.profile = profile
        self.hosting = hosting
        self.table: Table | None = None
        # For a club, which has other things to offer around a table.
        self.surround: Callable[[Table, Surroundings], Surroundings] = lambda _, usual: usual
        profile.changes.subscribe(self._set_pace)

    @property
    def is_hosting(self) -> bool:
        return bool(self.hosting and self.hosting.hosted)

    def sit(self, table: Table, surroundings: Callable[[], "Surroundings"]) -> None:
        """Leave the last table, and every open screen, for one that the profile has opened."""
        if table is not self.table:
            self.leave()
        self.table = table
        self._set_pace()
        client = self.profile.tables.sit(table)
        sit_down(self.app, client, lambda: self.surround(table, surroundings()))
        # A bot's first thought may import numpy, which must not hold up the first frame.
        self.app.screen.call_after_refresh(self.profile.tables.run, table)

    def leave(self) -> None:
        if self.hosting:
            self.hosting.stop()
        if self.table:
            self.app.withdraw_request()
            self.profile.tables.leave(self.table)
            self.table = None

    def _set_pace(self) -> None:
        if self.table:
            self.table.grace = SPEEDS[self.profile.settings.speed].after_discard
