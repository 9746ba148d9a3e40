"""The near player's payoff pile, side stacks and hand. Each has a row above its cards, for its key or its label."""

from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import Pile
from spite_tui.ui.intent import is_within_reach
from spite_tui.ui.table.canvas import Span, Spans, width_of
from spite_tui.ui.table.faces import Face, Mark, Painter
from spite_tui.ui.table.hand import Slot
from spite_tui.ui.table.stacks import Fold, draw_payoff, draw_side_stack, fan
from spite_tui.ui.table.widgets.painted import Painted
from spite_tui.words.names import short_name


class PayoffShown(NamedTuple):
    size: Size
    top: Face
    left: int
    dealt: int
    key: str


class PayoffPile(Painted[PayoffShown]):
    def paint(self, painter: Painter, shown: PayoffShown) -> None:
        label = Span(f"{shown.key} " if shown.key else "", "bold gold"), Span("payoff", "soft")
        painter.canvas.spans(max(shown.size.width + 1 - width_of(label), 0) // 2, 0, label)
        draw_payoff(painter, Region(0, 1, *shown.size), shown.top, shown.left, shown.dealt)
        painter.canvas.clickable(Region(0, 0, self.place.width, shown.size.height + 2), Payoff())


class SideShown(NamedTuple):
    card: Size
    seat: int
    side: Side
    stack: Pile
    mark: Mark
    playable: bool
    key: str


class SideStack(Painted[SideShown]):
    def paint(self, painter: Painter, shown: SideShown) -> None:
        canvas = painter.canvas
        canvas.centre(0, shown.key, "bold gold")
        lying = fan(shown.stack, Region(0, 1, canvas.width, canvas.height - 2), shown.card)
        covered = draw_side_stack(painter, shown.stack, lying, shown.mark, playable=shown.playable)
        canvas.clickable(covered.grow((1, 0, 0, 0)), shown.side)
        if lying.folded:
            canvas.clickable(Region(0, 1, canvas.width, 1), Fold(shown.seat, shown.side.index))


class Curtain(NamedTuple):
    name: str
    key: str
    last_click: Offset | None  # which its button must lie clear of


class HandShown(NamedTuple):
    slots: tuple[Region, ...]
    faces: tuple[Face, ...]
    curtain: Curtain | None


class Hand(Painted[HandShown]):
    def paint(self, painter: Painter, shown: HandShown) -> None:
        if shown.curtain:
            self._paint_curtain(painter, shown.curtain, shown.slots[0].height)
            return
        for at, (slot, face) in enumerate(
            zip(map(self.local, shown.slots), shown.faces, strict=False)
        ):
            if face.card:
                painter.card(slot.translate((0, -(face.mark == Mark.LIFTED))), face)
                painter.canvas.clickable(slot.grow((1, 0, 0, 0)), Slot(at))

    def _paint_curtain(self, painter: Painter, curtain: Curtain, height: int) -> None:
        """Its button lies under its words, or over them if the last click fell there."""
        canvas = painter.canvas
        painter.paper(Region(0, 1, canvas.width, height), "back")
        label = f" {curtain.key}: show my hand "
        top = 1 + (height - 4) // 2
        words_y = top
        button = Region((canvas.width - len(label)) // 2, top + 3, len(label), 1)
        if is_within_reach(curtain.last_click, button.translate(self.place.offset)):
            words_y = top + 2
            button = button._replace(y=top)
        canvas.centre(words_y, "Pass the keyboard to", "trim on back")
        canvas.centre(words_y + 1, short_name(curtain.name, canvas.width - 4), "bold card on back")
        canvas.spans(button.x, button.y, [Span(label, "bold black on select", "curtain")])


class NameShown(NamedTuple):
    title: Spans
    to_move: bool
    labels: tuple[tuple[int, Span], ...]  # each with the column of its middle


class NameLine(Painted[NameShown]):
    def paint(self, painter: Painter, shown: NameShown) -> None:
        canvas = painter.canvas
        canvas.write(0, 0, "─" * canvas.width, "gold" if shown.to_move else "faint")
        (sides_at, sides), (hand_at, hand) = shown.labels
        sides_from = sides_at - len(sides.text) // 2
        canvas.spans(sides_from, 0, [sides])
        if width_of(shown.title) < sides_from:
            canvas.spans(1, 0, shown.title)
            canvas.spans(hand_at - len(hand.text) // 2, 0, [hand])
        else:
            # A long name goes over the hand.
            canvas.spans(hand_at - width_of(shown.title) // 2, 0, shown.title)
