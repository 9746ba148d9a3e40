"""The coach between games: puzzles, and the statistics with a rating that is worked out in another process."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from spite_tui.coach import RATED_GAMES
from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.play.thinking import in_background
from spite_tui.storage.folders import reviews_folder
from spite_tui.ui.hosting_app import HostingApp
from spite_tui.ui.workers import in_worker

if TYPE_CHECKING:
    from spite_tui.coach.puzzles.attempt import Attempt
    from spite_tui.coach.puzzles.book import Book, Entry
    from spite_tui.coach.review.latest_games import LatestGames
    from spite_tui.play.table import Table
    from spite_tui.ui.dialogs import Item

_ASSESSING = "assessing"
_IDLE = 2.0


class CoachedApp(HostingApp):
    _latest_games: "LatestGames | None" = None
    _on_assessed: Callable[[], None] | None = None  # brings the open dialog up to date
    # The puzzle last set, and the set that it was taken from.
    _puzzle: "tuple[Entry, str | None] | None" = None
    _attempt_noted = False
    puzzles_first: str | None = None  # a set to open at, or "" for the list of them

    @property
    def reviews_folder(self) -> Path:
        return reviews_folder()

    def open_first(self) -> None:
        if self.puzzles_first:
            self.start_puzzle(self.puzzles_first)
            return
        super().open_first()
        if self.puzzles_first is not None:
            self.open_puzzles()

    # The rating

    def open_statistics(self) -> None:
        from spite_tui.storage.statistics import statistics
        from spite_tui.ui.menus.statistics import StatisticsDialog

        latest = self._assess_now()
        dialog = StatisticsDialog(
            statistics(self.games.summaries()), latest.progress, len(latest.waiting)
        )
        self._on_assessed = lambda: dialog.show_progress(latest.progress, len(latest.waiting))
        self.push_screen(dialog, self._stop_watching)

    def assess_when_idle(self) -> None:
        """For the start menu, once it is drawn and the player has had time to choose."""
        self.set_timer(_IDLE, partial(self._in_assessing_worker, self._assess_quietly))

    def _assess_now(self) -> "LatestGames":
        return self._latest_games or self._begin_assessing(
            _latest(self.games.own_games(RATED_GAMES))
        )

    async def _assess_quietly(self) -> None:
        with suppress(StoreError):
            if not (self.table or self._latest_games) and (
                records := self.games.own_games(RATED_GAMES)
            ):
                # Even looking up what is stored would hold up a key.
                latest = await in_background(lambda _: _latest(records))
                if not self._latest_games:
                    self._begin_assessing(latest)

    def _begin_assessing(self, latest: "LatestGames") -> "LatestGames":
        """Start on the games that are not yet rated. It stops when the player sits down."""
        self._latest_games = latest
        self._keep_own_puzzles(latest)
        self._in_assessing_worker(partial(self._assess, latest))
        return latest

    async def _assess(self, latest: "LatestGames") -> None:
        from spite_tui.play.other_process import in_other_process

        for record in latest.waiting:
            latest.add(record, await in_other_process(latest.work_for(record)))
            if not latest.waiting:
                self._keep_own_puzzles(latest)
            if self._on_assessed:
                self._on_assessed()

    def _keep_own_puzzles(self, latest: "LatestGames") -> None:
        with suppress(StoreError):
            self.games.puzzles.add_own(latest.puzzles)

    def _in_assessing_worker(self, work: Callable[[], object]) -> None:
        in_worker(self, work, group=_ASSESSING)

    def _stop_watching(self, _result: object = None) -> None:
        self._on_assessed = None

    def _stop_assessing(self) -> None:
        self.workers.cancel_group(self, _ASSESSING)
        self._latest_games = self._on_assessed = None

    def sit_at(self, table: "Table") -> None:
        self._stop_assessing()
        super().sit_at(table)

    def games_changed(self) -> None:
        self._stop_assessing()
        super().games_changed()

    # Puzzles

    def open_puzzles(self) -> None:
        from spite_tui.ui.menus.puzzles import ANY, PuzzlesDialog

        def chosen(item: str | None) -> None:
            self._stop_watching()
            if item:
                self.start_puzzle(None if item == ANY else item)

        with suppress(StoreError):
            self._assess_now()
        dialog = PuzzlesDialog(self._book())
        self._on_assessed = lambda: dialog.show(self._book())
        self.push_screen(dialog, chosen)

    def _book(self) -> "Book":
        from spite_tui.coach.puzzles.book import Book

        try:
            return Book(self.games.puzzles.all())
        except StoreError:
            return Book({})

    def start_puzzle(self, in_set: str | None, entry: "Entry | None" = None) -> None:
        """That puzzle once more, which does not count, or else the next of the set."""
        from spite_tui.coach.puzzles.attempt import Attempt

        again = entry is not None
        if entry := entry or self._book().next(in_set):
            attempt = Attempt(entry.puzzle, entry.title)
            self.practise(attempt.setup, attempt)
            self._puzzle, self._attempt_noted = (entry, in_set), again

    def next_puzzle(self, *, same: bool = False) -> None:
        if self._puzzle:
            entry, in_set = self._puzzle
            self.start_puzzle(in_set, entry if same else None)

    @property
    def _attempt(self) -> "Attempt | None":
        if self.exercise is None:
            return None
        from spite_tui.coach.puzzles.attempt import Attempt

        return self.exercise if isinstance(self.exercise, Attempt) else None

    def puzzle_items(self) -> list["Item[str]"]:
        """For the menu at a puzzle and for its result. The attempt is stored as soon as it has one."""
        from spite_tui.ui.dialogs import Item

        if not ((attempt := self._attempt) and self.table and self._puzzle):
            return []
        entry, in_set = self._puzzle
        if attempt.solved is None:
            return [Item("skip-puzzle", "n", "Skip this puzzle", "it will come back")]
        self.note_attempt()
        book = self._book()
        counted = any(
            found.solved for found in book.entries(entry.in_set) if found.puzzle == entry.puzzle
        )
        onward = Item(
            "next-puzzle",
            "n",
            "Next puzzle",
            book.score(in_set) if counted else "this one will come back",
        )
        again = Item(
            "same-puzzle",
            "t",
            "Try it again",
            "" if attempt.solved else f"{self.settings.keys.of['hint']} shows the way",
        )
        return [onward, again] if attempt.solved else [again, onward]

    def note_attempt(self) -> None:
        """Store how the puzzle at the table went, once. It is solved only at the first go, and with no hint."""
        if (attempt := self._attempt) and self.table and not self._attempt_noted:
            self._attempt_noted = True
            with self.telling_failure():
                solved = bool(attempt.solved) and not self.table.record.hints
                self.games.puzzles.note_attempt(attempt.puzzle.text, solved=solved)

    def skip_puzzle(self) -> None:
        self.note_attempt()
        self.next_puzzle()


def _latest(records: list[Record]) -> "LatestGames":
    from spite_tui.coach.review.latest_games import LatestGames

    return LatestGames(records, reviews_folder())
