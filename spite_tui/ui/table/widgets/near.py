"""The near player's payoff pile, side stacks and hand.

Each pile has a row above its cards, for its key or its label.
"""

from typing import NamedTuple

from msgspec import Struct
from textual.geometry import Region, Size

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import Pile
from spite_tui.ui.drawing.faces import Face, Mark, Painter
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.drawing.spans import Span, width_of
from spite_tui.ui.table.hand import Slot
from spite_tui.ui.table.stacks import Fold, draw_payoff, draw_side_stack, fan
from spite_tui.ui.table.widgets.curtain import Curtain, draw_curtain


class PayoffShown(NamedTuple):
    size: Size
    top: Face
    left: int
    dealt: int
    key: str


class PayoffPile(Painted[PayoffShown]):
    def paint(self, painter: Painter, shown: PayoffShown) -> None:
        label = [Span("payoff", "soft")]
        if shown.key:
            label.insert(0, Span(f"{shown.key} ", "bold gold"))
        painter.canvas.spans(max(shown.size.width + 1 - width_of(label), 0) // 2, 0, label)
        draw_payoff(
            painter, Region(0, 1, *shown.size), shown.top, left=shown.left, dealt=shown.dealt
        )
        painter.canvas.clickable(Region(0, 0, self.place.width, shown.size.height + 2), Payoff())


class SideShown(Struct, frozen=True):
    card: Size
    seat: int
    side: Side
    stack: Pile
    top: Face
    key: str


class SideStack(Painted[SideShown]):
    def paint(self, painter: Painter, shown: SideShown) -> None:
        canvas = painter.canvas
        canvas.centre(0, shown.key, "bold gold")
        lying = fan(shown.stack, Region(0, 1, canvas.width, canvas.height - 1), shown.card)
        covered = draw_side_stack(painter, lying, shown.top)
        canvas.clickable(covered.grow((1, 0, 0, 0)), shown.side)
        if lying.folded:
            canvas.clickable(Region(0, 1, canvas.width, 1), Fold(shown.seat, shown.side.index))


class HandShown(Struct, frozen=True):
    slots: tuple[Region, ...]
    faces: tuple[Face, ...]
    curtain: Curtain | None


class Hand(Painted[HandShown]):
    def paint(self, painter: Painter, shown: HandShown) -> None:
        if shown.curtain:
            cloth = Region(0, 1, self.place.width, shown.slots[0].height)
            draw_curtain(painter, shown.curtain, cloth, origin=self.place.offset)
            return
        for at, (place, face) in enumerate(zip(shown.slots, shown.faces, strict=False)):
            if face.card is None:
                continue
            slot = self.local(place)
            painter.canvas.clickable(slot.grow((1, 0, 0, 0)), Slot(at))
            if face.mark == Mark.LIFTED:
                slot = slot.translate((0, -1))
            painter.card(slot, face)
