"""Standard output and error that never wait, so that a stalled pipe or terminal stalls no guest."""

import io
import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from threading import Condition, Thread
from typing import TextIO, cast

# Past this many, the oldest writes are lost. It is some hundred games of line mode.
_WRITES_KEPT = 100_000


class Output:
    """One thread writes both streams, which keeps them in order."""

    def __init__(self) -> None:
        self.failure: OSError | None = None
        self._queue: deque[tuple[TextIO, str]] = deque(maxlen=_WRITES_KEPT)
        self._is_writing = False
        self._changed = Condition()
        Thread(target=self._write_all, daemon=True).start()

    def put(self, stream: TextIO, text: str) -> None:
        with self._changed:
            self._queue.append((stream, text))
            self._changed.notify_all()

    def wait_until_written(self, seconds: float | None = None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not (self._queue or self._is_writing), seconds)

    def _write_all(self) -> None:
        while True:
            with self._changed:
                self._is_writing = False
                self._changed.notify_all()
                self._changed.wait_for(partial(len, self._queue))
                stream, text = self._queue.popleft()
                self._is_writing = True
            try:
                stream.write(text)
                stream.flush()
            except OSError as error:
                self.failure = error


class _QueuedStream(io.TextIOBase):
    encoding = "utf-8"
    errors = "replace"

    def __init__(self, output: Output, original: TextIO | None) -> None:
        self._output = output
        # There is none if it was closed before the program began.
        descriptor = original.fileno() if original else os.open(os.devnull, os.O_WRONLY)
        encoding = original.encoding if original else self.encoding
        # A stream of its own: Python could not exit while a stalled thread held the original.
        self._stream = open(  # noqa: SIM115
            descriptor, "w", encoding=encoding, errors="replace", closefd=False
        )

    def write(self, text: str) -> int:
        # click tells a text stream from a binary one by this failure.
        if not isinstance(text, str):
            raise TypeError("write() takes text")
        self._output.put(self._stream, text)
        return len(text)

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()


@contextmanager
def queued_output() -> Iterator[Output]:
    """Meanwhile, all that is printed is queued. The caller decides how long to wait for it."""
    output = Output()
    stdout = cast("TextIO", _QueuedStream(output, sys.stdout))
    stderr = cast("TextIO", _QueuedStream(output, sys.stderr))
    with redirect_stdout(stdout), redirect_stderr(stderr):
        yield output
