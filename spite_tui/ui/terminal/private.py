"""Every private name of Textual's that is used. Check this module before allowing a newer Textual."""
# ruff: noqa: SLF001

from textual import events
from textual._xterm_parser import XTermParser
from textual.keys import Keys
from textual.message import Message
from textual.widget import Widget


class SequenceNames:
    """What one whole character or escape sequence means. Textual's own framing turns a stalled sequence into keys."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def keys(self, sequence: str) -> list[events.Key]:
        return [key for key in self._parser._sequence_to_key_events(sequence) if key.key != Keys.Ignore]

    def mouse(self, sequence: str) -> Message | None:
        return self._parser.parse_mouse_code(sequence)


def forget_rendered_lines(widget: Widget) -> None:
    """Free a closed screen's lines, which Textual would keep for a thousand screens."""
    widget._styles_cache.clear()
