"""Ending in good order when told to, or when the terminal closes."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

# Windows has no SIGHUP.
_ENDINGS = [
    signal.Signals[name] for name in ("SIGTERM", "SIGHUP") if name in signal.Signals.__members__
]


def exit_on_signals() -> None:
    """Turn those signals into SystemExit, so that every `finally` runs.

    One that `nohup` ignores stays ignored.
    """

    def leave(number: int, _frame: object) -> None:
        ignore_signals()
        raise SystemExit(128 + number)

    for ending in _ENDINGS:
        if ending == signal.SIGTERM or signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, leave)


def ignore_signals() -> None:
    """Keep a further signal from breaking off the cleaning up."""
    for ending in _ENDINGS:
        signal.signal(ending, signal.SIG_IGN)


@contextmanager
def ignoring_interrupts() -> Iterator[None]:
    """Ignore Ctrl+C for a moment. A process started meanwhile does too, even while it imports."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
