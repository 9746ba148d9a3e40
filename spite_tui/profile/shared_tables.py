"""What a club adds to the profile of a member."""

from typing import Protocol

from spite_tui.play.client import Client
from spite_tui.play.record import Record
from spite_tui.play.table import Table
from spite_tui.profile.answers import Refused


class SharedTables(Protocol):
    """The tables of games between members. They are the club's, which runs and saves them."""

    def open(self, record: Record) -> Table:
        """The table of a saved game, held open until the member leaves it."""

    def sit(self, table: Table) -> Client:
        """The member's own seat there, or else a place to watch from."""

    def leave(self, table: Table) -> None: ...

    def objection(self, record: Record) -> Refused | None:
        """Why the member may not deal that game."""
