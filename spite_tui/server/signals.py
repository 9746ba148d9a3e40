"""Stopping a server in good order, on every system."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

# Windows has Ctrl+Break, and no hang-up.
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@contextmanager
def on_stop_signal(stop: Callable[[], object]) -> Iterator[None]:
    """Meanwhile, Ctrl+C and its like call `stop` on the running loop.

    The loop's own `add_signal_handler` would do, but Windows lacks it.
    """
    loop = asyncio.get_running_loop()
    with ExitStack() as handlers:
        for name in _NAMES:
            number = getattr(signal, name, None)
            under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
            if number and not under_nohup:
                earlier = signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
                handlers.callback(signal.signal, number, earlier)
        yield
