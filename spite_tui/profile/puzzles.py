"""Setting puzzles one after another, and scoring each attempt."""

from contextlib import suppress

from spite_tui.coach.puzzles.attempt import Attempt
from spite_tui.coach.puzzles.book import Book, BookEntry
from spite_tui.coach.puzzles.puzzle import Goal
from spite_tui.play.game import history
from spite_tui.play.record import Record
from spite_tui.play.store import StoreError
from spite_tui.profile.answers import Refused
from spite_tui.profile.tables import Tables
from spite_tui.rules.actions import Move
from spite_tui.rules.view import View
from spite_tui.storage.games import SavedGames


class PuzzleTable:
    """A puzzle as it is set. Its `table` is to be run and left like any other.

    It keeps one result: the first verdict, or a miss at a hint. A table saves before it shows, so
    no way of leaving can keep a hint off the record.
    """

    def __init__(
        self,
        entry: BookEntry,
        in_set: str | None,
        games: SavedGames,
        tables: Tables,
        *,
        counts: bool,
    ) -> None:
        self.entry = entry
        self.in_set = in_set  # the set that was asked for
        self._games = games
        self._attempt = Attempt(entry.puzzle, entry.title)
        self._owes_result = counts
        self._result: bool | None = None
        self.table = tables.open_exercise(self._attempt.setup, self._attempt, self._score)

    @property
    def solved(self) -> bool | None:
        """The first verdict, or None until there is one."""
        return self._attempt.solved

    @property
    def ends_with_discard(self) -> bool:
        """Whether any discard is to follow the plays of the answer."""
        return self.entry.puzzle.goal == Goal.BLOCK

    def answer(self) -> list[tuple[View, Move]]:
        """The shortest way to the goal: each play, with the table as it stands before it."""
        return self._attempt.answer()

    def _score(self, record: Record, _: View) -> Record:
        if self._result is None and record.hints:
            self._result = False
        elif self._result is None and record.actions:
            self._result = self._attempt.brief(history(record, self._attempt.start)).solved
        self._keep_result()
        return record

    def pass_over(self) -> None:
        """Count it as missed, unless it has a result."""
        self._result = bool(self._result)
        with suppress(StoreError):
            self._keep_result()

    def _keep_result(self) -> None:
        if self._owes_result and self._result is not None:
            self._games.puzzles.note_attempt(self.entry.puzzle.text, solved=self._result)
            self._owes_result = False


class Puzzles:
    def __init__(self, games: SavedGames, tables: Tables) -> None:
        self._games = games
        self._tables = tables

    def book(self) -> Book:
        """Every puzzle, with how it has gone. The shipped ones need no saved games."""
        try:
            return Book(self._games.puzzles.all())
        except StoreError:
            return Book({})

    def start(self, in_set: str | None) -> PuzzleTable | Refused:
        """The puzzle that is due in that set, or in any.

        Where the set has only puzzles that were missed just now, one is set but does not count.
        """
        book = self.book()
        entry = book.next(in_set)
        if entry is None:
            return Refused("Puzzles", "None of your mistakes makes a puzzle yet.")
        return self._set(entry, in_set, counts=not book.is_resting(entry))

    def next(self, puzzle: PuzzleTable) -> PuzzleTable:
        """The one after. A puzzle that is left with no verdict is skipped, and will come back.

        Where the set has only puzzles that were missed just now, others fill the wait.
        """
        puzzle.pass_over()
        book = self.book()
        entry = book.next(puzzle.in_set)
        if entry is None or book.is_resting(entry):
            entry = book.next(None)
        assert entry
        return self._set(entry, puzzle.in_set, counts=True)

    def again(self, puzzle: PuzzleTable) -> PuzzleTable:
        """The same one once more, which does not count."""
        puzzle.pass_over()
        return self._set(puzzle.entry, puzzle.in_set, counts=False)

    def is_solved(self, puzzle: PuzzleTable) -> bool:
        """Whether it stands as solved. If not, it will come back."""
        entries = self.book().entries(puzzle.entry.in_set)
        return any(entry.solved for entry in entries if entry.puzzle == puzzle.entry.puzzle)

    def _set(self, entry: BookEntry, in_set: str | None, *, counts: bool) -> PuzzleTable:
        return PuzzleTable(entry, in_set, self._games, self._tables, counts=counts)
