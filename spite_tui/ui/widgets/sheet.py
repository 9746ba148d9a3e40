"""A framed sheet of text and choices, which scrolls: every menu, form and page of help is one."""

from collections.abc import Callable
from typing import NamedTuple

from textual.geometry import Region

from spite_tui.ui.canvas import Canvas, Span, width_of
from spite_tui.ui.widgets.bars import Line
from spite_tui.ui.widgets.faces import ROUND
from spite_tui.ui.widgets.painted import Painted
from spite_tui.words.names import shortened

MARGIN = 3


class Item(NamedTuple):
    """Something to choose. With `turn` it is a value that left and right change."""

    label: str
    detail: str = ""
    pick: Callable[[], object] | None = None
    turn: Callable[[int], object] | None = None
    remark: str = ""


Row = Line | Item


class Hit(NamedTuple):
    row: int
    step: int = 0


class SheetShown(NamedTuple):
    title: str
    rows: tuple[Row, ...]  # the visible ones
    first: int
    more_below: bool
    cursor: int | None
    label_width: int
    footer: Line


class Sheet(Painted[SheetShown]):
    GROUND = "panel"

    def paint(self, canvas: Canvas, shown: SheetShown) -> None:
        canvas.frame(Region(0, 0, canvas.width, canvas.height), ROUND, "faint")
        if shown.title:
            canvas.write(2, 0, f" {shortened(shown.title, canvas.width - 18)} ", "bold gold")
        for y, row in enumerate(shown.rows, 2):
            if isinstance(row, Item):
                self._paint_item(canvas, y, row, shown.first + y - 2, shown)
            else:
                canvas.spans(MARGIN, y, row)
        bottom = canvas.height - 1
        if shown.footer:
            canvas.spans(2, bottom, (Span("  "), *shown.footer))
        for y, wanted, label, command in ((0, shown.first, "▲", "pageup"), (bottom, shown.more_below, "▼", "pagedown")):
            if wanted:
                canvas.spans(canvas.width - 10, y, [Span(f" {label} more ", "gold", command)])

    def _paint_item(self, canvas: Canvas, y: int, item: Item, number: int, shown: SheetShown) -> None:
        chosen, room = number == shown.cursor, canvas.width - 2 * MARGIN
        strong, plain, soft = ("bold black on select", *["black on select"] * 2) if chosen else ("text", "gold", "soft")
        canvas.write(1, y, f"{'►' if chosen else ' '} {' ' * (room + 2)}", strong)
        canvas.clickable(Region(1, y, canvas.width - 2, 1), Hit(number))
        canvas.write(MARGIN, y, shortened(item.label, shown.label_width if item.detail else room), strong)
        room -= shown.label_width + 2
        spans = [Span(shortened(item.detail, room), soft)]
        if item.turn:
            spans = [Span("◄ ", plain, Hit(number, -1)), Span(item.detail, strong), Span(" ►", plain, Hit(number, 1))]
        if item.remark:
            spans.append(Span(shortened(f"  {item.remark}", room - width_of(spans)), soft))
        if item.detail:
            canvas.spans(MARGIN + shown.label_width + 2, y, spans)
