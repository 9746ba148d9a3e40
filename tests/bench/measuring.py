"""What the benchmarks share: scratch homes, clocks on a terminal, memory, and tables of figures."""

import compileall
import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from select import select
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.support.terminal import PATIENCE, Terminal

ROOT = Path(__file__).parents[2]
RIGHT = "\x1b[C"
# Seconds without output, after which a key has had its whole effect.
QUIET = 0.06


def compile_bytecode():
    """As an installation has it, whatever PYTHONDONTWRITEBYTECODE says."""
    for folder in ("spite_tui", "tests"):
        compileall.compile_dir(ROOT / folder, quiet=1)


@contextmanager
def new_home():
    """An empty SPITE_HOME, for this process and those that it starts."""
    with TemporaryDirectory() as home, patch.dict(os.environ, SPITE_HOME=home):
        yield Path(home)


# Time


class TimedTerminal(Terminal):
    """It reads its pty directly, since pexpect's reading takes as long as a repaint."""

    def __init__(self, *arguments, **options):
        self.launched = time.perf_counter()
        super().__init__(*arguments, **options)
        self.child.ptyproc.delayafterclose = 0

    def read(self, seconds=0.02, *, first_only=False):
        port = self.child.child_fd
        data = b""
        # Linux ends a pty with an error, and other systems with an empty read.
        with suppress(OSError):
            while not (data and first_only) and select([port], [], [], seconds)[0]:
                piece = os.read(port, 65536)
                if not piece:
                    break
                data += piece
        self.output += data
        if data and self._answered_at is None:
            self._answered_at = time.monotonic()
        return data

    def __exit__(self, *_):
        self.child.kill(signal.SIGKILL)
        while self.child.isalive():
            self.read(0.001)
        self.child.close()


def until_written(terminal, wanted):
    """The moment at which those bytes have come."""
    seen = b""
    while wanted not in seen:
        data = terminal.read(PATIENCE, first_only=True)
        assert data, f"waited in vain for {wanted!r}:\n{terminal.text}"
        seen += data
    return time.perf_counter()


def arrivals(terminal, quiet):
    """The moment of each piece of output, from the next until `quiet` seconds have none."""
    times = []
    while terminal.read(quiet if times else 5, first_only=True):
        times.append(time.perf_counter())
    return times


def repaint(terminal, key, quiet=QUIET):
    """Seconds until the last byte that the key causes."""
    began = time.perf_counter()
    terminal.send(key)
    return arrivals(terminal, quiet)[-1] - began


def menu_keys(terminal, count):
    """Seconds for each of so many moves of a menu's cursor."""
    times = []
    for _ in range(count):
        terminal.read(0.04)
        began = time.perf_counter()
        terminal.send("j")
        times.append(until_written(terminal, "►".encode()) - began)
    return times


def seconds_to_quit(terminal):
    """From the start menu."""
    began = time.perf_counter()
    terminal.send("q")
    while terminal.child.isalive():
        terminal.read(0.001)
    return time.perf_counter() - began


def medians(rounds):
    """Of each column."""
    return [median(column) for column in zip(*rounds, strict=True)]


# Memory


def megabytes(process_id):
    """The resident size."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process_id)])) / 1024


# Figures


def milliseconds(seconds):
    if seconds < 0.01:
        return f"{seconds * 1000:.1f} ms"
    return f"{seconds * 1000:.0f} ms"


def against(value, most):
    if value > most:
        return f"at most {most}: MISSED"
    return f"at most {most}"


def print_table(headings, rows):
    """In Markdown, with its columns lined up."""
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    rule = ["-" * width for width in widths]
    for row in (headings, rule, *rows):
        print(f"| {' | '.join(map(str.ljust, row, widths))} |", flush=True)
