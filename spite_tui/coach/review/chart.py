"""A chart in block characters, with a turn axis."""

from collections.abc import Sequence
from typing import NamedTuple

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LABEL_ROOM = 6


class Chart(NamedTuple):
    shares: Sequence[float]  # from 0 to 1, for turns 1 and on
    width: int

    def turns_at(self, column: int) -> range:
        first, last = (len(self.shares) * edge // self.width for edge in (column, column + 1))
        return range(first + 1, max(last, first + 1) + 1)

    def column_of(self, turn: int) -> int:
        """The middle one, of those that show it."""
        columns = [
            column
            for column in range(self.width)
            if min(turn, len(self.shares)) in self.turns_at(column)
        ]
        return columns[(len(columns) - 1) // 2]

    def rows(self, height: int) -> list[str]:
        """Top row first. A column for several turns shows the last of them."""
        columns = [self.shares[self.turns_at(column)[-1] - 1] for column in range(self.width)]
        return [
            "".join(
                _EIGHTHS[min(max(round(8 * (share * height - row)), not row), 8)]
                for share in columns
            )
            for row in reversed(range(height))
        ]

    def axis(self) -> str:
        turns = len(self.shares)
        every = next(
            step
            for step in (1, 2, 5, 10, 20, 50, 100, turns)
            if step * self.width >= _LABEL_ROOM * turns or step == turns
        )
        line = ""
        for turn in sorted({1, *range(every, turns + 1, every)}):
            column = self.column_of(turn)
            if (not line or len(line) < column) and column + len(str(turn)) <= self.width:
                line = line.ljust(column) + str(turn)
        return line


def scale(height: int) -> list[str]:
    """A label for each row, top first."""
    labels = {0: "100%", height - 1: "0%"} | ({height // 2: "50%"} if height % 2 else {})
    return [f"{labels.get(row, ''):>4} " for row in range(height)]
