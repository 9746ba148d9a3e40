"""Textual's driver for a terminal at the far end of a link."""

import asyncio
from functools import partial
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from spite_tui.server.terminal import Terminal
from spite_tui.ui.terminal.reader import InputReader
from spite_tui.ui.workers import report_failure

# The alternate screen, the mouse in all its moves, focus reports and bracketed paste.
_MODES = (1049, 1000, 1003, 1006, 1004, 2004)
# Then no cursor, no wrapping, and only so much of the keyboard protocol that `reset` and ssh's
# `~.` can still be typed.
_ENTER = "".join(f"\x1b[?{mode}h" for mode in _MODES) + "\x1b[?25l\x1b[?7l\x1b[>5u"
_LEAVE = "\x1b[<u\x1b[?7h\x1b[?25h\x1b[0m" + "".join(f"\x1b[?{mode}l" for mode in reversed(_MODES))
# Seconds for which a window that is being dragged is not laid out again.
_RESIZE_GAP = 0.05


class RemoteDriver(Driver):
    """It has no thread and cannot be suspended, so a guest's Ctrl+Z does nothing."""

    def __init__(self, terminal: Terminal, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._terminal = terminal
        self._reading: asyncio.Task[None] | None = None
        self._resizing: asyncio.TimerHandle | None = None

    def write(self, data: str) -> None:
        self._terminal.write(data)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def start_application_mode(self) -> None:
        self._terminal.restore = _LEAVE
        self._terminal.on_resize = self._resize_soon
        self.write(_ENTER)
        self._resize()
        self._reading = asyncio.create_task(self._read())
        self._reading.add_done_callback(partial(report_failure, self._app))

    def disable_input(self) -> None:
        self._terminal.on_resize = None
        for pending in (self._reading, self._resizing):
            if pending:
                pending.cancel()

    def stop_application_mode(self) -> None:
        """The terminal puts itself back as it ends, whatever ends it."""
        self.disable_input()

    def _resize_soon(self) -> None:
        self._resizing = self._resizing or self._loop.call_later(_RESIZE_GAP, self._resize)

    def _resize(self) -> None:
        self._resizing = None
        if window := self._terminal.window:
            self.send_message(events.Resize(Size(*window), Size(*window)))

    async def _read(self) -> None:
        reader = InputReader()
        while True:
            try:
                async with asyncio.timeout(reader.patience):
                    data = await self._terminal.read()
            except TimeoutError:
                messages = reader.tick()
            else:
                if not data:
                    return
                messages = reader.feed(data)
            presses = sum(not isinstance(message, events.MouseMove) for message in messages)
            if self._terminal.count_presses(presses):
                for message in messages:
                    self.process_message(message)
