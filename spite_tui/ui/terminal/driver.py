"""Textual's POSIX driver, reading through our InputReader."""

import os
import select

from textual.drivers.linux_driver import LinuxDriver

from spite_tui.ui.terminal.keys import with_whole_protocol
from spite_tui.ui.terminal.reader import ESC_DELAY, InputReader


class LocalDriver(LinuxDriver):
    def write(self, data: str) -> None:
        super().write(with_whole_protocol(data))

    def run_input_thread(self) -> None:
        reader = InputReader()
        while not self.exit_event.is_set():
            waiting, _, _ = select.select([self.fileno], [], [], ESC_DELAY)
            try:
                data = os.read(self.fileno, 4096) if waiting else None
            except OSError:
                data = b""
            if data == b"":
                # The terminal is gone, and the app is on its way out.
                return
            for message in reader.feed(data) if data else reader.tick():
                self.process_message(message)
