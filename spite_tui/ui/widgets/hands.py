"""The near player's hand, the curtain that hides it, and the line with each player's name."""

from typing import NamedTuple

from textual.geometry import Region, Size

from spite_tui.rules.cards import Pile
from spite_tui.ui.canvas import Canvas, Span, width_of
from spite_tui.ui.hand import Slot
from spite_tui.ui.layout import Scale, slots
from spite_tui.ui.widgets.faces import ROUND, Face, Mark, draw_card, suit_ink
from spite_tui.ui.widgets.painted import Painted
from spite_tui.words.cards import face
from spite_tui.words.names import shortened


class HandShown(NamedTuple):
    scale: Scale
    faces: tuple[Face, ...]
    curtain_for: str | None


class Hand(Painted[HandShown]):
    def paint(self, canvas: Canvas, shown: HandShown) -> None:
        if shown.curtain_for:
            self._paint_curtain(canvas, shown.curtain_for)
            return
        size, columns = shown.scale.card, slots(Size(canvas.width, canvas.height), shown.scale)
        for at, (x, shown_face) in enumerate(zip(columns, shown.faces, strict=False)):
            if shown_face.card:
                draw_card(canvas, Region(x, int(shown_face.mark != Mark.LIFTED), *size), shown_face)
                canvas.clickable(Region(x, 0, size.width, canvas.height), Slot(at))
            if shown_face.mark == Mark.POINTED_OUT:
                canvas.centre(0, "▼", "bold gold", x, size.width)
        middle = 1 + (size.height - 1) // 2
        canvas.write(columns[0] - 7, middle, "Hand", "soft")
        if any(shown_face.playable for shown_face in shown.faces):
            canvas.spans(columns.stop + 2, middle, [Span("* ", "bold good"), Span("can be played", "soft")])

    def _paint_curtain(self, canvas: Canvas, name: str) -> None:
        region = Region((canvas.width - 66) // 2, 1, 66, canvas.height - 1)
        canvas.frame(region, ROUND, "weave on back", "▒")
        apart = 1 + region.height % 2
        y = region.y + (region.height - apart - 1) // 2
        for row in range(y, y + apart + 1):
            canvas.write(region.x + 3, row, " " * (region.width - 6), "card on back")
        canvas.centre(y, f"Pass the keyboard to {name}", "bold card on back", region.x + 3, region.width - 6)
        label = " Space: show my hand "
        canvas.spans((canvas.width - len(label)) // 2, y + apart, [Span(label, "bold black on select", "space")])


class NameShown(NamedTuple):
    name: str
    detail: str
    to_move: bool
    hand_size: int | None  # None where the hand has a row of its own
    open_hand: Pile
    hand_marked: bool
    note: str


class NameLine(Painted[NameShown]):
    def paint(self, canvas: Canvas, shown: NameShown) -> None:
        hand: list[Span] = []
        if shown.hand_size is not None:
            backs = [Span("▒▒", "weave on back")] * shown.hand_size
            cards = [Span(f" {face(card)} ", suit_ink(card, "card")) for card in shown.open_hand] or backs
            count = Span(
                f"{'→' * shown.hand_marked} {shown.hand_size} in hand ", "gold" if shown.hand_marked else "soft"
            )
            hand = [Span(" "), count, *(span for card in cards for span in (card, Span(" ")))]
        right = hand or ([Span(f" {shown.note} ", "bold sky")] if shown.note else [])
        detail = f"· {shown.detail} " if shown.detail else ""
        name = shortened(shown.name, canvas.width - width_of(right) - len(detail) - 7)
        ink = "gold" if shown.to_move else "faint"
        lead = Span("─► " if shown.to_move else "── ", ink)
        x = canvas.spans(
            0, 0, [lead, Span(f"{name} ", "bold gold" if shown.to_move else "bold text"), Span(detail, "soft")]
        )
        canvas.spans(x, 0, [Span("─" * (canvas.width - x - width_of(right) - 2), ink), *right, Span("──", ink)])
