"""The base of pages that are one sheet: a cursor over its items, and scrolling."""

from collections.abc import Sequence
from typing import Any, TypeVar

from rich.cells import cell_len
from textual.geometry import Region, Size

from spite_tui.ui.canvas import Span, button, wrapped
from spite_tui.ui.screens.page import Page
from spite_tui.ui.widgets.bars import Line
from spite_tui.ui.widgets.sheet import MARGIN, Hit, Item, Row, Sheet, SheetShown

T = TypeVar("T")
BLANK: Line = ()
_FRAME = 4  # rows of border and padding


def paragraph(text: str, width: int, ink: str = "text") -> list[Row]:
    return [(Span(line, ink),) for line in wrapped(text, width)]


def heading(text: str) -> Line:
    return (Span(text, "bold gold"),)


def turned(values: Sequence[T], value: T, step: int) -> T:
    return values[(values.index(value) + step) % len(values)]


class SheetPage(Page):
    # Drawn over the dimmed page below. Set it to "" for a clear felt.
    DEFAULT_CLASSES = "over"
    HEADING = ""
    WIDTH = 64

    def __init__(self) -> None:
        super().__init__()
        self.heading = self.HEADING
        self._sheet = Sheet()
        self._rows: list[Row] = []
        self._items: list[int] = []
        self._width = self._room = self._first = self._label_width = 0
        self._cursor: int | None = None
        self._stale = True

    def rows(self, width: int) -> list[Row]:
        raise NotImplementedError

    def footer(self) -> Line:
        return tuple(button("Esc", "back", "escape"))

    def reload(self) -> None:
        self._stale = True
        self.rearrange()

    def places(self, size: Size) -> dict[Any, Region]:
        return {self._sheet: self.place_sheet(size.region)}

    def place_sheet(self, area: Region) -> Region:
        width = min(self.WIDTH, area.width)
        if self._stale or width != self._width:
            self._take(self.rows(width - 2 * MARGIN), width)
        self._room = min(len(self._rows), area.height - _FRAME)
        self._show_from(self._first)
        height = self._room + _FRAME
        return Region(area.x + (area.width - width) // 2, area.y + (area.height - height) // 2, width, height)

    def _take(self, rows: list[Row], width: int) -> None:
        place = self._items.index(self._cursor) if self._cursor in self._items else 0
        items = {at: row for at, row in enumerate(rows) if isinstance(row, Item)}
        self._rows, self._items, self._width, self._stale = rows, list(items), width, False
        self._cursor = self._items[min(place, len(items) - 1)] if items else None
        self._label_width = min(max((cell_len(i.label) for i in items.values() if i.detail), default=0), width // 2)

    def draw(self) -> None:
        end = self._first + self._room
        rows, more = tuple(self._rows[self._first : end]), end < len(self._rows)
        self._sheet.show(
            SheetShown(self.heading, rows, self._first, more, self._cursor, self._label_width, self.footer())
        )

    async def command(self, name: str) -> None:
        if not self._rows:
            # Typed before the first frame.
            self.lay_out(self.app.size)
        match name:
            case "escape":
                self.close()
            case "up" | "down":
                self._step(1 if name == "down" else -1)
            case "left" | "right" | "enter" | "space":
                self._choose({"left": -1, "right": 1}.get(name, 0))
            case "pageup" | "pagedown":
                self._show_from(self._first + (self._room - 1) * (1 if name == "pagedown" else -1))
            case "home" | "end":
                self._show_from(0 if name == "home" else len(self._rows))
        self.draw()

    async def press(self, thing: object) -> None:
        if isinstance(thing, Hit):
            self._cursor = thing.row
            self._choose(thing.step)
            self.draw()

    def hover(self, thing: object) -> None:
        if isinstance(thing, Hit):
            self._cursor = thing.row
            self.draw()

    def wheel(self, step: int) -> None:
        self._show_from(self._first + 3 * step)
        self.draw()

    def _choose(self, step: int) -> None:
        if self._cursor is None:
            if not step:
                self.close()
            return
        item = self._rows[self._cursor]
        assert isinstance(item, Item)
        if item.turn:
            item.turn(step or 1)
        elif item.pick and not step:
            item.pick()

    def _step(self, step: int) -> None:
        if self._cursor is None:
            self._show_from(self._first + step)
            return
        self._cursor = turned(self._items, self._cursor, step)
        # The first item brings the text above it into view.
        wanted = 0 if self._cursor == self._items[0] else min(self._first, self._cursor)
        self._show_from(max(wanted, self._cursor - self._room + 1))

    def _show_from(self, first: int) -> None:
        self._first = max(min(first, len(self._rows) - self._room), 0)
        visible = [at for at in self._items if self._first <= at < self._first + self._room]
        if visible and self._cursor is not None:
            self._cursor = min(max(self._cursor, visible[0]), visible[-1])
