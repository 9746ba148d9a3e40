"""Lines that have been read and not yet answered, because the first waits for the turn."""

from collections import deque
from collections.abc import Callable

# Lines are read on past a move that waits, in case one of them calls it off.
_READ_AHEAD = 20


class Backlog:
    """A queue of typed lines. None stands for the end of input."""

    def __init__(self) -> None:
        self._lines: deque[str | None] = deque()
        self._ends_with_last = False

    def __len__(self) -> int:
        return len(self._lines)

    @property
    def first(self) -> str | None:
        return self._lines[0]

    @property
    def has_room(self) -> bool:
        holds_last = self._ends_with_last and bool(self._lines)
        return len(self._lines) < _READ_AHEAD and not holds_last

    def add(self, line: str | None, *, is_last: bool) -> None:
        """What follows the last line is not the table's to read."""
        self._lines.append(line)
        self._ends_with_last = is_last

    def put_first(self, line: str) -> None:
        self._lines.appendleft(line)

    def take(self) -> str | None:
        return self._lines.popleft()

    def drop(self, is_dropped: Callable[[str], bool] = lambda _: True) -> bool:
        """Returns whether any line was."""
        before = len(self._lines)
        self._lines = deque(line for line in self._lines if line is None or not is_dropped(line))
        return len(self._lines) < before
