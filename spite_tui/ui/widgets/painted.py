"""The base of every widget: draw a small value on a canvas, and repaint only the cells that changed."""

from typing import Generic, TypeVar

from textual.color import BLACK
from textual.filter import LineFilter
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
        self._look: tuple[str, tuple[LineFilter, ...]] = "dark", ()
        self._strips: dict[int, Strip] = {}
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
        look = palette, tuple(self.get_line_filters())
        if (place.size, look) != (self.place.size, self._look):
            self._canvas, self._strips = None, {}
            self.refresh()
        self.place, self._look = place, look

    def show(self, shown: Shown) -> None:
        if shown == self.shown:
            return
        before, self.shown, self._canvas = self._canvas, shown, None
        if before is None:
            self.refresh()
        elif changed := _difference(before, self.canvas):
            self._strips = {y: strip for y, strip in self._strips.items() if y not in changed.line_range}
            self.refresh(changed)

    def at(self, pointer: Offset) -> object:
        return self.canvas.at(*(pointer - self.place.offset))

    def render_line(self, y: int) -> Strip:
        canvas = self.canvas
        if y not in self._strips:
            palette, filters = self._look
            strip = canvas.strip(y, palette, self.GROUND) if y < canvas.height else Strip.blank(canvas.width)
            for line_filter in filters:
                strip = strip.apply_filter(line_filter, BLACK)
            self._strips[y] = strip
        return self._strips[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual asks every widget on every repaint. Its own way spends that time on borders and tints, unused here.
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]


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
