"""The app in a real terminal: a quick start, and leaving promptly however the terminal or the system asks."""

import asyncio
import gc
import os
import signal
import sys
import time
from contextlib import suppress
from threading import Thread
from typing import cast

from rich.console import RenderableType
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual.keys import Keys

from spite_tui.ui.app import SpiteApp

# Textual would drop an Esc that Enter or Space follows closely, and so confirm a discard that was just called off.
cast("dict[str, object]", ANSI_SEQUENCES_KEYS).update({"\x1b\r": (Keys.Escape,), "\x1b ": (Keys.Escape,)})


class TerminalApp(SpiteApp):
    def on_load(self) -> None:
        loop = asyncio.get_running_loop()
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            # Windows has neither SIGHUP nor signal handlers on the loop.
            with suppress(AttributeError, NotImplementedError):
                loop.add_signal_handler(getattr(signal, name), self.exit)
        Thread(target=self._go_with_the_terminal, args=(loop,), daemon=True).start()

    def on_ready(self) -> None:
        gc.freeze()
        gc.enable()
        # A thinking bot then holds up a key press for a fraction of a millisecond at a time, not five.
        sys.setswitchinterval(0.0005)

    def _go_with_the_terminal(self, loop: asyncio.AbstractEventLoop) -> None:
        while os.isatty(0):
            time.sleep(0.2)
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(self.exit)
        # Textual can block for ever writing to a closed terminal. Every action is saved by now.
        time.sleep(0.7)
        os._exit(1)

    def panic(self, *renderables: RenderableType) -> None:
        causes = [stack.exc_type for shown in renderables if hasattr(shown, "trace") for stack in shown.trace.stacks]
        if UnicodeDecodeError.__name__ in causes:
            self.exit(return_code=1, message="spite: the terminal sent bytes that are not UTF-8. Set it to UTF-8.")
        else:
            super().panic(*renderables)
