"""The lesson, and whether the player has been through it."""

from contextlib import suppress

from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.profile.tables import Tables
from spite_tui.rules.view import View
from spite_tui.storage.games import SavedGames

_DONE = "lesson-done"


class FirstLesson:
    def __init__(self, games: SavedGames, tables: Tables) -> None:
        self._games = games
        self._tables = tables

    def is_done(self) -> bool:
        """Raises StoreError."""
        return bool(self._games.note(_DONE))

    def open(self) -> Table:
        # Its positions are parsed as it is imported, and the menu opens without that.
        from spite_tui.coach.course.lesson import Lesson

        return self._tables.open_exercise(Lesson.setup, Lesson(), self._note_end)

    def _note_end(self, record: Record, public_view: View) -> Record:
        if public_view.outcome:
            with suppress(StoreError):
                self._games.keep_note(_DONE, "yes")
        return record
