"""The player's latest games, and what the coach has made of them so far."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from spite_tui.coach.review.findings import Assessment
from spite_tui.coach.review.progress import Progress
from spite_tui.coach.review.stored import new_assessment, stored_assessment
from spite_tui.play.record import Record


class LatestGames:
    def __init__(self, latest_first: Sequence[Record], folder: Path) -> None:
        self._folder = folder
        self._found = {record.id: stored_assessment(record, folder) for record in latest_first}
        self.waiting = [record for record in latest_first if self._found[record.id] is None]

    def work_for(self, record: Record) -> Callable[[], Assessment | None]:
        """What assesses a waiting game. It takes a while, and can be sent to another process."""
        return partial(new_assessment, record, self._folder)

    def add(self, record: Record, assessment: Assessment | None) -> None:
        self._found[record.id] = assessment
        self.waiting = [other for other in self.waiting if other is not record]

    @property
    def progress(self) -> Progress | None:
        return Progress.of(list(filter(None, self._found.values())))

    @property
    def puzzles(self) -> list[str]:
        """The texts of those that their mistakes make, oldest first."""
        return [
            puzzle.text
            for found in reversed(self._found.values())
            if found
            for puzzle in found.puzzles
        ]
