"""The center stacks and the stock."""

from msgspec import Struct
from textual.geometry import Region, clamp

from spite_tui.rules.actions import Center
from spite_tui.ui.drawing.canvas import Canvas
from spite_tui.ui.drawing.faces import Face, Painter
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.drawing.spans import Span, width_of
from spite_tui.words.cards import index


class CenterShown(Struct, frozen=True):
    card: Region
    center: Center
    top: Face
    needs: int | None  # None once it is finished


class CenterStack(Painted[CenterShown]):
    """A card with its label below."""

    GROUND = "well"

    def paint(self, painter: Painter, shown: CenterShown) -> None:
        card = self.local(shown.card)
        painter.card(card, shown.top, "Ace")
        if shown.needs is None:
            _label(painter.canvas, card, "", Span("done", "bold gold"))
        else:
            _label(painter.canvas, card, "needs", Span(index(shown.needs), "bold text"))
        painter.canvas.clickable(self.place.reset_offset, shown.center)


class StockShown(Struct, frozen=True):
    card: Region
    cards: int
    set_aside: int | None
    low: bool


class Stock(Painted[StockShown]):
    """A card back with its count below. Given one line, it is only the count."""

    GROUND = "well"

    def paint(self, painter: Painter, shown: StockShown) -> None:
        canvas = painter.canvas
        card = self.local(shown.card)
        count = Span(str(shown.cards), "bold alarm" if shown.low else "bold text")
        if canvas.height == 1:
            x = canvas.spans(card.x + 1, 0, (Span("Stock ", "soft"), count))
            if shown.set_aside is not None:
                canvas.write(x, 0, f", {shown.set_aside} aside", "soft")
            return
        if shown.cards:
            painter.back(card)
        else:
            painter.card(card, Face(None), "empty")
        _label(canvas, card, "Stock", count)
        if shown.set_aside is not None:
            _write_aside(canvas, card, shown.set_aside, "trim on back" if shown.cards else "soft")


def _label(canvas: Canvas, card: Region, word: str, value: Span) -> None:
    """Write under a card. Where stacks lie close, the space goes so that labels stay apart."""
    label = (Span(f"{word} " if word else "", "soft"), value)
    if width_of(label) > card.width and canvas.width < card.width + 2:
        label = (Span(word, "soft"), value)
    x = card.x + (card.width - width_of(label) + 1) // 2
    canvas.spans(clamp(x, 0, canvas.width - width_of(label)), card.bottom, label)


def _write_aside(canvas: Canvas, card: Region, cards: int, ink: str) -> None:
    """Write at the foot of the stock, in two lines if one would reach its edges."""
    lines = [f"{cards} aside"]
    if len(lines[0]) > card.width - 2:
        lines = lines[0].split()
    for y, line in enumerate(lines, card.bottom - len(lines)):
        canvas.write(card.x + 1, y, " " * (card.width - 2), ink)
        canvas.centre(y, line, ink, x=card.x, width=card.width)
