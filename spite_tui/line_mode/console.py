"""The two ends of line mode: any source of lines, and any writer."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from operator import call
from typing import Any

from spite_tui.line_mode.lines import LONGEST_LINE

QUIT_WORDS = ("quit", "exit")
TOO_LONG = f"A line may have {LONGEST_LINE} characters at most."
# A player who only listens must not fill the memory.
_LINES_REPEATED = 40


class Console:
    """Where line mode reads and writes.

    `write` gets one line at a time, without its line break. `ring` sounds the bell. `when_heard`
    calls back once all that was written has reached the player, which over a dead link is never. A
    menu and its tables share one console, so that no line is lost between them.
    """

    def __init__(
        self,
        lines: AsyncIterator[str],
        write: Callable[[str], object],
        ring: Callable[[], object] = lambda: None,
        when_heard: Callable[[Callable[[], object]], object] = call,
    ) -> None:
        self.ring = ring
        self.when_heard = when_heard
        self.ended = False  # whether the end of input has been taken
        self._lines = lines
        self._write = write
        self._reading: asyncio.Future[str | None] | None = None
        self._answer: deque[str] = deque(maxlen=_LINES_REPEATED)
        self._last_answer: list[str] = []

    def say(self, *lines: str) -> None:
        self.tell(lines)

    def tell(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._answer.append(line)
            self._write(line)

    def begin_answer(self) -> None:
        """What has been said until now is the last answer."""
        if self._answer:
            self._last_answer = list(self._answer)
            self._answer.clear()

    def repeat(self) -> None:
        self.tell(self._last_answer)

    async def wait_for_line_or(self, news: Awaitable[object]) -> bool:
        """Wait for either, and return whether there is a line to `take`."""
        waiting: asyncio.Future[Any] = asyncio.ensure_future(news)
        line = self._listen()
        try:
            await asyncio.wait([waiting, line], return_when=asyncio.FIRST_COMPLETED)
        finally:
            waiting.cancel()
        return line.done()

    def _listen(self) -> asyncio.Future[str | None]:
        if self._reading is None:
            self._reading = asyncio.ensure_future(anext(self._lines, None))
        return self._reading

    def take(self) -> str | None:
        """The line that has come, or None at the end of input."""
        line = self._listen().result()
        self._reading = None
        self.ended = line is None
        return line

    async def read(self) -> str | None:
        """The next line that is not blank, or None at the end of input."""
        while not self.ended:
            await asyncio.wait([self._listen()])
            line = self.take()
            if line and line.strip():
                self.begin_answer()
                return line
        return None

    def put_back(self, line: str) -> None:
        """Have the line that was just read come once more."""
        self._reading = asyncio.get_running_loop().create_future()
        self._reading.set_result(line)

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()
