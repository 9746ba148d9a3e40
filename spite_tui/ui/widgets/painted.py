"""The base of every widget: draw a small value on a canvas, and repaint only the cells that changed."""

from typing import Generic, TypeVar

from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from spite_tui.ui.canvas import Canvas
from spite_tui.ui.layout import SMALLEST

Shown = TypeVar("Shown")


class Painted(Widget, Generic[Shown]):
    GROUND = "felt"

    def __init__(self) -> None:
        super().__init__()
        self.shown: Shown | None = None
        self.place = Region()
        self._palette = "dark"
        self._canvas: Canvas | None = None

    def paint(self, canvas: Canvas, shown: Shown) -> None:
        raise NotImplementedError

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None:
            self._canvas = Canvas(*self.place.size)
            if self.shown is not None:
                self.paint(self._canvas, self.shown)
        return self._canvas

    def lay(self, place: Region, palette: str) -> None:
        if (place.size, palette) != (self.place.size, self._palette):
            self._canvas = None
            self.refresh()
        self.place, self._palette = place, palette

    def show(self, shown: Shown) -> None:
        if shown == self.shown:
            return
        before, self.shown, self._canvas = self._canvas, shown, None
        if before is None:
            self.refresh()
        elif changed := _difference(before, self.canvas):
            self.refresh(changed)

    def at(self, pointer: Offset) -> object:
        return self.canvas.at(*(pointer - self.place.offset))

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        return canvas.strip(y, self._palette, self.GROUND) if y < canvas.height else Strip.blank(canvas.width)


def _difference(before: Canvas, after: Canvas) -> Region | None:
    changes = []
    for y, (old, new) in enumerate(zip(before.rows, after.rows, strict=True)):
        if old != new:
            columns = [x for x, (was, now) in enumerate(zip(old, new, strict=True)) if was != now]
            # A piece of text that is kept in one cell can change cells that look the same.
            whole = any(not text for text, _ in old + new)
            changes.append(
                Region(0, y, len(new), 1) if whole else Region(columns[0], y, columns[-1] - columns[0] + 1, 1)
            )
    return Region.from_union(changes) if changes else None


class TooSmall(Painted[Size]):
    GROUND = "rail"

    def paint(self, canvas: Canvas, shown: Size) -> None:
        lines = ("Terminal too small", f"{shown.width}x{shown.height}, needs {SMALLEST.width}x{SMALLEST.height}")
        for y, line in enumerate(lines, max(shown.height - len(lines), 0) // 2):
            canvas.centre(y, line, "gold")
