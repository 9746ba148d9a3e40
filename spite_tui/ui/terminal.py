"""Leaving promptly and cleanly, however the terminal or the system asks."""

import asyncio
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread


def leave_when_asked(leave: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        # Windows has neither SIGHUP nor signal handlers on the loop.
        with suppress(AttributeError, NotImplementedError):
            loop.add_signal_handler(getattr(signal, name), leave)

    def watch() -> None:
        while os.isatty(0):
            time.sleep(0.2)
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(leave)
        # Textual can block for ever writing to a closed terminal. Every action is saved by now.
        time.sleep(0.7)
        os._exit(1)

    Thread(target=watch, daemon=True).start()
