"""Another player's whole seat: name, payoff pile, side stacks and hand."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.geometry import Region

from spite_tui.rules.actions import Payoff, Side
from spite_tui.rules.cards import Pile
from spite_tui.rules.view import PlayerView
from spite_tui.ui.table.canvas import Span, Spans, width_of
from spite_tui.ui.table.faces import Face, Mark, Painter, suit_ink
from spite_tui.ui.table.layout import SeatPlaces
from spite_tui.ui.table.selection import Spot
from spite_tui.ui.table.stacks import Fold, draw_payoff, draw_side_stack, fan
from spite_tui.ui.table.widgets.painted import Painted
from spite_tui.words.cards import index
from spite_tui.words.names import short_name


class Sitter(NamedTuple):
    """Who is in a seat."""

    name: str
    to_move: bool
    bot: bool = False
    here: bool | None = None  # None where nobody can be away

    def title(self, width: int) -> Spans:
        """The name as its line shows it, in `width` cells at most."""
        lead = Span(" ► " if self.to_move else " ", "gold")
        state = {None: Span(" "), True: Span(" ● ", "good"), False: Span(" ○ away ", "alarm")}[
            self.here
        ]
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
        places, player = shown.places, shown.player
        self._paint_name(painter, shown)
        top = Face(player.payoff_top, shown.marks.get(Payoff(), Mark.PLAIN))
        draw_payoff(painter, self.local(places.payoff), top, player.payoff_left, shown.dealt)
        cards = []
        for side, (column, stack) in enumerate(
            zip(map(self.local, places.sides), player.sides, strict=True)
        ):
            lying = fan(stack, column, places.payoff.size)
            covered = draw_side_stack(
                painter, stack, lying, shown.marks.get(Side(side), Mark.PLAIN)
            )
            cards.append(lying.top)
            painter.canvas.clickable(covered, Fold(shown.seat, side) if lying.folded else None)
        hand = list(map(self.local, places.hand))
        for at, slot in enumerate(hand[: player.hand_size]):
            if at < len(shown.open_hand):
                painter.card(slot, Face(shown.open_hand[at]))
            else:
                painter.back(slot)
        if hand:
            painter.canvas.write(hand[0].x, hand[0].bottom, f"{player.hand_size} in hand", "soft")
        if places.area.bottom == shown.center_top:
            self._stop_short(painter, cards)

    def _stop_short(self, painter: Painter, cards: list[Region]) -> None:
        """Cut blank paper in the last row to half its height, so that it does not run into the center's cards."""
        canvas, y = painter.canvas, self.place.height - 1
        for card in () if painter.plain else cards:
            if card.bottom == canvas.height and all(
                text == " " for text, _ in canvas.rows[y][card.x : card.right]
            ):
                canvas.write(
                    card.x, y, "▀" * card.width, canvas.rows[y][card.x][1].rpartition(" on ")[2]
                )

    def _paint_name(self, painter: Painter, shown: FarShown) -> None:
        canvas, player = painter.canvas, shown.player
        canvas.write(
            0,
            0,
            "─" * (canvas.width - (not shown.places.hand)),
            "gold" if shown.sitter.to_move else "faint",
        )
        about = [Span("· bot " * (shown.sitter.bot and bool(shown.places.hand)), "soft")]
        if player.resigned:
            about.append(Span("resigned ", "alarm"))
        elif shown.open_hand and not shown.places.hand:
            about = [
                Span(f"{index(card.rank)} ", f"bold {suit_ink(card)} on card")
                for card in shown.open_hand
            ]
        elif not shown.places.hand:
            about.append(Span(f"· {player.hand_size} in hand ", "soft"))
        canvas.spans(1, 0, (*shown.sitter.title(canvas.width - 2 - width_of(about)), *about))
