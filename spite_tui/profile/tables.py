"""The player's open tables: those in play, and any that was left before it could be saved."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from spite_tui.play.client import Client
from spite_tui.play.players import Exercise
from spite_tui.play.record import Record
from spite_tui.play.seats import Setup
from spite_tui.play.store import Store, StoreError
from spite_tui.play.table import Table
from spite_tui.profile.background import Background, Changes
from spite_tui.profile.shared_tables import SharedTables
from spite_tui.rules.view import View
from spite_tui.storage.games import SavedGames

# As `Store.save`.
Save = Callable[[Record, View], Record]

_SECONDS_BETWEEN_LOOKS = 0.25


@dataclass
class _Opened:
    """One table, and how it stands with its player."""

    table: Table
    order: int  # of opening
    is_exercise: bool = False
    in_play: bool = True
    running: asyncio.Task[None] | None = None


class _RedirectedStore:
    """The saved games, with another way to save one."""

    def __init__(self, games: SavedGames, save: Save) -> None:
        self.series = games.series
        self.game_of_series = games.game_of_series
        self._save = save

    def save(self, record: Record, public_view: View) -> Record:
        return self._save(record, public_view)


class Tables:
    """Opens, runs and closes one player's tables.

    A table is opened, run and left. One that is left unsaved runs on until it is saved. Games are
    saved by `save`. `on_open` is called whenever the player takes up a table. In a club, the games
    with other people are at its `shared` tables.
    """

    def __init__(
        self,
        games: SavedGames,
        save: Save,
        background: Background,
        changes: Changes,
        *,
        on_open: Callable[[], object],
        new_table: Callable[[Record, Store], Table] = Table,
        shared: SharedTables | None = None,
    ) -> None:
        self.shared = shared
        self._make_table = new_table
        self._games = games
        self._save = save
        self._background = background
        self._changes = changes
        self._on_open = on_open
        self._opened: dict[Table, _Opened] = {}  # oldest first
        self._order = count()
        self._catching_up = False

    @property
    def unsaved(self) -> list[Table]:
        """The games that are ahead of what is stored, oldest first."""
        games = (opened.table for opened in self._opened.values() if not opened.is_exercise)
        return [table for table in games if table.unsaved_because]

    def ahead_of(self, game_id: int) -> Table | None:
        """The unsaved table that has gone further in that stored game."""
        return next((table for table in self.unsaved if game_id in table.unsaved_ids), None)

    def open(self, record: Record) -> Table:
        """The table for a game, which is dealt and saved if it is new."""
        self._on_open()
        if self.shared and record.setup.hosted:
            return self.shared.open(record)
        table = self._unsaved_table_of(record) or self._new_table(record)
        self._opened[table].in_play = True
        return table

    def open_exercise(self, setup: Setup, exercise: Exercise, score: Save) -> Table:
        """A table for a lesson or a puzzle. Each move and hint is given to `score`."""
        self._on_open()
        table = Table(
            Record(setup, practice=True), _RedirectedStore(self._games, score), exercise=exercise
        )
        self._opened[table] = _Opened(table, next(self._order), is_exercise=True)
        return table

    def sit(self, table: Table) -> Client:
        """The player's client at a table that is open."""
        if self.shared and table.record.setup.hosted:
            return self.shared.sit(table)
        return table.sit_at_keyboard()

    def run(self, table: Table) -> None:
        """Let its bots play. This is a step of its own, so that a first frame can come before."""
        opened = self._opened.get(table)
        if opened and not opened.running:
            opened.running = self._background.start(table.run())

    def leave(self, table: Table) -> None:
        if self.shared:
            self.shared.leave(table)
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
                latest = self._games.latest_of_series(record)
                if latest.engines == record.engines:
                    record = replace(latest, may_run_engines=record.may_run_engines)
        order = next(self._order)

        def save_in_order(changed: Record, public_view: View) -> Record:
            self._save_before(order, changed)
            return self._save(changed, public_view)

        table = self._make_table(record, _RedirectedStore(self._games, save_in_order))
        self._opened[table] = _Opened(table, order)
        return table

    def _save_before(self, order: int, record: Record) -> None:
        """Games are numbered as they are first saved, so a new one waits for those before it."""
        if self._catching_up:
            return
        self._catching_up = True
        try:
            for earlier in self.unsaved:
                if self._opened[earlier].order >= order:
                    break
                earlier.retry_save()
                if earlier.unsaved_because and earlier.record.id is None and record.id is None:
                    raise StoreError(earlier.unsaved_because)
        finally:
            self._catching_up = False

    async def _close_once_saved(self, opened: _Opened) -> None:
        while opened.table.unsaved_because and not opened.in_play:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        if not opened.in_play:
            self._close(opened)
            self._changes.announce()

    def _close(self, opened: _Opened) -> None:
        self._opened.pop(opened.table, None)
        opened.table.stop_engines()
        if opened.running:
            opened.running.cancel()
