"""An app that owns its tables: it opens them on the saved games, runs them, and keeps any that is not yet saved."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.driver import Driver
from textual.worker import Worker

from spite_tui.play.record import Record
from spite_tui.play.seats import Setup
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import SPEEDS, Settings, save_settings
from spite_tui.ui.seat_app import SeatApp
from spite_tui.ui.terminal.colours import Depth
from spite_tui.ui.workers import in_worker

if TYPE_CHECKING:
    from spite_tui.play.exercise import Exercise
    from spite_tui.play.table import Table


class LocalApp(SeatApp):
    def __init__(
        self,
        games: SavedGames,
        settings: Settings,
        settings_file: Path,
        first: Record | None = None,
        *,
        depth: Depth = "truecolor",
        driver: type[Driver] | None = None,
    ) -> None:
        super().__init__(settings, depth=depth, driver=driver)
        self.games, self._settings_file, self._first = games, settings_file, first
        self.table: Table | None = None
        self.exercise: Exercise | None = None  # what that table plays in place of a deal
        # The table in play, and any that was left before it could be saved.
        self._open_tables: dict[Table, Worker[None]] = {}

    @property
    def unsaved(self) -> list["Table"]:
        return [
            table
            for table in dict.fromkeys([*self._open_tables, *filter(None, [self.table])])
            if table.unsaved_because
        ]

    def on_mount(self) -> None:
        self.open_first()

    def open_first(self) -> None:
        if self._first:
            self.play(self._first)
        else:
            self.open_menu()

    def on_unmount(self) -> None:
        for table in self.unsaved:
            table.retry_save()

    def change_settings(self, changes: Mapping[str, Any]) -> Settings:
        """They take effect even if they cannot be saved, which raises BadFileError."""
        settings = super().change_settings(changes)
        if self.table:
            self.table.grace = SPEEDS[settings.speed].after_discard
        save_settings(self._settings_file, changes)
        return settings

    def open_menu(self) -> None:
        raise NotImplementedError

    def play(self, record: Record) -> None:
        self.sit_at(self.table_for(record))

    def table_for(self, record: Record) -> "Table":
        from spite_tui.play.table import Table

        # A game that could not be saved is further on than its stored record.
        ahead = (
            table
            for table in self.unsaved
            if record.id is not None and table.record.id == record.id
        )
        return next(ahead, None) or Table(record, self.games)

    def practise(self, setup: Setup, exercise: "Exercise") -> None:
        from spite_tui.play.table import Table

        self.sit_at(Table(Record(setup, practice=True), exercise=exercise))
        self.exercise = exercise

    def sit_at(self, table: "Table") -> None:
        self.leave_table()
        self.table, table.grace = table, SPEEDS[self.settings.speed].after_discard
        self.sit(table.sit_at_keyboard())
        # A bot's first thought may import numpy, which must not hold up the first frame.
        self.screen.call_after_refresh(self._run_table, table)

    def _run_table(self, table: "Table") -> None:
        if table not in self._open_tables and (table is self.table or table.unsaved_because):
            self._open_tables[table] = in_worker(self, table.run)

    def leave_table(self) -> None:
        """Stop every table that has nothing left to save."""
        left, self.table, self.exercise = self.table, None, None
        if left:
            self._run_table(left)
        for table in self._open_tables.keys() - self.unsaved:
            self._open_tables.pop(table).cancel()
