"""The center stacks and the stock."""

from typing import NamedTuple

from textual.geometry import Region

from spite_tui.rules.actions import Center
from spite_tui.rules.cards import KING, QUEEN, Pile, needed, top
from spite_tui.ui.table.canvas import Span, width_of
from spite_tui.ui.table.faces import Face, Mark, Painter
from spite_tui.ui.table.widgets.painted import Painted
from spite_tui.words.cards import index


class CenterShown(NamedTuple):
    center: Center
    stack: Pile
    mark: Mark


class CenterStack(Painted[CenterShown]):
    """A card with a column to each side and its label below."""

    GROUND = "well"

    def paint(self, painter: Painter, shown: CenterShown) -> None:
        canvas = painter.canvas
        card = top(shown.stack)
        region = Region(1, 0, canvas.width - 2, canvas.height - 1)
        stands_for = len(shown.stack) if card and card.rank == KING else None
        painter.card(region, Face(card, shown.mark, stands_for=stands_for), "Ace")
        label = [Span("done", "bold gold")]
        if len(shown.stack) < QUEEN:
            label = [Span("needs ", "soft"), Span(index(needed(shown.stack)), "bold text")]
        canvas.spans((canvas.width - width_of(label) + 1) // 2, region.bottom, label)
        canvas.clickable(self.place.reset_offset, shown.center)


class StockShown(NamedTuple):
    cards: int
    set_aside: int | None
    low: bool


class Stock(Painted[StockShown]):
    GROUND = "well"

    def paint(self, painter: Painter, shown: StockShown) -> None:
        canvas = painter.canvas
        region = Region(1, 0, canvas.width - 2, canvas.height - 1)
        if shown.cards:
            painter.back(region)
        else:
            painter.card(region, Face(None), "empty")
        label = (
            Span("Stock ", "soft"),
            Span(str(shown.cards), "bold alarm" if shown.low else "bold text"),
        )
        canvas.spans((canvas.width - width_of(label)) // 2, region.bottom, label)
        if shown.set_aside is not None:
            aside = f"{shown.set_aside} aside".center(canvas.width)
            canvas.write(0, region.bottom - 1, aside, "trim on back" if shown.cards else "soft")
