"""The player's rating, and the assessing of their games that it rests on."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from spite_tui.coach import RATED_GAMES
from spite_tui.play.background import in_background, in_other_process
from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.profile.background import Background, Changes
from spite_tui.storage.games import SavedGames

if TYPE_CHECKING:
    from spite_tui.coach.review.latest_games import LatestGames
    from spite_tui.coach.review.progress import Progress

# Long enough for a menu to be drawn, and for a player who knows what they want to choose it.
_IDLE_SECONDS = 2.0


class Rating:
    """Assesses the player's latest games.

    Assessing a game also finds the puzzles that its mistakes make, and these are kept.
    """

    def __init__(
        self, games: SavedGames, reviews_folder: Path, background: Background, changes: Changes
    ) -> None:
        self._games = games
        self._reviews_folder = reviews_folder
        self._background = background
        self._changes = changes
        self._latest: LatestGames | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def progress(self) -> "Progress | None":
        """Over the games that are assessed so far."""
        return self._latest.progress if self._latest else None

    @property
    def waiting(self) -> int:
        """How many games the assessing has yet to reach."""
        return len(self._latest.waiting) if self._latest else 0

    def assess(self) -> None:
        """Take in what is known, and assess the rest in another process. Raises StoreError.

        A change is announced after each game.
        """
        if not self._latest:
            self.take_stock()
            self._task = self._background.start(self._assess_waiting())

    def assess_when_idle(self) -> None:
        """The same after a pause, and with nothing done that could hold up a key."""
        if not self._latest:
            self.stop()
            self._task = self._background.start(self._assess_after_pause())

    async def assessed(self) -> None:
        """Assess, and wait until that is done."""
        self.assess()
        if self._task:
            await asyncio.wait([self._task])

    def take_stock(self) -> None:
        """Take in what is known, and no more. Raises StoreError."""
        self.stop()
        self._begin(self._look_up(self._games.own_games(RATED_GAMES)))

    def assess_here(self, after_each: Callable[[int], object]) -> None:
        """After `take_stock`, assess the rest in this process, and tell how many are done."""
        latest = self._latest
        assert latest
        for done, record in enumerate(latest.waiting, 1):
            latest.add(record, latest.work_for(record)())
            after_each(done)
        self._keep_puzzles(latest)

    def stop(self) -> None:
        """Leave the processor to a table, and forget what its game may outdate."""
        if self._task:
            self._task.cancel()
        self._task = None
        self._latest = None

    async def _assess_after_pause(self) -> None:
        await asyncio.sleep(_IDLE_SECONDS)
        with suppress(StoreError):
            if records := self._games.own_games(RATED_GAMES):
                latest = await in_background(lambda _: self._look_up(records))
                self._begin(latest)
                await self._assess_waiting()

    def _look_up(self, records: list[Record]) -> "LatestGames":
        # The coach is slow to import, and the menu opens without it.
        from spite_tui.coach.review.latest_games import LatestGames

        return LatestGames(records, self._reviews_folder)

    def _begin(self, latest: "LatestGames") -> None:
        self._latest = latest
        self._keep_puzzles(latest)

    async def _assess_waiting(self) -> None:
        latest = self._latest
        assert latest
        for record in latest.waiting:
            latest.add(record, await in_other_process(latest.work_for(record)))
            if not latest.waiting:
                self._keep_puzzles(latest)
            self._changes.announce()

    def _keep_puzzles(self, latest: "LatestGames") -> None:
        with suppress(StoreError):
            self._games.puzzles.add_own(latest.puzzles)
