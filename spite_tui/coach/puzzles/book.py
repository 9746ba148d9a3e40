"""The shipped puzzles and the player's own, and which of them comes next."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

import msgspec

from spite_tui.coach.puzzles.puzzle import GRADES, MINE, Puzzle

SHIPPED = Path(__file__).with_name("shipped.jsonl")
# A missed puzzle comes back once this many others have been tried.
_OTHERS_BETWEEN = 3


class StoredResult(Protocol):
    """What is stored of one puzzle."""

    @property
    def own(self) -> bool: ...
    @property
    def solved(self) -> bool: ...
    @property
    def tried(self) -> int:
        """The place of its latest attempt among all attempts, or 0."""


class BookEntry(NamedTuple):
    puzzle: Puzzle
    in_set: str
    number: int
    solved: bool = False
    tried: int = 0

    @property
    def title(self) -> str:
        if self.in_set == MINE:
            return f"Your own mistake {self.number}"
        return f"{self.in_set.capitalize()} puzzle {self.number}"


@cache
def shipped() -> list[Puzzle]:
    """From the easiest to the hardest."""
    return list(map(Puzzle.parse, SHIPPED.read_text(encoding="utf-8").splitlines()))


class Book:
    """`results` are by the puzzle's text, oldest first."""

    def __init__(self, results: Mapping[str, StoredResult]) -> None:
        own = list(_readable(text for text, result in results.items() if result.own))
        sets = {MINE: own}
        for grade in GRADES:
            sets[grade] = [puzzle for puzzle in shipped() if puzzle.grade == grade]
        self._entries = []
        for name, puzzles in sets.items():
            for number, puzzle in enumerate(puzzles, 1):
                entry = BookEntry(puzzle, name, number)
                if result := results.get(puzzle.text):
                    entry = entry._replace(solved=result.solved, tried=result.tried)
                self._entries.append(entry)
        self._latest_try = max(entry.tried for entry in self._entries)

    def entries(self, in_set: str | None) -> list[BookEntry]:
        """With no set, all of them: the player's own, then the rest from easy to hard."""
        return [entry for entry in self._entries if in_set in (None, entry.in_set)]

    def score(self, in_set: str | None) -> str:
        entries = self.entries(in_set)
        return f"{sum(entry.solved for entry in entries)} of {len(entries)} solved"

    def next(self, in_set: str | None) -> BookEntry | None:
        """A missed one that is due, else a new one, else the one solved longest ago, else any."""

        def urgency(entry: BookEntry) -> tuple[bool, bool, bool, int]:
            return self.is_resting(entry), entry.solved, not entry.tried, entry.tried

        return min(self.entries(in_set), key=urgency, default=None)

    def is_resting(self, entry: BookEntry) -> bool:
        """Whether it was missed so lately that its answer is still fresh."""
        if entry.solved or not entry.tried:
            return False
        return entry.tried > self._latest_try - _OTHERS_BETWEEN


def _readable(texts: Iterable[str]) -> Iterable[Puzzle]:
    for text in texts:
        # One from a later version may not be.
        with suppress(msgspec.DecodeError):
            yield Puzzle.parse(text)
