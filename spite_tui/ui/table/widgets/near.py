"""The near player's name line, payoff pile, side stacks and hand.

Each pile has a row above its cards, for its key or its label.
"""

from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import Pile
from spite_tui.ui.drawing.canvas import Span, width_of
from spite_tui.ui.drawing.faces import Face, Mark, Painter
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.input.intent import is_within_reach
from spite_tui.ui.table.hand import Slot
from spite_tui.ui.table.stacks import Fold, draw_payoff, draw_side_stack, fan
from spite_tui.ui.table.widgets.far import Sitter
from spite_tui.words.names import short_name

_LONGEST_LABEL = len(" ends your turn ")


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


class SideShown(NamedTuple):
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


class Curtain(NamedTuple):
    name: str
    key: str  # empty for a player who has no keys
    last_click: Offset | None  # which its button must lie clear of
    tall_button: bool


class HandShown(NamedTuple):
    slots: tuple[Region, ...]
    faces: tuple[Face, ...]
    curtain: Curtain | None


class Hand(Painted[HandShown]):
    def paint(self, painter: Painter, shown: HandShown) -> None:
        if shown.curtain:
            self._paint_curtain(painter, shown.curtain, shown.slots[0].height)
            return
        for at, (place, face) in enumerate(zip(shown.slots, shown.faces, strict=False)):
            if face.card is None:
                continue
            slot = self.local(place)
            painter.canvas.clickable(slot.grow((1, 0, 0, 0)), Slot(at))
            if face.mark == Mark.LIFTED:
                slot = slot.translate((0, -1))
            painter.card(slot, face)

    def _paint_curtain(self, painter: Painter, curtain: Curtain, height: int) -> None:
        """Its button and its words change places if the last click fell near the button."""
        canvas = painter.canvas
        cloth = Region(0, 1, canvas.width, height)
        painter.paper(cloth, "back")
        label = f"{curtain.key}: show my hand" if curtain.key else "show my hand"
        arrange = _side_by_side if curtain.tall_button else _one_over_the_other
        usual, swapped = arrange(cloth, len(label) + 2)
        in_the_way = is_within_reach(curtain.last_click, usual.button.translate(self.place.offset))
        words, button = swapped if in_the_way else usual
        passing = "Pass the keyboard to" if curtain.key else "Pass the phone to"
        name = short_name(curtain.name, words.width - 2)
        canvas.centre(words.y, passing, "trim on back", x=words.x, width=words.width)
        canvas.centre(words.y + 1, name, "bold card on back", x=words.x, width=words.width)
        ink = "bold black on select"
        canvas.fill(button, ink)
        canvas.centre(button.y + button.height // 2, label, ink, x=button.x, width=button.width)
        canvas.clickable(button, "curtain")


class _Arrangement(NamedTuple):
    words: Region
    button: Region


def _one_over_the_other(cloth: Region, button_width: int) -> tuple[_Arrangement, _Arrangement]:
    top = cloth.y + (cloth.height - 4) // 2
    words = Region(cloth.x, top, cloth.width, 2)
    button = Region((cloth.width - button_width) // 2, top, button_width, 1)
    return (
        _Arrangement(words, button.translate((0, 3))),
        _Arrangement(words.translate((0, 2)), button),
    )


def _side_by_side(cloth: Region, button_width: int) -> tuple[_Arrangement, _Arrangement]:
    top = cloth.y + (cloth.height - 3) // 2
    words = Region(cloth.x, top, cloth.width - button_width, 2)
    button = Region(cloth.x, top, button_width, 3)
    return (
        _Arrangement(words, button.translate((words.width - 1, 0))),
        _Arrangement(words.translate((button_width + 1, 0)), button.translate((1, 0))),
    )


class Label(NamedTuple):
    span: Span
    middle: int  # the column that it is centred on

    @property
    def left(self) -> int:
        return self.middle - len(self.span.text) // 2


class NameShown(NamedTuple):
    sitter: Sitter
    sides: Label
    hand: Label | None  # None where the hand is not under the line


class NameLine(Painted[NameShown]):
    def paint(self, painter: Painter, shown: NameShown) -> None:
        canvas = painter.canvas
        sitter, sides, hand = shown
        canvas.write(0, 0, "─" * canvas.width, "gold" if sitter.to_move else "faint")
        if hand is None:
            # A long name pushes the label along.
            end = canvas.spans(1, 0, sitter.title(canvas.width - _LONGEST_LABEL - 2))
            canvas.spans(max(sides.left, end), 0, [sides.span])
            return
        canvas.spans(sides.left, 0, [sides.span])
        title = sitter.title(2 * (canvas.width - hand.middle) - 2)
        if width_of(title) < sides.left:
            canvas.spans(1, 0, title)
            canvas.spans(hand.left, 0, [hand.span])
        else:
            # A long name goes over the hand.
            canvas.spans(hand.middle - width_of(title) // 2, 0, title)
