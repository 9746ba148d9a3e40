"""Textual's POSIX driver, reading through our InputReader."""

import os
import select

from textual.drivers.linux_driver import LinuxDriver

from spite_tui.ui.terminal.reader import ESC_DELAY, InputReader

# The keyboard protocol's flag for reporting each key's place on a US keyboard.
_KEY_PLACES = 4


class LocalDriver(LinuxDriver):
    def write(self, data: str) -> None:
        asks_for_protocol = data.startswith("\x1b[>") and data.endswith("u")
        super().write(f"\x1b[>{int(data[3:-1]) | _KEY_PLACES}u" if asks_for_protocol else data)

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
