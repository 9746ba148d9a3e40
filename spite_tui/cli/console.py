"""This process's own input and output, as line mode's console."""

import asyncio
import codecs
import os
import shutil
import signal
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from io import BufferedReader
from types import FrameType
from typing import cast

import click

from spite_tui.line_mode.console import Console
from spite_tui.line_mode.lines import lines_of
from spite_tui.play.background import in_background


@contextmanager
def local_console() -> Iterator[Console]:
    """At a terminal, its lines can be edited. Windows' console does that by itself."""
    ring = partial(click.echo, "\a", nl=False, err=True)
    with ExitStack() as stack:
        if sys.platform != "win32" and _is_full_terminal():
            # It needs Rich's widths of characters, which a pipe does without.
            from spite_tui.line_mode.editor import LineEditor

            editor = LineEditor(
                partial(click.echo, nl=False), lambda: shutil.get_terminal_size().columns
            )
            stack.enter_context(_key_by_key(on_return=editor.redraw))
            lines = asyncio.Queue[str | None]()
            stack.enter_context(_reading_keys(editor.feed, lines))
            console = Console(_until_none(lines), editor.write_line, ring)
        else:
            console = Console(lines_of(_read), click.echo, ring)
        yield stack.enter_context(closing(console))


@contextmanager
def watching_for_quit_keys(console: Console) -> Iterator[Callable[[], bool]]:
    """Yield a test of whether Ctrl+C or Ctrl+D has been pressed. Both still do what they did.

    A pipe that ends is neither, and nor is a terminal that is closed, which stops being one.
    """
    interrupted = False
    earlier = signal.getsignal(signal.SIGINT)

    def note(number: int, frame: FrameType | None) -> None:
        nonlocal interrupted
        interrupted = True
        assert callable(earlier)
        earlier(number, frame)

    def was_pressed() -> bool:
        return interrupted or (console.ended and bool(sys.stdin) and sys.stdin.isatty())

    with ExitStack() as handlers:
        # A shell has a job in the background ignore it.
        if callable(earlier):
            signal.signal(signal.SIGINT, note)
            handlers.callback(signal.signal, signal.SIGINT, earlier)
        yield was_pressed


async def _read() -> bytes:
    """Unbuffered, since a thread left waiting in a buffered read stops Python's exit."""
    if not sys.stdin:
        return b""
    raw = cast(BufferedReader, sys.stdin.buffer).raw
    return await in_background(lambda _: raw.read(4096) or b"")


def _is_full_terminal() -> bool:
    """A dumb one, such as Emacs's shell, edits lines by itself."""
    both = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return both and os.environ.get("TERM") != "dumb"


@contextmanager
def _key_by_key(on_return: Callable[[], None]) -> Iterator[None]:
    """Have the terminal send each key as it is pressed, and echo none."""
    assert sys.platform != "win32"
    import termios
    import tty

    def take_over() -> None:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        on_return()

    usual = termios.tcgetattr(sys.stdin)
    take_over()
    # The shell puts its own modes back while we are suspended.
    loop = asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGCONT, take_over)
    try:
        yield
    finally:
        loop.remove_signal_handler(signal.SIGCONT)
        with suppress(termios.error):
            termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)


@contextmanager
def _reading_keys(
    feed: Callable[[str], list[str | None]], lines: asyncio.Queue[str | None]
) -> Iterator[None]:
    """Keys are read and shown all the time, also while no line is wanted."""
    loop = asyncio.get_running_loop()
    decoder = codecs.getincrementaldecoder(sys.stdin.encoding)(errors="replace")

    def read() -> None:
        data = b""
        # A terminal that has been closed gives an error, or nothing.
        with suppress(OSError):
            data = os.read(sys.stdin.fileno(), 4096)
        finished = feed(decoder.decode(data)) if data else [None]
        for line in finished:
            lines.put_nowait(line)
        if None in finished:
            loop.remove_reader(sys.stdin)

    loop.add_reader(sys.stdin, read)
    try:
        yield
    finally:
        loop.remove_reader(sys.stdin)


async def _until_none(lines: asyncio.Queue[str | None]) -> AsyncIterator[str]:
    while (line := await lines.get()) is not None:
        yield line
