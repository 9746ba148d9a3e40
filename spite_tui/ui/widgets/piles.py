"""The payoff pile, the side stacks, the center stacks and the stock."""

from itertools import accumulate
from typing import NamedTuple

from textual.geometry import Region, Size

from spite_tui.rules.actions import Center, Payoff, Side
from spite_tui.rules.cards import KING, QUEEN, Pile, needed, top
from spite_tui.ui.canvas import Canvas, Span
from spite_tui.ui.widgets.faces import Face, Mark, buried_width, draw_back, draw_buried, draw_card
from spite_tui.ui.widgets.painted import Painted
from spite_tui.words.cards import index


class PayoffShown(NamedTuple):
    size: Size
    top: Face
    left: int
    dealt: int
    key: str | None  # None for the far player


class PayoffPile(Painted[PayoffShown]):
    def paint(self, canvas: Canvas, shown: PayoffShown) -> None:
        y = (canvas.height - shown.size.height) // 2
        card = Region(0, y, *shown.size)
        if shown.left > 1:
            draw_back(canvas, card.translate((1, 0)))
        draw_card(canvas, card, shown.top)
        x, y = card.right + 2, y + (card.height - 3) // 2
        canvas.spans(x, y, [*([Span(f"{shown.key} ", "bold gold")] if shown.key else []), Span("Payoff", "soft")])
        canvas.write(x, y + 1, f"{shown.left} left", "bold alarm" if shown.left <= 3 else "bold text")
        done = 8 * (shown.dealt - shown.left) // shown.dealt
        canvas.spans(x, y + 2, [Span("━" * done, "gold"), Span("─" * (8 - done), "faint")])
        if shown.key:
            canvas.clickable(Region(0, 0, canvas.width, canvas.height), Payoff())


class SideShown(NamedTuple):
    size: Size
    side: Side
    stack: Pile
    mark: Mark
    playable: bool
    key: str | None
    note: str


class SideStack(Painted[SideShown]):
    def paint(self, canvas: Canvas, shown: SideShown) -> None:
        width, height = shown.size
        middle = (height - 1) // 2
        if shown.key:
            canvas.write(0, middle, shown.key, "bold gold")
            canvas.clickable(Region(0, 0, canvas.width, height), shown.side)
        # Rows that touch get two papers in turn, or they would read as one block.
        odd = height == 1 and shown.side.index % 2
        face = Face(top(shown.stack), shown.mark, shown.playable)
        draw_card(canvas, Region(2, 0, width, height), face, paper="card2" if odd else "card")
        x, buried = 2 + width, shown.stack[-2::-1]
        edges = list(accumulate((buried_width(card, height) for card in buried), initial=x))
        if edges[-1] >= canvas.width:
            buried = buried[: sum(edge <= canvas.width - len(" +99 more ") for edge in edges[1:])]
        paper = "buried2" if odd else "buried"
        for card in buried:
            x = draw_buried(canvas, x, height, card, paper)
        if height == 1 and buried:
            x = canvas.write(x, 0, " ", f"black on {paper}")
        if more := max(len(shown.stack) - 1, 0) - len(buried):
            # While a card is lifted the whole row stays a target.
            canvas.spans(x + 1, middle, [Span(f"+{more} more", "bold gold", None if shown.note else "stacks")])
        elif x + len(shown.note) < canvas.width:
            canvas.write(x + 1, middle, shown.note, shown.mark.ink_on_felt)


class CenterShown(NamedTuple):
    size: Size
    center: Center
    stack: Pile
    mark: Mark


class CenterStack(Painted[CenterShown]):
    GROUND = "well"

    def paint(self, canvas: Canvas, shown: CenterShown) -> None:
        card, height = top(shown.stack), len(shown.stack)
        region = Region((canvas.width - shown.size.width) // 2, 1, *shown.size)
        caption = "Ace" if card is None else f"= {index(height)}" if card.rank == KING else ""
        draw_card(canvas, region, Face(card, shown.mark), caption)
        if shown.mark in (Mark.AIMED, Mark.POINTED_OUT):
            canvas.centre(0, "▼", "bold gold", region.x, region.width)
        need = index(needed(shown.stack))
        x = region.x + (region.width - len(need) - 5) // 2 - (len(need) - 1)
        canvas.spans(x, region.bottom, [Span("needs ", "soft"), Span(need, "bold text")])
        if region.bottom + 1 < canvas.height:
            x = (canvas.width - QUEEN + 1) // 2
            canvas.spans(x, region.bottom + 1, [Span("●" * height, "soft"), Span("·" * (QUEEN - height), "faint")])
        canvas.clickable(Region(0, 0, canvas.width, canvas.height), shown.center)


class StockShown(NamedTuple):
    size: Size
    cards: int
    set_aside: int | None
    low: bool


class Stock(Painted[StockShown]):
    GROUND = "well"

    def paint(self, canvas: Canvas, shown: StockShown) -> None:
        region = Region(1, 1, *shown.size)
        if shown.cards:
            draw_back(canvas, region)
        else:
            draw_card(canvas, region, Face(None))
        count = Span(str(shown.cards), "bold alarm" if shown.low else "bold text")
        canvas.spans(1 + (region.width - 7) // 2, region.bottom, [Span("Stock ", "soft"), count])
        if shown.set_aside is not None:
            y = region.bottom + 1 if region.bottom + 1 < canvas.height else 0
            canvas.write(1 + (region.width - 7) // 2, y, f"{shown.set_aside} aside", "soft")
