"""Another player's whole seat: name, payoff pile, side stacks and hand."""

from collections.abc import Mapping

from msgspec import Struct
from textual.geometry import Region

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import Pile, top
from spite_tui.rules.house_rules import Rules
from spite_tui.rules.legality import SIDES
from spite_tui.rules.view import PlayerView
from spite_tui.ui.drawing.canvas import Canvas
from spite_tui.ui.drawing.faces import BIG_RANK, Face, Mark, Painter, suit_ink
from spite_tui.ui.drawing.painted import Painted
from spite_tui.ui.drawing.spans import Span, width_of
from spite_tui.ui.table.places import SeatPlaces
from spite_tui.ui.table.selection import Spot
from spite_tui.ui.table.stacks import (
    NEARLY_OUT,
    Fold,
    draw_payoff,
    draw_payoff_top,
    draw_side_in_brief,
    draw_side_stack,
    fan,
)
from spite_tui.ui.table.widgets.name_line import Sitter
from spite_tui.words.cards import corner


class FarShown(Struct, frozen=True):
    places: SeatPlaces
    seat: int
    sitter: Sitter
    player: PlayerView
    rules: Rules
    marks: Mapping[Spot, Mark]
    open_hand: Pile  # a finished game's only
    center: Region  # the center stacks' cards
    has_neighbours: bool


class FarSeat(Painted[FarShown]):
    def paint(self, painter: Painter, shown: FarShown) -> None:
        places = shown.places
        player = shown.player
        self._paint_name(painter.canvas, shown)
        payoff = self.local(places.payoff)
        mark = shown.marks.get(Payoff(), Mark.PLAIN)
        face = Face(player.payoff_top, mark, wild=shown.rules.is_wild(player.payoff_top))
        if places.in_brief:
            painter.canvas.clickable(self.place.reset_offset, "stacks")
            draw_payoff_top(painter, payoff, face, player.payoff_left)
        else:
            draw_payoff(
                painter, payoff, face, left=player.payoff_left, dealt=shown.rules.payoff_size
            )
        for side in SIDES:
            self._paint_side(painter, shown, side)
        if places.hand:
            self._paint_hand(painter, shown)

    def _paint_side(self, painter: Painter, shown: FarShown, side: Side) -> None:
        places = shown.places
        stack = shown.player.sides[side.index]
        card = top(stack)
        face = Face(card, shown.marks.get(side, Mark.PLAIN), wild=shown.rules.is_wild(card))
        lying = fan(stack, self.local(places.sides[side.index]), places.payoff.size)
        if places.in_brief:
            covered = lying.top
            draw_side_in_brief(painter, stack, covered, face)
        else:
            covered = draw_side_stack(painter, lying, face)
        if lying.folded:
            painter.canvas.clickable(covered, Fold(shown.seat, side.index))
        touches_center = lying.top.translate((0, 1)).overlaps(self.local(shown.center))
        # The narrow font has both of a cell's colours in use.
        can_stop_short = lying.top.width > BIG_RANK.width and not painter.ascii_only
        if card and touches_center and can_stop_short:
            # It stops half a row short of the center's cards.
            painter.underline(lying.top, self.GROUND)

    def _paint_hand(self, painter: Painter, shown: FarShown) -> None:
        slots = [self.local(slot) for slot in shown.places.hand]
        held = shown.player.hand_size
        for at, slot in enumerate(slots[:held]):
            if shown.open_hand[at:]:
                card = shown.open_hand[at]
                painter.card(slot, Face(card, wild=shown.rules.is_wild(card)))
            else:
                painter.back(slot)
        # The row between holds the cards' shadows.
        painter.canvas.write(slots[0].x, slots[0].bottom + 1, f"{held} in hand", "soft")

    def _paint_name(self, canvas: Canvas, shown: FarShown) -> None:
        # A gap parts the lines of seats that lie side by side.
        length = canvas.width - 1 if shown.has_neighbours else canvas.width
        canvas.write(0, 0, "─" * length, "gold" if shown.sitter.to_move else "faint")
        about = _about(shown)
        title = shown.sitter.title(canvas.width - 2 - width_of(about))
        canvas.spans(1, 0, (*title, *about))


def _about(shown: FarShown) -> list[Span]:
    """What follows the name. It tells of the hand where that has no place of its own."""
    about = []
    if shown.sitter.bot and shown.places.hand:
        about.append(Span("· bot ", "soft"))
    if shown.places.in_brief:
        left = shown.player.payoff_left
        count = Span(f"{left} left ", "bold alarm" if left <= NEARLY_OUT else "bold text")
        about += [Span("· ", "soft"), count]
    if shown.player.resigned:
        about.append(Span("resigned ", "alarm"))
    elif not shown.places.hand:
        for card in shown.open_hand:
            about.append(Span(f"{corner(card)} ", f"bold {suit_ink(card)} on card"))
        if not shown.open_hand:
            about.append(Span(f"· {shown.player.hand_size} in hand ", "soft"))
    return about
