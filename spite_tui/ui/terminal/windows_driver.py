"""Textual's Windows driver, reading through our InputReader."""

from textual.drivers.windows_driver import WindowsDriver

from spite_tui.ui.terminal.console import ConsoleParser
from spite_tui.ui.terminal.keys import with_whole_protocol
from spite_tui.ui.terminal.private import parse_console_input_with


class ConsoleDriver(WindowsDriver):
    def start_application_mode(self) -> None:
        parse_console_input_with(ConsoleParser)
        super().start_application_mode()

    def write(self, data: str) -> None:
        super().write(with_whole_protocol(data))
