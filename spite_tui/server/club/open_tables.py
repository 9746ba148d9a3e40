"""The tables between members that are in memory: while someone is at one, or a bot has to move."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import Context

from spite_tui.play.client import FinishedGame
from spite_tui.play.players import Players
from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.server.club.storage import ClubStorage
from spite_tui.server.private_files import keep_failure
from spite_tui.storage.club.shared_games import SharedGames, Terms

_FAILED = "This table has failed, but its game is safe. Open it again from your games."


class ClubTable(Table):
    """A table between members.

    Nobody waits for the others to ask: `deal_next` is told of the first who does.
    """

    def __init__(
        self,
        record: Record,
        store: SharedGames,
        players: Players,
        deal_next: Callable[["ClubTable", int], object],
    ) -> None:
        super().__init__(record, store, players=players)
        self.store = store
        self.holders: set[object] = set()
        self._deal_next = deal_next

    @property
    def terms(self) -> Terms:
        return self.store.terms

    def seat_of(self, member: int) -> int | None:
        return next((seat for seat, one in self.terms.members.items() if one == member), None)

    def unseen_results(self, seat: int) -> list[FinishedGame]:
        """Oldest first."""
        games = [missed.game for missed in self.missed_results(seat)]
        latest = self.finished_game()
        if latest and latest.deal_code in self.series.notes(seat).unseen_results:
            games.append(latest)
        return games

    def last_words(self, seat: int) -> str | None:
        """What that seat said last, if another has yet to read it."""
        unread = (line for other in self.terms.members for line in self.series.unread_by(other))
        said = [line for line in unread if line.seat == seat]
        return max(said, key=lambda line: line.number).text if said else None

    def next_game(self, seat: int) -> None:
        if self.public_view.outcome:
            self.mark_result_seen(seat, self.record.deal_code)
            self._deal_next(self, self.terms.members[seat])


class OpenTables:
    """Loads, runs and closes the tables between members.

    `wake` is given the members whose lists of games have changed.
    """

    def __init__(
        self,
        storage: ClubStorage,
        players: Players,
        *,
        deal_next: Callable[[ClubTable, int], object],
        wake: Callable[[Iterable[int]], object],
    ) -> None:
        self._storage = storage
        self._players = players
        self._deal_next = deal_next
        self._wake = wake
        self._tables: dict[str, ClubTable] = {}
        self._running: dict[ClubTable, asyncio.Task[None]] = {}
        self._stuck: set[ClubTable] = set()  # their bot has failed

    def deal(self, record: Record, terms: Terms) -> int:
        """Save a new table's first game, let its bots begin, and return its id.

        Raises StoreError, and has then dealt nothing.
        """
        store = SharedGames(self._storage.database, terms, self._storage.now)
        saved = store.save(record, Table(record).public_view)
        assert saved.id is not None
        self._close_if_idle(self._open(saved, store))
        self._wake(terms.members.values())
        return saved.id

    def hold(self, series_id: str, holder: object) -> ClubTable:
        """That table, at its latest game. It stays open until released. Raises StoreError."""
        table = self._tables.get(series_id) or self._load(series_id)
        table.holders.add(holder)
        return table

    def release(self, table: ClubTable, holder: object) -> None:
        table.holders.discard(holder)
        self._close_if_idle(table)

    @contextmanager
    def holding(self, series_id: str) -> Iterator[ClubTable]:
        holder = object()
        table = self.hold(series_id, holder)
        try:
            yield table
        finally:
            self.release(table, holder)

    def void(self, table: ClubTable, why: str, *, by: int | None = None) -> None:
        """Take back its game, close it, and tell its members but one. Raises StoreError."""
        if table.unsaved_because:
            # What the caller read of it is behind the game.
            raise StoreError(table.unsaved_because)
        members = table.terms.members.values()
        to_tell = [member for member in members if member != by]
        table.store.void(table.record, table.public_view, why, to_tell)
        self._close(table, why)
        self._wake(members)

    async def close_all(self) -> None:
        running = list(self._running.values())
        for table in list(self._running):
            self._close(table, "The club has closed.")
        await asyncio.gather(*running, return_exceptions=True)

    def _load(self, series_id: str) -> ClubTable:
        terms = self._storage.tables.terms(series_id)
        game_id = self._storage.tables.latest_game(series_id)
        if terms is None or game_id is None:
            raise StoreError("That game is void.")
        store = SharedGames(self._storage.database, terms, self._storage.now)
        return self._open(store.load(game_id), store)

    def _open(self, record: Record, store: SharedGames) -> ClubTable:
        table = ClubTable(record, store, self._players, self._deal_next)
        self._tables[store.terms.series_id] = table
        # In no member's context, which would keep their app alive as long as the table.
        self._running[table] = asyncio.create_task(self._run(table), context=Context())
        return table

    async def _run(self, table: ClubTable) -> None:
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(table.run())
                tasks.create_task(self._follow(table))
        except Exception as failure:
            keep_failure(failure)
            self._close(table, _FAILED)

    async def _follow(self, table: ClubTable) -> None:
        onlooker = table.sit(None)
        listed = None
        while True:
            await onlooker.wait()
            newest = onlooker.take_updates()[-1]
            # All that members' lists tell of it. The series has the chat, and who has seen what.
            is_saved = not newest.unsaved_because
            now = (table.record.id, newest.view.turn, newest.over, is_saved, table.series)
            if now != listed:
                listed = now
                self._wake(table.terms.members.values())
            if newest.paused_because:
                self._stuck.add(table)
            else:
                self._stuck.discard(table)
            self._close_if_idle(table)

    def _close_if_idle(self, table: ClubTable) -> None:
        view = table.public_view
        bot_is_to_move = not view.outcome and view.to_move not in table.terms.members
        is_busy = table.unsaved_because or (bot_is_to_move and table not in self._stuck)
        if not (table.holders or is_busy):
            self._close(table, "Nobody is at this table.")

    def _close(self, table: ClubTable, why: str) -> None:
        self._stuck.discard(table)
        if running := self._running.pop(table, None):
            del self._tables[table.terms.series_id]
            running.cancel()
            table.close(why)
