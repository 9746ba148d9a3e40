"""The Windows console, read through our InputReader."""

from time import monotonic

from textual.message import Message

from spite_tui.ui.terminal.reader import ESC_DELAY, InputReader


class ConsoleParser:
    """Stands in for the parser of Textual's Windows driver, which gives text and ticks at will."""

    def __init__(self, **_options: object) -> None:
        self._reader = InputReader()
        self._fed_at = 0.0

    def feed(self, text: str) -> list[Message]:
        # A key that types nothing, such as Shift, comes as a null.
        data = text.replace("\0", "").encode()
        if not data:
            return []
        self._fed_at = monotonic()
        return self._reader.feed(data)

    def tick(self) -> list[Message]:
        if monotonic() - self._fed_at < ESC_DELAY:
            return []
        return self._reader.tick()
