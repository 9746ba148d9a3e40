"""The player's open tables: those in play, and any that was left before it could be saved."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from spite_tui.play.exercise import Exercise
from spite_tui.play.record import Record
from spite_tui.play.seats import Setup
from spite_tui.play.store import Store, StoreError
from spite_tui.play.table import Table
from spite_tui.profile.background import Background, Changes
from spite_tui.rules.view import View
from spite_tui.storage.games import SavedGames

_SECONDS_BETWEEN_LOOKS = 0.25


@dataclass
class _Opened:
    """One table, and how it stands with its player."""

    table: Table
    in_play: bool = True
    running: asyncio.Task[None] | None = None


@dataclass
class _StoreInTurn:
    """A table's store, which lets the tables that were opened before it save first."""

    save_earlier: Callable[["_StoreInTurn", Record], None]
    store: Store
    table: Table | None = None  # until it is made

    def save(self, record: Record, table: View) -> Record:
        self.save_earlier(self, record)
        return self.store.save(record, table)


class Tables:
    """A table is opened, run and left. One that is left unsaved runs on until it is saved.

    Games are saved through `store`. `on_open` is called whenever the player takes up a table.
    """

    def __init__(
        self,
        games: SavedGames,
        store: Store,
        background: Background,
        changes: Changes,
        on_open: Callable[[], object],
    ) -> None:
        self._games = games
        self._store = store
        self._background = background
        self._changes = changes
        self._on_open = on_open
        self._opened: dict[Table, _Opened] = {}  # oldest first
        self._exercises: set[Table] = set()
        self._catching_up = False

    @property
    def unsaved(self) -> list[Table]:
        """The games that are ahead of what is stored, oldest first."""
        games = (table for table in self._opened if table not in self._exercises)
        return [table for table in games if table.unsaved_because]

    def ahead_of(self, game_id: int) -> Table | None:
        """The unsaved table that has gone further in that stored game."""
        return next((table for table in self.unsaved if table.record.id == game_id), None)

    def open(self, record: Record) -> Table:
        """The table for a game, which is dealt and saved if it is new."""
        self._on_open()
        table = self._unsaved_table_of(record) or self._new_table(record)
        self._opened.setdefault(table, _Opened(table)).in_play = True
        return table

    def open_exercise(self, setup: Setup, exercise: Exercise, scorer: Store) -> Table:
        """A table for a lesson or a puzzle. `scorer` hears of each move and hint."""
        self._on_open()
        table = Table(Record(setup, practice=True), scorer, exercise=exercise)
        self._opened[table] = _Opened(table)
        self._exercises.add(table)
        return table

    def run(self, table: Table) -> None:
        """Let its bots play. This is a step of its own, so that a first frame can come before."""
        opened = self._opened.get(table)
        if opened and not opened.running:
            opened.running = self._background.start(table.run())

    def leave(self, table: Table) -> None:
        opened = self._opened.get(table)
        if not (opened and opened.in_play):
            return
        opened.in_play = False
        if table in self.unsaved:
            self.run(table)
            self._background.start(self._close_once_saved(opened))
        else:
            self._close(opened)

    def save_all(self) -> None:
        """Try once more, before quitting. Raises StoreError if any moves would be lost."""
        for table in self.unsaved:
            table.retry_save()
        for table in self.unsaved:
            raise StoreError(f"The last moves could not be saved: {table.unsaved_because}")

    def _unsaved_table_of(self, record: Record) -> Table | None:
        for table in self.unsaved:
            same_series = record.series_id and record.series_id == table.record.series_id
            if same_series or record is table.record:
                return table
        if record.id is None:
            return None
        return self.ahead_of(record.id)

    def _new_table(self, record: Record) -> Table:
        if record.series_id and record.id is None:
            # It may have been saved while its host was asked whether to listen.
            with suppress(StoreError):
                record = self._games.latest_of_series(record)
        store = _StoreInTurn(self._save_earlier, self._store)
        store.table = Table(record, store)
        return store.table

    def _save_earlier(self, store: _StoreInTurn, record: Record) -> None:
        """Games are numbered as they are first saved, so a new one waits for those before it."""
        if self._catching_up:
            return
        self._catching_up = True
        try:
            for earlier in self._unsaved_before(store.table):
                earlier.retry_save()
                if earlier.record.id is None and record.id is None:
                    raise StoreError(earlier.unsaved_because)
        finally:
            self._catching_up = False

    def _unsaved_before(self, table: Table | None) -> list[Table]:
        order = list(self._opened)
        if table in self._opened:
            order = order[: order.index(table)]
        return [earlier for earlier in self.unsaved if earlier in order]

    async def _close_once_saved(self, opened: _Opened) -> None:
        while opened.table.unsaved_because and not opened.in_play:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        if not opened.in_play:
            self._close(opened)
            self._changes.announce()

    def _close(self, opened: _Opened) -> None:
        self._opened.pop(opened.table, None)
        self._exercises.discard(opened.table)
        if opened.running:
            opened.running.cancel()
