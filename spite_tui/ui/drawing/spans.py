"""Text for a canvas: runs of one ink, and lines of a given width."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len, chop_cells

from spite_tui.words.names import shortened


class Span(NamedTuple):
    text: str
    ink: str = "text"
    click: object = None


Spans = tuple[Span, ...]


def key_label(key: str, label: str, command: str) -> list[Span]:
    """A key and what it does, for a key bar. A click on either gives the command."""
    return [Span(key, "bold gold", command), Span(f" {label}", "text", command), Span("  ")]


def width_of(spans: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in spans)


def wrapped(text: str, width: int) -> list[str]:
    """Textual's own wrapping is several times as slow, and a played card waits for this."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and cell_len(lines[-1]) + 1 + cell_len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, 2)) or [""]
    return lines


def wrapped_within(text: str, width: int, height: int) -> list[str]:
    """The text wrapped in that many lines at most. If it is cut, its last line says so."""
    if not text or height < 1:
        return []
    lines = wrapped(text, width)
    if len(lines) > height:
        lines[height - 1 :] = [shortened(" ".join(lines[height - 1 :]), width)]
    return lines
