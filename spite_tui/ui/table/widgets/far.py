"""Another player's whole seat: name, payoff pile, side stacks and hand."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.geometry import Region

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import Pile
from spite_tui.rules.legality import SIDES
from spite_tui.rules.view import PlayerView
from spite_tui.ui.table.canvas import Canvas, Span, Spans, width_of
from spite_tui.ui.table.faces import Face, Mark, Painter, suit_ink
from spite_tui.ui.table.layout import SeatPlaces
from spite_tui.ui.table.selection import Spot
from spite_tui.ui.table.stacks import Fold, draw_payoff, draw_side_stack, fan
from spite_tui.ui.table.widgets.painted import Painted
from spite_tui.words.cards import index
from spite_tui.words.names import short_name

_PRESENCE = {None: Span(" "), True: Span(" ● ", "good"), False: Span(" ○ away ", "alarm")}


class Sitter(NamedTuple):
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


class FarShown(NamedTuple):
    places: SeatPlaces
    seat: int
    sitter: Sitter
    player: PlayerView
    dealt: int
    marks: Mapping[Spot, Mark]
    open_hand: Pile  # a finished game's only
    center_top: int


class FarSeat(Painted[FarShown]):
    def paint(self, painter: Painter, shown: FarShown) -> None:
        player = shown.player
        self._paint_name(painter.canvas, shown)
        top = Face(player.payoff_top, shown.marks.get(Payoff(), Mark.PLAIN))
        draw_payoff(painter, self.local(shown.places.payoff), top, player.payoff_left, shown.dealt)
        for side in SIDES:
            self._paint_side(painter, shown, side)
        if shown.places.hand:
            self._paint_hand(painter, shown)

    def _paint_side(self, painter: Painter, shown: FarShown, side: Side) -> None:
        places = shown.places
        stack = shown.player.sides[side.index]
        lying = fan(stack, self.local(places.sides[side.index]), places.payoff.size)
        covered = draw_side_stack(painter, stack, lying, shown.marks.get(side, Mark.PLAIN))
        fold = Fold(shown.seat, side.index) if lying.folded else None
        painter.canvas.clickable(covered, fold)
        touches_center = self.place.y + lying.top.bottom == shown.center_top
        if touches_center and not painter.ascii_only:
            _stop_short(painter.canvas, lying.top)

    def _paint_hand(self, painter: Painter, shown: FarShown) -> None:
        slots = [self.local(slot) for slot in shown.places.hand]
        held = shown.player.hand_size
        for at, slot in enumerate(slots[:held]):
            if shown.open_hand[at:]:
                painter.card(slot, Face(shown.open_hand[at]))
            else:
                painter.back(slot)
        painter.canvas.write(slots[0].x, slots[0].bottom, f"{held} in hand", "soft")

    def _paint_name(self, canvas: Canvas, shown: FarShown) -> None:
        # A gap parts the lines of seats that lie side by side.
        length = canvas.width if shown.places.hand else canvas.width - 1
        canvas.write(0, 0, "─" * length, "gold" if shown.sitter.to_move else "faint")
        about = _about(shown)
        title = shown.sitter.title(canvas.width - 2 - width_of(about))
        canvas.spans(1, 0, (*title, *about))


def _about(shown: FarShown) -> list[Span]:
    """What follows the name. It tells of the hand where that has no place of its own."""
    about = []
    if shown.sitter.bot and shown.places.hand:
        about.append(Span("· bot ", "soft"))
    if shown.player.resigned:
        about.append(Span("resigned ", "alarm"))
    elif not shown.places.hand:
        for card in shown.open_hand:
            about.append(Span(f"{index(card.rank)} ", f"bold {suit_ink(card)} on card"))
        if not shown.open_hand:
            about.append(Span(f"· {shown.player.hand_size} in hand ", "soft"))
    return about


def _stop_short(canvas: Canvas, card: Region) -> None:
    """Halve a card's last row, if it is blank, so that it does not run into the card below."""
    cells = canvas.rows[card.bottom - 1][card.x : card.right]
    if all(text == " " for text, _ in cells):
        _, ink = cells[0]
        _, _, paper = ink.rpartition(" on ")
        canvas.write(card.x, card.bottom - 1, "▀" * card.width, paper)
