"""What a table needs from the place where its games are saved."""

from typing import Protocol

from spite_tui import SpiteError
from spite_tui.play.record import Record
from spite_tui.play.series import Series
from spite_tui.rules.view import View


class StoreError(SpiteError):
    """Saved games cannot be read or written. The message names the cause."""


class MovedElsewhereError(Exception):
    """Another terminal changed the game first."""

    def __init__(self, current: Record) -> None:
        super().__init__()
        self.current = current


class SeriesStore(Protocol):
    def load(self, series_id: str) -> Series:
        """Empty, if nothing was kept."""

    def save(self, series_id: str, series: Series) -> None: ...


class Store(Protocol):
    @property
    def series(self) -> SeriesStore: ...

    def save(self, record: Record, public_view: View) -> Record:
        """Save the whole record or none of it, and return it as stored.

        `public_view` is where its actions lead.
        """

    def game_of_series(self, series_id: str, deal_code: str) -> Record | None:
        """None if it was removed, or cannot be read."""
