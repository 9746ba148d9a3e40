"""One person's handle on their games, settings, daily deal, puzzles and rating."""

from collections.abc import Callable
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from spite_tui.play.players import LevelPlayer, Players, RunEngine
from spite_tui.play.record import daily_code
from spite_tui.play.seats import Setup
from spite_tui.play.store import StoreError
from spite_tui.play.table import Table
from spite_tui.profile.background import Background, Changes
from spite_tui.profile.clock import Clock, local_time
from spite_tui.profile.daily import Daily
from spite_tui.profile.daily_result import DailyResult
from spite_tui.profile.dealer import Dealer, DescribeListening
from spite_tui.profile.history import History
from spite_tui.profile.lesson import FirstLesson
from spite_tui.profile.preferences import Preferences, SaveSettings
from spite_tui.profile.rating import Rating
from spite_tui.profile.shared_tables import SharedTables
from spite_tui.profile.streak import Streak
from spite_tui.profile.tables import Tables
from spite_tui.storage.games import SavedGames
from spite_tui.storage.settings import Settings
from spite_tui.storage.summary import Summary

if TYPE_CHECKING:
    from spite_tui.profile.course import Course
    from spite_tui.profile.puzzles import Puzzles
    from spite_tui.storage.statistics import Tally


class Overview(Struct, frozen=True):
    """What a start menu has to say."""

    unsaved: Setup | None = None  # of the game that Continue leads to, if that is not saved
    latest: Summary | None = None  # otherwise it leads to this one
    today: DailyResult | None = None
    newcomer: bool = False
    readable: bool = True  # whether the saved games are


class Profile:
    """Everything that one person can do away from the table.

    It is to the menus what a Client is to the table, and it has no screen. It reaches only what it
    is given. A front end keeps `run` going, subscribes to `changes`, and calls `tables.save_all`
    before it quits. A club's member has `shared` tables, and the club's `players` and
    `deal_of_day`. With no `run_engine`, it can never run an outside engine.
    """

    def __init__(
        self,
        games: SavedGames,
        settings: Settings,
        *,
        save_settings: SaveSettings,
        reviews_folder: Path,
        clock: Clock = local_time,
        describe_listening: DescribeListening | None = None,
        players: Players = LevelPlayer,
        run_engine: RunEngine | None = None,
        deal_of_day: Callable[[date], str] = daily_code,
        shared: SharedTables | None = None,
    ) -> None:
        self._games = games
        self._background = Background()
        streak = Streak(games, clock)
        self.reviews_folder = reviews_folder
        self.changes = Changes()
        self.preferences = Preferences(
            settings, save_settings, games, self.changes, may_rename=shared is None
        )
        self.rating = Rating(games, reviews_folder, self._background, self.changes)
        self.tables = Tables(
            games,
            streak.save,
            self._background,
            self.changes,
            on_open=self.rating.stop,
            new_table=partial(
                Table, players=players, run_engine=run_engine, today=lambda: clock().date()
            ),
            shared=shared,
        )
        self.history = History(games, self.tables, self.changes)
        self.dealer = Dealer(
            games,
            self.tables,
            self.history,
            self.preferences,
            describe_listening=describe_listening,
            runs_engines=run_engine is not None,
        )
        self.lesson = FirstLesson(games, self.tables)
        self.daily = Daily(
            games=games,
            tables=self.tables,
            dealer=self.dealer,
            streak=streak,
            clock=clock,
            deal_of_day=deal_of_day,
            background=self._background,
            changes=self.changes,
        )

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @cached_property
    def course(self) -> "Course":
        # The coach is slow to import, and the menu and the table open without it.
        from spite_tui.profile.course import Course

        return Course(self._games, self.tables)

    @cached_property
    def puzzles(self) -> "Puzzles":
        # The coach is slow to import, and the menu and the table open without it.
        from spite_tui.profile.puzzles import Puzzles

        return Puzzles(self._games, self.tables)

    def overview(self) -> Overview:
        tables = self.tables.unsaved
        unsaved = tables[-1].record.setup if tables else None
        try:
            return Overview(
                unsaved=unsaved,
                latest=self.history.latest_unfinished(),
                today=self.daily.result(),
                newcomer=not (unsaved or self._games.any_played() or self.lesson.is_done()),
            )
        except StoreError:
            return Overview(unsaved=unsaved, readable=False)

    def statistics(self) -> "dict[str, list[Tally]]":
        """Won, drawn and lost at each kind of table. Raises StoreError."""
        from spite_tui.storage.statistics import statistics

        is_member = self.tables.shared is not None
        return statistics(self.history.games(), self.settings.presets, of_member=is_member)

    async def run(self) -> None:
        """Keep the tables and all other work going until cancelled, and raise any failure."""
        self._background.start(self.daily.watch_for_midnight(self.daily.today))
        await self._background.supervise()
