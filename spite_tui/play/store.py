"""What a game needs from the place where it is saved."""

from typing import Protocol

from spite_tui.play.record import Record
from spite_tui.rules.view import View


class StoreError(Exception):
    """Saved games cannot be read or written. The message names the cause."""


class MovedElsewhereError(Exception):
    """Another terminal changed the game first."""

    def __init__(self, current: Record) -> None:
        super().__init__()
        self.current = current


class Store(Protocol):
    def save(self, record: Record, table: View) -> Record:
        """Save the whole record or none of it, and return it as stored. `table` is where its actions lead."""
