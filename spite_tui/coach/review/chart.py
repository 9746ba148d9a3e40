"""A chart in block characters, with a turn axis."""

from collections.abc import Sequence
from typing import NamedTuple

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LABEL_ROOM = 6
_LABEL_STEPS = (1, 2, 5, 10, 20, 50, 100)


class Chart(NamedTuple):
    shares: Sequence[float]  # from 0 to 1, for turns 1 and on
    width: int

    def turns_at(self, column: int) -> range:
        before = len(self.shares) * column // self.width
        last = len(self.shares) * (column + 1) // self.width
        return range(before + 1, max(last, before + 1) + 1)

    def column_of(self, turn: int) -> int:
        """The middle one, of those that show it."""
        turn = min(turn, len(self.shares))
        columns = [column for column in range(self.width) if turn in self.turns_at(column)]
        return columns[(len(columns) - 1) // 2]

    def share_at(self, column: int) -> float:
        """A column for several turns shows the last of them."""
        return self.shares[self.turns_at(column)[-1] - 1]

    def rows(self, height: int) -> list[str]:
        """Top row first."""
        tops = [self.share_at(column) * height for column in range(self.width)]
        return ["".join(_block(top, row) for top in tops) for row in reversed(range(height))]

    def axis(self) -> str:
        turns = len(self.shares)
        roomy = (step for step in _LABEL_STEPS if step * self.width >= _LABEL_ROOM * turns)
        step = min(next(roomy, turns), turns)
        line = ""
        for turn in sorted({1, *range(step, turns + 1, step)}):
            column = self.column_of(turn)
            is_clear = not line or len(line) < column
            if is_clear and column + len(str(turn)) <= self.width:
                line = line.ljust(column) + str(turn)
        return line


def _block(top: float, row: int) -> str:
    """The part of a bar that lies in a row. The bottom row is never blank."""
    least = 1 if row == 0 else 0
    return _EIGHTHS[min(max(round(8 * (top - row)), least), 8)]


def scale(height: int) -> list[str]:
    """A label for each row, top first."""
    labels = {0: "100%", height - 1: "0%"}
    if height % 2:
        labels[height // 2] = "50%"
    return [f"{labels.get(row, ''):>4} " for row in range(height)]
