"""The puzzles made from the player's own mistakes, and how each puzzle has gone.

A puzzle is named by its text.
"""

from collections.abc import Iterable
from typing import NamedTuple

from spite_tui.storage.database import Database


class PuzzleResult(NamedTuple):
    own: bool
    solved: bool
    tried: int  # the place of its latest attempt among all attempts, or 0


class PuzzleResults:
    """One player's rows in the table of puzzles.

    Any method may raise StoreError. Where players share a file, each has a `prefix`.
    """

    def __init__(self, database: Database, prefix: str = "") -> None:
        self._prefix = prefix
        self._pattern = f"{prefix}*"
        self._database = database

    def all(self) -> dict[str, PuzzleResult]:
        """Oldest first."""
        rows = self._database.rows(
            """SELECT puzzle, own, solved, CAST(tried AS INTEGER) FROM puzzles
               WHERE puzzle GLOB ? ORDER BY rowid""",
            self._pattern,
        )
        return {
            str(puzzle).removeprefix(self._prefix): PuzzleResult(bool(own), bool(solved), tried)
            for puzzle, own, solved, tried in rows
        }

    def add_own(self, puzzles: Iterable[str]) -> None:
        """Nothing is written unless one is new."""
        known = self.all()
        if new := [(self._prefix + puzzle,) for puzzle in puzzles if puzzle not in known]:
            with self._database.writing() as connection:
                connection.executemany("INSERT OR IGNORE INTO puzzles VALUES (?, 1, 0, 0)", new)

    def note_attempt(self, puzzle: str, *, solved: bool) -> None:
        with self._database.writing() as connection:
            connection.execute(
                """INSERT INTO puzzles
                   VALUES (?, 0, ?, (SELECT coalesce(max(tried), 0) + 1 FROM puzzles
                                     WHERE puzzle GLOB ?))
                   ON CONFLICT (puzzle)
                   DO UPDATE SET solved = excluded.solved, tried = excluded.tried""",
                (self._prefix + puzzle, solved, self._pattern),
            )
