"""A word on standard error about work that is usually quick, for when it is not."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

import click

_SILENT_SECONDS = 0.5


@contextmanager
def told_if_slow(doing: str) -> Iterator[None]:
    """Only a terminal is told. For work that can count its steps, there is `progress`."""
    timer = Timer(_SILENT_SECONDS, click.echo, [f"{doing}. This takes a moment."], {"err": True})
    if sys.stderr and sys.stderr.isatty():
        timer.start()
    try:
        yield
    finally:
        timer.cancel()
