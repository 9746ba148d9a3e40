"""The felt, and the text around the cards: the top bar, the notes beside the center, the message and the key bar."""

from typing import NamedTuple

from textual.geometry import Size

from spite_tui.ui.table.canvas import Span, Spans, width_of, wrapped
from spite_tui.ui.table.faces import Painter
from spite_tui.ui.table.layout import SMALLEST, TableLayout
from spite_tui.ui.table.widgets.painted import Painted
from spite_tui.words.names import shortened


class Felt(Painted[TableLayout]):
    """Lies under everything, with a darker band for the center."""

    def paint(self, painter: Painter, shown: TableLayout) -> None:
        painter.canvas.fill(shown.well, "text on well")


class Ends(NamedTuple):
    left: Spans
    right: Spans = ()


class TopBar(Painted[Ends]):
    GROUND = "rail"

    def paint(self, painter: Painter, shown: Ends) -> None:
        canvas, title = painter.canvas, Span("Spite & Malice   ", "bold gold")
        fits = width_of((title, *shown.left, *shown.right)) + 4 <= canvas.width
        x = canvas.spans(1, 0, (title, *shown.left) if fits else shown.left)
        canvas.spans(max(canvas.width - 1 - width_of(shown.right), x + 1), 0, shown.right)


class NotesShown(NamedTuple):
    lines: tuple[Spans, ...]
    click: str | None = None


class Notes(Painted[NotesShown]):
    GROUND = "well"

    def paint(self, painter: Painter, shown: NotesShown) -> None:
        for y, line in enumerate(shown.lines[-self.place.height :]):
            painter.canvas.spans(0, y, line)
        painter.canvas.clickable(self.place.reset_offset, shown.click)


class Remark(NamedTuple):
    text: str
    ink: str = "text"


class MessageLines(Painted[tuple[Remark, ...]]):
    """Two lines. The first remark takes both if it needs them."""

    GROUND = "rail"

    def paint(self, painter: Painter, shown: tuple[Remark, ...]) -> None:
        width, y = self.place.width - 2, 0
        for text, ink in shown:
            first, *rest = wrapped(text, width) if y == 0 else [text]
            for line in filter(None, (first, " ".join(rest))):
                painter.canvas.write(1, y, shortened(line, width), ink)
                y += 1


class KeyBar(Painted[Spans]):
    GROUND = "rail"

    def paint(self, painter: Painter, shown: Spans) -> None:
        painter.canvas.spans(1, 0, shown)


class TooSmall(Painted[Size]):
    GROUND = "rail"

    def paint(self, painter: Painter, shown: Size) -> None:
        lines = (
            "Terminal too small",
            f"{shown.width}x{shown.height}, needs {SMALLEST.width}x{SMALLEST.height}",
        )
        for y, line in enumerate(lines, max(shown.height - len(lines), 0) // 2):
            painter.canvas.centre(y, line, "gold")
