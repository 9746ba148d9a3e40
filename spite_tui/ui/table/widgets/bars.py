"""The felt, and the text around the cards: the top bar, the notes, the message and the key bar."""

from typing import NamedTuple

from msgspec import Struct
from textual.geometry import Size

from spite_tui.ui.drawing.faces import Painter
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.drawing.spans import Span, Spans, width_of, wrapped, wrapped_within
from spite_tui.ui.remote import is_remote
from spite_tui.ui.table.places import TableLayout
from spite_tui.ui.table.upright import SMALLEST_UPRIGHT
from spite_tui.ui.table.wide import SMALLEST_WIDE


class Felt(Painted[TableLayout]):
    """Lies under everything, with a darker band for the center."""

    def paint(self, painter: Painter, shown: TableLayout) -> None:
        painter.canvas.fill(shown.well, "text on well")


class Ends(Struct, frozen=True):
    left: Spans
    right: Spans = ()


class TopBar(Painted[Ends]):
    GROUND = "rail"

    def paint(self, painter: Painter, shown: Ends) -> None:
        canvas = painter.canvas
        left = (Span("Spite & Malice   ", "bold gold"), *shown.left)
        if width_of((*left, *shown.right)) + 4 > canvas.width or canvas.width < SMALLEST_WIDE.width:
            left = shown.left
        x = canvas.spans(1, 0, left)
        canvas.spans(max(canvas.width - 1 - width_of(shown.right), x), 0, shown.right)


class NotesShown(Struct, frozen=True):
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
    """The first remark takes as many lines as it needs, and the others what it leaves."""

    GROUND = "rail"

    def paint(self, painter: Painter, shown: tuple[Remark, ...]) -> None:
        canvas = painter.canvas
        y = 0
        for text, ink in shown:
            for line in wrapped_within(text, canvas.width - 2, canvas.height - y):
                canvas.write(1, y, line, ink)
                y += 1


class KeyBar(Painted[Spans]):
    GROUND = "rail"

    def paint(self, painter: Painter, shown: Spans) -> None:
        painter.canvas.spans(1, 0, shown)


class TooSmall(Painted[Size]):
    GROUND = "rail"

    def paint(self, painter: Painter, shown: Size) -> None:
        wide = "{}x{}".format(*SMALLEST_WIDE)
        upright = "{}x{}".format(*SMALLEST_UPRIGHT)
        way_in = "ssh -T, or the page's link" if is_remote(self.app) else "spite --plain"
        said = (
            Remark("Terminal too small", "bold gold"),
            Remark(f"{shown.width}x{shown.height}, needs {wide} or {upright}", "gold"),
            Remark(f"Line mode fits any window: {way_in}", "soft"),
        )
        lines = [(line, ink) for text, ink in said for line in wrapped(text, shown.width)]
        for y, (line, ink) in enumerate(lines, max(shown.height - len(lines), 0) // 2):
            painter.canvas.centre(y, line, ink)
