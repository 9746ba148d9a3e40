"""A seat's name, and the line that bears the near player's."""

from typing import NamedTuple

from msgspec import Struct

from spite_tui.ui.drawing.faces import Painter
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.drawing.spans import Span, Spans, width_of
from spite_tui.words.names import short_name

_LONGEST_LABEL = len(" ends your turn ")
_PRESENCE = {None: Span(" "), True: Span(" ● ", "good"), False: Span(" ○ away ", "alarm")}


class Sitter(Struct, frozen=True):
    """Who is in a seat."""

    name: str
    to_move: bool
    bot: bool = False
    here: bool | None = None  # None where nobody can be away

    def title(self, width: int) -> Spans:
        """The name as its line shows it, in `width` cells at most."""
        lead = Span(" ► " if self.to_move else " ", "gold")
        state = _PRESENCE[self.here]
        name = short_name(self.name, max(width - width_of((lead, state)), 4))
        return lead, Span(name, "bold gold" if self.to_move else "bold text"), state


class Label(Struct, frozen=True):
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
